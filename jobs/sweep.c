#include "jobs/sweep.h"

#include "analysis/summary.h"
#include "engine/base/number.h"
#include "engine/graph/generators.h"
#include "jobs/call/expect.h"
#include "jobs/compute/compute.h"
#include "jobs/input/graph_input.h"
#include "jobs/input/request.h"
#include "jobs/input/script_input.h"
#include "jobs/output/output.h"
#include "jobs/output/show.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { RECORDS_SHOWN = 10 };

static sg_status read_shard(const char *text, sg_sweep_terms *terms, sg_error *error)
{
    const char *slash = text ? strchr(text, '/') : NULL;
    int64_t shard = 0, shards = 1;
    if (text && (!slash || sg_parse_integer(text, (size_t)(slash - text), &shard, error) != SG_OK ||
                 sg_parse_within("N", slash + 1, 1, SG_MOST_SHARDS, &shards, error) != SG_OK ||
                 shard < 0 || shard >= shards))
        return sg_fail(error, SG_BAD_INPUT, "write --shard I/N with 0 <= I < N <= %d, as in 0/8",
                       SG_MOST_SHARDS);
    terms->shard = (uint64_t)shard;
    terms->shards = (uint64_t)shards;
    return SG_OK;
}

/* Whether a name begins anywhere. The e of 1e6 follows a digit. */
static bool uses_variables(const char *text)
{
    for (const char *at = text; *at; at++)
        if (isalpha((unsigned char)*at) && (at == text || !isalnum((unsigned char)at[-1])))
            return true;
    return false;
}

static sg_status read_terms(sg_call *call, sg_sweep_terms *terms, sg_error *error)
{
    *terms = (sg_sweep_terms){.script = call->script,
                              .ranges = (const char *const *)call->operands + 1,
                              .range_count = call->operand_count - 1,
                              .measure = sg_call_flag(call, "measure"),
                              .row = sg_call_flag(call, "row"),
                              .where = sg_call_flag(call, "where"),
                              .claim = sg_call_flag(call, "claim"),
                              .group_by = sg_call_flag(call, "group-by")};
    SG_TRY(sg_call_specification(call, call->operands[0], &terms->game, error));
    const char *to = sg_call_flag(call, "to");
    terms->to = to && uses_variables(to) ? to : NULL;
    terms->request =
        (sg_request){.outcomes = sg_call_flag(call, "outcomes") != NULL, .kernel = call->kernel};
    if (!terms->to)
        SG_TRY(sg_call_request(call, NULL, &terms->request, error));
    SG_TRY(read_shard(sg_call_flag(call, "shard"), terms, error));
    const sg_family *family;
    SG_TRY(sg_catalogue_find(terms->game, &family, error));
    return sg_call_graph_options(call, family->graph == SG_GRAPH_WITH_LOOPS, &terms->graph_options,
                                 error);
}

static sg_status prepare(sg_call *call, const sg_sweep *sweep, sg_totals *totals, json_t **asked,
                         sg_error *error)
{
    if (sg_call_flag(call, "expect") && !sweep->terms.claim)
        return sg_fail(error, SG_BAD_INPUT, "--expect needs a sweep with a --claim");
    SG_TRY(sg_call_check_expect(call, error));
    *asked = sg_sweep_terms_json(&sweep->terms);
    if (!*asked)
        return sg_fail(error, SG_BAD_INPUT, "an expression is not UTF-8 text; retype it");
    SG_TRY(sg_json_own(*asked, &call->arena, error));
    sg_sweep_describe(sweep, call->result);
    if (sweep->terms.graph)
        sg_call_report_graph(call, sweep->terms.graph);
    return sg_totals_open(totals, &sweep->plan.layout, NULL, &call->team, &call->arena, error);
}

static sg_status compute(sg_call *call, const sg_sweep *sweep, sg_totals *totals, sg_output *output,
                         sg_error *error)
{
    SG_TRY(sg_output_table(output, &sweep->plan.layout, NULL, &totals->sink, error));
    SG_TRY(sg_compute(call, &sweep->plan, &totals->sink, NULL, error));
    SG_TRY(sg_team_agree(&call->team, sg_sweep_report(sweep, call->result, error), error));
    json_object_set_new(call->result, "checksum", sg_json_checksum(totals->checksum));
    return sg_output_commit(output, error);
}

