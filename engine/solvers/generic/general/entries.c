#include "engine/solvers/generic/general/entries.h"

uint64_t sg_index_in_region(const sg_space *table, uint64_t index)
{
    if (!table->region)
        return index;
    int64_t position[SG_MAX_COORDINATES];
    table->unrank(table, index, position);
    return table->region->rank(table->region, position);
}

void sg_entry_source(const void *context, uint64_t first, uint64_t count, uint32_t *const *columns)
{
    const sg_entries *table = context;
    bool marks_p = table->plan->layout.column[0].role == SG_P_POSITIONS;
    uint32_t *value = columns[0], *depth = columns[1];
    for (uint64_t i = 0; i < count; i++) {
        sg_entry entry =
            table->entry_at(table->state, sg_index_in_region(&table->plan->space, first + i));
        value[i] = marks_p && entry.value != SG_ABSENT ? entry.value == 0 : (uint32_t)entry.value;
        depth[i] = (uint32_t)entry.depth;
    }
}

sg_status sg_refuse_option(const sg_game *game, const sg_space *space, const int64_t *option,
                           sg_error *error)
{
    bool is_outside = space && space->rank(space, option) == SG_OUTSIDE;
    const char *fault = is_outside                   ? "is outside the table"
                        : !sg_game_has(game, option) ? "is not a position"
                                                     : "is not on a lower level";
    SG_SCOPED_BUFFER text = {0};
    sg_game_print(game, option, &text);
    return sg_fail(error, SG_BAD_INPUT, "its option %.100s %s", sg_buffer_text(&text), fault);
}
