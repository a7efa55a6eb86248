#include "analysis/check/sequences.h"

/* The eventual periods are the multiples of the least, and all have the same least preperiod: the
 * last exception to the one is an exception to the other. */
bool sg_period_implies(const sg_period *least, const sg_period_claim *claim)
{
    return least->status == SG_PERIOD_PROVED && claim->period % least->period == 0 &&
           sg_size_mul(claim->period / least->period, least->saltus) == claim->saltus &&
           (claim->eventually || claim->preperiod >= least->preperiod);
}

static uint64_t zero_of(const sg_selected *terms)
{
    return terms->column ? sg_column_zero(terms->column) : 0;
}

static json_t *term_json(const sg_selected *terms, uint64_t term)
{
    if (terms->column && terms->column->role == SG_PARTIZAN && term < SG_MAX_CODES)
        return json_pack("s?", terms->column->codes[term]);
    return term == SG_ABSENT             ? json_null()
           : terms->sequence.as_outcomes ? json_string(term ? "N" : "P")
                                         : sg_json_difference(term, zero_of(terms));
}

static void report(json_t *result, uint64_t checked, json_t *found, uint64_t wanted)
{
    sg_json_set_count(result, "checked", checked);
    sg_report_counterexamples(found, wanted, result);
}

sg_finding sg_check_period(const sg_period_claim *claim, const sg_period *least,
                           const sg_selected *terms, json_t *result)
{
    bool proved = least->status == SG_PERIOD_PROVED, implied = sg_period_implies(least, claim);
    if (implied || (!proved && claim->eventually)) {
        report(result, least->computed, json_array(), claim->failures);
        return implied ? SG_PROVED : SG_UNDECIDED;
    }
    /* From the preperiod on, an exception comes back in every period. */
    uint64_t from = sg_max(claim->eventually ? least->preperiod : claim->preperiod, terms->first);
    uint64_t length = terms->first + terms->sequence.length, checked = 0;
    uint64_t end = proved ? sg_max(from, least->preperiod) + least->period
                          : length - sg_min(length, claim->period);
    json_t *found = json_array();
    uint64_t failed = 0;
    for (uint64_t n = from; n < end && failed < sg_max(claim->failures, 1); n++) {
        uint64_t value = sg_selected_term(terms, least, n);
        uint64_t later = sg_selected_term(terms, least, n + claim->period);
        /* With a proof, a term that is not at hand may hide the first exception. */
        if (proved && (value == SG_ABSENT || later == SG_ABSENT) &&
            length < least->preperiod + least->period)
            break;
        /* As for the least preperiod, a heap that is no position differs from one that is. A term
         * is otherwise missing only if it is unknown, or if a saltus has made it too large. */
        bool has_gap = value == SG_ABSENT || later == SG_ABSENT;
        if (has_gap && (!proved || least->saltus > 0 || value == later))
            continue;
        checked += failed == 0;
        if (!has_gap && later == value + claim->saltus)
            continue;
        json_array_append_new(found, json_pack("{s[I] so s[I] so}", "position", (json_int_t)n,
                                               "value", term_json(terms, value), "later_position",
                                               (json_int_t)n + (json_int_t)claim->period,
                                               "later_value", term_json(terms, later)));
        failed++;
        if (proved)
            end = sg_max(end, n + 1 + least->period);
    }
    report(result, checked, found, claim->failures);
    return failed > 0 ? SG_REFUTED : SG_UNDECIDED;
}

sg_finding sg_check_terms(const sg_terms *listed, uint64_t offset, const sg_selected *terms,
                          uint64_t failures, uint64_t *checked, json_t *result)
{
    uint64_t end = terms->first + terms->sequence.length, failed = 0;
    json_t *found = json_array();
    *checked = 0;
    for (uint64_t i = 0; i < listed->count && failed < sg_max(failures, 1); i++) {
        uint64_t index = offset + i, term = sg_selected_term(terms, NULL, index);
        int64_t claimed = listed->values[i];
        if (index > end ||
            (index == end && (claimed < 0 || (uint64_t)claimed >= terms->next_least)))
            break;
        *checked += failed == 0;
        if (term != SG_ABSENT && claimed == (int64_t)(term - zero_of(terms)))
            continue;
        failed++;
        json_array_append_new(found,
                              json_pack("{s[I] so sI}", "position", (json_int_t)index, "value",
                                        term_json(terms, term), "listed", (json_int_t)claimed));
    }
    if (result)
        report(result, *checked, found, failures);
    else
        json_decref(found);
    return failed > 0 ? SG_REFUTED : *checked == listed->count ? SG_HOLDS : SG_UNDECIDED;
}
