#include "engine/solvers/period_search.h"

#include "engine/period/plain.h"
#include "engine/period/plane.h"
#include "engine/solvers/driver.h"
#include "engine/table/local.h"

enum { FIRST_LENGTH = 128, USUAL_BOUND = 10000 };

/* The default bounds on two heaps follow what a column costs. */
enum { SEARCHED_ROW = 100000000, PROVABLE_ROW = 100000, OBSERVED_ROW = 5000, PLANE = 2000 };

sg_bounds sg_period_bounds(const sg_request *request, uint64_t length)
{
    int64_t last = (int64_t)length - 1;
    return request->along == SG_ALONG_ROW ? (sg_bounds){2, {request->row, last}}
                                          : (sg_bounds){1, {last}};
}

sg_sequence sg_period_terms(const sg_request *request, const uint32_t *table, uint64_t heaps)
{
    sg_column values = sg_values_of(request->game)->format->column(request->game, false);
    return (sg_sequence){table,
                         sizeof *table,
                         heaps,
                         .layers = sg_game_layers(request->game),
                         .layer = sg_game_has_pass(request->game),
                         .jointly = request->all_states,
                         .are_codes = values.codes[0] != NULL};
}

typedef struct {
    const sg_plan *plan;
    uint64_t length; /* of the table in hand, or of the next if none is running */
    sg_plan table_plan;
    sg_local_table table;
    sg_nested_run nested; /* whose arena holds the table too */
} growth;

static bool plan_growth(sg_plan *plan, const sg_team *team)
{
    (void)team;
    plan->bytes_per_rank = FIRST_LENGTH * sizeof(uint32_t);
    plan->bytes_may_grow = true;
    plan->bytes_to_bound = sg_size_mul(plan->space.count, sizeof(uint32_t));
    return true;
}

/* The outcomes' period must then be derived from the Grundy values. */
static bool needs_values(const sg_plan *plan)
{
    const sg_game *game = plan->request.game;
    if (plan->request.along != SG_ALONG_HEAP)
        return ((const sg_period_task *)plan->state)->reach > 0 ||
               sg_plane_is_provable(&plan->request);
    return game->period.theorem && !game->period.theorem->covers_outcomes;
}

static sg_request table_request(const sg_plan *plan, uint64_t length)
{
    sg_request request = plan->request;
    request.bounds = sg_period_bounds(&request, length);
    request.outcomes = request.outcomes && !needs_values(plan);
    return request;
}

static sg_status prepare_table(void *state, sg_error *error)
{
    growth *g = state;
    const sg_team *team = g->nested.run.team;
    sg_request request = table_request(g->plan, g->length);
    SG_TRY(sg_plan_request(&request, team, &g->nested.arena, &g->table_plan, error));
    return sg_local_table_open(&g->table, &g->table_plan.layout, team, &g->nested.arena, error);
}

static sg_status open_growth(sg_run *run, sg_error *error)
{
    growth *g;
    sg_arena *lasting = ((const sg_period_task *)run->plan->state)->arena;
    SG_NEW(lasting, g, 1, error);
    g->plan = run->plan;
    g->length = sg_min(FIRST_LENGTH, run->plan->space.count);
    g->nested = (sg_nested_run){prepare_table, g,
                                .run = {&g->table_plan, run->team, .sinks = &g->table.sink}};
    run->state = g;
    return sg_arena_own(&g->nested.arena, lasting, error);
}

static sg_status find_row_period_plainly(growth *g, const sg_period_task *task, sg_error *error)
{
    uint64_t x = (uint64_t)g->plan->request.row;
    const uint32_t *table = g->table.values[0];
    sg_slices columns = {table, g->length, 1, x + 1, g->length, false};
    sg_sequence row = {table + x * g->length, sizeof *table, g->length,
                       .as_outcomes = g->plan->request.outcomes};
    SG_TRY(sg_recurring_state_plain(&columns, task->reach, &g->nested.arena, task->answer, error));
    *task->answer = sg_sequence_conclude(&row, *task->answer);
    return SG_OK;
}

