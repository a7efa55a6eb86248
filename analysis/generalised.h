/* Generalised Grundy values in a finished table (engine/solvers/graph/loopy_grundy/loopy_grundy.h
 * has Smith's rule): what they say of a sum, and whether they obey the rule. */
#pragma once

#include "analysis/query/query.h"
#include "engine/table/totals.h"

/* Adds the value, the outcome and the winning moves of a sum. The moves come best first: a player
 * who always takes the first wins in finitely many moves. */
sg_status sg_generalised_answer(const sg_query *query, const sg_value_source *source,
                                sg_arena *arena, json_t *result, sg_error *error);

/* SG_DAMAGED unless the position's value and stage follow from those around it. If they do at every
 * position, all are right. Adds its look-ups to `work`. */
sg_status sg_generalised_check(const sg_value_source *source, const int64_t *position, int thread,
                               uint64_t *work, sg_error *error);

/* Adds what the solver reports of the values, derived from a table's totals, if it has them. */
void sg_generalised_report(const sg_game *game, const sg_totals *totals, json_t *result);
