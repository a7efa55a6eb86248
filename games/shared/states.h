/* Subtraction with several states. A position is the heap, and then the number of its state. */
#pragma once

#include "engine/game/game.h"

/* Sets the positions, their notation and their options. The rules must be an sg_subtraction. */
void sg_states_equip(sg_game *game);
