/* What all games with a code d0.d1d2... share. */
#pragma once

#include "engine/solvers/heap/octal/octal.h"
#include "games/catalogue.h"

/* Takes the code, in base 8 or 16, and writes its canonical form. Fills in the game's rules, which
 * are the sg_code, its dimensions and its options. */
sg_status sg_code_open(const sg_opening *opening, unsigned base, sg_game *game);

/* The game's rules must be an sg_code. */
void sg_code_options(const sg_game *game, const int64_t *heap, sg_options *options);
