#pragma once

#include "engine/base/bits.h"
#include "engine/base/integer.h"
#include "engine/base/vector.h"
#include "engine/solvers/heap/octal/kernel.h"
#include "engine/solvers/heap/octal/kernel_filter.h"

/* So many sums fit the registers. */
enum { MOST_VECTORS = 8, MOST_PAIRS = SG_VECTOR_BYTES == 64 ? 10 : 4 };

/* Calls an inline function with the width as a constant. */
#define FOR_WIDTH(width, function, ...)        \
    ((width) == 1   ? function(1, __VA_ARGS__) \
     : (width) == 2 ? function(2, __VA_ARGS__) \
                    : function(4, __VA_ARGS__))

SG_INLINE uint64_t item_below(const uint8_t *top, unsigned width, uint64_t i)
{
    return sg_integer_at(top - i * width, width, 0);
}

SG_INLINE void mark_items(unsigned width, const uint8_t *up, const uint8_t *down, uint64_t count,
                          uint8_t *seen)
{
#pragma GCC unroll 8
    for (uint64_t i = 0; i < count; i++)
        seen[sg_integer_at(up, width, i) ^ item_below(down, width, i)] = 1;
}

static void mark(const void *up, const void *down, unsigned width, uint64_t count, uint8_t *seen)
{
    FOR_WIDTH(width, mark_items, up, down, count, seen);
}

SG_INLINE sg_vector items_equal(unsigned width, sg_vector items, uint32_t value)
{
    return width == 1   ? (sg_vector)((sg_vector8)items == (uint8_t)value)
           : width == 2 ? (sg_vector)((sg_vector16)items == (uint16_t)value)
                        : (sg_vector)((sg_vector32)items == value);
}

SG_INLINE uint64_t match_items(unsigned width, const uint8_t *x, const uint8_t *y, uint64_t count,
                               uint32_t value)
{
    uint64_t i = 0, lanes = SG_VECTOR_BYTES / width;
    for (; i + 4 * lanes <= count; i += 4 * lanes) {
        sg_vector same[4];
        for (uint64_t k = 0; k < 4; k++) {
            uint64_t back = (i + (k + 1) * lanes - 1) * width;
            same[k] = items_equal(width, sg_load(x - back) ^ sg_load(y - back), value);
        }
        if (sg_equal_bytes(same[0] | same[1] | same[2] | same[3], (sg_vector){0}) == SG_ALL_BYTES)
            continue;
        uint64_t first = 0;
        for (uint64_t k = 4; k-- > 0;) {
            uint64_t bytes = sg_equal_bytes(same[k], ~(sg_vector){0});
            uint64_t lane = (k + 1) * lanes - 1 - sg_highest_bit(bytes | 1) / width;
            first = bytes ? lane : first;
        }
        return i + first;
    }
    while (i < count && (item_below(x, width, i) ^ item_below(y, width, i)) != value)
        i++;
    return i;
}

static uint64_t match(const void *x, const void *y, unsigned width, uint64_t count, uint32_t value)
{
    return FOR_WIDTH(width, match_items, x, y, count, value);
}

/* Unites with `any` the vectors at each of the starts. */
SG_INLINE void add_rows(sg_vector *any, size_t vectors, const uint8_t *base, const int32_t *starts,
                        uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        const uint8_t *row = base + starts[i];
        __asm__("" : "+r"(row)); /* or GCC computes each vector's address afresh */
        for (size_t v = 0; v < vectors; v++)
            any[v] |= sg_load(row + v * SG_VECTOR_BYTES);
    }
}

/* Moves bit b of each byte to b ^ by, for `by` of 1, 2 or 4. */
SG_INLINE sg_vector exchange_bits(sg_vector v, unsigned by)
{
    uint64_t lower = UINT64_MAX / ((1U << by) + 1);
    return (v >> by & lower) | (v & lower) << by;
}

