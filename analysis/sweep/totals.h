/* What the games of a sweep add up to, in all and in each group. A chunk of games leaves a note,
 * and the totals take the notes in sweep order, because a record is a value above all before it.
 */
#pragma once

#include "analysis/sweep/measure.h"
#include "engine/period/period.h"

enum { SG_MOST_GROUPS = 1 << 16, SG_MOST_LISTED = 1000, SG_SUMMED_RESULTS = 2 };

typedef struct {
    uint64_t game; /* its number among all that the ranges hold */
    sg_results results;
} sg_sweep_finding;

/* `failed` is over the games that the claim was tested on, and those after it over the proved ones.
 */
typedef struct {
    uint64_t games, proved, failed;
    uint64_t sum[SG_SUMMED_RESULTS], max[SG_SUMMED_RESULTS];
    uint64_t count[4]; /* of each first result, where those are codes */
} sg_sweep_sums;

typedef struct {
    sg_sweep_sums sums;
    uint64_t records;
    sg_sweep_finding counterexample; /* the first, if any game failed the claim */
} sg_subtotal;

/* How many proved periods have each set of outcomes. */
typedef struct {
    uint64_t games[SG_MAX_CODES];
} sg_class_counts;

typedef struct {
    uint64_t groups, kept;  /* each group keeps its last `kept` records */
    sg_subtotal *subtotals; /* of the whole, and then of each group */
    sg_sweep_finding *records;
    sg_sweep_finding *listed; /* the first rows, where the measure is not a period */

    /* Only if they are asked for. */
    uint64_t *observed;         /* for each subtotal, its games with an accepted observed period */
    sg_sweep_finding *failures; /* the first games that fail the claim */
    uint64_t failures_wanted, failures_found;
    sg_class_counts *classes; /* for each subtotal */
} sg_sweep_totals;

sg_status sg_sweep_totals_open(sg_sweep_totals *totals, uint64_t groups, bool observed,
                               uint64_t failures, sg_arena *arena, sg_error *error);

/* After opening, makes room for `classes`. */
sg_status sg_sweep_totals_classify(sg_sweep_totals *totals, sg_arena *arena, sg_error *error);

uint64_t sg_sweep_totals_bytes(const sg_sweep_totals *totals);

/* How many of a subtotal's records are kept, and one of them by its number among all. */
uint64_t sg_sweep_totals_kept(const sg_sweep_totals *totals, uint64_t subtotal);
sg_sweep_finding *sg_sweep_totals_record(const sg_sweep_totals *totals, uint64_t subtotal,
                                         uint64_t record);

void sg_sweep_totals_take(sg_sweep_totals *totals, const void *note, uint64_t size);

void sg_sweep_totals_serialize(sg_sweep_totals *totals, sg_archive *archive);

/* One thread's means of writing notes, on games later than all that the totals have taken. */
typedef struct {
    const sg_sweep_totals *totals;
    sg_buffer *note; /* set it for each chunk */
    sg_sweep_sums *sums;
    sg_class_counts *classes;
    uint32_t *touched, touches;
    uint64_t failures, last_failure; /* how many it has met in ascending order, up to that game */
} sg_chunk_totals;

sg_status sg_chunk_totals_open(sg_chunk_totals *partial, const sg_sweep_totals *totals,
                               sg_arena *arena, sg_error *error);

typedef enum {
    SG_NOTE_SUMS,
    SG_NOTE_RECORD,
    SG_NOTE_FAILURE,
    SG_NOTE_LISTED,
    SG_NOTE_OBSERVED,
    SG_NOTE_LISTED_FAILURE,
    SG_NOTE_CLASS
} sg_note_kind;

/* `place` is the subtotal, or for SG_NOTE_LISTED the row. */
void sg_chunk_totals_note(sg_chunk_totals *partial, sg_note_kind kind, uint64_t place,
                          const sg_sweep_finding *finding);

void sg_chunk_totals_fail(sg_chunk_totals *partial, uint32_t subtotal,
                          const sg_sweep_finding *finding);

/* Counts a game in its group's subtotal, or without groups in subtotal 0. */
static inline void sg_chunk_totals_count(sg_chunk_totals *partial, uint32_t subtotal,
                                         const sg_sweep_finding *finding, bool fails_claim)
{
    sg_sweep_sums *sums = &partial->sums[subtotal];
    const uint64_t *value = finding->results.value;
    if (sums->games++ == 0)
        partial->touched[partial->touches++] = subtotal;
    if (fails_claim)
        sg_chunk_totals_fail(partial, subtotal, finding);
    if (finding->results.status != SG_PERIOD_PROVED) {
        if (finding->results.status == SG_PERIOD_OBSERVED && partial->totals->observed)
            sg_chunk_totals_note(partial, SG_NOTE_OBSERVED, subtotal, finding);
        return;
    }
    sums->proved++;
    if (value[0] == SG_ABSENT)
        return;
    if (value[0] > sums->max[0] || sums->max[0] == 0)
        sg_chunk_totals_note(partial, SG_NOTE_RECORD, subtotal, finding);
    sums->count[value[0] % 4]++;
    if (partial->classes)
        partial->classes[subtotal].games[value[SG_CLASS_RESULT]]++;
    for (int i = 0; i < SG_SUMMED_RESULTS; i++) {
        sums->sum[i] += value[i];
        sums->max[i] = sg_max(sums->max[i], value[i]);
    }
}

/* Ends the chunk's note. */
void sg_chunk_totals_finish(sg_chunk_totals *partial);
