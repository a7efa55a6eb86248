/* What `sweep` and `merge` share. */
#pragma once

#include "analysis/sweep/sweep.h"
#include "engine/table/totals.h"
#include "jobs/api/call/call.h"

typedef struct {
    sg_sweep sweep;
    sg_totals totals;
} sg_sweep_call;

/* Collective. The rest of preparing, once the sweep is open. */
sg_status sg_sweep_call_prepare(sg_call *call, sg_sweep_call *state, sg_error *error);

sg_status sg_sweep_call_execute(sg_call *call, void *state, sg_error *error);
