/* What `status` shares with the runs that it tells of. */
#pragma once

#include "jobs/api/call/call.h"
#include "jobs/api/compute/pace.h"

/* Each step of a job has its checkpoints in a folder of its own, inside the job's. */
#define SG_STEP_FOLDER "sprague-line-"

/* A run's progress, as a checkpoint folder keeps it. */
json_t *sg_status_of_run(const sg_call *call, const sg_pace *pace);

/* Adds to the result of a call that has stopped how far its checkpoint is. */
void sg_status_of_stopped(sg_call *call);
