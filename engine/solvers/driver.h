/* The one loop around a solver's steps. Every function here is collective and returns a status on
 * which all ranks agree. */
#pragma once

#include "engine/solvers/solver.h"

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

/* A run that another solver drives from within its own steps. When one has finished, the next step
 * begins another. The owner sets the plan, team and sinks of `run`, and releases the arena. */
typedef struct {
    /* Optional, and called on every rank as a run begins. It may change `run` and `findings`. */
    sg_status (*prepare)(void *owner, sg_error *);
    void *owner;
    sg_run run;
    json_t *findings;
    sg_arena arena; /* of the inner solver */
    bool is_running;
} sg_nested_run;

/* Takes a step, and after the last one finishes the sinks. The outer run shows the progress, but is
 * left unfinished. */
sg_status sg_nested_step(sg_nested_run *nested, sg_run *outer, sg_error *error);

/* `is_running` is that of the saved run, which the owner keeps in the archive. */
void sg_nested_serialize(sg_nested_run *nested, bool is_running, sg_archive *archive);
