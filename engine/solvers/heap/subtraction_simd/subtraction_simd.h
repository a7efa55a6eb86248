/* The periods of many finite subtraction games at once.
 *
 * A game's sequence is held as one bit set of heaps for each value, and grows by 64 heaps at a
 * time. Each word of a vector, a lane, belongs to another game. Every answer is proved by a window
 * of max(S) heaps that recurs, and is the least. */
#pragma once

#include "engine/period/bulk.h"

/* Takes each list as a subtraction set, in any order. It settles sets of up to 64 different moves,
 * none above 16384, whose sequences repeat before its table is full. */
extern const sg_bulk_method sg_subtraction_simd_method;

/* The same, where a move may overshoot 0. */
extern const sg_bulk_method sg_sink_simd_method;
