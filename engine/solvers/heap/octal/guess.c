#include "engine/solvers/heap/octal/guess.h"

#include "engine/base/bits.h"

#include <string.h>

enum {
    LEAST_SHARED = 256, /* rare heaps that make guessing worth sharing */
    MOST_SHARING = 8,   /* threads: each more leaves more of the moves to the serial half */
    PLANES_A_DIGIT = 5, /* from which combining codes is quicker than gathering planes */
    FARTHEST_PLANES = 1 << 21,
};

/* Moves that reach back past a tile. Some are served by the planes, and the rest by the codes. */
typedef struct {
    sg_buffer gathered, combined; /* of sg_rare_move */
    sg_buffer offsets;
    sg_move_groups groups; /* of those gathered */
} band;

struct sg_guesser {
    sg_sieve sieve;
    const sg_heaps *heaps;
    uint8_t code_of[SG_SMALL_VALUES];
    uint16_t value_of[2][SG_CODES]; /* at an even and at an odd heap */
    sg_buffer near, distant; /* the moves within a tile, and those that reach too far for a band */
    band inner, outer;       /* moves shorter than a block or the lag, and the rest */
    sg_buffer planes, codes;
    uint64_t reach, code_reach; /* how many heaps before the first guess each begins */
    uint64_t lag;
};

#define BUFFERS_OF(g)                                                                              \
    {                                                                                              \
        &(g)->near, &(g)->distant, &(g)->planes, &(g)->codes, &(g)->inner.gathered,                \
            &(g)->inner.combined, &(g)->inner.offsets, &(g)->outer.gathered, &(g)->outer.combined, \
            &(g)->outer.offsets                                                                    \
    }

sg_status sg_guesser_open(const sg_heaps *heaps, sg_arena *arena, sg_guesser **guesser,
                          sg_error *error)
{
    sg_guesser *g;
    SG_NEW(arena, g, 1, error);
    g->heaps = heaps;
    for (unsigned code = 0; code < SG_CODES; code++)
        sg_bit_set(g->sieve.single[code], code);
    sg_buffer *buffers[] = BUFFERS_OF(g);
    for (size_t i = 0; i < SG_COUNT_OF(buffers); i++)
        SG_TRY(sg_buffers_own(arena, error, buffers[i]));
    *guesser = g;
    return SG_OK;
}

static void number_values(sg_guesser *g)
{
    sg_mask mask = g->heaps->mask;
    uint64_t below = sg_low_bits(sg_lowest_bit(mask.bits));
    for (uint64_t value = 0; value < SG_SMALL_VALUES; value++) {
        uint8_t code = g->code_of[value] = sg_code_of(mask, value);
        for (unsigned parity = 0; parity < 2; parity++)
            if (sg_is_common(mask, value, parity))
                g->value_of[parity][code] = (uint16_t)value;
    }
    g->sieve.planes = g->code_of[g->heaps->largest | (2 * below + 1)] / 8U + 1;
}

static void add_move(const sg_guesser *g, sg_buffer *list, uint64_t offset, uint64_t value)
{
    sg_buffer_append(list, &(sg_rare_move){offset, g->code_of[value]}, sizeof(sg_rare_move));
}

/* The codes serve one digit at a time, and only where no rare heap is in reach, but they serve all
 * the planes at once. */
static bool should_combine(const sg_guesser *g, uint64_t offset)
{
    const sg_heaps *h = g->heaps;
    return h->kernel->vector_bytes == 64 && g->sieve.planes >= PLANES_A_DIGIT * h->splits &&
           offset < h->length - sg_heaps_last_rare(h);
}

