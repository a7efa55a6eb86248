/* The rules of games on one heap, as data that solvers and theorems share. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SG_LARGEST_MOVE = 1 << 24, SG_MOST_MOVES = 1 << 16 };

/* A subtraction set: at least one move, ascending from 1 or more, within the limits above. */
typedef struct {
    const uint32_t *move;
    uint32_t count;
} sg_move_set;

static inline uint64_t sg_largest_move(const sg_move_set *set)
{
    return set->move[set->count - 1];
}

enum { SG_LAST_PLACE = 255 };

/* The bits of a digit. */
enum { SG_LEAVES_NONE = 1, SG_LEAVES_ONE = 2, SG_LEAVES_TWO = 4, SG_LEAVES_THREE = 8 };

/* A take-and-break code. If bit k of digit[i] is set, a move may remove i tokens and leave exactly
 * k non-empty heaps. digit[0] has neither bit 0 nor bit 1. */
typedef struct {
    uint8_t digit[SG_LAST_PLACE + 1];
    unsigned last; /* the place of the last digit that is not 0; or 0 */
    bool unequal;  /* a split in two must leave heaps of different sizes */
} sg_code;
