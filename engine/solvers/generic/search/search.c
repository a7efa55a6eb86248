#include "engine/solvers/generic/general/entries.h"
#include "engine/solvers/generic/search/state.h"

/* A position with more parts among its options than this is beyond hope, as its options usually
 * have about as many. The limit also keeps a step short. */
enum { MOST_PARTS = 1 << 22, FIRST_BUDGET = 256, FIRST_POSITIONS = 32 };

static sg_status look_up(void *context, const int64_t *position, sg_entry *entry, sg_error *error)
{
    const sg_play_search *s = context;
    int64_t key[SG_MAX_COORDINATES];
    SG_TRY(sg_search_key(s->game, position, key, error));
    uint32_t number = sg_position_table_find(&s->table, key);
    if (number == SG_NO_RECORD || !sg_is_settled(*sg_record_words(&s->table, number)))
        return sg_fail(error, SG_BAD_INPUT, "its options change from one call to the next");
    *entry = sg_search_entry(s, number);
    return SG_OK;
}

static sg_status open_worker(sg_play_search *s, int index, sg_arena *arena, sg_error *error)
{
    sg_search_worker *w;
    SG_NEW(arena, w, 1, error);
    s->workers[index] = w;
    w->search = s;
    w->index = (uint64_t)index;
    SG_NEW(arena, w->coordinates, SG_PARTS_IN_HAND * s->table.dimensions, error);
    SG_TRY(sg_buffers_own(arena, error, &w->list, &w->frames, &w->seen));
    SG_TRY(sg_game_open_scratch(s->game, arena, &w->options.scratch, error));
    if (s->goal != SG_FIND_VALUES)
        return SG_OK;
    if (!sg_values_of(s->game)->is_grundy || s->plan->request.depth)
        SG_TRY(sg_evaluator_open(s->game, look_up, s, arena, &w->evaluator, error));
    return sg_depth_first_begin(w, error);
}

/* Listed roots are kept as they are, so that their own options get values. Without a list, the
 * roots are the positions of the plan's table, and their keys will do. */
static sg_status enter_roots(sg_play_search *s, sg_search_task task, sg_error *error)
{
    SG_TRY(sg_search_grow(s, task.count + FIRST_POSITIONS, error));
    for (uint64_t i = 0; i < task.count; i++) {
        int64_t cell[SG_MAX_COORDINATES], key[SG_MAX_COORDINATES];
        const int64_t *root = task.roots ? task.roots + i * s->table.dimensions : key;
        if (!task.roots) {
            s->plan->space.unrank(&s->plan->space, i, cell);
            SG_TRY(sg_search_key(s->game, cell, key, error));
        }
        sg_position_table_enter(&s->table, root, sg_position_hash(&s->table, root));
    }
    s->at.roots = s->table.count;
    return SG_OK;
}

static sg_status open_search(const sg_plan *plan, sg_search_task task, const sg_team *team,
                             sg_arena *arena, void **state, sg_error *error)
{
    sg_play_search *s;
    SG_NEW(arena, s, 1, error);
    *state = s;
    s->plan = plan;
    s->game = plan->request.game;
    s->ranks = team;
    s->team = sg_team_alone(team);
    s->arena = arena;
    s->goal = task.goal;
    s->has_table = task.has_table;
    s->memory = plan->request.memory > 0 ? plan->request.memory : INT64_MAX;
    s->most_parts = MOST_PARTS;
    int words = 1 + (task.goal == SG_FIND_VALUES && plan->request.depth);
    SG_TRY(
        sg_position_table_open(&s->table, s->game->dimensions, words, team->threads, arena, error));
    SG_TRY(enter_roots(s, task, error));
    SG_NEW(arena, s->workers, (uint64_t)team->threads, error);
    for (int i = 0; i < team->threads; i++)
        SG_TRY(open_worker(s, i, arena, error));
    return SG_OK;
}

static sg_status search_on(sg_play_search *s, uint64_t budget, bool *finished, sg_error *error)
{
    for (*finished = false; budget > 0 && !*finished;) {
        s->is_paused = s->is_full = false;
        SG_TRY((s->goal == SG_FIND_VALUES ? sg_depth_first_round
                                          : sg_breadth_first_round)(s, &budget, finished, error));
        if (s->is_full && !*finished)
            SG_TRY(sg_search_grow_on(s, error));
    }
    return SG_OK;
}

/* Collective. The ranks each do all of the work, which is faster, until one runs out of memory. */
static sg_status search_or_partition(sg_play_search *s, uint64_t budget, bool *finished,
                                     sg_error *error)
{
    if (!s->partition) {
        bool divides = sg_search_can_partition(s);
        sg_status status = divides && s->ranks->always_partitions
                               ? SG_NO_MEMORY
                               : search_on(s, budget, finished, error);
        uint64_t any[] = {status == SG_NO_MEMORY, status != SG_NO_MEMORY && status != SG_OK};
        sg_team_reduce(s->ranks, SG_OR, any, SG_COUNT_OF(any));
        if (!divides || !any[0] || any[1])
            return status;
        status = sg_search_partition(s, error);
        if (status == SG_OK)
            status = sg_search_schedule_from(s, 0, error);
        SG_TRY(sg_team_agree(s->ranks, status, error));
    }
    return sg_partitioned_search_on(s, budget, finished, error);
}

