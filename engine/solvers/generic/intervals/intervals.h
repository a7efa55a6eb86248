/* Games on the intervals of a text, in which a move cuts out a stretch and leaves the two sides as
 * a sum:
 *
 *     G[l, r) = mex { G[l, i) xor G[j, r) : l <= i < j <= r, and [i, j) may be cut }.
 *
 * A position is an interval's length and its first place. The space must be the box of those. */
#pragma once

#include "engine/solvers/solver.h"

enum { SG_INTERVAL_LENGTH, SG_INTERVAL_FIRST, SG_INTERVAL_DIMENSIONS };

/* This bounds the values too: an XOR is at most a sum, so none exceeds its interval's length. */
enum { SG_LONGEST_TEXT = 4000 };

typedef struct {
    int length;
    /* Intervals with the same letters have the same value. A '\0' follows each word of the text,
     * and lies in no position. */
    const char *letters;
    /* The stretches that may be cut from place i end at ends[first_cut[i]] and so on, ascending, up
     * to a last entry of UINT16_MAX. */
    const uint32_t *first_cut;
    const uint16_t *ends;
} sg_intervals;

extern const sg_solver sg_interval_solver;
