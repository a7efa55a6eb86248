#include "engine/graph/builder.h"
#include "engine/graph/generators.h"
#include "engine/solvers/driver.h"
#include "engine/solvers/graph/cat_mouse/board.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

#include <stdio.h>

enum { RULE_SETS = 9 };

static const sg_graph *random_graph(uint32_t n, uint64_t links, bool directed, uint64_t *seed,
                                    sg_arena *arena)
{
    sg_error error;
    sg_graph_builder builder = {.directed = directed};
    sg_graph *graph = sg_arena_take(arena, 1, sizeof *graph, &error);
    assert_ok(graph ? sg_builder_number(&builder, n, 0, &error) : SG_NO_MEMORY);
    for (uint64_t i = 0; i < links; i++) {
        uint32_t from = (uint32_t)sg_random_below(seed, n), to = (uint32_t)sg_random_below(seed, n);
        sg_link link = {from, to, SG_NO_WEIGHT, directed ? SG_ARC : SG_EDGE};
        assert_ok(sg_builder_link(&builder, link, &error));
    }
    assert_ok(
        sg_builder_finish(&builder, &(sg_graph_options){.loops = true}, arena, graph, &error));
    sg_builder_release(&builder);
    return graph;
}

static const sg_game *game_on(const sg_graph *graph, int rule_set, uint32_t hole, sg_arena *arena)
{
    static const char *const stuck[] = {"loses", "passes", "draws"};
    char text[160];
    snprintf(text, sizeof text,
             "cat-mouse:hole=%u,mouse=0,cat=%u,stuck=%s,cat-enters-hole=%s,meeting-on-hole=%s",
             hole, (hole + 1) % graph->vertices, stuck[rule_set % 3], rule_set < 3 ? "no" : "yes",
             rule_set < 6 ? "mouse" : "cat");
    return open_game(text, &(sg_game_input){.graph = graph}, arena);
}

static void every_rule_set_agrees_with_plain_on_small_graphs(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 8 * RULE_SETS; round++) {
        sg_arena arena = {0};
        uint32_t n = 2 + (uint32_t)sg_random_below(&seed, 20);
        const sg_graph *graph =
            random_graph(n, sg_random_below(&seed, 3 * n), round & 1, &seed, &arena);
        const sg_game *game =
            game_on(graph, round / 8, (uint32_t)sg_random_below(&seed, n), &arena);
        assert_agrees_with_plain((sg_request){.game = game, .depth = round & 2}, "pursuit");
        sg_arena_release(&arena);
    }
}

static void it_agrees_with_plain_around_the_edges_of_words_and_tiles(void **state)
{
    (void)state;
    const uint32_t sizes[RULE_SETS] = {63, 64, 65, 127, 128, 129, 63, 64, 65};
    uint64_t seed = 2;
    for (int i = 0; i < RULE_SETS; i++) {
        sg_arena arena = {0};
        const sg_graph *graph = random_graph(sizes[i], 2 * sizes[i], i & 1, &seed, &arena);
        const sg_game *game = game_on(graph, i, sizes[i] - 1, &arena);
        assert_agrees_with_plain((sg_request){.game = game, .depth = i & 2}, "pursuit");
        sg_arena_release(&arena);
    }
}

static sg_status open_in_thin_slices(sg_run *run, sg_error *error)
{
    SG_TRY(sg_board_open(run, error));
    ((sg_board *)run->state)->slice_work = 1;
    return SG_OK;
}

static void it_agrees_with_plain_around_the_edge_of_a_panel_even_if_stopped_there(void **state)
{
    (void)state;
    sg_solver sliced = sg_cat_mouse_solver;
    sliced.open = open_in_thin_slices;
    uint64_t seed = 3;
    for (uint32_t n = 511; n <= 513; n++) {
        sg_arena arena = {0};
        sg_game game = *game_on(random_graph(n, 400, true, &seed, &arena), 6, n - 1, &arena);
        const solution *plain = solve((sg_request){.game = &game, .depth = true}, 1, &arena);
        sg_request request = {.game = &game, .depth = true, .kernel = sg_kernel_fastest()};
        assert_same_solution(plain, solve(request, 3, &arena));
        game.fast.methods[0].solver = &sliced;
        if (n > SG_PANEL)
            assert_same_solution(plain, solve_with_restores(request, &arena));
        sg_arena_release(&arena);
    }
}

