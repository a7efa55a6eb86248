#include "engine/table/block.h"

#include "engine/base/bits.h"

#include <endian.h>
#include <string.h>

enum { LONGEST_RUN = 512 };

bool sg_block_next_row(const sg_block *block, sg_row *row)
{
    for (int axis = block->shape.axes - 2; axis >= 0; axis--) {
        row->start += block->stride[axis];
        if (++row->offset[axis] < block->shape.extent[axis])
            return true;
        row->start -= row->offset[axis] * block->stride[axis];
        row->offset[axis] = 0;
    }
    return false;
}

void sg_block_decode(const sg_block *block, const sg_row *row, uint64_t first, uint64_t count,
                     uint64_t *values)
{
    if (block->encoding == SG_PLANES) {
        const uint64_t *low = block->plane[0] + row->start, *high = block->plane[1] + row->start;
        for (uint64_t i = 0; i < count; i++)
            values[i] = (uint64_t)sg_bit_test(high, first + i) << 1 | sg_bit_test(low, first + i);
        return;
    }
    const void *stored = block->values;
    unsigned width = block->width;
    uint64_t stride = block->stride[block->shape.axes - 1], start = row->start + first * stride;
    for (uint64_t i = 0; i < count; i++)
        values[i] = sg_value_get(stored, width, start + i * stride);
}

/* Eight bits become the low bits of eight bytes. */
#define UNPACK_1(b)                                                       \
    ((((b)*UINT64_C(0x0101010101010101) & UINT64_C(0x8040201008040201)) + \
      UINT64_C(0x7f7f7f7f7f7f7f7f)) >>                                    \
         7 &                                                              \
     UINT64_C(0x0101010101010101))
#define UNPACK_4(b) UNPACK_1(b), UNPACK_1((b) + 1), UNPACK_1((b) + 2), UNPACK_1((b) + 3)
#define UNPACK_16(b) UNPACK_4(b), UNPACK_4((b) + 4), UNPACK_4((b) + 8), UNPACK_4((b) + 12)
#define UNPACK_64(b) UNPACK_16(b), UNPACK_16((b) + 16), UNPACK_16((b) + 32), UNPACK_16((b) + 48)
static const uint64_t bits_to_bytes[] = {UNPACK_64(0), UNPACK_64(64), UNPACK_64(128),
                                         UNPACK_64(192)};

/* The fast ways to copy a row. Returns how many cells they dealt with. */
static uint64_t copy_directly(const sg_block *block, uint64_t start, uint64_t first, uint64_t count,
                              uint8_t *restrict out, unsigned width)
{
    if (block->encoding == SG_PLANES) {
        const uint64_t *low = block->plane[0] + start, *high = block->plane[1] + start;
        count = width == 1 && first % 64 == 0 ? count - count % 64 : 0;
        for (uint64_t w = first / 64; w < (first + count) / 64; w++)
            for (unsigned bit = 0; bit < 64; bit += 8, out += 8) {
                uint64_t bytes = htole64(bits_to_bytes[low[w] >> bit & 0xff] +
                                         2 * bits_to_bytes[high[w] >> bit & 0xff]);
                memcpy(out, &bytes, 8);
            }
        return count;
    }
    if (block->width != width)
        return 0;
    uint64_t stride = block->stride[block->shape.axes - 1] * width;
    const char *in = (const char *)block->values + start * width + first * stride;
    if (stride == width)
        memcpy(out, in, count * width);
    else if (width == 2)
        for (uint64_t i = 0; i < count; i++)
            memcpy(out + 2 * i, in + i * stride, 2);
    else if (width == 4)
        for (uint64_t i = 0; i < count; i++)
            memcpy(out + 4 * i, in + i * stride, 4);
    else
        return 0;
    return count;
}

/* Inlined for each width, so that the loop is vectorised. */
static inline uint32_t narrow(const uint32_t *restrict in, uint64_t count, void *restrict out,
                              unsigned width)
{
    uint32_t successors = 0;
    for (uint64_t i = 0; i < count; i++) {
        successors |= in[i] + 1;
        sg_value_set(out, width, i, in[i]);
    }
    return successors;
}

unsigned sg_block_copy_row(const sg_block *block, const sg_row *row, uint64_t first, uint64_t count,
                           void *out, unsigned width)
{
    uint64_t successors = 0; /* the OR of each value plus 1, to which an absent one adds nothing */
    uint64_t done = copy_directly(block, row->start, first, count, out, width);
    if (block->encoding == SG_INTEGERS && block->width == 4 && width < 4 &&
        block->stride[block->shape.axes - 1] == 1) {
        const uint32_t *in = (const uint32_t *)block->values + row->start + first;
        successors = width == 1 ? narrow(in, count, out, 1) : narrow(in, count, out, 2);
        done = count;
    }
    for (uint64_t decoded[LONGEST_RUN]; done < count; done += LONGEST_RUN) {
        uint64_t run = sg_min(LONGEST_RUN, count - done);
        sg_block_decode(block, row, first + done, run, decoded);
        for (uint64_t i = 0; i < run; i++) {
            successors |= decoded[i] + 1;
            sg_value_set(out, width, done + i, decoded[i]);
        }
    }
    while (width < 8 && successors >> 8 * width != 0)
        width *= 2;
    return width;
}

