/* A call's quota as its user sees it: when the work stops, what it shows meanwhile, and what is
 * said when it has reached a limit. */
#pragma once

#include "jobs/api/call/call.h"

/* Sets the quota's times, from `began`. */
void sg_limits_set_clock(sg_call *call);

/* Shows the progress of a run's step. That of the loops within is shown only if the next is late.
 */
void sg_limits_show_step(sg_call *call, sg_progress progress);

void sg_limits_end_progress(sg_call *call);

/* Collective. The status with which a call ends, when its work has ended with this one. */
sg_status sg_limits_explain(const sg_call *call, sg_status status, sg_error *error);
