#include "analysis/sweep/worker.h"

#include "analysis/sweep/earlier.h"
#include "analysis/sweep/rows.h"
#include "analysis/sweep/shards.h"
#include "engine/base/number.h"
#include "engine/period/bulk.h"

/* Games are bound, solved and counted this many at a time. */
enum { RUN = 512 };

typedef struct {
    const sg_sweep *sweep;
    sg_row_cursor row_cursor;
    sg_cursor follower; /* comes back to the games that need their variables again */
    sg_earlier_cursor earlier;
    _Atomic uint64_t *taken;
    sg_condition *where, *narrowing, *claim;
    sg_sweep_rows rows;
    sg_chunk_totals partial;

    sg_sweep_finding found[RUN];
    bool is_taken[RUN]; /* from an earlier sweep */
    uint64_t untaken;   /* the lists and the cycles are of the others */
    void *scratch;
    sg_number_list lists[RUN * SG_MOST_LISTS];
    int64_t numbers[(RUN * SG_MOST_LISTS + 1) * SG_MOST_MEMBERS];
    sg_cycle cycles[RUN];
} worker;

uint64_t sg_sweep_worker_bytes(const sg_sweep *sweep)
{
    return sizeof(worker) + sg_sweep_rows_bytes(sweep) +
           sweep->totals.groups * sizeof(sg_sweep_sums) + (sweep->bulk ? sweep->bulk->bytes : 0);
}

sg_status sg_sweep_worker_open(void *context, sg_arena *arena, void **opened, sg_error *error)
{
    sg_sweep *sweep = context;
    const sg_request *request = &sweep->terms.request;
    worker *own;
    SG_NEW(arena, own, 1, error);
    own->sweep = sweep;
    own->follower.ranges = &sweep->ranges;
    own->taken = &sweep->taken;
    *opened = own;
    SG_TRY(sg_earlier_open(&own->earlier, sweep, arena, error));
    SG_TRY(sg_row_cursor_open(&own->row_cursor, &sweep->selection, arena, error));
    if (!sweep->selection.filter)
        SG_TRY(sg_condition_open(&sweep->where, arena, &own->where, error));
    SG_TRY(sg_condition_open(&sweep->narrowing, arena, &own->narrowing, error));
    SG_TRY(sg_condition_open(&sweep->claim, arena, &own->claim, error));
    SG_TRY(sg_sweep_rows_open(&own->rows, sweep, arena, error));
    SG_TRY(sg_chunk_totals_open(&own->partial, &sweep->totals, arena, error));
    sg_bulk_request asked = {(uint64_t)request->bounds.to[0] + 1, request->outcomes,
                             request->kernel};
    return sweep->bulk ? sweep->bulk->open(&asked, arena, &own->scratch, error) : SG_OK;
}

/* Finds the games of some rows of the chunk, and lists their arguments for a fast path. */
static sg_status bind_run(worker *own, const sg_batch_chunk *chunk, uint64_t row, uint64_t count,
                          sg_error *error)
{
    const sg_sweep *sweep = own->sweep;
    const sg_cursor *cursor = &own->row_cursor.cursor;
    int64_t *numbers = own->numbers;
    sg_number_list *next = own->lists;
    own->untaken = 0;
    for (uint64_t i = 0; i < count; i++) {
        SG_TRY(sg_row_cursor_move(&own->row_cursor, chunk->first + row + i, error));
        own->found[i].game = cursor->game;
        sg_sweep_rows_set_variables(&own->rows, row + i, &cursor->at);
        if (sweep->earlier)
            SG_TRY(sg_earlier_find(&own->earlier, &cursor->at, chunk->thread, &own->found[i],
                                   &own->is_taken[i], error));
        if (!sweep->bulk || own->is_taken[i])
            continue;
        for (int list = 0; list < sweep->pattern.lists; list++, numbers += next++->count)
            *next = (sg_number_list){
                numbers, sg_pattern_numbers(&sweep->pattern, &cursor->at, list, numbers)};
        own->untaken++;
    }
    return SG_OK;
}

static sg_status open_request(const sg_sweep *sweep, const sg_choice *choice, sg_arena *arena,
                              sg_request *request, sg_error *error)
{
    sg_game *game;
    SG_NEW(arena, game, 1, error);
    *request = sweep->terms.request;
    request->game = game;
    SG_TRY(sg_sweep_game(sweep, choice, arena, game, error));
    return sg_sweep_request(sweep, choice, request, error);
}

sg_status sg_sweep_worker_request(void *state, uint64_t row, sg_arena *arena, sg_request *request,
                                  sg_error *error)
{
    worker *own = state;
    SG_TRY(sg_row_cursor_move(&own->row_cursor, row, error));
    return open_request(own->sweep, &own->row_cursor.cursor.at, arena, request, error);
}

/* The way that works for every game: write out its specification, open it, and solve it. A sweep
 * that must stop leaves even the game in hand to a later step, so that it can be saved at once. */
