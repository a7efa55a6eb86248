/* Bit sets: v belongs to a set when bit v % 64 of word v / 64 is 1. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline uint64_t sg_words_for(uint64_t bits)
{
    return bits / 64 + (bits % 64 != 0);
}

static inline bool sg_bit_test(const uint64_t *set, uint64_t v)
{
    return set[v / 64] >> v % 64 & 1;
}

static inline void sg_bit_set(uint64_t *set, uint64_t v)
{
    set[v / 64] |= UINT64_C(1) << v % 64;
}

static inline void sg_bit_clear(uint64_t *set, uint64_t v)
{
    set[v / 64] &= ~(UINT64_C(1) << v % 64);
}

/* A word with its lowest `count` bits set, for any count. */
static inline uint64_t sg_low_bits(uint64_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static inline unsigned sg_popcount(uint64_t word)
{
    return (unsigned)__builtin_popcountll(word);
}

/* The word must not be 0, here and in sg_highest_bit. */
static inline unsigned sg_lowest_bit(uint64_t word)
{
    return (unsigned)__builtin_ctzll(word);
}

static inline unsigned sg_highest_bit(uint64_t word)
{
    return 63 - (unsigned)__builtin_clzll(word);
}

/* The least power of two that exceeds n, which is below 2^63. */
static inline uint64_t sg_power_of_two_above(uint64_t n)
{
    return n == 0 ? 1 : UINT64_C(2) << sg_highest_bit(n);
}

/* A loop in which `v` takes each member of a set of one word, in rising order. */
#define SG_FOR_BITS(v, word)                                                                     \
    for (uint64_t v##_rest = (word), (v) = 0; v##_rest && ((v) = sg_lowest_bit(v##_rest), true); \
         v##_rest &= v##_rest - 1)

/* The least non-negative integer outside the set; 64 * words if the set is full. */
static inline uint64_t sg_mex(const uint64_t *set, uint64_t words)
{
    for (uint64_t w = 0; w < words; w++)
        if (set[w] != UINT64_MAX)
            return 64 * w + sg_lowest_bit(~set[w]);
    return 64 * words;
}
