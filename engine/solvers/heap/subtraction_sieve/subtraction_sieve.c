/* A heap of value g excludes g from every heap a move above it, and a heap takes the least value
 * not excluded. For outcomes only the P-positions exclude, so the cost is their number times the
 * moves.
 *
 * Exclusions are gathered one batch of targets at a time, which keeps them in the first-level
 * cache. Those from earlier batches, nearly all, are shared out by move and value; those from
 * within the batch follow in order. */
#include "engine/solvers/heap/subtraction_sieve/subtraction_sieve.h"

#include "engine/base/bits.h"
#include "engine/base/interval.h"
#include "engine/base/vector.h"
#include "engine/period/period.h"
#include "engine/solvers/heap/batches.h"

#include <stdio.h>

enum { WORDS = SG_HEAP_BATCH / 64, LEAST_SHARED_EXCLUSIONS = 1 << 17 };

typedef struct {
    sg_buffer heaps;   /* those of this value, ascending, in 32 bits */
    sg_buffer cursors; /* for each move, a guess at the first of them to reach the next batch */
} value_class;

typedef struct {
    sg_heap_batches at;
    sg_buffer moves;    /* in 32 bits, up to the end of the batch */
    sg_buffer classes;  /* by value */
    sg_buffer excluded; /* for each value, a bit for each heap of the batch */
    uint64_t next_move;
    uint32_t count; /* heaps in the batch */
    int slices;     /* into which this rank's moves are cut */
    uint32_t values[SG_HEAP_BATCH];
} sieve;

static uint64_t class_count(const sieve *s)
{
    return s->classes.size / sizeof(value_class);
}

static value_class *class_of(const sieve *s, uint64_t value)
{
    return (value_class *)s->classes.data + value;
}

static uint64_t numbers_in(const sg_buffer *list)
{
    return list->size / sizeof(uint32_t);
}

static bool plan_sieve(sg_plan *plan, const sg_team *team)
{
    (void)team;
    uint64_t listed = plan->request.outcomes ? 0 : plan->space.count;
    plan->bytes_per_rank = sizeof(sieve) + sg_size_mul(listed, sizeof(uint32_t));
    plan->bytes_may_grow = true;
    plan->continues = SG_CONTINUES_OUTCOMES;
    return sg_heap_batches_fit(plan);
}

static void release_classes(void *state)
{
    sieve *s = state;
    for (uint64_t value = 0; value < class_count(s); value++) {
        sg_buffer_release(&class_of(s, value)->heaps);
        sg_buffer_release(&class_of(s, value)->cursors);
    }
}

static sg_status prepare_batch(sieve *s, sg_error *error)
{
    const sg_infinite_set *set = s->at.plan->parameters;
    while (s->next_move < s->at.done + s->count) {
        SG_TRY(
            sg_buffer_put(&s->moves, &(uint32_t){(uint32_t)s->next_move}, sizeof(uint32_t), error));
        s->next_move = set->member(set, numbers_in(&s->moves), s->next_move);
    }
    for (uint64_t value = 0; value < class_count(s); value++)
        SG_TRY(sg_buffer_pad(&class_of(s, value)->cursors, s->moves.size, error));
    s->excluded.size = 0;
    return sg_buffer_pad(&s->excluded, class_count(s) * WORDS * sizeof(uint64_t), error);
}

/* The first of the heaps from `low` on that is at least `least`, or `count` if none is. */
static uint64_t seek(const uint32_t *heap, uint64_t low, uint64_t count, int64_t least)
{
    if (low < count && heap[low] < least)
        SG_BISECT(low, count, i, heap[i] < least);
    return low;
}

/* Marks the targets of the heaps in [base, base + targets). Returns where it stopped. */
static uint64_t exclude(const uint32_t *heap, uint64_t i, uint64_t count, int64_t base,
                        int64_t targets, uint8_t *mark)
{
    int64_t end = base + targets;
    for (; i + 4 <= count && heap[i + 3] < end; i += 4) {
        int64_t a = heap[i], b = heap[i + 1], c = heap[i + 2], d = heap[i + 3];
        mark[a - base] = mark[b - base] = mark[c - base] = mark[d - base] = 1;
    }
    for (; i < count && heap[i] < end; i++)
        mark[heap[i] - base] = 1;
    return i;
}

static uint64_t marked_among_64(const uint8_t *mark)
{
    uint64_t unmarked = 0;
    for (int i = 0; i < 64; i += SG_VECTOR_BYTES)
        unmarked |= sg_equal_bytes(sg_load(mark + i), (sg_vector){0}) << i;
    return ~unmarked;
}

/* The exclusions of one value along one slice of this rank's moves. */
static sg_status exclude_slice(void *context, uint64_t task, int thread, sg_error *error)
{
    (void)thread, (void)error;
    const sieve *s = context;
    const sg_team *team = s->at.team;
    uint64_t value = task / (uint64_t)s->slices, words = sg_words_for(s->count);
    int slice = (int)(task % (uint64_t)s->slices);
    sg_indices own =
        sg_indices_share((sg_indices){0, numbers_in(&s->moves)}, team->rank, team->ranks);
    own = sg_indices_share(own, slice, s->slices);

    const value_class *class = class_of(s, value);
    const uint32_t *heap = class->heaps.data, *move = s->moves.data;
    uint32_t *cursor = class->cursors.data;
    uint64_t count = numbers_in(&class->heaps);
    uint8_t mark[SG_HEAP_BATCH];
    memset(mark, 0, 64 * words);
    for (uint64_t m = own.first; m < own.end; m++) {
        int64_t base = (int64_t)s->at.done - move[m];
        uint64_t from = seek(heap, cursor[m], count, base);
        cursor[m] = (uint32_t)exclude(heap, from, count, base, s->count, mark);
    }
    uint64_t *excluded = (uint64_t *)s->excluded.data + value * WORDS;
    for (uint64_t w = 0; w < words; w++)
        __atomic_fetch_or(&excluded[w], marked_among_64(mark + 64 * w), __ATOMIC_RELAXED);
    return SG_OK;
}

