/* A run of heaps is solved one value at a time: of the heaps whose value is at least g, those with
 * no option of value g take it. The work grows with the values that occur, and the outcomes are
 * the first round alone. */
#pragma once

#include "engine/base/bits.h"
#include "engine/base/integer.h"
#include "engine/base/vector.h"
#include "engine/solvers/heap/subtraction/stream.h"

enum { SIEVE_HEAPS = 64, SIEVE_VECTORS = SIEVE_HEAPS / SG_VECTOR_BYTES };
enum { PROBES = 64, PROBES_AT_ONCE = 8 };

/* 0xff for each byte from `at` that equals the value, and 0 for the others. */
SG_INLINE sg_vector8 bytes_equal(const uint8_t *at, uint8_t value)
{
    return (sg_vector8)((sg_vector8)sg_load(at) == value);
}

/* No move is shorter than the vector, so its heaps do not depend on each other. */
SG_INLINE void solve_vector(sg_move_set set, bool outcomes, uint8_t *at)
{
    sg_vector8 values = {0}, undecided = ~values;
    uint8_t value = 0;
    do {
        sg_vector8 reaches = {0};
        for (uint32_t i = 0; i < set.count; i++)
            reaches |= bytes_equal(at - set.move[i], value);
        undecided &= reaches;
        values -= undecided;
        value++;
    } while (!outcomes && sg_any_bit((sg_vector)undecided));
    sg_store(at, (sg_vector)values);
}

/* A bit for each heap of the sieve that has no option of this value among the earlier heaps. */
SG_INLINE uint64_t lacking(sg_move_set set, const uint8_t *at, uint8_t value)
{
    sg_vector8 reaches[SIEVE_VECTORS] = {0};
    for (uint32_t i = 0; i < set.count; i++)
#pragma GCC unroll 4
        for (size_t v = 0; v < SIEVE_VECTORS; v++)
            reaches[v] |= bytes_equal(at + v * SG_VECTOR_BYTES - set.move[i], value);
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (size_t v = 0; v < SIEVE_VECTORS; v++)
        bits |= sg_equal_bytes((sg_vector)reaches[v], (sg_vector){0}) << v * SG_VECTOR_BYTES;
    return bits;
}

/* The lowest candidate for a value takes it, and rules out those that a short move separates from
 * it. `near` has bit 0 and a bit for each such move. */
SG_INLINE void sieve(sg_move_set set, bool outcomes, uint64_t near, uint8_t *at)
{
    uint8_t values[SIEVE_HEAPS], value = 0;
    memset(values, 1, sizeof values);
    memset(at, SG_NO_HEAP, sizeof values);
    uint64_t undecided = UINT64_MAX;
    do {
        for (uint64_t candidates = undecided & lacking(set, at, value); candidates != 0;) {
            unsigned heap = sg_lowest_bit(candidates);
            values[heap] = value;
            undecided &= ~(UINT64_C(1) << heap);
            candidates &= ~(near << heap);
        }
        value++;
    } while (!outcomes && undecided != 0);
    memcpy(at, values, sizeof values);
}

static void extend(sg_stream *stream, uint8_t *values, uint64_t count)
{
    sg_move_set set = stream->rules->set;
    bool outcomes = stream->outcomes;
    if (set.move[0] >= SG_VECTOR_BYTES) {
        for (uint64_t n = 0; n < count; n += SG_VECTOR_BYTES)
            solve_vector(set, outcomes, values + n);
        return;
    }
    uint64_t near = 1;
    for (uint32_t i = 0; i < set.count && set.move[i] < SIEVE_HEAPS; i++)
        near |= UINT64_C(1) << set.move[i];
    for (uint64_t n = 0; n < count; n += SIEVE_HEAPS)
        sieve(set, outcomes, near, values + n);
}

/* The probes follow the golden ratio, so that they keep in step with no short period. */
static uint64_t skip(const uint8_t *text, uint64_t starts, const uint8_t *pattern, uint64_t size)
{
    uint64_t probe[PROBES];
    sg_vector8 wanted[PROBES];
    for (uint64_t i = 0; i < PROBES; i++) {
        probe[i] = (uint64_t)((sg_uint128)(i * SG_GOLDEN) * size >> 64);
        wanted[i] = (sg_vector8){0} + pattern[probe[i]];
    }
    for (uint64_t start = 0; start < starts; start += SG_VECTOR_BYTES) {
        sg_vector8 differs = {0};
        uint64_t alive = 1;
        for (size_t first = 0; first < PROBES && alive != 0; first += PROBES_AT_ONCE) {
#pragma GCC unroll 8
            for (size_t i = first; i < first + PROBES_AT_ONCE; i++)
                differs |= (sg_vector8)sg_load(text + start + probe[i]) ^ wanted[i];
            alive = sg_equal_bytes((sg_vector)differs, (sg_vector){0});
        }
        if (alive != 0)
            return sg_min(start + sg_lowest_bit(alive), starts);
    }
    return starts;
}
