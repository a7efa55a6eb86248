/* A game states its rules once, as `options`. That alone makes every command work; the other
 * members are optional, and zero means the usual. A game is read-only once open. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/game/heap_rules.h"
#include "engine/game/space.h"

typedef struct sg_game sg_game;
struct sg_moves;

typedef enum { SG_UNFINISHED, SG_MOVER_WINS, SG_MOVER_LOSES, SG_DRAWN } sg_verdict;

/* Whose a move is, as its label in a partizan game. */
enum { SG_EITHER_PLAYER, SG_LEFT, SG_RIGHT };

/* The most that one move may score or lose, as its label in a game with scores. */
enum { SG_MOST_POINTS = 1000000000 };

/* Where a game lists the options of a position. Once `status` is set, further ones are ignored. */
typedef struct sg_options {
    /* An option is a sum of `count` positions, laid end to end. */
    void (*visit)(struct sg_options *, const int64_t *parts, int count);
    void *scratch;      /* this thread's, from open_scratch */
    sg_verdict verdict; /* with draws, a finished position sets this and lists nothing */
    sg_status status;
    sg_error *error;
    /* Optional: takes a run (sg_option_run) at once, or declines. It serves `run_taker` alone, and
     * so no copy of these options that has another `visit`. */
    bool (*visit_run)(struct sg_options *, const int64_t *first, const int64_t *step,
                      uint64_t count);
    const struct sg_options *run_taker;
    /* What the move itself carries, if the kind of value has labels: set before each visit. */
    int64_t label;
} sg_options;

static inline void sg_option(sg_options *options, const int64_t *position)
{
    options->visit(options, position, 1);
}

static inline void sg_labelled_option(sg_options *options, int64_t label, const int64_t *position)
{
    options->label = label;
    sg_option(options, position);
}

/* The options first, first + step, and so on. `first` may be changed. */
static inline void sg_option_run(sg_options *options, int64_t *first, const int64_t *step,
                                 int dimensions, uint64_t count)
{
    if (count > 1 && options->run_taker == options &&
        options->visit_run(options, first, step, count))
        return;
    while (count-- > 0 && options->status == SG_OK) {
        sg_option(options, first);
        for (int i = 0; i < dimensions && count > 0; i++)
            first[i] += step[i];
    }
}

static inline void sg_option_sum(sg_options *options, const int64_t *parts, int count)
{
    options->visit(options, parts, count);
}

/* A move that ends the game and leaves no position. With draws it wins, or in misère play
 * loses, for players who have no names. */
static inline void sg_option_end(sg_options *options)
{
    options->visit(options, NULL, 0);
}

/* A fast solver, and what it needs to know of the game. */
typedef struct {
    const struct sg_solver *solver;
    const void *parameters;
} sg_method;

/* The heaps on which rare and common values change places (solvers/heap/octal/mask.h). */
typedef enum { SG_EXCHANGE_NONE, SG_EXCHANGE_EVEN, SG_EXCHANGE_ODD } sg_exchange;

/* What a whole game comes to: an outcome or a least number, and the length of the play. */
typedef struct {
    uint64_t value, length;
} sg_answer;

enum { SG_MAX_METHODS = 4 };

/* Two players who differ, in a game with draws. Its outcomes then name the winner. */
typedef struct {
    int (*mover)(const sg_game *, const int64_t *position); /* 0 or 1 */
    const char *names[2];
    bool second_wins_draws;               /* a draw then bears the second player's name */
    const struct sg_placement *placement; /* where they choose the start (placement.h) */
} sg_players;

/* The convention of play: who wins, and what a position is worth. */
typedef struct {
    const struct sg_value_kind *values; /* usually Grundy values (values/values.h) */
    uint64_t blocking;                  /* for sg_blocking_values */
    uint64_t terminal_value;            /* of a position without options: 1 in misère play */
    const sg_players *players;          /* usually they are alike */
    const char *no_sums; /* why a sum's value is not the XOR of its parts', after "because" */
    const char *no_pass; /* why handing over the same position is not a pass, likewise */
    /* Where the last coordinate says whether a pass is available: the game on the others. */
    const sg_game *without_pass;
    const struct sg_modified *modified; /* the rules, if they are another game's (modifiers.h) */
} sg_convention;

/* What a position is. */
typedef enum {
    SG_BOX_OF_HEAPS, /* heaps in order, whose table is the box of --to */
    SG_HEAPS,        /* heaps in order, in a space that the game lays out */
    SG_MULTISETS,    /* heaps in no order */
    SG_MASKS,        /* a board or a set, as the bits of one coordinate */
    SG_STRINGS,      /* strings.h */
    SG_ON_GRAPH,     /* tokens, weights or sets on the game's graph */
    SG_REACHABLE,    /* any numbers that play reaches from the start */
    SG_STATES,       /* numbers of the game's own, which are not all heaps */
} sg_position_kind;

