/* Proving the period of the game in one lane.
 *
 * The last max(S) heaps of the planes decide all that follows. So if the window of the last rows
 * also stood p heaps earlier, p is a period, and the least period is the least such p. */
#pragma once

#include "engine/base/bits.h"
#include "engine/base/vector.h"
#include "engine/solvers/heap/subtraction_simd/group.h"

enum { ANCHORS = 8 };

typedef struct {
    const uint64_t *words; /* this lane's word of plane 0 in row 0 */
    int planes;
    int64_t rows, window; /* both in rows */
} sequence;

SG_INLINE uint64_t word_at(const sequence *s, int plane, int64_t row)
{
    return s->words[(row * s->planes + plane) * SG_VECTOR_WORDS];
}

/* The 64 heaps that begin `offset` after a row does. Either may be negative. */
SG_INLINE uint64_t heaps_from(const sequence *s, int plane, int64_t row, int64_t offset)
{
    row += offset >> 6;
    uint64_t low = word_at(s, plane, row), high = word_at(s, plane, row + 1);
    return low >> (offset & 63) | high << 1 << (~offset & 63);
}

/* The heaps of a row that differ from those `distance` before them. */
SG_INLINE uint64_t changes(const sequence *s, int plane, int64_t row, int64_t distance)
{
    return word_at(s, plane, row) ^ heaps_from(s, plane, row, -distance);
}

SG_INLINE int64_t window_start(const sequence *s)
{
    return 64 * (s->rows - s->window);
}

SG_INLINE bool recurs(const sequence *s, int64_t distance)
{
    if (distance > window_start(s) || changes(s, 0, s->rows - 1, distance) != 0)
        return false;
    for (int plane = 0; plane < s->planes; plane++) {
        uint64_t changed = 0;
        for (int64_t row = s->rows - s->window; row < s->rows; row++)
            changed |= changes(s, plane, row, distance);
        if (changed != 0)
            return false;
    }
    return true;
}

/* The least period divides every other, so it is reached by dropping prime factors. */
SG_INLINE int64_t least_period(const sequence *s, const sg_lane_table *table, int64_t period)
{
    for (int64_t i = 0, divisor; (divisor = table->over_prime[period][i]) != 0;)
        if (recurs(s, divisor))
            period = divisor;
        else
            i++;
    return period;
}

/* Picks heaps of the window on both sides of the last changes in plane 0. Few stretches of the
 * sequence agree with it there, however long its runs are. */
static inline int pick_anchors(const sequence *s, int64_t *anchors)
{
    int count = 0;
    for (int64_t row = s->rows - 1; row >= s->rows - s->window; row--) {
        uint64_t edges = changes(s, 0, row, 1) & ~UINT64_C(1);
        for (; edges != 0 && count < ANCHORS; edges &= edges - 1) {
            anchors[count++] = 64 * row + sg_lowest_bit(edges);
            anchors[count++] = 64 * row + sg_lowest_bit(edges) - 1;
        }
    }
    return count;
}

/* The least distance at which the window recurs, or 0. Tries 64 distances at a time. */
static inline int64_t search_period(const sequence *s)
{
    int64_t anchors[ANCHORS];
    uint64_t opposite[ANCHORS];
    int count = pick_anchors(s, anchors);
    for (int i = 0; i < count; i++)
        opposite[i] = (heaps_from(s, 0, 0, anchors[i]) & 1) - 1;
    for (int64_t farthest = 64; farthest <= window_start(s); farthest += 64) {
        uint64_t alike = UINT64_MAX; /* bit j stands for the distance farthest - j */
        for (int i = 0; i < count; i++)
            alike &= heaps_from(s, 0, -(farthest >> 6), anchors[i]) ^ opposite[i];
        for (; alike != 0; alike ^= UINT64_C(1) << sg_highest_bit(alike)) {
            int64_t distance = farthest - sg_highest_bit(alike);
            if (recurs(s, distance))
                return distance;
        }
    }
    return 0;
}

/* The least heap from which a plane has the period, or `floor` if that is greater. */
SG_INLINE int64_t periodic_from(const sequence *s, int plane, int64_t period, int64_t floor)
{
    for (int64_t row = s->rows - s->window - 1; 64 * row + 64 - period > floor; row--) {
        uint64_t changed = changes(s, plane, row, period);
        if (changed != 0) {
            int64_t heap = 64 * row + sg_highest_bit(changed) + 1 - period;
            return heap > floor ? heap : floor;
        }
    }
    return floor;
}

/* Where the planes begin at heap 1. The row before them ends in heap 0. */
SG_INLINE int64_t least_sink_preperiod(const sequence *s, int64_t period)
{
    int64_t place = -1;
    for (int plane = 0; plane < s->planes; plane++)
        place = periodic_from(s, plane, period, place);
    return place + 1;
}

/* Value 1 is plane 0 delayed by `lag` heaps, and so settles that much later. */
SG_INLINE int64_t least_preperiod(const sequence *s, int64_t period, int64_t lag)
{
    int64_t preperiod = periodic_from(s, 0, period, -lag) + lag;
    for (int plane = 1; plane < s->planes; plane++)
        preperiod = periodic_from(s, plane, period, preperiod);
    return preperiod;
}