static sg_status exclude_from_earlier_batches(sieve *s, sg_error *error)
{
    sg_team team = *s->at.team;
    if (numbers_in(&s->moves) * s->count < LEAST_SHARED_EXCLUSIONS)
        team.threads = 1;
    s->slices = class_count(s) < 8 * (uint64_t)team.threads ? team.threads : 1;
    sg_status status =
        sg_team_for(&team, class_count(s) * (uint64_t)s->slices, exclude_slice, s, error);
    sg_team_reduce(&team, SG_OR, s->excluded.data, class_count(s) * WORDS);
    return status;
}

/* Gives the value to those `undecided` heaps from which it is not excluded, lowest first. */
static sg_status assign(sieve *s, uint32_t value, uint64_t *undecided, sg_error *error)
{
    const uint32_t *move = s->moves.data;
    uint64_t moves = numbers_in(&s->moves),
             *excluded = (uint64_t *)s->excluded.data + (size_t)value * WORDS;
    sg_buffer *heaps = &class_of(s, value)->heaps;
    for (uint64_t w = 0; w < sg_words_for(s->count); w++)
        for (uint64_t left; (left = undecided[w] & ~excluded[w]);) {
            uint64_t i = 64 * w + sg_lowest_bit(left);
            sg_bit_clear(undecided, i);
            s->values[i] = value;
            sg_buffer_append(heaps, &(uint32_t){(uint32_t)(s->at.done + i)}, sizeof(uint32_t));
            for (uint64_t m = 0; m < moves && i + move[m] < s->count; m++)
                sg_bit_set(excluded, i + move[m]);
        }
    return sg_buffer_status(heaps, error);
}

static sg_status decide_batch(sieve *s, sg_error *error)
{
    uint64_t undecided[WORDS] = {0}, words = sg_words_for(s->count), first = 0;
    for (uint64_t w = 0; w < words; w++)
        undecided[w] = sg_low_bits(s->count - 64 * w);
    for (uint32_t i = 0; i < s->count; i++)
        s->values[i] = 1;
    uint32_t rounds = s->at.plan->request.outcomes ? 1 : UINT32_MAX;
    for (uint32_t value = 0; value < rounds && first < words; value++) {
        if (value == class_count(s)) {
            SG_TRY(sg_buffer_pad(&s->classes, s->classes.size + sizeof(value_class), error));
            SG_TRY(sg_buffer_pad(&s->excluded, s->excluded.size + WORDS * sizeof(uint64_t), error));
        }
        SG_TRY(assign(s, value, undecided, error));
        while (first < words && undecided[first] == 0)
            first++;
    }
    return SG_OK;
}

static sg_status copy_batch(sieve *s, const sg_sequence *known, sg_error *error)
{
    for (uint32_t i = 0, heap = (uint32_t)s->at.done; i < s->count; i++, heap++) {
        uint64_t value = sg_integer_at(known->terms, known->width, heap);
        s->values[i] = (uint32_t)value;
        if (value > 0 && s->at.plan->request.outcomes)
            continue;
        if (value >= class_count(s))
            SG_TRY(sg_buffer_pad(&s->classes, (value + 1) * sizeof(value_class), error));
        SG_TRY(sg_buffer_put(&class_of(s, value)->heaps, &heap, sizeof heap, error));
    }
    return SG_OK;
}

static sg_status solve_batch(void *state, uint32_t count, const uint32_t **values, sg_error *error)
{
    sieve *s = state;
    s->count = count;
    *values = s->values;
    const sg_sequence *known = s->at.plan->request.known;
    if (known && s->at.done + count <= known->length)
        return copy_batch(s, known, error);
    SG_TRY(sg_team_agree(s->at.team, prepare_batch(s, error), error));
    SG_TRY(exclude_from_earlier_batches(s, error));
    return decide_batch(s, error);
}

static sg_status open_sieve(sg_run *run, sg_error *error)
{
    const sg_infinite_set *set = run->plan->parameters;
    sieve *s;
    SG_NEW(run->arena, s, 1, error);
    s->at = (sg_heap_batches){run->plan, run->team, solve_batch, 0};
    s->next_move = set->member(set, 0, 0);
    run->state = s;
    SG_TRY(sg_buffers_own(run->arena, error, &s->moves, &s->classes, &s->excluded));
    return sg_arena_defer(run->arena, release_classes, s, error);
}

static void serialize_sieve(void *state, sg_archive *archive)
{
    sieve *s = state;
    uint64_t size = s->classes.size;
    if (sg_heap_batches_serialize(&s->at, archive) &&
        sg_archive_common(archive, "strike/classes", &size, sizeof size))
        archive->status = sg_buffer_pad(&s->classes, size, &archive->error);
    for (uint64_t value = 0; value < class_count(s); value++) {
        char size_name[48], heaps_name[48];
        snprintf(size_name, sizeof size_name, "strike/size/%ju", (uintmax_t)value);
        snprintf(heaps_name, sizeof heaps_name, "strike/heaps/%ju", (uintmax_t)value);
        sg_archive_sized(archive, size_name, heaps_name, &class_of(s, value)->heaps);
    }
}

const sg_solver sg_subtraction_sieve_solver = {"strike",        plan_sieve,
                                               open_sieve,      sg_heap_batches_step,
                                               serialize_sieve, .first_budget = SG_FIRST_HEAPS};
