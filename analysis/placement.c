#include "analysis/placement.h"

#include "engine/game/placement.h"
#include "engine/game/values/values.h"
#include "engine/graph/graph.h"
#include "games/catalogue.h"

#include <inttypes.h>

static const sg_placement *placement_of(const sg_placement_run *p)
{
    return sg_game_placement(p->plan.request.game);
}

static bool is_plain(const sg_placement_run *p)
{
    return p->plan.request.kernel == SG_KERNEL_PLAIN;
}

/* Once every part has its answer, the table as it was asked for may still be to come. */
static bool is_searching(const sg_placement_run *p)
{
    return p->at.part < p->part_count;
}

/* Whether the search ends on just that table. */
static bool search_suffices(const sg_placement_run *p)
{
    return p->part_count == 1 && (!is_plain(p) || p->plan.request.depth) &&
           !(p->keep && placement_of(p)->series);
}

static bool wants_table(const sg_placement_run *p)
{
    return p->keep || p->part_count == 1;
}

static sg_status plan_table(sg_placement_run *p, sg_error *error)
{
    sg_request request = p->plan.request;
    const char *series = placement_of(p)->series;
    if (series) {
        const char *member = sg_arena_print(&p->arena, error, "%s%" PRIu64, series,
                                            is_searching(p) ? p->at.member : p->answer.value);
        sg_game_input input = {.graph =
                                   is_searching(p) ? &p->parts[p->at.part] : request.game->graph};
        SG_TRY(member ? sg_game_open(member, &input, &p->arena, &p->game, error) : SG_NO_MEMORY);
        request.game = &p->game;
    }
    if (is_searching(p) && !search_suffices(p))
        request.depth = is_plain(p);
    return sg_plan_request(&request, p->team, &p->arena, &p->table_plan, error);
}

static sg_status open_sinks(sg_placement_run *p, sg_error *error)
{
    const sg_plan *plan = &p->table_plan;
    SG_TRY(plan_table(p, error));
    SG_TRY(sg_plan_fits(plan, sg_quota_left(), error));
    SG_TRY(sg_summary_open(&p->summary, plan, (sg_counting){0}, p->team, &p->arena, error));
    if (!is_plain(p) || !is_searching(p))
        return SG_OK;
    SG_TRY(sg_local_table_open(&p->depths, &plan->layout, p->team, &p->nested.arena, error));
    p->depths.sink.next = p->summary.totals.sink.next;
    p->summary.totals.sink.next = &p->depths.sink;
    return SG_OK;
}

static sg_status prepare_table(void *placement_run, sg_error *error)
{
    sg_placement_run *p = placement_run;
    sg_arena_release(&p->arena);
    SG_TRY(sg_team_agree(p->team, open_sinks(p, error), error));
    p->nested.findings = p->summary.findings;
    if (p->keep && (!is_searching(p) || search_suffices(p)))
        return p->keep(p->context, &p->table_plan, &p->summary.totals.sink, error);
    return SG_OK;
}

/* The best start's row, and its moves or SG_ABSENT. */
typedef struct {
    uint64_t row, moves;
} best_start;

static best_start read_from_depths(const sg_placement_run *p)
{
    const uint64_t *extent = p->table_plan.space.shape.extent;
    best_start best = {0, SG_ABSENT};
    for (uint64_t row = 0; row < extent[1]; row++) {
        uint64_t moves = 0;
        for (uint64_t cell = row * extent[2]; cell < (row + 1) * extent[2]; cell++)
            moves = p->depths.values[0][cell] == SG_FIRST_WINS
                        ? sg_max(moves, sg_divide_up(p->depths.values[1][cell], 2))
                        : SG_ABSENT;
        if (moves < best.moves)
            best = (best_start){row, moves};
    }
    return best;
}

static best_start read_from_report(const sg_placement_run *p)
{
    json_int_t row = 0, moves = 0;
    if (json_unpack(p->summary.findings, "{s[II]}", SG_BEST_START, &row, &moves) != 0)
        return (best_start){0, SG_ABSENT};
    return (best_start){(uint64_t)row, (uint64_t)moves};
}

