#include "engine/store/grid.h"

enum { SQUARE_SIDE = 256, LONG_ROW = 2048, LONGEST_ROW = 1 << 22 };

static sg_grid cut(const sg_shape *table, const sg_shape *chunk)
{
    sg_grid grid = {.table = *table, .chunk = *chunk, .count = *table, .cells = 1};
    for (int axis = table->axes - 1; axis >= 0; axis--) {
        uint64_t side = sg_max(1, sg_min(chunk->extent[axis], table->extent[axis]));
        grid.chunk.extent[axis] = side;
        grid.count.extent[axis] = sg_divide_up(table->extent[axis], side);
        grid.stride[axis] = grid.cells;
        grid.cells *= side;
    }
    grid.chunks = sg_shape_cells(&grid.count);
    return grid;
}

/* A side is a multiple of SQUARE_SIDE, and longer where the box is thin the other way. */
static uint64_t side_across(uint64_t other_extent)
{
    return SQUARE_SIDE * (SQUARE_SIDE / sg_max(1, sg_min(other_extent, SQUARE_SIDE)));
}

sg_grid sg_grid_of_ranges(const sg_shape *table)
{
    sg_shape chunk = *table;
    uint64_t room = SG_CHUNK_CELLS;
    for (int axis = table->axes - 1; axis >= 0; axis--) {
        chunk.extent[axis] = sg_max(1, sg_min(room, table->extent[axis]));
        room /= chunk.extent[axis];
    }
    return cut(table, &chunk);
}

sg_grid sg_grid_of_column(const sg_column *column)
{
    const sg_shape *table = &column->shape;
    const uint64_t *extent = table->extent;
    if (table->axes == 2 && column->role != SG_OTHER)
        return cut(table, &(sg_shape){2, {side_across(extent[1]), side_across(extent[0])}});
    if (table->axes == 3 && column->role == SG_OUTCOME) {
        /* Rows come in any order, so those of a large table must not wait for each other. */
        uint64_t rows = extent[2] >= LONG_ROW ? 1 : SG_CHUNK_CELLS / sg_max(1, extent[2]);
        return cut(table, &(sg_shape){3, {1, rows, LONGEST_ROW}});
    }
    return sg_grid_of_ranges(table);
}

uint64_t sg_grid_box(const sg_grid *grid, uint64_t chunk, int64_t *origin, sg_shape *shape)
{
    sg_shape_cell(&grid->count, chunk, origin);
    shape->axes = grid->table.axes;
    for (int axis = 0; axis < shape->axes; axis++) {
        uint64_t side = grid->chunk.extent[axis], first = (uint64_t)origin[axis] * side;
        origin[axis] = (int64_t)first;
        shape->extent[axis] = sg_min(side, grid->table.extent[axis] - first);
    }
    return sg_shape_cells(shape);
}

uint64_t sg_grid_locate(const sg_grid *grid, const int64_t *cell, uint64_t *place)
{
    uint64_t chunk = 0;
    *place = 0;
    for (int axis = 0; axis < grid->table.axes; axis++) {
        uint64_t side = grid->chunk.extent[axis];
        chunk = chunk * grid->count.extent[axis] + (uint64_t)cell[axis] / side;
        *place += (uint64_t)cell[axis] % side * grid->stride[axis];
    }
    return chunk;
}

bool sg_grid_next_corner(const sg_grid *grid, const int64_t *origin, const sg_shape *box,
                         int64_t *corner)
{
    for (int axis = box->axes - 1; axis >= 0; axis--) {
        int64_t side = (int64_t)grid->chunk.extent[axis];
        corner[axis] += side - corner[axis] % side;
        if ((uint64_t)(corner[axis] - origin[axis]) < box->extent[axis])
            return true;
        corner[axis] = origin[axis];
    }
    return false;
}
