#include "engine/base/bits.h"
#include "engine/period/theorems.h"
#include "engine/solvers/heap/octal/mask.h"
#include "tests/support/check.h"
#include "tests/support/searching.h"
#include "tests/support/solving.h"

#include <stdio.h>

enum { VALUE_WORDS = 2048 };

/* The definition, for heap n. */
static uint32_t plain_value(const sg_code *code, const uint32_t *values, uint64_t n, size_t words)
{
    uint64_t seen[VALUE_WORDS];
    memset(seen, 0, words * sizeof *seen);
    for (uint64_t taken = 0; taken <= code->last && taken <= n; taken++) {
        uint64_t rest = n - taken, digit = code->digit[taken];
        if (digit & (rest ? SG_LEAVES_ONE : SG_LEAVES_NONE))
            sg_bit_set(seen, rest ? values[rest] : 0);
        for (uint64_t a = 1; digit & SG_LEAVES_TWO && 2 * a + sg_digit_is_unequal(digit) <= rest;
             a++)
            sg_bit_set(seen, values[a] ^ values[rest - a]);
    }
    return (uint32_t)sg_mex(seen, words);
}

static sg_request request_for(const char *game, int64_t to, sg_arena *arena)
{
    return (sg_request){
        .game = open_game(game, NULL, arena), .bounds = {1, {to}}, .kernel = sg_kernel_fastest()};
}

static void assert_split_agrees(const char *game, int64_t to, bool outcomes)
{
    sg_arena arena = {0};
    sg_request request = request_for(game, to, &arena);
    request.outcomes = outcomes;
    assert_agrees_with_plain(request, "split");
    sg_period fast = find_period(request);
    assert_same_period(fast, find_period_with_restores(request));
    request.kernel = SG_KERNEL_PLAIN;
    if (to < 1000)
        assert_same_period(fast, find_period(request));
    sg_arena_release(&arena);
}

static void random_codes_agree_with_the_plain_solver(void **state)
{
    (void)state;
    uint64_t seed = 6;
    for (int trial = 0; trial < 40; trial++) {
        char game[32];
        int length = snprintf(game, sizeof game, "octal:%d.", sg_random_below(&seed, 4) ? 0 : 4);
        for (uint64_t digits = 1 + sg_random_below(&seed, 6); digits > 0; digits--)
            game[length++] = (char)('0' + sg_random_below(&seed, 8));
        game[length] = '\0';
        assert_split_agrees(game, (int64_t)sg_random_below(&seed, 400), trial % 4 == 0);
    }
    assert_split_agrees("grundys-game", 900, false);
}

/* These are guessed from early on, with each kind of exchange, and rare heaps interrupt them. */
static void guessed_heaps_agree_with_the_plain_solver(void **state)
{
    (void)state;
    assert_split_agrees("octal:0.106", 2600, false);
    assert_split_agrees("octal:0.054", 2000, false);
    assert_split_agrees("octal:0.56", 3000, false);
    assert_split_agrees("octal:0.16", 2500, true);
}

/* The sums are those of tests/bench/baselines/octal.c. */
static void long_runs_agree_on_every_kernel_and_after_restores(void **state)
{
    (void)state;
    sg_arena arena = {0};
    sg_request request = request_for("octal:0.376", 199999, &arena);
    const solution *first = solve(request, 1, &arena);
    assert_int_equal((uint64_t)first->totals.sums.tally[0].sum, 6536625);
    request.kernel = SG_KERNEL_PORTABLE;
    assert_same_solution(first, solve_with_restores(request, &arena));
    for (request.kernel = SG_KERNEL_PORTABLE; request.kernel < SG_KERNELS; request.kernel++)
        if (sg_kernel_runs_here(request.kernel)) {
            request.game = open_game("octal:0.354", NULL, &arena);
            assert_int_equal((uint64_t)solve(request, 3, &arena)->totals.sums.tally[0].sum,
                             3504278);
        }
    sg_arena_release(&arena);
}

/* No value is frequent in these, and late rare heaps refute some guesses. The first sum is that of
 * tests/bench/baselines/octal.c; the portable kernel takes neither the sample nor the codes. */
