#include "engine/solvers/generic/general/schedule.h"

#include <stdlib.h>

enum { BATCH = 1 << 20 };

sg_status sg_schedule_open(sg_schedule *schedule, const sg_plan *plan, const sg_team *team,
                           sg_arena *arena, sg_error *error)
{
    const sg_space *space = sg_space_region(&plan->space);
    *schedule =
        (sg_schedule){plan->request.game, space, team, .width = sg_index_width(space->count)};
    if (!schedule->game->domain.level) {
        schedule->at.counted = schedule->at.placed = schedule->at.turns = space->count;
        return SG_OK;
    }
    SG_TRY(sg_intern_table_open(&schedule->levels, 1, arena, error));
    SG_TRY(sg_buffer_own(&schedule->marks, arena, error));
    SG_NEW(arena, schedule->batch, sg_min(BATCH, space->count), error);
    schedule->order = sg_arena_take(arena, space->count, schedule->width, error);
    return schedule->order ? SG_OK : SG_NO_MEMORY;
}

static bool is_counted(const sg_schedule *s)
{
    return s->at.counted == s->space->count;
}

/* The batch gets each level plus 1, or 0 where there is no position. */
static sg_status find_levels(void *context, uint64_t first, uint64_t end, int thread,
                             sg_error *error)
{
    (void)thread;
    (void)error;
    const sg_schedule *s = context;
    uint64_t start = is_counted(s) ? s->at.placed : s->at.counted;
    int64_t position[SG_MAX_COORDINATES];
    for (uint64_t index = first; index < end; index++) {
        if (s->space->is_box && index > first)
            sg_shape_advance(&s->space->shape, position);
        else
            s->space->unrank(s->space, index, position);
        s->batch[index - start] = sg_game_has(s->game, position)
                                      ? sg_size_add(s->game->domain.level(s->game, position), 1)
                                      : 0;
    }
    return SG_OK;
}

static uint64_t *mark_of(const sg_schedule *s, const uint64_t *level)
{
    return (uint64_t *)s->marks.data + sg_intern_table_find(&s->levels, (const int64_t *)level);
}

static sg_status start_levels(sg_schedule *s, sg_error *error)
{
    SG_SCOPED_BUFFER sorted = {0};
    SG_TRY(sg_buffer_put(&sorted, s->levels.tuples.data, s->levels.tuples.size, error));
    uint64_t *level = sorted.data;
    qsort(level, s->levels.count, sizeof *level, sg_ascending);
    for (uint64_t i = 0; i < s->levels.count; i++) {
        uint64_t *mark = mark_of(s, &level[i]), size = *mark;
        *mark = s->at.turns;
        s->at.turns += size;
    }
    return SG_OK;
}

static sg_status count_batch(sg_schedule *s, uint64_t count, sg_error *error)
{
    for (uint64_t i = 0, number; i < count; i++) {
        if (s->batch[i] == 0)
            continue;
        SG_TRY(sg_intern_table_enter(&s->levels, (const int64_t *)&s->batch[i], &number, error));
        if (number * sizeof number == s->marks.size)
            SG_TRY(sg_buffer_pad(&s->marks, s->marks.size + sizeof number, error));
        ((uint64_t *)s->marks.data)[number]++;
    }
    s->at.counted += count;
    return is_counted(s) ? start_levels(s, error) : SG_OK;
}

static sg_status levels_changed(sg_error *error)
{
    return sg_fail(error, SG_BAD_INPUT,
                   "the game's levels or positions change from one call to the next");
}

static sg_status place_batch(sg_schedule *s, uint64_t count, sg_error *error)
{
    uint64_t *marks = s->marks.data, levels = s->levels.count;
    for (uint64_t i = 0; i < count; i++) {
        if (s->batch[i] == 0)
            continue;
        uint64_t number = sg_intern_table_find(&s->levels, (const int64_t *)&s->batch[i]);
        if (number == SG_UNLISTED || marks[number] == s->at.turns)
            return levels_changed(error);
        sg_value_set(s->order, s->width, marks[number]++, s->at.placed + i);
    }
    s->at.placed += count;
    if (!sg_schedule_is_ready(s) || levels == 0)
        return SG_OK;
    qsort(marks, levels, sizeof *marks, sg_ascending);
    for (uint64_t i = 0; i < levels; i++)
        if (marks[i] == (i > 0 ? marks[i - 1] : 0))
            return levels_changed(error);
    return marks[levels - 1] == s->at.turns ? SG_OK : levels_changed(error);
}

sg_status sg_schedule_step(sg_schedule *schedule, uint64_t positions, sg_error *error)
{
    for (uint64_t count; positions > 0 && !sg_schedule_is_ready(schedule); positions -= count) {
        bool placing = is_counted(schedule);
        uint64_t first = placing ? schedule->at.placed : schedule->at.counted;
        count = sg_min(sg_min(positions, BATCH), schedule->space->count - first);
        SG_TRY(sg_team_for_static(schedule->team,
                                  (sg_loop){find_levels, schedule, first, first + count},
                                  schedule->batch, error));
        sg_status status =
            placing ? place_batch(schedule, count, error) : count_batch(schedule, count, error);
        SG_TRY(sg_team_agree(schedule->team, status, error));
    }
    return SG_OK;
}

static sg_status restore_levels(sg_schedule *s, uint64_t count, sg_archive *archive,
                                sg_error *error)
{
    int64_t *level = sg_buffer_extend(&s->marks, sg_size_mul(count, sizeof *level));
    SG_TRY(sg_buffer_status(&s->marks, error));
    if (sg_archive_common(archive, "schedule/levels", level, s->marks.size))
        for (uint64_t i = 0, number; i < count; i++)
            SG_TRY(sg_intern_table_enter(&s->levels, &level[i], &number, error));
    return SG_OK;
}

void sg_schedule_serialize(sg_schedule *schedule, sg_archive *archive)
{
    if (!schedule->order)
        return;
    sg_error error;
    uint64_t count = schedule->levels.count;
    sg_archive_common(archive, "schedule/at", &schedule->at, sizeof schedule->at);
    sg_archive_common(archive, "schedule/count", &count, sizeof count);
    if (archive->restoring)
        sg_archive_note(archive, restore_levels(schedule, count, archive, &error), &error);
    else
        sg_archive_common(archive, "schedule/levels", schedule->levels.tuples.data,
                          schedule->levels.tuples.size);
    sg_archive_common(archive, "schedule/marks", schedule->marks.data, schedule->marks.size);
    sg_archive_common(archive, "schedule/order", schedule->order,
                      schedule->at.turns * schedule->width);
}
