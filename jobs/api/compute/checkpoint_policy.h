/* When a run is saved and when it stops: --checkpoint, --checkpoint-every, --time-limit, and
 * sprague_cancel. */
#pragma once

#include "engine/solvers/driver.h"
#include "jobs/api/call/call.h"
#include "jobs/api/compute/pace.h"

typedef struct {
    sg_call *call;
    double interval;  /* from --checkpoint-every; negative without it */
    double last_step; /* when it ended */
    double last_save;
    double step_seconds, save_seconds; /* to be expected */
    uint64_t done;                     /* of the run's progress, at the last step */
    int64_t peak, largest_growth;      /* of its memory, and in one step */
    sg_pace pace;
    double next_posting; /* of the progress, for `status` */
} sg_checkpoint_policy;

sg_status sg_checkpoint_policy_check(const sg_call *call, sg_error *error);

/* Collective. Before the work: sets the deadline and takes the folder. */
sg_status sg_checkpoint_policy_begin(sg_call *call, sg_error *error);

/* After work that ran to its end: removes its checkpoints. */
void sg_checkpoint_policy_end(const sg_call *call);

/* For a call whose output is complete already: removes any checkpoints of that same request. */
void sg_checkpoint_policy_discard(sg_call *call, const sg_game *game);

/* Collective. The same where only the solver can tell its input from another, by restoring it: the
 * checkpoints go if that succeeds and the call then runs to its end. */
sg_status sg_checkpoint_policy_recognise(sg_call *call, const sg_plan *plan, sg_error *error);

/* Collective. Restores a run that has just been opened, if it has a checkpoint. */
sg_status sg_checkpoint_policy_resume(sg_checkpoint_policy *policy, sg_call *call, sg_run *run,
                                      sg_error *error);

/* Collective. Saves the run if that is due, and ends it if it must stop. */
sg_status sg_checkpoint_policy_after_step(sg_checkpoint_policy *policy, sg_run *run,
                                          sg_error *error);

/* Collective. SG_STOPPED or SG_CANCELLED if the call is cancelled, or its time limit is less than
 * `margin` seconds away. */
sg_status sg_checkpoint_policy_stop(const sg_call *call, double margin, sg_error *error);
