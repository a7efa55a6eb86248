/* Windows of r values are saved at even intervals, which double when there are too many. A rolling
 * hash proposes which of them the latest r values equal. The first to recur is the first in the
 * cycle, and does so after the least period. The preperiod lies between it and the one before: two
 * streams, of which one lags by the period, replay that interval from saved windows. */
#include "engine/solvers/heap/octal/recurrence.h"

#include "engine/base/bits.h"

#include <string.h>

enum { FEWEST_WINDOWS = 8, MOST_WINDOWS = 1024, SLOT_BITS = 16, REPLAY_COST = 8 };

/* Replays confirmed heaps by the rule alone. */
typedef struct {
    uint64_t length; /* 0 before it starts */
    sg_buffer ring;  /* the latest r values, as uint32_t */
} stream;

struct sg_recurrence {
    const sg_heaps *heaps;
    struct {
        uint64_t span;           /* r */
        uint64_t spacing, saved; /* window i ends before the heap kept + i * spacing */
        uint64_t read, hash;     /* of the window that ends there */
        uint64_t weight;         /* in the hash, of the value that leaves */
        uint64_t first_drop;     /* the length from which all small parts are kept heaps */
        uint64_t period, window; /* that recurred */
        uint64_t compared, preperiod;
    } at;
    uint64_t hashes[MOST_WINDOWS];
    sg_buffer windows; /* of uint32_t */
    stream lagging, leading;
    /* Chains of windows by the top of their hash. Each link is one more than a window's number. */
    uint16_t first[1 << SLOT_BITS], next[MOST_WINDOWS];
};

sg_status sg_recurrence_open(const sg_heaps *heaps, sg_arena *arena, sg_recurrence **recurrence,
                             sg_error *error)
{
    sg_recurrence *r;
    SG_NEW(arena, r, 1, error);
    r->heaps = heaps;
    *recurrence = r;
    return sg_buffers_own(arena, error, &r->windows, &r->lagging.ring, &r->leading.ring);
}

static uint64_t end_of(const sg_recurrence *r, uint64_t window)
{
    return r->heaps->kept + window * r->at.spacing;
}

static uint32_t *values_of(const sg_recurrence *r, uint64_t window)
{
    return (uint32_t *)r->windows.data + window * r->at.span;
}

static uint64_t window_bytes(const sg_recurrence *r)
{
    return r->at.span * sizeof(uint32_t);
}

static void link_window(sg_recurrence *r, uint64_t window)
{
    uint16_t *first = &r->first[r->hashes[window] >> (64 - SLOT_BITS)];
    r->next[window] = *first;
    *first = (uint16_t)(window + 1);
}

static void link_windows(sg_recurrence *r)
{
    memset(r->first, 0, sizeof r->first);
    for (uint64_t window = 0; window < r->at.saved; window++)
        link_window(r, window);
}

static void keep_every_other_window(sg_recurrence *r)
{
    r->at.saved /= 2;
    r->at.spacing *= 2;
    for (uint64_t window = 1; window < r->at.saved; window++) {
        memcpy(values_of(r, window), values_of(r, 2 * window), window_bytes(r));
        r->hashes[window] = r->hashes[2 * window];
    }
    link_windows(r);
}

static sg_status save_window(sg_recurrence *r, sg_error *error)
{
    uint64_t most = 2 * (r->heaps->kept / r->at.span);
    if (r->at.saved == sg_min(sg_max(most, FEWEST_WINDOWS), MOST_WINDOWS))
        keep_every_other_window(r);
    SG_TRY(sg_buffer_pad(&r->windows, (r->at.saved + 1) * window_bytes(r), error));
    uint32_t *values = values_of(r, r->at.saved);
    for (uint64_t i = 0; i < r->at.span; i++)
        values[i] = (uint32_t)sg_heaps_value(r->heaps, r->at.read - r->at.span + i);
    r->hashes[r->at.saved] = r->at.hash;
    link_window(r, r->at.saved++);
    return SG_OK;
}

static void start(sg_recurrence *r)
{
    const sg_heaps *h = r->heaps;
    memset(&r->at, 0, sizeof r->at);
    r->at.spacing = r->at.span = sg_heaps_last_rare(h) + h->code->last + 1;
    r->at.first_drop = h->length;
    r->at.weight = 1;
    for (r->at.read = h->kept - r->at.span; r->at.read < h->kept; r->at.read++) {
        r->at.hash = (r->at.hash + sg_heaps_value(h, r->at.read)) * SG_GOLDEN;
        r->at.weight *= SG_GOLDEN;
    }
    r->lagging.length = r->leading.length = 0;
    link_windows(r);
}

static bool has_recurred(sg_recurrence *r, uint64_t end, uint64_t hash)
{
    for (uint64_t link = r->first[hash >> (64 - SLOT_BITS)]; link; link = r->next[link - 1]) {
        const uint32_t *values = values_of(r, link - 1);
        uint64_t same = 0, span = r->at.span;
        while (r->hashes[link - 1] == hash && same < span &&
               values[same] == sg_heaps_value(r->heaps, end - span + same))
            same++;
        if (same == span) {
            r->at.window = link - 1;
            r->at.period = end - end_of(r, link - 1);
            return true;
        }
    }
    return false;
}

