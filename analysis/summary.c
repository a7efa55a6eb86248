#include "analysis/summary.h"

#include "analysis/penults.h"
#include "analysis/rarity.h"
#include "engine/base/json.h"
#include "engine/game/values/values.h"

sg_status sg_summary_open(sg_summary *summary, const sg_plan *plan, sg_counting asked,
                          const sg_team *team, sg_arena *arena, sg_error *error)
{
    const int64_t *start = plan->request.game->domain.start;
    bool has_start = start && sg_space_cell(&plan->space, start, summary->start);
    summary->findings = json_object();
    SG_TRY(sg_json_own(summary->findings, arena, error));
    SG_TRY(sg_totals_open(&summary->totals, &plan->layout, has_start ? summary->start : NULL, team,
                          arena, error));
    SG_TRY(sg_penults_open(plan, team, &summary->totals.sink.next, arena, error));
    SG_TRY(sg_rarity_open(plan, team, &summary->totals.sink.next, arena, error));
    sg_counts *counts = &summary->counts;
    SG_TRY(sg_counts_open(counts, asked, plan, team, arena, error));
    if (counts->by_thread) {
        counts->sink.next = summary->totals.sink.next;
        summary->totals.sink.next = &counts->sink;
    }
    return SG_OK;
}

/* `start` is the depth there, or NULL. */
static void report_depths(const sg_tally *tally, const uint64_t *start, json_t *result)
{
    if (start)
        json_object_set_new(result, "depth", sg_json_value(*start));
    json_object_set_new(result, "max_depth",
                        tally->absent == tally->cells ? json_null()
                                                      : sg_json_count(tally->largest));
    sg_json_set_count(result, "depth_sum", tally->sum);
}

static json_t *count_list(const uint64_t *counts, uint64_t length)
{
    json_t *list = json_array();
    for (uint64_t i = 0; i < length; i++)
        json_array_append_new(list, sg_json_count(counts[i]));
    return list;
}

static void report_counts(const sg_counts *counts, json_t *result)
{
    if (counts->asked.by)
        json_object_set_new(result, "p_counts",
                            count_list((const uint64_t *)counts->p_counts, counts->length));
    if (counts->asked.histogram)
        json_object_set_new(result, "value_counts",
                            count_list(counts->values.count, counts->values.length));
    if (counts->losing_sums)
        json_object_set(result, "losing_sums", counts->losing_sums);
}

void sg_summary_report(const sg_summary *summary, json_t *result)
{
    const sg_totals *totals = &summary->totals;
    const sg_plan *plan = summary->counts.plan;
    const sg_value_kind *kind = sg_values_of(plan->request.game);
    bool sorted = plan->space.is_sorted || summary->counts.asked.sorted;
    for (int i = 0; i < totals->layout->columns; i++) {
        const sg_column *column = &totals->layout->column[i];
        const sg_tally *tally =
            summary->counts.sifts ? &summary->counts.sorted.tally[i] : &totals->sums.tally[i];
        const uint64_t *start = totals->watch ? &totals->sums.watched[i] : NULL;
        if (i == 0)
            kind->format->summarise(column, tally, start, sorted, result);
        else if (column->role == SG_DEPTH)
            report_depths(tally, start, result);
    }
    report_counts(&summary->counts, result);
    sg_sink_report(&totals->sink, result);
    json_object_update(result, summary->findings);
    json_object_set_new(result, "checksum", sg_json_checksum(totals->checksum));
}
