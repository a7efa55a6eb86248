#include "analysis/sweep/ranges.h"
#include "engine/base/bits.h"
#include "tests/support/check.h"

/* With n = 7, m2 = -3, end = 2 and min = 5. */
static sg_status evaluate(const char *text, int64_t *value, sg_error *error)
{
    sg_arena arena = {0};
    sg_arithmetic arithmetic;
    sg_status status = sg_arithmetic_parse(text, &(sg_vocabulary){{"n", "m2", "end", "min"}, 4, 0},
                                           &arena, &arithmetic, error);
    if (status == SG_OK)
        status = sg_arithmetic_value(&arithmetic, (int64_t[]){7, -3, 2, 5}, value, error);
    sg_arena_release(&arena);
    return status;
}

static void arithmetic_has_the_usual_precedence_and_rounds_down(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {
        {"n", 7},
        {" m2 ", -3},
        {"4*n+2", 30},
        {"2+4*n", 30},
        {"n-2-1", 4},
        {"n-(2-1)", 6},
        {"-n+1", -6},
        {"2*-n", -14},
        {"n//2", 3},
        {"-n//2", -4},
        {"n//m2", -3},
        {"n%m2", -2},
        {"m2%n", 4},
        {"n%-1", 0},
        {"n*3%4", 1},
        {"1e3+n", 1007},
        {"2^10-1", 1023},
        {"((n+1))*(n-1)", 48},
        {"n//-1", -7},
        {"pow(2,n)-1", 127},
        {"min(n,5,6)*max(m2,-9)", -15},
        {"gcd(4*n,m2-3)", 2},
        {"-abs(m2)", -3},
        {"isqrt(xor(n,(1+7)))", 3},
        {"floor_phi(n)", 11},
        {"n--1", 8},
        {"n-- 1", 8},
        {"-2^2*n", -28},
        {"2.5e3+010", 2510},
        {"lcm(n,2)+popcount(n)+v2(8)+mex(0,1)+sum(n,1)+product(n,2)", 44},
        {"(n>5 and 0 or 1)+(1<<n|1)", 129},
        {"end+min(min,9)", 7},
    };
    sg_error error;
    for (size_t i = 0; i < SG_COUNT_OF(cases); i++) {
        int64_t value;
        assert_ok(evaluate(cases[i].text, &value, &error));
        assert_int_equal(value, cases[i].value);
    }
}

static void faulty_arithmetic_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "missing"},
        {"n+", "missing"},
        {"()", "missing"},
        {"(n", "')' is missing"},
        {"n)", "parentheses"},
        {"n/2", "write //"},
        {"n^2", "pow(a, b)"},
        {"2^n", "pow(a, b)"},
        {"pow(n)", "two arguments"},
        {"pow(n,1,2)", "two arguments"},
        {"abs(n,1)", "one argument"},
        {"(n,1)", "',' cannot stand here"},
        {"n,1", "',' cannot stand here"},
        {"n>1", "an integer is wanted"},
        {"n and 1 or 2", "true or false is wanted"},
        {"0x10", "not a whole number"},
        {"0.5", "not a whole number"},
        {"#'ab'", "not an integer"},
        {"sqrt(n)", "isqrt"},
        {"n<<62", "overflows"},
        {"min(n,1", "')' is missing"},
        {"pow(n,30)", "overflows"},
        {"isqrt(m2)", "isqrt(-3) is not defined"},
        {"n 2", "an operator is missing"},
        {"m", "m is not a variable"},
        {"2n", "2n"},
        {"n//(n-7)", "divides by zero"},
        {"n%0", "divides by zero"},
        {"2^62*n", "overflows"},
        {"2^62+2^62", "overflows"},
        {"(-2^62-2^62)//-1", "overflows"},
        {"-(-2^62-2^62)", "overflows"},
    };
    sg_error error;
    int64_t value;
    for (size_t i = 0; i < SG_COUNT_OF(cases); i++)
        assert_refused(evaluate(cases[i][0], &value, &error), cases[i][1]);
}

