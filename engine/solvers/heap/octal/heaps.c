#include "engine/solvers/heap/octal/heaps.h"

#include <string.h>

enum {
    SLACK = 256, /* values that a kernel may touch past the end */
    MOST_MIRRORED = 1 << 22,
    SPARSE_SHARE = 16, /* beyond one rare heap in so many, searching all splits is quicker */
};

static sg_status cover_value(sg_heaps *h, uint64_t value, sg_error *error)
{
    h->largest = sg_max(h->largest, value);
    while (h->limit <= value)
        h->limit *= 2;
    SG_TRY(sg_buffer_pad(&h->seen, h->limit, error));
    return sg_buffer_pad(&h->counts, 2 * sizeof(uint64_t) * sg_max(h->limit, SG_SMALL_VALUES),
                         error);
}

sg_status sg_heaps_open(sg_heaps *h, const sg_code *code, sg_kernel kernel, uint64_t kept,
                        sg_arena *arena, sg_error *error)
{
    *h = (sg_heaps){.code = code,
                    .kernel = SG_KERNEL_PICK(sg_octal_kernel, kernel),
                    .width = 1,
                    .kept = kept,
                    .limit = 2,
                    .mask.bits = 1};
    for (unsigned place = 0; place <= code->last; place++)
        if (code->digit[place] & SG_LEAVES_TWO)
            h->splitting[h->splits++] = (uint8_t)place;
    SG_TRY(sg_buffers_own(arena, error, &h->values, &h->mirror, &h->counts, &h->seen, &h->rare));
    SG_TRY(cover_value(h, 0, error));
    return sg_heaps_reserve(h, 0, error);
}

static uint64_t stored(const sg_heaps *h)
{
    return h->length - h->dropped;
}

void sg_heaps_encode(const sg_heaps *h, uint64_t first, uint64_t count, uint8_t *codes)
{
    const void *values = sg_heaps_address(h, first);
    sg_mask mask = h->mask;
    unsigned width = h->width;
    for (uint64_t i = 0; i < count; i++)
        codes[i] = sg_code_of(mask, width == 1 ? ((const uint8_t *)values)[i]
                                               : ((const uint16_t *)values)[i]);
}

sg_status sg_heaps_reserve(sg_heaps *h, uint64_t count, sg_error *error)
{
    h->values.size = 0;
    sg_buffer_extend(&h->values, sg_size_mul(sg_size_add(stored(h) + SLACK, count), h->width));
    return sg_buffer_status(&h->values, error);
}

/* The smaller part of every split stays within the mirror, as far as that goes. */
static sg_status keep_mirror(sg_heaps *h, sg_error *error)
{
    uint64_t most = sg_min(MOST_MIRRORED, h->dropped ? h->kept : UINT64_MAX);
    if (h->mirrored > h->length - h->length / 4 || h->mirrored >= most)
        return SG_OK;
    uint64_t count = sg_min(h->length, most);
    SG_TRY(sg_buffer_pad(&h->mirror, count * h->width, error));
    for (uint64_t n = 0; n < count; n++)
        sg_value_set(h->mirror.data, h->width, count - 1 - n,
                     sg_integer_at(h->values.data, h->width, n));
    h->mirrored = count;
    return SG_OK;
}

static sg_status widen(sg_heaps *h, sg_error *error)
{
    if (h->width == sizeof(uint32_t))
        return sg_fail(error, SG_BAD_INPUT, "a Grundy value reaches 2^32; lower the bound");
    h->width *= 2;
    h->mirrored = 0;
    SG_TRY(sg_heaps_reserve(h, 0, error));
    for (uint64_t i = stored(h); i-- > 0;)
        sg_value_set(h->values.data, h->width, i, sg_integer_at(h->values.data, h->width / 2, i));
    return SG_OK;
}

static void list_if_rare(sg_heaps *h, uint64_t n, uint64_t value)
{
    if (n == 0 || sg_is_common(h->mask, value, n))
        return;
    sg_buffer_append(&h->rare, &(sg_rare_heap){n, value}, sizeof(sg_rare_heap));
    h->kept = sg_max(h->kept, 2 * n);
}

