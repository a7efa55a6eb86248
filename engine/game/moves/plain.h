/* The options of a declared move, by its definition: the plain twin of loops.h. */
#pragma once

#include "engine/game/moves.h"

/* `values` has the coordinates, and then those of the move's variables whose places there are in
 * the mask `fixed`. The others range, and must be bounded as sg_loops_build requires. */
void sg_move_options_plain(const sg_move *move, int dimensions, const int64_t *values,
                           uint64_t fixed, sg_options *options);
