#include "analysis/query/query.h"

#include "analysis/period.h"
#include "analysis/proof/certificate.h"
#include "analysis/quotient/sums.h"
#include "engine/game/formula.h"
#include "engine/solvers/generic/search/search.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/compute/memory.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/graph_input.h"
#include "jobs/api/input/request.h"
#include "jobs/api/input/sequence.h"
#include "jobs/api/output/certificate.h"
#include "jobs/api/query_misere.h"
#include "jobs/api/query_search.h"
#include "jobs/api/quotient.h"

#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>

enum {
    USUAL_LIMIT = 1000,
    LARGEST_LIMIT = 1000000,
    SMALL_TABLE = 1 << 22, /* worth solving for the Grundy value that a formula lacks */
    SMALL_HEAP = 1000,     /* not worth the search for a period */
};

typedef struct {
    bool is_answered; /* by a certificate */
    sg_subject subject;
    sg_query query;
    sg_value_source source;
    /* For a heap that is to be reached through a period. */
    bool is_searched;
    sg_search search;
    int64_t bound;             /* --to, or the game's own */
    sg_query_search play;      /* for a position whose table is too large */
    sg_misere_query *misere;   /* instead of all those, in misère play of a game that splits */
    sg_stored_quotient stored; /* or this, which then has an order */
} inquiry;

static sg_status focus(sg_call *call, sg_subject *subject, sg_error *error)
{
    if (subject->file || subject->request.bounds.count > 0 || !subject->game->domain.focus)
        return SG_OK;
    sg_game *focused;
    SG_NEW(&call->arena, focused, 1, error);
    *focused = *subject->game;
    subject->game = subject->request.game = focused;
    return focused->domain.focus(focused, call->operands + 1, call->operand_count - 1, &call->arena,
                                 error);
}

static sg_status read_query(sg_call *call, const sg_game *game, sg_query *query, sg_error *error)
{
    if (!game)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.300s has a row for each of many games, and no positions; query a game",
                       call->operands[0]);
    int64_t limit = sg_call_integer(call, "limit", USUAL_LIMIT);
    sg_buffer *parts;
    SG_TRY(sg_buffers_new(&parts, 1, &call->arena, error));
    for (int i = 1; i < call->operand_count; i++)
        SG_TRY(sg_game_parse(game, call->operands[i], parts, error));
    *query = (sg_query){game, parts->data,
                        (int)(parts->size / sizeof(int64_t) / (uint64_t)game->dimensions),
                        .limit = (uint64_t)limit};
    if (call->operand_count == 1) {
        if (!game->domain.start)
            return sg_fail(error, SG_BAD_INPUT, "%.300s has no start; give a position",
                           game->canonical);
        query->parts = game->domain.start;
        query->count = 1;
    }
    const int64_t *part = query->parts;
    for (int i = 0; i < query->count; i++, part += game->dimensions)
        if (!sg_game_has(game, part)) {
            sg_error_set(error, "%.300s has no such position", game->canonical);
            return sg_blamed(SG_BAD_INPUT, game, part, error);
        }
    json_object_set_new(call->result, "position",
                        sg_json_positions(game, query->parts, query->count));
    return SG_OK;
}

static sg_status consult_file(const sg_call *call, const sg_subject *subject,
                              sg_value_source *source, sg_error *error)
{
    if (sg_call_text(call, "to") || (sg_call_text(call, "depth") && !subject->request.depth))
        return sg_fail(error, SG_BAD_INPUT,
                       "a file's table is as it was solved; drop --to and --depth, or query the "
                       "game itself");
    *source = (sg_value_source){subject->game, subject->reader, &subject->space, .period = {0}};
    return sg_stored_period(subject, &source->period, error);
}

static int64_t largest_heap(const sg_query *query)
{
    int64_t largest = 0;
    for (int i = 0; i < query->count * query->game->dimensions; i += query->game->dimensions)
        largest = query->parts[i] > largest ? query->parts[i] : largest;
    return largest;
}

/* The search goes as far as the bound, but not past the heap. */
static sg_status plan_search(sg_call *call, inquiry *q, sg_error *error)
{
    sg_request request = q->subject.request;
    int64_t heap = largest_heap(&q->query);
    q->is_searched = true;
    SG_TRY(sg_search_plan(&q->search, call, &request, error));
    q->bound = q->search.plan.request.bounds.to[0];
    request.bounds = (sg_bounds){1, {q->bound < heap ? q->bound : heap}};
    return sg_search_plan(&q->search, call, &request, error);
}

