/* While rare heaps keep coming, heaps are filtered, or scanned one by one. Once they pause, a
 * stretch as long as the pause is guessed, and confirmed behind the guessing; the first heap that
 * fails is scanned, and the later guesses are thrown away. */
#include "engine/solvers/heap/octal/advance.h"

#include "engine/solvers/heap/octal/scan.h"

#include <sched.h>
#include <stdatomic.h>

enum { LONGEST_STRETCH = 16 * SG_CHUNK_HEAPS, LEAST_FILTERED = 16 };

/* Counted in heaps from the first that is not certain. */
typedef struct {
    const sg_advancer *advancer;
    uint64_t lag;
    _Atomic uint64_t guessed;
    _Atomic uint64_t end; /* lowered to each heap that cannot be guessed or confirmed */
} stretch;

/* Waits for the guesses below `needed` that are still wanted. False if none from `first` is. */
static bool await_guesses(const stretch *s, uint64_t needed, uint64_t first)
{
    while (s->end > first && s->guessed < sg_min(needed, s->end))
        sched_yield();
    return s->end > first;
}

static void guess_block(stretch *s, uint64_t first)
{
    sg_guesser *guesser = s->advancer->guesser;
    sg_block_options options;
    uint64_t end = first + SG_GUESS_BLOCK;
    if (!await_guesses(s, s->lag ? end - sg_min(end, s->lag) : first, first))
        return;
    sg_guess_begin(guesser, first, &options);
    if (!await_guesses(s, first, first))
        return;
    uint64_t guessed = first + sg_guess_finish(guesser, first, &options);
    if (guessed < end)
        sg_atomic_lower(&s->end, guessed);
    atomic_store_explicit(&s->guessed, guessed, memory_order_release);
}

static void confirm(stretch *s, uint64_t chunk, int thread)
{
    uint64_t first = chunk * SG_CHUNK_HEAPS;
    await_guesses(s, first + SG_CHUNK_HEAPS, first);
    uint64_t end = sg_min(s->end, first + SG_CHUNK_HEAPS);
    if (end <= first)
        return;
    const sg_advancer *a = s->advancer;
    uint64_t good = sg_confirm(a->confirmers[thread], a->heaps->length + first, end - first);
    if (first + good < end)
        sg_atomic_lower(&s->end, first + good);
}

/* Enough blocks to cover a chunk come before each. Unshared, the first task guesses them all. */
enum { BLOCKS = SG_CHUNK_HEAPS / SG_GUESS_BLOCK + 1, TASKS_A_CHUNK = BLOCKS + 1 };

static sg_status work(void *context, uint64_t task, int thread, sg_error *error)
{
    (void)error;
    stretch *s = context;
    const sg_team *team = s->advancer->team;
    uint64_t chunk = task / TASKS_A_CHUNK;
    if (task % TASKS_A_CHUNK == BLOCKS) {
        if (chunk % (uint64_t)team->ranks == (uint64_t)team->rank)
            confirm(s, chunk, thread);
    } else if (s->lag > 0) {
        guess_block(s, (task - chunk) * SG_GUESS_BLOCK);
    } else if (task == 0) {
        for (uint64_t first = 0; first < s->end; first += SG_GUESS_BLOCK)
            guess_block(s, first);
    }
    return SG_OK;
}

static sg_status prepare_stretch(sg_advancer *a, uint64_t count, sg_error *error)
{
    if (!a->guesser) {
        SG_NEW(a->arena, a->confirmers, (uint64_t)a->team->threads, error);
        for (int thread = 0; thread < a->team->threads; thread++)
            SG_TRY(sg_confirmer_open(a->heaps, a->arena, &a->confirmers[thread], error));
        SG_TRY(sg_guesser_open(a->heaps, a->arena, &a->guesser, error));
    }
    SG_TRY(sg_heaps_reserve(a->heaps, count + SG_GUESS_BLOCK, error));
    return sg_guesser_start(a->guesser, count, a->team->threads, error);
}

static sg_status finish_stretch(sg_heaps *heaps, uint64_t good, uint64_t count, sg_error *error)
{
    SG_TRY(sg_heaps_accept(heaps, good, error));
    return good < count ? sg_scan_next(heaps, error) : SG_OK;
}

static sg_status run_stretch(sg_advancer *a, uint64_t count, sg_error *error)
{
    SG_TRY(sg_team_agree(a->team, prepare_stretch(a, count, error), error));
    stretch s = {a, sg_guesser_lag(a->guesser), 0, count};
    sg_team_for(a->team, TASKS_A_CHUNK * sg_divide_up(count, SG_CHUNK_HEAPS), work, &s, error);
    uint64_t good = sg_team_min(a->team, s.end);
    return sg_team_agree(a->team, finish_stretch(a->heaps, good, count, error), error);
}

/* How many heaps to guess; 0 if they must be scanned. */
static uint64_t stretch_length(const sg_heaps *heaps)
{
    uint64_t quiet = heaps->length - sg_heaps_last_rare(heaps);
    bool can_guess = heaps->sparse && heaps->largest < SG_SMALL_VALUES && quiet >= SG_QUIET_HEAPS;
    return can_guess ? sg_min(quiet, LONGEST_STRETCH) : 0;
}

/* Takes exactly `count` turns, so that ranks stay together whatever their kernels. */
static sg_status solve_unguessed(sg_advancer *a, uint64_t count, sg_error *error)
{
    for (; count > 0; count--) {
        if (count >= LEAST_FILTERED && sg_filter_applies(a->heaps)) {
            uint64_t done;
            if (!a->filter)
                SG_TRY(sg_filter_open(a->heaps, a->team, a->arena, &a->filter, error));
            SG_TRY(sg_filter_heaps(a->filter, count, &done, error));
            if ((count -= done) == 0)
                break;
        }
        SG_TRY(sg_scan_next(a->heaps, error));
    }
    return SG_OK;
}

sg_status sg_advance(sg_advancer *a, uint64_t end, uint64_t *budget, sg_error *error)
{
    uint64_t count = sg_min(stretch_length(a->heaps), sg_min(end - a->heaps->length, *budget));
    if (count > 0) {
        *budget -= count;
        return run_stretch(a, count, error);
    }
    const sg_heaps *h = a->heaps;
    uint64_t cost = 4 + (h->sparse ? sg_heaps_rare_count(h) / 256 : h->length / 4096);
    bool may_guess_soon = h->sparse && h->largest < SG_SMALL_VALUES;
    count = sg_min(sg_min(end - h->length, sg_divide_up(*budget, cost)),
                   may_guess_soon ? SG_QUIET_HEAPS : sg_min(h->length / 4 + 1, SG_FILTERED_HEAPS));
    *budget -= sg_min(*budget, count * cost);
    return sg_team_agree(a->team, solve_unguessed(a, count, error), error);
}