static void find_period_in_table(const growth *g, sg_period_task *task)
{
    const sg_game *game = g->plan->request.game;
    if (g->plan->request.along != SG_ALONG_HEAP) {
        *task->answer =
            sg_plane_period(&g->plan->request, g->table.values[0], g->length, &task->in_x);
        return;
    }
    task->terms = sg_period_terms(&g->plan->request, g->table.values[0], g->length);
    task->terms.as_outcomes = g->plan->request.outcomes && needs_values(g->plan);
    *task->answer = sg_sequence_period(&task->terms, game->period.theorem, game->rules);
}

/* All kernels share the code that finds a period in a table, so the plain one checks its answer. */
static sg_status confirm_answer(const growth *g, const sg_period_task *task, sg_error *error)
{
    const sg_request *request = &g->plan->request;
    const uint32_t *table = g->table.values[0];
    if (request->kernel != SG_KERNEL_PLAIN || task->answer->status == SG_PERIOD_NONE)
        return SG_OK;
    if (request->along != SG_ALONG_HEAP)
        return sg_plane_confirm(request, table, g->length, task->answer, &task->in_x, error);
    const sg_sequence *terms = &task->terms;
    sg_slices heaps = {table + terms->layer, g->length, terms->layers, 1, 1, request->outcomes};
    if (terms->jointly) {
        heaps.table = table;
        heaps.cells = terms->layers;
    }
    return sg_period_confirm(&heaps, task->answer, error);
}

static sg_status step_growth(sg_run *run, sg_error *error)
{
    growth *g = run->state;
    uint64_t most = g->plan->space.count;
    SG_TRY(sg_nested_step(&g->nested, run, error));
    run->progress = (sg_progress){g->length, 0, "heaps", false};
    if (g->nested.is_running)
        return SG_OK;

    sg_period_task *task = g->plan->state;
    if (task->reach > 0)
        SG_TRY(find_row_period_plainly(g, task, error));
    else
        find_period_in_table(g, task);
    run->progress.finished = task->answer->status == SG_PERIOD_PROVED || g->length == most;
    if (run->progress.finished)
        return confirm_answer(g, task, error);
    g->length = sg_min(2 * g->length, most);
    return SG_OK;
}

static void serialize_growth(void *state, sg_archive *archive)
{
    growth *g = state;
    uint64_t at[] = {g->length, g->nested.is_running};
    sg_archive_common(archive, "growth/at", at, sizeof at);
    g->length = at[0];
    sg_nested_serialize(&g->nested, at[1], archive);
}

static const sg_solver growth_solver = {"growth", plan_growth, open_growth, step_growth,
                                        .serialize = serialize_growth};

static sg_status lay_out_heaps(sg_plan *plan, sg_arena *arena, sg_error *error)
{
    const sg_game *game = plan->request.game;
    sg_bounds *bounds = &plan->request.bounds;
    if (bounds->count == 0) {
        *bounds = (sg_bounds){1, {game->period.bound ? game->period.bound : USUAL_BOUND}};
        if (game->period.choose_bound)
            SG_TRY(game->period.choose_bound(game, &bounds->to[0], error));
    }
    if (game->domain.states > 0) {
        SG_TRY(sg_game_lay_out(game, bounds, arena, &plan->space, error));
        return sg_space_box(&plan->space, 1, (uint64_t[]){plan->space.shape.extent[0]}, error);
    }
    game = sg_game_without_pass(game);
    bool on_graph = game->domain.kind == SG_ON_GRAPH;
    bool one_heap = game->dimensions == 1 && !on_graph && game->domain.kind != SG_MASKS;
    if (one_heap)
        SG_TRY(sg_game_lay_out(game, bounds, arena, &plan->space, error));
    if (!one_heap || !plan->space.is_box || plan->space.heaps != 1 ||
        plan->space.count != (uint64_t)bounds->to[0] + 1)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.200s is not played on one heap, so its values are not a sequence%s",
                       game->canonical, game->dimensions == 2 && !on_graph ? "; try --row X" : "");
    return SG_OK;
}

