/* Take-and-break games: a move removes tokens from one heap and may split what is left. */
#pragma once

#include "engine/game/game.h"
#include "engine/game/heap_rules.h"

/* On which heaps the rare and the common values may change places (mask.h). */
sg_exchange sg_code_exchange(const sg_code *code);

/* Gives a game the octal solver, its search for a period, and its theorem. The rules must be an
 * sg_code of octal digits, none of which recur. */
void sg_octal_equip(sg_game *game);
