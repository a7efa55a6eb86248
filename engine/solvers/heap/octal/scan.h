/* Looking through the options of a single heap. All heaps below it must have values. */
#pragma once

#include "engine/solvers/heap/octal/heaps.h"

/* A move that removes `taken` tokens and leaves a heap of `small`, which may be 0, and the rest. */
typedef struct {
    uint64_t taken, small;
} sg_cut;

/* Seeks a move from heap n to this value that leaves something, with a smaller part of `from` or
 * more; it finds one of the smaller. Moves that need a dropped heap are passed over. */
bool sg_scan_for(const sg_heaps *heaps, uint64_t n, uint64_t value, uint64_t from, sg_cut *cut);

/* Appends the value of the next heap, or rewinds if that depends on dropped heaps. */
sg_status sg_scan_next(sg_heaps *heaps, sg_error *error);
