/* The heaps below n have the values 0 to some top, and all but those n - x are options. So G(n) is
 * the least value held by such heaps alone, or else top + 1: counting each value's heaps finds it
 * in |X| steps.
 *
 * With m = max(X), a heap's value exceeds those of the heaps more than m below it, and the top
 * rises by at most 1 a heap. The last m heaps thus have values within 2m of the top, and both the
 * values and the counts fit in rings. */
#include "engine/solvers/heap/all_but/all_but.h"

#include "engine/base/bits.h"
#include "engine/solvers/heap/batches.h"

typedef struct {
    sg_heap_batches at;
    uint32_t mask;     /* of an index into either ring */
    uint32_t fresh;    /* top + 1 */
    uint32_t *value;   /* by heap */
    uint32_t *holders; /* by value: the heaps so far that have it */
    uint32_t batch[SG_HEAP_BATCH];
} all_but;

static uint64_t ring_size(const sg_plan *plan)
{
    return sg_power_of_two_above(
        sg_min(2 * sg_largest_move(plan->parameters) + 1, plan->space.count));
}

static bool plan_all_but(sg_plan *plan, const sg_team *team)
{
    (void)team;
    plan->bytes_per_rank = sizeof(all_but) + 2 * ring_size(plan) * sizeof(uint32_t);
    return sg_heap_batches_fit(plan);
}

static uint32_t solve_heap(all_but *a, const sg_move_set *barred, uint32_t n)
{
    uint32_t mask = a->mask, mex = a->fresh, count = 0;
    for (; count < barred->count && barred->move[count] <= n; count++) {
        uint32_t value = a->value[(n - barred->move[count]) & mask];
        if (--a->holders[value & mask] == 0 && value < mex)
            mex = value;
    }
    while (count-- > 0)
        a->holders[a->value[(n - barred->move[count]) & mask] & mask]++;
    if (mex == a->fresh)
        a->holders[a->fresh++ & mask] = 0;
    a->holders[mex & mask]++;
    return a->value[n & mask] = mex;
}

static sg_status solve_batch(void *state, uint32_t count, const uint32_t **values, sg_error *error)
{
    (void)error;
    all_but *a = state;
    for (uint32_t i = 0; i < count; i++)
        a->batch[i] = solve_heap(a, a->at.plan->parameters, (uint32_t)a->at.done + i);
    *values = a->batch;
    return SG_OK;
}

static sg_status open_all_but(sg_run *run, sg_error *error)
{
    const sg_plan *plan = run->plan;
    all_but *a;
    SG_NEW(run->arena, a, 1, error);
    a->at = (sg_heap_batches){plan, run->team, solve_batch, 0};
    a->mask = (uint32_t)ring_size(plan) - 1;
    run->state = a;
    SG_NEW(run->arena, a->value, ring_size(plan), error);
    SG_NEW(run->arena, a->holders, ring_size(plan), error);
    return SG_OK;
}

static void serialize_all_but(void *state, sg_archive *archive)
{
    all_but *a = state;
    uint64_t bytes = ring_size(a->at.plan) * sizeof(uint32_t);
    sg_heap_batches_serialize(&a->at, archive);
    sg_archive_common(archive, "all-but/fresh", &a->fresh, sizeof a->fresh);
    sg_archive_common(archive, "all-but/value", a->value, bytes);
    sg_archive_common(archive, "all-but/holders", a->holders, bytes);
}

const sg_solver sg_all_but_solver = {"all-but",         plan_all_but,
                                     open_all_but,      sg_heap_batches_step,
                                     serialize_all_but, .first_budget = SG_FIRST_HEAPS};
