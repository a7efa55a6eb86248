/* Solving a stretch of heaps from the values of all their splits, where guessing does not serve:
 * rare heaps keep coming, or the values are large. */
#pragma once

#include "engine/parallel/team.h"
#include "engine/solvers/heap/octal/heaps.h"

enum { SG_FILTERED_HEAPS = 2048 }; /* the longest stretch */

typedef struct sg_filter sg_filter;

/* Whether the heaps are many enough, and their values small enough. */
bool sg_filter_applies(const sg_heaps *heaps);

sg_status sg_filter_open(sg_heaps *heaps, const sg_team *team, sg_arena *arena, sg_filter **filter,
                         sg_error *error);

/* Appends up to `count` heaps, on this rank's threads, and gives their number. It stops before one
 * that must be scanned. */
sg_status sg_filter_heaps(sg_filter *filter, uint64_t count, uint64_t *done, sg_error *error);
