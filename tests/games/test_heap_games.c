#include "engine/game/formula.h"
#include "tests/support/check.h"
#include "tests/support/searching.h"
#include "tests/support/solving.h"

#include <stdio.h>

static void assert_solved(const char *specification, int64_t bound, const char *solver)
{
    sg_arena arena = {0};
    const sg_game *game = open_game(specification, NULL, &arena);
    for (int outcomes = 0; outcomes <= 1; outcomes++)
        assert_agrees_with_plain((sg_request){game, {1, {bound}}, .outcomes = outcomes}, solver);
    sg_arena_release(&arena);
}

static void infinite_sets_agree_with_plain(void **state)
{
    (void)state;
    assert_solved("subtraction:squares", 20000, "strike");
    assert_solved("subtraction:triangular", 3000, "strike");
    assert_solved("subtraction:primes", 1000, "strike");
    assert_solved("subtraction:fibonacci", 0, "strike");
    assert_solved("subtraction:factorials", 140000, "strike");
}

static void a_sieve_continues_known_values(void **state)
{
    (void)state;
    sg_arena arena = {0};
    sg_request request = {
        open_game("subtraction:squares", NULL, &arena), {1, {3000}}, .kernel = SG_KERNEL_PORTABLE};
    request.known = &(sg_sequence){solve(request, 1, &arena)->table.values[0], 4, .length = 2000};
    assert_agrees_with_plain(request, "strike");
    request.outcomes = true;
    assert_agrees_with_plain(request, "strike");
    sg_arena_release(&arena);
}

/* One to four numbers up to `most`. */
static const char *random_set(const char *name, uint64_t most, uint64_t *seed, sg_arena *arena)
{
    sg_error error;
    const char *text = name;
    for (uint64_t i = 0, count = 1 + sg_random_below(seed, 4); i < count; i++)
        text = sg_arena_print(arena, &error, "%s%c%d", text, i ? ',' : ':',
                              1 + (int)sg_random_below(seed, most));
    return text;
}

static void random_games_agree_with_plain(void **state)
{
    (void)state;
    sg_arena arena = {0};
    sg_error error;
    uint64_t seed = 1;
    for (int i = 0; i < 12; i++) {
        assert_solved(random_set("all-but", 1 + 3 * (uint64_t)i, &seed, &arena), 400, "all-but");
        assert_solved(random_set("cut", 7, &seed, &arena), 36, "partition");
        assert_solved(sg_arena_print(&arena, &error, "hexadecimal:%x.%03x", 4 * (i % 4),
                                     (unsigned)sg_random_below(&seed, 4096) | 8U << 4 * (i % 3)),
                      150, "partition");
    }
    assert_solved("cut:1,2,3", 70, "partition");
    assert_solved("hexadecimal:0.ff", 270, "partition");
    sg_arena_release(&arena);
}

/* If the heaps up to `bound` prove a period, it must hold for `factor` times those that the proof
 * used, and for 500 at least. */
static bool proof_holds(const char *specification, int64_t bound, int64_t factor)
{
    sg_arena arena = {0};
    const sg_game *game = open_game(specification, NULL, &arena);
    sg_request request = {game, {1, {bound}}, .kernel = sg_kernel_fastest()};
    sg_period found = find_period(request);
    if (found.status == SG_PERIOD_PROVED) {
        uint64_t last = sg_max((uint64_t)factor * found.computed, 500);
        request.bounds.to[0] = (int64_t)last;
        const solution *far = solve(request, 1, &arena);
        for (int64_t n = (int64_t)found.preperiod, p = (int64_t)found.period;
             n + p <= (int64_t)last; n++)
            if (value_at(far, 0, (int64_t[]){n + p}) != value_at(far, 0, &n) + found.saltus)
                fail_msg("%s: the proved period fails at heap %jd", specification, (intmax_t)n);
    }
    sg_arena_release(&arena);
    return found.status == SG_PERIOD_PROVED;
}

static void no_two_digit_hexadecimal_proof_is_false(void **state)
{
    (void)state;
    int proved = 0;
    for (unsigned code = 0; code < 256; code++) {
        char text[32];
        snprintf(text, sizeof text, "hexadecimal:0.%02x", code);
        proved += (code & 0x88) && proof_holds(text, 300, 6);
    }
    assert_true(proved > 50);
}

static void every_small_all_but_set_has_a_true_proof(void **state)
{
    (void)state;
    for (unsigned set = 1; set < 512; set++) {
        sg_buffer text = {0};
        for (int x = 1; x <= 9; x++)
            if (set >> (x - 1) & 1)
                sg_buffer_print(&text, "%s%d", text.size ? "," : "all-but:", x);
        assert_true(proof_holds(sg_buffer_text(&text), 10000, 20));
        sg_buffer_release(&text);
    }
}

static void a_flip_string_is_the_sum_of_its_runs(void **state)
{
    (void)state;
    sg_arena arena = {0};
    const sg_game *flip = open_game("flip", NULL, &arena);
    const solution *table =
        solve((sg_request){flip, {1, {12}}, .kernel = SG_KERNEL_PLAIN}, 1, &arena);
    const sg_space *space = &table->plan.space;
    for (uint64_t index = 0; index < space->count; index++) {
        int64_t string[2];
        space->unrank(space, index, string);
        assert_int_equal(space->rank(space, string), index);
        assert_int_equal(flip->fast.formula->value(flip, string), value_at(table, 0, string));
    }
    const sg_game *kayles = open_game("dawsons-kayles", NULL, &arena);
    table = solve((sg_request){kayles, {1, {500}}, .kernel = SG_KERNEL_PLAIN}, 1, &arena);
    for (int64_t run[2] = {0, 0}; run[0] <= 500; run[0]++)
        assert_int_equal(flip->fast.formula->value(flip, run), value_at(table, 0, run));
    sg_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(infinite_sets_agree_with_plain),
        cmocka_unit_test(a_sieve_continues_known_values),
        cmocka_unit_test(random_games_agree_with_plain),
        cmocka_unit_test(no_two_digit_hexadecimal_proof_is_false),
        cmocka_unit_test(every_small_all_but_set_has_a_true_proof),
        cmocka_unit_test(a_flip_string_is_the_sum_of_its_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
