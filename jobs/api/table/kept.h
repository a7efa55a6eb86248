/* Keeping a call's table in memory for the caller, where it has no output. */
#pragma once

#include "jobs/api/call/call.h"

/* As the call is prepared. */
sg_status sg_kept_prepare(sg_call *call, sg_error *error);

/* What keeping the table of this plan would take at first. */
uint64_t sg_kept_bytes(const sg_call *call, const sg_plan *plan);

/* Collective. As sg_output_table, but gives the sink. */
sg_status sg_kept_open(sg_call *call, const sg_plan *plan, const sg_space *space, sg_sink **sink,
                       sg_error *error);

/* Whether the call's checkpoints hold a kept table. */
bool sg_kept_is_saved(const sg_call *call);
