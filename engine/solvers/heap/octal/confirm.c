/* A witness for the value w is a move that leaves a fixed small heap a. It reaches w from every
 * heap whose other part has the value w ^ G(a), so one shifted bitmap of that value settles many
 * heaps at once. Those that no witness settles are scanned singly, and the moves found are tried
 * as new witnesses. Witnesses affect the time alone. */
#include "engine/solvers/heap/octal/confirm.h"

#include "engine/base/bits.h"
#include "engine/solvers/heap/octal/sample.h"
#include "engine/solvers/heap/octal/scan.h"

/* A row is the bitmap of one value, over a window of earlier heaps and then the chunk. */
enum { WINDOW_WORDS = 768, WINDOW = 64 * WINDOW_WORDS, ROW = WINDOW_WORDS + SG_ROW_WORDS + 8 };

/* Rough costs in cycles, which decide what is worth learning. */
enum {
    SCAN_COST = 100, /* beside one for each SCANNED_AT_ONCE bytes */
    SCANNED_AT_ONCE = 10,
    NEAR_COST = 100, /* of a witness within the window, for one chunk */
    FAR_COST = 1500, /* of another */
    PATIENCE = 2,    /* scans must cost this many times a failed trial before the next */
};

enum { CANDIDATES = 2 };

typedef struct {
    uint64_t offset; /* of the other part, below the heap */
    uint32_t value;  /* that it must have */
} witness;

typedef struct {
    sg_buffer near[8]; /* by the bit at which they start in `rows`: the byte, as int32_t */
    sg_buffer far;
    uint64_t wait; /* the cost of scans that is due before the next trial */
} witnesses;

struct sg_confirmer {
    const sg_heaps *heaps;
    sg_sample sample;
    witnesses of[SG_SMALL_VALUES];
    uint64_t reach[SG_SMALL_VALUES]; /* the words of each row's window that are in use */
    uint64_t (*rows)[ROW];
    uint64_t first, words, open[SG_ROW_WORDS]; /* the chunk, and its heaps still in question */
    uint16_t left[SG_CHUNK_HEAPS];             /* those that the witnesses leave, descending */
    uint64_t lefts;
};

static void release_witnesses(void *confirmer)
{
    sg_confirmer *c = confirmer;
    for (witnesses *list = c->of; list < c->of + SG_SMALL_VALUES; list++) {
        for (size_t shift = 0; shift < 8; shift++)
            sg_buffer_release(&list->near[shift]);
        sg_buffer_release(&list->far);
    }
}

sg_status sg_confirmer_open(const sg_heaps *heaps, sg_arena *arena, sg_confirmer **confirmer,
                            sg_error *error)
{
    sg_confirmer *c;
    SG_NEW(arena, c, 1, error);
    SG_NEW(arena, c->rows, SG_SMALL_VALUES, error);
    c->heaps = heaps;
    *confirmer = c;
    return sg_arena_defer(arena, release_witnesses, c, error);
}

static void draw_rows(sg_confirmer *c)
{
    const sg_heaps *h = c->heaps;
    for (uint32_t value = 0; value < SG_SMALL_VALUES; value++) {
        uint64_t reach = c->reach[value];
        if (reach > 0)
            h->kernel->equal(sg_heaps_address(h, c->first - 64 * reach), h->width, value,
                             c->rows[value] + WINDOW_WORDS - reach, reach + c->words);
    }
}

static void apply_far_witness(sg_confirmer *c, witness w)
{
    const sg_heaps *h = c->heaps;
    uint64_t closed[SG_ROW_WORDS], words = c->words;
    h->kernel->equal(sg_heaps_address(h, c->first - w.offset), h->width, w.value, closed, words);
    for (uint64_t i = 0; i < words; i++)
        c->open[i] &= ~closed[i];
}

static void apply_witnesses(sg_confirmer *c, const witnesses *list)
{
    for (unsigned shift = 0; shift < 8; shift++)
        if (list->near[shift].size > 0)
            c->heaps->kernel->close_shifted((const uint8_t *)c->rows, list->near[shift].data,
                                            list->near[shift].size / sizeof(int32_t), shift,
                                            c->open, c->words);
    for (uint64_t i = 0; i < list->far.size / sizeof(witness); i++)
        apply_far_witness(c, ((const witness *)list->far.data)[i]);
}

static witness witness_of(const sg_heaps *h, uint64_t n, sg_cut cut)
{
    uint64_t offset = cut.taken + cut.small;
    return (witness){offset, (uint32_t)sg_heaps_value(h, n - offset)};
}

/* The small part must be certain, and the smaller one for every heap still to come. The other must
 * never be dropped. */
static uint64_t longest_offset(const sg_heaps *h)
{
    return sg_min(h->kept, h->length - 1) / 2;
}

