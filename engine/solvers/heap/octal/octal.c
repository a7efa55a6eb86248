#include "engine/solvers/heap/octal/octal.h"

#include "engine/base/quota.h"
#include "engine/period/theorems.h"
#include "engine/solvers/heap/octal/advance.h"
#include "engine/solvers/heap/octal/recurrence.h"
#include "engine/solvers/period_search.h"

enum {
    FIRST_BUDGET = 1 << 12,
    LEAST_REVIEWED = 32,     /* heaps between two reviews */
    LEAST_CYCLE = 1 << 18,   /* heaps that a proved period is written out to, for pushing */
    WORKING_BYTES = 1 << 23, /* of a thread that guesses or confirms */
    KEPT_HEAPS = 1 << 23,    /* at each end of a table too long to hold */
};

#define LONGEST_HELD (UINT64_C(1) << 32)

typedef struct {
    const sg_plan *plan;
    sg_heaps heaps;
    sg_advancer advancer;
    sg_recurrence *recurrence; /* of a search that may drop heaps */
    sg_period proof;           /* of the Grundy values, or none */
    uint64_t next_review;
    struct {
        uint64_t unused, pushed; /* the layout in checkpoints */
    } at;
} octal;

static sg_status open_octal(sg_run *run, sg_error *error)
{
    octal *s;
    SG_NEW(run->arena, s, 1, error);
    *s = (octal){run->plan, .advancer = {&s->heaps, run->team, .arena = run->arena}};
    run->state = s;
    return sg_heaps_open(&s->heaps, run->plan->parameters, run->plan->request.kernel, KEPT_HEAPS,
                         run->arena, error);
}

/* Each time the length has grown by a tenth. */
static sg_status review(octal *s, sg_error *error)
{
    sg_heaps *heaps = &s->heaps;
    s->next_review = heaps->length + sg_max(heaps->length / 10, LEAST_REVIEWED);
    const sg_theorem *theorem = s->plan->request.game->period.theorem;
    sg_sequence values = sg_heaps_sequence(heaps);
    sg_period proof;
    if (theorem && !heaps->dropped && sg_sequence_prove(&values, theorem, heaps->code, &proof))
        s->proof = proof;
    return sg_heaps_choose_mask(heaps, error);
}

static bool is_proved(const octal *s)
{
    return s->proof.status == SG_PERIOD_PROVED;
}

/* Known heaps meet the same reviews as solved ones, so that a proof is found at the same length. */
static sg_status recall(octal *s, uint64_t end, uint64_t *budget, sg_error *error)
{
    const sg_sequence *known = s->plan->request.known;
    for (end = sg_min(end, known->length); s->heaps.length<end && * budget> 0; --*budget)
        SG_TRY(sg_heaps_append(&s->heaps,
                               sg_integer_at(known->terms, known->width, s->heaps.length), error));
    return SG_OK;
}

/* Collective. Solves towards `end` until the budget is spent or a period is proved. */
static sg_status lengthen(octal *s, uint64_t end, uint64_t budget, sg_error *error)
{
    const sg_team *team = s->advancer.team;
    const sg_sequence *known = s->plan->request.known;
    while (budget > 0 && s->heaps.length < end && !is_proved(s)) {
        uint64_t stop = sg_min(end, s->next_review);
        if (s->heaps.length >= s->next_review)
            SG_TRY(sg_team_agree(team, review(s, error), error));
        else if (known && s->heaps.length < known->length)
            SG_TRY(sg_team_agree(team, recall(s, stop, &budget, error), error));
        else
            SG_TRY(sg_advance(&s->advancer, stop, &budget, error));
    }
    return SG_OK;
}

static void serialize_octal(void *state, sg_archive *archive)
{
    octal *s = state;
    sg_archive_common(archive, "split/at", &s->at, sizeof s->at);
    sg_heaps_serialize(&s->heaps, archive);
    if (s->recurrence)
        sg_recurrence_serialize(s->recurrence, archive);
    /* Keeps the theorem's name, which is a pointer, out of the archive. */
    uint64_t found[] = {s->next_review, s->proof.status, s->proof.period, s->proof.preperiod};
    sg_archive_common(archive, "split/found", found, sizeof found);
    s->next_review = found[0];
    s->proof = (sg_period){(sg_period_status)found[1], found[2], .preperiod = found[3]};
}

static bool streams(const sg_plan *plan)
{
    return plan->space.count > LONGEST_HELD;
}

