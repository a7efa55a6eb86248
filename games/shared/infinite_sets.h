/* Subtraction games on infinite sets. */
#pragma once

#include "engine/solvers/heap/subtraction_sieve/subtraction_sieve.h"
#include "games/catalogue.h"

sg_game sg_infinite_set_game(const sg_infinite_set *set);

/* The specification's next bare value is the name of the set. */
sg_status sg_infinite_set_open(const sg_opening *opening, sg_game *game);
