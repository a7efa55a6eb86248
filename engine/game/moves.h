/* A game's rules as data, in the language of claims.
 *
 * The positions are the tuples of integers from 0 at which `exists` holds. From a position at which
 * `terminal` is false, a move leads to `to` for every choice of its variables, among the integers
 * from 0, such that `where` holds and `to` is a position. Several choices may give one option. If
 * the game `is_sorted`, a position is ascending and `to` is sorted first. Who wins is not said here
 * but in the game's `play`, and that play ends is for a proof to show.
 *
 * The texts name the coordinates as claims do: x, y, z, h[i], and n if there is only one. Any other
 * name is a parameter, a helper or a variable of the move.
 *
 * The trees are native (evaluate.h), and have no lists or parameters: h[i] is a variable, a list
 * among arguments is spread, and a parameter is an integer node, perhaps negative. Variable i is
 * coordinate i if i < dimensions, and otherwise the move's variable i - dimensions.
 *
 * An operation may be undefined, as x // k is at k = 0. That is an error in the rules, unless the
 * rest decides: false and anything is false, true or anything is true, and a negative coordinate
 * makes no option. */
#pragma once

#include "engine/expression/tree.h"
#include "engine/game/game.h"

enum { SG_MOST_VARIABLES = 32, SG_MOST_PARAMETERS = 24, SG_MOST_DECLARED = 1 << 12 };

typedef struct sg_move {
    const char *to, *where; /* as written; `where` is "true" if it was left out */
    int line;               /* in a script, or 0 */
    int variables;
    const char *variable[SG_MOST_VARIABLES];
    sg_tree *target; /* one for each coordinate */
    sg_tree condition;
    struct sg_move *next;
} sg_move;

typedef struct sg_moves {
    int dimensions;
    bool is_sorted;
    /* A script may have built its texts from these, so the moves are those of these values only. */
    int parameters;
    struct {
        const char *name;
        int64_t value;
        const char *refusal; /* for one that is no integer */
    } parameter[SG_MOST_PARAMETERS];

    int count;
    sg_move *first, *last;
    sg_tree exists, terminal; /* on the coordinates alone: at first "true" and "false" */
    /* Every move is meant to lower the sum of weight[i] x coordinate i. At first all are 1. */
    uint64_t weight[SG_MAX_COORDINATES];
    bool has_own_level; /* a script gives one, instead of the total */

    /* Once `status` is set, further declarations are ignored. */
    sg_arena *arena;
    sg_status status;
    sg_error *error;
} sg_moves;

/* The moves that the game declares. If it declares none, or more than the limits above allow, the
 * status is SG_BAD_INPUT and the message says so. */
sg_status sg_game_moves(const sg_game *game, sg_arena *arena, sg_moves *moves, sg_error *error);

/* The rest is for whoever declares. Texts are copied. */
void sg_moves_begin(sg_moves *moves, int dimensions, bool is_sorted, sg_arena *arena,
                    sg_error *error);

void sg_moves_parameter(sg_moves *moves, const char *name, int64_t value);

/* `where` may be NULL. */
void sg_moves_add(sg_moves *moves, const char *to, const char *where);

/* Narrows the positions to those where the condition holds. */
void sg_moves_require(sg_moves *moves, const char *condition);

/* Makes the positions where the condition holds terminal too. */
void sg_moves_end_at(sg_moves *moves, const char *condition);

/* Takes the weights from the game's level, which is right if that is such a sum. */
void sg_moves_weigh_by_level(sg_moves *moves, const sg_game *game);

/* A formatted text for the calls above. It is empty after a failure. */
const char *sg_moves_text(sg_moves *moves, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
