/* Games on one heap whose moves remove any positive number outside a finite set X. The parameters,
 * and the game's rules, are X as an sg_move_set. */
#pragma once

#include "engine/solvers/heap/subtraction/subtraction.h"

/* Grundy values or P-positions of fewer than 2^32 heaps, in O(max X) memory. */
extern const struct sg_solver sg_all_but_solver;
