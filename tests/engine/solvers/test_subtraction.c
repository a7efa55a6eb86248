#include "engine/solvers/heap/subtraction/subtraction.h"
#include "engine/solvers/period_search.h"
#include "tests/support/check.h"
#include "tests/support/searching.h"
#include "tests/support/solving.h"

#include <inttypes.h>

/* Around the lengths of the three vectors and of the sieve. */
static const uint64_t edges[] = {1, 2, 3, 15, 16, 17, 31, 32, 33, 63, 64, 65};

/* `least` and `moves - 1` others among the `span` numbers above it. */
static const sg_game *random_game(uint64_t *seed, uint64_t least, uint64_t moves, uint64_t span,
                                  sg_arena *arena)
{
    sg_buffer text = {0};
    sg_buffer_print(&text, "subtraction:%" PRIu64, least);
    for (uint64_t move = least + 1, left = moves - 1; left > 0; move++, span--)
        if (sg_random_below(seed, span) < left) {
            sg_buffer_print(&text, ",%" PRIu64, move);
            left--;
        }
    const sg_game *game = open_game(sg_buffer_text(&text), NULL, arena);
    sg_buffer_release(&text);
    return game;
}

static void assert_solved(const sg_game *game, int64_t bound)
{
    for (int outcomes = 0; outcomes <= 1; outcomes++)
        assert_agrees_with_plain((sg_request){game, {1, {bound}}, .outcomes = outcomes}, "window");
}

static void kernels_agree_with_plain_for_few_and_many_moves(void **state)
{
    (void)state;
    static const uint64_t counts[] = {1, 2, 3, 7, 8, 15, 16, 40, 127, 128, 300};
    uint64_t seed = 1;
    for (size_t i = 0; i < SG_COUNT_OF(edges); i++)
        for (size_t j = i % 2; j < SG_COUNT_OF(counts); j += 2) {
            sg_arena arena = {0};
            uint64_t span = counts[j] + sg_random_below(&seed, 100);
            assert_solved(random_game(&seed, edges[i], counts[j], span, &arena),
                          (int64_t)(700 + sg_random_below(&seed, 200)));
            sg_arena_release(&arena);
        }
}

static void a_table_may_end_anywhere_in_a_vector(void **state)
{
    (void)state;
    sg_arena arena = {0};
    for (size_t i = 0; i < SG_COUNT_OF(edges); i++) {
        assert_solved(open_game("subtraction:2,5,63", NULL, &arena), (int64_t)edges[i] - 1);
        assert_solved(open_game("subtraction:64,65", NULL, &arena), (int64_t)edges[i] + 63);
    }
    sg_arena_release(&arena);
}

static void values_may_fill_a_byte_and_outgrow_it(void **state)
{
    (void)state;
    sg_arena arena = {0};
    assert_solved(open_game("subtraction:1..127", NULL, &arena), 400);
    assert_solved(open_game("subtraction:1..256", NULL, &arena), 600);
    sg_arena_release(&arena);
}

static void the_window_slides_when_the_buffer_is_full(void **state)
{
    (void)state;
    sg_arena arena = {0};
    sg_request request = {open_game("subtraction:3,1000", NULL, &arena), .bounds = {1, {1100000}}};
    const solution *plain = solve(request, 1, &arena);
    request.kernel = sg_kernel_fastest();
    assert_same_solution(plain, solve(request, 2, &arena));
    sg_arena_release(&arena);
}

static void depths_are_left_to_the_general_solver(void **state)
{
    (void)state;
    sg_arena arena = {0};
    sg_request request = {open_game("subtraction:1,2", NULL, &arena),
                          {1, {9}},
                          .depth = true,
                          .kernel = SG_KERNEL_PORTABLE};
    assert_int_equal(value_at(solve(request, 1, &arena), 1, (int64_t[]){9}), 6);
    sg_arena_release(&arena);
}

/* The plain search's answer, which every kernel must give too, restored after every step or not. */
static sg_period agreed_period(const sg_game *game, bool outcomes, uint64_t bound)
{
    sg_request request = {game, {1, {(int64_t)bound}}, .outcomes = outcomes};
    sg_period plain = find_period(request);
    for (request.kernel = SG_KERNEL_PORTABLE; request.kernel < SG_KERNELS; request.kernel++)
        if (sg_kernel_runs_here(request.kernel))
            assert_same_period(plain, find_period(request));
    request.kernel = SG_KERNEL_PORTABLE;
    assert_same_period(plain, find_period_with_restores(request));
    return plain;
}

/* Returns whether there is a proof to test. */
static bool proof_needs_exactly_its_heaps(const sg_game *game, bool outcomes)
{
    sg_period found = agreed_period(game, outcomes, 3000);
    if (found.status != SG_PERIOD_PROVED)
        return false;
    assert_int_equal(found.computed, found.preperiod + found.period + sg_largest_move(game->rules));
    assert_same_period(found, agreed_period(game, outcomes, found.computed - 1));
    assert_same_period((sg_period){.computed = found.computed - 1},
                       agreed_period(game, outcomes, found.computed - 2));
    return true;
}

