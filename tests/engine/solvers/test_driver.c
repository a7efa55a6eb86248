#include "engine/solvers/driver.h"
#include "tests/support/archive.h"
#include "tests/support/check.h"

/* It pretends to have taken so many seconds. A negative time keeps a busy machine's step quick. */
static sg_status pretend(sg_run *run, sg_error *error)
{
    (void)error;
    run->began -= *(const double *)run->state;
    return SG_OK;
}

static void save_nothing(void *state, sg_archive *archive)
{
    (void)state, (void)archive;
}

static const sg_solver solver = {"pretence", .step = pretend, .serialize = save_nothing,
                                 .first_budget = 4};

static void the_budget_doubles_after_a_quick_step_and_halves_after_a_slow_one(void **state)
{
    (void)state;
    sg_error error;
    sg_team team = sg_team_solo();
    double seconds = -1000;
    sg_plan plan = {.solver = &solver, .state = &seconds};
    sg_run run;
    assert_ok(sg_run_open(&run, &plan, &team, NULL, NULL, &error));
    assert_ok(sg_run_step(&run, &error));
    assert_int_equal(run.budget, 8);
    seconds = 1000;
    for (int step = 1; step <= 5; step++) {
        assert_ok(sg_run_step(&run, &error));
        assert_int_equal(run.budget, sg_max(8U >> step, 1));
    }
}

static void a_restored_run_has_the_saved_budget_or_else_the_first(void **state)
{
    (void)state;
    sg_error error;
    sg_arena arena = {0};
    sg_team team = sg_team_solo();
    sg_plan plan = {.solver = &solver};
    sg_run run;
    sg_archive saved, empty;
    assert_ok(sg_archive_in_memory(&saved, &arena, &error));
    assert_ok(sg_archive_in_memory(&empty, &arena, &error));
    assert_ok(sg_run_open(&run, &plan, &team, NULL, &arena, &error));
    run.budget = 1000;
    assert_ok(sg_run_serialize(&run, &saved, &error));

    saved.restoring = empty.restoring = true;
    assert_ok(sg_run_open(&run, &plan, &team, NULL, &arena, &error));
    assert_ok(sg_run_serialize(&run, &empty, &error));
    assert_int_equal(run.budget, 4);
    assert_ok(sg_run_serialize(&run, &saved, &error));
    assert_int_equal(run.budget, 1000);
    sg_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_budget_doubles_after_a_quick_step_and_halves_after_a_slow_one),
        cmocka_unit_test(a_restored_run_has_the_saved_budget_or_else_the_first)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
