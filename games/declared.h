/* A game whose options are its declared moves. */
#pragma once

#include "engine/game/moves.h"
#include "games/catalogue.h"

/* Gives the moves to a game of heaps that has all but its options. Where they amount to steps and
 * rays, or to a subtraction set, it becomes that game, with other `rules`. Otherwise it gets any
 * margin that it seems to need, unless `may_try` forbids asking for its levels.
 *
 * Refuses a move that is unbounded, or is seen not to descend. Messages name the script's line. */
sg_status sg_declared_equip(const sg_opening *opening, const sg_moves *moves, bool may_try,
                            sg_game *game);

/* The `options` and `plain_options` that the game gets. */
void sg_declared_options(const sg_game *game, const int64_t *position, sg_options *options);
void sg_declared_options_plain(const sg_game *game, const int64_t *position, sg_options *options);