static sg_status take_answer(sg_placement_run *p, sg_error *error)
{
    best_start best = is_plain(p) ? read_from_depths(p) : read_from_report(p);
    bool in_series = placement_of(p)->series != NULL, won = best.moves != SG_ABSENT;
    if (in_series && !won) {
        p->at.member++;
        return SG_OK;
    }
    uint32_t vertices[SG_MAX_COORDINATES];
    int count = won ? placement_of(p)->vertices(p->table_plan.request.game, best.row, vertices) : 0;
    for (int i = 0; i < count; i++)
        vertices[i] += (uint32_t)(p->parts[p->at.part].labels - p->parts[0].labels);
    sg_buffer_append(&p->start, vertices, (size_t)count * sizeof *vertices);
    p->answer.value += in_series ? p->at.member : won ? SG_FIRST_WINS : SG_DRAW;
    p->answer.length = sg_max(p->answer.length, best.moves);
    p->at.part++;
    p->at.member = 1;
    return sg_buffer_status(&p->start, error);
}

static sg_status step_placing(sg_run *run, sg_error *error)
{
    sg_placement_run *p = run->state;
    SG_TRY(sg_nested_step(&p->nested, run, error));
    p->at.is_running = p->nested.is_running;
    if (p->at.is_running)
        return SG_OK;
    run->progress.finished = true;
    sg_status status = SG_OK;
    if (is_searching(p)) {
        status = take_answer(p, error);
        run->progress.finished = !is_searching(p) && (search_suffices(p) || !wants_table(p));
    }
    json_object_del(p->summary.findings, SG_BEST_START);
    sg_arena_release(&p->nested.arena);
    return status;
}

static void serialize_placing(void *state, sg_archive *archive)
{
    sg_placement_run *p = state;
    sg_archive_common(archive, "placing/at", &p->at, sizeof p->at);
    sg_archive_common(archive, "placing/answer", &p->answer, sizeof p->answer);
    sg_archive_sized(archive, "placing/bytes", "placing/start", &p->start);
    sg_nested_serialize(&p->nested, p->at.is_running, archive);
}

/* The bytes are those of the first table. */
static bool plan_placing(sg_plan *plan, const sg_team *team)
{
    const sg_placement_run *p = plan->state;
    sg_plan first = p->table_plan;
    bool accepted = first.solver->plan(&first, team);
    plan->bytes_per_rank = first.bytes_per_rank;
    plan->bytes_may_grow = first.bytes_may_grow || placement_of(p)->series || is_plain(p);
    return accepted;
}

static sg_status find_parts(sg_placement_run *p, sg_arena *arena, sg_error *error)
{
    const sg_graph *graph = p->plan.request.game->graph;
    if (placement_of(p)->series)
        return sg_graph_split(graph, arena, &p->parts, &p->part_count, error);
    SG_NEW(arena, p->parts, 1, error);
    *p->parts = *graph;
    p->part_count = 1;
    return SG_OK;
}

sg_status sg_placement_open(sg_placement_run *p, const sg_request *request, const sg_team *team,
                            sg_arena *arena, sg_error *error)
{
    static const sg_solver solver = {.name = "placing",
                                     .plan = plan_placing,
                                     .step = step_placing,
                                     .serialize = serialize_placing};
    *p = (sg_placement_run){
        .keep = p->keep,
        .context = p->context,
        .plan.request = *request,
        .team = team,
        .at.member = 1,
        .nested = {prepare_table, p,
                   .run = {&p->table_plan, team, .sinks = &p->summary.totals.sink}}};
    SG_TRY(sg_arena_own(&p->arena, arena, error));
    SG_TRY(sg_arena_own(&p->nested.arena, arena, error));
    SG_TRY(sg_buffers_own(arena, error, &p->start));
    SG_TRY(find_parts(p, arena, error));
    SG_TRY(plan_table(p, error));
    p->plan = (sg_plan){.request = *request,
                        .space.count = p->table_plan.space.count,
                        .solver = &solver,
                        .state = p};
    plan_placing(&p->plan, team);
    return SG_OK;
}

void sg_placement_report(const sg_placement_run *p, json_t *result)
{
    const sg_placement *placement = placement_of(p);
    bool won = p->answer.length != SG_ABSENT;
    if (placement->series)
        sg_json_set_count(result, placement->least_name, p->answer.value);
    else
        json_object_set_new(result, "outcome",
                            json_string(p->plan.request.game->play.players->names[!won]));
    json_object_set_new(result, placement->time_name,
                        won ? sg_json_count(p->answer.length) : json_null());
    json_t *start = won ? json_array() : json_null();
    for (uint64_t i = 0; i < p->start.size / sizeof(uint32_t); i++)
        json_array_append_new(start,
                              json_string(p->parts[0].labels[((uint32_t *)p->start.data)[i]]));
    json_object_set_new(result, "start", start);
    if (!wants_table(p))
        return;
    if (placement->series)
        json_object_set_new(result, "table", json_string(p->game.canonical));
    sg_summary_report(&p->summary, result);
}
