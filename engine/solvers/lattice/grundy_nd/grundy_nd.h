/* Tables of lattice games in any dimension, with any entries, and any modifier but blocking. */
#pragma once

#include "engine/solvers/solver.h"

/* Its parameters are an sg_lattice. It declines depths, rays that turn back, moves that no order of
 * the axes makes lexicographically positive, and lines that would take more memory than the general
 * solver's table. */
extern const sg_solver sg_grundy_nd_solver;