static void games_of_many_values_agree_on_every_kernel(void **state)
{
    (void)state;
    static const char *const games[] = {"octal:0.6", "grundys-game", "octal:0.74"};
    for (size_t i = 0; i < SG_COUNT_OF(games); i++) {
        sg_arena arena = {0};
        sg_request request = request_for(games[i], 49999, &arena);
        request.kernel = SG_KERNEL_PORTABLE;
        const solution *first = solve(request, 1, &arena);
        if (i == 0)
            assert_int_equal((uint64_t)first->totals.sums.tally[0].sum, 5322718);
        while (++request.kernel < SG_KERNELS)
            if (sg_kernel_runs_here(request.kernel))
                assert_same_solution(first, solve(request, 1 + (int)i % 2, &arena));
        sg_arena_release(&arena);
    }
}

static void a_proved_period_is_written_out(void **state)
{
    (void)state;
    sg_arena arena = {0};
    const solution *kayles = solve_with_restores(request_for("kayles", 600000, &arena), &arena);
    const uint32_t *values = kayles->table.values[0];
    for (uint64_t n = 83; n <= 600000; n++)
        assert_int_equal(values[n], values[n - 12]);
    assert_int_equal(values[600000],
                     plain_value(kayles->plan.request.game->rules, values, 600000, 1));
    sg_arena_release(&arena);
}

/* The solver trusts a prefix, so a made-up one can bring any value about. */
static void values_widen_and_follow_from_a_given_prefix(void **state)
{
    (void)state;
    enum { GIVEN = 300, HEAPS = 700 };
    static const uint32_t largest[] = {254, 255, 256, 65535, 70000};
    uint64_t seed = 1;
    for (size_t i = 0; i < SG_COUNT_OF(largest); i++) {
        sg_arena arena = {0};
        uint32_t values[HEAPS] = {0};
        sg_request request = request_for("octal:4.76", HEAPS - 1, &arena);
        for (uint64_t n = 1; n < HEAPS; n++)
            values[n] = n == GIVEN / 2 ? largest[i]
                        : n < GIVEN    ? (uint32_t)sg_random_below(&seed, 200)
                                       : plain_value(request.game->rules, values, n, VALUE_WORDS);
        request.known = &(sg_sequence){values, sizeof *values, .length = GIVEN};
        for (request.kernel = SG_KERNEL_PORTABLE; request.kernel < SG_KERNELS; request.kernel++)
            if (sg_kernel_runs_here(request.kernel))
                assert_memory_equal(solve(request, 1, &arena)->table.values[0], values,
                                    sizeof values);
        sg_arena_release(&arena);
    }
}

/* Random codes, some long and some with unequal parts, continue made-up prefixes whose values fill
 * from one table to several pages. */
static void filtered_heaps_have_the_values_of_the_definition(void **state)
{
    (void)state;
    enum { GIVEN = 2100, HEAPS = 3200 };
    static const uint64_t ranges[] = {3, 30, 100, 256, 300, 1024, 1500, 5000};
    uint64_t seed = 19;
    for (size_t trial = 0; trial < 3 * SG_COUNT_OF(ranges); trial++) {
        char game[300] = "octal:0.";
        size_t length = strlen(game), digits = trial % 5 == 4 ? 200 : sg_random_below(&seed, 4);
        while (digits-- > 0)
            game[length++] = (char)('0' + sg_random_below(&seed, digits > 3 ? 4 : 8));
        game[6] = trial % 4 ? '0' : '4';
        snprintf(game + length, sizeof game - length, "%s", trial % 3 ? "6" : "5!");
        sg_arena arena = {0};
        sg_request request = request_for(game, HEAPS - 1, &arena);
        uint32_t values[HEAPS] = {0};
        for (uint64_t n = 1; n < HEAPS; n++)
            values[n] = n < GIVEN
                            ? (uint32_t)sg_random_below(&seed, ranges[trial % SG_COUNT_OF(ranges)])
                            : plain_value(request.game->rules, values, n, 256);
        request.known = &(sg_sequence){values, sizeof *values, .length = GIVEN};
        for (request.kernel = SG_KERNEL_AVX2; request.kernel < SG_KERNELS; request.kernel++)
            if (sg_kernel_runs_here(request.kernel))
                assert_memory_equal(solve(request, 1 + (int)trial % 3, &arena)->table.values[0],
                                    values, sizeof values);
        sg_arena_release(&arena);
    }
}

/* The portable kernel scans. These have large values, or rare heaps that keep coming, with and
 * without an exchange. */
