/* No move stays on its level, so the positions of a level are independent. Threads and ranks split
 * them, and their results wait aside until the level is whole; so a move that fails to descend
 * finds no value, whoever solves what. Every rank keeps the whole table. */
#include "engine/solvers/generic/general/entries.h"
#include "engine/solvers/generic/general/general.h"
#include "engine/solvers/generic/general/schedule.h"
#include "engine/solvers/generic/general/worker.h"

/* A step lasts some tenths of a second. Waking the other threads, or exchanging with the other
 * ranks, pays for a batch that is at least this small a part of one. */
enum { FIRST_BUDGET = 64, THREADS_PAY = 1 << 14, RANKS_PAY = 1 << 11 };

/* A result holds the value in its low half and the depth in its high half. */
#define NO_RESULT UINT64_MAX

typedef struct {
    const sg_plan *plan;
    const sg_team *team;
    sg_known known;
    sg_schedule schedule;
    sg_worker **workers;
    uint64_t cap;      /* of values: 1 where outcomes are enough */
    sg_buffer results; /* of the turns from at.first to before at.next */
    struct {
        uint64_t level, first, next, pushed;
    } at;
} levels;

static bool plan_levels(sg_plan *plan, const sg_team *team)
{
    (void)team;
    const sg_request *request = &plan->request;
    uint64_t count = sg_space_region(&plan->space)->count;
    uint64_t each = 1U + request->depth + (request->game->domain.level ? sg_index_width(count) : 0);
    plan->bytes_per_rank = sg_size_mul(count, each);
    plan->bytes_may_grow = true;
    return !sg_values_of(request->game)->loops;
}

static sg_status open_levels(const sg_plan *plan, const sg_team *team, sg_arena *arena,
                             void **state, sg_error *error)
{
    const sg_game *game = plan->request.game;
    const sg_space *space = sg_space_region(&plan->space);
    levels *s;
    SG_NEW(arena, s, 1, error);
    *s = (levels){plan,
                  team,
                  {.game = game, .space = space},
                  .cap =
                      plan->request.outcomes && sg_values_of(game)->has_p_positions && !game->splits
                          ? 1
                          : UINT32_MAX};
    *state = s;
    SG_TRY(sg_narrow_open(&s->known.value, space->count, arena, error));
    if (plan->request.depth)
        SG_TRY(sg_narrow_open(&s->known.depth, space->count, arena, error));
    SG_TRY(sg_schedule_open(&s->schedule, plan, team, arena, error));
    SG_NEW(arena, s->workers, (uint64_t)team->threads, error);
    for (int thread = 0; thread < team->threads; thread++)
        SG_TRY(sg_worker_open(&s->known, arena, &s->workers[thread], error));
    return sg_buffer_own(&s->results, arena, error);
}

static sg_status solve_turn(const levels *s, sg_worker *worker, uint64_t turn, sg_error *error)
{
    uint64_t *result = (uint64_t *)s->results.data + (turn - s->at.first);
    int64_t position[SG_MAX_COORDINATES];
    sg_entry entry;
    s->known.space->unrank(s->known.space, sg_schedule_index(&s->schedule, turn), position);
    if (!s->schedule.order && !sg_game_has(s->known.game, position)) {
        *result = NO_RESULT;
        return SG_OK;
    }
    SG_TRY(sg_worker_solve(worker, position, &entry, error));
    uint64_t depth = s->known.depth.codes ? entry.depth : 0;
    *result = sg_min(entry.value, s->cap) | depth << 32;
    return sg_check_narrow(sg_max(entry.value, depth), error);
}

static sg_status solve_turns(void *context, uint64_t first, uint64_t end, int thread,
                             sg_error *error)
{
    const levels *s = context;
    SG_TRY(sg_worker_refresh(s->workers[thread], error));
    for (uint64_t turn = first; turn < end; turn++) {
        sg_status status = solve_turn(s, s->workers[thread], turn, error);
        if (status != SG_OK) {
            error->order = turn;
            return status;
        }
    }
    return SG_OK;
}

