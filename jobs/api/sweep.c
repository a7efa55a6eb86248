#include "jobs/api/sweep.h"

#include "analysis/summary.h"
#include "analysis/sweep/earlier.h"
#include "engine/base/number.h"
#include "engine/graph/generators.h"
#include "games/scripted.h"
#include "jobs/api/call/expect.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/compute/memory.h"
#include "jobs/api/estimate/sample.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/defined_game.h"
#include "jobs/api/input/graph_input.h"
#include "jobs/api/input/request.h"
#include "jobs/api/input/script_input.h"
#include "jobs/api/output/output.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>

const sprague_parameter sg_claim_parameters[] = {
    {"failures", SPRAGUE_INTEGER, "N", .least = 1, .most = SG_MOST_FAILURES,
     .help = "list the first N counterexamples"},
    {"accept", SPRAGUE_TEXT, "observed",
     .help = "in a sweep, also test the claim on periods that are only observed"},
    {0},
};

sg_status sg_sweep_call_claim(const sg_call *call, sg_sweep_terms *terms, sg_error *error)
{
    const char *accept = sg_call_text(call, "accept");
    terms->claim = sg_call_text(call, "claim");
    terms->failures = (uint64_t)sg_call_integer(call, "failures", 0);
    terms->accepts_observed = accept && strcmp(accept, "observed") == 0;
    if (accept && !terms->accepts_observed && strcmp(accept, "proved") != 0)
        return sg_fail(error, SG_BAD_INPUT, "--accept takes observed or proved, not '%.60s'",
                       accept);
    if (terms->failures > 0 && !terms->claim)
        return sg_fail(error, SG_BAD_INPUT, "--failures needs a sweep with a --claim");
    return SG_OK;
}

void sg_sweep_call_explain(const sg_call *call)
{
    const char *reason = sg_json_text_at(call->result, "reason");
    json_int_t observed = sg_json_integer_at(call->result, "observed");
    if (reason)
        sg_call_say(call, "Nothing was checked: %s.", reason);
    if (observed > 0 && call->tests_claim)
        sg_call_say(call,
                    "The periods of %" JSON_INTEGER_FORMAT
                    " of the games checked are only observed, and may be wrong.",
                    observed);
}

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

/* Any word after the first that is neither a range nor a game is left to be refused as a range. */
static int count_games(const sg_call *call)
{
    int count = 1;
    const sg_family *family;
    for (; count < call->operand_count; count++) {
        const char *word = call->operands[count];
        if (word[strcspn(word, ":=")] != ':' &&
            sg_catalogue_find(word, &family, &(sg_error){0}) != SG_OK)
            break;
    }
    return count;
}

/* Several games become one text, and the outermost variable, `game`, numbers them. */
static sg_status read_list(sg_call *call, int count, const sg_family *first, sg_sweep_terms *terms,
                           sg_error *error)
{
    sg_buffer *text;
    const char **ranges;
    SG_TRY(sg_buffers_new(&text, 1, &call->arena, error));
    for (int i = 0; i < count; i++) {
        const char *game = call->operands[i];
        const sg_family *family;
        SG_TRY(sg_catalogue_find(game, &family, error));
        size_t path = sg_script_path_length(game);
        if (path > 0 && strncmp(game, call->operands[0], path) != 0)
            return sg_fail(error, SG_BAD_INPUT,
                           "a list may use only one game of your own, and must begin with it");
        if (family->graph != first->graph)
            return sg_fail(
                error, SG_BAD_INPUT,
                "%.200s does not take the same graph as the first game; sweep them apart", game);
        SG_TRY(sg_call_specification(call, game, &game, error));
        sg_buffer_print(text, "%s%s", i > 0 ? ";" : "", game);
    }
    terms->range_count = 1 + call->operand_count - count;
    SG_NEW(&call->arena, ranges, (uint64_t)terms->range_count, error);
    for (int i = 1; i < terms->range_count; i++)
        ranges[i] = call->operands[count + i - 1];
    ranges[0] = sg_arena_print(&call->arena, error, "game=0..%d", count - 1);
    terms->ranges = ranges;
    terms->game = sg_buffer_text(text);
    terms->is_list = true;
    return ranges[0] ? sg_buffer_status(text, error) : SG_NO_MEMORY;
}

