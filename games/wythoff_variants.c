/* Relatives of Wythoff's game whose moves are not a finite set of steps and rays. */
#include "engine/game/spaces.h"
#include "games/catalogue.h"
#include "games/shared/heaps.h"

static int64_t smaller_heap(const int64_t *from)
{
    return from[0] < from[1] ? from[0] : from[1];
}

/* Takes k from one heap and l from the other. */
static void take(const int64_t *from, int heap, int64_t k, int64_t l, sg_options *options)
{
    int64_t to[2];
    to[heap] = from[heap] - k;
    to[!heap] = from[!heap] - l;
    sg_option(options, to);
}

static void take_equally(const int64_t *from, sg_options *options)
{
    for (int64_t k = 1; k <= smaller_heap(from) && options->status == SG_OK; k++)
        take(from, 0, k, k, options);
}

static void restricted_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    (void)game;
    take_equally(from, options);
    for (int heap = 0; heap < 2; heap++)
        if (from[heap] >= from[!heap])
            for (int64_t k = 1; k <= from[heap] && options->status == SG_OK; k++)
                take(from, heap, k, 0, options);
}

static void extended_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    sg_nim_options(game, from, options);
    take_equally(from, options);
    for (int heap = 0; heap < 2; heap++)
        if (from[heap] <= from[!heap])
            for (int64_t k = 2; k <= from[heap] && options->status == SG_OK; k++)
                for (int64_t l = 1; l < k; l++)
                    take(from, heap, k, l, options);
}

/* The ratio only grows as more is taken. */
static void floor_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    sg_nim_options(game, from, options);
    int64_t a = smaller_heap(from), b = from[from[0] == a];
    for (int64_t k = 1; k < a && (b - k) / (a - k) == b / a && options->status == SG_OK; k++)
        take(from, 0, k, k, options);
}

static void modular_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    int64_t m = *(const int64_t *)game->rules;
    sg_nim_options(game, from, options);
    for (int64_t k = 1; k <= from[0] && options->status == SG_OK; k++)
        for (int64_t l = (k - 1) % m + 1; l <= from[1] && options->status == SG_OK; l += m)
            take(from, 0, k, l, options);
}

static void splitting_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    sg_nim_options(game, from, options);
    take_equally(from, options);
    int64_t least = smaller_heap(from), rest = from[from[0] == least] - least;
    for (int64_t part = 1; least > 0 && part < rest && options->status == SG_OK; part++)
        sg_option(options, (int64_t[]){part, rest - part});
}

/* A split can raise the smaller heap, though not to the size of the larger. */
static sg_status lay_out_for_splits(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                                    sg_space *space, sg_error *error)
{
    SG_TRY(sg_space_bounded_box(space, game->dimensions, bounds, error));
    const uint64_t *extent = space->shape.extent;
    if (extent[0] == extent[1])
        return SG_OK;
    return sg_space_add_margin(space, (uint64_t[]){1, 1}, 3, arena, error);
}

/* Counts through the amounts taken from all heaps but the last, which gives up their XOR. */
static void balanced_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    sg_nim_options(game, from, options);
    int last = game->dimensions - 1;
    int64_t to[SG_MAX_AXES];
    for (int i = 0; i < last; i++)
        to[i] = from[i];
    while (options->status == SG_OK) {
        int heap = 0;
        for (; heap < last && to[heap] == 0; heap++)
            to[heap] = from[heap];
        if (heap >= last)
            return;
        to[heap]--;
        int64_t balance = 0;
        for (int i = 0; i < last; i++)
            balance ^= from[i] - to[i];
        to[last] = from[last] - balance;
        if (to[last] >= 0)
            sg_option(options, to);
    }
}

#define TAKE_EQUALLY "x - k, y - k", "k >= 1"

static void declare_restricted(const sg_game *game, sg_moves *moves)
{
    (void)game;
    sg_moves_add(moves, TAKE_EQUALLY);
    sg_moves_add(moves, "x - k, y", "k >= 1 and x >= y");
    sg_moves_add(moves, "x, y - k", "k >= 1 and y >= x");
}

static void declare_extended(const sg_game *game, sg_moves *moves)
{
    sg_declare_nim(game, moves);
    sg_moves_add(moves, "x - k, y - l", "l >= 1 and l <= k and x <= y");
    sg_moves_add(moves, "x - l, y - k", "l >= 1 and l <= k and y <= x");
}

static void declare_floor(const sg_game *game, sg_moves *moves)
{
    sg_declare_nim(game, moves);
    sg_moves_add(moves, "x - k, y - k",
                 "k >= 1 and k < min(x, y) and "
                 "(max(x, y) - k) // (min(x, y) - k) == max(x, y) // min(x, y)");
}

static void declare_modular(const sg_game *game, sg_moves *moves)
{
    sg_declare_nim(game, moves);
    sg_moves_parameter(moves, "m", *(const int64_t *)game->rules);
    sg_moves_add(moves, "x - k, y - l", "k >= 1 and l >= 1 and (k - l) % m == 0");
}

static void declare_splitting(const sg_game *game, sg_moves *moves)
{
    sg_declare_nim(game, moves);
    sg_moves_add(moves, TAKE_EQUALLY);
    sg_moves_add(moves, "k, abs(x - y) - k", "min(x, y) >= 1 and k >= 1 and k < abs(x - y)");
}

