/* Each window decides the next, so the windows run into a cycle, whose length is the least period
 * and whose entry is the least preperiod. Brent's method finds both without storing the sequence.
 *
 * A proof exists within the bound exactly when the last window there has occurred before. Brent's
 * anchors may miss that, so the last window is also sought from heap 0. No heap past the bound is
 * ever looked at. The search is serial, and every rank repeats it.
 *
 * With several states that is the period of them all. The least period of the first state divides
 * it, and is reached by dropping each prime factor for as long as that leaves a period. */
#include "engine/solvers/period_search.h"

#include "engine/period/theorems.h"
#include "engine/solvers/heap/subtraction/stream.h"

#include <string.h>

enum { PIECE = 1 << 14 };

typedef enum {
    SEEKING,    /* the return of the anchor, which moves up each time the length has doubled */
    REPLAYING,  /* an earlier occurrence of the last window */
    OFFSETTING, /* taking the leading stream one period ahead of the other */
    COMPARING,  /* the two, until they agree on a whole window */
    PROVED,
    EXHAUSTED,
    SHIFTING, /* as in OFFSETTING, but by a divisor of the first state's period */
    TRYING,   /* that divisor, over one cycle */
} phase;

typedef struct {
    const sg_plan *plan;
    sg_stream lead, trail;
    uint8_t *anchor;
    struct {
        uint64_t phase, horizon; /* the leading stream stops at this many heaps */
        uint64_t anchored;       /* the heaps up to the anchor's end; 0 before the first */
        uint64_t period, preperiod;
    } at;
    struct {
        uint64_t period, preperiod;
        uint64_t untried, prime; /* the factors of the period still to try, and the one in hand */
    } first;                     /* of the first state alone */
    unsigned codes; /* of the partizan outcomes since the anchor, which are those of its cycle */
} search;

static bool plan_search(sg_plan *plan, const sg_team *team)
{
    (void)team;
    sg_stream stream = sg_stream_for(plan->parameters, &plan->request, PIECE);
    plan->bytes_per_rank = 2 * sg_stream_bytes(&stream) + stream.window_bytes;
    return true;
}

static sg_status open_search(sg_run *run, sg_error *error)
{
    const sg_plan *plan = run->plan;
    search *s;
    SG_NEW(run->arena, s, 1, error);
    s->plan = plan;
    s->lead = s->trail = sg_stream_for(plan->parameters, &plan->request, PIECE);
    run->state = s;
    s->at.horizon = s->lead.reach;
    s->at.phase = s->at.horizon < plan->space.count ? SEEKING : EXHAUSTED;
    SG_NEW(run->arena, s->anchor, s->lead.window_bytes, error);
    SG_TRY(sg_stream_open(&s->lead, run->arena, error));
    return sg_stream_open(&s->trail, run->arena, error);
}

static void enter(search *s, phase next, uint64_t horizon)
{
    s->at.phase = next;
    s->codes = next == SEEKING ? 0 : s->codes;
    s->at.horizon = horizon;
}

static void seek(search *s, uint64_t count)
{
    sg_stream *lead = &s->lead;
    uint64_t most = s->plan->space.count;
    uint64_t again = s->at.anchored ? sg_stream_find(lead, count, s->anchor) : 0;
    if (again) {
        s->at.period = again - s->at.anchored;
        sg_stream_rewind(lead);
        enter(s, OFFSETTING, s->at.period);
    } else if (lead->done == most) {
        memcpy(s->anchor, lead->window, lead->window_bytes);
        sg_stream_rewind(lead);
        enter(s, REPLAYING, most - 1);
    } else if (lead->done == s->at.horizon) {
        memcpy(s->anchor, lead->window, lead->window_bytes);
        s->at.anchored = lead->done;
        enter(s, SEEKING, sg_min(2 * lead->done, most));
    }
}

static void replay(search *s, uint64_t count)
{
    sg_stream *lead = &s->lead;
    uint64_t first = sg_stream_find(lead, count, s->anchor);
    if (first) {
        memcpy(lead->window, s->anchor, lead->window_bytes);
        s->at.anchored = lead->done = first;
        enter(s, SEEKING, s->plan->space.count);
    } else if (lead->done == s->at.horizon) {
        s->at.phase = EXHAUSTED;
    }
}

static bool is_finished(const search *s)
{
    return s->at.phase == PROVED || s->at.phase == EXHAUSTED;
}

static bool wants_first_state(const search *s)
{
    return s->lead.rules->states > 1 && !s->plan->request.all_states;
}

static void try_next_prime(search *s)
{
    if (s->first.untried == 1) {
        s->at.phase = PROVED;
        return;
    }
    while (s->first.untried % s->first.prime != 0)
        s->first.prime = s->first.prime < s->first.untried / s->first.prime ? s->first.prime + 1
                                                                            : s->first.untried;
    s->first.untried /= s->first.prime;
    sg_stream_rewind(&s->lead);
    sg_stream_rewind(&s->trail);
    enter(s, SHIFTING, s->first.period / s->first.prime);
}

/* Of the trailing stream's last `count` heaps: the one after the last at which the first state has
 * another value than in `later`; or 0. */
