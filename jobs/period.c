#include "analysis/period.h"

#include "analysis/expansion.h"
#include "analysis/rarity.h"
#include "analysis/summary.h"
#include "engine/period/plane.h"
#include "engine/period/terms.h"
#include "engine/solvers/period_search.h"
#include "jobs/compute/compute.h"
#include "jobs/input/graph_input.h"
#include "jobs/input/request.h"
#include "jobs/input/sequence.h"
#include "jobs/output/output.h"
#include "jobs/steps/rehearsal.h"

#include <inttypes.h>

static sg_status prepare(sg_call *call, const sg_game *game, sg_period *answer, sg_plan *plan,
                         sg_error *error)
{
    sg_request request;
    SG_TRY(sg_call_request(call, game, &request, error));
    SG_TRY(sg_call_integer(call, "row", 0, INT64_MAX, &request.row, error));
    sg_selection selection;
    SG_TRY(sg_call_selection(call, &selection, error));
    request.row = selection.fixed ? selection.row[0] : request.row;
    request.along = selection.fixed || sg_call_flag(call, "row") ? SG_ALONG_ROW : SG_ALONG_PLANE;
    if (request.along == SG_ALONG_PLANE && !sg_plane_is_provable(&request))
        request.along = SG_ALONG_HEAP;
    return sg_period_plan(&request, &call->team, &call->arena, answer, plan, error);
}

static void report(sg_call *call, const sg_plan *search)
{
    const sg_request *request = &search->request;
    const sg_period_task *task = search->parameters;
    const sg_period *answer = task->answer;
    int64_t bound = request->bounds.to[0];
    if (request->along == SG_ALONG_ROW)
        json_object_set_new(call->result, "row", json_integer(request->row));
    bool outcomes = request->outcomes || request->game->rule != SG_RULE_MEX;
    json_object_set_new(call->result, "sequence", json_string(outcomes ? "outcome" : "grundy"));
    sg_period_report(answer, call->result);
    if (request->along == SG_ALONG_PLANE && answer->status == SG_PERIOD_PROVED)
        sg_period_report_in_x(task->in_x, call->result);
    json_object_set_new(call->result, "bound", json_integer(bound));
    if (answer->status == SG_PERIOD_PROVED)
        return;
    call->exit_code = SG_EXIT_UNDECIDED;
    sg_call_say(call, "No period is proved by the heaps up to %" PRId64 "%s; --to N looks further.",
                bound, sg_call_flag(call, "to") ? "" : ", the default bound");
}

/* The heaps that the answer rests on. */
typedef struct {
    sg_plan plan;
    sg_totals totals;
    sg_rarity *rarity;
    sg_sink *sinks;
} evidence;

static sg_status prepare_evidence(sg_call *call, const sg_request *request, bool stored,
                                  evidence *e, sg_error *error)
{
    SG_TRY(sg_plan_request(request, &call->team, &call->arena, &e->plan, error));
    SG_TRY(sg_totals_open(&e->totals, &e->plan.layout, NULL, &call->team, &call->arena, error));
    e->sinks = stored ? &e->totals.sink : NULL;
    return sg_rarity_open(&e->plan, &call->team, &e->sinks, &call->arena, &e->rarity, error);
}

/* Describes and stores those heaps. If the search kept no sequence, they are solved once more. */
static sg_status present(sg_call *call, const sg_plan *search, sg_output *output, sg_error *error)
{
    const sg_period_task *task = search->parameters;
    sg_sequence terms = *task->terms;
    bool is_kept = terms.length > 0 && !terms.paired;
    terms.length = task->answer->computed;
    sg_request request = search->request;
    request.bounds = sg_period_bounds(&request, terms.length);

    evidence e;
    sg_status status = prepare_evidence(call, &request, output->path != NULL, &e, error);
    SG_TRY(sg_team_agree(&call->team, status, error));
    SG_TRY(sg_output_table(output, &e.plan.layout, &e.plan.space, e.sinks, error));
    SG_TRY(is_kept ? sg_sequence_replay(&terms, &e.plan.layout, e.sinks, &call->team, error)
                   : sg_compute(call, &e.plan, e.sinks, NULL, error));
    sg_rarity_report(e.rarity, call->result);
    if (output->path)
        json_object_set_new(call->result, "checksum", sg_json_checksum(e.totals.checksum));
    return sg_output_commit(output, error);
}