static void filtering_agrees_with_scanning_where_rare_heaps_are_few(void **state)
{
    (void)state;
    static const char *const games[] = {"octal:0.744", "octal:0.564", "octal:0.14", "octal:0.142"};
    for (size_t i = 0; i < SG_COUNT_OF(games); i++) {
        sg_arena arena = {0};
        sg_request request = request_for(games[i], 45000, &arena);
        const solution *filtered = solve(request, 1 + (int)i % 2, &arena);
        request.kernel = SG_KERNEL_PORTABLE;
        assert_same_solution(filtered, solve(request, 1, &arena));
        sg_arena_release(&arena);
    }
}

static void the_best_mask_leaves_the_fewest_rare_heaps(void **state)
{
    (void)state;
    enum { LIMIT = 16 };
    sg_error error;
    uint64_t seed = 2, counts[2 * LIMIT];
    for (int trial = 0; trial < 300; trial++) {
        sg_exchange allowed = (sg_exchange)(trial % 3);
        for (size_t i = 0; i < SG_COUNT_OF(counts); i++)
            counts[i] = sg_random_below(&seed, 4);
        sg_mask best, expected = {0};
        uint64_t rare, fewest = UINT64_MAX;
        assert_ok(sg_best_mask(counts, LIMIT, allowed, &best, &rare, &error));
        for (uint64_t tried = 1; tried < SG_COUNT_OF(counts); tried++) {
            sg_mask mask = {tried % LIMIT, tried < LIMIT ? SG_EXCHANGE_NONE : allowed};
            uint64_t count = 0;
            for (size_t i = 0; i < SG_COUNT_OF(counts); i++)
                count += sg_is_common(mask, i / 2, i) ? 0 : counts[i];
            if (mask.bits != 0 && count < fewest) {
                fewest = count;
                expected = mask;
            }
        }
        assert_int_equal(rare, fewest);
        assert_int_equal(best.bits, expected.bits);
        assert_int_equal(best.exchange, expected.exchange);
    }
}

static void assert_holds(const uint32_t *values, uint64_t heaps, bool as_outcomes, sg_period proof)
{
    for (uint64_t n = proof.preperiod > 0 ? proof.preperiod - 1 : 0; n + proof.period < heaps;
         n++) {
        uint32_t a = values[n], b = values[n + proof.period];
        if ((as_outcomes ? !a == !b : a == b) != (n >= proof.preperiod))
            fail_msg("period %ju is wrong at heap %ju", (uintmax_t)proof.period, (uintmax_t)n);
    }
}

/* Among them are 0.4, 0.04 and 0.004, which begin with several zeros. */
static void no_code_of_three_digits_gets_a_false_proof(void **state)
{
    (void)state;
    enum { LONGEST = 100, HEAPS = 360 };
    uint64_t proofs = 0;
    for (unsigned number = 0; number < 1024; number++) {
        sg_code code = {.digit = {number < 512 ? 0 : SG_LEAVES_TWO}};
        for (unsigned place = 1; place <= 3; place++)
            if ((code.digit[place] = number >> 3 * (3 - place) & 7) != 0)
                code.last = place;
        uint32_t values[HEAPS];
        for (uint64_t n = 0; n < HEAPS; n++)
            values[n] = plain_value(&code, values, n, 4);
        for (uint64_t length = 1; length <= LONGEST; length++)
            for (int outcomes = 0; outcomes < 2; outcomes++) {
                sg_sequence terms = {values, sizeof *values, length, .as_outcomes = outcomes};
                sg_period proof;
                if (!sg_sequence_prove(&terms, &sg_octal_theorem, &code, &proof))
                    continue;
                assert_holds(values, HEAPS, outcomes, proof);
                proofs++;
                length = outcomes ? LONGEST : length;
            }
    }
    assert_true(proofs > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_codes_agree_with_the_plain_solver),
        cmocka_unit_test(guessed_heaps_agree_with_the_plain_solver),
        cmocka_unit_test(long_runs_agree_on_every_kernel_and_after_restores),
        cmocka_unit_test(games_of_many_values_agree_on_every_kernel),
        cmocka_unit_test(a_proved_period_is_written_out),
        cmocka_unit_test(values_widen_and_follow_from_a_given_prefix),
        cmocka_unit_test(filtered_heaps_have_the_values_of_the_definition),
        cmocka_unit_test(filtering_agrees_with_scanning_where_rare_heaps_are_few),
        cmocka_unit_test(the_best_mask_leaves_the_fewest_rare_heaps),
        cmocka_unit_test(no_code_of_three_digits_gets_a_false_proof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
