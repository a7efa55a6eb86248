/* One token on a digraph, where play may loop: outcomes, depths and generalised Grundy values.
 *
 * By Smith's rule, a vertex has the value m if its options have all the values below m, none has m,
 * and each that has no smaller value has an option of value m from an earlier stage. Its stage is
 * the least for which that holds, from 0. What never gets a value is infinite, and SG_ABSENT.
 *
 * The parameters are the sg_graph. The solver also serves --kernel plain, by applying the rule as
 * it reads. */
#pragma once

#include "engine/solvers/solver.h"

extern const sg_solver sg_loopy_grundy_solver;
