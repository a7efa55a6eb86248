#include "analysis/check/sequences.h"
#include "jobs/api/check.h"
#include "jobs/api/compute/compute.h"

#include <inttypes.h>

/* Most false claims fail early, so a table of this many heaps is tried before a longer one. */
enum { SHORT_TABLE = 1 << 22 };

sg_status sg_call_solve_heaps(sg_call *call, const sg_request *request, uint64_t heaps,
                              sg_selected *terms, sg_error *error)
{
    sg_subject subject = {.game = request->game, .request = *request};
    sg_selection selection = {.outcomes = request->outcomes};
    if (request->along == SG_ALONG_ROW)
        selection =
            (sg_selection){SG_SELECT_ROW, request->outcomes, .fixed = 1, .row = {request->row}};
    subject.request.along = SG_ALONG_HEAP;
    subject.request.bounds = (sg_bounds){1, {(int64_t)heaps - 1}};
    return sg_subject_sequence(&subject, call, &selection, terms, error);
}

static sg_status check_by_search(sg_call *call, const sg_search *search,
                                 const sg_period_claim *claim, sg_finding *finding, sg_error *error)
{
    const sg_request *request = &search->plan.request;
    const sg_period *least = &search->period;
    sg_selected terms = {0};
    SG_TRY(sg_compute(call, &search->plan, NULL, NULL, error));
    bool proved = least->status == SG_PERIOD_PROVED;
    if (!proved)
        sg_call_say(call,
                    "No period is proved by the heaps up to %" PRId64 "; --to N looks further.",
                    request->bounds.to[0]);
    uint64_t most = proved ? least->preperiod + least->period : (uint64_t)request->bounds.to[0] + 1;
    if (proved ? sg_period_implies(least, claim)
               : claim->eventually || claim->preperiod + claim->period >= most)
        most = 0;
    for (uint64_t heaps = sg_min(most, SHORT_TABLE);; heaps = most) {
        if (heaps > 0)
            SG_TRY(sg_call_solve_heaps(call, request, heaps, &terms, error));
        *finding = sg_check_period(claim, least, &terms, call->result);
        uint64_t listed = json_array_size(json_object_get(call->result, "failures"));
        if ((*finding != SG_UNDECIDED && listed == claim->failures) || heaps == most)
            return SG_OK;
    }
}

static void report_least(const sg_period *least, json_t *result)
{
    json_t *found = json_null();
    if (least->status != SG_PERIOD_NONE)
        found =
            json_pack("{ss so so so ss?}", "status", sg_period_status_name(least->status), "period",
                      sg_json_count(least->period), "preperiod", sg_json_count(least->preperiod),
                      "saltus", sg_json_count(least->saltus), "theorem", least->theorem);
    json_object_set_new(result, "least", found);
}

static sg_status prepare_period(sg_call *call, sg_check *check, sg_error *error)
{
    const sg_selection *selection = &check->selection;
    SG_TRY(sg_subject_is_searched(&check->subject, call, selection, &check->is_searched, error));
    if (!check->is_searched)
        return sg_subject_plan_sequence(&check->subject, call, selection, error);
    sg_request request = check->subject.request;
    request.along = selection->fixed ? SG_ALONG_ROW : SG_ALONG_HEAP;
    request.row = selection->row[0];
    return sg_search_plan(&check->search, call, &request, error);
}

static sg_status decide_period(sg_call *call, sg_check *check, sg_finding *finding, sg_error *error)
{
    sg_period_claim claim = {(uint64_t)sg_call_integer(call, "period", 1),
                             (uint64_t)sg_call_integer(call, "preperiod", 0),
                             (uint64_t)sg_call_integer(call, "saltus", 0),
                             !sg_call_text(call, "preperiod"), check->failures};
    sg_period least;
    if (check->is_searched) {
        SG_TRY(check_by_search(call, &check->search, &claim, finding, error));
        least = check->search.period;
    } else {
        sg_selected terms;
        SG_TRY(sg_subject_period(&check->subject, call, &check->selection, &terms, &least, error));
        *finding = sg_check_period(&claim, &least, &terms, call->result);
    }
    report_least(&least, call->result);
    if (*finding == SG_PROVED &&
        (claim.period > least.period || (!claim.eventually && claim.preperiod > least.preperiod)))
        sg_call_say(
            call, "The claim is true, but the least period is %" PRIu64 ", from heap %" PRIu64 ".",
            least.period, least.preperiod);
    if (*finding == SG_UNDECIDED)
        sg_call_say(call, "There is neither a proof nor a counterexample among these heaps%s.",
                    claim.eventually ? "; only a proved period can refute a claim that has no "
                                       "--preperiod"
                                     : "");
    return SG_OK;
}

const sg_claim_kind sg_period_claims = {"period", prepare_period, decide_period};

/* The index in the sequence of the first listed term, or -1 to begin with the sequence. Lists that
 * merely count their terms do so from 0 or from 1, as their authors pleased. */
