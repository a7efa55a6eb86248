#include "engine/base/roots.h"
#include "engine/game/formula.h"
#include "engine/game/modifiers.h"
#include "games/shared/heaps.h"
#include "games/shared/lattice.h"

#include <stdio.h>

/* The P-positions are (A(k), A(k) + k) with A(k) = floor(k phi), and each heap is in one pair. If
 * it is the smaller, k = floor(heap / phi) + 1; if the larger, its partner is floor(heap / phi). */
static uint64_t partner(uint64_t heap)
{
    if (heap == 0)
        return 0;
    uint64_t below = sg_floor_over_phi(heap);
    return sg_floor_phi(below + 1) == heap ? heap + below + 1 : below;
}

static uint64_t wythoff_value(const sg_game *game, const int64_t *heaps)
{
    (void)game;
    return partner((uint64_t)heaps[0]) != (uint64_t)heaps[1];
}

static void winning_options(const sg_game *game, const int64_t *from, uint64_t value,
                            sg_options *options)
{
    (void)game, (void)value;
    uint64_t x = (uint64_t)from[0], y = (uint64_t)from[1], less = sg_min(x, y);
    if (partner(x) < y)
        sg_option(options, (int64_t[]){from[0], (int64_t)partner(x)});
    if (partner(y) < x)
        sg_option(options, (int64_t[]){(int64_t)partner(y), from[1]});
    uint64_t left = sg_floor_phi(sg_max(x, y) - less);
    if (left < less)
        sg_option(options, (int64_t[]){(int64_t)(x - less + left), (int64_t)(y - less + left)});
}

static const sg_formula formula = {"Wythoff's pairs (floor(k phi), floor(k phi) + k)", false,
                                   wythoff_value, winning_options};

typedef struct {
    int64_t s, t;
} slack;

/* Take k >= 0 from one heap and l >= k from the other, with k = 0 or l < sk + t. */
static void slack_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    const slack *rules = game->rules;
    for (int less = 0; less < 2; less++)
        for (int64_t k = 0; k <= from[less] && options->status == SG_OK; k++) {
            uint64_t end = sg_size_add(sg_size_mul((uint64_t)rules->s, (uint64_t)k),
                                       k == 0 ? SG_TOO_LARGE : (uint64_t)rules->t);
            end = sg_min(end, (uint64_t)from[!less] + 1);
            /* An equal take is listed once. */
            for (uint64_t l = (uint64_t)k + (k == 0 || less == 1); l < end; l++) {
                int64_t to[2];
                to[less] = from[less] - k;
                to[!less] = from[!less] - (int64_t)l;
                sg_option(options, to);
            }
        }
}

static void declare_slack(const sg_game *game, sg_moves *moves)
{
    const slack *rules = game->rules;
    sg_moves_parameter(moves, "s", rules->s);
    sg_moves_parameter(moves, "t", rules->t);
    sg_declare_nim(game, moves);
    sg_moves_add(moves, "x - k, y - l", "k >= 1 and k <= l and l < s*k + t");
    sg_moves_add(moves, "x - l, y - k", "k >= 1 and k < l and l < s*k + t");
}

static sg_lattice equal_takes(int heaps)
{
    sg_lattice lattice = {.dimensions = heaps};
    for (unsigned subset = 1; subset < 1U << heaps; subset++)
        sg_lattice_add_equal_take(&lattice, subset);
    return lattice;
}

static sg_status open_wythoff(const sg_opening *opening, sg_game *game)
{
    sg_error *error = opening->error;
    int64_t s, t, heaps;
    SG_TRY(sg_spec_integer(opening->spec, "s", 1, 1, INT32_MAX, &s, error));
    SG_TRY(sg_spec_integer(opening->spec, "t", 1, 1, INT32_MAX, &t, error));
    SG_TRY(sg_spec_integer(opening->spec, "heaps", 2, 2, SG_LATTICE_DIMENSIONS, &heaps, error));
    if ((s > 1 || t > 1) && heaps > 2)
        return sg_fail(error, SG_BAD_INPUT,
                       "wythoff: s and t are defined for two heaps; drop them or drop heaps");
    if (s > 1 || 2 * t + 1 > SG_LATTICE_MOVES) {
        slack *rules;
        SG_NEW(opening->arena, rules, 1, error);
        *rules = (slack){s, t};
        *game = sg_symmetric_game(2, slack_options, declare_slack, rules);
        return SG_OK;
    }
    sg_lattice lattice = equal_takes((int)heaps);
    for (int64_t more = 1; more < t; more++) {
        lattice.move[lattice.moves++] = (sg_lattice_move){true, {1, 1}, {1, 1 + more}};
        lattice.move[lattice.moves++] = (sg_lattice_move){true, {1, 1}, {1 + more, 1}};
    }
    SG_TRY(sg_lattice_game(opening, &lattice, game));
    game->fast.formula = heaps == 2 && t == 1 ? &formula : NULL;
    return SG_OK;
}

