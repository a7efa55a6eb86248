/* One thread's working copy of the lines that cross a chunk of the table.
 *
 * A word of values is dead in a patch if all the patch's lines along some ray hold all of it: no
 * cell there can take one of its values. Few words are live at a time, and only those are copied,
 * in ascending order and as cells need them. A sheet holds one word for every line. */
#pragma once

#include "engine/solvers/lattice/grundy_2d/lines.h"

enum {
    SG_CHUNK_SIDE = 256,
    SG_CHUNK_PITCH = SG_CHUNK_SIDE + 16, /* between rows of values */
    SG_CHUNK_MARGIN = 40,                /* more than the rows of a tile */
};

/* A live word, as a tile of the chunk sees it. */
typedef struct {
    uint32_t *sheet;
    uint32_t least; /* of its values */
} sg_live_word;

typedef struct {
    const sg_line_sets *lines;
    sg_patch patch;
    sg_interval *crossing; /* for each track, its lines that cross the patch */
    sg_interval *tiled;    /* and where a sheet has those that cross the marked tile */
    int64_t sheet_size;
    /* For each level of the chunk and each move, where a sheet has the line of the cell in the
     * chunk's first row. That of the cell i rows down is i further on. */
    int32_t *place;

    uint32_t *latest; /* a sheet for the steps */
    uint32_t *sheets, *summary;
    int64_t *word; /* of each sheet */
    int64_t sheet_count, next_slab;
    uint32_t untaken; /* the live words of the slab before next_slab that have no sheet yet */

    sg_live_word *live; /* room for the kernel */
    /* The result, by x and then y, and by y and then x. The latter is NULL if no one reads
     * it. A row may be overrun at either end, as far as the next. */
    uint32_t *by_rows, *by_columns;
} sg_chunk;

/* Where a sheet has the first of a track's crossing lines. Between tracks lie margins of full
 * words, which the lanes that overhang the chunk may read and write back. */
static inline int64_t sg_chunk_track_start(int track)
{
    return SG_CHUNK_MARGIN + (int64_t)track * (SG_CHUNK_SIDE + SG_CHUNK_MARGIN);
}

uint64_t sg_chunk_bytes(const sg_quadrant *quadrant, int64_t slabs);

sg_status sg_chunk_open(sg_chunk *chunk, const sg_quadrant *quadrant, int64_t slabs,
                        sg_arena *arena, sg_error *error);

/* Turns to a patch of at most SG_CHUNK_SIDE squared, whose options outside it are all solved. */
void sg_chunk_begin(sg_chunk *chunk, const sg_line_sets *lines, sg_patch patch);

/* Sets `tiled` for these rows and levels, counted from the corner of the chunk. */
void sg_chunk_mark_tile(sg_chunk *chunk, sg_interval rows, sg_interval levels);

/* Adds a sheet for the next live word. Only for a cell that none of the earlier ones has served. */
void sg_chunk_add_sheet(sg_chunk *chunk);

/* Gives the lines what they have met in the chunk. */
void sg_chunk_end(sg_chunk *chunk);

/* Finds the values of a chunk that has begun. */
typedef struct {
    void (*solve)(sg_chunk *);
} sg_chunk_kernel;

extern const sg_chunk_kernel sg_chunk_kernel_portable, sg_chunk_kernel_avx2, sg_chunk_kernel_avx512;
