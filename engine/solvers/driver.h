/* The one loop around a solver's steps. Every function here is collective and returns a status on
 * which all ranks agree. */
#pragma once

#include "engine/solvers/solver.h"

typedef struct {
    const sg_plan *plan;
    const sg_team *team;
    const sg_sink *sinks;
    void *state;
    sg_progress progress;
} sg_run;

/* Looks at a run after each step. Collective; any status but SG_OK ends the run. */
typedef struct {
    sg_status (*after_step)(void *context, sg_run *, sg_error *);
    void *context;
} sg_watcher;

sg_status sg_run_open(sg_run *run, const sg_plan *plan, const sg_team *team, const sg_sink *sinks,
                      sg_arena *arena, sg_error *error);

sg_status sg_run_step(sg_run *run, sg_error *error);

/* Saves the solver and the sinks of an unfinished run, or restores them into one just opened. */
sg_status sg_run_serialize(sg_run *run, sg_archive *archive, sg_error *error);

/* Takes the remaining steps and finishes the sinks. `watcher` and `findings` may be NULL. */
sg_status sg_run_to_end(sg_run *run, const sg_watcher *watcher, json_t *findings, sg_error *error);

/* Opens a run, takes it to its end, and releases the solver's memory. */
sg_status sg_drive(const sg_plan *plan, const sg_team *team, const sg_sink *sinks,
                   const sg_watcher *watcher, json_t *findings, sg_error *error);