/* Wythoff's moves, and one more with its mirror image. */
static sg_status open_extended(const sg_opening *opening, bool is_ray, int64_t p, int64_t q,
                               sg_game *game)
{
    sg_lattice lattice = equal_takes(2);
    lattice.move[lattice.moves++] = (sg_lattice_move){is_ray, .by = {p, q}};
    lattice.move[lattice.moves++] = (sg_lattice_move){is_ray, .by = {q, p}};
    return sg_lattice_game(opening, &lattice, game);
}

static sg_status open_maharaja(const sg_opening *opening, sg_game *game)
{
    return open_extended(opening, false, 1, 2, game);
}

static sg_status open_gdwn(const sg_opening *opening, sg_game *game)
{
    int64_t p, q;
    SG_TRY(sg_spec_integer(opening->spec, "p", 1, 1, INT32_MAX - 1, &p, opening->error));
    SG_TRY(sg_spec_integer(opening->spec, "q", 2, 1, INT32_MAX, &q, opening->error));
    if (p >= q)
        return sg_fail(opening->error, SG_BAD_INPUT, "gdwn: p must be less than q");
    return open_extended(opening, true, p, q, game);
}

static sg_status open_blocking(const sg_opening *opening, sg_game *game)
{
    int64_t k;
    SG_TRY(sg_spec_integer(opening->spec, "k", 2, 1, INT32_MAX, &k, opening->error));
    sg_lattice lattice = equal_takes(2);
    SG_TRY(sg_lattice_game(opening, &lattice, game));
    char modifier[32];
    snprintf(modifier, sizeof modifier, " --blocking=%d", (int)k);
    game->canonical = opening->spec->name;
    return sg_game_modify(game, modifier, opening->arena, opening->error);
}

const sg_family sg_wythoff_families[] = {
    {
        .name = "wythoff",
        .title = "Wythoff's game",
        .synopsis = "wythoff[:s=1,t=1,heaps=2]",
        .summary = "take from one of two heaps, or equally from both",
        .rules = "Take any positive amount from one heap, or the same amount from both. With s and "
                 "t, the two amounts 0 < k <= l may differ, provided that l < s*k + t (for s > 1 "
                 "the rule is recalled, and was not compared with the paper). With 3 to 6 "
                 "heaps, take the same amount from any of them.",
        .position = "the heaps, as in 3,5",
        .example = "solve wythoff --to 99",
        .source = "Wythoff (1907); Fraenkel, arXiv:math/9809074; OEIS A004481, A018219",
        .open = open_wythoff,
    },
    {
        .name = "maharaja",
        .title = "Maharaja Nim",
        .synopsis = "maharaja",
        .summary = "Wythoff's game with a knight's moves too",
        .rules = "Move as in Wythoff's game, or take 1 from one heap and 2 from the other.",
        .position = "the heaps, as in 3,5",
        .example = "solve maharaja --outcomes --to 1e5",
        .source = "Larsson and Wastlund, arXiv:1207.0765",
        .open = open_maharaja,
    },
    {
        .name = "gdwn",
        .title = "($p, $q)-GDWN",
        .synopsis = "gdwn[:p=1,q=2]",
        .summary = "Generalized Diagonal Wythoff Nim: two more diagonals",
        .rules = "Move as in Wythoff's game, or take m*p from one heap and m*q from the other, for "
                 "any m > 0. Here 0 < p < q.",
        .position = "the heaps, as in 3,5",
        .example = "solve gdwn:p=1,q=2 --outcomes --to 1e4",
        .source = "Larsson, Integers 12 (2012) G2, arXiv:1005.1555",
        .open = open_gdwn,
    },
    {
        .name = "blocking-wythoff",
        .title = "$k-blocking Wythoff Nim",
        .synopsis = "blocking-wythoff[:k=2]",
        .summary = "Wythoff's game in which the opponent may block moves",
        .rules = "Move as in Wythoff's game, after the opponent has forbidden up to k - 1 options "
                 "for this turn. A position is P when fewer than k of its options are; there are "
                 "no Grundy values.",
        .position = "the heaps, as in 3,5",
        .example = "solve blocking-wythoff:k=2 --to 99",
        .source = "Larsson, arXiv:1010.5816",
        .open = open_blocking,
    },
    {0},
};
