/* Half-open ranges: from `first` to before `end`. */
#pragma once

#include "engine/base/integer.h"

/* Of indices. */
typedef struct {
    uint64_t first, end;
} sg_indices;

/* Share number `part`, when the range is cut into `parts` nearly equal ones. */
static inline sg_indices sg_indices_share(sg_indices all, int part, int parts)
{
    return (sg_indices){all.first + sg_share_start(all.end - all.first, part, parts),
                        all.first + sg_share_start(all.end - all.first, part + 1, parts)};
}

/* Of coordinates, which may be negative. */
typedef struct {
    int64_t first, end;
} sg_interval;

static inline int64_t sg_interval_length(sg_interval interval)
{
    return interval.end - interval.first;
}

/* The part of an interval within another; its length is 0 or less if there is none. */
static inline sg_interval sg_interval_within(sg_interval interval, sg_interval limit)
{
    return (sg_interval){interval.first > limit.first ? interval.first : limit.first,
                         interval.end < limit.end ? interval.end : limit.end};
}