/* Enters the half of each result that begins at the bit `shift`. */
static sg_status store_results(const levels *s, sg_narrow *array, unsigned shift, sg_error *error)
{
    const uint64_t *result = s->results.data;
    uint64_t count = s->at.next - s->at.first, largest = 0;
    if (result[0] == NO_RESULT)
        return SG_OK;
    for (uint64_t i = 0; i < count; i++)
        largest = sg_max(largest, (uint32_t)(result[i] >> shift));
    if (largest > array->largest)
        SG_TRY(sg_narrow_admit(array, largest, error));
    const sg_narrow into = *array;
    for (uint64_t i = 0; i < count; i++)
        sg_narrow_set(&into, sg_schedule_index(&s->schedule, s->at.first + i),
                      (uint32_t)(result[i] >> shift));
    return SG_OK;
}

static sg_status store_level(levels *s, sg_error *error)
{
    SG_TRY(store_results(s, &s->known.value, 0, error));
    return s->known.depth.codes ? store_results(s, &s->known.depth, 32, error) : SG_OK;
}

/* `status` is this rank's so far: one that has failed alone still joins the next exchange. */
static sg_status solve_batch(levels *s, uint64_t count, uint64_t budget, sg_status status,
                             sg_error *error)
{
    sg_loop batch = {solve_turns, s, s->at.next, s->at.next + count};
    uint64_t *results = NULL;
    if (status == SG_OK) {
        results = sg_buffer_extend(&s->results, count * sizeof *results);
        status = results ? SG_OK : sg_buffer_status(&s->results, error);
    }
    if (s->schedule.order && count > 1 && count >= budget / RANKS_PAY) {
        SG_TRY(sg_team_agree(s->team, status, error));
        return sg_team_for_static(s->team, batch, results, error);
    }
    SG_TRY(status);
    if (count == 1 || count < budget / THREADS_PAY)
        return solve_turns(s, batch.first, batch.end, 0, error);
    sg_team alone = sg_team_alone(s->team);
    return sg_team_for_static(&alone, batch, NULL, error);
}

static sg_status solve_some(levels *s, uint64_t budget, sg_error *error)
{
    sg_status status = SG_OK;
    for (uint64_t stop = sg_min(s->at.next + budget, s->schedule.at.turns); s->at.next < stop;) {
        uint64_t end = sg_schedule_end(&s->schedule, s->at.level);
        uint64_t count = sg_min(end, stop) - s->at.next;
        status = solve_batch(s, count, budget, status, error);
        s->at.next += count;
        if (s->at.next < end)
            break;
        if (status == SG_OK)
            status = store_level(s, error);
        s->results.size = 0;
        s->at.first = end;
        s->at.level++;
    }
    return status;
}

static sg_entry entry_at(const void *state, uint64_t index)
{
    const sg_known *known = state;
    return (sg_entry){sg_narrow_at(&known->value, index),
                      known->depth.codes ? sg_narrow_at(&known->depth, index) : 0};
}

static sg_status step_levels(sg_run *run, sg_error *error)
{
    levels *s = run->state;
    bool was_ready = sg_schedule_is_ready(&s->schedule);
    sg_entries table = {s->plan, entry_at, &s->known};
    sg_status status = !was_ready ? sg_schedule_step(&s->schedule, run->budget, error)
                       : s->at.next < s->schedule.at.turns
                           ? solve_some(s, run->budget, error)
                           : sg_step_push(run, sg_entry_source, &table, &s->at.pushed, error);
    bool is_ready = sg_schedule_is_ready(&s->schedule);
    if (is_ready != was_ready)
        run->budget = FIRST_BUDGET;
    run->progress =
        (sg_progress){s->at.next, is_ready ? s->schedule.at.turns : s->known.space->count,
                      "positions", s->at.pushed == s->plan->space.count};
    return status;
}

static void serialize_levels(void *state, sg_archive *archive)
{
    levels *s = state;
    sg_archive_common(archive, "levels/at", &s->at, sizeof s->at);
    sg_archive_buffer(archive, "levels/results", &s->results,
                      sg_size_mul(s->at.next - s->at.first, sizeof(uint64_t)));
    sg_narrow_serialize(&s->known.value, "levels/value", archive);
    if (s->known.depth.codes)
        sg_narrow_serialize(&s->known.depth, "levels/depth", archive);
    sg_schedule_serialize(&s->schedule, archive);
}

const sg_solver sg_level_solver = {"levels",    plan_levels,      open_levels,
                                   step_levels, serialize_levels, .first_budget = FIRST_BUDGET};
