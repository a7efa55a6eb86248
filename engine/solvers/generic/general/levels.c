/* No move stays on its level, so the positions of a level are independent. Threads and ranks split
 * them, and their results wait aside until the level is whole; so a move that fails to descend
 * finds no value, whoever solves what. Every rank keeps the whole table if it can. */
#include "engine/solvers/generic/general/levels.h"

#include "engine/solvers/generic/general/general.h"

#include <stdio.h>

/* A step lasts some tenths of a second. Waking the other threads, or exchanging with the other
 * ranks, pays for a batch that is at least this small a part of one. */
enum { FIRST_BUDGET = 64, THREADS_PAY = 1 << 14, RANKS_PAY = 1 << 11 };

/* Enough stretches that every level is spread over the ranks, and none too long to push at once. */
enum { STRETCHES_TO_A_RANK = 64, LONGEST_STRETCH_SHIFT = 22 };

static sg_cyclic deal_indices(const sg_plan *plan, int rank, int ranks)
{
    uint64_t count = sg_space_region(&plan->space)->count;
    uint64_t shift = sg_highest_bit(count / STRETCHES_TO_A_RANK / (uint64_t)ranks | 1);
    shift = sg_max(sg_min(shift, LONGEST_STRETCH_SHIFT), sg_schedule_block_shift(count));
    return plan->is_partitioned
               ? (sg_cyclic){count, (uint64_t)rank, (uint64_t)ranks, (unsigned)shift}
               : (sg_cyclic){count, 0, 1, (unsigned)shift};
}

static bool keeps_outcomes(const sg_request *request)
{
    return request->outcomes && sg_values_of(request->game)->has_p_positions &&
           !request->game->splits;
}

static bool plan_levels(sg_plan *plan, const sg_team *team)
{
    const sg_request *request = &plan->request;
    uint64_t each = 1U + request->depth + (request->game->domain.level ? sizeof(uint16_t) : 0);
    /* A replicated table must leave room for the level in hand, and to widen its numbers once. */
    uint64_t room = 1 + sizeof(uint16_t) * ((keeps_outcomes(request) ? 0U : 1U) + request->depth);
    sg_plan_partitions(plan, team, sg_size_mul(sg_space_region(&plan->space)->count, each + room));
    sg_cyclic cyclic = deal_indices(plan, 0, team->ranks);
    plan->bytes_per_rank = sg_size_mul(sg_cyclic_places(&cyclic), each);
    plan->bytes_may_grow = true;
    return !sg_values_of(request->game)->loops;
}

static sg_status open_levels(sg_run *run, sg_error *error)
{
    const sg_plan *plan = run->plan;
    const sg_team *team = run->team;
    sg_arena *arena = run->arena;
    const sg_game *game = plan->request.game;
    sg_levels *s;
    SG_NEW(arena, s, 1, error);
    *s = (sg_levels){plan,
                     team,
                     deal_indices(plan, team->rank, team->ranks),
                     {.game = game, .space = sg_space_region(&plan->space)},
                     .cap = keeps_outcomes(&plan->request) ? 1 : UINT32_MAX};
    run->state = s;
    SG_TRY(sg_narrow_open(&s->known.value, sg_cyclic_places(&s->cyclic), arena, error));
    if (plan->request.depth)
        SG_TRY(sg_narrow_open(&s->known.depth, s->known.value.count, arena, error));
    s->schedule.is_ready = true;
    if (game->domain.level)
        SG_TRY(sg_schedule_open(&s->schedule, &s->known, &s->cyclic, team, arena, error));
    SG_TRY(sg_buffers_own(arena, error, &s->places, &s->results));
    if (plan->is_partitioned)
        return sg_partitioned_levels_open(s, arena, error);
    SG_NEW(arena, s->workers, (uint64_t)team->threads, error);
    for (int thread = 0; thread < team->threads; thread++)
        SG_TRY(sg_worker_open(&s->known, arena, &s->workers[thread], error));
    return SG_OK;
}

