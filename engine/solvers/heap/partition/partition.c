/* Partitions are never listed. Let R(k, n) be the set of nim-sums of the partitions of n into k
 * parts. The smallest part a is at most n / k, so R(k, n) is the union over those a of
 * R(k - 1, n - a) with G(a) XORed into each member.
 *
 * On a bit set that XOR moves whole words by the high bits of G(a), and permutes each word by the
 * low six. Sets are gathered in one bin for each pattern of low bits, so that the inner loop only
 * moves words, and each bin is permuted once. */
#include "engine/solvers/heap/partition/partition.h"

#include "engine/base/bits.h"
#include "engine/base/interval.h"
#include "engine/solvers/heap/batches.h"

#include <string.h>

enum { BINS = 64, LEAST_SHARED_WORDS = 1 << 16 };

typedef struct {
    sg_heap_batches at;
    uint32_t most_parts; /* at least 2 */
    uint32_t *value;
    /* A row is R(2, n) to R(most_parts, n), each in as many words as hold every nim-sum of lower
     * heaps. Row n begins `start[n]` words into each of the buffers sums[2] and up. */
    uint64_t *start;
    sg_buffer sums[SG_MOST_PARTS + 1];
    sg_buffer bins;       /* for each thread */
    uint64_t heap, words; /* the row in hand, and the size of its sets */
    sg_team sharing;      /* the ranks and threads that share the row */
} partition;

static uint32_t most_parts(const sg_break_set *set)
{
    uint64_t most = 2;
    for (uint32_t i = 0; i < set->count; i++)
        most = sg_max(most, set->move[i].parts);
    return (uint32_t)most;
}

static bool plan_partition(sg_plan *plan, const sg_team *team)
{
    (void)team;
    uint64_t each = sizeof(uint32_t) + most_parts(plan->parameters) * sizeof(uint64_t);
    plan->bytes_per_rank = sg_size_mul(plan->space.count, each);
    plan->bytes_may_grow = true;
    return sg_heap_batches_fit(plan);
}

static uint64_t *sums_of(const partition *p, uint32_t parts, uint64_t heap)
{
    return (uint64_t *)p->sums[parts].data + p->start[heap];
}

static uint64_t words_of(const partition *p, uint64_t heap)
{
    return p->start[heap + 1] - p->start[heap];
}

/* Adds the heap's row, empty. */
static sg_status add_row(partition *p, uint64_t heap, sg_error *error)
{
    if (heap > 0 && p->value[heap - 1] == 64 * p->words)
        p->words *= 2;
    p->heap = heap;
    p->start[heap + 1] = p->start[heap] + p->words;
    uint64_t bytes = p->words * sizeof(uint64_t);
    for (uint32_t parts = 2; parts <= p->most_parts; parts++)
        SG_TRY(sg_buffer_pad(&p->sums[parts], p->sums[parts].size + bytes, error));
    p->bins.size = 0;
    sg_buffer_extend(&p->bins, (uint64_t)p->at.team->threads * BINS * bytes);
    return sg_buffer_status(&p->bins, error);
}

/* Leaves in bin 0 the union of the bins, each with its number XORed into its members. */
static void fold_bins(uint64_t *bins, uint64_t words)
{
    uint64_t low = UINT32_MAX;
    for (unsigned bit = BINS / 2; bit > 0; bit /= 2, low ^= low << bit) {
        const uint64_t *upper = bins + bit * words;
        for (uint64_t w = 0; w < bit * words; w++)
            bins[w] |= (upper[w] & low) << bit | (upper[w] >> bit & low);
    }
}

/* bin[w ^ shift] |= set[w], where `words` is a power of two. */
static void add_set(uint64_t *restrict bin, const uint64_t *restrict set, uint64_t words,
                    uint64_t shift)
{
    for (uint64_t w = 0; w < words; w++)
        bin[w ^ shift] |= set[w];
}

/* Leaves in bin 0 the nim-sums that have a smallest part from `first` to end - 1. */
static void gather(const partition *p, uint32_t parts, uint64_t first, uint64_t end, uint64_t *bins)
{
    const uint32_t *value = p->value;
    uint64_t n = p->heap, words = p->words;
    memset(bins, 0, (parts == 2 ? 1 : BINS) * words * sizeof *bins);
    if (parts == 2) {
        for (uint64_t a = first; a < end; a++)
            sg_bit_set(bins, value[a] ^ value[n - a]);
        return;
    }
    for (uint64_t a = first; a < end; a++)
        add_set(bins + value[a] % BINS * words, sums_of(p, parts - 1, n - a), words_of(p, n - a),
                value[a] / BINS);
    fold_bins(bins, words);
}

