/* The Grundy values of the first heaps, all certain, and what is known about them. */
#pragma once

#include "engine/base/archive.h"
#include "engine/base/cpu.h"
#include "engine/base/integer.h"
#include "engine/period/period.h"
#include "engine/solvers/heap/octal/kernel.h"
#include "engine/solvers/heap/octal/mask.h"
#include "engine/solvers/heap/octal/octal.h"

/* Guessing is for values below this. */
enum { SG_SMALL_VALUES = 2 * SG_CODES };

/* Heaps are dropped when so many times `kept` are held. */
enum { SG_HELD_OVER_KEPT = 3 };

typedef struct {
    const sg_code *code;
    const sg_octal_kernel *kernel;
    uint8_t splitting[SG_LAST_PLACE + 1]; /* the places of the digits that allow a split */
    unsigned splits;

    sg_buffer values;
    unsigned width;
    uint64_t length;
    /* `dropped` heaps after the first `kept` are forgotten. At least `kept` more follow them.
     * That number grows, so that the listed rare heaps lie in the first half. */
    uint64_t kept, dropped;
    sg_buffer mirror; /* the first `mirrored` values, backwards */
    uint64_t mirrored;

    uint64_t largest, limit; /* the least power of two, from 2, that exceeds every value */
    sg_buffer counts;        /* as for sg_best_mask, and for all small values at least */
    sg_buffer seen;          /* scratch: a byte for each value below the limit */

    sg_mask mask;
    bool sparse;    /* few heaps are rare, and all of those from 1 up are listed */
    sg_buffer rare; /* of sg_rare_heap, ascending */
} sg_heaps;

typedef struct {
    uint64_t heap, value;
} sg_rare_heap;

/* With no heaps. `kept` must be even, and well above the length of the code. */
sg_status sg_heaps_open(sg_heaps *heaps, const sg_code *code, sg_kernel kernel, uint64_t kept,
                        sg_arena *arena, sg_error *error);

static inline uint8_t *sg_heaps_address(const sg_heaps *heaps, uint64_t n)
{
    return (uint8_t *)heaps->values.data +
           (n < heaps->kept ? n : n - heaps->dropped) * heaps->width;
}

static inline uint64_t sg_heaps_value(const sg_heaps *heaps, uint64_t n)
{
    return sg_integer_at(sg_heaps_address(heaps, n), heaps->width, 0);
}

/* How many heaps have this value, which must be small. */
static inline uint64_t sg_heaps_frequency(const sg_heaps *heaps, uint64_t value)
{
    const uint64_t *counts = (const uint64_t *)heaps->counts.data + 2 * value;
    return counts[0] + counts[1];
}

static inline uint64_t sg_heaps_rare_count(const sg_heaps *heaps)
{
    return heaps->rare.size / sizeof(sg_rare_heap);
}

/* 0 if there is none. */
static inline uint64_t sg_heaps_last_rare(const sg_heaps *heaps)
{
    uint64_t count = sg_heaps_rare_count(heaps);
    return count ? ((const sg_rare_heap *)heaps->rare.data)[count - 1].heap : 0;
}

/* No heap may have been dropped. */
static inline sg_sequence sg_heaps_sequence(const sg_heaps *heaps)
{
    return (sg_sequence){
        .terms = heaps->values.data, .width = heaps->width, .length = heaps->length};
}

/* Writes the codes of some small values, certain or guessed. */
void sg_heaps_encode(const sg_heaps *heaps, uint64_t first, uint64_t count, uint8_t *codes);

/* Makes room for `count` more values. Addresses may change. */
sg_status sg_heaps_reserve(sg_heaps *heaps, uint64_t count, sg_error *error);

sg_status sg_heaps_append(sg_heaps *heaps, uint64_t value, sg_error *error);

/* Takes in `count` small, common values that were written after the last. */
sg_status sg_heaps_accept(sg_heaps *heaps, uint64_t count, sg_error *error);

/* Chooses the mask afresh, unless heaps have been dropped. */
sg_status sg_heaps_choose_mask(sg_heaps *heaps, sg_error *error);

/* Whether the heaps held are many enough to drop some. */
bool sg_heaps_can_drop(const sg_heaps *heaps);

/* Drops all that it can, which leaves the first and the latest `kept`. */
void sg_heaps_drop(sg_heaps *heaps);

/* For when a dropped heap is needed: goes back to the first heaps, and keeps more from now on. */
void sg_heaps_rewind(sg_heaps *heaps);

void sg_heaps_serialize(sg_heaps *heaps, sg_archive *archive);