static void declare_balanced(const sg_game *game, sg_moves *moves)
{
    const char *amounts = sg_for_heaps(moves, SG_ALL_HEAPS, "k#", ", ");
    sg_declare_nim(game, moves);
    sg_declare_change(moves, SG_ALL_HEAPS, "h[#] - k#",
                      sg_moves_text(moves, "xor(%s) == 0 and sum(%s) >= 1", amounts, amounts));
}

static sg_status open_restricted(const sg_opening *opening, sg_game *game)
{
    (void)opening;
    *game = sg_symmetric_game(2, restricted_options, declare_restricted, NULL);
    return SG_OK;
}

static sg_status open_extended(const sg_opening *opening, sg_game *game)
{
    (void)opening;
    *game = sg_symmetric_game(2, extended_options, declare_extended, NULL);
    return SG_OK;
}

static sg_status open_floor(const sg_opening *opening, sg_game *game)
{
    (void)opening;
    *game = sg_symmetric_game(2, floor_options, declare_floor, NULL);
    return SG_OK;
}

static sg_status open_modular(const sg_opening *opening, sg_game *game)
{
    int64_t *m;
    SG_NEW(opening->arena, m, 1, opening->error);
    *game = sg_symmetric_game(2, modular_options, declare_modular, m);
    return sg_spec_integer(opening->spec, "m", 5, 1, INT32_MAX, m, opening->error);
}

static sg_status open_splythoff(const sg_opening *opening, sg_game *game)
{
    (void)opening;
    *game = sg_symmetric_game(2, splitting_options, declare_splitting, NULL);
    game->domain.kind = SG_HEAPS;
    game->domain.lay_out = lay_out_for_splits;
    return SG_OK;
}

static sg_status open_fraenkel(const sg_opening *opening, sg_game *game)
{
    int64_t heaps;
    SG_TRY(sg_spec_integer(opening->spec, "heaps", 3, 2, SG_MAX_AXES, &heaps, opening->error));
    *game = sg_symmetric_game(heaps, balanced_options, declare_balanced, NULL);
    return SG_OK;
}

const sg_family sg_wythoff_variant_families[] = {
    {
        .name = "r-wythoff",
        .title = "R-Wythoff",
        .synopsis = "r-wythoff",
        .summary = "Wythoff's game without moves on the smaller heap alone",
        .rules =
            "Take any positive amount from the larger heap (either, if they are equal), or the "
            "same amount from both.",
        .position = "the heaps, as in 3,5",
        .example = "solve r-wythoff --to 99",
        .source = "Ho, arXiv:1202.3186",
        .open = open_restricted,
    },
    {
        .name = "e-wythoff",
        .title = "E-Wythoff",
        .synopsis = "e-wythoff",
        .summary = "Wythoff's game, or take more from the smaller heap",
        .rules = "Move as in Wythoff's game, or take k from the smaller heap (either, if they are "
                 "equal) and l < k from the other.",
        .position = "the heaps, as in 3,5",
        .example = "solve e-wythoff --to 60",
        .source = "Ho, arXiv:1202.3186",
        .open = open_extended,
    },
    {
        .name = "f-wythoff",
        .title = "F-Wythoff",
        .synopsis = "f-wythoff",
        .summary = "Wythoff's game, keeping the ratio of the heaps",
        .rules = "Take any positive amount from one heap, or the same amount from both if that "
                 "empties neither and does not change larger/smaller, rounded down.",
        .position = "the heaps, as in 3,5",
        .example = "solve f-wythoff --to 99",
        .source = "Ho, arXiv:1203.2090",
        .open = open_floor,
    },
    {
        .name = "modular-wythoff",
        .title = "$m-modular Wythoff game",
        .synopsis = "modular-wythoff[:m=5]",
        .summary = "take amounts from both heaps that agree modulo m",
        .rules = "Take any positive amount from one heap, or positive amounts from both that are "
                 "congruent modulo m.",
        .position = "the heaps, as in 3,5",
        .example = "solve modular-wythoff:m=5 --to 45",
        .source = "Khovanova and Niu, arXiv:1608.01025",
        .open = open_modular,
    },
    {
        .name = "splythoff",
        .synopsis = "splythoff",
        .summary = "Wythoff's game in which a last heap may be split",
        .rules = "Move as in Wythoff's game. If taking from both heaps empties one, the other may "
                 "be split in two in the same turn.",
        .position = "the heaps, as in 3,5",
        .example = "solve splythoff --to 99",
        .source = "Fokkink and Rust, arXiv:1904.08339",
        .open = open_splythoff,
    },
    {
        .name = "fraenkel-wythoff",
        .title = "Fraenkel's Wythoff game on $heaps heaps",
        .synopsis = "fraenkel-wythoff[:heaps=3]",
        .summary = "Fraenkel's N-heap game: take amounts whose XOR is 0",
        .rules = "Take any positive amount from one heap, or from several heaps amounts whose "
                 "exclusive or is 0.",
        .position = "the heaps, as in 1,3,4",
        .example = "solve fraenkel-wythoff:heaps=3 --to 15",
        .source = "Sun and Zeilberger, On Fraenkel's N-heap Wythoff's conjectures",
        .open = open_fraenkel,
    },
    {0},
};
