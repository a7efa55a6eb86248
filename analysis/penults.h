/* The sink that counts the penults of a game on a board, by their tokens. */
#pragma once

#include "engine/solvers/solver.h"

/* Puts the sink at the head of the chain, if the plan's game has `is_penult`. */
sg_status sg_penults_open(const sg_plan *plan, const sg_team *team, sg_sink **chain,
                          sg_arena *arena, sg_error *error);
