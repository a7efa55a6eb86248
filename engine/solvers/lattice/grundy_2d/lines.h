/* What is remembered of the lines that cross a band of columns: for a ray the set of the values met
 * so far, and for a step the latest value plus one.
 *
 * A track is stored as layers, each with 32 bits for every line. A step has one layer. A ray has
 * a slab of layers for each 1024 values: 32 words of its sets, then a summary whose bit i says
 * that word i is full. Lines and slabs are both kept in rings, and leave once no cell needs them.
 */
#pragma once

#include "engine/solvers/lattice/grundy_2d/quadrant.h"

#include <stdatomic.h>

enum {
    SG_WORD_VALUES = 32,
    SG_SLAB_WORDS = 32,
    SG_SLAB_LAYERS = SG_SLAB_WORDS + 1,
    SG_SLAB_VALUES = SG_SLAB_WORDS * SG_WORD_VALUES
};

typedef struct {
    const sg_heading *move;
    int c;
    int64_t capacity, layers; /* of the two rings */
    int64_t end;              /* the first line that has not yet entered */
    uint32_t *words;
} sg_track;

typedef struct {
    const sg_quadrant *quadrant;
    sg_interval columns, slabs;
    sg_track *track;
} sg_line_sets;

/* The most slabs that are held while `height` rows are solved together. */
int64_t sg_lines_slabs(const sg_quadrant *quadrant, sg_interval columns, int64_t height);

uint64_t sg_lines_bytes(const sg_quadrant *quadrant, sg_interval columns, int64_t height);

sg_status sg_lines_open(sg_line_sets *lines, const sg_quadrant *quadrant, sg_interval columns,
                        int64_t height, sg_arena *arena, sg_error *error);

/* Makes room for the next rows. The lines and values that are new to them start empty. If it is
 * cancelled, it leaves them unfit for use. */
sg_status sg_lines_advance(sg_line_sets *lines, sg_interval rows, sg_error *error);

/* Copy part of a layer. Several threads may do so at once, on different lines. */
void sg_track_read(const sg_track *track, int64_t layer, sg_interval interval, uint32_t *to);
void sg_track_write(const sg_track *track, int64_t layer, sg_interval interval,
                    const uint32_t *from);

/* Starts to fetch what a read will want. */
void sg_track_prefetch(const sg_track *track, int64_t layer, sg_interval interval);

/* The lines that pass from the last columns to the next band in these rows, which are solved. */
void sg_lines_send(const sg_line_sets *lines, sg_interval rows, sg_buffer *message);

/* The same lines as they enter the first columns, once there is room for those rows. Returns the
 * end of the message. */
const uint32_t *sg_lines_receive(const sg_line_sets *lines, sg_interval rows,
                                 const uint32_t *message);

/* On a folded quadrant, each line that enters the square `side` by `side` from the unsolved half
 * takes the state of its mirror image, which enters from the solved half. */
void sg_lines_reflect(const sg_line_sets *lines, sg_interval side);

/* Saves the lines that run on into row x and beyond, or restores them into lines just opened. */
void sg_lines_serialize(sg_line_sets *lines, int64_t x, sg_archive *archive);
