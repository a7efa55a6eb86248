/* The additive period of a row, for two heaps with the ray (0,1), proved by a recurring state. */
#pragma once

#include "engine/solvers/solver.h"

/* A search (solvers/period_search.h) whose parameters are an sg_lattice. It declines moves that
 * raise a heap. */
extern const sg_solver sg_row_period_search;
