/* Wythoff's game with the vectors u = (p1,q1) and v = (p2,q2) for units, played in the cone between
 * them. A position is su + tv for real s, t >= 0, and only their whole parts matter. */
#include "engine/solvers/generic/reduction/reduction.h"
#include "games/catalogue.h"
#include "games/shared/heaps.h"

enum { LARGEST_ENTRY = 1 << 20 };

__extension__ typedef __int128 wide;

typedef struct {
    int64_t p1, q1, p2, q2;
} cone;

/* s and t, times the determinant. */
static wide along_u(const cone *c, const int64_t *position)
{
    return (wide)position[0] * c->q2 - (wide)position[1] * c->p2;
}

static wide along_v(const cone *c, const int64_t *position)
{
    return (wide)position[1] * c->p1 - (wide)position[0] * c->q1;
}

static bool in_cone(const sg_game *game, const int64_t *position)
{
    return along_u(game->rules, position) >= 0 && along_v(game->rules, position) >= 0;
}

static void rational_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    const cone *c = game->rules;
    const int64_t rays[3][2] = {{c->p1, c->q1}, {c->p2, c->q2}, {c->p1 + c->p2, c->q1 + c->q2}};
    for (int i = 0; i < 3; i++)
        for (int64_t to[2] = {from[0], from[1]}; options->status == SG_OK;) {
            to[0] -= rays[i][0];
            to[1] -= rays[i][1];
            if (!in_cone(game, to))
                break;
            sg_option(options, to);
        }
}

static void declare(const sg_game *game, sg_moves *moves)
{
    const cone *c = game->rules;
    sg_moves_parameter(moves, "p1", c->p1);
    sg_moves_parameter(moves, "q1", c->q1);
    sg_moves_parameter(moves, "p2", c->p2);
    sg_moves_parameter(moves, "q2", c->q2);
    sg_moves_require(moves, "q2*x >= p2*y and p1*y >= q1*x");
    sg_moves_add(moves, "x - p1*k, y - q1*k", "k >= 1");
    sg_moves_add(moves, "x - p2*k, y - q2*k", "k >= 1");
    sg_moves_add(moves, "x - (p1 + p2)*k, y - (q1 + q2)*k", "k >= 1");
}

static bool in_units(const sg_game *game, const int64_t *point, int64_t *units)
{
    const cone *c = game->rules;
    if (!in_cone(game, point))
        return false;
    int64_t determinant = c->p1 * c->q2 - c->q1 * c->p2;
    units[0] = (int64_t)(along_u(c, point) / determinant);
    units[1] = (int64_t)(along_v(c, point) / determinant);
    return true;
}

static sg_bounds most_units(const sg_game *game, const sg_shape *box)
{
    const cone *c = game->rules;
    return (sg_bounds){
        2, {((int64_t)box->extent[0] - 1) / c->p1, ((int64_t)box->extent[1] - 1) / c->q2}};
}

static sg_status solve_as_wythoff(sg_arena *arena, sg_game *game, sg_error *error)
{
    sg_game *wythoff;
    sg_reduction *reduction;
    SG_NEW(arena, wythoff, 1, error);
    SG_NEW(arena, reduction, 1, error);
    *reduction = (sg_reduction){wythoff, most_units, in_units};
    game->fast.methods[0] = (sg_method){&sg_reduction_solver, reduction};
    return sg_game_open("wythoff", &(sg_game_input){0}, arena, wythoff, error);
}

static sg_status open_rational(const sg_opening *opening, sg_game *game)
{
    sg_error *error = opening->error;
    cone *c;
    SG_NEW(opening->arena, c, 1, error);
    SG_TRY(sg_spec_integer(opening->spec, "p1", 2, 0, LARGEST_ENTRY, &c->p1, error));
    SG_TRY(sg_spec_integer(opening->spec, "q1", 1, 0, LARGEST_ENTRY, &c->q1, error));
    SG_TRY(sg_spec_integer(opening->spec, "p2", 1, 0, LARGEST_ENTRY, &c->p2, error));
    SG_TRY(sg_spec_integer(opening->spec, "q2", 3, 0, LARGEST_ENTRY, &c->q2, error));
    if (c->p1 * c->q2 <= c->q1 * c->p2)
        return sg_fail(error, SG_BAD_INPUT, "rational-wythoff: p1*q2 must exceed q1*p2");
    *game = sg_symmetric_game(2, rational_options, declare, c);
    game->domain.exists = in_cone;
    game->domain.symmetric = c->p1 == c->q2 && c->q1 == c->p2;
    return solve_as_wythoff(opening->arena, game, error);
}

const sg_family sg_rational_wythoff_families[] = {
    {
        .name = "rational-wythoff",
        .title = "Rational Wythoff game ($p1, $q1, $p2, $q2)",
        .synopsis = "rational-wythoff[:p1=2,q1=1,p2=1,q2=3]",
        .summary = "Wythoff's game between two rational slopes",
        .rules = "The positions are those with x*q1 <= y*p1 and y*p2 <= x*q2, where p1*q2 > q1*p2. "
                 "Subtract a positive multiple of (p1,q1), of (p2,q2) or of their sum, and leave "
                 "such a position.",
        .position = "the heaps, as in 7,9",
        .example = "solve rational-wythoff:p1=2,q1=1,p2=1,q2=3 --to 99",
        .source = "Larsson, arXiv:1201.3350",
        .open = open_rational,
    },
    {0},
};
