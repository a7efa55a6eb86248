/* Integer arithmetic that sizes and hashes need. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

__extension__ typedef unsigned __int128 sg_uint128;

#define SG_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Sizes saturate: a sum or product that overflows is SG_TOO_LARGE and stays so, and no allocation
 * of that size succeeds. */
#define SG_TOO_LARGE UINT64_MAX

static inline uint64_t sg_size_add(uint64_t a, uint64_t b)
{
    uint64_t sum;
    return __builtin_add_overflow(a, b, &sum) ? SG_TOO_LARGE : sum;
}

static inline uint64_t sg_size_mul(uint64_t a, uint64_t b)
{
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? SG_TOO_LARGE : product;
}

static inline uint64_t sg_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t sg_max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* Lowers a minimum that several threads share to this value, unless it is lower already. */
static inline void sg_atomic_lower(_Atomic uint64_t *least, uint64_t value)
{
    for (uint64_t old = *least; value < old && !atomic_compare_exchange_weak(least, &old, value);)
        continue;
}

static inline uint64_t sg_magnitude(int64_t n)
{
    return n < 0 ? -(uint64_t)n : (uint64_t)n;
}

/* -1, 0 or 1, as `a` is below, at or above `b`. */
static inline int sg_compare(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* Compares two uint64_t, for qsort. */
static inline int sg_ascending(const void *left, const void *right)
{
    return sg_compare(*(const uint64_t *)left, *(const uint64_t *)right);
}

static inline uint64_t sg_divide_up(uint64_t a, uint64_t b)
{
    return a / b + (a % b != 0);
}

/* Rounds down, as Lua does. The divisor is positive. */
static inline int64_t sg_floor_quotient(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

static inline uint64_t sg_gcd(uint64_t a, uint64_t b)
{
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Raises `first` to the least index below `end` at which `is_before`, an expression in `index`, is
 * false, or else to `end`. It must stay false from there on. */
#define SG_BISECT(first, end, index, is_before)                             \
    for (uint64_t sg_end = (end), index; (first) < sg_end;) {               \
        (index) = (first) + (sg_end - (first)) / 2;                         \
        (void)((is_before) ? ((first) = (index) + 1) : (sg_end = (index))); \
    }

/* Item i of an array of unsigned integers of 1, 2, 4 or 8 bytes. */
static inline uint64_t sg_integer_at(const void *values, unsigned width, uint64_t i)
{
    return width == 1   ? ((const uint8_t *)values)[i]
           : width == 2 ? ((const uint16_t *)values)[i]
           : width == 4 ? ((const uint32_t *)values)[i]
                        : ((const uint64_t *)values)[i];
}

/* The same, but the largest integer of the width, which marks an absent value, gives UINT64_MAX. */
static inline uint64_t sg_value_get(const void *values, unsigned width, uint64_t i)
{
    uint64_t value = sg_integer_at(values, width, i);
    return value == UINT64_MAX >> (64 - 8 * width) ? UINT64_MAX : value;
}

/* A value too large is cut to its low bytes, so an absent one stays absent. */
static inline void sg_value_set(void *values, unsigned width, uint64_t i, uint64_t value)
{
    if (width == 1)
        ((uint8_t *)values)[i] = (uint8_t)value;
    else if (width == 2)
        ((uint16_t *)values)[i] = (uint16_t)value;
    else if (width == 4)
        ((uint32_t *)values)[i] = (uint32_t)value;
    else
        ((uint64_t *)values)[i] = value;
}

/* Where share `part` begins when `count` items are cut into `parts` nearly equal ranges. */
static inline uint64_t sg_share_start(uint64_t count, int part, int parts)
{
    return (uint64_t)((sg_uint128)count * (unsigned)part / (unsigned)parts);
}

/* The SplitMix64 finaliser (Steele, Lea and Flood), a bijection. Checksums depend on it. */
static inline uint64_t sg_mix(uint64_t x)
{
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

#define SG_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

/* Folds one more word into a running hash. */
static inline uint64_t sg_hash_word(uint64_t hash, uint64_t word)
{
    return sg_mix(hash + SG_GOLDEN + word);
}

static inline uint64_t sg_hash_bytes(uint64_t hash, const void *bytes, uint64_t size)
{
    for (uint64_t i = 0; i < size; i++)
        hash = sg_hash_word(hash, ((const uint8_t *)bytes)[i]);
    return hash;
}

/* The next number of the seeded sequence in `state`, reduced to 0..bound-1. */
static inline uint64_t sg_random_below(uint64_t *state, uint64_t bound)
{
    *state += SG_GOLDEN;
    return (uint64_t)((sg_uint128)sg_mix(*state) * bound >> 64);
}
