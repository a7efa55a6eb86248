/* Retrograde analysis. The positions decided at depth d send their outcomes to those that move to
 * them. One with a winning move wins, and one whose moves all lose loses, at depth d + 1. What is
 * never decided is a draw. */
#include "engine/solvers/generic/general/entries.h"
#include "engine/solvers/generic/general/general.h"
#include "engine/solvers/generic/general/inverse.h"

enum { FIRST_BUDGET = 64, ROUND = 1 << 15, THREADS_PAY = 256 };

/* A step pushes so many evenly spaced blocks, so that all ranks work whatever their ranges. */
enum { BLOCK = 1 << 20, BLOCKS_IN_A_STEP = 64 };

typedef struct {
    sg_inverse inverse; /* first, so that a message finds the solver */
    uint32_t *depth;    /* if wanted */
    /* The places that are due: at this depth from `head` to before `end`, then at the next. */
    uint64_t *queue, head, end;
    _Alignas(64) _Atomic uint64_t tail;
    _Alignas(64) struct {
        uint64_t depth, is_solved, pushes;
    } at;
} retrograde;

static bool plan_retrograde(sg_plan *plan, const sg_team *team)
{
    uint64_t each = SG_INVERSE_BYTES + (plan->request.depth ? sizeof(uint32_t) : 0);
    plan->bytes_per_rank =
        sg_size_mul(sg_divide_up(plan->space.count, (uint64_t)team->ranks), each);
    plan->bytes_may_grow = true;
    return sg_values_of(plan->request.game)->loops && !plan->space.region;
}

static sg_status open_retrograde(sg_run *run, sg_error *error)
{
    retrograde *r;
    SG_NEW(run->arena, r, 1, error);
    run->state = r;
    SG_TRY(sg_inverse_open(&r->inverse, run->plan, run->team, run->arena, error));
    if (run->plan->request.depth)
        SG_NEW(run->arena, r->depth, r->inverse.router.count, error);
    r->queue = (uint64_t *)r->inverse.unstored;
    return SG_OK;
}

static unsigned due_at(uint64_t depth)
{
    return depth % 2 ? SG_DUE_AT_ODD : SG_DUE_AT_EVEN;
}

static void set_state(const retrograde *r, uint64_t place, unsigned state)
{
    atomic_store_explicit(&r->inverse.state[place], (uint8_t)state, memory_order_relaxed);
}

/* One move of this position leads to that outcome. Whoever closes its last open move decides it. */
static void receive_outcome(void *context, uint64_t place, uint64_t outcome)
{
    retrograde *r = context;
    uint32_t open = r->inverse.open_moves[place];
    if (open == 0)
        return;
    unsigned state = r->inverse.state[place];
    bool wins =
        outcome == (r->inverse.game->play.players ? sg_outcome_for(state, true) : SG_SECOND_WINS);
    while (!atomic_compare_exchange_weak(&r->inverse.open_moves[place], &open, wins ? 0 : open - 1))
        if (open == 0)
            return;
    if (!wins && open > 1)
        return;
    set_state(r, place, state | sg_outcome_for(state, wins) | due_at(r->at.depth + 1));
    if (r->depth)
        r->depth[place] = (uint32_t)r->at.depth + 1;
    r->queue[r->tail++] = place;
}

static sg_status propagate(void *context, uint64_t first, uint64_t end, int thread, sg_error *error)
{
    (void)error;
    const retrograde *r = context;
    const sg_inverse *inverse = &r->inverse;
    for (const uint64_t *place = r->queue + first; place < r->queue + end; place++) {
        unsigned outcome = inverse->state[*place] & SG_OUTCOME_BITS;
        set_state(r, *place, outcome);
        for (uint64_t move = inverse->first[*place]; move < inverse->first[*place + 1]; move++)
            sg_router_send(
                &inverse->router, thread,
                sg_integer_at(inverse->sources, inverse->width, move - inverse->first[0]), outcome);
    }
    return SG_OK;
}

static void queue_those_due(retrograde *r)
{
    uint64_t tail = 0;
    for (uint64_t later = 0; later < 2; later++) {
        r->end = tail;
        for (uint64_t place = 0; place < r->inverse.router.count; place++)
            if (r->inverse.state[place] & due_at(r->at.depth + later)) {
                r->queue[tail++] = place;
                if (r->depth)
                    r->depth[place] = (uint32_t)(r->at.depth + later);
            }
    }
    r->tail = tail;
    r->inverse.router.receive = receive_outcome;
}