sg_status sg_levels_take(sg_levels *s, uint64_t level, uint64_t most, sg_error *error)
{
    s->batch = sg_levels_in_hand(s);
    SG_TRY(sg_schedule_take(&s->schedule, level, most, &s->places, error));
    sg_buffer_extend(&s->results, s->places.size - s->results.size);
    return sg_buffer_status(&s->results, error);
}

sg_status sg_levels_result(const sg_levels *s, sg_entry entry, uint64_t *result, sg_error *error)
{
    uint64_t depth = s->known.depth.codes ? entry.depth : 0;
    *result = sg_min(entry.value, s->cap) | depth << 32;
    return sg_check_narrow(sg_max(entry.value, depth), error);
}

/* Enters the half of each result that begins at the bit `shift`. */
static sg_status store_halves(sg_narrow *array, unsigned shift, const uint64_t *places,
                              const uint64_t *results, uint64_t count, sg_error *error)
{
    uint64_t largest = 0;
    for (uint64_t i = 0; i < count; i++)
        largest = sg_max(largest, (uint32_t)(results[i] >> shift));
    if (largest > array->largest)
        SG_TRY(sg_narrow_admit(array, largest, error));
    const sg_narrow into = *array;
    for (uint64_t i = 0; i < count; i++)
        sg_narrow_set(&into, places[i], (uint32_t)(results[i] >> shift));
    return SG_OK;
}

sg_status sg_levels_store(sg_levels *s, const uint64_t *places, const uint64_t *results,
                          uint64_t count, sg_error *error)
{
    SG_TRY(store_halves(&s->known.value, 0, places, results, count, error));
    return s->known.depth.codes ? store_halves(&s->known.depth, 32, places, results, count, error)
                                : SG_OK;
}

sg_status sg_levels_store_all(sg_levels *s, sg_error *error)
{
    SG_TRY(sg_levels_store(s, s->places.data, s->results.data, sg_levels_in_hand(s), error));
    s->places.size = s->results.size = 0;
    return SG_OK;
}

static sg_status solve_position(const sg_levels *s, int thread, const int64_t *position,
                                uint64_t *result, sg_error *error)
{
    sg_entry entry;
    SG_TRY(sg_worker_solve(s->workers[thread], position, &entry, error));
    return sg_levels_result(s, entry, result, error);
}

static sg_status solve_turns(void *context, uint64_t first, uint64_t end, int thread,
                             sg_error *error)
{
    const sg_levels *s = context;
    int64_t position[SG_MAX_COORDINATES];
    SG_TRY(sg_worker_refresh(s->workers[thread], error));
    for (uint64_t turn = first; turn < end; turn++) {
        s->known.space->unrank(s->known.space, ((const uint64_t *)s->places.data)[turn], position);
        uint64_t *result = (uint64_t *)s->results.data + turn;
        SG_TRY(sg_ordered(solve_position(s, thread, position, result, error), turn, error));
    }
    return SG_OK;
}

/* Solves batches on this rank, until the step is over or one is large enough to share. */
static sg_status solve_alone(sg_levels *s, uint64_t budget, uint64_t *unspent, bool *is_shared,
                             sg_error *error)
{
    sg_team alone = sg_team_alone(s->team);
    for (*is_shared = false;;) {
        uint64_t level = sg_schedule_level(&s->schedule);
        if (level != s->level)
            SG_TRY(sg_levels_store_all(s, error));
        if (*unspent == 0 || (s->level = level) == SG_NO_LEVEL)
            return SG_OK;
        SG_TRY(sg_levels_take(s, level, *unspent, error));
        sg_loop batch = {solve_turns, s, s->batch, sg_levels_in_hand(s)};
        uint64_t count = batch.end - batch.first;
        *unspent -= count;
        if ((*is_shared = count > 1 && count >= budget / RANKS_PAY))
            return SG_OK;
        SG_TRY(count == 1 || count < budget / THREADS_PAY
                   ? solve_turns(s, batch.first, batch.end, 0, error)
                   : sg_team_for_static(&alone, batch, NULL, error));
    }
}

