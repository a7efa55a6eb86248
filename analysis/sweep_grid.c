#include "analysis/sweep_grid.h"

#include "engine/base/quota.h"

#include <inttypes.h>
#include <string.h>

static int count_variables(const sg_game_rows *rows)
{
    return rows->file->layout.columns - rows->variables;
}

static sg_status read_variables(const sg_sweep_grid *grid, uint64_t row, int thread,
                                int64_t *values, bool *is_inside, sg_error *error)
{
    const sg_reader *reader = &grid->rows->file->reader;
    *is_inside = true;
    for (int i = 0; i < count_variables(grid->rows); i++) {
        SG_TRY(reader->read(reader->state, grid->rows->variables + i, &(int64_t){(int64_t)row},
                            thread, (uint64_t *)&values[i], error));
        *is_inside &= values[i] >= grid->range.first[i] && values[i] <= grid->range.last[i];
    }
    return SG_OK;
}

/* How many of the ascending values are below this one. */
static uint64_t count_below(const int64_t *values, uint64_t count, int64_t value)
{
    uint64_t low = 0;
    SG_BISECT(low, count, i, values[i] < value);
    return low;
}

static sg_status enter(sg_buffer *set, int64_t value, sg_error *error)
{
    uint64_t count = set->size / sizeof value, place = count_below(set->data, count, value);
    if (place < count && ((const int64_t *)set->data)[place] == value)
        return SG_OK;
    SG_TRY(sg_buffer_put(set, &value, sizeof value, error));
    int64_t *values = set->data;
    memmove(values + place + 1, values + place, (count - place) * sizeof value);
    values[place] = value;
    return SG_OK;
}

static sg_status complete_range(sg_sweep_grid *grid, const sg_range *range, sg_error *error)
{
    const sg_game_rows *rows = grid->rows;
    int count = count_variables(rows);
    bool are_integers = count >= 2 && count <= SG_MAX_AXES;
    for (int i = 0; i < count; i++)
        are_integers &= rows->kind[rows->variables + i] == SG_INTEGER;
    if (!are_integers)
        return sg_fail(error, SG_BAD_INPUT,
                       "only a sweep of two integer variables or more has one for each side");
    if (range->count > 1 && range->count != count)
        return sg_fail(error, SG_BAD_INPUT, "--range has %d intervals for %d variables",
                       range->count, count);
    for (int i = 0; i < count; i++) {
        int place = range->count == 1 ? 0 : i;
        /* An interval that is open below reads as one from 0, and a variable may be negative. */
        bool is_whole = range->first[place] == 0 && range->last[place] == INT64_MAX;
        grid->range.first[i] = is_whole ? INT64_MIN : range->first[place];
        grid->range.last[i] = range->last[place];
    }
    return SG_OK;
}

sg_status sg_sweep_grid_open(sg_sweep_grid *grid, const sg_game_rows *rows, const sg_range *range,
                             sg_arena *arena, sg_error *error)
{
    *grid = (sg_sweep_grid){.rows = rows};
    SG_TRY(complete_range(grid, range, error));
    int count = count_variables(rows), sides = 0;
    sg_buffer *sets;
    SG_TRY(sg_buffers_new(&sets, (uint64_t)count + 1, arena, error));
    uint64_t games = rows->file->layout.column[0].shape.extent[0];
    for (uint64_t row = 0; row < games; row++) {
        int64_t values[SG_MAX_AXES];
        bool is_inside;
        SG_TRY(read_variables(grid, row, 0, values, &is_inside, error));
        for (int i = 0; i < count && is_inside; i++)
            SG_TRY(enter(&sets[i], values[i], error));
        SG_TRY(sg_tick(row, games, "games", error));
    }
    if (sets[0].size == 0)
        return sg_fail(error, SG_BAD_INPUT, "the sweep has no game in that range");
    sg_buffer *fixed = &sets[count];
    for (int i = 0; i < count; i++) {
        const int64_t *values = sets[i].data;
        uint64_t taken = sets[i].size / sizeof *values;
        if (taken == 1 && count > 2) {
            sg_buffer_print(fixed, ", %s = %" PRId64, rows->names[rows->variables + i].name,
                            *values);
        } else if (sides++ < 2) {
            grid->side[sides - 1].column = rows->variables + i;
            grid->side[sides - 1].values = values;
            grid->side[sides - 1].count = taken;
        }
    }
    if (sides != 2)
        return sg_fail(error, SG_BAD_INPUT,
                       "two variables must vary, and not %d; give --range a number or an interval "
                       "for each, in the sweep's order, as in 5,..,..",
                       sides);
    grid->fixed = sg_buffer_text(fixed);
    return sg_buffer_status(fixed, error);
}

sg_status sg_sweep_grid_place(const sg_sweep_grid *grid, uint64_t row, int thread, int64_t place[2],
                              sg_error *error)
{
    int64_t values[SG_MAX_AXES];
    bool is_inside;
    SG_TRY(read_variables(grid, row, thread, values, &is_inside, error));
    for (int i = 0; i < 2; i++) {
        int64_t value = values[grid->side[i].column - grid->rows->variables];
        place[i] =
            is_inside ? (int64_t)count_below(grid->side[i].values, grid->side[i].count, value) : -1;
    }
    return SG_OK;
}