/* A move with the code c takes bit b to b ^ c. It is cheaper to exchange the bits of the sums
 * instead, once for each c; after the whole Gray code they are back in place. */
SG_INLINE void add_group(uint8_t *options, size_t vectors, const uint8_t *plane,
                         const int32_t *offsets, const uint32_t *count)
{
    sg_vector any[MOST_VECTORS];
    for (size_t v = 0; v < vectors; v++)
        any[v] = sg_load(options + v * SG_VECTOR_BYTES);
#pragma GCC unroll 8
    for (unsigned step = 0; step < 8; offsets += count[step++]) {
        add_rows(any, vectors, plane, offsets, count[step]);
        for (size_t v = 0; v < vectors; v++)
            any[v] = exchange_bits(any[v], 1U << sg_lowest_bit((step + 1) | 4));
    }
    for (size_t v = 0; v < vectors; v++)
        sg_store(options + v * SG_VECTOR_BYTES, any[v]);
}

/* Plane by plane, since one plane of all the heaps within reach fits the nearest cache. */
SG_INLINE void gather(const sg_sieve *s, const sg_move_groups *moves, const uint8_t *from,
                      size_t first, size_t heaps, sg_block_options *options)
{
    size_t vectors = sg_min(heaps / SG_VECTOR_BYTES, MOST_VECTORS);
    for (unsigned plane = 0, planes = s->planes; plane < planes; plane++, from += s->stride)
        for (const sg_move_group *g = moves->group; g < moves->group + moves->groups; g++) {
            unsigned target = plane ^ g->plane;
            for (size_t at = first; target < planes && at < first + heaps;
                 at += vectors * SG_VECTOR_BYTES)
                add_group(options->plane[target] + at, vectors, from + at,
                          moves->offsets + g->first, g->count);
        }
}

static void gather_block(const sg_sieve *s, const sg_move_groups *moves, const uint8_t *planes,
                         sg_block_options *options)
{
    gather(s, moves, planes, 0, SG_GUESS_BLOCK, options);
}

static void gather_tile(const sg_sieve *s, const sg_move_groups *moves, const uint8_t *planes,
                        size_t at, sg_block_options *options)
{
    gather(s, moves, planes, at, SG_TILE, options);
}

/* The low half of a code picks a bit in a pair of planes, and the high half picks the pair. So one
 * load serves all the planes, at one AND and OR each: AVX-512 does both in one operation, and has
 * the registers for many sums. This does `pairs` pairs from the first, and adds those below
 * `planes`. */
SG_INLINE void combine_pairs(const sg_rare_move *moves, uint64_t count, const uint8_t *codes,
                             unsigned first, unsigned pairs, unsigned planes, uint8_t *options,
                             uint64_t stride)
{
    static const uint8_t bit_in[2][16] = {{1, 2, 4, 8, 16, 32, 64, 128},
                                          {[8] = 1, 2, 4, 8, 16, 32, 64, 128}};
    static const uint8_t only[31] = {[15] = 0xff};
    sg_vector any[2 * MOST_PAIRS] = {0};
    for (const sg_rare_move *move = moves; move < moves + count; move++) {
        sg_vector sum = (sg_vector)((sg_vector8)sg_load(codes - move->offset) ^ move->code);
        sg_vector8 low = (sg_vector8)sum & 15, high = (sg_vector8)(sum >> 4) & 15;
        sg_vector even = (sg_vector)sg_look_up(bit_in[0], low);
        sg_vector odd = (sg_vector)sg_look_up(bit_in[1], low);
#pragma GCC unroll 16
        for (size_t pair = 0; pair < pairs; pair++) {
            sg_vector here = (sg_vector)sg_look_up(only + 15 - sg_min(first + pair, 15), high);
            any[2 * pair] |= even & here;
            any[2 * pair + 1] |= odd & here;
        }
    }
#pragma GCC unroll 32
    for (unsigned i = 0; i < 2 * pairs; i++)
        if (2 * first + i < planes)
            sg_store(options + (2 * first + i) * stride,
                     any[i] | sg_load(options + (2 * first + i) * stride));
}