static void a_period_is_proved_exactly_when_its_heaps_are_within_the_bound(void **state)
{
    (void)state;
    uint64_t seed = 2, proved = 0, games = 300;
    for (uint64_t i = 0; i < games; i++) {
        sg_arena arena = {0};
        uint64_t moves = i % 50 < 2 ? 130 : 1 + sg_random_below(&seed, i % 3 ? 5 : 15);
        const sg_game *game = random_game(&seed, edges[sg_random_below(&seed, SG_COUNT_OF(edges))],
                                          moves, moves + sg_random_below(&seed, 60), &arena);
        proved += proof_needs_exactly_its_heaps(game, i % 2);
        sg_arena_release(&arena);
    }
    assert_in_range(proved, games / 2, games - 1);
}

/* A script of random transitions, with up to `moves` from each state. */
static const sg_game *random_states(uint64_t *seed, uint64_t states, uint64_t moves,
                                    uint64_t largest, sg_arena *arena)
{
    sg_buffer text = {0};
    sg_buffer_print(&text, "game.states = %" PRIu64 " game.overshoot = %s game.transitions = {",
                    states, sg_random_below(seed, 2) ? "true" : "false");
    for (uint64_t from = 0; from < states; from++)
        for (uint64_t i = from == 0 ? 0 : sg_random_below(seed, moves + 1); i < moves; i++) {
            uint64_t take = 1 + sg_random_below(seed, largest), to = sg_random_below(seed, states);
            sg_buffer_print(&text, "{from = %" PRIu64 ", take = %" PRIu64 ", to = %" PRIu64 "},",
                            from, take, to);
        }
    sg_buffer_print(&text, "}");
    const sg_game *game =
        open_game("random.lua", &(sg_game_input){.script = sg_buffer_text(&text)}, arena);
    sg_buffer_release(&text);
    return game;
}

static void tables_with_states_or_overshooting_agree_with_plain(void **state)
{
    (void)state;
    static const uint64_t counts[] = {1, 3, 9, 62, 90, 200};
    uint64_t seed = 3;
    for (uint64_t i = 0; i < 36; i++) {
        sg_arena arena = {0};
        assert_solved(random_states(&seed, 1 + i / 6 % 4, counts[i % 6],
                                    2 * counts[i % 6] + sg_random_below(&seed, 40), &arena),
                      (int64_t)sg_random_below(&seed, 600));
        sg_arena_release(&arena);
    }
}

static void the_first_state_has_its_own_least_period_within_that_of_all(void **state)
{
    (void)state;
    uint64_t seed = 4, shorter = 0, earlier = 0;
    for (uint64_t i = 0; i < 400; i++) {
        sg_arena arena = {0};
        uint64_t moves = i % 100 < 4 ? 100 : 1 + sg_random_below(&seed, 4);
        const sg_game *game = random_states(&seed, 1 + sg_random_below(&seed, 5), moves,
                                            moves + sg_random_below(&seed, 12), &arena);
        sg_period first = agreed_period(game, i % 2, 3000);
        sg_request request = {game, {1, {3000}}, .outcomes = i % 2, .all_states = true};
        sg_period all = find_period(request);
        request.kernel = SG_KERNEL_PORTABLE;
        assert_same_period(all, find_period(request));
        assert_int_equal(first.status, all.status);
        if (all.status == SG_PERIOD_PROVED) {
            assert_int_equal(first.computed,
                             all.preperiod + all.period + sg_largest_move(game->rules));
            assert_int_equal(all.period % first.period, 0);
            assert_same_period(first, agreed_period(game, i % 2, first.computed - 1));
            assert_int_equal(agreed_period(game, i % 2, first.computed - 2).status, SG_PERIOD_NONE);
            shorter += first.period < all.period;
            earlier += first.preperiod < all.preperiod;
        }
        sg_arena_release(&arena);
    }
    assert_true(shorter >= 5 && earlier >= 5);
}

static void a_long_stretch_of_a_short_period_proves_nothing(void **state)
{
    (void)state;
    sg_arena arena = {0};
    const sg_game *game = open_game("subtraction:1,20000", NULL, &arena);
    assert_int_equal(agreed_period(game, false, 19999).status, SG_PERIOD_NONE);
    /* {1, k} has period k + 1 for even k: the values alternate up to G(k) = 2. */
    assert_int_equal(agreed_period(game, false, 100000).period, 20001);
    sg_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_agree_with_plain_for_few_and_many_moves),
        cmocka_unit_test(a_table_may_end_anywhere_in_a_vector),
        cmocka_unit_test(values_may_fill_a_byte_and_outgrow_it),
        cmocka_unit_test(the_window_slides_when_the_buffer_is_full),
        cmocka_unit_test(depths_are_left_to_the_general_solver),
        cmocka_unit_test(a_period_is_proved_exactly_when_its_heaps_are_within_the_bound),
        cmocka_unit_test(tables_with_states_or_overshooting_agree_with_plain),
        cmocka_unit_test(the_first_state_has_its_own_least_period_within_that_of_all),
        cmocka_unit_test(a_long_stretch_of_a_short_period_proves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
