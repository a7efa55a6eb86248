#include "engine/solvers/driver.h"
#include "engine/solvers/generic/batch/batch.h"
#include "tests/support/archive.h"
#include "tests/support/check.h"

#include <inttypes.h>

/* Each item notes one byte, so notes have every length. */
typedef struct {
    uint64_t committed, first_faulty;
    bool stops_short; /* at about one item in a hundred */
} roll_call;

typedef struct {
    const roll_call *roll;
    uint64_t next, seed;
} caller;

static sg_status open_worker(void *context, sg_arena *arena, void **worker, sg_error *error)
{
    caller *own;
    SG_NEW(arena, own, 1, error);
    own->roll = context;
    *worker = own;
    return SG_OK;
}

static sg_status work(void *worker, const sg_batch_chunk *chunk, sg_error *error)
{
    caller *own = worker;
    bool stops_short = own->roll->stops_short;
    if ((chunk->first < own->next && !stops_short) || chunk->count < 1 ||
        chunk->count > SG_LARGEST_CHUNK)
        return sg_fail(error, SG_SYSTEM, "a parcel is out of order or of a wrong size");
    for (own->next = chunk->first; own->next < chunk->first + chunk->count; own->next++) {
        *chunk->done = own->next - chunk->first;
        if (stops_short && *chunk->done >= chunk->least && sg_random_below(&own->seed, 100) == 0)
            return SG_OK;
        if (own->next >= own->roll->first_faulty)
            return sg_fail(error, SG_BAD_INPUT, "item %" PRIu64 " fails", own->next);
        sg_buffer_append(chunk->note, &(uint8_t){(uint8_t)sg_mix(own->next)}, 1);
    }
    *chunk->done = chunk->count;
    return SG_OK;
}

static void commit(void *context, const void *note, uint64_t size)
{
    roll_call *roll = context;
    for (uint64_t i = 0; i < size; i++)
        assert_int_equal(((const uint8_t *)note)[i], (uint8_t)sg_mix(roll->committed++));
}

static void keep(void *context, sg_archive *archive)
{
    roll_call *roll = context;
    sg_archive_common(archive, "roll", &roll->committed, sizeof roll->committed);
}

static sg_status call_roll(roll_call *roll, uint64_t items, int threads, sg_error *error)
{
    sg_batch batch = {items, "items", sizeof(caller), roll, open_worker, work, commit, keep, 0};
    sg_team team = sg_team_solo();
    sg_plan plan = {0};
    team.threads = threads;
    sg_batch_plan(&batch, &team, &plan);
    return sg_drive(&plan, &team, NULL, NULL, NULL, error);
}

static void every_item_is_committed_once_and_in_order(void **state)
{
    (void)state;
    static const uint64_t counts[] = {0, 1, 2, 13, 1000, 3000001};
    sg_error error;
    for (size_t i = 0; i < SG_COUNT_OF(counts); i++)
        for (int threads = 1; threads <= 3; threads++) {
            roll_call roll = {.first_faulty = UINT64_MAX};
            assert_ok(call_roll(&roll, counts[i], threads, &error));
            assert_int_equal(roll.committed, counts[i]);
        }
}

static void the_first_faulty_item_is_the_one_reported(void **state)
{
    (void)state;
    sg_error error;
    for (int threads = 1; threads <= 3; threads++) {
        roll_call roll = {.first_faulty = 54321};
        assert_refused(call_roll(&roll, 100000, threads, &error), "item 54321 fails");
        assert_true(roll.committed <= roll.first_faulty);
    }
}

static void gaps_are_filled_in_order_across_restarts(void **state)
{
    (void)state;
    sg_error error;
    sg_arena saved = {0};
    sg_archive archive;
    sg_team team = sg_team_solo();
    roll_call roll;
    sg_batch batch = {100000, "items", sizeof(caller), &roll, open_worker, work, commit, keep, 0};
    sg_run run = {0};
    for (int turn = 0; !run.progress.finished; turn++) {
        sg_arena arena = {0};
        sg_plan plan = {0};
        roll = (roll_call){.first_faulty = UINT64_MAX, .stops_short = true};
        team.threads = 1 + turn % 3;
        sg_batch_plan(&batch, &team, &plan);
        assert_ok(sg_run_open(&run, &plan, &team, NULL, &arena, &error));
        archive.restoring = true;
        if (turn > 0)
            assert_ok(sg_run_serialize(&run, &archive, &error));
        for (int step = 0; step < 12 && !run.progress.finished; step++)
            assert_ok(sg_run_step(&run, &error));
        sg_arena_release(&saved);
        assert_ok(sg_archive_in_memory(&archive, &saved, &error));
        assert_ok(sg_run_serialize(&run, &archive, &error));
        sg_arena_release(&arena);
    }
    assert_int_equal(roll.committed, batch.items);
    sg_arena_release(&saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_committed_once_and_in_order),
        cmocka_unit_test(gaps_are_filled_in_order_across_restarts),
        cmocka_unit_test(the_first_faulty_item_is_the_one_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