static void add_splits(sg_guesser *g, sg_rare_heap rare)
{
    const sg_heaps *h = g->heaps;
    /* The planes take many bytes a heap, so they reach back only so far. */
    uint64_t farthest =
        sg_max(sg_min(h->kept / 4, FARTHEST_PLANES), (uint64_t)SG_GUESS_BLOCK * MOST_SHARING);
    uint64_t shortest = rare.heap + h->splitting[0];
    uint64_t longest = rare.heap + h->splitting[h->splits - 1];
    if (shortest < SG_TILE) {
        add_move(g, &g->near, shortest, rare.value);
        return;
    }
    sg_buffer *list = &g->distant;
    if (shortest <= farthest) {
        band *in = shortest < sg_max(g->lag, SG_GUESS_BLOCK) ? &g->inner : &g->outer;
        g->code_reach = sg_max(g->code_reach, longest);
        if (!should_combine(g, longest)) {
            add_move(g, &in->gathered, shortest, rare.value);
            g->reach = sg_max(g->reach, longest);
            return;
        }
        list = &in->combined;
    }
    for (unsigned k = 0; k < h->splits; k++)
        add_move(g, list, rare.heap + h->splitting[k], rare.value);
}

static void list_moves(sg_guesser *g)
{
    const sg_heaps *h = g->heaps;
    const sg_rare_heap *rare = h->rare.data;
    g->reach = 0;
    g->code_reach = SG_RECENT;
    for (uint64_t i = h->splits ? sg_heaps_rare_count(h) : 0; i-- > 0;)
        add_splits(g, rare[i]);
    g->sieve.near_splits = g->near.size / sizeof(sg_rare_move);
    g->sieve.echoes = h->splits;
    for (unsigned k = 0; k < h->splits; k++)
        g->sieve.echo[k] = (uint8_t)(h->splitting[k] - h->splitting[0]);
    for (unsigned taken = h->code->last; taken > 0; taken--)
        if (h->code->digit[taken] & SG_LEAVES_ONE &&
            (h->mask.exchange == SG_EXCHANGE_NONE || taken % 2 == 0))
            add_move(g, &g->near, taken, 0);
    g->sieve.near = g->near.data;
    g->sieve.nears = g->near.size / sizeof(sg_rare_move);
}

/* The code's plane, and then the step of the Gray code at which its lowest three bits come. */
static unsigned turn_of(unsigned code)
{
    return code ^ (code % 8 >> 1) ^ (code % 8 >> 2);
}

static void group_moves(band *into)
{
    const sg_rare_move *moves = into->gathered.data;
    uint64_t count = into->gathered.size / sizeof *moves;
    uint32_t place[SG_CODES] = {0}, total = 0;
    for (uint64_t i = 0; i < count; i++)
        place[turn_of(moves[i].code)]++;
    sg_move_groups *s = &into->groups;
    s->groups = 0;
    for (uint32_t plane = 0; plane < SG_CODE_PLANES; plane++) {
        sg_move_group group = {.plane = plane, .first = total};
        for (unsigned step = 0; step < 8; step++) {
            group.count[step] = place[8 * plane + step];
            place[8 * plane + step] = total += group.count[step];
        }
        if (total > group.first)
            s->group[s->groups++] = group;
    }
    int32_t *offsets = sg_buffer_extend(&into->offsets, total * sizeof *offsets);
    s->offsets = offsets;
    for (uint64_t i = 0; offsets && i < count; i++)
        offsets[--place[turn_of(moves[i].code)]] = -(int32_t)moves[i].offset;
}

static uint8_t *block_at(const sg_guesser *g, uint64_t first)
{
    return (uint8_t *)g->planes.data + g->reach + first;
}

static uint8_t *codes_at(const sg_guesser *g, uint64_t first)
{
    return (uint8_t *)g->codes.data + g->code_reach + first;
}

/* A rare heap has no bit in the planes, because two rare parts make a rare value. */
static void fill_planes(sg_guesser *g)
{
    const sg_heaps *h = g->heaps;
    const sg_rare_heap *rare = h->rare.data;
    memset(g->planes.data, 0, g->planes.size);
    for (uint64_t i = sg_heaps_rare_count(h), end = 0; end < g->reach;) {
        uint64_t next_rare = i > 0 ? h->length - rare[--i].heap : UINT64_MAX;
        uint64_t back = sg_min(next_rare - 1, g->reach);
        h->kernel->enter(&g->sieve, codes_at(g, 0) - back, back - end, block_at(g, 0) - back);
        end = next_rare;
    }
}