/* Plans the table that the period continues, or leaves the query undecided. */
static sg_status consult_period(sg_call *call, inquiry *q, sg_error *error)
{
    SG_TRY(sg_compute(call, &q->search.plan, NULL, NULL, error));
    sg_period period = q->source.period = q->search.period;
    int64_t heap = period.status == SG_PERIOD_PROVED
                       ? (int64_t)(period.preperiod + period.period) - 1
                       : largest_heap(&q->query);
    q->subject.request.bounds = (sg_bounds){1, {heap}};
    if (heap <= q->bound)
        return sg_subject_plan(&q->subject, call, error);
    call->exit_code = SG_EXIT_UNDECIDED;
    json_object_set_new(call->result, "outcome", json_null());
    json_object_set_new(call->result, "missing",
                        json_sprintf("the value: the heaps up to %" PRId64
                                     " prove no period; --to N looks further",
                                     q->bound));
    return SG_OK;
}

/* Collective. A layout can fail for want of memory on one rank only, so rank 0 chooses for all. */
static sg_table_choice choose_table(const sg_team *team, const sg_query *query, sg_bounds given,
                                    sg_error *refusal)
{
    sg_table_choice table = {.bounds = given};
    if (team->rank == 0)
        table.fits = given.count > 0
                         ? sg_query_fits(query, &given, &table.positions, refusal)
                         : sg_query_bounds(query, &table.bounds, &table.positions, refusal);
    sg_team_broadcast(team, 0, &table, sizeof table);
    sg_team_broadcast(team, 0, refusal, sizeof *refusal);
    return table;
}

static sg_status plan_answer(sg_call *call, inquiry *q, sg_error *error)
{
    /* A formula needs no table, which is all that a dry run has to tell. */
    static const sg_solver by_formula = {.name = "formula"};
    static const sg_plan no_table = {.solver = &by_formula};
    const sg_query *query = &q->query;
    const sg_game *game = q->subject.game;
    sg_request *request = &q->subject.request;
    if (request->depth && query->count != 1)
        return sg_fail(error, SG_BAD_INPUT,
                       "the depth of a sum does not follow from its parts'; drop --depth");
    request->depth = request->depth || sg_values_of(game)->loops;
    q->source = (sg_value_source){.game = game};
    call->plan = &no_table;
    if (sg_query_search_is_due(call, &q->subject))
        return sg_query_search_plan(&q->play, call, &q->subject, query, error);

    sg_table_choice table = choose_table(&call->team, query, request->bounds, error);
    bool bounded = request->bounds.count > 0, fits = table.fits;
    if (!request->depth && !(bounded && fits)) {
        const sg_formula *formula = bounded ? NULL : game->fast.formula;
        if (formula && (formula->gives_grundy ||
                        (query->count == 1 && (!fits || table.positions > SMALL_TABLE))))
            return SG_OK;
        if (game->period.theorem && (game->dimensions == 1 || game->domain.states > 0) &&
            (!fits || largest_heap(query) > SMALL_HEAP))
            return plan_search(call, q, error);
    }
    request->bounds = table.bounds;
    if (fits && bounded)
        return sg_subject_plan(&q->subject, call, error);
    if (!bounded) {
        sg_status status = sg_query_search_choose(&q->play, call, &q->subject, query, table, error);
        if (fits || q->play.is_chosen)
            return status;
    }
    /* Laying out a user's game may run its script, whose faults must be told. */
    if (call->script && *error->text)
        return SG_BAD_INPUT;
    return sg_fail(error, SG_BAD_INPUT, "%s",
                   bounded ? "--to gives no table that holds the position; drop it"
                           : "no table of this game holds the position: it is too large, or "
                             "cannot arise in play");
}

static void name_source(sg_call *call, const inquiry *q)
{
    const sg_query *query = &q->query;
    const sg_value_source *source = &q->source;
    bool is_search = q->play.is_chosen || (!q->subject.file && sg_is_searched(query->game));
    json_t *result = call->result;
    bool past_table = false;
    int size = query->game->dimensions;
    for (int i = 0; source->period.status == SG_PERIOD_PROVED && i < query->count * size; i += size)
        past_table = past_table || !sg_value_source_holds(source, &query->parts[i]);
    json_object_set_new(result, "source",
                        json_string(!source->reader ? "formula"
                                    : past_table    ? "period"
                                    : is_search     ? "search"
                                                    : "table"));
    if (past_table) {
        json_object_set_new(result, "proof", json_object());
        sg_period_report(&source->period, json_object_get(result, "proof"));
    }
    if (source->reader)
        return;
    json_object_set_new(result, "formula", json_string(query->game->fast.formula->name));
    if (!sg_value_source_has_grundy(source))
        json_object_set_new(result, "missing",
                            json_string("the Grundy value, which has no formula; --to N solves a "
                                        "table that holds the position"));
}

