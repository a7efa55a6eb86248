/* What is to be proved: a claim about all positions of a game, or about the periods of a family of
 * subtraction games. */
#pragma once

#include "analysis/proof/automaton.h"
#include "engine/game/moves.h"

enum { SG_MOST_PROVED_HEAPS = 12, SG_MOST_FAMILY_MEMBERS = 32 };

/* The sets of a family: each member is a range, whose ends may be equal. Its trees have the heap as
 * variable 0, and then the parameters; its claim has the period and the preperiod after those. */
typedef struct {
    int members;
    sg_tree low[SG_MOST_FAMILY_MEMBERS], high[SG_MOST_FAMILY_MEMBERS];
    sg_tree domain;      /* of the parameters */
    sg_tree is_positive; /* every member */
    sg_tree largest;     /* no member is above it */
    /* The heaps below slope x largest + offset are taken as the positions of one game, in which the
     * parameters are heaps that never change. */
    int64_t slope, offset;
} sg_subtraction_family;

typedef struct {
    const sg_game *game; /* NULL for a family */
    sg_subtraction_family *family;
    sg_moves rules;
    const char *name[SG_MOST_PROVED_HEAPS]; /* of each coordinate */
    bool is_misere;
    uint64_t blocking; /* 1 in normal play */

    sg_tree claim, where; /* either has no root if it was not given */
    enum { SG_OF_OUTCOMES, SG_OF_VALUES, SG_OF_POWERS /* a value g stands as 2^g */ } values;

    /* The candidate for the P-positions or the values: the automaton if it has states, and
     * otherwise the other side of a claim P == ... or G == ... */
    sg_automaton automaton;
    const sg_node *formula;
    bool permutes; /* the formula is applied to the heaps in an order at which `where` holds */
} sg_conjecture;

/* `claim` and `where` may be NULL. A game without declared moves is SG_CUT_SHORT, with the reason.
 */
sg_status sg_conjecture_of_game(sg_conjecture *c, const sg_game *game, const char *claim,
                                const char *where, bool outcomes, sg_arena *arena, sg_error *error);

/* Fails as SG_SYSTEM if, on a small box, the declared moves are not the game's options. */
sg_status sg_conjecture_check_rules(const sg_conjecture *c, sg_error *error);

/* The bounds of a table of about so many positions, or fewer. */
int64_t sg_conjecture_bound(const sg_conjecture *c, uint64_t positions);

/* Parses and checks a text, whose message then begins with `what`. */
sg_status sg_conjecture_parse(sg_tree *tree, const char *what, sg_type type, sg_arena *arena,
                              sg_error *error);

/* The text of a native tree, in which variable i is coordinate i or one of the move's, which may be
 * NULL. Every operation but the outermost has parentheses. */
const char *sg_conjecture_spell(const sg_conjecture *c, const sg_move *move, const sg_tree *tree,
                                sg_arena *arena, sg_error *error);