static void a_cursor_follows_the_nested_loops(void **state)
{
    (void)state;
    const char *words[] = {"a=-2..9", "b=3..a", "c=a-b..4", "d=b%3..1"};
    sg_error error;
    sg_arena arena = {0};
    sg_ranges ranges;
    assert_ok(sg_ranges_open(words, 4, (sg_digits){0}, &arena, &ranges, &error));
    sg_cursor stepping = {.ranges = &ranges};
    uint64_t game = 0;
    for (int64_t a = -2; a <= 9; a++)
        for (int64_t b = 3; b <= a; b++)
            for (int64_t c = a - b; c <= 4; c++)
                for (int64_t d = b % 3; d <= 1; d++, game++) {
                    int64_t expected[] = {a, b, c, d};
                    sg_cursor jumping = {.ranges = &ranges};
                    sg_cursor_seek(&jumping, game);
                    sg_cursor_move(&stepping, game);
                    assert_memory_equal(jumping.at.value, expected, sizeof expected);
                    assert_memory_equal(stepping.at.value, expected, sizeof expected);
                }
    assert_int_equal(ranges.games, game);
    sg_arena_release(&arena);
}

static void independent_ranges_are_counted_without_walking_them(void **state)
{
    (void)state;
    const char *words[] = {"a=1..1e9", "b=-4..1e9-5"};
    sg_error error;
    sg_arena arena = {0};
    sg_ranges ranges;
    assert_ok(sg_ranges_open(words, 2, (sg_digits){0}, &arena, &ranges, &error));
    assert_int_equal(ranges.games, UINT64_C(1000000000000000000));
    sg_cursor cursor = {.ranges = &ranges};
    sg_cursor_seek(&cursor, ranges.games - 1);
    assert_int_equal(cursor.at.value[0], 1000000000);
    assert_int_equal(cursor.at.value[1], 999999995);
    sg_arena_release(&arena);
}

static void subsets_of_one_size_come_in_the_order_of_their_binary_numbers(void **state)
{
    (void)state;
    const char *words[] = {"k=-1..11", "S=subsets(3..12,k)"};
    sg_error error;
    sg_arena arena = {0};
    sg_ranges ranges;
    assert_ok(sg_ranges_open(words, 2, (sg_digits){0}, &arena, &ranges, &error));
    assert_int_equal(ranges.games, 1024);
    sg_cursor cursor = {.ranges = &ranges};
    for (uint64_t size = 0, game = 0; size <= 10; size++)
        for (uint64_t set = 0; set < 1024; set++) {
            if (sg_popcount(set) != size)
                continue;
            int64_t members[SG_MOST_MEMBERS];
            uint64_t found = 0;
            sg_cursor_move(&cursor, game++);
            for (int i = sg_ranges_members(&ranges, &cursor.at, 1, members); i > 0; i--)
                found += UINT64_C(1) << (members[i - 1] - 3);
            assert_int_equal(found, set);
        }
    sg_arena_release(&arena);
}

/* There are enough boxes for the waypoints to be thinned, and some are empty. */
static void a_cursor_that_jumps_finds_the_games_of_one_that_walks(void **state)
{
    (void)state;
    SG_SCOPED_ARENA arena = {0};
    sg_error error;
    sg_ranges ranges;
    const char *words[] = {"c=1..1800", "k=3,1", "b=2..c-1", "a=k..b%5"};
    assert_ok(sg_ranges_open(words, 4, (sg_digits){0}, &arena, &ranges, &error));
    sg_cursor walker = {.ranges = &ranges}, jumper = walker, finder = walker;
    for (uint64_t game = 0, found; game < ranges.games; game++) {
        sg_cursor_move(&walker, game);
        if (sg_mix(game) % 4000 != 0)
            continue;
        sg_cursor_seek(&jumper, sg_mix(game + 1) % ranges.games);
        sg_cursor_seek(&jumper, game);
        assert_memory_equal(jumper.at.value, walker.at.value, 4 * sizeof(int64_t));
        assert_true(sg_cursor_find(&finder, &ranges, &walker.at, &found));
        assert_int_equal(found, game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_has_the_usual_precedence_and_rounds_down),
        cmocka_unit_test(faulty_arithmetic_is_refused),
        cmocka_unit_test(a_cursor_follows_the_nested_loops),
        cmocka_unit_test(a_cursor_that_jumps_finds_the_games_of_one_that_walks),
        cmocka_unit_test(subsets_of_one_size_come_in_the_order_of_their_binary_numbers),
        cmocka_unit_test(independent_ranges_are_counted_without_walking_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
