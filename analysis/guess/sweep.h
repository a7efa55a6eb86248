/* A conjecture on a stored sweep: its results as formulas in its integer variables. */
#pragma once

#include "engine/store/result.h"

/* Refuses a sweep that is too large, without reading its rows. */
sg_status sg_guess_sweep_check(const sg_result *file, sg_error *error);

/* Adds the counts of games to `result`, and either a `claim` that holds on every decided game, or
 * the `reason` why there is none. */
sg_status sg_guess_sweep(const sg_result *file, sg_arena *arena, json_t *result, sg_error *error);
