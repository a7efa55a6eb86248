#include "analysis/sweep/recheck.h"
#include "engine/solvers/driver.h"
#include "engine/table/local.h"
#include "engine/table/totals.h"
#include "tests/support/archive.h"
#include "tests/support/check.h"

typedef struct {
    sg_arena arena;
    sg_team team;
    sg_sweep sweep;
    sg_totals totals;
    sg_run run;
} attempt;

/* The bound leaves some of the games undecided. */
static void begin(attempt *a, sg_kernel kernel, int threads, double step_seconds)
{
    const char *words[] = {"c=3..14", "b=2..c-1", "a=1..b-1"};
    sg_sweep_terms terms = {.game = "subtraction:a,b,c",
                            .ranges = words,
                            .range_count = 3,
                            .where = "a + b ~= 9",
                            .claim = "period < 20",
                            .group_by = "b",
                            .shards = 1,
                            .request = {.bounds = {1, {50}}, .kernel = kernel}};
    sg_error error;
    *a = (attempt){.team = sg_team_solo()};
    a->team.threads = threads;
    const sg_plan *plan = &a->sweep.plan;
    assert_ok(sg_sweep_open(&a->sweep, &terms, &a->team, &a->arena, &error));
    a->sweep.batch.step_seconds = step_seconds;
    assert_ok(sg_totals_open(&a->totals, &plan->layout, NULL, &a->team, &a->arena, &error));
    assert_ok(sg_run_open(&a->run, plan, &a->team, &a->totals.sink, &a->arena, &error));
}

static void restart(attempt *a, sg_kernel kernel, int threads, double step_seconds)
{
    sg_error error;
    sg_arena saved = {0};
    sg_archive archive;
    assert_ok(sg_archive_in_memory(&archive, &saved, &error));
    assert_ok(sg_run_serialize(&a->run, &archive, &error));
    sg_arena_release(&a->arena);
    begin(a, kernel, threads, step_seconds);
    archive.restoring = true;
    assert_ok(sg_run_serialize(&a->run, &archive, &error));
    sg_arena_release(&saved);
}

static void restoring_after_every_step_changes_nothing(void **state)
{
    (void)state;
    sg_error error;
    attempt whole, broken;
    begin(&whole, SG_KERNEL_PLAIN, 1, 60);
    assert_ok(sg_run_to_end(&whole.run, NULL, NULL, &error));
    assert_in_range(whole.sweep.totals.subtotals->sums.proved, 1, whole.sweep.selection.rows - 1);

    int steps = 0;
    for (begin(&broken, sg_kernel_fastest(), 1, 60);; steps++) {
        assert_ok(sg_run_step(&broken.run, &error));
        if (broken.run.progress.finished)
            break;
        restart(&broken, steps % 2 ? sg_kernel_fastest() : SG_KERNEL_PLAIN, 1 + steps % 3,
                steps % 5 ? 60 : 0);
    }
    assert_ok(sg_run_to_end(&broken.run, NULL, NULL, &error));
    assert_true(steps > 10);
    assert_int_equal(broken.totals.checksum, whole.totals.checksum);
    json_t *expected = json_object(), *found = json_object();
    assert_ok(sg_sweep_report(&whole.sweep, expected, &error));
    assert_ok(sg_sweep_report(&broken.sweep, found, &error));
    assert_true(json_equal(found, expected));
    json_decref(expected);
    json_decref(found);
    sg_arena_release(&whole.arena);
    sg_arena_release(&broken.arena);
}

static void a_recheck_finds_a_wrong_cell_in_any_column(void **state)
{
    (void)state;
    const char *words[] = {"n=5..7", "S=subsets(1..n-1)"};
    sg_sweep_terms terms = {.game = "subtraction:S,n",
                            .ranges = words,
                            .range_count = 2,
                            .where = "#S ~= 2",
                            .shard = 1,
                            .shards = 3,
                            .request = {.bounds = {1, {20}}, .kernel = sg_kernel_fastest()}};
    sg_error error;
    sg_arena arena = {0};
    sg_team team = sg_team_solo();
    sg_sweep sweep;
    sg_local_table table;
    assert_ok(sg_sweep_open(&sweep, &terms, &team, &arena, &error));
    assert_ok(sg_local_table_open(&table, &sweep.plan.layout, &team, &arena, &error));
    assert_ok(sg_drive(&sweep.plan, &team, &table.sink, NULL, NULL, &error));

    json_t *request = sg_sweep_terms_json(&sweep.terms);
    json_object_set_new(request, "game", json_string(terms.game));
    sg_result stored = {.record = json_pack("{so}", "request", request),
                        .request = terms.request,
                        .layout = sweep.plan.layout,
                        .reader = table.reader};
    sg_sweep_recheck recheck;
    assert_ok(sg_sweep_recheck_open(&recheck, &stored, SG_KERNEL_PLAIN, &team, &arena, &error));
    assert_int_equal(recheck.sweep.selection.rows, 27);
    for (uint64_t row = 0; row < 27; row++)
        assert_ok(sg_sweep_recheck_row(&recheck, row, 0, &error));
    for (int column = 0; column < stored.layout.columns; column++) {
        uint32_t *last =
            &table.values[column][sg_shape_cells(&stored.layout.column[column].shape) - 1];
        *last ^= 1;
        assert_int_equal(sg_sweep_recheck_row(&recheck, 26, 0, &error), SG_DAMAGED);
        assert_non_null(strstr(error.text, stored.layout.column[column].name));
        *last ^= 1;
    }
    sg_arena_release(&arena);
    json_decref(stored.record);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_after_every_step_changes_nothing),
        cmocka_unit_test(a_recheck_finds_a_wrong_cell_in_any_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
