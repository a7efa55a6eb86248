/* Chomp on three rows of lengths a >= b >= c with a >= 1, where a move shortens one row and cuts
 * the later ones down to it. */
#pragma once

#include "engine/solvers/solver.h"

/* P-positions only, in a bit for each pair of lengths. It needs no parameters. The table must list
 * the positions with a up to the bound in lexicographic order. */
extern const sg_solver sg_chomp3_solver;