static sg_status solve_alone(worker *own, sg_sweep_finding *finding, sg_error *error)
{
    const sg_sweep *sweep = own->sweep;
    sg_quota_use use = sg_quota_here();
    use.is_item = true;
    SG_USE_QUOTA(use);
    SG_TRY(sg_still_wanted(error));
    SG_SCOPED_ARENA arena = {0};
    sg_request request;
    sg_cursor_move(&own->follower, finding->game);
    sg_status status = open_request(sweep, &own->follower.at, &arena, &request, error);
    if (status == SG_OK)
        status = sg_sweep_check_kind(sweep, request.game, error);
    finding->results = (sg_results){.status = SG_PERIOD_PROVED};
    if (status == SG_OK)
        status = sweep->measure->take(&request, &finding->results, error);
    if (status != SG_OK)
        sg_ranges_blame(&sweep->ranges, &own->follower.at, sweep->ranges.scope.count, error);
    return status;
}

/* An undecided game has no results to test, and stays counted. */
static sg_status test_game(worker *own, const sg_sweep_finding *finding, bool *counts, bool *holds,
                           sg_error *error)
{
    const sg_choice *choice = &own->follower.at;
    const sg_results *results = &finding->results;
    bool is_decided = results->status == SG_PERIOD_PROVED ||
                      (results->status == SG_PERIOD_OBSERVED && own->sweep->terms.accepts_observed);
    sg_cursor_move(&own->follower, finding->game);
    if (own->where && is_decided)
        SG_TRY(sg_condition_test(own->where, choice, results, counts, error));
    if (own->narrowing && *counts && (is_decided || !sg_condition_needs_results(own->narrowing)))
        SG_TRY(sg_condition_test(own->narrowing, choice, results, counts, error));
    if (own->claim && *counts && is_decided)
        SG_TRY(sg_condition_test(own->claim, choice, results, holds, error));
    return SG_OK;
}

static inline sg_status enter(worker *own, const sg_batch_chunk *chunk, uint64_t row,
                              const sg_sweep_finding *finding, sg_error *error)
{
    const sg_sweep *sweep = own->sweep;
    bool counts = true, holds = true;
    sg_sweep_rows_set_results(&own->rows, row, &finding->results);
    if (own->where || own->claim)
        SG_TRY(test_game(own, finding, &counts, &holds, error));
    if (!counts)
        return SG_OK;
    uint64_t subtotal = 0;
    if (sweep->group_by >= 0)
        subtotal = 1 + own->rows.cells[sweep->first_variable + sweep->group_by][row] -
                   (uint64_t)sweep->ranges.variable[sweep->group_by].least;
    sg_chunk_totals_count(&own->partial, (uint32_t)subtotal, finding, !holds);
    if (chunk->first + row < SG_MOST_LISTED && !sweep->measure->is_period)
        sg_chunk_totals_note(&own->partial, SG_NOTE_LISTED, chunk->first + row, finding);
    return SG_OK;
}

static bool must_stop(const sg_batch_chunk *chunk, uint64_t done)
{
    return done >= chunk->least && sg_seconds() > chunk->deadline;
}

/* Does some rows from number *done on, and adds those that it has time for. */
static sg_status work_run(worker *own, const sg_batch_chunk *chunk, uint64_t *done, sg_error *error)
{
    const sg_sweep *sweep = own->sweep;
    uint64_t row = *done, count = sg_min(RUN, chunk->count - row);
    SG_TRY(bind_run(own, chunk, row, count, error));
    if (sweep->shards)
        SG_TRY(sg_shards_read(sweep, chunk->first + row, count, chunk->thread, own->found, error));
    else if (own->untaken > 0)
        sweep->bulk->solve(own->scratch, own->lists, own->untaken, own->cycles);
    const sg_cycle *next_cycle = own->cycles;
    uint64_t taken = 0;
    for (uint64_t i = 0; i < count; i++, row++) {
        sg_cycle cycle = own->is_taken[i] ? (sg_cycle){0} : *next_cycle++;
        if (own->is_taken[i]) {
            taken++;
        } else if (cycle.period != 0) {
            uint64_t third = sweep->measure->is_classified ? cycle.codes - 1 : 0;
            own->found[i].results =
                (sg_results){{cycle.period, cycle.preperiod, third}, SG_PERIOD_PROVED};
        } else if (!sweep->shards) {
            sg_status status =
                must_stop(chunk, row) ? SG_CANCELLED : solve_alone(own, &own->found[i], error);
            if (status == SG_CANCELLED)
                break;
            SG_TRY(status);
        }
        SG_TRY(enter(own, chunk, row, &own->found[i], error));
    }
    if (taken > 0)
        *own->taken += taken;
    *done = row;
    return SG_OK;
}

sg_status sg_sweep_work(void *state, const sg_batch_chunk *chunk, sg_error *error)
{
    worker *own = state;
    uint64_t done = 0;
    own->partial.note = chunk->note;
    for (uint64_t full = 0; done == full && done < chunk->count && !must_stop(chunk, done);
         full += RUN)
        SG_TRY(work_run(own, chunk, &done, error));
    sg_chunk_totals_finish(&own->partial);
    *chunk->done = done;
    return done > 0 ? sg_sweep_rows_push(&own->rows, chunk, done, error) : SG_OK;
}
