/* Trying declared moves on some positions, before any is solved. */
#pragma once

#include "engine/game/moves/loops.h"

/* What the moves were seen to do. */
typedef struct {
    uint64_t raised;     /* the coordinates that one raises, as a mask */
    bool raises_largest; /* an option has a coordinate above all of its position's */
} sg_rises;

/* Refuses the move if it is seen not to lower the game's level, and adds to `rises`. Small
 * positions are tried, and if the level is the total, others near the numbers that the move
 * mentions. That proves nothing: the solvers refuse any other such option when they meet it. */
sg_status sg_move_check_descent(const sg_game *game, const sg_moves *moves, const sg_move *move,
                                const sg_loops *loops, sg_rises *rises, sg_error *error);
