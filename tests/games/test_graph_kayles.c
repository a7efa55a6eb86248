/* Node-Kayles and Arc-Kayles, and with them the search that solves them. */
#include "analysis/answer.h"
#include "engine/graph/generators.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

static sg_request kayles_on(bool takes_edges, const char *generator, sg_arena *arena)
{
    sg_error error;
    sg_graph *graph = sg_arena_take(arena, 1, sizeof *graph, &error);
    assert_ok(graph ? sg_graph_generate(generator, &(sg_graph_options){0}, arena, graph, &error)
                    : SG_NO_MEMORY);
    const char *name = takes_edges ? "arc-kayles" : "node-kayles";
    return (sg_request){.game = open_game(name, &(sg_game_input){.graph = graph}, arena),
                        .kernel = sg_kernel_fastest()};
}

static void assert_twins_agree(bool takes_edges, const char *generator)
{
    sg_arena arena = {0};
    assert_agrees_with_plain(kayles_on(takes_edges, generator, &arena), "search");
    sg_arena_release(&arena);
}

static void the_search_agrees_with_whole_sets_on_random_graphs(void **state)
{
    (void)state;
    for (uint64_t trial = 0, seed = 1; trial < 40; trial++) {
        char generator[64];
        uintmax_t n = 2 + sg_random_below(&seed, trial % 2 ? 14 : 21);
        uintmax_t edges = sg_random_below(&seed, sg_min(2 * n, n * (n - 1) / 2) + 1);
        snprintf(generator, sizeof generator, "random:%ju,%ju,%ju", n, edges, (uintmax_t)trial);
        assert_twins_agree(trial % 2, generator);
    }
}

static void it_agrees_on_graphs_with_twins_and_many_automorphisms(void **state)
{
    (void)state;
    static const char *const graphs[] = {"complete:13", "hypercube:4", "torus:3x5",     "cycle:14",
                                         "grid:2x7",    "path:1",      "random:14,88,1"};
    for (size_t i = 0; i < 2 * SG_COUNT_OF(graphs); i++)
        assert_twins_agree(i % 2, graphs[i / 2]);
}

/* Few sets can be reached where Node-Kayles has dense graphs, or Arc-Kayles very sparse ones. */
static void it_agrees_on_sets_of_several_words(void **state)
{
    (void)state;
    static const char *const dense[] = {"random:64,1500,1", "random:65,1500,2", "random:130,7400,3",
                                        "random:256,31500,4"};
    static const char *const sparse[] = {"random:64,9,1", "random:128,9,2", "random:192,9,3",
                                         "random:256,9,4"};
    for (size_t i = 0; i < SG_COUNT_OF(dense); i++) {
        assert_twins_agree(false, dense[i]);
        assert_twins_agree(true, sparse[i]);
    }
}

static uint64_t value_on_path(bool takes_edges, int vertices)
{
    sg_error error;
    sg_arena arena = {0};
    sg_answer answer;
    sg_request request =
        kayles_on(takes_edges, sg_arena_print(&arena, &error, "path:%d", vertices), &arena);
    assert_ok(sg_answer_alone(&request, &answer, &error));
    sg_arena_release(&arena);
    return answer.value;
}

/* Guy and Smith (1956), as in OEIS A002187: from heap 52 on the period is 34. */
static void paths_give_dawsons_chess_and_dawsons_kayles(void **state)
{
    (void)state;
    static const char first[] = "0112031103322405223301130211045274";
    static const char period[] = "8112031103322445593301130211045374";
    for (int n = 1; n < 34; n++) {
        assert_int_equal(value_on_path(false, n), first[n] - '0');
        assert_int_equal(value_on_path(true, n), first[n - 1] - '0');
    }
    for (int n = 68; n < 140; n += 33) {
        assert_int_equal(value_on_path(false, n), period[n % 34] - '0');
        assert_int_equal(value_on_path(true, n + 1), period[n % 34] - '0');
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_agrees_with_whole_sets_on_random_graphs),
        cmocka_unit_test(it_agrees_on_graphs_with_twins_and_many_automorphisms),
        cmocka_unit_test(it_agrees_on_sets_of_several_words),
        cmocka_unit_test(paths_give_dawsons_chess_and_dawsons_kayles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