sg_status sg_call_sweep(sg_call *call, const sg_sweep *sweep, sg_error *error)
{
    sg_totals totals;
    sg_output output;
    json_t *asked = NULL;
    SG_TRY(sg_team_agree(&call->team, prepare(call, sweep, &totals, &asked, error), error));
    SG_TRY(sg_output_open(&output, call, &sweep->plan.request, json_incref(asked), error));
    output.graph = sweep->terms.graph;
    if (!output.reused)
        SG_TRY(compute(call, sweep, &totals, &output, error));
    if (sweep->terms.claim)
        sg_call_conclude(call);
    return SG_OK;
}

static sg_status run_sweep(sg_call *call, sg_error *error)
{
    SG_TRY(sg_call_script(call, call->operands[0], error));
    sg_sweep_terms terms;
    sg_sweep *sweep = sg_arena_take(&call->arena, 1, sizeof *sweep, error);
    SG_TRY(
        sg_team_agree(&call->team, sweep ? read_terms(call, &terms, error) : SG_NO_MEMORY, error));
    const char *graph = sg_call_flag(call, "graph");
    if (graph && sg_is_generator(graph))
        terms.generator = graph;
    else
        SG_TRY(sg_call_graph(call, terms.graph_options.loops, &terms.graph, error));
    SG_TRY(sg_sweep_open(sweep, &terms, &call->team, &call->arena, error));
    const char *idle = sg_sweep_idle_variable(sweep);
    if (idle)
        sg_call_say(call, "No game depends on %s, so the same games count once for each value.",
                    idle);
    return sg_call_sweep(call, sweep, error);
}

/* A group is shown on one line, which ends with the game of its last record. */
static void abridge_group(json_t *group)
{
    json_t *records = json_object_get(group, "records");
    json_t *last = json_array_get(records, json_array_size(records) - 1);
    if (records)
        json_object_set(group, "attained_by", last ? json_object_get(last, "game") : json_null());
    json_object_del(group, "records");
    json_object_del(group, "record_count");
    json_object_del(group, "counterexample");
}

/* Of the records, the last few are enough to read. */
void sg_show_sweep(const sg_call *call)
{
    json_t *shown = json_deep_copy(call->result), *records = json_object_get(shown, "records"),
           *group;
    size_t i;
    while (json_array_size(records) > RECORDS_SHOWN)
        json_array_remove(records, 0);
    json_array_foreach (json_object_get(shown, "groups"), i, group)
        abridge_group(group);
    sg_show_fields(shown);
    json_decref(shown);
}

static const sg_flag flags[] = {
    {.name = "to",
     .value = "N",
     .help = "the largest heap for each game; one without a proof by then is undecided"},
    {.name = "outcomes", .help = "take the periods of the P/N sequences, not the Grundy values"},
    {.name = "row",
     .value = "X",
     .help = "on two heaps: the period of this row; X may use variables"},
    {.name = "measure",
     .value = "WHAT",
     .help = "period (the default); the grundy value or outcome of the start; p_positions; or "
             "cop_number"},
    {.name = "where", .value = "EXPR", .help = "take only the games for which this is true"},
    {.name = "claim",
     .value = "EXPR",
     .help = "test this on every game; give the first that fails"},
    {.name = "group-by", .value = "VAR", .help = "also sum up each value of this variable apart"},
    {.name = "shard", .value = "I/N", .help = "take every Nth game from number I, for 'merge'"},
    {0},
};

const sg_command sg_sweep_command = {
    .name = "sweep",
    .operands = "GAME [VAR=RANGE...]",
    .summary = "find the period or value of every game in a family, and test a claim on them",
    .details =
        "A range is FIRST..LAST, one value, subsets(FIRST..LAST) or subsets(FIRST..LAST,SIZE).\n"
        "The first variable is the outermost. Later ranges, the game's arguments and a graph\n"
        "generator may use variables, with + - * // % ( ). A ? in the game is every digit.\n"
        "Expressions are Lua, and see the variables and the measure.\n\n"
        "example: sprague sweep 'subtraction:2,4*n,4*n+2' n=3..100 --claim 'period == 8*n'",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .flags = {flags, sg_expect_flags, sg_modifier_flags, sg_output_flags, sg_graph_flags,
              sg_compute_flags},
    .run = run_sweep,
    .show = sg_show_sweep,
};
