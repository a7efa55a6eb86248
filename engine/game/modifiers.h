/* Misère play, one pass, forbidden positions, a terminal region and blocking, as a wrapper of any
 * impartial game.
 *
 * A specification carries them after its arguments, as in "nim:heaps=3 --misere --forbid=0,1,1".
 * The wrapper is built from nothing, so whatever a game knows beyond its rules (fast methods, a
 * formula, a period theorem) is lost unless it is shown here to hold still. */
#pragma once

#include "engine/game/forbidden.h"
#include "engine/game/terminal.h"

/* The rules of a modified game. */
typedef struct sg_modified {
    sg_game base;
    bool misere, pass;
    sg_forbidden forbidden;
    const sg_terminal *terminal; /* or NULL. It does not see the pass's coordinate */
    uint64_t blocking;           /* or 0 */
    const sg_game *ended;        /* the base game with its terminal region, and no more */
    int64_t start[SG_MAX_COORDINATES];
} sg_modified;

/* NULL unless the game has a terminal region. */
static inline const sg_terminal *sg_game_terminal(const sg_game *game)
{
    return game->play.modified ? game->play.modified->terminal : NULL;
}

/* Where the modifiers of a specification begin: at its end, if it has none. */
const char *sg_modifiers_of(const char *specification);

/* Replaces the game by its modified form, canonical specification included. A game that was
 * opened with a terminal region or blocking of its own keeps them, in the same wrapper. */
sg_status sg_game_modify(sg_game *game, const char *modifiers, sg_arena *arena, sg_error *error);
