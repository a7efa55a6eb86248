/* The definitions: a position's value and depth from those of its options.
 *
 * The Grundy value is the mex of the options' values, a sum having the XOR of its parts'. With
 * draws, the mover wins if some option wins for them, loses if all lose, and otherwise draws.
 * Depth counts plies to a finished position, the winner hurrying and the loser delaying. */
#pragma once

#include "engine/game/game.h"

/* Under SG_RULE_DRAWS. The first player is the mover, unless the game names its players. */
enum { SG_DRAW, SG_FIRST_WINS, SG_SECOND_WINS, SG_NO_POSITION };

const char *sg_outcome_name(const sg_game *game, uint64_t outcome);

/* The outcome that is a win for player 0 or 1. A second player who wins draws has no other way. */
static inline uint64_t sg_win_for(const sg_game *game, int player)
{
    return player == 0 ? SG_FIRST_WINS : game->second_wins_draws ? SG_DRAW : SG_SECOND_WINS;
}

/* The value of an option of no parts (sg_option_end). Its depth is 0. */
static inline uint64_t sg_value_of_nothing(const sg_game *game)
{
    if (game->rule != SG_RULE_DRAWS)
        return 0;
    return game->terminal_value != 0 ? SG_FIRST_WINS : SG_SECOND_WINS;
}

typedef struct {
    uint64_t value; /* Grundy value; under blocking 0 for P and 1 for N; or an outcome above */
    uint64_t depth; /* SG_ABSENT for a draw; meaningless if options are sums or can be blocked */
} sg_entry;

/* What is known of an option. Leaving `depth` alone is allowed where depths are not wanted. */
typedef sg_status sg_lookup(void *context, const int64_t *position, sg_entry *, sg_error *);

/* One thread's means of applying a game's rule. */
typedef struct sg_evaluator sg_evaluator;

sg_status sg_evaluator_open(const sg_game *game, sg_lookup *lookup, void *context, sg_arena *arena,
                            sg_evaluator **evaluator, sg_error *error);

/* An error names the position. */
sg_status sg_evaluate_position(sg_evaluator *evaluator, const int64_t *position, sg_entry *entry,
                               sg_error *error);
