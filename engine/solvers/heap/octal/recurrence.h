/* Finding the period of a sequence whose middle is dropped.
 *
 * Let r be the last rare heap plus the length of the code. While no heap is rare, each value is the
 * least common one that no move with a rare part or a single heap gives, so the r values before it
 * decide it. If r values recur p heaps later, this rule has period p for ever. So has the game,
 * once p successive heaps within the cycle are confirmed by splits whose larger part is in it too:
 * the same small parts then confirm every later heap. */
#pragma once

#include "engine/solvers/heap/octal/heaps.h"

typedef struct sg_recurrence sg_recurrence;

sg_status sg_recurrence_open(const sg_heaps *heaps, sg_arena *arena, sg_recurrence **recurrence,
                             sg_error *error);

/* Reads the new heaps. It must be called before each sg_heaps_drop, and starts afresh if no heap
 * has been dropped. */
sg_status sg_recurrence_watch(sg_recurrence *recurrence, sg_error *error);

/* The length from which the heaps prove a period, or 0 if none has recurred. */
uint64_t sg_recurrence_length(const sg_recurrence *recurrence);

/* Once they are that long, spends the budget on the preperiod. Gives the least period, as observed,
 * when that is found, and until then none. */
sg_status sg_recurrence_trace(sg_recurrence *recurrence, uint64_t budget, sg_period *found,
                              sg_error *error);

/* After the heaps. It has no state unless some are dropped. */
void sg_recurrence_serialize(sg_recurrence *recurrence, sg_archive *archive);
