/* The rows of a block share the keys of the last axis, so these are hashed once for a panel of
 * columns. The loop over a row is left to the compiler to vectorise. */
#pragma once

#include "engine/base/bits.h"
#include "engine/base/vector.h"
#include "engine/table/tally_integers.h"

enum { PANEL = 512 };

/* Modulo 2^64, value x key needs the full product with the key's low half, and only 32 bits of
 * that with its high half. */
typedef struct {
    uint32_t low[PANEL], high[PANEL];
    uint64_t count;
} panel;

/* Mends a row whose absent cells were added as the largest value of their width: they weigh -1 in
 * the checksum, and nothing elsewhere. Returns the largest of the other values. */
SG_INLINE uint32_t mend_absent(sg_tally *tally, const panel *keys, uint64_t row_key,
                               const void *values, unsigned width)
{
    uint64_t low = 0;
    uint32_t stored = UINT32_MAX >> (32 - 8 * width), high = 0, largest = 0, count = 0;
    for (uint64_t i = 0; i < keys->count; i++) {
        uint32_t value = (uint32_t)sg_integer_at(values, width, i),
                 absent = -(uint32_t)(value == stored);
        low += absent & keys->low[i];
        high += absent & keys->high[i];
        count -= absent;
        value &= ~absent;
        largest = value > largest ? value : largest;
    }
    tally->weighted -= (low + ((uint64_t)high << 32)) * row_key * ((uint64_t)stored + 1);
    tally->sum -= (sg_uint128)count * stored;
    tally->absent += count;
    return largest;
}

SG_INLINE void add_row(sg_tally *tally, const panel *keys, uint64_t row_key, const void *values,
                       unsigned width)
{
    uint64_t low = 0;
    uint32_t high = 0, largest = 0, zeros = 0, lower_sum = 0, upper_sum = 0;
    for (uint64_t i = 0; i < keys->count; i++) {
        uint32_t value = (uint32_t)sg_integer_at(values, width, i);
        low += (uint64_t)value * keys->low[i];
        high += value * keys->high[i];
        lower_sum += value & 0xffff;
        upper_sum += value >> 16;
        zeros += value == 0;
        largest = value > largest ? value : largest;
    }
    tally->weighted += (low + ((uint64_t)high << 32)) * row_key;
    tally->sum += lower_sum + ((uint64_t)upper_sum << 16);
    tally->count[0] += zeros;
    if (width < 8 && largest == sg_low_bits(UINT64_C(8) * width))
        largest = mend_absent(tally, keys, row_key, values, width);
    tally->largest = sg_max(tally->largest, largest);
}

static void add_panel(sg_tally *tally, const sg_block *block, uint64_t first)
{
    int last = block->shape.axes - 1;
    panel keys;
    keys.count = sg_min(PANEL, block->shape.extent[last] - first);
    for (uint64_t i = 0; i < keys.count; i++) {
        uint64_t key = sg_checksum_key(last, sg_block_coordinate(block, last, first + i));
        keys.low[i] = (uint32_t)key;
        keys.high[i] = (uint32_t)(key >> 32);
    }
    sg_row row = {0};
    do {
        uint64_t row_key = 1;
        for (int axis = 0; axis < last; axis++)
            row_key *= sg_checksum_key(axis, sg_block_coordinate(block, axis, row.offset[axis]));
        const char *values = (const char *)block->values + (row.start + first) * block->width;
        if (block->width == 1)
            add_row(tally, &keys, row_key, values, 1);
        else if (block->width == 2)
            add_row(tally, &keys, row_key, values, 2);
        else if (block->width == 4)
            add_row(tally, &keys, row_key, values, 4);
        else
            add_row(tally, &keys, row_key, values, 8);
    } while (sg_block_next_row(block, &row));
}

static bool words_are_small(const sg_block *block)
{
    uint64_t bits = 0, count = block->shape.extent[block->shape.axes - 1];
    sg_row row = {0};
    do {
        for (uint64_t i = 0; i < count; i++)
            bits |= ((const uint64_t *)block->values)[row.start + i];
    } while (sg_block_next_row(block, &row));
    return bits <= UINT32_MAX;
}

static bool add_integers(sg_tally *tally, const sg_block *block)
{
    int last = block->shape.axes - 1;
    if (block->stride[last] != 1 || (block->width == 8 && !words_are_small(block)))
        return false;
    sg_tally own = {.cells = sg_shape_cells(&block->shape)};
    for (uint64_t first = 0; first < block->shape.extent[last]; first += PANEL)
        add_panel(&own, block, first);
    sg_tally_merge(tally, &own);
    return true;
}
