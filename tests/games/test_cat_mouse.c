#include "engine/game/values/values.h"
#include "engine/graph/graph.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

enum { MOST = 5 };

typedef struct {
    sg_graph graph;
    uint64_t first[MOST + 1];
    uint32_t to[MOST * MOST];
} small_graph;

/* The labelled graph without loops whose arcs, or edges, are the bits of `code`. */
static void decode(small_graph *g, uint32_t n, bool directed, uint32_t code)
{
    static const char *const labels[MOST] = {"0", "1", "2", "3", "4"};
    *g = (small_graph){.graph = {.vertices = n, .directed = directed, .labels = labels}};
    g->graph.first = g->first;
    g->graph.to = g->to;
    for (uint32_t u = 0, arcs = 0; u < n; g->first[++u] = arcs)
        for (uint32_t v = 0; v < n; v++) {
            uint32_t low = u < v ? u : v, high = u + v - low;
            uint32_t bit = directed ? u * (n - 1) + v - (v > u) : high * (high - 1) / 2 + low;
            if (u != v && code >> bit & 1)
                g->to[arcs++] = v;
        }
}

static void assert_census(const char *game, uint32_t n, bool directed, const uint64_t *expected,
                          sg_kernel kernel)
{
    uint64_t count[3] = {0};
    for (uint32_t code = 0; code < 1U << n * (n - 1) / (directed ? 1 : 2); code++) {
        sg_arena arena = {0};
        small_graph g;
        decode(&g, n, directed, code);
        sg_request request = {.game = open_game(game, &(sg_game_input){.graph = &g.graph}, &arena),
                              .kernel = kernel};
        count[value_at(solve(request, 1, &arena), 0, request.game->domain.start)]++;
        sg_arena_release(&arena);
    }
    assert_int_equal(count[SG_FIRST_WINS], expected[0]);
    assert_int_equal(count[SG_SECOND_WINS], expected[1]);
    assert_int_equal(count[SG_DRAW], expected[2]);
}

/* Mouse, cat and draw at the start, over all labelled graphs, from a separate exhaustive search. */
static void each_rule_option_gives_its_known_counts_over_all_small_graphs(void **state)
{
    (void)state;
    static const struct {
        const char *game;
        bool directed;
        uint64_t counts[3][3]; /* on 3, 4 and, if undirected, 5 vertices */
    } known[] = {
        {"cat-mouse", false, {{4, 4, 0}, {38, 26, 0}, {656, 352, 16}}},
        {"cat-mouse", true, {{32, 32, 0}, {2448, 1640, 8}}},
        {"cat-mouse:stuck=passes", true, {{32, 24, 8}, {2320, 1480, 296}}},
        {"cat-mouse:stuck=draws", true, {{32, 16, 16}, {2192, 1096, 808}}},
        {"cat-mouse:cat-enters-hole=yes", true, {{32, 32, 0}, {2395, 1687, 14}}},
        {"cat-mouse:cat-enters-hole=yes,meeting-on-hole=cat",
         true,
         {{32, 32, 0}, {2303, 1769, 24}}},
    };
    for (size_t i = 0; i < SG_COUNT_OF(known); i++)
        for (uint32_t n = 3; n <= (known[i].directed ? 4 : MOST); n++) {
            const uint64_t *counts = known[i].counts[n - 3];
            assert_census(known[i].game, n, known[i].directed, counts, SG_KERNEL_PLAIN);
            assert_census(known[i].game, n, known[i].directed, counts, sg_kernel_fastest());
        }
}

static const char *const awkward_names[MOST] = {"hole", "Washington, DC", "(0, 1)", "a%2Cb",
                                                " :) "};

static const sg_game *game_on_awkward_names(const char *game, small_graph *g, sg_arena *arena)
{
    decode(g, MOST, false, 0x3ff);
    g->graph.labels = awkward_names;
    return open_game(game, &(sg_game_input){.graph = &g->graph}, arena);
}

static void a_printed_position_reads_back_whatever_the_names(void **state)
{
    (void)state;
    sg_error error;
    sg_arena arena = {0};
    small_graph g;
    const sg_game *game = game_on_awkward_names("cat-mouse:cat-enters-hole=yes", &g, &arena);
    for (int64_t i = 0; i < 2 * MOST * MOST; i++) {
        int64_t position[] = {i % 2, i / 2 % MOST, i / 2 / MOST};
        sg_buffer text = {0}, parts = {0};
        sg_game_print(game, position, &text);
        assert_ok(sg_game_parse(game, sg_buffer_text(&text), &parts, &error));
        assert_int_equal(parts.size, sizeof position);
        assert_memory_equal(parts.data, position, sizeof position);
        sg_buffer_release(&text);
        sg_buffer_release(&parts);
    }
    sg_arena_release(&arena);
}

static void the_canonical_specification_reads_back_whatever_the_names(void **state)
{
    (void)state;
    sg_arena arena = {0};
    small_graph g;
    const sg_game *game = game_on_awkward_names("cat-mouse:hole=%20:%29%20", &g, &arena);
    assert_string_equal(game->canonical,
                        "cat-mouse:hole=%20:%29%20,mouse=Washington%2C DC,cat=(0, 1),stuck=loses,"
                        "cat-enters-hole=no,meeting-on-hole=mouse");
    assert_string_equal(game_on_awkward_names(game->canonical, &g, &arena)->canonical,
                        game->canonical);
    sg_arena_release(&arena);
}

static void a_malformed_position_is_refused_with_its_cause(void **state)
{
    (void)state;
    sg_error error;
    sg_arena arena = {0};
    sg_buffer parts = {0};
    small_graph g;
    decode(&g, 3, false, 7);
    const sg_game *game = open_game("cat-mouse", &(sg_game_input){.graph = &g.graph}, &arena);
    const char *const malformed[] = {"", "1", "1,", ",2", "1,2,", "1,2,dog", "1,2,cat,cat"};
    for (size_t i = 0; i < SG_COUNT_OF(malformed); i++)
        assert_refused(sg_game_parse(game, malformed[i], &parts, &error), "MOUSE,CAT");
    assert_refused(sg_game_parse(game, "1,7", &parts, &error), "'7'");
    assert_refused(sg_game_parse(game, "1,0", &parts, &error), "cannot be on the hole");
    assert_int_equal(parts.size, 0);
    sg_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_option_gives_its_known_counts_over_all_small_graphs),
        cmocka_unit_test(a_printed_position_reads_back_whatever_the_names),
        cmocka_unit_test(the_canonical_specification_reads_back_whatever_the_names),
        cmocka_unit_test(a_malformed_position_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