static sg_status propagate_some(retrograde *r, const sg_run *run, sg_error *error)
{
    sg_team alone = sg_team_alone(run->team);
    for (uint64_t sent = 0; sent < run->budget && !r->at.is_solved;) {
        uint64_t count = sg_min(sg_min(run->budget - sent, ROUND), r->end - r->head);
        SG_TRY(count < THREADS_PAY
                   ? propagate(r, r->head, r->head + count, 0, error)
                   : sg_team_for_static(&alone, (sg_loop){propagate, r, r->head, r->head + count},
                                        NULL, error));
        r->head += count;
        SG_TRY(sg_router_flush(&r->inverse.router, error));

        enum { SENT, DUE_NOW, DUE };
        uint64_t most[] = {[SENT] = count, [DUE_NOW] = r->end - r->head, [DUE] = r->tail - r->head};
        sg_team_reduce(run->team, SG_MAX, most, SG_COUNT_OF(most));
        sent += most[SENT];
        r->at.is_solved = most[DUE] == 0;
        if (most[DUE_NOW] == 0) {
            r->end = r->tail;
            r->at.depth++;
        }
    }
    return r->depth ? sg_check_narrow(r->at.depth, error) : SG_OK;
}

static sg_entry entry_at(const void *state, uint64_t index)
{
    const retrograde *r = state;
    uint64_t place = index - r->inverse.router.first;
    unsigned outcome = r->inverse.state[place] & SG_OUTCOME_BITS;
    bool has_depth = r->depth && (outcome == SG_FIRST_WINS || outcome == SG_SECOND_WINS);
    return (sg_entry){outcome, has_depth ? r->depth[place] : SG_ABSENT};
}

static uint64_t pushes_needed(const retrograde *r)
{
    return sg_divide_up(r->inverse.space->count, (uint64_t)BLOCK * BLOCKS_IN_A_STEP);
}

static sg_status push_some(retrograde *r, const sg_run *run, sg_error *error)
{
    const sg_router *router = &r->inverse.router;
    sg_team alone = sg_team_alone(run->team);
    sg_entries table = {run->plan, entry_at, r};
    uint64_t own_end = router->first + router->count;
    for (uint64_t first = r->at.pushes++ * BLOCK; first < own_end;
         first += pushes_needed(r) * BLOCK) {
        uint64_t begin = sg_max(first, router->first), end = sg_min(first + BLOCK, own_end);
        if (begin < end)
            SG_TRY(sg_share_push(
                (sg_share){&alone, run->sinks, &run->plan->layout, begin, end - begin},
                sg_entry_source, &table, error));
    }
    return SG_OK;
}

static sg_status step_retrograde(sg_run *run, sg_error *error)
{
    retrograde *r = run->state;
    bool was_ready = sg_inverse_is_ready(&r->inverse);
    sg_status status = !was_ready         ? sg_inverse_step(&r->inverse, run->budget, error)
                       : !r->at.is_solved ? propagate_some(r, run, error)
                                          : push_some(r, run, error);
    if (!was_ready && sg_inverse_is_ready(&r->inverse)) {
        queue_those_due(r);
        run->budget = FIRST_BUDGET;
    }
    run->progress = was_ready
                        ? (sg_progress){r->at.depth, 0, "levels", r->at.pushes == pushes_needed(r)}
                        : (sg_progress){(r->inverse.at.counted + r->inverse.at.stored) / 2,
                                        run->plan->space.count, "positions", false};
    return status;
}

static void serialize_retrograde(void *state, sg_archive *archive)
{
    retrograde *r = state;
    sg_archive_common(archive, "retrograde/at", &r->at, sizeof r->at);
    sg_inverse_serialize(&r->inverse, archive);
    if (r->depth)
        sg_router_serialize(&r->inverse.router, "retrograde/depth", r->depth, sizeof *r->depth,
                            archive);
    if (archive->restoring && sg_inverse_is_ready(&r->inverse))
        queue_those_due(r);
}

const sg_solver sg_retrograde_solver = {"retrograde",         plan_retrograde,
                                        open_retrograde,      step_retrograde,
                                        serialize_retrograde, .first_budget = FIRST_BUDGET};
