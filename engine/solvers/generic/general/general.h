/* The general solvers: any game, straight from its options and its rule.
 *
 * Of several faulty positions, each names the one of least level and then of least index. */
#pragma once

#include "engine/solvers/solver.h"

/* Serial and short, the twin of every other solver. It accepts every request. */
extern const sg_solver sg_plain_solver;

/* Games that end, a level at a time on threads and ranks. */
extern const sg_solver sg_level_solver;

/* Games with draws, backwards from their finished positions. */
extern const sg_solver sg_retrograde_solver;
