/* This program also runs under mpirun, from tests/cli/test_launching.py. */
#include "engine/graph/generators.h"
#include "engine/solvers/driver.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

typedef struct {
    bool is_broken;
    uint64_t refusals;
} disk;

static sg_status accept_block(void *state, const sg_block *block, int thread, sg_error *error)
{
    (void)block, (void)thread;
    disk *own = state;
    own->refusals += own->is_broken;
    return own->is_broken ? sg_fail(error, SG_SYSTEM, "the disk is full") : SG_OK;
}

static sg_status finish(void *state, sg_error *error)
{
    (void)state, (void)error;
    return SG_OK;
}

/* Breaks each rank's sink in turn. A rank that is given no block cannot fail. */
static void assert_ranks_fail_together(const sg_team *team, const sg_plan *plan)
{
    uint64_t failures = 0;
    for (int broken = 0; broken < team->ranks; broken++) {
        sg_error error;
        disk own = {team->rank == broken, 0};
        sg_sink sink = {.accept = accept_block, .finish = finish, .state = &own};
        sg_status status = sg_drive(plan, team, &sink, NULL, NULL, &error);
        sg_team_reduce(team, SG_SUM, &own.refusals, 1);
        assert_int_equal(status, own.refusals > 0 ? SG_SYSTEM : SG_OK);
        if (status != SG_OK)
            assert_string_equal(error.text, "the disk is full");
        failures += status != SG_OK;
    }
    assert_true(failures > 0);
}

static void a_sink_that_fails_on_one_rank_ends_every_solver_on_all(void **state)
{
    static const struct {
        const char *solver, *game;
        int64_t to;
        bool outcomes, on_graph;
        char *focus;
    } cases[] = {
        {"intervals", "substring:remove=palindrome,sides=split", .focus = "abbabaab"},
        {"window", "subtraction:2,5,7", .to = 3000},
        {"strike", "subtraction:squares", .to = 3000},
        {"all-but", "all-but:4,9", .to = 3000},
        {"split", "kayles", .to = 3000},
        {"partition", "hexadecimal:0.28", .to = 300},
        {"lattice", "wythoff", .to = 800},
        {"rays", "wythoff:heaps=3", .to = 20},
        {"sieve", "maharaja", .to = 3000, .outcomes = true},
        {"image", "rational-wythoff", .to = 60},
        {"staircase", "chomp", .to = 30, .outcomes = true},
        {"pursuit", "cat-mouse", .on_graph = true},
        {"squad", "cops:k=2", .on_graph = true},
        {"token", "digraph", .on_graph = true},
        {"search", "node-kayles", .on_graph = true},
    };
    for (size_t i = 0; i < SG_COUNT_OF(cases); i++) {
        sg_arena arena = {0};
        sg_error error;
        sg_graph graph;
        sg_plan plan;
        assert_ok(sg_graph_generate("grid:5x5", &(sg_graph_options){0}, &arena, &graph, &error));
        sg_game_input input = {.graph = cases[i].on_graph ? &graph : NULL};
        sg_game game = *open_game(cases[i].game, &input, &arena);
        if (cases[i].focus)
            assert_ok(game.domain.focus(&game, &cases[i].focus, 1, &arena, &error));
        sg_request request = {.game = &game,
                              .bounds = {cases[i].to > 0, {cases[i].to}},
                              .outcomes = cases[i].outcomes,
                              .kernel = SG_KERNEL_PORTABLE};
        assert_ok(sg_plan_request(&request, *state, &arena, &plan, &error));
        assert_string_equal(plan.solver->name, cases[i].solver);
        assert_ranks_fail_together(*state, &plan);
        sg_arena_release(&arena);
    }
}

int main(void)
{
    sg_team world;
    if (sg_team_start(&world, &(sg_error){0}) != SG_OK)
        return 1;
    world.threads = 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_sink_that_fails_on_one_rank_ends_every_solver_on_all, &world),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    sg_team_finish(&world);
    return failed;
}
