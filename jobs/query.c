#include "analysis/query/query.h"

#include "analysis/period.h"
#include "engine/game/formula.h"
#include "engine/solvers/period_search.h"
#include "jobs/compute/compute.h"
#include "jobs/input/graph_input.h"
#include "jobs/input/request.h"
#include "jobs/input/subject.h"
#include "jobs/output/show.h"

#include <inttypes.h>
#include <limits.h>

enum {
    USUAL_LIMIT = 1000,
    LARGEST_LIMIT = 1000000,
    SMALL_TABLE = 1 << 22, /* worth solving for the Grundy value that a formula lacks */
    SMALL_HEAP = 1000,     /* not worth the search for a period */
};

static sg_status focus(sg_call *call, sg_subject *subject, sg_error *error)
{
    if (subject->file || subject->request.bounds.count > 0 || !subject->game->focus)
        return SG_OK;
    sg_game *focused;
    SG_NEW(&call->arena, focused, 1, error);
    *focused = *subject->game;
    subject->game = subject->request.game = focused;
    return focused->focus(focused, call->operands + 1, call->operand_count - 1, &call->arena,
                          error);
}

static sg_status read_query(sg_call *call, const sg_game *game, sg_query *query, sg_error *error)
{
    if (!game)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.300s has a row for each of many games, and no positions; query a game",
                       call->operands[0]);
    int64_t limit = USUAL_LIMIT;
    sg_buffer *parts;
    SG_TRY(sg_call_integer(call, "limit", 1, LARGEST_LIMIT, &limit, error));
    SG_NEW(&call->arena, parts, 1, error);
    SG_TRY(sg_buffer_own(parts, &call->arena, error));
    for (int i = 1; i < call->operand_count; i++)
        SG_TRY(sg_game_parse(game, call->operands[i], parts, error));
    *query = (sg_query){game, parts->data,
                        (int)(parts->size / sizeof(int64_t) / (uint64_t)game->dimensions),
                        (uint64_t)limit};
    if (call->operand_count == 1) {
        if (!game->start)
            return sg_fail(error, SG_BAD_INPUT, "%.300s has no start; give a position",
                           game->canonical);
        query->parts = game->start;
        query->count = 1;
    }
    const int64_t *part = query->parts;
    for (int i = 0; i < query->count; i++, part += game->dimensions)
        if (!sg_game_has(game, part)) {
            sg_error_set(error, "%.300s has no such position", game->canonical);
            sg_game_blame(game, part, error);
            return SG_BAD_INPUT;
        }
    json_object_set_new(call->result, "position",
                        sg_json_positions(game, query->parts, query->count));
    return sg_query_check(query, error);
}

static sg_status consult_file(const sg_call *call, const sg_subject *subject, sg_oracle *oracle,
                              sg_error *error)
{
    if (sg_call_flag(call, "to") || (sg_call_flag(call, "depth") && !subject->request.depth))
        return sg_fail(error, SG_BAD_INPUT,
                       "a file's table is as it was solved; drop --to and --depth, or query the "
                       "game itself");
    *oracle = (sg_oracle){subject->game, subject->reader, &subject->space, .period = {0}};
    return sg_stored_period(subject, &oracle->period, error);
}

static sg_status solve_to(sg_call *call, sg_subject *subject, sg_bounds bounds, sg_oracle *oracle,
                          sg_error *error)
{
    subject->request.bounds = bounds;
    SG_TRY(sg_subject_solve(subject, call, error));
    oracle->reader = subject->reader;
    oracle->space = &subject->space;
    return SG_OK;
}

/* Searches as far as --to or the game's own bound, which it gives, but not past the heap. */
static sg_status find_period(sg_call *call, sg_request request, int64_t heap, sg_period *period,
                             int64_t *bound, sg_error *error)
{
    sg_plan plan;
    for (int attempt = 0; attempt < 2; attempt++) {
        sg_status status =
            sg_period_plan(&request, &call->team, &call->arena, period, &plan, error);
        SG_TRY(sg_team_agree(&call->team, status, error));
        *bound = plan.request.bounds.to[0];
        request.bounds = (sg_bounds){1, {*bound < heap ? *bound : heap}};
    }
    return sg_compute(call, &plan, NULL, NULL, error);
}