static void combine(const sg_rare_move *moves, uint64_t count, const uint8_t *codes, uint64_t heaps,
                    unsigned planes, uint8_t *options, uint64_t stride)
{
    for (uint64_t at = 0; at < heaps; at += SG_VECTOR_BYTES)
        for (unsigned first = 0; 2 * first < planes; first += MOST_PAIRS) {
            uint64_t pairs = sg_min((planes + 1) / 2 - first, MOST_PAIRS);
            if (pairs > 8)
                combine_pairs(moves, count, codes + at, first, MOST_PAIRS, planes, options + at,
                              stride);
            else if (pairs > 4)
                combine_pairs(moves, count, codes + at, first, 8, planes, options + at, stride);
            else
                combine_pairs(moves, count, codes + at, first, 4, planes, options + at, stride);
        }
}

typedef uint64_t code_set __attribute__((vector_size(SG_CODES / 8)));

SG_INLINE code_set option_of(const sg_sieve *s, const uint8_t *here, const sg_rare_move *move)
{
    code_set one;
    memcpy(&one, s->single[*(here - move->offset) ^ move->code], sizeof one);
    return one;
}

SG_INLINE code_set options_of(const sg_sieve *s, const uint8_t *here, const sg_rare_move *move,
                              uint64_t count)
{
    code_set options = {0}, others = {0}; /* two sums, so that an OR seldom waits for the last */
    const sg_rare_move *end = move + count;
    if (count % 2)
        options = option_of(s, here, move++);
    for (; move < end; move += 2) {
        others |= option_of(s, here, move);
        options |= option_of(s, here, move + 1);
    }
    return options | others;
}

static unsigned sieve(const sg_sieve *s, const sg_block_options *found, size_t at, uint8_t *codes)
{
    union {
        uint8_t plane[SG_CODE_PLANES];
        code_set set;
    } far[SG_TILE] = {0};
    for (unsigned plane = 0; plane < s->planes; plane++)
#pragma GCC unroll 8
        for (unsigned i = 0; i < SG_TILE; i++)
            far[i].plane[plane] = found->plane[plane][at + i];

    const sg_rare_move *near = s->near;
    uint64_t splits = s->near_splits, others = s->nears - splits, end = UINT64_C(8) * s->planes;
    unsigned echoes = s->echoes;
    for (unsigned k = 1; k < echoes; k++)
        for (unsigned i = 0; i < sg_min(s->echo[k], SG_TILE); i++)
            far[i].set |= options_of(s, codes + at + i - s->echo[k], near, splits);
    for (unsigned i = 0; i < SG_TILE; i++) {
        uint8_t *here = codes + at + i;
        code_set options = options_of(s, here, near, splits);
        for (unsigned k = 1; k < echoes && i + s->echo[k] < SG_TILE; k++)
            far[i + s->echo[k]].set |= options;
        options |= far[i].set | options_of(s, here, near + splits, others);
        uint64_t words[SG_CODES / 64];
        memcpy(words, &options, sizeof words);
        uint64_t code = sg_mex(words, SG_COUNT_OF(words));
        if (code >= end)
            return i;
        *here = (uint8_t)code;
    }
    return SG_TILE;
}

typedef uint16_t double_vector __attribute__((vector_size(2 * SG_VECTOR_BYTES)));

