/* Whether two moves of a lattice game can subtract the same vector. */
#pragma once

#include "engine/solvers/lattice/lattice.h"

/* Exact where no entry exceeds 2^30, and otherwise true. Play must be finite. */
bool sg_moves_may_overlap(const sg_lattice *lattice);
