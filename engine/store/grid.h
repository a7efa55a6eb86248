/* How a dataset is cut into chunks. The grid depends on the table alone, so that any team writes
 * the same chunks. Chunks are numbered in table order, and those at an edge are padded. */
#pragma once

#include "engine/table/layout.h"

enum { SG_CHUNK_CELLS = 1 << 16 };

typedef struct {
    sg_shape table, chunk, count; /* `count` chunks along each axis */
    uint64_t stride[SG_MAX_AXES]; /* within a chunk */
    uint64_t cells;               /* in a chunk, with its padding */
    uint64_t chunks;
} sg_grid;

sg_grid sg_grid_of_column(const sg_column *column);

/* Chunks that are unbroken ranges of the table order. */
sg_grid sg_grid_of_ranges(const sg_shape *table);

/* The part of a chunk that lies in the table. Returns its number of cells. */
uint64_t sg_grid_box(const sg_grid *grid, uint64_t chunk, int64_t *origin, sg_shape *shape);

/* The chunk that holds a cell, and the cell's place in it. */
uint64_t sg_grid_locate(const sg_grid *grid, const int64_t *cell, uint64_t *place);

/* Moves to the box's first cell in the next chunk that it meets; false after the last. */
bool sg_grid_next_corner(const sg_grid *grid, const int64_t *origin, const sg_shape *box,
                         int64_t *corner);
