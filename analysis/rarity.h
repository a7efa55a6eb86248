/* What tables of take-and-break games list: the largest value, the rare heaps and the P-positions.
 * It is a sink, so the figures depend on the values alone. */
#pragma once

#include "engine/solvers/solver.h"

/* Puts the sink at the head of the chain, if the plan's game has such figures. */
sg_status sg_rarity_open(const sg_plan *plan, const sg_team *team, sg_sink **chain, sg_arena *arena,
                         sg_error *error);
