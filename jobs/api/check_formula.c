#include "analysis/check/formula.h"
#include "jobs/api/check.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/input/request.h"

/* What the sinks and the scripts point to, so it lasts as long as the call. */
typedef struct sg_formula_inquiry {
    sg_claim claim;
    sg_scope trial;
    sg_plan plan;
    sg_space within;
    sg_selected heaps;
    sg_formula_check *check;
} inquiry;

/* --to on a file picks a part of its table. */
static sg_status narrow(inquiry *q, sg_call *call, const sg_subject *subject, sg_error *error)
{
    sg_request asked;
    SG_TRY(sg_call_request(call, subject->game, &asked, error));
    SG_TRY(sg_game_lay_out(subject->game, &asked.bounds, &call->arena, &q->within, error));
    for (int axis = 0; axis < q->within.shape.axes; axis++)
        if (q->within.shape.extent[axis] > subject->space.shape.extent[axis])
            return sg_fail(error, SG_BAD_INPUT,
                           "--to reaches past the table in the file; lower it");
    q->claim.within = &q->within;
    return SG_OK;
}

sg_status sg_check_wording(sg_call *call, sg_error *error)
{
    static const sg_game with_every_name = {.dimensions = 3};
    inquiry *q;
    SG_NEW(&call->arena, q, 1, error);
    q->claim = (sg_claim){.text = sg_call_text(call, "claim"),
                          .where = sg_call_text(call, "where"),
                          .game = &with_every_name};
    return sg_scope_open(&q->trial, &q->claim, 0, &call->arena, error);
}

/* Finds every mistake that the text shows, before any solving. */
static sg_status open_inquiry(inquiry **made, sg_call *call, sg_subject *subject, sg_error *error)
{
    SG_NEW(&call->arena, *made, 1, error);
    inquiry *q = *made;
    q->claim = (sg_claim){.text = sg_call_text(call, "claim"),
                          .where = sg_call_text(call, "where"),
                          .p_only = sg_call_text(call, "p-only") != NULL,
                          .failures = (uint64_t)sg_call_integer(call, "failures", 0),
                          .game = subject->game};
    if (subject->file) {
        q->claim.space = &subject->space;
        q->claim.reader = subject->reader;
        q->claim.values = subject->reader->layout->column;
        if (sg_call_text(call, "to"))
            SG_TRY(narrow(q, call, subject, error));
    } else {
        SG_TRY(sg_scope_open(&q->trial, &q->claim, 0, &call->arena, error));
        subject->request.depth = sg_scope_uses_depth(&q->trial);
        SG_TRY(sg_plan_request(&subject->request, &call->team, &call->arena, &q->plan, error));
        q->claim.space = &q->plan.space;
        q->claim.values = q->plan.layout.column;
    }
    return sg_formula_check_open(&q->claim, &call->team, &call->arena, &q->check, error);
}

static sg_status replay(const inquiry *q, const sg_call *call, sg_error *error)
{
    const sg_reader *reader = q->claim.reader;
    const sg_sink *sink = sg_formula_check_sink(q->check);
    SG_TRY(sg_team_agree(&call->team, reader->replay(reader->state, sink, error), error));
    return sink->finish(sink->state, error);
}

/* A search for a period can be long, so it waits until a look-up has needed one. */
static sg_status retry_with_period(inquiry *q, sg_search *search, sg_call *call, sg_error *error)
{
    sg_request request = {.game = q->claim.game,
                          .outcomes = q->claim.values->role == SG_P_POSITIONS,
                          .kernel = call->kernel};
    const sg_period *period = &search->period;
    SG_TRY(sg_search_plan(search, call, &request, error));
    SG_TRY(sg_compute(call, &search->plan, NULL, NULL, error));
    if (period->status != SG_PERIOD_PROVED)
        return SG_OK;
    SG_TRY(
        sg_call_solve_heaps(call, &request, period->preperiod + period->period, &q->heaps, error));
    q->claim.period = period;
    q->claim.heaps = &q->heaps;
    sg_status status =
        sg_formula_check_open(&q->claim, &call->team, &call->arena, &q->check, error);
    SG_TRY(sg_team_agree(&call->team, status, error));
    return replay(q, call, error);
}

static sg_status prepare(sg_call *call, sg_check *check, sg_error *error)
{
    sg_subject *subject = &check->subject;
    SG_TRY(sg_team_agree(&call->team, open_inquiry(&check->formula, call, subject, error), error));
    if (subject->file)
        return SG_OK;
    call->plan = &check->formula->plan;
    bool needs_table = subject->request.depth || sg_scope_looks_up(&check->formula->trial);
    return needs_table ? sg_subject_plan(subject, call, error) : SG_OK;
}

static sg_status decide(sg_call *call, sg_check *check, sg_finding *finding, sg_error *error)
{
    inquiry *q = check->formula;
    sg_subject *subject = &check->subject;
    if (subject->plan) {
        SG_TRY(sg_subject_solve(subject, call, error));
        q->claim.reader = subject->reader;
    }
    SG_TRY(q->claim.reader
               ? replay(q, call, error)
               : sg_compute(call, &q->plan, sg_formula_check_sink(q->check), NULL, error));
    if (sg_formula_check_went_outside(q->check) && subject->game->period.theorem)
        SG_TRY(retry_with_period(q, &check->search, call, error));
    SG_TRY(sg_formula_check_report(q->check, finding, call->result, error));
    sg_error cause;
    if (sg_formula_check_interruption(q->check, &cause) != SG_OK) {
        json_object_set_new(call->result, "complete", json_false());
        sg_call_say(call, "The list of failures ends at an error, %s.", cause.text);
    }
    if (*finding == SG_UNDECIDED)
        sg_call_say(call, "The claim covered no position, so nothing was checked.");
    return SG_OK;
}

const sg_claim_kind sg_formula_claims = {"claim", prepare, decide};
