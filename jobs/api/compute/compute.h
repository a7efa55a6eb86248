/* Every operation that runs a solver runs it through here, and takes these parameters. */
#pragma once

#include "engine/solvers/solver.h"
#include "jobs/api/call/call.h"

/* --dry-run, followed by the limits. */
extern const sprague_parameter sg_compute_parameters[];
#define sg_limit_parameters (sg_compute_parameters + 1)

/* Collective. Drives the plan into the sinks, with progress and checkpoints. `findings` may be
 * NULL. */
sg_status sg_compute(sg_call *call, const sg_plan *plan, const sg_sink *sinks, json_t *findings,
                     sg_error *error);
