#include "analysis/period.h"
#include "analysis/certificate/files.h"
#include "analysis/expansion.h"
#include "analysis/rarity.h"
#include "analysis/summary.h"
#include "engine/base/json.h"
#include "engine/period/plane.h"
#include "engine/solvers/period_search.h"
#include "engine/table/share.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/extend.h"
#include "jobs/api/input/graph_input.h"
#include "jobs/api/input/request.h"
#include "jobs/api/input/sequence.h"
#include "jobs/api/output/certificate.h"
#include "jobs/api/output/output.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    enum { BY_SEARCH, IN_TABLE, IN_TERMS } source;
    sg_selection selection;
    sg_subject subject, extended;
    sg_search search;
    sg_terms terms;
    /* The heaps that a search's answer rests on. */
    sg_plan heaps;
    sg_totals totals;
    sg_period_certificate certificate;
} inquiry;

static sg_status prepare_certificate(sg_call *call, inquiry *q, const sg_request *request,
                                     sg_error *error)
{
    if (!sg_call_text(call, "certificate"))
        return SG_OK;
    bool is_users = call->script || (q->subject.file && q->subject.file->script);
    sg_status status =
        sg_period_certificate_plan(request, is_users, &call->arena, &q->certificate, error);
    SG_TRY(sg_team_agree(&call->team, status, error));
    return sg_certificate_prepare(call, error);
}

static sg_status write_certificate(sg_call *call, void *state, sg_error *error)
{
    const inquiry *q = state;
    if (!sg_call_text(call, "certificate"))
        return SG_OK;
    const char *status = sg_json_text_at(call->result, "status");
    if (!q->certificate.checker || !status ||
        strcmp(status, sg_period_status_name(SG_PERIOD_PROVED)) != 0) {
        sg_call_say(call, "Without a proof, no certificate is written.");
        return SG_OK;
    }
    sg_buffer *files;
    SG_TRY(sg_buffers_new(&files, SG_CERTIFICATE_FILES, &call->arena, error));
    sg_period_certificate_files(&q->certificate, call->result, files);
    return sg_certificate_write(call, files, error);
}

static sg_status prepare_search(sg_call *call, inquiry *q, sg_error *error)
{
    sg_request request = q->subject.request;
    bool fixed = q->selection.fixed;
    request.row = fixed ? q->selection.row[0] : sg_call_integer(call, "row", 0);
    request.along = fixed || sg_call_text(call, "row") ? SG_ALONG_ROW : SG_ALONG_PLANE;
    if (request.along == SG_ALONG_PLANE && !sg_plane_is_provable(&request))
        request.along = SG_ALONG_HEAP;
    SG_TRY(sg_search_plan(&q->search, call, &request, error));
    SG_TRY(prepare_certificate(call, q, &request, error));
    sg_plan *plan = &q->search.plan;
    SG_TRY(sg_output_prepare(call, &plan->request, NULL, error));
    if (sg_output_is_reused(call) || !sg_call_text(call, "extend"))
        return SG_OK;
    SG_TRY(sg_team_agree(&call->team, sg_period_plan_extension(plan, &call->team, error), error));
    return sg_extend_prepare(&q->extended, call, plan, error);
}

static void report(sg_call *call, const sg_plan *search)
{
    const sg_request *request = &search->request;
    const sg_period_task *task = search->state;
    const sg_period *answer = task->answer;
    int64_t bound = request->bounds.to[0];
    if (request->along == SG_ALONG_ROW)
        json_object_set_new(call->result, "row", json_integer(request->row));
    const char *field = request->outcomes ? NULL : sg_values_of(request->game)->field;
    json_object_set_new(call->result, "sequence", json_string(field ? field : "outcome"));
    sg_period_report(answer, call->result);
    sg_period_report_outcomes(request->game, answer, call->result);
    if (request->along == SG_ALONG_PLANE && answer->status == SG_PERIOD_PROVED)
        sg_period_report_in_x(&task->in_x, call->result);
    json_object_set_new(call->result, "bound", json_integer(bound));
    if (answer->status == SG_PERIOD_PROVED)
        return;
    call->exit_code = SG_EXIT_UNDECIDED;
    sg_call_say(call, "No period is proved by the heaps up to %" PRId64 "%s; --to N looks further.",
                bound, sg_call_text(call, "to") ? "" : ", the default bound");
}

