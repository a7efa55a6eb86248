/* Finite subtraction games, for those who state the rules as data. */
#pragma once

#include "engine/game/game.h"
#include "engine/game/heap_rules.h"

/* The game, with its fast solvers and the window theorem. The rules must outlast it. */
sg_game sg_subtraction_game(const sg_subtraction *rules);
