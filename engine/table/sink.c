#include "engine/table/sink.h"

sg_status sg_sink_push(const sg_sink *chain, const sg_block *block, int thread, sg_error *error)
{
    for (; chain; chain = chain->next)
        SG_TRY(chain->accept(chain->state, block, thread, error));
    return SG_OK;
}

/* Shapes the block as the largest box of at most `count` cells that begins at its origin and is
 * unbroken in table order. Returns its number of cells. */
static uint64_t fit_box(const sg_shape *table, uint64_t count, sg_block *block)
{
    uint64_t cells = 1;
    bool whole = true;
    for (int axis = table->axes - 1; axis >= 0; axis--) {
        uint64_t room = table->extent[axis] - (uint64_t)block->origin[axis];
        block->stride[axis] = cells;
        block->shape.extent[axis] = whole ? sg_min(room, count / cells) : 1;
        whole = whole && block->shape.extent[axis] == table->extent[axis];
        cells *= block->shape.extent[axis];
    }
    return cells;
}

sg_status sg_sink_push_range(const sg_sink *chain, const sg_layout *layout, int column,
                             uint64_t first, uint64_t count, const void *values, unsigned width,
                             int thread, sg_error *error)
{
    const sg_shape *table = &layout->column[column].shape;
    sg_block block = {.column = column, .shape.axes = table->axes, .width = width};
    for (uint64_t done = 0; done < count;) {
        sg_shape_cell(table, first + done, block.origin);
        block.values = (const char *)values + done * width;
        done += fit_box(table, count - done, &block);
        SG_TRY(sg_sink_push(chain, &block, thread, error));
    }
    return SG_OK;
}

sg_status sg_sink_push_list(const sg_sink *chain, const sg_layout *layout, int column,
                            uint64_t first, uint64_t count, const int64_t *list, uint64_t listed,
                            int thread, sg_error *error)
{
    const sg_shape *table = &layout->column[column].shape;
    sg_block block = {
        .column = column, .encoding = SG_P_LIST, .shape.axes = table->axes, .list = list};
    for (uint64_t done = 0; done < count; listed -= block.listed) {
        block.list += block.listed * (uint64_t)table->axes;
        sg_shape_cell(table, first + done, block.origin);
        done += fit_box(table, count - done, &block);
        block.listed = sg_shape_count_before(table, block.list, listed, first + done);
        SG_TRY(sg_sink_push(chain, &block, thread, error));
    }
    return SG_OK;
}

sg_status sg_sink_finish(const sg_sink *chain, const sg_team *team, sg_error *error)
{
    for (; chain; chain = chain->next)
        if (chain->finish)
            SG_TRY(sg_team_agree(team, chain->finish(chain->state, error), error));
    return SG_OK;
}

void sg_sink_report(const sg_sink *chain, json_t *result)
{
    for (; chain; chain = chain->next)
        if (chain->report)
            chain->report(chain->state, result);
}

bool sg_sink_takes_any_order(const sg_sink *chain)
{
    for (; chain; chain = chain->next)
        if (!chain->takes_any_order)
            return false;
    return true;
}
