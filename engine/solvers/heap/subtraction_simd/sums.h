/* Trying the sum of two moves as a period, in all the lanes at once. */
#pragma once

#include "engine/solvers/heap/subtraction_simd/fill.h"

/* Sets of up to this many moves nearly always have such a period (Ward, arXiv:1606.04029), unless
 * the largest move is a sum of two. That only decides where to look first. */
enum { FEW_MOVES = 3 };

typedef struct {
    const sg_vector *table;
    int planes;
    int64_t rows, window; /* both in rows */
    int64_t back;         /* the sum is so many rows, */
    sg_vector shift;      /* and fewer than 128 heaps */
} trial;

/* In each lane, the last row that differs from the heaps a sum before it, and where it does. */
typedef struct {
    sg_vector row, heaps;
} last_change;

SG_INLINE uint64_t lanes_at_zero(sg_vector v)
{
    return sg_equal_words(v, (sg_vector){0});
}

SG_INLINE sg_vector changes_in_lanes(const trial *t, int plane, int64_t row)
{
    const sg_vector *here = t->table + row * t->planes + plane, *from = here - t->back * t->planes;
    sg_vector middle = from[-t->planes], shift = t->shift;
    return *here ^
           (sg_shift_up(*from, shift) | sg_shift_down(middle, 64 - shift) |
            sg_shift_up(middle, shift - 64) | sg_shift_down(from[-2 * t->planes], 128 - shift));
}

/* Zero in the lanes whose window also stood a sum earlier. */
SG_INLINE sg_vector changes_in_window(const trial *t)
{
    uint64_t start = 64 * (uint64_t)(t->rows - t->window);
    sg_vector changed = (sg_vector)(t->shift + 64 * (uint64_t)t->back > start);
    for (int64_t row = t->rows - t->window; row < t->rows; row++)
        for (int plane = 0; plane < t->planes; plane++)
            changed |= changes_in_lanes(t, plane, row);
    return changed;
}

/* Looks before the window, until it has each plane's change in the wanted lanes or reaches row 0.
 */
SG_INLINE void find_last_changes(const trial *t, uint64_t wanted, last_change *last)
{
    int64_t row = t->rows - t->window;
    sg_vector open[FEW_MOVES - 1];
    for (int plane = 0; plane < t->planes; plane++) {
        last[plane] = (last_change){(sg_vector){0} + (uint64_t)row, {0}};
        open[plane] = ~(sg_vector){0};
    }
    for (uint64_t left = wanted; left != 0 && row-- > 0;) {
        sg_vector any_open = {0};
        for (int plane = 0; plane < t->planes; plane++) {
            sg_vector changed = changes_in_lanes(t, plane, row);
            last[plane].row += open[plane];
            last[plane].heaps |= open[plane] & changed;
            any_open |= open[plane] &= (sg_vector)(changed == 0);
        }
        left &= ~lanes_at_zero(any_open);
    }
}

/* 0 if there is no change. */
SG_INLINE int64_t heap_after(const last_change *last, int lane)
{
    uint64_t heaps = last->heaps[lane];
    return (int64_t)(64 * last->row[lane] + sg_highest_bit(heaps | 1) + (heaps != 0));
}