static sg_status read_terms(sg_call *call, sg_sweep_terms *terms, sg_error *error)
{
    *terms = (sg_sweep_terms){.script = call->script,
                              .callbacks = sg_call_callbacks(call),
                              .ranges = (const char *const *)call->operands + 1,
                              .range_count = call->operand_count - 1,
                              .measure = sg_call_text(call, "measure"),
                              .row = sg_call_text(call, "row"),
                              .where = sg_call_text(call, "where"),
                              .group_by = sg_call_text(call, "group-by")};
    SG_TRY(sg_call_specification(call, call->operands[0], &terms->game, error));
    const char *to = sg_call_text(call, "to");
    terms->to = to && uses_variables(to) ? to : NULL;
    terms->request =
        (sg_request){.outcomes = sg_call_text(call, "outcomes") != NULL, .kernel = call->kernel};
    if (!terms->to)
        SG_TRY(sg_call_request(call, NULL, &terms->request, error));
    SG_TRY(sg_sweep_call_claim(call, terms, error));
    SG_TRY(read_shard(sg_call_text(call, "shard"), terms, error));
    const sg_family *family;
    SG_TRY(sg_catalogue_find(terms->game, &family, error));
    int games = count_games(call);
    if (games > 1)
        SG_TRY(read_list(call, games, family, terms, error));
    return sg_call_graph_options(call, family->graph == SG_GRAPH_WITH_LOOPS, &terms->graph_options,
                                 error);
}

static sg_status describe(sg_call *call, const sg_sweep *sweep, sg_totals *totals, json_t **asked,
                          sg_error *error)
{
    if (sg_call_text(call, "expect") && !sweep->terms.claim)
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

sg_status sg_sweep_call_prepare(sg_call *call, sg_sweep_call *state, sg_error *error)
{
    const sg_sweep *sweep = &state->sweep;
    json_t *asked = NULL;
    SG_TRY(sg_team_agree(&call->team, describe(call, sweep, &state->totals, &asked, error), error));
    call->plan = &sweep->plan;
    call->items = sweep->selection.rows;
    call->tests_claim = sweep->terms.claim != NULL;
    SG_TRY(sg_output_prepare(call, &sweep->plan.request, json_incref(asked), error));
    if (sg_output_is_reused(call))
        sg_sweep_call_explain(call);
    return SG_OK;
}

sg_status sg_sweep_call_execute(sg_call *call, void *state, sg_error *error)
{
    sg_sweep_call *s = state;
    SG_TRY(sg_output_table(call, &s->sweep.plan, NULL, &s->totals.sink, error));
    SG_TRY(sg_compute(call, &s->sweep.plan, &s->totals.sink, NULL, error));
    uint64_t taken = sg_team_sum(&call->team, s->sweep.taken);
    if (sg_call_text(call, "extend"))
        sg_call_say(call, "%" PRIu64 " games were decided already, and not solved again.", taken);
    SG_TRY(sg_sweep_report(&s->sweep, call->result, error));
    json_object_set_new(call->result, "checksum", sg_json_checksum(s->totals.checksum));
    sg_sweep_call_explain(call);
    return SG_OK;
}

static sg_status extend(sg_call *call, sg_sweep *sweep, sg_error *error)
{
    int count = 0;
    for (const sg_setting *file; (file = sg_call_setting(call, "extend", count)); count++)
        SG_TRY(sg_input_require(call, file->text, error));
    const char **paths;
    SG_NEW_AGREED(&call->team, &call->arena, paths, (uint64_t)count, error);
    for (int i = 0; paths && i < count; i++)
        paths[i] = sg_call_setting(call, "extend", i)->text;
    return sg_sweep_extend(sweep, paths, count, &call->team, &call->arena, error);
}

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    SG_TRY(sg_call_script(call, call->operands[0], error));
    sg_sweep_terms terms;
    sg_sweep *sweep = &((sg_sweep_call *)state)->sweep;
    SG_TRY(sg_team_agree(&call->team, read_terms(call, &terms, error), error));
    terms.request.memory = sg_memory_spare(call) / (uint64_t)call->team.threads + 1;
    const char *graph = sg_call_text(call, "graph");
    if (graph && sg_is_generator(graph))
        terms.generator = graph;
    else
        SG_TRY(sg_call_graphs(call, terms.graph_options, &terms.graph, NULL, error));
    SG_TRY(sg_sweep_open(sweep, &terms, &call->team, &call->arena, error));
    const char *idle = sg_sweep_idle_variable(sweep);
    if (idle)
        sg_call_say(call, "No game depends on %s, so the same games count once for each value.",
                    idle);
    SG_TRY(sg_sweep_call_prepare(call, state, error));
    return sg_call_text(call, "extend") && !sg_output_is_reused(call) ? extend(call, sweep, error)
                                                                      : SG_OK;
}

