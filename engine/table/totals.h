/* The sink behind every summary: a tally of each column, the checksum, and one chosen cell. */
#pragma once

#include "engine/parallel/team.h"
#include "engine/table/sink.h"
#include "engine/table/tally.h"

typedef struct {
    sg_tally tally[SG_MAX_COLUMNS];
    uint64_t watched[SG_MAX_COLUMNS]; /* each column's value at the chosen cell */
} sg_sums;

/* Collective, with an agreed status. Adds up the sums of every thread of every rank. */
sg_status sg_sums_merge(sg_sums *sums, const sg_sums *by_thread, const sg_team *team,
                        sg_error *error);

typedef struct {
    sg_sink sink;
    sg_sums sums;      /* on every rank, once the sink has finished */
    uint64_t checksum; /* likewise */

    const sg_layout *layout;
    const sg_team *team;
    const int64_t *watch;
    sg_sums *by_thread;
} sg_totals;

/* `watch` is a cell, or NULL. It, the layout and the team must outlast the sink. Finishing fails
 * unless every column has received exactly its number of cells. */
sg_status sg_totals_open(sg_totals *totals, const sg_layout *layout, const int64_t *watch,
                         const sg_team *team, sg_arena *arena, sg_error *error);