static sg_status plan_heaps(sg_call *call, inquiry *q, const sg_request *request, sg_sink **sinks,
                            sg_error *error)
{
    SG_TRY(sg_plan_request(request, &call->team, &call->arena, &q->heaps, error));
    SG_TRY(sg_totals_open(&q->totals, &q->heaps.layout, NULL, &call->team, &call->arena, error));
    *sinks = sg_output_wants_table(call) ? &q->totals.sink : NULL;
    return sg_rarity_open(&q->heaps, &call->team, sinks, &call->arena, error);
}

/* Collective. Pushes the terms, of one layer, as the whole table, and finishes the sinks. */
static sg_status replay(const sg_sequence *sequence, const sg_layout *layout, const sg_sink *chain,
                        const sg_team *team, sg_error *error)
{
    sg_status status = sg_share_push_array(
        (sg_share){team, chain, layout, 0, sequence->length}, 0, sequence->terms, sequence->width,
        sequence->as_outcomes ? SG_AS_OUTCOMES : SG_AS_NUMBERS, error);
    SG_TRY(sg_team_agree(team, status, error));
    return sg_sink_finish(chain, team, error);
}

/* Describes and stores those heaps. If the search kept no sequence, they are solved once more. */
static sg_status present(sg_call *call, inquiry *q, sg_error *error)
{
    const sg_period_task *task = q->search.plan.state;
    sg_sequence terms = task->terms;
    bool is_kept = terms.length > 0 && terms.layers <= 1;
    terms.length = q->search.period.computed;
    sg_request request = q->search.plan.request;
    request.bounds = sg_period_bounds(&request, terms.length);

    sg_sink *sinks;
    SG_TRY(sg_team_agree(&call->team, plan_heaps(call, q, &request, &sinks, error), error));
    SG_TRY(sg_output_table(call, &q->heaps, &q->heaps.space, sinks, error));
    SG_TRY(is_kept ? replay(&terms, &q->heaps.layout, sinks, &call->team, error)
                   : sg_compute(call, &q->heaps, sinks, NULL, error));
    sg_sink_report(sinks, call->result);
    if (sg_output_wants_table(call))
        json_object_set_new(call->result, "checksum", sg_json_checksum(q->totals.checksum));
    return SG_OK;
}

static sg_status search(sg_call *call, inquiry *q, sg_error *error)
{
    sg_plan *plan = &q->search.plan;
    SG_TRY(sg_extend_load(&q->extended, call, plan, error));
    SG_TRY(sg_compute(call, plan, NULL, NULL, error));
    report(call, plan);
    SG_TRY(sg_team_agree(
        &call->team, sg_expansion_report(&plan->request, &q->search.period, call->result, error),
        error));
    /* Figures alone are not worth solving a streamed sequence again. */
    bool has_figures =
        q->subject.game->findings.extremes && !((const sg_period_task *)plan->state)->is_streamed;
    return sg_output_wants_table(call) || has_figures ? present(call, q, error) : SG_OK;
}

static void report_terms(sg_call *call, const char *sequence, const sg_period *answer, uint64_t end)
{
    json_object_set_new(call->result, "sequence", json_string(sequence));
    sg_period_report(answer, call->result);
    json_object_set_new(call->result, "bound", end > 0 ? sg_json_count(end - 1) : json_null());
    if (answer->status == SG_PERIOD_PROVED)
        return;
    call->exit_code = SG_EXIT_UNDECIDED;
    sg_call_say(call, "These %" PRIu64 " terms prove no period.", answer->computed);
}

static sg_status examine_table(sg_call *call, sg_subject *subject, const sg_selection *selection,
                               sg_error *error)
{
    sg_selected terms;
    sg_period answer;
    SG_TRY(sg_subject_period(subject, call, selection, &terms, &answer, error));
    const char *selected = sg_call_text(call, "select");
    bool outcomes = terms.sequence.as_outcomes || !sg_values_of(subject->game)->field;
    if (selected)
        json_object_set_new(call->result, "select", json_string(selected));
    report_terms(call,
                 sg_selection_lists_heaps(selection) ? "heaps"
                 : outcomes                          ? "outcome"
                                                     : sg_values_of(subject->game)->field,
                 &answer, terms.first + terms.sequence.length);
    if (terms.sequence.are_codes)
        sg_period_report_outcomes(subject->game, &answer, call->result);
    return SG_OK;
}