static sg_status consult_period(sg_call *call, sg_subject *subject, int64_t heap, sg_oracle *oracle,
                                sg_error *error)
{
    const sg_period *period = &oracle->period;
    int64_t bound;
    SG_TRY(find_period(call, subject->request, heap, &oracle->period, &bound, error));
    if (period->status == SG_PERIOD_PROVED)
        heap = (int64_t)(period->preperiod + period->period) - 1;
    if (heap <= bound)
        return solve_to(call, subject, (sg_bounds){1, {heap}}, oracle, error);
    call->exit_code = SG_EXIT_UNDECIDED;
    json_object_set_new(call->result, "outcome", json_null());
    json_object_set_new(call->result, "missing",
                        json_sprintf("the value: the heaps up to %" PRId64
                                     " prove no period; --to N looks further",
                                     bound));
    return SG_OK;
}

/* A formula needs no table, which is all that a dry run has to tell. */
static sg_status consult_formula(sg_call *call, sg_error *error)
{
    static const sg_solver formula = {.name = "formula"};
    return sg_call_flag(call, "dry-run")
               ? sg_compute(call, &(sg_plan){.solver = &formula}, NULL, NULL, error)
               : SG_OK;
}

static int64_t largest_heap(const sg_query *query)
{
    int64_t largest = 0;
    for (int i = 0; i < query->count; i++)
        largest = query->parts[i] > largest ? query->parts[i] : largest;
    return largest;
}

typedef struct {
    bool fits; /* some table holds the position */
    sg_bounds bounds;
    uint64_t positions;
} table_choice;

/* Collective. A layout can fail for want of memory on one rank only, so rank 0 chooses for all. */
static table_choice choose_table(const sg_team *team, const sg_query *query, sg_bounds given,
                                 sg_error *refusal)
{
    table_choice table = {.bounds = given};
    if (team->rank == 0)
        table.fits = given.count > 0
                         ? sg_query_fits(query, &given, &table.positions, refusal)
                         : sg_query_bounds(query, &table.bounds, &table.positions, refusal);
    sg_team_broadcast(team, 0, &table, sizeof table);
    sg_team_broadcast(team, 0, refusal, sizeof *refusal);
    return table;
}

static sg_status consult_game(sg_call *call, sg_subject *subject, const sg_query *query,
                              sg_oracle *oracle, sg_error *error)
{
    const sg_game *game = subject->game;
    sg_request *request = &subject->request;
    if (request->depth && query->count != 1)
        return sg_fail(error, SG_BAD_INPUT,
                       "the depth of a sum does not follow from its parts'; drop --depth");
    request->depth = request->depth || game->rule == SG_RULE_DRAWS;
    *oracle = (sg_oracle){.game = game};

    table_choice table = choose_table(&call->team, query, request->bounds, error);
    bool bounded = request->bounds.count > 0, fits = table.fits;
    if (!request->depth && !(bounded && fits)) {
        const sg_formula *formula = bounded ? NULL : game->formula;
        if (formula && (formula->gives_grundy ||
                        (query->count == 1 && (!fits || table.positions > SMALL_TABLE))))
            return consult_formula(call, error);
        if (game->period.theorem && game->dimensions == 1 &&
            (!fits || largest_heap(query) > SMALL_HEAP))
            return consult_period(call, subject, largest_heap(query), oracle, error);
    }
    if (fits)
        return solve_to(call, subject, table.bounds, oracle, error);
    /* Laying out a user's game may run its script, whose faults must be told. */
    if (call->script && *error->text)
        return SG_BAD_INPUT;
    return sg_fail(error, SG_BAD_INPUT, "%s",
                   bounded ? "--to gives no table that holds the position; drop it"
                           : "no table of this game holds the position: it is too large, or "
                             "cannot arise in play");
}

