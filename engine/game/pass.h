/* The positions of a game with one pass: a last coordinate is 1 while the pass is available. */
#pragma once

#include "engine/game/game.h"

/* Gives a space, and any region of it, that coordinate. */
sg_status sg_space_add_pass(sg_space *space, sg_arena *arena, sg_error *error);

/* The notation of `game->play.without_pass`, followed by ",0" or by an optional ",1". */
sg_status sg_parse_with_pass(const sg_game *game, const char *text, sg_buffer *parts,
                             sg_error *error);
void sg_print_with_pass(const sg_game *game, const int64_t *position, sg_buffer *text);
