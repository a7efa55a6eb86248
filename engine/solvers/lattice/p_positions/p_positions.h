/* The P-positions of a game of steps and rays, in memory for a face of the box rather than its
 * volume. */
#pragma once

#include "engine/solvers/lattice/lattice.h"

/* Its parameters are an sg_lattice of two or more dimensions. It declines moves that raise any
 * coordinate but the last, rays that turn back, a pass, and blocking where two moves overlap. */
extern const sg_solver sg_p_positions_solver;
