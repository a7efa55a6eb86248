#include "analysis/rarity.h"

#include "engine/solvers/heap/octal/mask.h"

#include <string.h>

/* Entry 2v of a list is about the even heaps of value v, and entry 2v + 1 about the odd ones. */
typedef struct {
    _Alignas(64) uint64_t limit; /* a power of two above every value */
    sg_buffer counts;
    sg_buffer ends;               /* one more than the last such heap */
    uint64_t ceiling;             /* higher values are listed as this one */
    uint64_t largest, largest_at; /* the first heap that has it */
} figures;

typedef struct {
    sg_sink sink;
    const sg_team *team;
    bool has_values; /* else the column is 1 for a P-position */
    sg_exchange allowed;
    figures *by_thread; /* the first takes in all the others, at the end */
    sg_mask mask;
    uint64_t rare_heaps;
} sg_rarity;

static uint64_t list_bytes(const figures *f)
{
    return 2 * f->limit * sizeof(uint64_t);
}

static sg_status cover(figures *f, uint64_t value, sg_error *error)
{
    for (f->limit = sg_max(f->limit, 2); f->limit <= sg_min(value, f->ceiling);)
        f->limit *= 2;
    SG_TRY(sg_buffer_pad(&f->counts, list_bytes(f), error));
    return sg_buffer_pad(&f->ends, list_bytes(f), error);
}

static void note_largest(figures *f, uint64_t value, uint64_t heap)
{
    if (value > f->largest || (value == f->largest && heap < f->largest_at)) {
        f->largest = value;
        f->largest_at = heap;
    }
}

static sg_status count_run(void *context, const int64_t *cell, const uint64_t *values,
                           uint64_t count, sg_error *error)
{
    figures *f = context;
    uint64_t first = (uint64_t)*cell, any = 0;
    for (uint64_t i = 0; i < count; i++)
        any |= values[i];
    if (any > UINT32_MAX)
        return sg_fail(error, SG_DAMAGED, "a heap has no possible value in the table");
    if (any >= f->limit)
        SG_TRY(cover(f, any, error));
    uint64_t *counts = f->counts.data, *ends = f->ends.data, largest = f->largest;
    for (uint64_t i = 0, n = first; i < count; i++, n++) {
        uint64_t value = values[i], entry = 2 * sg_min(value, f->ceiling) + n % 2;
        counts[entry]++;
        ends[entry] = sg_max(ends[entry], n + 1);
        if (value >= largest) {
            note_largest(f, value, n);
            largest = value + 1;
        }
    }
    return SG_OK;
}

static sg_status accept(void *state, const sg_block *block, int thread, sg_error *error)
{
    sg_rarity *r = state;
    return block->column == 0 ? sg_block_runs(block, count_run, &r->by_thread[thread], error)
                              : SG_OK;
}

static void clear_counts(figures *f)
{
    memset(f->counts.data, 0, list_bytes(f));
}

/* Collective. Every rank's first thread then holds all that was accepted. */
static sg_status merge(sg_rarity *r, sg_error *error)
{
    figures *all = r->by_thread, *end = all + r->team->threads;
    for (const figures *f = all + 1; f < end; f++)
        note_largest(all, f->largest, f->largest_at);
    uint64_t largest = sg_team_max(r->team, all->largest);
    note_largest(all, largest, UINT64_MAX);
    all->largest_at = sg_team_min(r->team, all->largest_at);
    SG_TRY(sg_team_agree(r->team, cover(all, largest, error), error));

    uint64_t *counts = all->counts.data, *ends = all->ends.data;
    for (figures *f = all + 1; f < end; clear_counts(f++))
        for (uint64_t i = 0; i < 2 * f->limit; i++) {
            counts[i] += ((const uint64_t *)f->counts.data)[i];
            ends[i] = sg_max(ends[i], ((const uint64_t *)f->ends.data)[i]);
        }
    sg_team_reduce(r->team, SG_SUM, counts, 2 * all->limit);
    sg_team_reduce(r->team, SG_MAX, ends, 2 * all->limit);
    return SG_OK;
}

static void serialize(void *state, sg_archive *archive)
{
    sg_rarity *r = state;
    figures *all = r->by_thread;
    if (!archive->restoring)
        SG_ARCHIVE_CALL(archive, merge, r);
    sg_archive_common(archive, "rarity/largest", &all->largest, sizeof all->largest);
    sg_archive_common(archive, "rarity/largest-at", &all->largest_at, sizeof all->largest_at);
    if (!SG_ARCHIVE_CALL(archive, cover, all, all->largest))
        return;
    sg_archive_common(archive, "rarity/counts", all->counts.data, list_bytes(all));
    sg_archive_common(archive, "rarity/ends", all->ends.data, list_bytes(all));
    if (r->team->rank > 0)
        clear_counts(all);
}

static sg_status finish(void *state, sg_error *error)
{
    sg_rarity *r = state;
    SG_TRY(merge(r, error));
    const figures *all = r->by_thread;
    return sg_best_mask(all->counts.data, all->limit, r->allowed, &r->mask, &r->rare_heaps, error);
}

static json_t *heap_before(uint64_t end)
{
    return end > 0 ? sg_json_count(end - 1) : json_null();
}

static void report(const void *state, json_t *result)
{
    const sg_rarity *r = state;
    const figures *all = r->by_thread;
    const uint64_t *counts = all->counts.data, *ends = all->ends.data;
    uint64_t p = r->has_values ? 0 : 2, rare_end = 0;
    sg_json_set_count(result, "p_positions", counts[p] + counts[p + 1]);
    json_object_set_new(result, "last_p_position", heap_before(sg_max(ends[p], ends[p + 1])));
    if (!r->has_values)
        return;
    for (uint64_t i = 0; i < 2 * all->limit; i++)
        if (!sg_is_common(r->mask, i / 2, i))
            rare_end = sg_max(rare_end, ends[i]);
    static const char *const exchanges[] = {"none", "even", "odd"};
    sg_json_set_count(result, "max_value", all->largest);
    sg_json_set_count(result, "max_value_heap", all->largest_at);
    if (all->ceiling == 1)
        return;
    sg_json_set_count(result, "mask", r->mask.bits);
    json_object_set_new(result, "mask_exchange", json_string(exchanges[r->mask.exchange]));
    sg_json_set_count(result, "rare_heaps", r->rare_heaps);
    json_object_set_new(result, "last_rare_heap", heap_before(rare_end));
}

sg_status sg_rarity_open(const sg_plan *plan, const sg_team *team, sg_sink **chain, sg_arena *arena,
                         sg_error *error)
{
    const sg_game *game = plan->request.game;

    if (!game->findings.extremes)
        return SG_OK;
    sg_rarity *r;
    SG_NEW(arena, r, 1, error);
    *r = (sg_rarity){
        .sink = {accept, serialize, finish, .state = r, .next = *chain, .report = report},
        .team = team,
        .has_values = plan->layout.column[0].role == SG_GRUNDY,
        .allowed = game->findings.exchange};
    SG_NEW(arena, r->by_thread, (uint64_t)team->threads, error);
    for (figures *f = r->by_thread; f < r->by_thread + team->threads; f++) {
        SG_TRY(sg_buffers_own(arena, error, &f->counts, &f->ends));
        f->ceiling = game->findings.rare_values ? UINT64_MAX : 1;
        SG_TRY(cover(f, 0, error));
    }
    *chain = &r->sink;

    return SG_OK;
}
