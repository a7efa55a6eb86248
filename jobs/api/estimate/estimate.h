/* What --dry-run says of a request: its plan, and what samples of it suggest. */
#pragma once

#include "jobs/api/call/call.h"

/* Collective. Adds all the fields. A sample that fails leaves the estimates unknown. */
sg_status sg_estimate_report(sg_call *call, sg_error *error);
