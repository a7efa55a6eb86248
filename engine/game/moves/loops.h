/* Declared moves as nested loops, one for each variable, which visit little but the options. */
#pragma once

#include "engine/game/moves.h"

typedef struct sg_loops sg_loops;

/* Refuses a move with a variable that has no evident bound. NULL will do for a move that is never
 * possible. */
sg_status sg_loops_build(const sg_move *move, int dimensions, sg_arena *arena,
                         const sg_loops **loops, sg_error *error);

/* Lists the move's options, perhaps more than once, from any thread. After `turns` turns of its
 * loops it stops with SG_CUT_SHORT. */
void sg_loops_options(const sg_loops *loops, const int64_t *position, uint64_t turns,
                      sg_options *options);