sg_status sg_guesser_start(sg_guesser *g, uint64_t count, int threads, sg_error *error)
{
    const sg_heaps *h = g->heaps;
    sg_buffer *buffers[] = BUFFERS_OF(g);
    for (size_t i = 0; i < SG_COUNT_OF(buffers); i++)
        buffers[i]->size = 0;
    bool shared = threads > 1 && h->splits && sg_heaps_rare_count(h) >= LEAST_SHARED;
    g->lag = shared ? SG_GUESS_BLOCK * sg_min((uint64_t)threads, MOST_SHARING) : 0;
    number_values(g);
    list_moves(g);
    group_moves(&g->inner);
    group_moves(&g->outer);
    /* An odd number of cache lines. */
    g->sieve.stride = ((g->reach + count + SG_GUESS_BLOCK + SG_RECENT) | 127) + 65;
    sg_buffer_extend(&g->codes, g->code_reach + count + SG_GUESS_BLOCK + SG_TILE);
    sg_buffer_extend(&g->planes, g->sieve.planes * g->sieve.stride);
    for (size_t i = 0; i < SG_COUNT_OF(buffers); i++)
        SG_TRY(sg_buffer_status(buffers[i], error));
    sg_heaps_encode(h, h->length - g->code_reach, g->code_reach, g->codes.data);
    if (g->reach > 0)
        fill_planes(g);
    return SG_OK;
}

uint64_t sg_guesser_lag(const sg_guesser *g)
{
    return g->lag;
}

static void add_distant_move(const sg_guesser *g, uint64_t first, sg_rare_move move,
                             sg_block_options *options)
{
    uint64_t n = g->heaps->length + first - move.offset;
    const uint8_t *values = sg_heaps_address(g->heaps, n);
    unsigned width = g->heaps->width;
    for (uint64_t i = 0; i < SG_GUESS_BLOCK; i++) {
        uint64_t value = sg_integer_at(values, width, i);
        unsigned own = g->code_of[value], code = own ^ move.code;
        if (g->value_of[(n + i) % 2][own] == value)
            options->plane[code / 8][i] |= (uint8_t)(1U << code % 8);
    }
}

static void combine(const sg_guesser *g, const band *moves, uint64_t first, uint64_t count,
                    uint8_t *options)
{
    if (moves->combined.size > 0)
        g->heaps->kernel->combine(moves->combined.data, moves->combined.size / sizeof(sg_rare_move),
                                  codes_at(g, first), count, g->sieve.planes, options,
                                  SG_GUESS_BLOCK);
}

void sg_guess_begin(const sg_guesser *g, uint64_t first, sg_block_options *options)
{
    memset(options, 0, g->sieve.planes * sizeof *options->plane);
    combine(g, &g->outer, first, SG_GUESS_BLOCK, options->plane[0]);
    g->heaps->kernel->gather_block(&g->sieve, &g->outer.groups, block_at(g, first), options);
    for (uint64_t k = 0; k < g->distant.size / sizeof(sg_rare_move); k++)
        add_distant_move(g, first, ((const sg_rare_move *)g->distant.data)[k], options);
}

static unsigned finish_tile(sg_guesser *g, uint64_t block, size_t at, sg_block_options *options)
{
    const sg_heaps *h = g->heaps;
    combine(g, &g->inner, block + at, SG_TILE, options->plane[0] + at);
    h->kernel->gather_tile(&g->sieve, &g->inner.groups, block_at(g, block), at, options);
    unsigned count = h->kernel->sieve(&g->sieve, options, at, codes_at(g, block)), width = h->width;
    const uint8_t *codes = codes_at(g, block + at);
    if (g->reach > 0)
        h->kernel->enter(&g->sieve, codes, SG_TILE, block_at(g, block + at));
    uint64_t first = h->length + block + at;
    void *values = sg_heaps_address(h, first);
    for (uint64_t i = 0; i < count; i++)
        sg_value_set(values, width, i, g->value_of[(first + i) % 2][codes[i]]);
    return count;
}

unsigned sg_guess_finish(sg_guesser *g, uint64_t first, sg_block_options *options)
{
    unsigned done = 0;
    for (unsigned at = 0; at < SG_GUESS_BLOCK && done == at; at += SG_TILE)
        done += finish_tile(g, first, at, options);
    return done;
}