static sg_status read_terms(sg_call *call, sg_terms *terms, sg_error *error)
{
    int64_t last;
    if (sg_call_text(call, "select"))
        return sg_fail(error, SG_BAD_INPUT, "a file of terms is a sequence already; drop --select");
    SG_TRY(sg_call_refuse_rules(call, "a file of terms has no game", error));
    SG_TRY(sg_call_terms(call, call->operands[0], terms, error));
    if (terms->first < 0)
        return sg_fail(error, SG_BAD_INPUT, "the indices of the terms must not be negative");
    SG_TRY(sg_call_last_heap(call, terms->first, &last, error));
    terms->count = sg_min(terms->count, (uint64_t)(last - terms->first) + 1);
    return SG_OK;
}

static sg_status examine_terms(sg_call *call, const sg_terms *terms, sg_error *error)
{
    sg_period answer;
    uint64_t first = (uint64_t)terms->first;
    bool outcomes = sg_call_text(call, "outcomes") != NULL;
    SG_TRY(sg_period_of_terms(terms, first, terms->count, outcomes, &call->arena, &answer, error));
    report_terms(call, outcomes ? "outcome" : "terms", &answer, first + terms->count);
    return SG_OK;
}

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    inquiry *q = state;
    const char *operand = call->operands[0];
    SG_TRY(sg_call_selection(call, &q->selection, error));
    if (sg_input_is_awaited(call, operand))
        return sg_input_require(call, operand, error);
    q->source = sg_names_terms(call, operand) ? IN_TERMS : IN_TABLE;
    bool is_searched = false;
    if (q->source == IN_TABLE) {
        SG_TRY(sg_subject_open(&q->subject, call, operand, error));
        SG_TRY(sg_subject_is_searched(&q->subject, call, &q->selection, &is_searched, error));
    }
    if (is_searched && !(q->selection.fixed && sg_call_text(call, "row"))) {
        q->source = BY_SEARCH;
        return prepare_search(call, q, error);
    }
    if (sg_call_text(call, "row"))
        return sg_fail(
            error, SG_BAD_INPUT,
            "--row goes with a game, and without --select; for a table, write --select row=X");
    if (sg_call_text(call, "output"))
        return sg_fail(error, SG_BAD_INPUT, "only the search on a game stores a table; drop -o");
    if (sg_call_text(call, "extend"))
        return sg_fail(error, SG_BAD_INPUT,
                       "only the search on a game goes on; write: period GAME --extend FILE.h5");
    if (q->subject.file && q->selection.kind != SG_SELECT_ALL && sg_call_text(call, "certificate"))
        return sg_fail(error, SG_BAD_INPUT,
                       "a selection from a table has no certificate; name the game, with --row X");
    if (q->subject.file && q->subject.game)
        SG_TRY(prepare_certificate(call, q, &(sg_request){.game = q->subject.game}, error));
    return q->source == IN_TERMS
               ? read_terms(call, &q->terms, error)
               : sg_subject_plan_sequence(&q->subject, call, &q->selection, error);
}

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    inquiry *q = state;
    if (q->source == BY_SEARCH)
        return search(call, q, error);
    return q->source == IN_TERMS ? examine_terms(call, &q->terms, error)
                                 : examine_table(call, &q->subject, &q->selection, error);
}

static const sprague_parameter parameters[] = {
    {"to", SPRAGUE_TEXT, "N", .help = "the largest heap to look at (default: the game's own)"},
    {"row", SPRAGUE_INTEGER, "X", .most = INT64_MAX,
     .help = "on two heaps: fix the first at X, and let the second vary"},
    {"outcomes", SPRAGUE_SWITCH, .help = "ask only about who wins (P or N), not the Grundy values"},
    SG_EXTEND_PARAMETER,
    SG_CERTIFICATE_PARAMETER,
    {0},
};

const sg_operation sg_period_operation = {
    .about =
        {.name = "period",
         .operands = "GAME|FILE",
         .summary = "find and prove the least period of a one-heap game or of a row",
         .details =
             "A file is a stored table, an OEIS b-file or a list of terms.\nThe exit code is 0 "
             "with a proof, and 3 without.\n\n"
             "example: sprague period subtraction:2,4,7",
         .least_operands = 1,
         .most_operands = 1},
    .parameters = {parameters, sg_select_parameters, sg_modifier_parameters, sg_graph_parameters,
                   sg_output_parameters, sg_compute_parameters},
    .state_size = sizeof(inquiry),
    .prepare = prepare,
    .execute = execute,
    .finish = write_certificate,
};
