/* Indices dealt to the ranks in turn, a stretch at a time. A rank keeps its own in order, and the
 * place of an index counts among those. With one rank, places are indices. */
#pragma once

#include "engine/base/archive.h"
#include "engine/base/bits.h"
#include "engine/base/integer.h"

typedef struct {
    uint64_t count, rank, ranks;
    unsigned shift; /* a stretch has 2^shift indices */
} sg_cyclic;

static inline uint64_t sg_cyclic_owner(const sg_cyclic *cyclic, uint64_t index)
{
    return (index >> cyclic->shift) % cyclic->ranks;
}

static inline uint64_t sg_cyclic_place(const sg_cyclic *cyclic, uint64_t index)
{
    uint64_t stretch = index >> cyclic->shift;
    return index - ((stretch - stretch / cyclic->ranks) << cyclic->shift);
}

static inline uint64_t sg_cyclic_index(const sg_cyclic *cyclic, uint64_t owner, uint64_t place)
{
    return place + (((place >> cyclic->shift) * (cyclic->ranks - 1) + owner) << cyclic->shift);
}

/* How many indices are this rank's. Rank 0 has the most. */
static inline uint64_t sg_cyclic_places(const sg_cyclic *cyclic)
{
    uint64_t length = UINT64_C(1) << cyclic->shift, round = length * cyclic->ranks;
    uint64_t rest = cyclic->count % round;
    return cyclic->count / round * length +
           sg_min(rest - sg_min(cyclic->rank * length, rest), length);
}

/* Saves or restores an array with an item of `size` bytes at each place. */
static inline void sg_cyclic_serialize(const sg_cyclic *cyclic, const char *name, void *items,
                                       uint64_t size, sg_archive *archive)
{
    uint64_t places = sg_cyclic_places(cyclic), length = UINT64_C(1) << cyclic->shift;
    if (cyclic->ranks == 1)
        sg_archive_common(archive, name, items, places * size);
    for (uint64_t place = 0; cyclic->ranks > 1 && place < places; place += length)
        sg_archive_range(archive, name, sg_cyclic_index(cyclic, cyclic->rank, place) * size,
                         (char *)items + place * size, sg_min(length, places - place) * size);
}