static bool can_drop(const octal *s)
{
    const sg_sequence *known = s->plan->request.known;
    return !is_proved(s) && (!known || s->heaps.length >= known->length) &&
           sg_heaps_can_drop(&s->heaps);
}

/* At one byte a heap, and supposing that no period turns up. */
static bool plan_table(sg_plan *plan, const sg_team *team)
{
    uint64_t held =
        streams(plan) ? (uint64_t)(SG_HELD_OVER_KEPT + 1) * KEPT_HEAPS : plan->space.count;
    plan->continues = SG_CONTINUES_VALUES;
    plan->bytes_per_rank = held + (uint64_t)team->threads * WORKING_BYTES;
    plan->bytes_may_grow = true;
    return !plan->request.depth;
}

static sg_status write_out_cycle(octal *s, sg_error *error)
{
    sg_heaps *heaps = &s->heaps;
    uint64_t end = sg_min(s->plan->space.count, s->proof.preperiod + s->proof.period + LEAST_CYCLE);
    while (heaps->length < end)
        SG_TRY(
            sg_heaps_append(heaps, sg_heaps_value(heaps, heaps->length - s->proof.period), error));
    return SG_OK;
}

static sg_status push_until(octal *s, uint64_t end, const sg_run *run, sg_error *error)
{
    if (is_proved(s))
        SG_TRY(write_out_cycle(s, error));
    while (s->at.pushed < end) {
        uint64_t first = s->at.pushed, like = first;
        if (first >= s->heaps.length)
            like = s->proof.preperiod + (first - s->proof.preperiod) % s->proof.period;
        uint64_t count = sg_min(end - first, s->heaps.length - like);
        SG_TRY(sg_share_push_array(
            sg_run_cells(run, first, count), 0, sg_heaps_address(&s->heaps, like), s->heaps.width,
            s->plan->request.outcomes ? SG_AS_OUTCOMES : SG_AS_NUMBERS, error));
        s->at.pushed += count;
    }
    return SG_OK;
}

static sg_status step_table(sg_run *run, sg_error *error)
{
    octal *s = run->state;
    uint64_t total = s->plan->space.count;
    if (streams(s->plan) && !is_proved(s))
        run->budget = sg_min(run->budget, KEPT_HEAPS);
    uint64_t end = sg_min(s->at.pushed + run->budget, total);
    SG_TRY(lengthen(s, end, run->budget, error));
    if (!is_proved(s))
        end = sg_min(end, s->heaps.length);
    sg_status status = push_until(s, end, run, error);
    if (streams(s->plan) && s->at.pushed >= s->heaps.length && can_drop(s))
        sg_heaps_drop(&s->heaps);
    run->progress = (sg_progress){s->at.pushed, total, "heaps", s->at.pushed == total};
    return status;
}

static const sg_solver table_solver = {"split",    plan_table,      open_octal,
                                       step_table, serialize_octal, .first_budget = FIRST_BUDGET};

/* The period of the outcomes is derived from a whole cycle of values. */
static bool search_may_drop(const sg_plan *plan)
{
    return plan->request.game->period.theorem && !plan->request.outcomes &&
           plan->space.count > (uint64_t)SG_HELD_OVER_KEPT * KEPT_HEAPS;
}

static bool plan_search(sg_plan *plan, const sg_team *team)
{
    plan->continues = SG_CONTINUES_VALUES;
    plan->bytes_per_rank = (uint64_t)team->threads * WORKING_BYTES;
    plan->bytes_to_bound = plan->space.count;
    if (search_may_drop(plan))
        plan->bytes_to_bound = sg_min(plan->space.count, sg_quota_left() / 2);
    plan->bytes_may_grow = true;
    return true;
}

static sg_status open_search(sg_run *run, sg_error *error)
{
    const sg_period_task *task = run->plan->state;
    sg_run lasting = *run;
    lasting.arena = task->arena;
    SG_TRY(open_octal(&lasting, error));
    octal *s = run->state = lasting.state;
    return search_may_drop(run->plan)
               ? sg_recurrence_open(&s->heaps, run->arena, &s->recurrence, error)
               : SG_OK;
}

/* Collective. The whole sequence is held while it fits, or takes less than half of the room. */
static bool is_short_of_memory(const octal *s)
{
    uint64_t held = s->heaps.length * s->heaps.width, left = sg_quota_left();
    uint64_t to_come = sg_size_mul(s->plan->space.count - s->heaps.length, s->heaps.width);
    return sg_team_any(s->advancer.team, held > left && to_come > left / 2);
}