static void copy_listed(const sg_block *block, const sg_array *to)
{
    uint64_t axes = (uint64_t)block->shape.axes, first = 0;
    SG_BISECT(first, block->listed, i, block->list[i * axes] < to->origin[0]);
    for (; first < block->listed; first++) {
        uint64_t axis = 0, place = 0;
        for (; axis < axes; axis++) {
            uint64_t offset = (uint64_t)(block->list[first * axes + axis] - to->origin[axis]);
            if (offset >= to->shape->extent[axis])
                break;
            place = place * to->shape->extent[axis] + offset;
        }
        if (axis == 0)
            return;
        if (axis == axes)
            sg_value_set(to->values, to->width, place, 1);
    }
}

unsigned sg_block_copy(const sg_block *block, const sg_array *to)
{
    if (block->encoding == SG_P_LIST) {
        copy_listed(block, to);
        return to->width;
    }
    int last = block->shape.axes - 1;
    sg_block common = *block;
    sg_row row = {0};
    uint64_t skipped = 0, corner[SG_MAX_AXES] = {0};
    for (int axis = 0; axis <= last; axis++) {
        uint64_t ours = (uint64_t)block->origin[axis], theirs = (uint64_t)to->origin[axis];
        uint64_t first = sg_max(ours, theirs);
        uint64_t end = sg_min(ours + block->shape.extent[axis], theirs + to->shape->extent[axis]);
        if (end <= first)
            return to->width;
        common.shape.extent[axis] = end - first;
        corner[axis] = first - theirs;
        skipped = first - ours;
        row.start += axis < last ? skipped * block->stride[axis] : 0;
    }
    uint64_t needed = 0;
    do {
        uint64_t place = 0;
        for (int axis = 0; axis <= last; axis++)
            place = place * to->shape->extent[axis] + corner[axis] + row.offset[axis];
        needed =
            sg_max(needed, sg_block_copy_row(&common, &row, skipped, common.shape.extent[last],
                                             (char *)to->values + place * to->width, to->width));
    } while (sg_block_next_row(&common, &row));
    return (unsigned)needed;
}

/* Marks the listed cells among `count` from `cell`, and moves `next` past them. */
static void decode_listed(const sg_block *block, const int64_t *cell, uint64_t count,
                          uint64_t *next, uint64_t *values)
{
    size_t last = (size_t)block->shape.axes - 1;
    memset(values, 0, count * sizeof *values);
    for (; *next < block->listed; ++*next) {
        const int64_t *listed = block->list + *next * (last + 1);
        uint64_t offset = (uint64_t)(listed[last] - cell[last]);
        if (offset >= count || memcmp(listed, cell, last * sizeof *cell) != 0)
            return;
        values[offset] = 1;
    }
}

sg_status sg_block_runs(const sg_block *block, sg_run_visitor *visit, void *context,
                        sg_error *error)
{
    int last = block->shape.axes - 1;
    uint64_t length = block->shape.extent[last], longest = block->renumber[last] ? 1 : LONGEST_RUN;
    uint64_t values[LONGEST_RUN], next_listed = 0;
    int64_t cell[SG_MAX_AXES];
    sg_row row = {0};
    do {
        for (int axis = 0; axis < last; axis++)
            cell[axis] = sg_block_coordinate(block, axis, row.offset[axis]);
        for (uint64_t first = 0; first < length; first += longest) {
            uint64_t count = sg_min(longest, length - first);
            cell[last] = sg_block_coordinate(block, last, first);
            if (block->encoding == SG_P_LIST)
                decode_listed(block, cell, count, &next_listed, values);
            else
                sg_block_decode(block, &row, first, count, values);
            SG_TRY(visit(context, cell, values, count, error));
        }
    } while (sg_block_next_row(block, &row));
    return SG_OK;
}

sg_status sg_block_sparse_runs(const sg_block *block, sg_run_visitor *visit, void *context,
                               sg_error *error)
{
    if (block->encoding != SG_P_LIST)
        return sg_block_runs(block, visit, context, error);
    for (uint64_t i = 0; i < block->listed; i++)
        SG_TRY(visit(context, block->list + i * (uint64_t)block->shape.axes, &(uint64_t){1}, 1,
                     error));
    return SG_OK;
}

/* The block's cell number for a table coordinate; its extent or more if there is none. */
static uint64_t offset_of(const sg_block *block, int axis, int64_t coordinate)
{
    if (!block->renumber[axis])
        return (uint64_t)(coordinate - block->origin[axis]);
    uint64_t offset = 0;
    while (offset < block->shape.extent[axis] &&
           sg_block_coordinate(block, axis, offset) != coordinate)
        offset++;
    return offset;
}

bool sg_block_find(const sg_block *block, const int64_t *cell, uint64_t *value)
{
    size_t axes = (size_t)block->shape.axes;
    uint64_t offset = 0;
    sg_row row = {0};
    for (size_t axis = 0; axis < axes; axis++) {
        offset = offset_of(block, (int)axis, cell[axis]);
        if (offset >= block->shape.extent[axis])
            return false;
        row.start += axis + 1 < axes ? offset * block->stride[axis] : 0;
    }
    if (block->encoding != SG_P_LIST) {
        sg_block_decode(block, &row, offset, 1, value);
        return true;
    }
    *value = 0;
    for (uint64_t i = 0; i < block->listed; i++)
        *value |= memcmp(block->list + i * axes, cell, axes * sizeof *cell) == 0;
    return true;
}
