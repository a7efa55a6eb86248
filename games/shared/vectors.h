/* Finding that declared moves amount to steps and rays. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/game/moves.h"

/* Appends an sg_lattice_move for each, perhaps with repeats. SG_CUT_SHORT if the moves are not
 * evidently such, or amount to more than `most`. They must have been found bounded. */
sg_status sg_moves_as_vectors(const sg_moves *moves, uint64_t most, sg_buffer *vectors,
                              sg_error *error);