static void name_source(sg_call *call, const sg_query *query, const sg_oracle *oracle)
{
    json_t *result = call->result;
    bool past_table = false;
    for (int i = 0; oracle->period.status == SG_PERIOD_PROVED && i < query->count; i++)
        past_table = past_table || !sg_oracle_holds(oracle, &query->parts[i]);
    json_object_set_new(result, "source",
                        json_string(!oracle->reader ? "formula"
                                    : past_table    ? "period"
                                                    : "table"));
    if (past_table) {
        json_object_set_new(result, "proof", json_object());
        sg_period_report(&oracle->period, json_object_get(result, "proof"));
    }
    if (oracle->reader)
        return;
    json_object_set_new(result, "formula", json_string(query->game->formula->name));
    if (!sg_oracle_has_grundy(oracle))
        json_object_set_new(result, "missing",
                            json_string("the Grundy value, which has no formula; --to N solves a "
                                        "table that holds the position"));
}

static sg_status run_query(sg_call *call, sg_error *error)
{
    sg_subject subject;
    sg_query query;
    sg_oracle oracle;
    SG_TRY(sg_subject_open(&subject, call, call->operands[0], error));
    SG_TRY(sg_team_agree(&call->team, focus(call, &subject, error), error));
    SG_TRY(sg_team_agree(&call->team, read_query(call, subject.game, &query, error), error));
    SG_TRY(subject.file ? consult_file(call, &subject, &oracle, error)
                        : consult_game(call, &subject, &query, &oracle, error));
    if (call->exit_code == SG_EXIT_UNDECIDED)
        return SG_OK;
    SG_TRY(sg_query_answer(&query, &oracle, &call->arena, call->result, error));
    name_source(call, &query, &oracle);
    return SG_OK;
}

/* The strings of a list, joined. An empty one is shown as it is typed. */
static json_t *joined(json_t *strings, const char *separator)
{
    sg_buffer text = {0};
    for (size_t i = 0; i < json_array_size(strings); i++) {
        const char *item = json_string_value(json_array_get(strings, i));
        sg_buffer_print(&text, "%s%s", i > 0 ? separator : "", *item ? item : "''");
    }
    json_t *whole = json_string(text.size > 0 ? sg_buffer_text(&text) : "nothing");
    sg_buffer_release(&text);
    return whole;
}

static void join_field(json_t *object, const char *key, const char *separator)
{
    if (json_object_get(object, key))
        json_object_set_new(object, key, joined(json_object_get(object, key), separator));
}

static void show_query(const sg_call *call)
{
    json_t *shown = json_deep_copy(call->result), *move;
    size_t i;
    json_array_foreach (json_object_get(shown, "winning_moves"), i, move) {
        json_object_del(move, "part");
        join_field(move, "to", " + ");
        if (json_string_length(json_object_get(move, "from")) == 0)
            json_object_set_new(move, "from", json_string("''"));
    }
    join_field(shown, "position", " + ");
    join_field(shown, "line", " > ");
    if (json_is_false(json_object_get(shown, "complete")))
        json_object_set_new(shown, "complete",
                            json_string("no: the search for winning moves reached its limit"));
    else
        json_object_del(shown, "complete");
    sg_show_fields(shown);
    json_decref(shown);
}

static const sg_flag flags[] = {
    {.name = "to",
     .value = "N[,N...]",
     .help = "solve this table; for a heap past it, seek a period this far"},
    {.name = "depth", .help = "also give the depth, every move's, and an optimal line"},
    {.name = "limit",
     .value = "N",
     .help = "the most winning moves from a huge heap, or plies of a drawn line (default 1000)"},
    {0},
};

const sg_command sg_query_command = {
    .name = "query",
    .operands = "GAME|FILE [POSITION...]",
    .summary = "give the value and the winning moves of a position",
    .details = "Several positions are a sum, and none is the game's start.\n\n"
               "example: sprague query subtraction:2,5,7 1e18 40",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .flags = {flags, sg_modifier_flags, sg_graph_flags, sg_compute_flags},
    .run = run_query,
    .show = show_query,
};
