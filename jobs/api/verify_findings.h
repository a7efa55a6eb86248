/* Finding again what a file's result states beside its table. Each function is collective, returns
 * an agreed status, and adds to `derived` the fields that it has found. */
#pragma once

#include "analysis/query/value_source.h"
#include "jobs/api/input/subject.h"

/* For a file of `period`. What the stored values cannot settle is left out, unless `may_search`
 * allows new searches as far as they go. Also adds `period_claim` to the result. */
sg_status sg_derive_period(sg_call *call, const sg_subject *subject, const sg_value_source *stored,
                           bool may_search, json_t *derived, sg_error *error);

/* The answer and the best start of a game whose players choose it. */
sg_status sg_derive_placement(sg_call *call, const sg_subject *subject, json_t *derived,
                              sg_error *error);

/* A sweep's sums, records and groups, and the status of its claim, from its stored rows. The table
 * must fit the sweep. */
sg_status sg_derive_sweep_totals(sg_call *call, const sg_result *file, json_t *derived,
                                 sg_error *error);
