/* A job is checked by rehearsing its steps: each command runs until it would begin to work, to
 * write, or to read what is not there yet. These functions end it there with SG_INTERRUPTED, and
 * outside a rehearsal do nothing. */
#pragma once

#include "jobs/call/call.h"

sg_status sg_rehearsal_ends(const sg_call *call, sg_error *error);

/* Whether this is a rehearsal, and an earlier step writes that file. */
bool sg_rehearsal_awaits(const sg_call *call, const char *path);

/* Collective. Ends it if an earlier step writes this input, or if it can be read only once. */
sg_status sg_rehearsal_needs(const sg_call *call, const char *path, sg_error *error);

/* Collective. Always ends it, but first refuses a result file that nothing will have made. */
sg_status sg_rehearsal_ends_at(const sg_call *call, const char *path, sg_error *error);

/* Collective. `outputs` is an object that gathers what the steps so far write. */
sg_status sg_rehearse(sg_call *call, json_t *outputs, sg_error *error);

/* Collective. For --validate: rehearses a command outside a job, where nothing makes its folders.
 */
sg_status sg_rehearse_alone(sg_call *call, sg_error *error);