static sg_status prepare_sample(sg_call *call, void *state, sg_error *error)
{
    const sg_sweep_call *whole = call->sample->whole->state;
    sg_status status = sg_sweep_open_sample(&((sg_sweep_call *)state)->sweep, &whole->sweep,
                                            call->sample->size, &call->arena, error);
    SG_TRY(sg_team_agree(&call->team, status, error));
    return sg_sweep_call_prepare(call, state, error);
}

static const sprague_parameter parameters[] = {
    {"to", SPRAGUE_TEXT, "N",
     .help = "the largest heap for each game; one without a proof by then is undecided"},
    {"outcomes", SPRAGUE_SWITCH,
     .help = "take the periods of the P/N sequences, not the Grundy values"},
    {"row", SPRAGUE_TEXT, "X", .help = "on two heaps: the period of this row; X may use variables"},
    {"measure", SPRAGUE_TEXT, "WHAT",
     .help = "period (the default); the grundy value, score or outcome of the start; p_positions; "
             "cop_number; or capture_time"},
    {"where", SPRAGUE_TEXT, "EXPR", .help = "take only the games for which this is true"},
    {"claim", SPRAGUE_TEXT, "EXPR", .help = "test this on every game; give the first that fails"},
    {"group-by", SPRAGUE_TEXT, "VAR", .help = "also sum up each value of this variable apart"},
    {"shard", SPRAGUE_TEXT, "I/N", .help = "take every Nth game from number I, for 'merge'"},
    {"extend", SPRAGUE_TEXT, "FILE.h5", .repeats = true,
     .help = "take the decided games from this sweep over other ranges; may be repeated"},
    {0},
};

const sg_operation sg_sweep_operation = {
    .about =
        {.name = "sweep",
         .operands = "GAME... [VAR=RANGE...]",
         .summary = "find the period or value of every game in a family, and test a claim on them",
         .details =
             "A range is FIRST..LAST, a list such as 2,3,5, subsets(FIRST..LAST) or "
             "subsets(FIRST..LAST,SIZE).\n"
             "The first variable is the outermost. Later ranges, the game's arguments and a graph\n"
             "generator may use variables, with + - * // % ( ). A ? in the game is every digit.\n"
             "Several games are taken as they are written, and numbered by the variable `game`.\n"
             "Expressions are Lua, and see the variables and the measure.\n\n"
             "example: sprague sweep 'subtraction:2,4*n,4*n+2' n=3..100 --claim 'period == 8*n'",
         .least_operands = 1,
         .most_operands = INT_MAX},
    .parameters = {parameters, sg_claim_parameters, sg_expect_parameters, sg_modifier_parameters,
                   sg_output_parameters, sg_graph_parameters, sg_compute_parameters},
    .state_size = sizeof(sg_sweep_call),
    .prepare = prepare,
    .execute = sg_sweep_call_execute,
    .prepare_sample = prepare_sample,
};
