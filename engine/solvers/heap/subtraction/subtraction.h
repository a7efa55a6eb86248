/* Games on one heap whose moves remove a number from a finite set. The values of the last max(S)
 * heaps, the window, decide all later ones. */
#pragma once

#include <stdint.h>

enum { SG_LARGEST_MOVE = 1 << 24, SG_MOST_MOVES = 1 << 16 };

/* The shape: at least one move, ascending from 1 or more, within the limits above. */
typedef struct {
    const uint32_t *move;
    uint32_t count;
} sg_move_set;

static inline uint64_t sg_largest_move(const sg_move_set *set)
{
    return set->move[set->count - 1];
}

/* A window that recurs proves a period, on preperiod + period + max(S) heaps. The game's rules must
 * be its sg_move_set. */
extern const struct sg_theorem sg_window_theorem;

/* Grundy values or P-positions, in O(max S) memory. */
extern const struct sg_solver sg_subtraction_solver;

/* The least period and preperiod (period/search.h), in O(max S) memory. */
extern const struct sg_solver sg_subtraction_search;
