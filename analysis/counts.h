/* The sink behind --sorted, --count-by, --histogram and --count-sums: counts of positions up to the
 * order of their heaps, of P-positions by their total or their largest heap, and of values. A list
 * of P-positions costs it no more than its length. */
#pragma once

#include "analysis/histogram.h"
#include "engine/base/json.h"
#include "engine/solvers/solver.h"
#include "engine/table/totals.h"

typedef enum { SG_BY_NOTHING, SG_BY_TOTAL, SG_BY_LARGEST } sg_count_by;

typedef struct {
    bool sorted;
    sg_count_by by;
    bool histogram;
    uint64_t summands; /* in the sums to count, or 0 */
} sg_counting;

typedef struct {
    sg_sink sink;
    const sg_plan *plan;
    const sg_team *team;
    sg_arena *arena;
    sg_counting asked;
    bool sifts; /* the table holds unsorted tuples too, which do not count */

    /* Whole on every rank, once the sink has finished. */
    sg_sums sorted;             /* if it sifts; without the checksum's sum */
    _Atomic uint64_t *p_counts; /* as far as the table is complete; with any pass available */
    uint64_t length;
    sg_histogram values;
    json_t *losing_sums;

    sg_sums *by_thread;
} sg_counts;

/* Refuses what has no meaning for the game. The sink is needed only if it has `by_thread`. */
sg_status sg_counts_open(sg_counts *counts, sg_counting asked, const sg_plan *plan,
                         const sg_team *team, sg_arena *arena, sg_error *error);
