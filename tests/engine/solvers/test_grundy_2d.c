#include "games/shared/lattice.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

static void assert_box_agrees(const sg_game *game, int64_t x, int64_t y)
{
    assert_agrees_with_plain((sg_request){.game = game, .bounds = {2, {x - 1, y - 1}}}, "lattice");
}

static void assert_named_game_agrees(const char *specification, int64_t x, int64_t y)
{
    sg_arena arena = {0};
    assert_box_agrees(open_game(specification, NULL, &arena), x, y);
    sg_arena_release(&arena);
}

/* A symmetric game has the mirror image of each of its moves too. */
static const sg_game *random_game(uint64_t *seed, uint64_t entries, bool symmetric, sg_arena *arena)
{
    sg_lattice lattice = {.dimensions = 2, .moves = 1 + (int)sg_random_below(seed, 6)};
    for (sg_lattice_move *move = lattice.move; move < lattice.move + lattice.moves; move++) {
        move->is_ray = sg_random_below(seed, 3) > 0;
        while (move->by[0] + move->by[1] == 0)
            for (int axis = 0; axis < 2; axis++)
                move->by[axis] = (int64_t)sg_random_below(seed, entries);
    }
    for (int m = symmetric ? lattice.moves : 0; m-- > 0;) {
        sg_lattice_move move = lattice.move[m];
        lattice.move[lattice.moves++] =
            (sg_lattice_move){move.is_ray, .by = {move.by[1], move.by[0]}};
    }
    sg_error error;
    sg_game *game = sg_arena_take(arena, 1, sizeof *game, &error);
    assert_non_null(game);
    assert_ok(sg_lattice_game(&(sg_opening){.arena = arena, .error = &error}, &lattice, game));
    game->canonical = "a random lattice";
    return game;
}

static void assert_random_game_agrees(uint64_t *seed, uint64_t entries, int64_t x, int64_t y)
{
    sg_arena arena = {0};
    assert_box_agrees(random_game(seed, entries, false, &arena), x, y);
    sg_arena_release(&arena);
}

static void random_games_agree_at_vector_word_and_tile_edges(void **state)
{
    (void)state;
    static const int64_t sides[] = {1, 2, 3, 4, 5, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65};
    uint64_t seed = 1;
    for (uint64_t trial = 0; trial < 60; trial++) {
        int64_t x = sides[sg_random_below(&seed, SG_COUNT_OF(sides))];
        int64_t y = sides[sg_random_below(&seed, SG_COUNT_OF(sides))];
        assert_random_game_agrees(&seed, 2 + trial % 4, x, y);
    }
}

static void random_games_agree_across_chunks(void **state)
{
    (void)state;
    static const int64_t boxes[][2] = {{255, 40}, {33, 256}, {257, 257}, {258, 290}, {20, 800}};
    uint64_t seed = 2;
    for (size_t i = 0; i < SG_COUNT_OF(boxes); i++) {
        assert_random_game_agrees(&seed, 4, boxes[i][0], boxes[i][1]);
        assert_random_game_agrees(&seed, 65, boxes[i][0], boxes[i][1]);
    }
}

static void wythoff_and_maharaja_agree_across_chunks(void **state)
{
    (void)state;
    assert_named_game_agrees("wythoff", 259, 257);
    assert_named_game_agrees("lattice:ray=(1,0),ray=(0,1),ray=(1,1),step=(1,2),step=(2,1)", 70,
                             300);
}

static void symmetric_games_agree_when_folded(void **state)
{
    (void)state;
    uint64_t seed = 3;
    sg_arena arena = {0};
    assert_box_agrees(random_game(&seed, 4, true, &arena), 258, 258);
    assert_box_agrees(random_game(&seed, 65, true, &arena), 330, 330);
    sg_arena_release(&arena);
}

/* One more row makes a box that is not folded, and so reaches further than the plain solver. */
static void a_folded_box_is_part_of_a_longer_one(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (uint64_t trial = 0; trial < 8; trial++) {
        sg_arena arena = {0};
        int64_t last = 511 + (int64_t)sg_random_below(&seed, 600);
        sg_request request = {.game = random_game(&seed, trial < 6 ? 2 + trial : 65, true, &arena),
                              .bounds = {2, {last, last}},
                              .kernel = sg_kernel_fastest()};
        const solution *folded = solve_with_restores(request, &arena);
        request.bounds = (sg_bounds){2, {last + 1, last}};
        assert_memory_equal(folded->table.values[0], solve(request, 1, &arena)->table.values[0],
                            (size_t)((last + 1) * (last + 1)) * sizeof(uint32_t));
        sg_arena_release(&arena);
    }
}

static void the_window_of_values_slides_along_a_thin_box(void **state)
{
    (void)state;
    assert_named_game_agrees("wythoff", 3, 3300);
    assert_named_game_agrees("lattice:ray=(1,0),ray=(3,1),step=(0,1)", 2400, 2);
    assert_named_game_agrees("lattice:ray=(2,0),ray=(3,0),ray=(0,1)", 2200, 2);
    assert_named_game_agrees("lattice:ray=(0,1),ray=(1,1),step=(5,0)", 3000, 9);
}

/* Bouton's theorem reaches boxes that are too large for the plain solver. */
static void two_heap_nim_is_the_exclusive_or(void **state)
{
    (void)state;
    sg_arena arena = {0};
    sg_request request = {.game = open_game("nim:heaps=2", NULL, &arena),
                          .bounds = {2, {4200, 520}},
                          .kernel = sg_kernel_fastest()};
    const uint32_t *values = solve_with_restores(request, &arena)->table.values[0];
    for (uint32_t x = 0; x <= 4200; x++)
        for (uint32_t y = 0; y <= 520; y++)
            if (*values++ != (x ^ y))
                fail_msg("position %u,%u", x, y);
    sg_arena_release(&arena);
}

static uint64_t planned_bytes(sg_bounds bounds, int ranks)
{
    sg_arena arena = {0};
    sg_error error;
    sg_plan plan;
    sg_team team = {.ranks = ranks, .threads = 1};
    sg_request request = {
        .game = open_game("wythoff", NULL, &arena), .bounds = bounds, .kernel = SG_KERNEL_PORTABLE};
    assert_ok(sg_plan_request(&request, &team, &arena, &plan, &error));
    sg_arena_release(&arena);
    return plan.bytes_per_rank;
}

static void memory_is_divided_among_ranks_and_ignores_the_length_of_a_thin_box(void **state)
{
    (void)state;
    sg_bounds square = {1, {32767}};
    assert_true(100 * planned_bytes(square, 4) < 35 * planned_bytes(square, 1));
    assert_int_equal(planned_bytes((sg_bounds){2, {100, 1000000000}}, 1),
                     planned_bytes((sg_bounds){2, {100000, 100}}, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_agree_at_vector_word_and_tile_edges),
        cmocka_unit_test(random_games_agree_across_chunks),
        cmocka_unit_test(wythoff_and_maharaja_agree_across_chunks),
        cmocka_unit_test(symmetric_games_agree_when_folded),
        cmocka_unit_test(a_folded_box_is_part_of_a_longer_one),
        cmocka_unit_test(the_window_of_values_slides_along_a_thin_box),
        cmocka_unit_test(two_heap_nim_is_the_exclusive_or),
        cmocka_unit_test(memory_is_divided_among_ranks_and_ignores_the_length_of_a_thin_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