static sg_status search(sg_call *call, const sg_game *game, sg_error *error)
{
    sg_plan plan;
    sg_period answer;
    sg_output output;
    SG_TRY(sg_team_agree(&call->team, prepare(call, game, &answer, &plan, error), error));
    SG_TRY(sg_output_open(&output, call, &plan.request, NULL, error));
    if (output.reused)
        return SG_OK;
    SG_TRY(sg_compute(call, &plan, NULL, NULL, error));
    report(call, &plan);
    SG_TRY(sg_team_agree(&call->team,
                         sg_expansion_report(&plan.request, &answer, call->result, error), error));
    return output.path || game->rarity.is_tabulated ? present(call, &plan, &output, error) : SG_OK;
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

static sg_status examine_table(sg_call *call, sg_subject *subject, sg_error *error)
{
    sg_selection selection;
    sg_selected terms;
    sg_period answer;
    SG_TRY(sg_call_selection(call, &selection, error));
    SG_TRY(sg_subject_period(subject, call, &selection, &terms, &answer, error));
    const char *selected = sg_call_flag(call, "select");
    bool outcomes = terms.sequence.as_outcomes || subject->game->rule == SG_RULE_DRAWS;
    if (selected)
        json_object_set_new(call->result, "select", json_string(selected));
    report_terms(call,
                 sg_selection_lists_heaps(&selection) ? "heaps"
                 : outcomes                           ? "outcome"
                                                      : "grundy",
                 &answer, terms.first + terms.sequence.length);
    return SG_OK;
}

static sg_status examine_terms(sg_call *call, sg_error *error)
{
    sg_terms terms;
    sg_period answer;
    int64_t to = INT64_MAX;
    if (sg_call_flag(call, "select"))
        return sg_fail(error, SG_BAD_INPUT, "a file of terms is a sequence already; drop --select");
    SG_TRY(sg_call_refuse_rules(call, "a file of terms has no game", error));
    SG_TRY(sg_call_terms(call, call->operands[0], &terms, error));
    if (terms.first < 0)
        return sg_fail(error, SG_BAD_INPUT, "the indices of the terms must not be negative");
    SG_TRY(sg_call_integer(call, "to", terms.first, INT64_MAX, &to, error));
    uint64_t first = (uint64_t)terms.first, count = sg_min(terms.count, (uint64_t)to - first + 1);
    bool outcomes = sg_call_flag(call, "outcomes") != NULL;
    SG_TRY(sg_period_of_terms(&terms, first, count, outcomes, &call->arena, &answer, error));
    json_object_set_new(call->result, "game", json_null());
    report_terms(call, outcomes ? "outcome" : "terms", &answer, first + count);
    return SG_OK;
}

static sg_status period(sg_call *call, sg_error *error)
{
    if (sg_rehearsal_awaits(call, call->operands[0]))
        return sg_rehearsal_ends(call, error);
    bool is_text = sg_names_terms(call, call->operands[0]);
    sg_selection selection;
    SG_TRY(sg_call_selection(call, &selection, error));
    sg_subject subject = {0};
    bool is_searched = false;
    if (!is_text) {
        SG_TRY(sg_subject_open(&subject, call, call->operands[0], error));
        SG_TRY(sg_subject_is_searched(&subject, call, &selection, &is_searched, error));
    }
    if (is_searched && !(selection.fixed && sg_call_flag(call, "row")))
        return search(call, subject.game, error);
    if (sg_call_flag(call, "row"))
        return sg_fail(
            error, SG_BAD_INPUT,
            "--row goes with a game, and without --select; for a table, write --select row=X");
    if (sg_call_flag(call, "output"))
        return sg_fail(error, SG_BAD_INPUT, "only the search on a game stores a table; drop -o");
    return is_text ? examine_terms(call, error) : examine_table(call, &subject, error);
}

static const sg_flag flags[] = {
    {.name = "to", .value = "N", .help = "the largest heap to look at (default: the game's own)"},
    {.name = "row",
     .value = "X",
     .help = "on two heaps: fix the first at X, and let the second vary"},
    {.name = "outcomes", .help = "ask about the P/N sequence, not the Grundy values"},
    {0},
};

const sg_command sg_period_command = {
    .name = "period",
    .operands = "GAME|FILE",
    .summary = "find and prove the least period of a one-heap game or of a row",
    .details = "A file is a stored table, an OEIS b-file or a list of terms. The exit code is 0 "
               "with a proof, and 3 without.\n\n"
               "example: sprague period subtraction:2,4,7",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {flags, sg_select_flags, sg_modifier_flags, sg_graph_flags, sg_output_flags,
              sg_compute_flags},
    .run = period,
};
