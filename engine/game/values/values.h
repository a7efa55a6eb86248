/* A kind of value: how a position's value follows from those of its options, and how it is stored,
 * printed, summed and seen in a claim. Each kind is a file of this folder. */
#pragma once

#include "engine/base/json.h"
#include "engine/game/game.h"
#include "engine/table/tally.h"

typedef struct {
    uint64_t value;
    /* Plies to a finished position, the winner hurrying and the loser delaying. SG_ABSENT for a
     * draw, and meaningless if options are sums or the kind has no depths. */
    uint64_t depth;
} sg_entry;

/* The values of a kind in which play can loop. The first player is the mover, unless the game names
 * its players. */
enum { SG_DRAW, SG_FIRST_WINS, SG_SECOND_WINS, SG_NO_POSITION };

/* Partizan outcomes. The first two are coded as in an impartial game. */
enum { SG_OUTCOME_P, SG_OUTCOME_N, SG_OUTCOME_L, SG_OUTCOME_R };

enum { SG_MAX_OUTCOMES = 4, SG_MAX_EXTRA_COLUMNS = 2, SG_MAX_TESTS = 3 };

/* How values are stored and printed. Kinds that differ only in their rule share one. */
typedef struct {
    /* The first column of a table. With `outcomes` it may hold only the P-positions. */
    sg_column (*column)(const sg_game *, bool outcomes);
    const char *(*outcome)(const sg_game *, uint64_t value);
    /* Gives the distinct outcomes, of which there are at most SG_MAX_OUTCOMES. */
    void (*list_outcomes)(const sg_game *, const char **names);
    /* Whether the player who has just moved wins. */
    bool (*is_p)(const sg_game *, const int64_t *position, uint64_t value);
    /* What `solve` says of the first column. `start` is the value there, or NULL. */
    void (*summarise)(const sg_column *, const sg_tally *, const uint64_t *start, bool sorted,
                      json_t *result);
    /* Where a period is classified by the outcomes in it: the names of their non-empty sets. A set
     * has a bit for each value, and the name in place set - 1. */
    const char *const *outcome_sets;
} sg_value_format;

/* Of Grundy values, and of any kind in which 0 is P and 1 is N. */
extern const sg_value_format sg_impartial_format;

/* The meaning of sg_options.label, for a kind in which a move is more than where it leads. */
typedef struct {
    const char *list, *field; /* what a query calls the best moves, and the label of one */
    /* Whether a move from one value to another is among the best. It may narrow the label. */
    bool (*is_best)(uint64_t from, int64_t *label, uint64_t to);
    json_t *(*json)(int64_t label);
} sg_move_labels;

typedef struct sg_evaluator sg_evaluator;

typedef struct sg_value_kind {
    /* The rule (evaluator.h). `evaluate` has the options listed, and `visit` takes each of them. */
    sg_status (*evaluate)(sg_evaluator *, sg_entry *);
    void (*visit)(sg_options *, const int64_t *parts, int count);
    /* The value of an option that wins for the mover. Usually 0. */
    uint64_t (*winning_option)(const sg_game *, const int64_t *position);
    /* The value of an option of no parts (sg_option_end). Usually 0. */
    uint64_t (*of_nothing)(const sg_game *);
    bool loops;                   /* so that no order puts each position after its options */
    const sg_move_labels *labels; /* or NULL */

    const sg_value_format *format;
    uint64_t no_position; /* the value of a point that is none */
    /* Columns that follow any depths. The game's first method fills them, whatever the kernel. */
    const char *extra_columns[SG_MAX_EXTRA_COLUMNS];

    /* Where values are numbers, `field` names one in a result and `symbol` in a claim, which gets
     * another position's from `look_up`. Tables are unsigned, so they hold the number plus `zero`.
     */
    const char *field, *symbol, *look_up;
    uint64_t zero;
    /* Functions of a claim, beside is_p, that tell whether another position has a certain value. */
    struct {
        const char *name;
        uint64_t value;
    } tests[SG_MAX_TESTS];

    bool has_p_positions; /* 0 is P, and every other value is N */
    bool is_grundy;       /* a value is the mex of the options' values */
    bool is_generalised;  /* the extra columns are generalised Grundy values and their stages */
    /* Why not, after "because"; or NULL. Otherwise a sum has the XOR of its parts' values. */
    const char *no_sums, *no_depths, *no_misere, *no_pass, *no_outcomes;
    const struct sg_value_kind *modified; /* the kind under any modifier, if it is another */
} sg_value_kind;

extern const sg_value_kind sg_grundy_values, sg_blocking_values, sg_draw_values,
    sg_generalised_values, sg_partizan_values, sg_score_values;

static inline const sg_value_kind *sg_values_of(const sg_game *game)
{
    return game->play.values ? game->play.values : &sg_grundy_values;
}

static inline uint64_t sg_winning_option(const sg_game *game, const int64_t *position)
{
    const sg_value_kind *kind = sg_values_of(game);
    return kind->winning_option ? kind->winning_option(game, position) : 0;
}

static inline uint64_t sg_value_of_nothing(const sg_game *game)
{
    const sg_value_kind *kind = sg_values_of(game);
    return kind->of_nothing ? kind->of_nothing(game) : 0;
}

static inline const char *sg_outcome_name(const sg_game *game, uint64_t value)
{
    return sg_values_of(game)->format->outcome(game, value);
}

/* Why a sum's value is not the XOR of its parts', after "because"; or NULL if it is. */
static inline const char *sg_why_no_sums(const sg_game *game)
{
    if (game->play.terminal_value != 0)
        return "misère values do not add";
    return game->play.no_sums ? game->play.no_sums : sg_values_of(game)->no_sums;
}

static inline bool sg_is_draw(const sg_game *game, uint64_t value)
{
    return sg_values_of(game)->loops && value == SG_DRAW;
}

/* Whether a table of the game could begin with a column of this role. */
static inline bool sg_values_fit(const sg_game *game, sg_role role)
{
    const sg_value_format *format = sg_values_of(game)->format;
    return role == format->column(game, false).role || role == format->column(game, true).role;
}
