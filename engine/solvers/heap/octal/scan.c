#include "engine/solvers/heap/octal/scan.h"

#include <string.h>

enum { FIRST_ROUND = 1024 };

/* The smaller parts of the splits that remove `taken` tokens are those from 1 below this. */
static uint64_t parts_end(const sg_heaps *h, uint64_t n, uint64_t taken)
{
    uint64_t end = n > taken ? (n - taken - sg_digit_is_unequal(h->code->digit[taken])) / 2 + 1 : 0;
    return h->dropped ? sg_min(end, h->kept - h->code->last) : end;
}

/* The least part from `from` that splits `rest` into this value; `end` if none below that does. */
static uint64_t first_split(const sg_heaps *h, uint64_t rest, uint64_t value, uint64_t from,
                            uint64_t end)
{
    uint64_t small = from, mirrored = sg_min(end, h->mirrored);
    if (small < mirrored)
        small += h->kernel->match((uint8_t *)h->mirror.data + (h->mirrored - 1 - small) * h->width,
                                  sg_heaps_address(h, rest - small), h->width, mirrored - small,
                                  (uint32_t)value);
    if (small >= mirrored)
        while (small < end && (sg_heaps_value(h, small) ^ sg_heaps_value(h, rest - small)) != value)
            small++;
    return small;
}

bool sg_scan_for(const sg_heaps *h, uint64_t n, uint64_t value, uint64_t from, sg_cut *cut)
{
    for (uint64_t taken = 1; from == 0 && taken <= h->code->last && taken < n; taken++)
        if (h->code->digit[taken] & SG_LEAVES_ONE && sg_heaps_value(h, n - taken) == value) {
            *cut = (sg_cut){taken, 0};
            return true;
        }
    /* The digits take turns, since a value may be easy to reach by one and impossible by another.
     */
    uint64_t last = h->splits ? parts_end(h, n, h->splitting[0]) : 0;
    from = sg_max(from, 1);
    for (uint64_t round = FIRST_ROUND; from < last; from += round, round *= 2)
        for (unsigned i = 0; i < h->splits; i++) {
            uint64_t taken = h->splitting[i], end = sg_min(from + round, parts_end(h, n, taken));
            *cut = (sg_cut){taken, first_split(h, n - taken, value, from, end)};
            if (cut->small < end)
                return true;
        }
    return false;
}

static void mark_splits(const sg_heaps *h, uint64_t from, uint64_t to)
{
    for (unsigned i = 0; i < h->splits; i++) {
        uint64_t taken = h->splitting[i], end = sg_min(to, parts_end(h, h->length, taken));
        if (from < end)
            h->kernel->mark(sg_heaps_address(h, from),
                            sg_heaps_address(h, h->length - taken - from), h->width, end - from,
                            h->seen.data);
    }
}

static void mark_rare_splits(const sg_heaps *h, uint64_t digit, uint64_t rest)
{
    const sg_rare_heap *rare = h->rare.data;
    uint64_t count = sg_heaps_rare_count(h), barred = sg_digit_is_unequal(digit) ? rest : 0;
    uint8_t *seen = h->seen.data;
    const uint8_t *top = sg_heaps_address(h, rest);
    unsigned width = h->width;
    for (uint64_t i = 0; i < count && rare[i].heap < rest; i++)
        if (2 * rare[i].heap != barred)
            seen[rare[i].value ^ sg_integer_at(top - rare[i].heap * width, width, 0)] = 1;
}

/* The moves that do not split, and the splits with a listed part. */
static void mark_plain_options(const sg_heaps *h)
{
    uint8_t *seen = memset(h->seen.data, 0, h->limit);
    for (uint64_t taken = 0; taken <= sg_min(h->code->last, h->length); taken++) {
        uint64_t digit = h->code->digit[taken], rest = h->length - taken;
        if (digit & (rest == 0 ? SG_LEAVES_NONE : SG_LEAVES_ONE))
            seen[sg_heaps_value(h, rest)] = 1;
        if (digit & SG_LEAVES_TWO)
            mark_rare_splits(h, digit, rest);
    }
}

/* Marking a split settles whatever value it has. A search for one value is many times as fast, so
 * it pays once few are missing. Spending equally on both is never far from the best. */
sg_status sg_scan_next(sg_heaps *h, sg_error *error)
{
    uint64_t n = h->length, marked = 1 + 2 * h->limit;
    const uint8_t *seen = h->seen.data;
    mark_plain_options(h);
    mark_splits(h, 1, marked);
    uint64_t value = 0;
    for (sg_cut cut; value < h->limit; value++) {
        const uint8_t *missing = memchr(seen + value, 0, h->limit - value);
        value = missing ? (uint64_t)(missing - seen) : h->limit;
        if (!missing || (h->sparse && sg_is_common(h->mask, value, n)) ||
            !sg_scan_for(h, n, value, marked, &cut))
            break;
        uint64_t more = 16 + (cut.small - marked) * h->width / 48;
        mark_splits(h, marked, marked + more);
        marked += more;
    }
    if (h->dropped && !sg_is_common(h->mask, value, n)) {
        sg_heaps_rewind(h);
        return SG_OK;
    }
    return sg_heaps_append(h, value, error);
}
