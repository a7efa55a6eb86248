/* The results of a job's finished steps, kept in its checkpoint folder so that a job that is
 * stopped and started again does not redo them. Collective; without --checkpoint they do nothing.
 */
#pragma once

#include "jobs/api/call/call.h"

/* Before the step on this line runs. If it has finished before, on the same inputs, and any output
 * is still there, fills in its result and exit code on rank 0. */
sg_status sg_step_recall(const sg_call *job, int line, sg_call *step, json_t **identity,
                         bool *recalled, sg_error *error);

sg_status sg_step_remember(const sg_call *job, int line, const sg_call *step, json_t *identity,
                           sg_error *error);
