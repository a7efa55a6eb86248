/* Games whose positions are points with non-negative coordinates, and whose moves subtract a vector
 * (a step) or any positive multiple of one (a ray). */
#pragma once

#include "engine/base/interval.h"
#include "engine/solvers/solver.h"

enum { SG_LATTICE_DIMENSIONS = 6, SG_LATTICE_MOVES = 64 };

typedef struct {
    bool is_ray;
    int64_t by[SG_LATTICE_DIMENSIONS]; /* not all zero; a negative entry raises its coordinate */
} sg_lattice_move;

typedef struct {
    int dimensions, moves;
    sg_lattice_move move[SG_LATTICE_MOVES];
} sg_lattice;

/* Its parameters are an sg_lattice. It gives Grundy values in two dimensions, where every entry of
 * every move is from 0 to 64, and declines the rest. */
extern const sg_solver sg_grundy_2d_solver;