static sg_status solve_by_level(sg_levels *s, uint64_t budget, sg_error *error)
{
    for (uint64_t unspent = budget;;) {
        bool is_shared;
        SG_TRY(sg_team_agree(s->team, solve_alone(s, budget, &unspent, &is_shared, error), error));
        if (!is_shared)
            return SG_OK;
        SG_TRY(sg_team_for_static(s->team,
                                  (sg_loop){solve_turns, s, s->batch, sg_levels_in_hand(s)},
                                  (uint64_t *)s->results.data + s->batch, error));
    }
}

/* Without levels, each position may rest on the one before. */
static sg_status solve_in_order(sg_levels *s, uint64_t budget, sg_error *error)
{
    const sg_space *space = s->known.space;
    int64_t position[SG_MAX_COORDINATES];
    for (uint64_t stop = sg_min(s->at.next + budget, space->count), result; s->at.next < stop;
         s->at.next++) {
        space->unrank(space, s->at.next, position);
        if (!sg_game_has(s->known.game, position))
            continue;
        SG_TRY(sg_worker_refresh(s->workers[0], error));
        SG_TRY(solve_position(s, 0, position, &result, error));
        SG_TRY(sg_levels_store(s, &s->at.next, &result, 1, error));
    }
    return SG_OK;
}

static sg_entry entry_at(const void *state, uint64_t index)
{
    const sg_levels *s = state;
    uint64_t place = s->plan->is_partitioned ? sg_cyclic_place(&s->cyclic, index) : index;
    return (sg_entry){sg_narrow_at(&s->known.value, place),
                      s->known.depth.codes ? sg_narrow_at(&s->known.depth, place) : 0};
}

/* Collective. The points that are solved, or are no positions. */
static uint64_t count_done(const sg_levels *s)
{
    uint64_t done = s->schedule.order ? s->schedule.passed : s->at.next;
    return s->schedule.order && s->plan->is_partitioned ? sg_team_sum(s->team, done) : done;
}

static sg_status step_levels(sg_run *run, sg_error *error)
{
    sg_levels *s = run->state;
    sg_entries table = {s->plan, entry_at, s};
    bool is_partitioned = s->plan->is_partitioned;
    sg_status status = SG_OK;
    if (!s->schedule.is_ready) {
        sg_schedule_step(&s->schedule, run->budget);
        run->budget = s->schedule.is_ready ? FIRST_BUDGET : run->budget;
    } else if (count_done(s) < s->cyclic.count) {
        status = (is_partitioned      ? sg_partitioned_levels_solve
                  : s->schedule.order ? solve_by_level
                                      : solve_in_order)(s, run->budget, error);
    } else {
        status = is_partitioned ? sg_partitioned_levels_push(s, run, &table, error)
                                : sg_step_push(run, sg_entry_source, &table, &s->at.pushed, error);
    }
    run->progress = (sg_progress){count_done(s), s->cyclic.count, "positions",
                                  s->at.pushed == s->plan->space.count};
    return status;
}

/* Collective. All ranks must give the saved numbers one width. */
static void serialize_numbers(const sg_levels *s, sg_narrow *array, const char *name,
                              sg_archive *archive)
{
    char heading[40];
    uint64_t largest = sg_team_max(s->team, array->largest);
    snprintf(heading, sizeof heading, "%s-largest", name);

    if (sg_archive_common(archive, heading, &largest, sizeof largest))
        SG_ARCHIVE_CALL(archive, sg_narrow_admit, array, largest);
    sg_cyclic_serialize(&s->cyclic, name, array->codes, array->width, archive);
}

/* The results in hand are final, and are saved among the rest. Those in a checkpoint of the first
 * release are found again. */
static void serialize_levels(void *state, sg_archive *archive)
{
    sg_levels *s = state;
    SG_ARCHIVE_CALL(archive, sg_levels_store_all, s);
    sg_archive_common(archive, "levels/at", &s->at, sizeof s->at);
    serialize_numbers(s, &s->known.value, "levels/value", archive);
    if (s->known.depth.codes)
        serialize_numbers(s, &s->known.depth, "levels/depth", archive);
    if (s->schedule.order)
        sg_schedule_serialize(&s->schedule, archive);
}

const sg_solver sg_level_solver = {"levels",    plan_levels,      open_levels,
                                   step_levels, serialize_levels, .first_budget = FIRST_BUDGET};
