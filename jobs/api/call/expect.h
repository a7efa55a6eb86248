/* The exit code of a claim, and --expect. */
#pragma once

#include "jobs/api/call/call.h"

extern const sprague_parameter sg_expect_parameters[];

/* Before the work: refuses an --expect that names no status. */
sg_status sg_call_check_expect(const sg_call *call, sg_error *error);

/* Sets the exit code from the result's `status`. */
void sg_call_conclude(sg_call *call);