static void read_until(sg_recurrence *r, uint64_t end)
{
    const uint8_t *entering = sg_heaps_address(r->heaps, r->at.read);
    const uint8_t *leaving = sg_heaps_address(r->heaps, r->at.read - r->at.span);
    uint64_t hash = r->at.hash, weight = r->at.weight, first = r->at.read, i = 0;
    for (unsigned width = r->heaps->width; first + i < end;) {
        uint64_t change =
            sg_integer_at(entering, width, i) - weight * sg_integer_at(leaving, width, i);
        hash = (hash + change) * SG_GOLDEN;
        i++;
        if (r->first[hash >> (64 - SLOT_BITS)] && has_recurred(r, first + i, hash))
            break;
    }
    r->at.read = first + i;
    r->at.hash = hash;
}

sg_status sg_recurrence_watch(sg_recurrence *r, sg_error *error)
{
    const sg_heaps *h = r->heaps;
    if (!h->dropped)
        start(r);
    while (!r->at.period && r->at.read < h->length) {
        if (r->at.read == end_of(r, r->at.saved))
            SG_TRY(save_window(r, error));
        read_until(r, sg_min(h->length, end_of(r, r->at.saved)));
    }
    return SG_OK;
}

uint64_t sg_recurrence_length(const sg_recurrence *r)
{
    if (!r->heaps->dropped || !r->at.period)
        return 0;
    uint64_t in_cycle = end_of(r, r->at.window) + r->heaps->kept + r->heaps->code->last;
    return sg_max(in_cycle, r->at.first_drop) + r->at.period;
}

/* From the last window that begins no later than heap n, or else the first. */
static sg_status start_stream(const sg_recurrence *r, stream *s, uint64_t n, sg_error *error)
{
    uint64_t span = r->at.span, size = sg_power_of_two_above(span), window = r->at.saved - 1;
    while (window > 0 && end_of(r, window) - span > n)
        window--;
    SG_TRY(sg_buffer_pad(&s->ring, size * sizeof(uint32_t), error));
    s->length = end_of(r, window);
    for (uint64_t i = 0; i < span; i++)
        ((uint32_t *)s->ring.data)[(s->length - span + i) % size] = values_of(r, window)[i];
    return SG_OK;
}

static void lengthen(const sg_heaps *h, stream *s, uint64_t last_slot)
{
    const sg_rare_heap *rare = h->rare.data;
    uint32_t *ring = s->ring.data, value = 0;
    uint8_t *seen = memset(h->seen.data, 0, h->limit);
    uint64_t n = s->length++, rares = sg_heaps_rare_count(h);
    for (uint64_t taken = 0; taken <= h->code->last; taken++) {
        if (h->code->digit[taken] & SG_LEAVES_ONE)
            seen[ring[(n - taken) & last_slot]] = 1;
        for (uint64_t i = h->code->digit[taken] & SG_LEAVES_TWO ? rares : 0; i-- > 0;)
            seen[rare[i].value ^ ring[(n - taken - rare[i].heap) & last_slot]] = 1;
    }
    while (value < h->limit && (seen[value] | !sg_is_common(h->mask, value, n)))
        value++;
    ring[n & last_slot] = value;
}

static uint64_t value_in(const sg_heaps *h, const stream *s, uint64_t last_slot, uint64_t n)
{
    return n < h->kept ? sg_heaps_value(h, n) : ((const uint32_t *)s->ring.data)[n & last_slot];
}

sg_status sg_recurrence_trace(sg_recurrence *r, uint64_t budget, sg_period *found, sg_error *error)
{
    const sg_heaps *h = r->heaps;
    uint64_t period = r->at.period, last_slot = sg_power_of_two_above(r->at.span) - 1;
    if (r->lagging.length == 0) {
        r->at.compared = r->at.window > 0 ? end_of(r, r->at.window - 1) - r->at.span : 0;
        SG_TRY(start_stream(r, &r->lagging, r->at.compared, error));
        SG_TRY(start_stream(r, &r->leading, r->at.compared + period, error));
    }
    uint64_t end = end_of(r, r->at.window) - r->at.span;
    for (uint64_t turns = sg_divide_up(budget, REPLAY_COST); turns > 0 && r->at.compared < end;
         turns--) {
        uint64_t n = r->at.compared;
        if (r->leading.length <= n + period)
            lengthen(h, &r->leading, last_slot);
        else if (r->lagging.length <= n)
            lengthen(h, &r->lagging, last_slot);
        else if (value_in(h, &r->lagging, last_slot, r->at.compared++) !=
                 value_in(h, &r->leading, last_slot, n + period))
            r->at.preperiod = n + 1;
    }
    *found = r->at.compared < end
                 ? (sg_period){0}
                 : (sg_period){SG_PERIOD_OBSERVED, period, r->at.preperiod, .computed = h->length};
    return SG_OK;
}

void sg_recurrence_serialize(sg_recurrence *r, sg_archive *archive)
{
    uint64_t lengths[] = {r->lagging.length, r->leading.length};
    if (!r->heaps->dropped || !sg_archive_common(archive, "recurrence/at", &r->at, sizeof r->at) ||
        !sg_archive_common(archive, "recurrence/hashes", r->hashes, sizeof r->hashes))
        return;
    link_windows(r);
    sg_archive_buffer(archive, "recurrence/windows", &r->windows, r->at.saved * window_bytes(r));
    if (!sg_archive_common(archive, "recurrence/streams", lengths, sizeof lengths))
        return;
    r->lagging.length = lengths[0];
    r->leading.length = lengths[1];
    if (r->lagging.length == 0)
        return;
    uint64_t bytes = sg_power_of_two_above(r->at.span) * sizeof(uint32_t);
    sg_archive_buffer(archive, "recurrence/lagging", &r->lagging.ring, bytes);
    sg_archive_buffer(archive, "recurrence/leading", &r->leading.ring, bytes);
}
