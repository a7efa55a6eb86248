/* Games that discard some heaps and split others, so that the number of heaps never changes. */
#include "engine/game/spaces.h"
#include "games/catalogue.h"
#include "games/shared/heaps.h"

#include <string.h>

static void delete_nim_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    (void)game;
    for (int kept = 0; kept < 2; kept++)
        for (int64_t part = 0; 2 * part < from[kept] && options->status == SG_OK; part++)
            sg_option(options, (int64_t[]){part, from[kept] - 1 - part});
}

static void all_but_one_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    for (int kept = 0; kept < game->dimensions; kept++)
        if (kept == 0 || from[kept] != from[kept - 1])
            sg_list_partitions(game, from[kept], game->dimensions, options);
}

/* A move discards k heaps and splits k others in two, for some k in this range. */
typedef struct {
    int least, most;
} split_range;

typedef enum { DISCARDED, KEPT, SPLIT } fate;

typedef struct {
    const int64_t *from;
    int heaps;
    int chosen[SPLIT + 1][SG_MAX_HEAPS],
        wanted[SPLIT + 1]; /* by fate: which heaps, how many more */
    int64_t to[SG_MAX_HEAPS];
    sg_options *options;
} move;

/* The second part of a split heap takes the place of a discarded one. */
// NOLINTNEXTLINE(misc-no-recursion): one call deep for each heap
static void split_chosen(move *m, int pair)
{
    int split = m->chosen[SPLIT][pair], discarded = m->chosen[DISCARDED][pair];
    int64_t heap = m->from[split];
    sg_options *options = m->options;
    for (int64_t part = 1; 2 * part <= heap && options->status == SG_OK; part++) {
        m->to[split] = part;
        m->to[discarded] = heap - part;
        if (pair == 0)
            sg_option(options, m->to);
        else
            split_chosen(m, pair - 1);
    }
    m->to[split] = heap;
    m->to[discarded] = m->from[discarded];
}

/* Equal neighbours are interchangeable, so their fates are taken in order. */
// NOLINTNEXTLINE(misc-no-recursion): one call deep for each heap
static void choose_fates(move *m, int pairs, int heap, int before)
{
    if (heap == m->heaps) {
        split_chosen(m, pairs - 1);
        return;
    }
    int first = heap > 0 && m->from[heap] == m->from[heap - 1] ? before : DISCARDED;
    for (int f = first; f <= (m->from[heap] > 1 ? SPLIT : KEPT); f++)
        if (m->wanted[f] > 0) {
            m->chosen[f][--m->wanted[f]] = heap;
            choose_fates(m, pairs, heap + 1, f);
            m->wanted[f]++;
        }
}

static void halving_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    const split_range *range = game->rules;
    move m = {.from = from, .heaps = game->dimensions, .options = options};
    memcpy(m.to, from, (size_t)m.heaps * sizeof *from);
    for (int k = range->least; k <= range->most; k++) {
        m.wanted[DISCARDED] = m.wanted[SPLIT] = k;
        m.wanted[KEPT] = m.heaps - 2 * k;
        choose_fates(&m, k, 0, DISCARDED);
    }
}

static bool has_no_empty_heap(const sg_game *game, const int64_t *heap)
{
    for (int i = 0; i < game->dimensions; i++)
        if (heap[i] < 1)
            return false;
    return true;
}

static void declare_delete(const sg_game *game, sg_moves *moves)
{
    (void)game;
    sg_moves_add(moves, "k, x - 1 - k", NULL);
    sg_moves_add(moves, "k, y - 1 - k", NULL);
}

static void declare_all_but_one(const sg_game *game, sg_moves *moves)
{
    const char *total = sg_for_heaps(moves, SG_ALL_HEAPS, "k#", " + ");
    sg_moves_require(moves, "x >= 1");
    for (int kept = 1; kept <= game->dimensions; kept++)
        sg_declare_change(moves, SG_ALL_HEAPS, "k#",
                          sg_moves_text(moves, "%s == h[%d]", total, kept));
}

/* Gives each of the first `heaps` its fate. `to` has what the others leave, each after a comma. */
// NOLINTNEXTLINE(misc-no-recursion): one call deep for each heap
static void declare_fates(sg_moves *moves, int heaps, int discards, int splits, const char *to)
{
    if (discards < 0 || splits < 0 || discards + splits > heaps || moves->status != SG_OK)
        return;
    if (heaps == 0) {
        sg_moves_add(moves, to + strlen(", "), NULL);
        return;
    }
    declare_fates(moves, heaps - 1, discards - 1, splits, to);
    declare_fates(moves, heaps - 1, discards, splits, sg_moves_text(moves, ", h[%d]%s", heaps, to));
    declare_fates(moves, heaps - 1, discards, splits - 1,
                  sg_moves_text(moves, ", k%d, h[%d] - k%d%s", heaps, heaps, heaps, to));
}

static void declare_halving(const sg_game *game, sg_moves *moves)
{
    const split_range *range = game->rules;
    sg_moves_require(moves, "x >= 1");
    for (int k = range->least; k <= range->most; k++)
        declare_fates(moves, game->dimensions, k, k, "");
}

