/* The one way to state a game of steps and rays. */
#pragma once

#include "engine/solvers/lattice/lattice.h"
#include "games/catalogue.h"

/* Fills in the game from its moves, which are copied: its options, its symmetry, any margin and its
 * fast solvers. Refuses moves that allow endless play. */
sg_status sg_lattice_game(const sg_opening *opening, const sg_lattice *lattice, sg_game *game);

/* Adds the ray that takes equally from the heaps whose bits are set in `heaps`. */
void sg_lattice_add_equal_take(sg_lattice *lattice, unsigned heaps);

/* For qsort: rays before steps, and then by their offsets and their entries. */
int sg_lattice_move_order(const void *left, const void *right);

bool sg_lattice_has_move(const sg_lattice *lattice, const sg_lattice_move *move);