/* One vector's worth of answers, a byte each. */
SG_INLINE sg_vector compare_items(unsigned width, bool exceeding, const uint8_t *at, uint32_t value)
{
    if (width == 1) {
        sg_vector8 items = (sg_vector8)sg_load(at);
        return (sg_vector)(exceeding ? items > (uint8_t)value : items == (uint8_t)value);
    }
    union {
        sg_vector half[2];
        double_vector whole;
    } answers;
    for (size_t i = 0; i < 2; i++) {
        sg_vector16 items = (sg_vector16)sg_load(at + i * SG_VECTOR_BYTES);
        answers.half[i] =
            (sg_vector)(exceeding ? items > (uint16_t)value : items == (uint16_t)value);
    }
    return (sg_vector) __builtin_convertvector(answers.whole, sg_vector8);
}

SG_INLINE void compare(unsigned width, bool exceeding, const uint8_t *values, uint32_t value,
                       uint64_t *bits, uint64_t words)
{
    for (uint64_t w = 0; w < words; w++) {
        uint64_t word = 0;
        for (unsigned i = 0; i < 64; i += SG_VECTOR_BYTES) {
            sg_vector is = compare_items(width, exceeding, values + (64 * w + i) * width, value);
            word |= sg_equal_bytes(is, ~(sg_vector){0}) << i;
        }
        bits[w] = word;
    }
}

static void equal(const void *values, unsigned width, uint32_t value, uint64_t *bits,
                  uint64_t words)
{
    if (width == 1)
        compare(1, false, values, value, bits, words);
    else
        compare(2, false, values, value, bits, words);
}

static void exceed(const void *values, unsigned width, uint32_t value, uint64_t *bits,
                   uint64_t words)
{
    if (width == 1)
        compare(1, true, values, value, bits, words);
    else
        compare(2, true, values, value, bits, words);
}

static void enter(const sg_sieve *s, const uint8_t *codes, uint64_t count, uint8_t *planes)
{
    static const uint8_t bit_of[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint64_t stride = s->stride;
    for (unsigned k = 0, end = s->planes; k < s->echoes; k++)
        for (uint64_t i = 0; i < count; i += SG_VECTOR_BYTES) {
            sg_vector8 code = (sg_vector8)sg_load(codes + i), bit = sg_look_up(bit_of, code & 7);
            for (uint64_t past = count - i; past < SG_VECTOR_BYTES; past++)
                bit[past] = 0;
            uint8_t *to = planes + i + s->echo[k];
            for (unsigned plane = 0; plane < end; plane++, to += stride)
                sg_store(to, sg_load(to) | (sg_vector)(bit & (code >> 3 == (uint8_t)plane)));
        }
}

static void close_heaps(const uint8_t *plane, unsigned bit, uint64_t *open, uint64_t words)
{
    for (uint64_t w = 0; w < words; w++) {
        uint64_t lacking = 0;
        for (unsigned i = 0; i < 64; i += SG_VECTOR_BYTES) {
            sg_vector has = sg_load(plane + 64 * w + i) & UINT64_MAX / 255 << bit;
            lacking |= sg_equal_bytes(has, (sg_vector){0}) << i;
        }
        open[w] &= lacking;
    }
}

static void close_shifted(const uint8_t *rows, const int32_t *starts, uint64_t count,
                          unsigned shift, uint64_t *open, uint64_t words)
{
    uint64_t hit[SG_ROW_WORDS];
    for (uint64_t w = 0; w <= words; w += (uint64_t)MOST_VECTORS * SG_VECTOR_WORDS) {
        sg_vector any[MOST_VECTORS] = {0};
        add_rows(any, MOST_VECTORS, rows + 8 * w, starts, count);
        for (size_t v = 0; v < MOST_VECTORS; v++)
            sg_store(hit + w + v * SG_VECTOR_WORDS, any[v]);
    }
    for (uint64_t w = 0; w < words; w++)
        open[w] &= ~(hit[w] >> shift | hit[w + 1] << 1 << (63 - shift));
}

#define KERNEL                                                                                 \
    {                                                                                          \
        SG_VECTOR_BYTES, mark, match, gather_block, gather_tile, combine, sieve, enter, equal, \
            exceed, close_heaps, close_shifted, mark_rests, copy_forms, filter                 \
    }
