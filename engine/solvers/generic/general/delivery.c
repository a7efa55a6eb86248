#include "engine/solvers/generic/general/delivery.h"

enum { PIECE = 1 << 13, STEP = 1 << 23 };

typedef struct {
    const sg_delivery *delivery;
    uint64_t first, end;
} range;

static uint64_t index_in_region(const sg_space *table, uint64_t index)
{
    if (!table->region)
        return index;
    int64_t position[SG_MAX_COORDINATES];
    table->unrank(table, index, position);
    return table->region->rank(table->region, position);
}

static sg_status push_piece(void *context, uint64_t piece, int thread, sg_error *error)
{
    const range *cells = context;
    const sg_delivery *d = cells->delivery;
    const sg_layout *layout = &d->plan->layout;
    bool marks_p = layout->column[0].role == SG_P_POSITIONS;
    uint64_t first = cells->first + piece * PIECE, count = sg_min(PIECE, cells->end - first);
    uint32_t columns[2][PIECE];
    for (uint64_t i = 0; i < count; i++) {
        sg_entry entry = d->entry_at(d->state, index_in_region(&d->plan->space, first + i));
        columns[0][i] =
            marks_p && entry.value != SG_ABSENT ? entry.value == 0 : (uint32_t)entry.value;
        columns[1][i] = (uint32_t)entry.depth;
    }
    for (int column = 0; column < layout->columns; column++)
        SG_TRY(sg_sink_push_range(d->sink, layout, column, first, count, columns[column],
                                  sizeof(uint32_t), thread, error));
    return SG_OK;
}

sg_status sg_deliver(const sg_delivery *delivery, uint64_t first, uint64_t end, sg_error *error)
{
    return sg_team_for(delivery->team, sg_divide_up(end - first, PIECE), push_piece,
                       &(range){delivery, first, end}, error);
}

sg_status sg_deliver_some(const sg_delivery *delivery, uint64_t *pushed, sg_error *error)
{
    const sg_team *team = delivery->team;
    uint64_t first = *pushed, count = sg_min(STEP, delivery->plan->space.count - first);
    *pushed += count;
    return sg_deliver(delivery, first + sg_share_start(count, team->rank, team->ranks),
                      first + sg_share_start(count, team->rank + 1, team->ranks), error);
}