/* The positions of a game. */
typedef struct {
    sg_position_kind kind;
    /* Those to solve for these bounds, closed under moves. Every kind but the first needs it. */
    sg_status (*lay_out)(const sg_game *, const sg_bounds *, sg_arena *, sg_space *, sg_error *);
    /* Raises the bounds, which begin empty, just enough for that space to hold the position. Needed
     * only if neither no bound, nor its coordinates, nor the largest of them will do. */
    void (*enclose)(const sg_game *, const int64_t *position, sg_bounds *);
    /* For a query of the positions that these texts name, or without any of the start: may turn
     * `focused`, a copy of the game, into one that lays out only what their values rest on. */
    sg_status (*focus)(sg_game *focused, char *const *texts, int count, sg_arena *, sg_error *);
    /* Whether a point of the space is a position. Usually all are. */
    bool (*exists)(const sg_game *, const int64_t *position);
    /* A number from 0 that every move lowers, so that the positions of one level can be solved
     * together. Without it every move must lower the index. A game with draws needs neither. */
    uint64_t (*level)(const sg_game *, const int64_t *position);
    /* For a search: a position with the same value and depth, to stand for this one. */
    sg_status (*canonical)(const sg_game *, const int64_t *position, int64_t *form, sg_error *);
    bool is_from_start; /* instead of `lay_out`: the space is what play can reach from `start` */
    bool needs_table;   /* the options are right only for a position that some table holds */
    bool symmetric;     /* permuting the coordinates never changes the value */
    const int64_t *start;
    const char *alphabet; /* of strings */
    /* If not 0, a position is one heap and then one of so many states. Play begins in state 0. */
    uint32_t states;
} sg_domain;

/* How the user writes a position. Usually as its coordinates, with commas. */
typedef struct {
    /* Appends the coordinates of one position to `parts`, or of several if the text is their sum.
     */
    sg_status (*parse)(const sg_game *, const char *text, sg_buffer *parts, sg_error *);
    void (*print)(const sg_game *, const int64_t *position, sg_buffer *text);
    bool is_list; /* the text is a list of any length, which `parse` also takes in parentheses */
} sg_notation;

/* Faster ways to the values that the options define. */
typedef struct {
    sg_method methods[SG_MAX_METHODS]; /* fastest first; the general solvers come after them */
    sg_method modifiable[2];          /* those that honour or decline each modifier (modifiers.h) */
    const struct sg_formula *formula; /* for queries alone */
    /* For a census: the answer under the same specification on another graph, of at most 64
     * vertices named by their indices, whose arcs are given as bit sets. It may decline. */
    bool (*answer_small)(const sg_game *, uint32_t vertices, const uint64_t *neighbours,
                         sg_answer *);
} sg_fast_paths;

/* What is known of the periods of a game on one heap, or of the rows of two
 * (solvers/period_search.h). */
typedef struct {
    const struct sg_theorem *theorem; /* without one, a period is only observed */
    sg_method search;                 /* faster than solving ever longer tables */
    int64_t bound;                    /* the largest heap to search when --to is not given */
    /* With a theorem, where a huge heap has too many options to list: the digit of a code
     * (heap_rules.h) for taking so many tokens. Past `reach` the answer no longer changes, and
     * allows one heap at most. */
    uint64_t (*leaves)(const sg_game *, uint64_t taken);
    uint64_t reach;
    const sg_code *code;                       /* where the unmodified game is given by one */
    const struct sg_theorem *modified_theorem; /* one that holds under every modifier */
    /* Instead of `bound`, where it takes some work to tell. */
    sg_status (*choose_bound)(const sg_game *, int64_t *bound, sg_error *);
    /* On two heaps (period/plane.h): the most that a move among the rows up to `last_row` takes
     * from a heap. SG_TOO_LARGE if that has no bound, or if a move raises the first heap. */
    uint64_t (*longest_take)(const sg_game *, int heap, uint64_t last_row);
    /* Where `search` takes a row: the most columns, at least 1, that a move between two of the
     * rows up to `last_row` goes back. */
    uint64_t (*reach_between_rows)(const sg_game *, uint64_t last_row);
} sg_heap_theory;

/* What results say of a game beyond the usual. */
typedef struct {
    bool extremes; /* on one heap: the largest value and the last P-position (analysis/rarity.h) */
    bool rare_values;     /* and the rare heaps too */
    sg_exchange exchange; /* the one that its moves allow */
    bool expansion; /* its moves are a subtraction set, which others may join (analysis/expansion.h)
                     */
    /* On masks: whether every move from this unfinished position lets the opponent end the game. */
    bool (*is_penult)(const sg_game *, uint64_t mask);
} sg_findings;

struct sg_game {
    const char *canonical; /* the specification with every default written out */
    const void *rules;     /* the game's own parameters */
    int dimensions;        /* coordinates in a position */

