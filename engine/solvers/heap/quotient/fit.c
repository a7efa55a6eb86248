/* Let H have the image y. The outcomes of the sums X + kH are right if none in P has an option in
 * P, and if each outside P has one. The second fails exactly when the image x of X is stuck for
 * y^k, and H has no winning move beside x y^(k - 1). */
#include "engine/solvers/heap/quotient/fit.h"

#include "engine/base/bits.h"

#include <string.h>

enum { LEAST_THREADED_ORDER = 256 };

static uint64_t *row(const sg_fit *fit, uint64_t *matrix, uint64_t element)
{
    return matrix + element * fit->words;
}

static sg_status find_completing(void *context, uint64_t t, int thread, sg_error *error)
{
    (void)thread;
    const sg_fit *fit = context;
    const sg_quotient *q = fit->quotient;
    uint64_t *completing = row(fit, fit->completing, t);
    for (uint32_t w = 0; w < q->order; w++)
        completing[w / 64] |= (uint64_t)q->is_p[sg_multiples(q, t)[w]] << w % 64;
    *row(fit, fit->stuck, t) = !q->is_p[t]; /* the empty sum */
    return sg_still_wanted(error);
}

/* Sets `options` and `winning`. */
static sg_status take_heap(sg_fit *fit, const sg_code *code, uint32_t heap, sg_error *error)
{
    const sg_quotient *q = fit->quotient;
    SG_TRY(sg_list_heap_options(code, heap, &fit->options, error));
    uint64_t *images = memset(fit->scratch, 0, fit->words * sizeof(uint64_t));
    const sg_heap_pair *option = fit->options.data;
    for (uint64_t i = 0, count = fit->options.size / sizeof *option; i < count; i++)
        sg_bit_set(images,
                   sg_multiples(q, q->image[option[i].smaller])[q->image[option[i].larger]]);
    memset(fit->winning, 0, fit->words * sizeof(uint64_t));
    for (uint64_t i = 0; i < fit->words; i++)
        SG_FOR_BITS (bit, images[i])
            for (uint64_t w = 0; w < fit->words; w++)
                fit->winning[w] |= row(fit, fit->completing, 64 * i + bit)[w];
    return SG_OK;
}

/* Adds the heap in hand to `moveless`, and says whether that has grown. */
static bool note_moveless(sg_fit *fit, uint32_t y)
{
    uint64_t *moveless = row(fit, fit->moveless, y), added = 0;
    for (uint64_t w = 0; w < fit->words; w++) {
        uint64_t found = ~(fit->winning[w] | row(fit, fit->completing, y)[w] | moveless[w]) &
                         sg_low_bits(fit->quotient->order - 64 * w);
        moveless[w] |= found;
        added |= found;
    }
    return added != 0;
}

static void list_powers(sg_fit *fit, uint32_t y)
{
    uint64_t *met = memset(fit->scratch, 0, fit->words * sizeof(uint64_t));
    fit->power_count = 0;
    for (uint16_t x = 0; !sg_bit_test(met, x); x = sg_multiples(fit->quotient, y)[x]) {
        sg_bit_set(met, x);
        fit->powers[fit->power_count++] = x;
    }
    /* And the first repetition, so that each has a successor. */
    fit->powers[fit->power_count] =
        sg_multiples(fit->quotient, y)[fit->powers[fit->power_count - 1]];
}

/* Adds to a row the images of the sums that are stuck for z and have heaps of the listed image. */
static void add_stuck(const sg_fit *fit, uint64_t z, uint64_t *found)
{
    const sg_quotient *q = fit->quotient;
    const uint64_t *moveless = row(fit, fit->moveless, fit->powers[1]);
    for (uint32_t k = 1; k <= fit->power_count; k++) {
        const uint64_t *stuck = row(fit, fit->stuck, sg_multiples(q, z)[fit->powers[k]]);
        const uint16_t *beside = sg_multiples(q, sg_multiples(q, z)[fit->powers[k - 1]]);
        const uint16_t *with_heaps = sg_multiples(q, fit->powers[k]);
        for (uint64_t w = 0; w < fit->words; w++)
            SG_FOR_BITS (bit, stuck[w])
                if (sg_bit_test(moveless, beside[64 * w + bit]))
                    sg_bit_set(found, with_heaps[64 * w + bit]);
    }
}

