/* What `solve` says of a table: its counts, its extremes, its start and its checksum. */
#pragma once

#include "analysis/counts.h"
#include "analysis/json.h"
#include "engine/table/totals.h"

typedef struct {
    sg_totals totals; /* its sink is the one to drive */
    json_t *findings; /* for the solver's own */
    int64_t start[SG_MAX_AXES];
    sg_counts counts;
} sg_summary;

sg_status sg_summary_open(sg_summary *summary, const sg_plan *plan, sg_counting asked,
                          const sg_team *team, sg_arena *arena, sg_error *error);

/* Adds the fields to `result`, once the sink has finished. */
void sg_summary_report(const sg_summary *summary, json_t *result);