static sg_status find_offset(const sg_call *call, const sg_terms *listed, bool by_heap,
                             int64_t *offset, sg_error *error)
{
    bool is_placed = listed->indexed && (by_heap || (uint64_t)listed->first > 1);
    *offset = sg_call_integer(call, "offset", is_placed ? listed->first : -1);
    if (!sg_call_text(call, "offset") &&
        (listed->first < 0 || listed->first > (by_heap ? SG_LARGEST_CLAIMED : 1)))
        return sg_fail(error, SG_BAD_INPUT,
                       "the terms begin at index %" PRId64
                       "; say with --offset N which term of the "
                       "sequence that is, counting from 0",
                       listed->first);
    return SG_OK;
}

static void bound_by_terms(sg_subject *subject, const sg_selection *selection,
                           const sg_terms *listed, int64_t offset)
{
    int64_t largest = 1,
            last = (offset < 0 ? subject->game->domain.kind != SG_BOX_OF_HEAPS : offset) +
                   (int64_t)listed->count - 1;
    for (uint64_t i = 0; i < listed->count; i++)
        largest = listed->values[i] > largest ? listed->values[i] : largest;
    subject->request.bounds = sg_selection_bounds(selection, subject->game, last, largest);
}

/* An outcome cannot refute a Grundy value. */
static sg_status check_kind(const sg_terms *listed, const sg_selected *terms, sg_error *error)
{
    for (uint64_t i = 0; terms->sequence.as_outcomes && i < listed->count; i++)
        if (listed->values[i] > 1)
            return sg_fail(error, SG_BAD_INPUT,
                           "the term %" PRId64 " is not an outcome, and only P and N are at hand; "
                           "list those, or work without --outcomes",
                           listed->values[i]);
    return SG_OK;
}

/* Whether enough of the terms agree from that index, and none differs, for it to be no accident. */
static bool fits_at(const sg_terms *listed, uint64_t offset, const sg_selected *terms,
                    uint64_t *checked)
{
    enum { FEWEST = 4, CONVINCING = 8 };
    return sg_check_terms(listed, offset, terms, 0, checked, NULL) != SG_REFUTED &&
           *checked >= sg_max(FEWEST, sg_min(listed->count - 1, CONVINCING));
}

/* Names the nearest offset that fits. A single heap is cheap to solve that much further. */
static sg_status suggest_offset(sg_call *call, sg_subject *subject, const sg_selection *selection,
                                const sg_terms *listed, uint64_t offset, sg_selected terms,
                                sg_error *error)
{
    enum { FARTHEST = 128, SMALL_LIST = 1000 };
    if (!subject->file && !sg_call_text(call, "to") && selection->kind == SG_SELECT_ALL &&
        listed->count + offset <= SMALL_LIST) {
        sg_selected longer;
        bound_by_terms(subject, selection, listed, (int64_t)offset + FARTHEST);
        sg_status status = sg_subject_sequence(subject, call, selection, &longer, error);
        if (status == SG_STOPPED || status == SG_CANCELLED)
            return status;
        terms = status == SG_OK ? longer : terms;
    }
    for (uint64_t turn = 2, checked; turn / 2 <= FARTHEST; turn++) {
        uint64_t other = turn % 2 ? offset + turn / 2 : offset - turn / 2;
        if (other <= SG_LARGEST_CLAIMED && fits_at(listed, other, &terms, &checked)) {
            sg_call_say(call,
                        "With --offset %" PRIu64 ", %" PRIu64 " terms agree and none differs.",
                        other, checked);
            break;
        }
    }
    return SG_OK;
}

static sg_status prepare_terms(sg_call *call, sg_check *check, sg_error *error)
{
    sg_subject *subject = &check->subject;
    sg_selection *selection = &check->selection;
    SG_TRY(sg_call_terms(call, sg_call_text(call, "terms"), &check->listed, error));
    selection->outcomes |= check->listed.outcomes;
    bool by_heap = sg_selection_goes_by_heap(selection, subject->game);
    SG_TRY(find_offset(call, &check->listed, by_heap, &check->offset, error));
    if (!subject->file && !sg_call_text(call, "to"))
        bound_by_terms(subject, selection, &check->listed, check->offset);
    return sg_subject_plan_sequence(subject, call, selection, error);
}

static sg_status decide_terms(sg_call *call, sg_check *check, sg_finding *finding, sg_error *error)
{
    const sg_terms *listed = &check->listed;
    sg_selected terms;
    SG_TRY(sg_subject_sequence(&check->subject, call, &check->selection, &terms, error));
    SG_TRY(check_kind(listed, &terms, error));

    uint64_t start = check->offset < 0 ? terms.first : (uint64_t)check->offset, checked;
    *finding = sg_check_terms(listed, start, &terms, check->failures, &checked, call->result);
    json_object_set_new(call->result, "terms", sg_json_count(listed->count));
    if (*finding == SG_REFUTED)
        SG_TRY(
            suggest_offset(call, &check->subject, &check->selection, listed, start, terms, error));
    if (*finding == SG_UNDECIDED)
        sg_call_say(call, "The table reaches only %" PRIu64 " of the %" PRIu64 " terms.", checked,
                    listed->count);
    if (*finding == SG_UNDECIDED && checked > 0 && sg_call_text(call, "to"))
        *finding = SG_HOLDS;
    return SG_OK;
}

const sg_claim_kind sg_terms_claims = {"terms", prepare_terms, decide_terms};