static uint64_t first_state_settles(const sg_stream *trail, const uint8_t *earlier,
                                    const uint8_t *later, uint64_t count)
{
    for (uint64_t n = count, bytes = trail->heap_bytes; n-- > 0;)
        if (sg_integer_at(earlier + n * bytes, trail->width, 0) !=
            sg_integer_at(later + n * bytes, trail->width, 0))
            return trail->done - count + n + 1;
    return 0;
}

static void try_divisor(search *s, const uint8_t *later, uint64_t count)
{
    const uint8_t *earlier = sg_stream_advance(&s->trail, count);
    if (first_state_settles(&s->trail, earlier, later, count) > s->first.preperiod) {
        while (s->first.untried % s->first.prime == 0)
            s->first.untried /= s->first.prime;
        try_next_prime(s);
    } else if (s->lead.done == s->at.horizon) {
        s->first.period /= s->first.prime;
        try_next_prime(s);
    }
}

static void compare(search *s, const uint8_t *later, uint64_t count)
{
    sg_stream *trail = &s->trail;
    const uint8_t *earlier = sg_stream_advance(trail, count);
    uint64_t end = count * trail->heap_bytes;
    while (end > 0 && earlier[end - 1] == later[end - 1])
        end--;
    if (end > 0)
        s->at.preperiod = trail->done - count + sg_divide_up(end, trail->heap_bytes);
    if (wants_first_state(s))
        s->first.preperiod =
            sg_max(s->first.preperiod, first_state_settles(trail, earlier, later, count));
    if (trail->done - s->at.preperiod < trail->reach)
        return;
    s->first.period = s->at.period;
    s->first.untried = wants_first_state(s) ? s->at.period : 1;
    s->first.prime = 2;
    try_next_prime(s);
}

static void advance(search *s, uint64_t count)
{
    const uint8_t *values = sg_stream_advance(&s->lead, count);
    if (s->at.phase == SEEKING)
        s->codes |= sg_stream_codes(&s->lead, values, count);
    if (s->at.phase == SEEKING)
        seek(s, count);
    else if (s->at.phase == REPLAYING)
        replay(s, count);
    else if (s->at.phase == COMPARING)
        compare(s, values, count);
    else if (s->at.phase == TRYING)
        try_divisor(s, values, count);
    else if (s->lead.done == s->at.horizon && s->at.phase == SHIFTING)
        enter(s, TRYING, s->first.preperiod + s->first.period);
    else if (s->lead.done == s->at.horizon)
        enter(s, COMPARING, s->plan->space.count);
}

static sg_period answer(const search *s)
{
    if (s->at.phase != PROVED)
        return (sg_period){.computed = s->plan->space.count};
    sg_period proof = {.status = SG_PERIOD_PROVED,
                       .period = s->at.period,
                       .preperiod = s->at.preperiod,
                       .theorem = sg_window_theorem.name,
                       .codes = s->codes};
    proof.computed = sg_window_theorem.terms_needed(s->lead.rules, NULL, &proof);
    if (wants_first_state(s)) {
        proof.period = s->first.period;
        proof.preperiod = s->first.preperiod;
    }
    return proof;
}

static sg_progress progress_of(const search *s)
{
    static const char *const units[] = {"heaps",
                                        "heaps of the second pass",
                                        "heaps of one period",
                                        "heaps compared",
                                        [SHIFTING] = "heaps of a shorter period",
                                        "heaps of a shorter period"};
    if (is_finished(s))
        return (sg_progress){.unit = units[SEEKING], .finished = true};
    uint64_t total = s->at.phase == SEEKING ? s->plan->space.count : s->at.horizon;
    return s->at.phase == COMPARING ? (sg_progress){s->trail.done, 0, units[COMPARING], false}
                                    : (sg_progress){s->lead.done, total, units[s->at.phase], false};
}

static sg_status step_search(sg_run *run, sg_error *error)
{
    (void)error;
    search *s = run->state;
    for (uint64_t left = run->budget; left > 0 && !is_finished(s);) {
        uint64_t count = sg_min(sg_min(left, s->lead.room), s->at.horizon - s->lead.done);
        advance(s, count);
        left -= count;
    }
    run->progress = progress_of(s);
    if (run->progress.finished)
        *((const sg_period_task *)s->plan->state)->answer = answer(s);
    return SG_OK;
}

static void serialize_search(void *state, sg_archive *archive)
{
    search *s = state;
    sg_archive_common(archive, "window-search/at", &s->at, sizeof s->at);
    if (wants_first_state(s))
        sg_archive_common(archive, "window-search/first", &s->first, sizeof s->first);
    if (s->lead.rules->play == SG_PARTIZAN_PLAY)
        sg_archive_common(archive, "window-search/codes", &s->codes, sizeof s->codes);
    sg_archive_common(archive, "window-search/anchor", s->anchor, s->lead.window_bytes);
    sg_stream_serialize(&s->lead, "window-search/lead", archive);
    sg_stream_serialize(&s->trail, "window-search/trail", archive);
}

const sg_solver sg_subtraction_search = {"window search", plan_search,      open_search,
                                         step_search,     serialize_search, .first_budget = 64};