sg_status sg_period_has_rows(const sg_game *game, sg_arena *arena, bool *has_rows, sg_error *error)
{
    game = sg_game_without_pass(game);
    sg_space corner = {0};
    if (game->dimensions == 2 && game->domain.kind != SG_ON_GRAPH &&
        sg_values_of(game)->has_p_positions)
        SG_TRY(sg_game_lay_out(game, &(sg_bounds){1, {1}}, arena, &corner, error));
    *has_rows = corner.is_box && corner.heaps == 2;
    return SG_OK;
}

static sg_status check_plane(const sg_request *request, sg_arena *arena, sg_error *error)
{
    bool has_rows;
    SG_TRY(sg_period_has_rows(request->game, arena, &has_rows, error));
    if (!has_rows)
        return sg_fail(error, SG_BAD_INPUT,
                       "--row needs an impartial game on two heaps in a fixed order, which %.200s "
                       "is not; on multisets, write period --select row=X --to N",
                       request->game->canonical);
    if (request->row < 0)
        return sg_fail(error, SG_BAD_INPUT, "--row must not be negative");
    if (request->bounds.count > 1)
        return sg_fail(error, SG_BAD_INPUT, "a search for a period takes one number for --to");
    return SG_OK;
}

static sg_status plan_in_plane(sg_plan *plan, sg_period_task *task, const sg_team *team,
                               sg_error *error)
{
    sg_request *request = &plan->request;
    SG_TRY(check_plane(request, task->arena, error));
    bool searched = plan->solver && plan->solver->plan(plan, team);
    if (searched && request->kernel == SG_KERNEL_PLAIN)
        task->reach =
            request->game->period.reach_between_rows(request->game, (uint64_t)request->row);
    if (!searched || task->reach > 0) {
        plan->solver = &growth_solver;
        plan_growth(plan, team);
    }
    if (request->bounds.count == 0)
        request->bounds = (sg_bounds){1,
                                      {request->along == SG_ALONG_PLANE ? PLANE
                                       : searched                       ? SEARCHED_ROW
                                       : sg_plane_is_provable(request)  ? PROVABLE_ROW
                                                                        : OBSERVED_ROW}};
    SG_TRY(sg_space_bounded_box(&plan->space, 1, &request->bounds, error));
    plan->bytes_to_bound = sg_size_mul(plan->space.count, sizeof(uint32_t));
    return SG_OK;
}

sg_status sg_period_plan(const sg_request *request, const sg_team *team, sg_arena *arena,
                         sg_period *answer, sg_plan *plan, sg_error *error)
{
    const sg_method *own = &request->game->period.search;
    sg_period_task *task;
    SG_NEW(arena, task, 1, error);
    *task = (sg_period_task){answer, .arena = arena};
    *plan =
        (sg_plan){*request, .solver = own->solver, .parameters = own->parameters, .state = task};
    SG_TRY(sg_request_settle_outcomes(&plan->request, error));
    if (request->along != SG_ALONG_HEAP)
        return plan_in_plane(plan, task, team, error);
    SG_TRY(lay_out_heaps(plan, arena, error));
    if (request->kernel == SG_KERNEL_PLAIN || !own->solver || !own->solver->plan(plan, team)) {
        plan->solver = &growth_solver;
        plan_growth(plan, team);
    }
    return SG_OK;
}

sg_status sg_period_plan_extension(sg_plan *plan, const sg_team *team, sg_error *error)
{
    if (plan->solver != &growth_solver)
        return SG_OK;
    sg_plan table;
    SG_SCOPED_ARENA arena = {0};
    sg_request request = table_request(plan, sg_min(FIRST_LENGTH, plan->space.count));
    SG_TRY(sg_plan_request(&request, team, &arena, &table, error));
    plan->continues = table.continues;
    if (!request.outcomes && table.continues == SG_CONTINUES_OUTCOMES)
        plan->continues = SG_CONTINUES_VALUES;
    return SG_OK;
}

sg_status sg_period_find(const sg_request *request, sg_period *answer, sg_error *error)
{
    sg_team team = sg_team_solo();
    sg_plan plan;
    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_period_plan(request, &team, &arena, answer, &plan, error));
    return sg_drive(&plan, &team, NULL, NULL, NULL, error);
}