/* With totals as the only sink, the table is pushed in the solver's own numbering. */
static void the_checksum_does_not_depend_on_the_order_of_pushing(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (int i = 0; i < 2; i++) {
        sg_error error;
        sg_arena arena = {0};
        const sg_game *game = game_on(random_graph(200, 300, i, &seed, &arena), 4 * i, 77, &arena);
        sg_request request = {.game = game, .depth = true, .kernel = sg_kernel_fastest()};
        const solution *ordered = solve(request, 1, &arena);
        sg_totals totals;
        assert_ok(
            sg_totals_open(&totals, &ordered->plan.layout, NULL, &ordered->team, &arena, &error));
        assert_ok(sg_drive(&ordered->plan, &ordered->team, &totals.sink, NULL, NULL, &error));
        assert_int_equal(totals.checksum, ordered->totals.checksum);
        sg_arena_release(&arena);
    }
}

/* The mouse walks 299 edges to the hole with the cat behind it, so the game takes 597 plies. */
static void depths_widen_past_a_byte_and_survive_restores(void **state)
{
    (void)state;
    sg_error error;
    sg_arena arena = {0};
    sg_graph path;
    assert_ok(sg_graph_generate("path:301", &(sg_graph_options){0}, &arena, &path, &error));
    sg_request request = {.game = game_on(&path, 0, 0, &arena), .depth = true};
    request.kernel = sg_kernel_fastest();
    const solution *solved = solve(request, 1, &arena);
    for (int64_t mouse = 1; mouse < 300; mouse++)
        assert_int_equal(value_at(solved, 1, (int64_t[]){0, mouse, 300}), 2 * mouse - 1);
    assert_int_equal(value_at(solved, 1, (int64_t[]){0, 5, 0}), SG_ABSENT);
    assert_same_solution(solved, solve_with_restores(request, &arena));
    sg_arena_release(&arena);
}

/* Each of three ranks restores its part of `whole` and saves it again into `parts`. */
static void pass_through_three_ranks(const sg_plan *plan, sg_archive *whole, sg_archive *parts)
{
    sg_error error;
    whole->restoring = true;
    for (int rank = 0; rank < 3; rank++) {
        sg_arena arena = {0};
        sg_team team = {.rank = rank, .ranks = 3, .threads = 1};
        sg_run run = {plan, &team, .arena = &arena};
        assert_ok(plan->solver->open(&run, &error));
        whole->rank = parts->rank = rank;
        plan->solver->serialize(run.state, whole);
        plan->solver->serialize(run.state, parts);
        assert_int_equal(whole->status, SG_OK);
        sg_arena_release(&arena);
    }
    parts->restoring = true;
}

static void a_saved_run_divides_among_other_ranks_and_joins_again(void **state)
{
    (void)state;
    sg_error error;
    uint64_t seed = 5;
    sg_arena arena = {0};
    sg_team team = sg_team_solo();
    const sg_game *game = game_on(random_graph(1600, 4000, false, &seed, &arena), 0, 9, &arena);
    sg_plan plan;
    sg_totals straight, resumed;
    sg_request request = {.game = game, .kernel = sg_kernel_fastest()};
    assert_ok(sg_plan_request(&request, &team, &arena, &plan, &error));
    assert_ok(sg_totals_open(&straight, &plan.layout, NULL, &team, &arena, &error));
    assert_ok(sg_totals_open(&resumed, &plan.layout, NULL, &team, &arena, &error));

    sg_run first, second;
    sg_archive whole, parts;
    assert_ok(sg_run_open(&first, &plan, &team, &straight.sink, &arena, &error));
    for (int step = 0; step < 9; step++)
        assert_ok(sg_run_step(&first, &error));
    assert_string_equal(first.progress.unit, "levels");
    assert_ok(sg_archive_in_memory(&whole, &arena, &error));
    assert_ok(sg_archive_in_memory(&parts, &arena, &error));
    plan.solver->serialize(first.state, &whole);
    pass_through_three_ranks(&plan, &whole, &parts);

    assert_ok(sg_run_open(&second, &plan, &team, &resumed.sink, &arena, &error));
    plan.solver->serialize(second.state, &parts);
    assert_int_equal(parts.status, SG_OK);
    assert_ok(sg_run_to_end(&first, NULL, NULL, &error));
    assert_ok(sg_run_to_end(&second, NULL, NULL, &error));
    assert_int_equal(resumed.checksum, straight.checksum);
    sg_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_set_agrees_with_plain_on_small_graphs),
        cmocka_unit_test(it_agrees_with_plain_around_the_edges_of_words_and_tiles),
        cmocka_unit_test(it_agrees_with_plain_around_the_edge_of_a_panel_even_if_stopped_there),
        cmocka_unit_test(the_checksum_does_not_depend_on_the_order_of_pushing),
        cmocka_unit_test(depths_widen_past_a_byte_and_survive_restores),
        cmocka_unit_test(a_saved_run_divides_among_other_ranks_and_joins_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