/* Of this move and the next few to the same value, the one that should apply most often. */
static witness best_witness(const sg_heaps *h, uint64_t n, uint64_t value, sg_cut cut)
{
    witness best = witness_of(h, n, cut);
    for (int i = 1; i < CANDIDATES && cut.small < WINDOW / CANDIDATES; i++) {
        if (!sg_scan_for(h, n, value, cut.small + 1, &cut) || cut.taken + cut.small > WINDOW)
            break;
        witness other = witness_of(h, n, cut);
        if (sg_heaps_frequency(h, other.value) > sg_heaps_frequency(h, best.value))
            best = other;
    }
    return best;
}

/* A witness that is lost for want of memory does no harm. */
static void keep(sg_confirmer *c, witnesses *list, witness w)
{
    if (w.offset > WINDOW) {
        sg_buffer_append(&list->far, &w, sizeof w);
        return;
    }
    uint64_t bit = 64 * (uint64_t)w.value * ROW + WINDOW - w.offset;
    sg_buffer_append(&list->near[bit % 8], &(int32_t){(int32_t)(bit / 8)}, sizeof(int32_t));
    c->reach[w.value] = sg_max(c->reach[w.value], sg_words_for(w.offset));
}

/* Takes the heaps that it settles from those left, and gives their number. */
static uint64_t try_witness(sg_confirmer *c, witness w)
{
    const void *values = sg_heaps_address(c->heaps, c->first - w.offset);
    unsigned width = c->heaps->width;
    uint64_t before = c->lefts, kept = 0;
    for (uint64_t i = 0; i < before; i++) {
        uint16_t heap = c->left[kept] = c->left[i];
        kept += (width == 1 ? ((const uint8_t *)values)[heap] : ((const uint16_t *)values)[heap]) !=
                w.value;
    }
    c->lefts = kept;
    return before - kept;
}

static void learn(sg_confirmer *c, uint64_t n, uint64_t value, sg_cut cut)
{
    const sg_heaps *h = c->heaps;
    witnesses *list = &c->of[value];
    uint64_t cost = SCAN_COST + cut.small * h->splits * h->width / SCANNED_AT_ONCE;
    list->wait -= sg_min(list->wait, cost);
    if (list->wait > 0)
        return;
    list->wait = PATIENCE * (2 * c->lefts + (CANDIDATES - 1) * cost);
    witness w = best_witness(h, n, value, cut);
    if (w.offset > longest_offset(h))
        return;
    uint64_t price = w.offset > WINDOW ? FAR_COST : NEAR_COST;
    if (try_witness(c, w) * cost * SG_ROW_WORDS < price * c->words)
        return;
    keep(c, list, w);
    list->wait = 0;
}

/* The number of heaps, at most `count`, before the first open one that lacks this option. */
static uint64_t scan_open_heaps(sg_confirmer *c, uint64_t value, uint64_t count)
{
    uint64_t lefts = 0;
    for (uint64_t w = c->words; w-- > 0;)
        for (uint64_t bits = c->open[w]; bits; bits &= ~(UINT64_C(1) << sg_highest_bit(bits)))
            c->left[lefts++] = (uint16_t)(64 * w + sg_highest_bit(bits));
    for (c->lefts = lefts; c->lefts > 0;) {
        sg_cut cut;
        uint64_t i = c->left[--c->lefts];
        if (!sg_scan_for(c->heaps, c->first + i, value, 0, &cut))
            return i;
        learn(c, c->first + i, value, cut);
    }
    return count;
}

/* Opens the heaps with a higher guess at which this value is rare. False if none is higher. */
static bool open_heaps(sg_confirmer *c, uint32_t value, uint64_t count, uint64_t rare_at)
{
    const sg_heaps *h = c->heaps;
    h->kernel->exceed(sg_heaps_address(h, c->first), h->width, value, c->open, c->words);
    c->open[c->words - 1] &= sg_low_bits(count - 64 * (c->words - 1));
    uint64_t any = 0;
    for (uint64_t w = 0, words = c->words; w < words; w++) {
        any |= c->open[w];
        c->open[w] &= rare_at;
    }
    return any != 0;
}

uint64_t sg_confirm(sg_confirmer *c, uint64_t first, uint64_t count)
{
    const sg_heaps *h = c->heaps;
    c->first = first;
    c->words = sg_words_for(count);
    sg_sample_take(&c->sample, h, first, count, longest_offset(h));
    draw_rows(c);
    uint64_t values = h->width == 1 ? 256 : SG_SMALL_VALUES, every_other = UINT64_MAX / 3;
    for (uint32_t value = 0; value < values && count > 0; value++) {
        uint64_t rare_at = (sg_is_common(h->mask, value, first) ? 0 : every_other) |
                           (sg_is_common(h->mask, value, first + 1) ? 0 : every_other << 1);
        if (rare_at == 0)
            continue;
        c->words = sg_words_for(count);
        if (!open_heaps(c, value, count, rare_at))
            break;
        sg_sample_close(&c->sample, h, value, c->open, c->words);
        apply_witnesses(c, &c->of[value]);
        count = scan_open_heaps(c, value, count);
    }
    return count;
}
