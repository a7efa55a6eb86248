#include "analysis/counts.h"

#include "analysis/losing_sums.h"
#include "engine/base/json.h"
#include "engine/game/values/values.h"

#include <string.h>

enum { MOST_COUNTS = 10000001, SORTED_COLUMNS = 2 /* values, then any depths */ };

static bool ascends(const int64_t *heap, int heaps)
{
    for (int i = 1; i < heaps; i++)
        if (heap[i] < heap[i - 1])
            return false;
    return true;
}

static void count_p_position(const sg_counts *counts, const int64_t *cell)
{
    const sg_space *space = &counts->plan->space;
    int64_t position[SG_MAX_COORDINATES];
    sg_space_position(space, cell, position);
    if (!sg_game_is_at_outset(counts->plan->request.game, position))
        return;
    uint64_t key = 0;
    for (int i = 0; i < space->heaps; i++)
        key = counts->asked.by == SG_BY_TOTAL ? sg_size_add(key, (uint64_t)position[i])
                                              : sg_max(key, (uint64_t)position[i]);
    if (key < counts->length)
        counts->p_counts[key]++;
}

typedef struct {
    const sg_counts *counts;
    sg_role role;
    int thread;
    sg_tally tally;
} visit;

/* How many cells of a run, from its start, are not sorted tuples. */
static uint64_t unsorted_start(const sg_space *box, const int64_t *cell, uint64_t count)
{
    int last = box->dimensions - 1;
    if (!ascends(cell, last < box->heaps ? last : box->heaps))
        return count;
    bool below = last > 0 && last < box->heaps && cell[last] < cell[last - 1];
    return below ? sg_min((uint64_t)(cell[last - 1] - cell[last]), count) : 0;
}

static sg_status take_run(void *context, const int64_t *cell, const uint64_t *values,
                          uint64_t count, sg_error *error)
{
    visit *v = context;
    const sg_space *space = &v->counts->plan->space;
    uint64_t first = v->counts->sifts ? unsorted_start(space, cell, count) : 0;
    sg_tally run = {0};
    for (uint64_t i = first; i < count && v->counts->sifts; i++) {
        uint64_t value = values[i] == SG_ABSENT ? 0 : values[i];
        run.absent += values[i] == SG_ABSENT;
        run.count[0] += values[i] == 0;
        run.sum += value;
        run.largest = sg_max(run.largest, value);
    }
    sg_tally_merge(&v->tally, &run);

    uint64_t p_value = v->role == SG_P_POSITIONS;
    for (uint64_t i = first; i < count && v->counts->asked.by && v->role != SG_DEPTH; i++)
        if (values[i] == p_value) {
            int64_t own[SG_MAX_AXES];
            memcpy(own, cell, (size_t)space->shape.axes * sizeof *own);
            own[space->shape.axes - 1] += (int64_t)i;
            count_p_position(v->counts, own);
        }
    if (v->counts->values.by_thread && v->role == SG_GRUNDY)
        return sg_histogram_add(&v->counts->values, values + first, count - first, v->thread,
                                error);
    return SG_OK;
}

static sg_status accept(void *state, const sg_block *block, int thread, sg_error *error)
{
    const sg_counts *counts = state;
    visit v = {.counts = counts,
               .thread = thread,
               .role = counts->plan->layout.column[block->column].role};
    SG_TRY(sg_block_sparse_runs(block, take_run, &v, error));
    sg_tally_merge(&counts->by_thread[thread].tally[block->column], &v.tally);
    return SG_OK;
}

static sg_status merge_team(sg_counts *counts, sg_error *error)
{
    sg_team_reduce(counts->team, SG_SUM, (uint64_t *)counts->p_counts, counts->length);
    return sg_sums_merge(&counts->sorted, counts->by_thread, counts->team, error);
}

/* Rank 0 carries on with the counts so far, and the others from nothing. */
static void serialize(void *state, sg_archive *archive)
{
    sg_counts *counts = state;
    uint64_t bytes = counts->length * sizeof(uint64_t);
    if (counts->values.by_thread)
        sg_histogram_serialize(&counts->values, archive);
    if (!archive->restoring)
        SG_ARCHIVE_CALL(archive, merge_team, counts);
    if (counts->team->rank != 0) {
        memset((void *)counts->p_counts, 0, bytes);
        return;
    }
    sg_archive_range(archive, "counts/p", 0, (void *)counts->p_counts, bytes);
    sg_sums *sums = archive->restoring ? counts->by_thread : &counts->sorted;
    sg_archive_range(archive, "counts/sorted", 0, sums->tally, SORTED_COLUMNS * sizeof(sg_tally));
}

