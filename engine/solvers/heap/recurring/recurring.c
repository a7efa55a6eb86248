/* Let c digits recur, and call a move long if its digit is one of them. The long moves from heap n
 * that go past the first c of those digits leave just what the long moves from n - c do. So a set
 * of values for each residue of n modulo c, which only grows, holds the long options, and a heap
 * costs no more than if the code ended after one cycle. Every rank does all the work. */
#include "engine/solvers/heap/recurring/recurring.h"

#include "engine/game/heap_rules.h"
#include "engine/solvers/heap/batches.h"

typedef struct {
    sg_heap_batches at;
    const sg_code *code;
    uint32_t *value;
    uint64_t limit; /* a power of two above every value, and so above every option's */
    /* A row of c + 1 marks for each value up to the limit. Mark r says that a long move reaches it
     * from the heaps of residue r. The last is for the other moves, and holds for one heap. */
    sg_buffer marks;
    uint64_t least[SG_LAST_PLACE]; /* for each residue: long moves reach all values below this */
} recurring;

static bool plan_recurring(sg_plan *plan, const sg_team *team)
{
    (void)team;
    plan->bytes_per_rank = sg_size_mul(plan->space.count, sizeof(uint32_t));
    plan->bytes_may_grow = true;
    return sg_heap_batches_fit(plan);
}

static sg_status cover_limit(recurring *r, sg_error *error)
{
    return sg_buffer_pad(&r->marks, (r->limit + 1) * (r->code->cycle + 1), error);
}

/* Sets one mark of each value that is left by taking from `first` to end - 1 tokens. */
static void mark(const recurring *r, uint64_t heap, uint64_t first, uint64_t end, uint8_t *marks,
                 uint8_t is_set)
{
    const uint32_t *value = r->value;
    uint64_t row = r->code->cycle + 1;
    for (uint64_t taken = first; taken < end && taken <= heap; taken++) {
        uint64_t digit = r->code->digit[taken], rest = heap - taken;
        if (digit & (rest == 0 ? SG_LEAVES_NONE : SG_LEAVES_ONE))
            marks[value[rest] * row] = is_set;
        uint64_t most =
            digit & SG_LEAVES_TWO && rest > 0 ? (rest - sg_digit_is_unequal(digit)) / 2 : 0;
        for (uint64_t a = 1; a <= most; a++)
            marks[(value[a] ^ value[rest - a]) * row] = is_set;
    }
}

static uint64_t solve_heap(recurring *r, uint64_t heap)
{
    uint64_t cycle = r->code->cycle, row = cycle + 1, start = r->code->last + 1 - cycle;
    uint8_t *by_long = (uint8_t *)r->marks.data + heap % cycle;
    uint8_t *by_short = (uint8_t *)r->marks.data + cycle;
    uint64_t *least = &r->least[heap % cycle];
    mark(r, heap, start, start + cycle, by_long, true);
    while (by_long[*least * row])
        ++*least;
    mark(r, heap, 0, start, by_short, true);
    uint64_t mex = *least;
    while (by_long[mex * row] || by_short[mex * row])
        mex++;
    mark(r, heap, 0, start, by_short, false);
    return mex;
}

static sg_status solve_batch(void *state, uint32_t count, const uint32_t **values, sg_error *error)
{
    recurring *r = state;
    *values = r->value + r->at.done;
    for (uint64_t heap = r->at.done; heap < r->at.done + count; heap++) {
        uint64_t value = solve_heap(r, heap);
        if (value >= UINT32_MAX)
            return sg_fail(error, SG_BAD_INPUT, "a Grundy value exceeds 32 bits; lower the bound");
        r->value[heap] = (uint32_t)value;
        if (value == r->limit) {
            r->limit *= 2;
            SG_TRY(cover_limit(r, error));
        }
    }
    return SG_OK;
}

static sg_status open_recurring(sg_run *run, sg_error *error)
{
    recurring *r;
    SG_NEW(run->arena, r, 1, error);
    *r = (recurring){{run->plan, run->team, solve_batch, 0}, run->plan->parameters, .limit = 1};
    run->state = r;
    SG_NEW(run->arena, r->value, run->plan->space.count, error);
    SG_TRY(sg_buffers_own(run->arena, error, &r->marks));
    return cover_limit(r, error);
}

static void serialize_recurring(void *state, sg_archive *archive)
{
    recurring *r = state;
    if (sg_heap_batches_serialize(&r->at, archive) &&
        sg_archive_common(archive, "recurring/value", r->value, r->at.done * sizeof *r->value) &&
        sg_archive_common(archive, "recurring/limit", &r->limit, sizeof r->limit) &&
        SG_ARCHIVE_CALL(archive, cover_limit, r))
        sg_archive_common(archive, "recurring/marks", r->marks.data, r->marks.size);
}

const sg_solver sg_recurring_solver = {"recurring",         plan_recurring,
                                       open_recurring,      sg_heap_batches_step,
                                       serialize_recurring, .first_budget = SG_FIRST_HEAPS};
