/* A game on a box in which each position has the value of some position of another, faster game. */
#pragma once

#include "engine/solvers/solver.h"

typedef struct {
    const sg_game *original; /* played on a box too */
    /* The original's bounds that cover a table of this shape. */
    sg_bounds (*bounds)(const sg_game *, const sg_shape *);
    /* False if the point is no position. */
    bool (*map)(const sg_game *, const int64_t *point, int64_t *in_original);
} sg_reduction;

/* Its parameters are an sg_reduction. Every rank keeps the original's table. It gives no depths. */
extern const sg_solver sg_reduction_solver;
