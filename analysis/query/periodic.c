/* Let the values have preperiod q, period p and saltus s.
 *
 * With s = 0, moving p tokens from the smallest heap of a split to its largest keeps the value, as
 * long as the smallest keeps q. So once p consecutive sizes from q on fail as the smallest heap,
 * all larger ones fail.
 *
 * With s > 0 the values grow, and G(b) - G(a) <= G(a) xor G(b) keeps the last two heaps of a split
 * close to each other. */
#include "analysis/query/periodic.h"

#include "engine/game/heap_rules.h"

/* The heaps tried for one kind of move, beside a few periods. */
enum { MOST_TRIES = 1 << 22, MOST_HEAPS = 3 };

typedef struct {
    const sg_value_source *source;
    sg_options *options;
    uint64_t q, p, s;
    uint64_t largest; /* of the values below q + p; needed only with a saltus */
    uint64_t tries_left;
    bool gave_up;
    bool unequal; /* the move in hand may not leave two heaps of one size */
    int64_t heaps[MOST_HEAPS];
} search;

static uint64_t value_of(const search *at, uint64_t heap)
{
    sg_entry entry = {0};
    if (at->options->status == SG_OK)
        at->options->status = sg_value_source_sum(at->source, (int64_t[]){(int64_t)heap}, 1, &entry,
                                                  at->options->error);
    return entry.value;
}

static bool goes_on(search *at)
{
    if (at->tries_left == 0) {
        at->gave_up = true;
        return false;
    }
    at->tries_left--;
    return at->options->status == SG_OK;
}

/* With a saltus: the least that the smaller of two heaps with this total and this value can be. */
static uint64_t least_of_two(const search *at, uint64_t tokens, uint64_t value)
{
    uint64_t turns = sg_size_add(sg_size_add(value, at->largest) / at->s, 2);
    uint64_t gap = sg_size_add(at->q, sg_size_mul(turns, at->p));
    return (tokens - sg_min(gap, tokens)) / 2;
}

/* Shares `tokens` among the heaps from `place` to `count`, and says whether any way had the value.
 * NOLINTNEXTLINE(misc-no-recursion): one level for each heap */
static bool share(search *at, int place, int count, uint64_t tokens, uint64_t value)
{
    uint64_t least = place > 0 ? (uint64_t)at->heaps[place - 1] : 1;
    uint64_t left = (uint64_t)(count - place);
    if (left == 1 || place == MOST_HEAPS - 1) {
        at->heaps[place] = (int64_t)tokens;
        bool fits = tokens >= least + (place > 0 && at->unequal) && value_of(at, tokens) == value;
        if (fits)
            sg_option_sum(at->options, at->heaps, count);
        return fits;
    }
    if (left == 2 && at->s > 0)
        least = sg_max(least, least_of_two(at, tokens, value));
    bool found = false;
    uint64_t failing_from = sg_max(least, at->q);
    for (uint64_t heap = least;
         heap <= tokens / left && (at->s > 0 || heap < failing_from + at->p) && goes_on(at);
         heap++) {
        at->heaps[place] = (int64_t)heap;
        if (share(at, place + 1, count, tokens - heap, value ^ value_of(at, heap))) {
            found = true;
            failing_from = sg_max(failing_from, heap + 1);
        }
    }
    return found;
}

/* Every single heap from 1 to `most` that has the value. */
static void list_single_heaps(const search *at, uint64_t most, uint64_t value)
{
    sg_options *options = at->options;
    for (uint64_t first = 0; first < at->q + at->p && options->status == SG_OK; first++) {
        uint64_t own = value_of(at, first), heap = first;
        bool repeats = first >= at->q;
        if (repeats && at->s > 0 && value > own && (value - own) % at->s == 0)
            heap = sg_size_add(first, sg_size_mul((value - own) / at->s, at->p));
        else if (own != value)
            continue;
        for (; heap <= most && options->status == SG_OK; heap += at->p) {
            if (heap > 0)
                sg_option(options, (int64_t[]){(int64_t)heap});
            if (!repeats || at->s > 0)
                break;
        }
    }
}

bool sg_periodic_options(const sg_value_source *source, uint64_t heap, uint64_t value,
                         sg_options *options)
{
    const sg_game *game = source->game;
    const sg_period *period = &source->period;
    search at = {source, options, period->preperiod, period->period, .s = period->saltus};
    for (uint64_t n = 0; at.s > 0 && n < at.q + at.p; n++)
        at.largest = sg_max(at.largest, value_of(&at, n));

    uint64_t reach = sg_min(game->period.reach, heap - 1), counts = 0;
    if (game->period.leaves(game, heap) & 1 && value_of(&at, 0) == value)
        sg_option(options, (int64_t[]){0});
    if (game->period.leaves(game, game->period.reach + 1) & 2)
        list_single_heaps(&at, heap - 1 - reach, value);
    for (uint64_t taken = 0; taken <= reach; taken++)
        counts |= game->period.leaves(game, taken);
    for (int count = 1; count <= MOST_HEAPS; count++)
        for (uint64_t taken = 0; counts >> count & 1 && taken <= reach; taken++) {
            at.tries_left = MOST_TRIES + 4 * (at.q + at.p);
            uint64_t digit = game->period.leaves(game, taken);
            at.unequal = sg_digit_is_unequal(digit);
            if (digit >> count & 1)
                share(&at, 0, count, heap - taken, value);
        }
    return !at.gave_up;
}
