/* A band is a range of rows, solved layer by layer.
 *
 * Each line along a ray keeps the set of the values met on it, and each line along a step the
 * latest one. With an offset, a ray's lines take their values from a step instead. A cell's value
 * is the least that none of its lines has. A line stays in one slot while it is in the band, and
 * lines that cross into the next band go there in a message. */
#pragma once

#include "engine/solvers/lattice/grundy_nd/traversal.h"

typedef struct {
    char *slot, *first, *end;
    uint64_t slot_bytes;
} sg_ring_cursor;

/* The slots of one move. If it leads back a > 0 layers, layer x uses sheet x mod a, which has a
 * slot for each cell of the band and of the rows beyond it that the move reaches. Otherwise one
 * sheet has as many slots as the move leads back. Consecutive cells use consecutive slots, round
 * and round, and each use of a sheet begins `turn` slots further on. */
typedef struct {
    char *memory;
    uint64_t sheets, slots, slot_bytes, turn;
    uint64_t crossing; /* the lines that enter the band in each layer */
    sg_ring_cursor at;
    sg_interval legal; /* where on the last axis the move can be made; elsewhere a line begins */
} sg_ring;

typedef struct {
    const sg_traversal *traversal;
    sg_interval rows;
    sg_ring ring[SG_LATTICE_MOVES];
    uint32_t *values; /* of the latest layers, in table order */
    uint64_t stride[SG_TRAVERSAL_AXES];
    /* Empty, or an interval of layers and then the lines that cross in them. */
    sg_buffer incoming, outgoing;
} sg_band;

/* What a band of so many rows needs, to solve `height` layers at a time. */
uint64_t sg_band_bytes(const sg_traversal *traversal, uint64_t rows, uint64_t height);

/* The most that one layer adds to the outgoing message. */
uint64_t sg_band_message_bytes(const sg_traversal *traversal);

sg_status sg_band_open(sg_band *band, const sg_traversal *traversal, sg_indices rows,
                       uint64_t height, sg_arena *arena, sg_error *error);

/* Solves and pushes the layers that the incoming message names, empties it, and fills the outgoing
 * one. */
sg_status sg_band_solve(sg_band *band, const sg_sink *sink, int thread, sg_error *error);

/* Saves or restores the lines that lead on from the first `layers` layers. */
void sg_band_serialize(sg_band *band, int64_t layers, sg_archive *archive);