sg_status sg_heaps_append(sg_heaps *h, uint64_t value, sg_error *error)
{
    while (value >> 8 * h->width != 0)
        SG_TRY(widen(h, error));
    if (value > h->largest)
        SG_TRY(cover_value(h, value, error));
    SG_TRY(sg_heaps_reserve(h, 1, error));
    sg_value_set(h->values.data, h->width, stored(h), value);
    ((uint64_t *)h->counts.data)[2 * value + h->length % 2]++;
    if (h->sparse)
        list_if_rare(h, h->length, value);
    h->length++;
    SG_TRY(sg_buffer_status(&h->rare, error));
    return keep_mirror(h, error);
}

sg_status sg_heaps_accept(sg_heaps *h, uint64_t count, sg_error *error)
{
    uint64_t *counts = h->counts.data, first = h->length, largest = SG_SMALL_VALUES - 1;
    const void *values = sg_heaps_address(h, first);
    unsigned width = h->width;
    for (uint64_t i = 0; i < count; i++)
        counts[2 * sg_integer_at(values, width, i) + (first + i) % 2]++;
    h->length += count;
    while (counts[2 * largest] + counts[2 * largest + 1] == 0)
        largest--;
    SG_TRY(cover_value(h, largest, error));
    return keep_mirror(h, error);
}

static sg_status list_rare_heaps(sg_heaps *h, sg_error *error)
{
    h->rare.size = 0;
    uint64_t end = !h->sparse ? 0 : h->dropped ? h->kept : h->length;
    for (uint64_t n = 0; n < end; n++)
        list_if_rare(h, n, sg_heaps_value(h, n));
    return sg_buffer_status(&h->rare, error);
}

sg_status sg_heaps_choose_mask(sg_heaps *h, sg_error *error)
{
    if (h->dropped)
        return SG_OK;
    sg_mask mask;
    uint64_t rare;
    SG_TRY(sg_best_mask(h->counts.data, h->limit, sg_code_exchange(h->code), &mask, &rare, error));
    bool sparse = rare < h->length / SPARSE_SHARE;
    if (sparse == h->sparse && mask.bits == h->mask.bits && mask.exchange == h->mask.exchange)
        return SG_OK;
    h->mask = mask;
    h->sparse = sparse;
    return list_rare_heaps(h, error);
}

bool sg_heaps_can_drop(const sg_heaps *h)
{
    return h->sparse && stored(h) >= SG_HELD_OVER_KEPT * h->kept;
}

void sg_heaps_drop(sg_heaps *h)
{
    memmove(sg_heaps_address(h, h->kept - 1) + h->width, sg_heaps_address(h, h->length - h->kept),
            h->kept * h->width);
    h->dropped = h->length - 2 * h->kept;
}

/* The mask and the rare heaps stay as they are. */
void sg_heaps_rewind(sg_heaps *h)
{
    h->length = h->kept;
    h->dropped = 0;
    h->kept *= 4;
    uint64_t *counts = memset(h->counts.data, 0, h->counts.size);
    for (uint64_t n = 0; n < h->length; n++)
        counts[2 * sg_heaps_value(h, n) + n % 2]++;
}

static sg_status prepare_restoring(sg_heaps *h, sg_error *error)
{
    SG_TRY(cover_value(h, h->largest, error));
    return sg_heaps_reserve(h, 0, error);
}

static sg_status finish_restoring(sg_heaps *h, sg_error *error)
{
    h->mirrored = 0;
    SG_TRY(keep_mirror(h, error));
    return list_rare_heaps(h, error);
}

void sg_heaps_serialize(sg_heaps *h, sg_archive *archive)
{
    uint64_t at[] = {h->length,
                     h->dropped,
                     h->width,
                     h->largest,
                     h->mask.bits,
                     h->mask.exchange,
                     2 * h->kept + h->sparse};
    if (sg_archive_common(archive, "split/heaps", at, sizeof at) && archive->restoring) {
        h->length = at[0];
        h->dropped = at[1];
        h->width = (unsigned)at[2];
        h->largest = at[3];
        h->mask = (sg_mask){at[4], (sg_exchange)at[5]};
        h->sparse = at[6] % 2;
        h->kept = sg_max(h->kept, at[6] / 2); /* older checkpoints have 0 */
        SG_ARCHIVE_CALL(archive, prepare_restoring, h);
    }
    sg_archive_common(archive, "split/counts", h->counts.data, 2 * h->limit * sizeof(uint64_t));
    if (sg_archive_common(archive, "split/values", h->values.data, stored(h) * h->width) &&
        archive->restoring)
        SG_ARCHIVE_CALL(archive, finish_restoring, h);
}
