#include "analysis/census/census.h"
#include "analysis/losing_sums.h"
#include "analysis/summary.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/compute/memory.h"
#include "jobs/api/input/extend.h"
#include "jobs/api/input/graph_input.h"
#include "jobs/api/input/request.h"
#include "jobs/api/output/output.h"
#include "jobs/api/solve_graphs.h"

#include <string.h>

typedef struct {
    sg_plan plan;
    sg_summary summary;
    sg_subject extended;
    /* Instead of those, one of these two. */
    sg_placement_run *placement_run;
    sg_census_job *census;
} solution;

static sg_status read_counting(const sg_call *call, sg_counting *counting, sg_error *error)
{
    const char *by = sg_call_text(call, "count-by");
    *counting = (sg_counting){.sorted = sg_call_text(call, "sorted") != NULL,
                              .histogram = sg_call_text(call, "histogram") != NULL,
                              .summands = (uint64_t)sg_call_integer(call, "count-sums", 0)};
    if (!by)
        return SG_OK;
    if (strcmp(by, "total") != 0 && strcmp(by, "largest") != 0)
        return sg_fail(error, SG_BAD_INPUT, "--count-by takes total or largest, not '%.60s'", by);
    counting->by = strcmp(by, "total") == 0 ? SG_BY_TOTAL : SG_BY_LARGEST;
    return SG_OK;
}

/* What a stored result must match beside the request. */
static json_t *counting_asked(const sg_call *call, const sg_summary *summary)
{
    const sg_counting *asked = &summary->counts.asked;
    bool changes = asked->sorted && !summary->counts.plan->space.is_sorted;
    return json_pack("{ss* so* so* so*}", "count_by", sg_call_text(call, "count-by"), "sorted",
                     changes ? json_true() : NULL, "histogram",
                     asked->histogram ? json_true() : NULL, "count_sums",
                     asked->summands > 0 ? sg_json_count(asked->summands) : NULL);
}

static sg_status plan_table(sg_call *call, const sg_game *game, sg_plan *plan, sg_summary *summary,
                            sg_error *error)
{
    sg_request request;
    sg_counting counting;
    uint64_t memory = sg_memory_spare(call);
    SG_TRY(read_counting(call, &counting, error));
    SG_TRY(sg_call_request(call, game, &request, error));
    request.memory = memory;
    SG_TRY(sg_plan_request(&request, &call->team, &call->arena, plan, error));
    return sg_summary_open(summary, plan, counting, &call->team, &call->arena, error);
}

static sg_status refuse_heap_parameters(const sg_call *call, sg_error *error)
{
    static const char *const names[] = {"count-by", "sorted", "extend", "histogram", "count-sums"};
    for (size_t i = 0; i < SG_COUNT_OF(names); i++)
        if (sg_call_text(call, names[i]))
            return sg_fail(error, SG_BAD_INPUT, "--%s is for games of heaps; drop it", names[i]);
    return SG_OK;
}

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    solution *s = state;
    const sg_game *game;
    sg_graph_stream *several;
    SG_TRY(sg_call_games(call, call->operands[0], &game, &several, error));
    if (several || sg_game_placement(game))
        SG_TRY(refuse_heap_parameters(call, error));
    if (several)
        return sg_solve_census_prepare(call, several, &s->census, error);
    if (sg_call_text(call, "extremal"))
        return sg_fail(error, SG_BAD_INPUT, "--extremal is for a file of several graphs; drop it");
    if (sg_game_placement(game))
        return sg_solve_placement_prepare(call, game, &s->placement_run, error);
    SG_TRY(sg_team_agree(&call->team, plan_table(call, game, &s->plan, &s->summary, error), error));
    call->plan = &s->plan;
    if (sg_graph_is_outline(game->graph)) /* and then the table cannot fit */
        return sg_call_text(call, "dry-run") ? SG_OK : sg_memory_check(call, &s->plan, error);
    SG_TRY(sg_output_prepare(call, &s->plan.request, counting_asked(call, &s->summary), error));
    return sg_output_is_reused(call) ? SG_OK
                                     : sg_extend_prepare(&s->extended, call, &s->plan, error);
}

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    solution *s = state;
    if (s->census)
        return sg_solve_census(call, s->census, error);
    if (s->placement_run)
        return sg_solve_placement(call, s->placement_run, error);
    sg_sink *sinks = &s->summary.totals.sink;
    SG_TRY(sg_extend_load(&s->extended, call, &s->plan, error));
    SG_TRY(sg_output_table(call, &s->plan, &s->plan.space, sinks, error));
    SG_TRY(sg_compute(call, &s->plan, sinks, s->summary.findings, error));
    sg_summary_report(&s->summary, call->result);
    return SG_OK;
}

static const sprague_parameter parameters[] = {
    {"to", SPRAGUE_TEXT, "N[,N...]",
     .help = "the largest heap, inclusive: one bound for all coordinates, or one for each"},
    {"outcomes", SPRAGUE_SWITCH,
     .help = "find only the P-positions, where the player to move loses, and no Grundy values"},
    {"depth", SPRAGUE_SWITCH,
     .help = "also count the moves that remain if the winner hurries and the loser delays"},
    {"count-by", SPRAGUE_TEXT, "total|largest",
     .help = "count the P-positions by their total or their largest heap"},
    {"sorted", SPRAGUE_SWITCH,
     .help = "count positions that differ only in the order of their heaps once"},
    {"histogram", SPRAGUE_SWITCH, .help = "count the positions of each Grundy value"},
    {"count-sums", SPRAGUE_INTEGER, "K", .least = 1, .most = SG_MOST_SUMMANDS,
     .help = "count the multisets of K positions whose sum is a P-position"},
    SG_EXTEND_PARAMETER,
    {"extremal", SPRAGUE_INTEGER, "N", .least = 1, .most = SG_MOST_EXTREMAL,
     .help = "where there are many graphs, keep for each answer the N with the longest play"},
    {0},
};

const sg_operation sg_solve_operation = {
    .about = {.name = "solve",
              .operands = "GAME",
              .summary = "compute a game's whole table",
              .details = "example: sprague solve wythoff --to 1000 -o wythoff.h5",
              .least_operands = 1,
              .most_operands = 1},
    .parameters = {parameters, sg_modifier_parameters, sg_output_parameters, sg_graph_parameters,
                   sg_compute_parameters},
    .state_size = sizeof(solution),
    .prepare = prepare,
    .execute = execute,
};