static sg_status fill_slice(void *context, uint64_t slice, int thread, sg_error *error)
{
    (void)error;
    const partition *p = context;
    uint64_t *bins = (uint64_t *)p->bins.data + (uint64_t)thread * BINS * p->words;
    for (uint32_t parts = 2; parts <= p->most_parts; parts++) {
        sg_indices own = sg_indices_share((sg_indices){1, 1 + p->heap / parts}, p->sharing.rank,
                                          p->sharing.ranks);
        own = sg_indices_share(own, (int)slice, p->sharing.threads);
        gather(p, parts, own.first, own.end, bins);
        uint64_t *set = sums_of(p, parts, p->heap);
        for (uint64_t w = 0; w < p->words; w++)
            __atomic_fetch_or(&set[w], bins[w], __ATOMIC_RELAXED);
    }
    return SG_OK;
}

/* A short row costs less to repeat on every rank than to share. */
static sg_status fill_row(partition *p, sg_error *error)
{
    bool is_long = p->heap * p->words * (p->most_parts - 1) >= LEAST_SHARED_WORDS;
    p->sharing = is_long ? *p->at.team : sg_team_solo();
    sg_status status = sg_team_for(&p->sharing, (uint64_t)p->sharing.threads, fill_slice, p, error);
    for (uint32_t parts = 2; parts <= p->most_parts; parts++)
        sg_team_reduce(&p->sharing, SG_OR, sums_of(p, parts, p->heap), p->words);
    return status;
}

static uint32_t value_of_heap(const partition *p)
{
    const sg_break_set *set = p->at.plan->parameters;
    uint64_t *seen = memset(p->bins.data, 0, p->words * sizeof *seen);
    for (const sg_break *move = set->move; move < set->move + set->count; move++) {
        if (move->taken + move->parts > p->heap)
            continue;
        uint64_t rest = p->heap - move->taken;
        if (move->parts >= 2)
            add_set(seen, sums_of(p, move->parts, rest), words_of(p, rest), 0);
        else if (move->parts == 1 || rest == 0)
            sg_bit_set(seen, p->value[rest]);
    }
    return (uint32_t)sg_mex(seen, p->words);
}

static sg_status solve_batch(void *state, uint32_t count, const uint32_t **values, sg_error *error)
{
    partition *p = state;
    *values = p->value + p->at.done;
    for (uint64_t heap = p->at.done; heap < p->at.done + count; heap++) {
        sg_status status = sg_still_wanted(error);
        if (status == SG_OK)
            status = add_row(p, heap, error);
        SG_TRY(sg_team_agree(p->at.team, status, error));
        SG_TRY(fill_row(p, error));
        p->value[heap] = value_of_heap(p);
    }
    return SG_OK;
}

static sg_status open_partition(sg_run *run, sg_error *error)
{
    const sg_plan *plan = run->plan;
    partition *p;
    SG_NEW(run->arena, p, 1, error);
    p->at = (sg_heap_batches){plan, run->team, solve_batch, 0};
    p->most_parts = most_parts(plan->parameters);
    p->words = 1;
    run->state = p;
    SG_NEW(run->arena, p->value, plan->space.count, error);
    SG_NEW(run->arena, p->start, plan->space.count + 1, error);
    for (uint32_t parts = 2; parts <= p->most_parts; parts++)
        SG_TRY(sg_buffers_own(run->arena, error, &p->sums[parts]));
    return sg_buffers_own(run->arena, error, &p->bins);
}

static void serialize_partition(void *state, sg_archive *archive)
{
    partition *p = state;
    bool sound =
        sg_heap_batches_serialize(&p->at, archive) &&
        sg_archive_common(archive, "partition/value", p->value, p->at.done * sizeof *p->value);
    for (uint64_t heap = 0; sound && archive->restoring && heap < p->at.done; heap++)
        sound = SG_ARCHIVE_CALL(archive, add_row, p, heap);
    if (!sound || (!archive->restoring && archive->rank != 0))
        return;
    for (uint32_t parts = 2; parts <= p->most_parts; parts++) {
        sg_buffer *sums = &p->sums[parts];
        sg_archive_range(archive, "partition/sums", (parts - 2) * sums->size, sums->data,
                         sums->size);
    }
}

const sg_solver sg_partition_solver = {"partition",         plan_partition,
                                       open_partition,      sg_heap_batches_step,
                                       serialize_partition, .first_budget = SG_FIRST_HEAPS};
