/* An array of numbers in as few bytes each as the largest needs. It stores a number plus 1, so that
 * untouched memory means "none yet". */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/integer.h"

typedef struct {
    void *codes;
    unsigned width; /* 1, 2 or 4 */
    uint64_t count, largest;
    sg_arena room;
} sg_narrow;

/* The array must last until the arena is released. */
sg_status sg_narrow_open(sg_narrow *array, uint64_t count, sg_arena *arena, sg_error *error);

/* Makes room for numbers up to `largest`, which is below 2^32 - 1. */
sg_status sg_narrow_admit(sg_narrow *array, uint64_t largest, sg_error *error);

/* SG_ABSENT where nothing is set. */
static inline uint64_t sg_narrow_at(const sg_narrow *array, uint64_t index)
{
    return sg_integer_at(array->codes, array->width, index) - 1;
}

static inline void sg_narrow_set(const sg_narrow *array, uint64_t index, uint64_t number)
{
    sg_value_set(array->codes, array->width, index, number + 1);
}

/* The bytes that an index below `count` needs. */
static inline unsigned sg_index_width(uint64_t count)
{
    return count <= UINT32_MAX ? sizeof(uint32_t) : sizeof(uint64_t);
}