    /* Lists each option of a position, from any thread. A player with none loses. */
    void (*options)(const sg_game *, const int64_t *position, sg_options *);
    sg_status (*open_scratch)(const sg_game *, sg_arena *, void **scratch, sg_error *);
    bool splits; /* an option may be a sum of several positions */
    /* States the same options, and which positions exist, as data (moves.h). */
    void (*declare)(const sg_game *, struct sg_moves *);
    /* Where `options` is itself a fast method: its plain twin, for the plain solver. */
    void (*plain_options)(const sg_game *, const int64_t *position, sg_options *);
    const void *declaration; /* for those functions, where `rules` may be another game's */

    sg_domain domain;
    const struct sg_graph *graph; /* for SG_ON_GRAPH */
    sg_notation notation;
    sg_convention play;
    sg_fast_paths fast;
    sg_heap_theory period;
    sg_findings findings;
};

sg_status sg_game_lay_out(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                          sg_space *space, sg_error *error);

/* Gives one thread the scratch that `options` needs, if any. */
sg_status sg_game_open_scratch(const sg_game *game, sg_arena *arena, void **scratch,
                               sg_error *error);

/* 0 or 1, and always 0 where the players are alike. */
static inline int sg_game_mover(const sg_game *game, const int64_t *position)
{
    return game->play.players ? game->play.players->mover(game, position) : 0;
}

/* NULL unless the players choose the start. */
static inline const struct sg_placement *sg_game_placement(const sg_game *game)
{
    return game->play.players ? game->play.players->placement : NULL;
}

static inline bool sg_game_has_pass(const sg_game *game)
{
    return game->play.without_pass != NULL;
}

/* The game itself, if it has no pass. */
static inline const sg_game *sg_game_without_pass(const sg_game *game)
{
    return sg_game_has_pass(game) ? game->play.without_pass : game;
}

/* The coordinates that come before any state and any pass. */
static inline int sg_game_leading_coordinates(const sg_game *game)
{
    return game->dimensions - (game->domain.states > 0) - sg_game_has_pass(game);
}

/* How many positions differ only in the state and the pass. */
static inline uint32_t sg_game_layers(const sg_game *game)
{
    return (game->domain.states > 0 ? game->domain.states : 1) << sg_game_has_pass(game);
}

/* Sequences are of positions as play begins: in state 0, and with any pass available. */
static inline void sg_game_set_outset(const sg_game *game, int64_t *position)
{
    if (game->domain.states > 0)
        position[1] = 0;
    if (sg_game_has_pass(game))
        position[game->dimensions - 1] = 1;
}

static inline bool sg_game_is_at_outset(const sg_game *game, const int64_t *position)
{
    return (game->domain.states == 0 || position[1] == 0) &&
           (!sg_game_has_pass(game) || position[game->dimensions - 1] == 1);
}

bool sg_game_has(const sg_game *game, const int64_t *position);

sg_status sg_game_parse(const sg_game *game, const char *text, sg_buffer *parts, sg_error *error);

void sg_game_print(const sg_game *game, const int64_t *position, sg_buffer *text);

/* Whether a position is printed as its coordinates, so that a table may give each a column. */
static inline bool sg_game_prints_coordinates(const sg_game *game)
{
    return !game->notation.print;
}

/* Whether the game, laid out in this space, is played on one heap, with or without a pass. */
static inline bool sg_game_is_on_one_heap(const sg_game *game, const sg_space *space)
{
    return game->domain.kind != SG_ON_GRAPH && space->heaps == 1;
}

/* Puts "position P: " before the message in `error`. */
void sg_game_blame(const sg_game *game, const int64_t *position, sg_error *error);

/* Yields the status, and on failure blames the position. */
static inline sg_status sg_blamed(sg_status status, const sg_game *game, const int64_t *position,
                                  sg_error *error)
{
    if (status != SG_OK)
        sg_game_blame(game, position, error);
    return status;
}

/* Negative, zero or positive, as `a` is before, at or after `b` in lexicographic order. */
static inline int sg_position_order(const int64_t *a, const int64_t *b, int dimensions)
{
    int i = 0;
    while (i + 1 < dimensions && a[i] == b[i])
        i++;
    return (a[i] > b[i]) - (a[i] < b[i]);
}

/* Copies the coordinates, in ascending order if `sorted`. */
static inline void sg_position_copy(int64_t *copy, const int64_t *position, int dimensions,
                                    bool sorted)
{
    copy[0] = position[0];
    for (int i = 1; i < dimensions; i++) {
        int place = i;
        for (; sorted && place > 0 && copy[place - 1] > position[i]; place--)
            copy[place] = copy[place - 1];
        copy[place] = position[i];
    }
}

/* The sum of the coordinates: the level of a game in which every move removes tokens. */
uint64_t sg_level_total(const sg_game *game, const int64_t *position);