/* Lists leave out most cells, so their number comes from the binomial coefficient. */
static sg_status finish(void *state, sg_error *error)
{
    sg_counts *counts = state;
    const sg_space *space = &counts->plan->space;
    SG_TRY(merge_team(counts, error));
    sg_uint128 cells = sg_game_layers(counts->plan->request.game);
    for (unsigned i = 0; counts->sifts && i < (unsigned)space->heaps; i++)
        cells = cells * (space->shape.extent[0] + i) / (i + 1);
    counts->sorted.tally[0].cells = counts->sorted.tally[1].cells = (uint64_t)cells;
    if (counts->values.by_thread)
        SG_TRY(sg_histogram_merge(&counts->values, error));
    uint64_t listed = counts->asked.histogram ? counts->values.length : 0;
    SG_TRY(sg_team_agree(counts->team,
                         sg_arena_charge(counts->arena, listed * SG_JSON_INTEGER_BYTES, error),
                         error));
    if (counts->asked.summands == 0)
        return SG_OK;
    return sg_losing_sums(counts->values.count, counts->values.length, counts->asked.summands,
                          counts->arena, &counts->losing_sums, error);
}

/* The first and the last position hold the least and the largest size of each heap. */
static uint64_t last_complete(const sg_space *space, sg_count_by by)
{
    int64_t least[SG_MAX_COORDINATES], most[SG_MAX_COORDINATES];
    space->unrank(space, 0, least);
    space->unrank(space, space->count - 1, most);
    if (space->is_sorted && by != SG_BY_TOTAL)
        return (uint64_t)most[space->heaps - 1];
    uint64_t base = 0, room = UINT64_MAX;
    for (int i = 0; i < space->heaps; i++) {
        int64_t floor = by == SG_BY_TOTAL ? least[i] : 0;
        base += (uint64_t)floor;
        room = sg_min(room, (uint64_t)(most[i] - floor));
    }
    return base + room;
}

static sg_status check_sifting(const sg_game *game, const sg_space *space, sg_error *error)
{
    if (!sg_game_without_pass(game)->domain.symmetric || !space->is_box)
        return sg_fail(error, SG_BAD_INPUT,
                       "the order of the heaps matters in %.200s; drop --sorted", game->canonical);
    for (int i = 1; i < space->heaps; i++)
        if (space->shape.extent[i] != space->shape.extent[0])
            return sg_fail(error, SG_BAD_INPUT, "--sorted needs one bound for all the heaps");
    return SG_OK;
}

static sg_status check_request(sg_counts *counts, sg_error *error)
{
    const sg_game *game = counts->plan->request.game;
    const sg_space *space = &counts->plan->space;
    if (!sg_values_of(game)->has_p_positions || game->domain.kind == SG_ON_GRAPH ||
        space->heaps == 0)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.200s is not a game of heaps with P-positions; drop --%s", game->canonical,
                       counts->asked.by ? "count-by" : "sorted");
    if (counts->sifts)
        SG_TRY(check_sifting(game, space, error));
    counts->length = counts->asked.by ? last_complete(space, counts->asked.by) + 1 : 0;
    if (counts->length > MOST_COUNTS)
        return sg_fail(error, SG_BAD_INPUT, "--count-by lists counts up to 1e7; lower the bound");
    return SG_OK;
}

static sg_status open_histogram(sg_counts *counts, sg_error *error)
{
    const sg_game *game = counts->plan->request.game;
    const char *flag = counts->asked.histogram ? "--histogram" : "--count-sums";
    const char *no_sums = sg_why_no_sums(game);
    if (!sg_values_of(game)->is_grundy)
        return sg_fail(error, SG_BAD_INPUT,
                       "%s needs a table of Grundy values, and %.200s has none", flag,
                       game->canonical);
    if (counts->plan->layout.column[0].role != SG_GRUNDY)
        return sg_fail(error, SG_BAD_INPUT, "%s needs Grundy values; drop --outcomes", flag);
    if (counts->asked.summands > 0 && no_sums)
        return sg_fail(error, SG_BAD_INPUT, "--count-sums is not for this game, because %s",
                       no_sums);
    return sg_histogram_open(&counts->values, counts->team, counts->arena, error);
}

sg_status sg_counts_open(sg_counts *counts, sg_counting asked, const sg_plan *plan,
                         const sg_team *team, sg_arena *arena, sg_error *error)
{
    const sg_space *space = &plan->space;
    *counts = (sg_counts){.sink = {accept, serialize, finish, .state = counts},
                          .plan = plan,
                          .team = team,
                          .arena = arena,
                          .asked = asked,
                          .sifts = asked.sorted && !space->is_sorted && space->heaps != 1};
    if (asked.sorted || asked.by)
        SG_TRY(check_request(counts, error));
    if (asked.histogram || asked.summands > 0)
        SG_TRY(open_histogram(counts, error));
    if (!counts->sifts && !asked.by && !counts->values.by_thread)
        return SG_OK;
    SG_TRY(sg_arena_charge(arena, counts->length * SG_JSON_INTEGER_BYTES, error));
    SG_NEW(arena, counts->p_counts, counts->length, error);
    SG_NEW(arena, counts->by_thread, (uint64_t)team->threads, error);
    return SG_OK;
}