static sg_status open_delete(const sg_opening *opening, sg_game *game)
{
    (void)opening;
    *game = sg_multiset_game(2, delete_nim_options, NULL);
    game->declare = declare_delete;
    return SG_OK;
}

enum { VARIANT, ALL_BUT_ONE, AT_MOST_HALF, HALF, SINGLE };

/* The games without empty heaps. */
static sg_status open_extension(const sg_opening *opening, sg_game *game)
{
    int kind = opening->variant;
    bool by_half = kind == AT_MOST_HALF || kind == HALF;
    int64_t heaps = 2;
    if (kind != VARIANT)
        SG_TRY(sg_spec_integer(opening->spec, "heaps", by_half ? 4 : 3, 2, SG_MAX_HEAPS, &heaps,
                               opening->error));
    if (kind == HALF && heaps % 2 != 0)
        return sg_fail(opening->error, SG_BAD_INPUT,
                       "half-delete: heaps must be even, since a move discards half of them");

    split_range *range;
    SG_NEW(opening->arena, range, 1, opening->error);
    *range = (split_range){kind == HALF ? (int)heaps / 2 : 1, by_half ? (int)heaps / 2 : 1};
    *game =
        sg_multiset_game(heaps, kind == ALL_BUT_ONE ? all_but_one_options : halving_options, range);
    game->declare = kind == ALL_BUT_ONE ? declare_all_but_one : declare_halving;
    game->domain.lay_out = sg_lay_out_positive_multisets;
    game->domain.exists = has_no_empty_heap;
    return SG_OK;
}

#define EXTENSIONS "Abuku, Sakai, Shinoda and Suetsugu, arXiv:2301.12964"
#define RECALLED "The rule is recalled, and was not compared with the paper."

const sg_family sg_delete_nim_families[] = {
    {
        .name = "delete-nim",
        .title = "Delete Nim",
        .synopsis = "delete-nim",
        .summary = "discard one of two heaps, take a token, and split the rest",
        .rules = "Discard one heap, take one token from the other, and split what is left into two "
                 "heaps, which may be empty. " RECALLED,
        .position = "the two heaps in any order, as in 3,4",
        .example = "check delete-nim --to 200 --claim 'G == v2((x | y) + 1)'",
        .source = "Abuku and Suetsugu, arXiv:1908.07763 (the citation is recalled too)",
        .open = open_delete,
    },
    {
        .name = "variant-delete-nim",
        .title = "Variant of Delete Nim",
        .synopsis = "variant-delete-nim",
        .summary = "discard one of two heaps and split the other",
        .rules = "Discard one heap, and split the other into two non-empty heaps.",
        .position = "the two non-empty heaps in any order, as in 3,4",
        .example = "solve variant-delete-nim --to 200",
        .source = EXTENSIONS,
        .open = open_extension,
        .variant = VARIANT,
    },
    {
        .name = "all-but-one-delete",
        .title = "All-but-one-delete Nim on $heaps heaps",
        .synopsis = "all-but-one-delete[:heaps=3]",
        .summary = "keep one heap and split it into as many as there were",
        .rules = "Of n heaps, from 2 to 32, discard all but one, and split that into n non-empty "
                 "heaps. " RECALLED,
        .position = "the non-empty heaps in any order, as in 1,2,9",
        .example = "solve all-but-one-delete:heaps=3 --to 40",
        .source = EXTENSIONS,
        .open = open_extension,
        .variant = ALL_BUT_ONE,
    },
    {
        .name = "at-most-half-delete",
        .title = "At-most-half-delete Nim on $heaps heaps",
        .synopsis = "at-most-half-delete[:heaps=4]",
        .summary = "discard up to half of the heaps and split as many",
        .rules = "No-more-than-half-delete Nim. Of n heaps, from 2 to 32, discard k and split each "
                 "of k others into two non-empty heaps, for any k from 1 to n/2. " RECALLED,
        .position = "the non-empty heaps in any order, as in 1,3,5,6",
        .example = "solve at-most-half-delete:heaps=4 --to 16",
        .source = EXTENSIONS,
        .open = open_extension,
        .variant = AT_MOST_HALF,
    },
    {
        .name = "half-delete",
        .title = "Half-delete Nim on $heaps heaps",
        .synopsis = "half-delete[:heaps=4]",
        .summary = "discard half of the heaps and split the others",
        .rules = "Of an even number of heaps, from 2 to 32, discard half, and split each of the "
                 "others into two non-empty heaps. " RECALLED,
        .position = "the non-empty heaps in any order, as in 1,3,5,6",
        .example = "query half-delete:heaps=4 1,3,5,6",
        .source = EXTENSIONS,
        .open = open_extension,
        .variant = HALF,
    },
    {
        .name = "single-delete",
        .title = "Single-delete Nim on $heaps heaps",
        .synopsis = "single-delete[:heaps=3]",
        .summary = "discard one heap and split another",
        .rules = "Of 2 to 32 heaps, discard one, and split another into two non-empty heaps.",
        .position = "the non-empty heaps in any order, as in 2,3,4",
        .example = "solve single-delete:heaps=4 --to 32",
        .source = EXTENSIONS "; Shinoda, arXiv:2411.19453",
        .open = open_extension,
        .variant = SINGLE,
    },
    {0},
};
