#include "engine/table/layout.h"

uint64_t sg_shape_cells(const sg_shape *shape)
{
    uint64_t cells = 1;
    for (int axis = 0; axis < shape->axes; axis++)
        cells = sg_size_mul(cells, shape->extent[axis]);
    return cells;
}

uint64_t sg_shape_index(const sg_shape *shape, const int64_t *cell)
{
    uint64_t index = 0;
    for (int axis = 0; axis < shape->axes; axis++)
        index = index * shape->extent[axis] + (uint64_t)cell[axis];
    return index;
}

void sg_shape_cell(const sg_shape *shape, uint64_t index, int64_t *cell)
{
    for (int axis = shape->axes - 1; axis > 0; axis--) {
        cell[axis] = (int64_t)(index % shape->extent[axis]);
        index /= shape->extent[axis];
    }
    cell[0] = (int64_t)index;
}

int sg_layout_find(const sg_layout *layout, sg_role role)
{
    for (int i = 0; i < layout->columns; i++)
        if (layout->column[i].role == role)
            return i;
    return -1;
}

uint64_t sg_shape_count_before(const sg_shape *table, const int64_t *list, uint64_t listed,
                               uint64_t end)
{
    uint64_t before = 0;
    SG_BISECT(before, listed, i, sg_shape_index(table, list + i * (uint64_t)table->axes) < end);
    return before;
}
