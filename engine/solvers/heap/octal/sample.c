#include "engine/solvers/heap/octal/sample.h"

#include "engine/base/bits.h"

#include <string.h>

enum { FREQUENT = 16 }; /* one heap in so many */

static bool pays(const sg_heaps *h)
{
    if (h->kernel->vector_bytes < 32 || h->splits == 0)
        return false;
    for (uint64_t value = 0; value <= h->largest; value++)
        if (sg_heaps_frequency(h, value) > h->length / FREQUENT)
            return false;
    return true;
}

/* Neighbouring heaps have similar options, so the sample is scattered, by a prime stride. */
static uint64_t sample_moves(sg_sample *s, const sg_heaps *h, uint64_t span)
{
    uint64_t count = 0, parts = span - h->code->last;
    uint64_t wanted = (uint64_t)s->planes * SG_SAMPLE_MOVES_A_PLANE;
    for (uint64_t i = 0; i < parts && count < wanted; i++) {
        uint64_t small = 1 + i * 40499 % parts, value = sg_heaps_value(h, small);
        if (sg_is_common(h->mask, value, small))
            s->moves[count++] =
                (sg_rare_move){small + h->splitting[i % h->splits], sg_code_of(h->mask, value)};
    }
    return count;
}

void sg_sample_take(sg_sample *s, const sg_heaps *h, uint64_t first, uint64_t count,
                    uint64_t longest)
{
    /* The larger parts must all be common. */
    uint64_t span = sg_min(sg_min(SG_SAMPLE_SPAN, longest), first - sg_heaps_last_rare(h) - 1);
    s->planes = 0;
    if (span <= h->code->last || !pays(h))
        return;
    s->planes = (unsigned)sg_min(SG_SAMPLE_PLANES, sg_code_of(h->mask, h->largest) / 8U + 1);
    uint64_t moves = sample_moves(s, h, span);
    memset(s->options, 0, s->planes * sizeof *s->options);
    sg_heaps_encode(h, first - span, span + count, s->codes);
    h->kernel->combine(s->moves, moves, s->codes + span, 64 * sg_words_for(count), s->planes,
                       s->options[0], sizeof *s->options);
}

void sg_sample_close(const sg_sample *s, const sg_heaps *h, uint64_t value, uint64_t *open,
                     uint64_t words)
{
    unsigned code = sg_code_of(h->mask, value);
    if (code / 8 < s->planes)
        h->kernel->close(s->options[code / 8], code % 8, open, words);
}
