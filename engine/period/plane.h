/* Periods in the table of a game on two heaps: of one row, or of the whole in both directions. */
#pragma once

#include "engine/game/request.h"
#include "engine/period/period.h"

#define SG_RECURRING_STATE "recurring-state"

/* Whether so few columns, and for the whole plane rows, decide the next that a repetition in a
 * table is a proof. The table must then hold Grundy values. */
bool sg_plane_is_provable(const sg_request *request);

/* What a table of `length` columns establishes. Its last row is the one asked about; for the whole
 * plane it is square, the result is the period in y, and a proof also sets `in_x`. */
sg_period sg_plane_period(const sg_request *request, const uint32_t *table, uint64_t length,
                          sg_period *in_x);

/* Checks a period found on such a table by its definition (plain.h), and its recurring window. */
sg_status sg_plane_confirm(const sg_request *request, const uint32_t *table, uint64_t length,
                           const sg_period *answer, const sg_period *in_x, sg_error *error);
