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
    SG_TRY(sg_room_own(&w->list, arena, error));
    SG_TRY(sg_room_own(&w->frames, arena, error));
    SG_TRY(sg_room_own(&w->seen, arena, error));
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
    s->team = sg_team_alone(team);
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
            SG_TRY(sg_search_grow(s, s->table.count + s->table.count / 32 + 1, error));
    }
    return SG_OK;
}

static sg_status step_search(sg_run *run, sg_error *error)
{
    sg_play_search *s = run->state;
    bool finished;
    sg_status status = search_on(s, run->budget, &finished, error);
    uint64_t most[] = {!finished, s->table.count};
    sg_team_reduce(run->team, SG_MAX, most, SG_COUNT_OF(most));
    s->at.is_finished = most[0] == 0;
    run->progress = (sg_progress){most[1], 0, "positions", s->at.is_finished};
    return status;
}

static uint64_t moves_listed(const sg_play_search *s)
{
    uint64_t moves = s->at.moves;
    for (int i = 0; i < s->team.threads; i++)
        moves += s->workers[i]->moves;
    return moves;
}

static sg_status make_room(sg_play_search *s, const uint64_t *sizes, sg_error *error)
{
    sg_search_worker *first = s->workers[0];
    first->frames.size = first->list.size = 0;
    SG_TRY(sg_search_reserve(s, &first->frames, sizes[1], error));
    SG_TRY(sg_search_reserve(s, &first->list, sizes[2], error));
    first->frames.size = sizes[1];
    first->list.size = sizes[2];
    return sg_search_grow(s, sizes[0], error);
}

/* The other workers begin again from the roots, so their claims lapse. */
static sg_status take_up(sg_play_search *s, uint64_t count, sg_error *error)
{
    s->table.count = count;
    for (uint64_t number = 0; number < count; number++)
        if (!sg_is_settled(*sg_record_words(&s->table, number)))
            *sg_record_words(&s->table, number) = 0;
    sg_depth_first_reclaim(s->workers[0]);
    return sg_position_table_resize(&s->table, s->table.capacity, error);
}

/* The records of rank 0, and the line of play that its first worker is on. */
static void serialize_search(void *state, sg_archive *archive)
{
    sg_play_search *s = state;
    sg_search_worker *first = s->workers[0];
    sg_error error;
    __typeof__(s->at) at = s->at;
    at.moves = moves_listed(s);
    uint64_t sizes[] = {s->table.count, first->frames.size, first->list.size};
    sg_archive_common(archive, "search/at", &at, sizeof at);
    if (sg_archive_common(archive, "search/sizes", sizes, sizeof sizes) && archive->restoring) {
        s->at = at;
        sg_archive_note(archive, make_room(s, sizes, &error), &error);
    }
    sg_archive_common(archive, "search/frames", first->frames.data, sizes[1]);
    sg_archive_common(archive, "search/options", first->list.data, sizes[2]);
    if (sg_archive_common(archive, "search/records", s->table.records,
                          sizes[0] * s->table.stride * sizeof *s->table.records) &&
        archive->restoring)
        sg_archive_note(archive, take_up(s, sizes[0], &error), &error);
}

static bool plan_table(sg_plan *plan, const sg_team *team)
{
    (void)team;
    plan->bytes_may_grow = true;
    return !sg_values_of(plan->request.game)->loops;
}

static sg_status open_for_table(const sg_plan *plan, const sg_team *team, sg_arena *arena,
                                void **state, sg_error *error)
{
    return open_search(plan, (sg_search_task){.goal = SG_FIND_VALUES, .count = plan->space.count},
                       team, arena, state, error);
}

static sg_entry entry_of_cell(const void *state, uint64_t index)
{
    const sg_play_search *s = state;
    int64_t position[SG_MAX_COORDINATES];
    s->plan->space.unrank(&s->plan->space, index, position);
    return sg_search_entry(s, sg_search_find(s, position));
}

static sg_status step_for_table(sg_run *run, sg_error *error)
{
    sg_play_search *s = run->state;
    sg_entries table = {run->plan, entry_of_cell, s};
    sg_status status = s->at.is_finished
                           ? sg_step_push(run, sg_entry_source, &table, &s->at.pushed, error)
                           : step_search(run, error);
    run->progress.unit = "positions";
    run->progress.finished = s->at.pushed == run->plan->space.count;
    return status;
}

const sg_solver sg_play_search_solver = {"search",         plan_table,
                                         open_for_table,   step_for_table,
                                         serialize_search, .first_budget = FIRST_BUDGET};

sg_status sg_play_search_open(const sg_request *request, sg_search_task task, const sg_team *team,
                              sg_arena *arena, sg_plan *plan, sg_error *error)
{
    static const sg_solver solver = {.name = "search",
                                     .step = step_search,
                                     .serialize = serialize_search,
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
    sg_arena arena = {0};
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
    sg_arena_release(&arena);
    return trial;
}

uint64_t sg_play_search_moves(const sg_plan *plan)
{
    return moves_listed(plan->state);
}
