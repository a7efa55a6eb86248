/* Extending the sequences of a group of games, 64 heaps at a time.
 *
 * A heap has value v when it has no lower value and no option of value v, so each value's bit set,
 * its plane, follows from the lower planes and its own past. Two values need no plane: a heap has
 * value 1 exactly when the least move takes it to value 0 (Ferguson's pairing property), and with
 * k moves the heaps left over have value k. Plane 0 is value 0, and plane i > 0 is value i + 1.
 *
 * Pairing fails where a move may overshoot 0. There plane i is value i, and the planes begin at
 * heap 1, after rows of the value 0. */
#pragma once

#include "engine/base/bits.h"
#include "engine/base/integer.h"
#include "engine/base/vector.h"
#include "engine/solvers/heap/subtraction_simd/group.h"

#include <stddef.h>

/* Beyond this many shifts for a word, placing its heaps one by one is quicker. */
enum { MOST_SHIFTS = 40 };

typedef struct {
    sg_vector shift[SG_LANE_MOVES]; /* each move is whole rows and this many heaps */
    ptrdiff_t back[SG_LANE_MOVES];  /* those rows, in vectors */

    int short_moves, doublings, rounds;
    bool one_by_one;
    sg_vector reach; /* bit 0, and a bit for each short move */
} recurrence;

static inline unsigned least_in_lanes(const uint64_t *move)
{
    uint64_t least = move[0];
    for (int lane = 1; lane < SG_VECTOR_WORDS; lane++)
        least = sg_min(least, move[lane]);
    return (unsigned)least;
}

SG_INLINE void prepare_recurrence(const sg_lane_group *group, int moves, int planes,
                                  recurrence *rule)
{
    const sg_vector one = (sg_vector){0} + 1;
    rule->short_moves = 0;
    rule->reach = one;
    for (int m = 0; m < moves; m++) {
        rule->shift[m] = sg_load(group->move[m]) & 63;
        rule->back[m] = (ptrdiff_t)(group->move[m][0] / 64) * planes;
        rule->short_moves += rule->back[m] == 0;
        rule->reach |= sg_shift_up(one, sg_load(group->move[m]));
    }
    rule->doublings = 5 - (int)sg_highest_bit(least_in_lanes(group->move[0]));
    rule->rounds = rule->short_moves > 1 ? (int)(63 / least_in_lanes(group->move[1])) : 0;
    rule->one_by_one = rule->rounds * (rule->short_moves + 2 * rule->doublings) > MOST_SHIFTS;
}

/* These are apart from the recurrence so that a caller can make them constants. */
typedef struct {
    int moves, planes;
    int short_moves; /* those below 64, which act within a word */
    bool overshoots;
} sizes;

/* The heaps of the word at `here` from which move m leads into an earlier word of the same plane.
 * Waiting for the last of them to come back from memory would hold up every row. */
SG_INLINE sg_vector reaching(const recurrence *rule, sizes n, const sg_vector *here, sg_vector last,
                             int m)
{
    if (m < n.short_moves)
        return sg_shift_down(last, 64 - rule->shift[m]);
    const sg_vector *from = here - rule->back[m];
    return sg_shift_up(from[0], rule->shift[m]) |
           sg_shift_down(from[-n.planes], 64 - rule->shift[m]);
}

/* Solves x(n) = open(n) and not x(n - a), for the least move a: in each run of open heaps a apart,
 * x takes every other one from the first. The stride doubles until it spans the word. */
SG_INLINE sg_vector alternate(const recurrence *rule, sg_vector open)
{
    sg_vector stride = rule->shift[0], before = sg_shift_up(open, stride);
    sg_vector taken = open & ~before, linked = open & before;
    for (int i = 0; i < rule->doublings; i++) {
        stride += stride;
        taken |= linked & sg_shift_up(taken, stride);
        linked &= sg_shift_up(linked, stride);
    }
    return taken;
}

static inline sg_vector take_one_by_one(sg_vector reach, sg_vector open)
{
    sg_vector taken = {0};
    for (int lane = 0; lane < SG_VECTOR_WORDS; lane++) {
        uint64_t word = 0;
        for (uint64_t left = open[lane]; left != 0; left &= ~(reach[lane] << sg_lowest_bit(left)))
            word |= left & -left;
        taken[lane] = word;
    }
    return taken;
}

/* Of the open heaps of a word, those with no short move to another that is taken. With b the
 * second move, the first b heaps are right at once and each round settles b more. */
SG_INLINE sg_vector take(const recurrence *rule, int short_moves, sg_vector open)
{
    if (short_moves <= 1)
        return short_moves == 0 ? open : alternate(rule, open);
    if (rule->one_by_one)
        return take_one_by_one(rule->reach, open);
    sg_vector taken = alternate(rule, open);
    for (int round = 0; round < rule->rounds; round++) {
        sg_vector barred = sg_shift_up(taken, rule->shift[1]);
        for (int m = 2; m < short_moves; m++)
            barred |= sg_shift_up(taken, rule->shift[m]);
        taken = alternate(rule, open & ~barred);
    }
    return taken;
}

SG_INLINE sg_vector fill_word(const recurrence *rule, sizes n, sg_vector *here, sg_vector last,
                              sg_vector lower)
{
#pragma GCC unroll 3
    for (int m = n.moves; m-- > 0;)
        lower |= reaching(rule, n, here, last, m);
    return *here = take(rule, n.short_moves, ~lower);
}

SG_INLINE void fill_sized(const recurrence *restrict rule, sizes n, sg_vector *restrict table,
                          int64_t first, int64_t end)
{
    sg_vector last[SG_LANE_MOVES];
    for (int plane = 0; plane < n.planes; plane++)
        last[plane] = table[(first - 1) * n.planes + plane];
    for (sg_vector *row = table + first * n.planes; row < table + end * n.planes; row += n.planes) {
        sg_vector lower = n.overshoots ? (sg_vector){0} : reaching(rule, n, row, last[0], 0);
        lower |= last[0] = fill_word(rule, n, row, last[0], (sg_vector){0});
        if (n.short_moves > 0 && !n.overshoots)
            lower |= sg_shift_up(last[0], rule->shift[0]);
        for (int plane = 1; plane < n.planes; plane++)
            lower |= last[plane] = fill_word(rule, n, row + plane, last[plane], lower);
    }
}

SG_INLINE void fill_rows(const recurrence *rule, int moves, int planes, bool overshoots,
                         sg_vector *table, int64_t first, int64_t end)
{
    if (rule->short_moves == 0)
        fill_sized(rule, (sizes){moves, planes, 0, overshoots}, table, first, end);
    else if (rule->short_moves == 1)
        fill_sized(rule, (sizes){moves, planes, 1, overshoots}, table, first, end);
    else
        fill_sized(rule, (sizes){moves, planes, rule->short_moves, overshoots}, table, first, end);
}
