/* A block is a box of final values of one column, in whichever encoding its solver has at hand.
 * Only this folder decodes one. */
#pragma once

#include "engine/table/layout.h"

typedef enum {
    SG_INTEGERS, /* `values` of `width` bytes; the largest of that width means SG_ABSENT */
    SG_PLANES,   /* bit b of each value in plane[b], the last axis running along the words */
    SG_P_LIST,   /* the `listed` cells in `list`, ascending, have value 1 and all others 0 */
} sg_encoding;

typedef struct {
    int column;
    sg_encoding encoding;
    int64_t origin[SG_MAX_AXES];
    sg_shape shape;
    /* The distance between neighbours on each axis, in values or in a plane's words. Exchanging two
     * strides of an SG_INTEGERS block mirrors it. */
    uint64_t stride[SG_MAX_AXES];
    /* Where set, coordinate c on that axis stands for renumber[axis][c] in the table. Allowed only
     * when sg_sink_takes_any_order says so. */
    const uint32_t *renumber[SG_MAX_AXES];

    const void *values;
    unsigned width;
    const uint64_t *plane[2];
    const int64_t *list; /* shape.axes table coordinates for each cell */
    uint64_t listed;
} sg_block;

/* The table coordinate of the block's cell number `offset` on an axis. */
static inline int64_t sg_block_coordinate(const sg_block *block, int axis, uint64_t offset)
{
    int64_t coordinate = block->origin[axis] + (int64_t)offset;
    return block->renumber[axis] ? block->renumber[axis][coordinate] : coordinate;
}

/* A row of a block is its cells along the last axis. Begin with a zeroed sg_row. */
typedef struct {
    uint64_t offset[SG_MAX_AXES]; /* on each other axis, from the block's origin */
    uint64_t start;               /* in values or words */
} sg_row;

/* Moves to the next row in table order; false after the last. */
bool sg_block_next_row(const sg_block *block, sg_row *row);

/* Decodes `count` values of a row from its cell number `first`. Not for SG_P_LIST. */
void sg_block_decode(const sg_block *block, const sg_row *row, uint64_t first, uint64_t count,
                     uint64_t *values);

/* The same into integers of `width` bytes. Returns that width, or else the larger one that the
 * values need, in which case the copy is of no use. */
unsigned sg_block_copy_row(const sg_block *block, const sg_row *row, uint64_t first, uint64_t count,
                           void *out, unsigned width);

/* Room for a box of a column, in table order. */
typedef struct {
    const int64_t *origin;
    const sg_shape *shape;
    void *values;
    unsigned width;
} sg_array;

/* Copies the cells that lie in the array, and returns likewise. The block is not renumbered. Of an
 * SG_P_LIST only the ones are written. */
unsigned sg_block_copy(const sg_block *block, const sg_array *to);

/* `count` values that follow each other on the table's last axis, the first at `cell`. */
typedef sg_status sg_run_visitor(void *context, const int64_t *cell, const uint64_t *values,
                                 uint64_t count, sg_error *error);

/* Visits every cell of the block. */
sg_status sg_block_runs(const sg_block *block, sg_run_visitor *visit, void *context,
                        sg_error *error);

/* The same, but of an SG_P_LIST only the listed cells, in time that depends on their number. */
sg_status sg_block_sparse_runs(const sg_block *block, sg_run_visitor *visit, void *context,
                               sg_error *error);

/* Whether the block holds this cell of the table, and if so its value. */
bool sg_block_find(const sg_block *block, const int64_t *cell, uint64_t *value);
