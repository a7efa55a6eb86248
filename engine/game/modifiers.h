/* Misère play, one pass and forbidden positions, as a wrapper of any impartial game.
 *
 * A specification carries them after its arguments, as in "nim:heaps=3 --misere --forbid=0,1,1".
 * The wrapper is built from nothing, so whatever a game knows beyond its rules (fast methods, a
 * formula, a period theorem) is lost unless it is shown here to hold still. */
#pragma once

#include "engine/game/forbidden.h"

/* The rules of a modified game. */
typedef struct {
    sg_game base;
    bool misere, pass;
    sg_forbidden forbidden;
    int64_t start[SG_MAX_COORDINATES];
} sg_modified;

/* Where the modifiers of a specification begin: at its end, if it has none. */
const char *sg_modifiers_of(const char *specification);

/* Replaces the game by its modified form, canonical specification included. */
sg_status sg_game_modify(sg_game *game, const char *modifiers, sg_arena *arena, sg_error *error);
