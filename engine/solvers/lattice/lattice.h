/* Games whose positions are points with non-negative coordinates, and whose moves subtract a vector
 * (a step) or any positive multiple of one (a ray). A ray may also begin at an offset. */
#pragma once

#include "engine/base/interval.h"
#include "engine/solvers/solver.h"

enum { SG_LATTICE_DIMENSIONS = 6, SG_LATTICE_MOVES = 64 };

typedef struct {
    bool is_ray;
    int64_t by[SG_LATTICE_DIMENSIONS]; /* not all zero; a negative entry raises its coordinate */
    /* A ray subtracts offset + k * by, for any k >= 0. All zero stands for `by`. */
    int64_t offset[SG_LATTICE_DIMENSIONS];
} sg_lattice_move;

static inline bool sg_has_offset(const sg_lattice_move *move)
{
    int64_t any = 0;
    for (int i = 0; i < SG_LATTICE_DIMENSIONS; i++)
        any |= move->offset[i];
    return any != 0;
}

/* The step, or the first vector of the ray. */
static inline const int64_t *sg_first_vector(const sg_lattice_move *move)
{
    return sg_has_offset(move) ? move->offset : move->by;
}

/* Whether the offset and the direction change this heap in opposite ways. Otherwise a ray that has
 * left the box never returns. */
static inline bool sg_turns_back(const sg_lattice_move *move, int heap)
{
    return move->offset[heap] < 0 ? move->by[heap] > 0
                                  : move->offset[heap] > 0 && move->by[heap] < 0;
}

typedef struct {
    int dimensions, moves;
    sg_lattice_move move[SG_LATTICE_MOVES];
} sg_lattice;

/* Its parameters are an sg_lattice. It gives Grundy values in two dimensions, where every entry of
 * every move is from 0 to 64 and no ray has an offset, and declines the rest. */
extern const sg_solver sg_grundy_2d_solver;