static sg_status step_search(sg_run *run, sg_error *error)
{
    sg_play_search *s = run->state;
    bool finished = false;
    SG_TRY(sg_team_agree(s->ranks, search_or_partition(s, run->budget, &finished, error), error));
    uint64_t all[] = {!finished, s->table.count};
    sg_team_reduce(s->ranks, s->partition ? SG_SUM : SG_MAX, all, SG_COUNT_OF(all));
    s->at.is_finished = all[0] == 0;
    run->progress = (sg_progress){all[1], 0, "positions", s->at.is_finished};
    return SG_OK;
}

uint64_t sg_play_search_moves(const sg_play_search *s)
{
    uint64_t moves = s->at.moves;
    for (int i = 0; i < s->team.threads; i++)
        moves += s->workers[i]->moves;
    return moves;
}

static bool plan_table(sg_plan *plan, const sg_team *team)
{
    (void)team;
    plan->bytes_may_grow = true;
    return !sg_values_of(plan->request.game)->loops;
}

static sg_status open_for_table(sg_run *run, sg_error *error)
{
    return open_search(run->plan,
                       (sg_search_task){.goal = SG_FIND_VALUES, .count = run->plan->space.count},
                       run->team, run->arena, &run->state, error);
}

static sg_entry entry_of_cell(const void *state, uint64_t index)
{
    const sg_play_search *s = state;
    int64_t position[SG_MAX_COORDINATES];
    s->plan->space.unrank(&s->plan->space, index, position);
    sg_entry entry;
    if (!s->partition)
        return sg_search_entry(s, sg_search_find(s, position));
    sg_search_fetch(s, position, &entry);
    return entry;
}

/* Collective. Only the main thread can fetch an entry, and that is slow. */
static sg_status push_fetched(const sg_run *run, const sg_entries *table, sg_error *error)
{
    enum { CELLS_TO_A_RANK = 1 << 12 };
    sg_play_search *s = run->state;
    sg_team team = *s->ranks;
    team.threads = 1;
    uint64_t first = s->at.pushed;
    s->at.pushed = sg_min(first + CELLS_TO_A_RANK * (uint64_t)team.ranks, run->plan->space.count);
    sg_status status = sg_share_push(
        (sg_share){&team, run->sinks, &run->plan->layout, first, s->at.pushed - first},
        sg_entry_source, table, error);
    sg_search_serve(s);
    SG_TRY(sg_search_fetch_status(s, error));
    return status;
}

static sg_status step_for_table(sg_run *run, sg_error *error)
{
    sg_play_search *s = run->state;
    sg_entries table = {run->plan, entry_of_cell, s};
    sg_status status = !s->at.is_finished ? step_search(run, error)
                       : s->partition
                           ? push_fetched(run, &table, error)
                           : sg_step_push(run, sg_entry_source, &table, &s->at.pushed, error);
    run->progress.unit = "positions";
    run->progress.finished = s->at.pushed == run->plan->space.count;
    return status;
}

const sg_solver sg_play_search_solver = {
    "search",       plan_table,          open_for_table,
    step_for_table, sg_search_serialize, .first_budget = FIRST_BUDGET};

sg_status sg_play_search_open(const sg_request *request, sg_search_task task, const sg_team *team,
                              sg_arena *arena, sg_plan *plan, sg_error *error)
{
    static const sg_solver solver = {.name = "search",
                                     .step = step_search,
                                     .serialize = sg_search_serialize,
                                     .first_budget = FIRST_BUDGET};
    *plan = (sg_plan){.request = *request, .solver = &solver, .bytes_may_grow = true};
    plan->request.outcomes = false;
    SG_TRY(sg_space_set_count(&plan->space, task.count, error));
    SG_TRY(sg_plan_columns(plan, error));
    return open_search(plan, task, team, arena, &plan->state, error);
}

sg_search_trial sg_play_search_try(const sg_request *request, sg_search_task task, uint64_t moves)
{
    sg_team solo = sg_team_solo();
    SG_SCOPED_ARENA arena = {0};
    sg_plan plan;
    sg_error error;
    sg_search_trial trial = {.status =
                                 sg_play_search_open(request, task, &solo, &arena, &plan, &error)};
    if (trial.status == SG_OK) {
        sg_play_search *s = plan.state;
        s->most_parts = sg_min(moves, MOST_PARTS);
        trial.status = search_on(s, moves, &trial.finished, &error);
        trial.positions = s->workers[0]->positions;
        trial.moves = s->workers[0]->moves;
    }
    return trial;
}