/* Collective. A period that the bound could prove recurs within it, if heaps are dropped at all. */
static sg_status watch_and_drop(octal *s, sg_error *error)
{
    if (!s->heaps.dropped && !(can_drop(s) && is_short_of_memory(s)))
        return SG_OK;
    SG_TRY(sg_team_agree(s->advancer.team, sg_recurrence_watch(s->recurrence, error), error));
    if (can_drop(s))
        sg_heaps_drop(&s->heaps);
    return SG_OK;
}

static uint64_t recurrence_length(const octal *s)
{
    return s->recurrence ? sg_recurrence_length(s->recurrence) : 0;
}

/* The answer that the whole sequence would have given. */
static sg_period answer_by_recurrence(const octal *s, sg_period found)
{
    const sg_theorem *theorem = s->plan->request.game->period.theorem;
    uint64_t total = s->plan->space.count;
    if (found.status == SG_PERIOD_NONE)
        return (sg_period){.computed = total};
    found.status = SG_PERIOD_PROVED;
    found.theorem = theorem->name;
    found.computed = theorem->terms_needed(s->heaps.code, NULL, &found);
    return found.computed <= total ? found : (sg_period){.computed = total};
}

static void conclude(const octal *s, sg_period recurring)
{
    sg_period_task *task = s->plan->state;
    if (s->heaps.dropped) {
        task->is_streamed = true;
        *task->answer = answer_by_recurrence(s, recurring);
        return;
    }
    task->terms = sg_heaps_sequence(&s->heaps);
    task->terms.as_outcomes = s->plan->request.outcomes;
    *task->answer =
        sg_sequence_period(&task->terms, s->plan->request.game->period.theorem, s->heaps.code);
}

static sg_status step_search(sg_run *run, sg_error *error)
{
    octal *s = run->state;
    uint64_t total = s->plan->space.count, needed = recurrence_length(s);
    sg_period found = {0};
    if (needed && s->heaps.length >= needed) {
        SG_TRY(sg_team_agree(
            run->team, sg_recurrence_trace(s->recurrence, run->budget, &found, error), error));
    } else {
        if (s->recurrence)
            run->budget = sg_min(run->budget, KEPT_HEAPS);
        SG_TRY(lengthen(s, needed ? needed : total, run->budget, error));
        if (s->recurrence)
            SG_TRY(watch_and_drop(s, error));
    }
    bool finished = recurrence_length(s) ? found.status != SG_PERIOD_NONE
                                         : is_proved(s) || s->heaps.length >= total;
    run->progress = (sg_progress){sg_min(s->heaps.length, total), total, "heaps", finished};
    if (finished)
        conclude(s, found);
    return SG_OK;
}

static const sg_solver search_solver = {"split search",  plan_search,
                                        open_search,     step_search,
                                        serialize_octal, .first_budget = FIRST_BUDGET};

/* A heap costs about as much as there are rare heaps, so the first few thousand tell how far a
 * search gets in a minute or so. */
static sg_status choose_bound(const sg_game *game, int64_t *bound, sg_error *error)
{
    enum { SAMPLE = 1 << 14, VERY_FEW = 100, FEW = 2000 };
    sg_team team = sg_team_solo();
    sg_plan plan = {.request = {game, .kernel = sg_kernel_fastest()}, .parameters = game->rules};
    SG_SCOPED_ARENA arena = {0};
    sg_run run = {&plan, &team, .arena = &arena};
    SG_TRY(open_octal(&run, error));
    octal *s = run.state;
    SG_TRY(lengthen(s, SAMPLE, UINT64_MAX, error));
    sg_mask mask;
    uint64_t rare = 0;
    if (!is_proved(s))
        SG_TRY(sg_best_mask(s->heaps.counts.data, s->heaps.limit, game->findings.exchange, &mask,
                            &rare, error));
    *bound = rare <= VERY_FEW ? 1000000000 : rare <= FEW ? 30000000 : 300000;
    return SG_OK;
}

void sg_octal_equip(sg_game *game)
{
    const sg_code *code = game->rules;
    game->fast.methods[0] = (sg_method){&table_solver, code};
    game->period.theorem =
        sg_code_bits(code) & SG_UNEQUAL ? &sg_unequal_theorem : &sg_octal_theorem;
    game->period.search = (sg_method){&search_solver, code};
    game->period.choose_bound = choose_bound;
    game->findings =
        (sg_findings){.extremes = true, .rare_values = true, .exchange = sg_code_exchange(code)};
}
