/* A claim in Lua, put to every row of a stored census. */
#pragma once

#include "analysis/check/verdict.h"
#include "analysis/game_rows.h"
#include "engine/solvers/generic/batch/batch.h"

typedef struct {
    /* Set before opening. */
    const char *claim, *where; /* `where` may be NULL */
    uint64_t failures;         /* how many counterexamples to list */

    sg_plan plan; /* to drive, without sinks */
    sg_batch batch;
    sg_game_rows rows;
    struct {
        uint64_t checked, failed;
    } counts;
    uint64_t *failing; /* the first rows that fail, as many as are to be listed and at least one */
} sg_census_check;

/* The check must not move once it is open. */
sg_status sg_census_check_open(sg_census_check *check, const sg_result *file, const sg_team *team,
                               sg_arena *arena, sg_error *error);

/* After the run, adds all but the status to the result. */
sg_status sg_census_check_report(const sg_census_check *check, sg_finding *finding, json_t *result,
                                 sg_error *error);
