/* When a run is saved and when it stops: --checkpoint, --checkpoint-every, --time-limit, and the
 * signals. Without --checkpoint nothing here does anything. */
#pragma once

#include "engine/solvers/driver.h"
#include "jobs/call/call.h"

typedef struct {
    sg_call *call;
    double interval;  /* from --checkpoint-every; negative without it */
    double last_step; /* when it ended */
    double last_save;
    double step_seconds, save_seconds; /* to be expected */
} sg_survival;

/* Collective. Before a command: checks the flags, takes the folder and catches the signals. */
sg_status sg_survival_begin_call(sg_call *call, sg_error *error);

/* After a command that ran to its end: removes its checkpoints. */
void sg_survival_end_call(const sg_call *call);

/* For a call whose output is complete already: removes any checkpoints of that same request. */
void sg_survival_discard(sg_call *call, const sg_game *game);

/* Collective. The same where only the solver can tell its input from another, by restoring it: the
 * checkpoints go if that succeeds and the call then runs to its end. */
sg_status sg_survival_recognise(sg_call *call, const sg_plan *plan, sg_error *error);

/* Collective. Restores a run that has just been opened, if it has a checkpoint. */
sg_status sg_survival_resume(sg_survival *survival, sg_call *call, sg_run *run, sg_error *error);

/* Collective. Saves the run if that is due, and returns SG_INTERRUPTED if it must then stop. */
sg_status sg_survival_after_step(sg_survival *survival, sg_run *run, sg_error *error);

/* Collective. Whether a signal has come, or the time limit is less than `margin` seconds away. */
bool sg_survival_must_stop(const sg_call *call, double margin);