static sg_status consult_certificate(sg_call *call, sg_error *error)
{
    const char *folder = call->operands[0];
    if (call->operand_count != 2 || sg_call_text(call, "to") || sg_call_text(call, "depth"))
        return sg_fail(error, SG_BAD_INPUT,
                       "an automaton takes one position, without --to or --depth");
    SG_TRY(sg_call_refuse_rules(call, "a certificate brings its own game", error));
    SG_SCOPED_BUFFER claim = {0}, seal = {0};
    SG_TRY(sg_certificate_read(folder, SG_CLAIM_FILE, &claim, error));
    if (sg_certificate_read(folder, SG_SEAL_FILE, &seal, error) != SG_OK)
        return sg_fail(error, SG_BAD_INPUT, "%.300s holds no automaton that prove has proved",
                       folder);
    return sg_prefixed(sg_certificate_query(sg_buffer_text(&claim), sg_buffer_text(&seal),
                                            call->operands[1], &call->arena, call->result, error),
                       error, "%.200s: ", folder);
}

/* Collective. */
static bool names_certificate(const sg_call *call)
{
    struct stat about;
    bool is_folder = sg_names_a_file(call->operands[0]) && stat(call->operands[0], &about) == 0 &&
                     S_ISDIR(about.st_mode);
    return sg_team_any(&call->team, call->team.rank == 0 && is_folder);
}

static sg_status consult_quotient(sg_call *call, inquiry *q, sg_error *error)
{
    SG_TRY(sg_quotient_query_open(&q->stored, call, error));
    SG_TRY(read_query(call, &q->stored.game, &q->query, error));
    return sg_quotient_covers(&q->stored.quotient, &q->query, error);
}

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    inquiry *q = state;
    if ((q->is_answered = !sg_input_is_awaited(call, call->operands[0]) && names_certificate(call)))
        return call->team.rank == 0 ? consult_certificate(call, error) : SG_OK;
    if (sg_queries_a_quotient(call))
        return consult_quotient(call, q, error);
    sg_subject *subject = &q->subject;
    SG_TRY(sg_subject_open(subject, call, call->operands[0], error));
    SG_TRY(sg_team_agree(&call->team, focus(call, subject, error), error));
    SG_TRY(sg_team_agree(&call->team, read_query(call, subject->game, &q->query, error), error));
    q->query.memory = subject->request.memory = sg_memory_spare(call);
    subject->request.all_states = subject->game->domain.states > 0;
    q->query.lacks_rules = sg_subject_lacks_rules(subject);
    SG_TRY(sg_misere_query_plan(call, &q->query, &q->misere, error));
    if (q->misere)
        return SG_OK;
    SG_TRY(sg_query_check(&q->query, error));
    return subject->file ? consult_file(call, subject, &q->source, error)
                         : plan_answer(call, q, error);
}

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    inquiry *q = state;
    if (q->is_answered)
        return SG_OK;
    if (q->stored.quotient.order > 0)
        return sg_quotient_answer(&q->stored.quotient,
                                  sg_result_stated(&q->stored.file, "elements"), &q->query,
                                  call->result, error);
    if (q->misere)
        return sg_misere_query_answer(call, q->misere, error);
    /* A file states the period of the first state alone, but holds the proof for them all. */
    if (q->subject.file && q->subject.request.all_states &&
        sg_stated_period(q->subject.file).status == SG_PERIOD_PROVED)
        SG_TRY(sg_subject_period(&q->subject, call, &(sg_selection){0}, &(sg_selected){0},
                                 &q->source.period, error));
    if (q->is_searched)
        SG_TRY(consult_period(call, q, error));
    if (call->exit_code == SG_EXIT_UNDECIDED)
        return SG_OK;
    SG_TRY(sg_query_search_run(&q->play, call, &q->subject, error));
    if (q->subject.plan)
        SG_TRY(sg_subject_solve(&q->subject, call, error));
    q->source.reader = q->subject.reader;
    q->source.space = &q->subject.space;
    sg_status status = sg_query_answer(&q->query, &q->source, &call->arena, call->result, error);
    if (status == SG_OK)
        name_source(call, q);
    sg_reader_serve(q->source.reader);
    return status;
}

static const sprague_parameter parameters[] = {
    {"to", SPRAGUE_TEXT, "N[,N...]",
     .help = "solve the table up to this bound; for a larger heap, seek a period up to it"},
    {"depth", SPRAGUE_SWITCH,
     .help = "also give a line of best play, and how many moves remain after each move"},
    {"limit", SPRAGUE_INTEGER, "N", .least = 1, .most = LARGEST_LIMIT,
     .help = "how many winning moves to list where there are too many, and how many moves of a "
             "draw (default 1000)"},
    {0},
};

const sg_operation sg_query_operation = {
    .about = {.name = "query",
              .operands = "GAME|FILE [POSITION...]",
              .summary = "give the value and the winning moves of a position",
              .details = "Several positions are a sum: they are played side by side.\nWithout a "
                         "position, the query is about the game's start.\n\n"
                         "example: sprague query subtraction:2,5,7 1e18 40",
              .least_operands = 1,
              .most_operands = INT_MAX},
    .parameters = {parameters, sg_modifier_parameters, sg_graph_parameters, sg_compute_parameters},
    .state_size = sizeof(inquiry),
    .prepare = prepare,
    .execute = execute,
};
