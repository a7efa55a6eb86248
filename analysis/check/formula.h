/* A claim in Lua, put to every position of a table as its blocks go by.
 *
 * The first position in table order that is false or raises an error decides, so the order in which
 * blocks arrive, and the team, do not matter. */
#pragma once

#include "analysis/check/scope.h"
#include "analysis/check/verdict.h"

#include <jansson.h>

typedef struct sg_formula_check sg_formula_check;

/* The claim and the team must outlast the check. */
sg_status sg_formula_check_open(const sg_claim *claim, const sg_team *team, sg_arena *arena,
                                sg_formula_check **opened, sg_error *error);

const sg_sink *sg_formula_check_sink(const sg_formula_check *check);

/* The rest are for after the sink has finished, and are the same on every rank. */

/* Whether what decided, or cut the list of failures short, was a look-up outside the table. */
bool sg_formula_check_went_outside(const sg_formula_check *check);

/* The error, if any, that cut the list of failures short. */
sg_status sg_formula_check_interruption(const sg_formula_check *check, sg_error *error);

/* Adds `checked`, `counterexample` and any `failures` to the result, or returns the claim's error.
 */
sg_status sg_formula_check_report(const sg_formula_check *check, sg_finding *finding,
                                  json_t *result, sg_error *error);
