/* What `sweep` shares with `merge`, and with `check` on a stored sweep. */
#pragma once

#include "analysis/sweep/sweep.h"
#include "engine/table/totals.h"
#include "jobs/api/call/call.h"

typedef struct {
    sg_sweep sweep;
    sg_totals totals;
} sg_sweep_call;

/* --accept and --failures. */
extern const sprague_parameter sg_claim_parameters[];

/* Sets the terms' claim, and what those two ask. */
sg_status sg_sweep_call_claim(const sg_call *call, sg_sweep_terms *terms, sg_error *error);

/* Notes why the call's result checked nothing, or how much of it rests on observed periods. */
void sg_sweep_call_explain(const sg_call *call);

/* Collective. The rest of preparing, once the sweep is open. */
sg_status sg_sweep_call_prepare(sg_call *call, sg_sweep_call *state, sg_error *error);

sg_status sg_sweep_call_execute(sg_call *call, void *state, sg_error *error);