static sg_status find_next_stuck(void *context, uint64_t z, int thread, sg_error *error)
{
    (void)thread;
    const sg_fit *fit = context;
    uint64_t *next = row(fit, fit->next_stuck, z);
    add_stuck(fit, z, memcpy(next, row(fit, fit->stuck, z), fit->words * sizeof *next));
    return sg_still_wanted(error);
}

static sg_status update_stuck(sg_fit *fit, sg_error *error)
{
    SG_TRY(sg_team_for(&fit->team, fit->quotient->order, find_next_stuck, fit, error));
    uint64_t *former = fit->stuck;
    fit->stuck = fit->next_stuck;
    fit->next_stuck = former;
    return SG_OK;
}

static bool is_empty(const sg_fit *fit, const uint64_t *set)
{
    uint64_t any = 0;
    for (uint64_t w = 0; w < fit->words; w++)
        any |= set[w];
    return any == 0;
}

sg_status sg_fit_open(sg_fit *fit, const sg_quotient *quotient, const sg_code *code,
                      const sg_team *team, sg_arena *arena, sg_error *error)
{
    uint64_t order = quotient->order, words = sg_words_for(order);
    *fit = (sg_fit){quotient, order < LEAST_THREADED_ORDER ? sg_team_solo() : sg_team_alone(team),
                    .words = words};
    SG_TRY(sg_buffers_own(arena, error, &fit->options));
    SG_NEW(arena, fit->completing, order * words, error);
    SG_NEW(arena, fit->moveless, order * words, error);
    SG_NEW(arena, fit->stuck, order * words, error);
    SG_NEW(arena, fit->next_stuck, order * words, error);
    SG_NEW(arena, fit->winning, words, error);
    SG_NEW(arena, fit->scratch, words, error);
    SG_NEW(arena, fit->powers, order + 1, error);
    SG_TRY(sg_team_for(&fit->team, order, find_completing, fit, error));
    for (uint32_t heap = 1; heap < quotient->heaps; heap++) {
        SG_TRY(sg_still_wanted(error));
        SG_TRY(take_heap(fit, code, heap, error));
        if (fit->options.size > 0)
            note_moveless(fit, quotient->image[heap]);
    }
    for (uint32_t y = 0; y < order; y++)
        if (!is_empty(fit, row(fit, fit->moveless, y))) {
            list_powers(fit, y);
            SG_TRY(update_stuck(fit, error));
        }
    return SG_OK;
}

/* Whether y is right for the sums with one copy of the heap in hand. At most one element is. */
static bool fits_once(const sg_fit *fit, uint32_t y)
{
    const uint64_t *completing = row(fit, fit->completing, y), *stuck = row(fit, fit->stuck, y);
    for (uint64_t w = 0; w < fit->words; w++)
        if ((completing[w] & fit->winning[w]) | (stuck[w] & ~fit->winning[w]))
            return false;
    return true;
}

sg_status sg_fit_next_heap(sg_fit *fit, const sg_code *code, uint32_t *image, sg_error *error)
{
    const sg_quotient *q = fit->quotient;
    SG_TRY(take_heap(fit, code, q->heaps, error));
    *image = 0;
    if (fit->options.size == 0)
        return SG_OK;
    while (*image < q->order && !fits_once(fit, *image))
        ++*image;
    if (*image == q->order || !note_moveless(fit, *image))
        return SG_OK;
    list_powers(fit, *image);
    add_stuck(fit, 0, memset(fit->scratch, 0, fit->words * sizeof(uint64_t)));
    if (is_empty(fit, fit->scratch))
        return update_stuck(fit, error);
    *image = q->order;
    return SG_OK;
}
