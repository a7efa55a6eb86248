/* Whether a plan fits in memory, decided before any work. */
#pragma once

#include "engine/solvers/solver.h"
#include "jobs/api/call/call.h"

/* Collective. What the poorest rank may use: --memory, else its share of its node or its job. */
uint64_t sg_memory_limit(const sg_call *call);

/* Collective. How much of that the plan leaves. */
uint64_t sg_memory_left(const sg_call *call, const sg_plan *plan);

/* Collective. The same without a plan, and at least 1: a request's `memory`. */
uint64_t sg_memory_spare(const sg_call *call);

/* Collective. Refuses a plan that cannot fit, with what it needs and how many ranks would do. */
sg_status sg_memory_check(const sg_call *call, const sg_plan *plan, sg_error *error);

/* Collective. Adds the fields of --dry-run to the call's result. */
void sg_memory_report(const sg_call *call, const sg_plan *plan);
