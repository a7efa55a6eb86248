/* Rare and common values (Winning Ways, chapter 4).
 *
 * A value is common when it has an odd number of bits under a mask, and otherwise rare. So a split
 * has a common value exactly when one of its parts is rare. That stays true if the classes change
 * places on every other heap, provided that all splits remove an even number of tokens and the odd
 * heaps are the exchanged ones, or the other way round. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    uint64_t bits; /* not 0 */
    sg_exchange exchange;
} sg_mask;

static inline bool sg_is_common(sg_mask mask, uint64_t value, uint64_t heap)
{
    bool exchanged = mask.exchange == (heap % 2 ? SG_EXCHANGE_ODD : SG_EXCHANGE_EVEN);
    return __builtin_parityll(value & mask.bits) != exchanged;
}

/* Dropping the lowest bit of the mask from a value keeps nim-sums, and the order within each class.
 * What remains is the value's code. The value must be below 512. */
static inline uint8_t sg_code_of(sg_mask mask, uint64_t value)
{
    uint16_t below = (uint16_t)((mask.bits - 1) & ~mask.bits), small = (uint16_t)value;
    return (uint8_t)((small & below) | (small >> 1 & ~below));
}

/* Walsh and Hadamard's: entry m becomes the sum of the entries i, negated where i & m has an odd
 * number of bits. */
void sg_walsh_transform(int64_t *entries, uint64_t count);

/* The mask that leaves the fewest heaps rare: of several, the least without an exchange if there is
 * one, or else the least. counts[2v] and counts[2v + 1] are the even and the odd heaps of value v,
 * for v below `limit`, a power of two from 2 up. */
sg_status sg_best_mask(const uint64_t *counts, uint64_t limit, sg_exchange allowed, sg_mask *mask,
                       uint64_t *rare_heaps, sg_error *error);
