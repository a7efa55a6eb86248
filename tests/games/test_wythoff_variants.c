/* The theorems are those of the papers that the catalogue cites. */
#include "engine/base/roots.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

#include <stdio.h>

#define ASSERT_P(s, ...) assert_p_positions(s, (int64_t[]){__VA_ARGS__, -1})
#define ASSERT_ROW(s, x, ...) assert_row(s, x, (int64_t[]){__VA_ARGS__, -1})

static int open_arena(void **state)
{
    *state = calloc(1, sizeof(sg_arena));
    return *state == NULL;
}

static int close_arena(void **state)
{
    sg_arena_release(*state);
    free(*state);
    return 0;
}

static const solution *solve_box(void **state, const char *specification, sg_bounds bounds,
                                 bool outcomes)
{
    return solve((sg_request){.game = open_game(specification, NULL, *state),
                              .bounds = bounds,
                              .outcomes = outcomes,
                              .kernel = sg_kernel_fastest()},
                 1, *state);
}

__attribute__((format(printf, 3, 4))) static const solution *table(void **state, int64_t to,
                                                                   const char *format, ...)
{
    char specification[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(specification, sizeof specification, format, arguments);
    va_end(arguments);
    return solve_box(state, specification, (sg_bounds){1, {to}}, false);
}

static uint64_t at(const solution *s, int64_t x, int64_t y)
{
    return value_at(s, 0, (int64_t[]){x, y});
}

static int64_t lower(int64_t n)
{
    return (int64_t)sg_floor_phi((uint64_t)n);
}

static bool is_pair(int64_t x, int64_t y, int64_t a, int64_t b)
{
    return (x == a && y == b) || (x == b && y == a);
}

static bool is_wythoff_pair(int64_t x, int64_t y)
{
    return (x < y ? x : y) == lower(llabs(x - y));
}

static bool has_wythoffs_p_positions(const solution *s)
{
    int64_t to = s->plan.request.bounds.to[0];
    for (int64_t x = 0; x <= to; x++)
        for (int64_t y = 0; y <= to; y++)
            if ((at(s, x, y) == 0) != is_wythoff_pair(x, y))
                return false;
    return true;
}

static void assert_p_positions(const solution *s, const int64_t *list)
{
    for (; *list >= 0; list += s->plan.space.dimensions)
        assert_int_equal(value_at(s, 0, list), 0);
}

static void assert_row(const solution *s, int64_t x, const int64_t *values)
{
    for (int64_t y = 0; values[y] >= 0; y++)
        assert_int_equal(at(s, x, y), values[y]);
}

static void wythoffs_values_keep_within_their_bounds(void **state)
{
    const solution *s = table(state, 1000, "wythoff");
    assert_true(at(s, 10, 10) == 14 && at(s, 100, 100) == 76 && at(s, 100, 200) == 253);
    assert_true(at(s, 500, 1000) == 1273 && at(s, 1000, 1000) == 1499);
    for (int64_t x = 0; x <= 1000; x++) {
        assert_true(2 * at(s, x, x) >= (uint64_t)x && at(s, x, x) <= 2 * (uint64_t)x);
        for (int64_t y = 0; y <= 1000; y++)
            assert_true(y - 2 * x <= (int64_t)at(s, x, y) && (int64_t)at(s, x, y) <= x + y);
    }
}

/* Nivasch. The ranges are those of each heap of the n-th position, less that of the n-th pair. */
static void positions_of_one_value_stay_near_wythoffs_pairs(void **state)
{
    static const struct {
        uint64_t value;
        int64_t least[2], most[2], first[6][2];
    } known[] = {
        {1, {-1, -4}, {2, 3}, {{0, 1}, {2, 2}, {3, 6}, {4, 8}, {5, 7}, {9, 14}}},
        {2, {-2, -4}, {2, 2}, {{0, 2}, {1, 1}, {3, 4}, {5, 8}, {6, 11}, {7, 13}}},
        {3, {-2, -6}, {3, 4}, {{0, 3}, {1, 5}, {2, 4}, {6, 6}, {7, 8}, {9, 17}}},
        {10, {-4, -9}, {4, 10}, {{0, 10}, {1, 9}, {2, 11}, {3, 8}, {4, 15}, {5, 6}}},
    };
    const solution *s = solve_box(state, "wythoff", (sg_bounds){2, {600, 1000}}, false);
    for (size_t i = 0; i < SG_COUNT_OF(known); i++) {
        int64_t n = 0, least[2] = {0}, most[2] = {0};
        for (int64_t x = 0; x <= 600; x++)
            for (int64_t y = x; y <= 1000; y++) {
                if (at(s, x, y) != known[i].value)
                    continue;
                assert_true(n >= 6 || is_pair(x, y, known[i].first[n][0], known[i].first[n][1]));
                for (int heap = 0; heap < 2; heap++) {
                    int64_t off = (heap == 0 ? x : y - n) - lower(n);
                    least[heap] = off < least[heap] ? off : least[heap];
                    most[heap] = off > most[heap] ? off : most[heap];
                }
                n++;
            }
        assert_memory_equal(least, known[i].least, sizeof least);
        assert_memory_equal(most, known[i].most, sizeof most);
    }
}

static void s_t_wythoff_has_fraenkels_pairs(void **state)
{
    static const int cases[][2] = {{1, 2}, {1, 3}, {1, 4}, {2, 1}, {2, 2}, {3, 2}};
    for (size_t i = 0; i < SG_COUNT_OF(cases); i++) {
        const solution *s = table(state, 40, "wythoff:s=%d,t=%d", cases[i][0], cases[i][1]);
        bool used[41] = {false};
        uint64_t count = 0;
        for (int a = 0, n = 0, b; (b = cases[i][0] * a + cases[i][1] * n) <= 40; n++) {
            assert_int_equal(at(s, a, b), 0);
            count += n > 0 ? 2 : 1;
            for (used[a] = used[b] = true; used[a];)
                a++;
        }
        assert_int_equal(s->totals.sums.tally[0].count[0], count);
    }
}

static void hos_variants_keep_or_translate_the_p_positions(void **state)
{
    const solution *r = table(state, 50, "r-wythoff"), *e = table(state, 50, "e-wythoff");
    const solution *f = table(state, 50, "f-wythoff");
    assert_true(has_wythoffs_p_positions(r) && has_wythoffs_p_positions(e));
    ASSERT_ROW(r, 3, 3, 3, 3, 4, 2, 0, 1, 7, 8, 5);
    ASSERT_ROW(e, 2, 2, 0, 3, 5, 1, 6, 8, 4, 9, 11);
    for (int64_t x = 0; x <= 50; x++)
        for (int64_t y = 0; y <= 50; y++) {
            bool below = is_wythoff_pair(x + 1, y + 1);
            assert_int_equal(at(e, x, y) == 1, below);
            assert_int_equal(at(r, x, y) == 1, (below && !is_pair(x, y, 2, 4)) ||
                                                   is_pair(x, y, 2, 2) || is_pair(x, y, 4, 6));
            assert_int_equal(at(f, x, y) == 0, x + y == 0 || is_wythoff_pair(x - 1, y - 1));
        }
}

static void blocking_wythoff_has_larssons_p_positions(void **state)
{
    const solution *two = table(state, 60, "blocking-wythoff:k=2");
    const solution *three = table(state, 60, "blocking-wythoff:k=3");
    for (int64_t x = 0; x <= 60; x++)
        for (int64_t y = x; y <= 60; y++) {
            bool common = y == 0 || y == 2 * x + 1;
            bool doubled = x % 2 == 0 && y % 2 == 0 && is_wythoff_pair(x / 2 - 1, y / 2 - 1);
            assert_int_equal(at(two, x, y), common || doubled);
            assert_int_equal(at(three, x, y), common || y == 2 * x + 2);
        }
}

static void modular_wythoff_keeps_the_pairs_below_its_modulus(void **state)
{
    for (int m = 1; m <= 12; m++) {
        const solution *s = table(state, 24, "modular-wythoff:m=%d", m);
        for (int64_t x = 0; x <= 24; x++)
            for (int64_t y = x; y <= 24; y++)
                assert_int_equal(at(s, x, y) == 0, x < m && is_wythoff_pair(x, y));
    }
}

static void maharaja_has_its_first_values(void **state)
{
    const solution *s = table(state, 30, "maharaja");
    ASSERT_P(s, 0, 0, 1, 3, 2, 6, 4, 5, 7, 10, 8, 13, 9, 16, 11, 19, 12, 18, 14, 23);
    ASSERT_ROW(s, 1, 1, 2, 3, 0, 5, 6, 7, 4, 9);
    ASSERT_ROW(s, 2, 2, 3, 4, 5, 1, 7, 0, 8, 10);
}

static void gdwn_keeps_wythoffs_pairs_unless_it_splits(void **state)
{
    ASSERT_P(table(state, 30, "gdwn"), 1, 3, 2, 6, 4, 5, 7, 10, 8, 14, 9, 17, 11, 25, 12, 28, 13,
             18);
    for (int p = 1; p <= 9; p++)
        for (int q = p + 1; q <= lower(p); q++)
            assert_int_equal(has_wythoffs_p_positions(table(state, 60, "gdwn:p=%d,q=%d", p, q)),
                             !is_wythoff_pair(p - 1, q - 1));
}

static void splythoff_follows_the_tribonacci_word(void **state)
{
    const solution *s = table(state, 75, "splythoff");
    int64_t x = 1, y = 2;
    for (const char *letter = "abacabaabacababacabaabac"; *letter; letter++) {
        x += *letter == 'a' ? 2 : 1;
        y += *letter == 'c' ? 2 : 3;
        ASSERT_P(s, x, y);
    }
    const solution *thin = solve_box(state, "splythoff", (sg_bounds){2, {5, 60}}, false);
    for (x = 0; x <= 5; x++)
        for (y = 0; y <= 60; y++)
            assert_int_equal(at(thin, x, y), at(s, x, y));
}

static void rational_wythoff_is_wythoffs_game_in_other_units(void **state)
{
    static const int cones[][4] = {{2, 1, 1, 3}, {3, 1, 2, 5}, {7, 2, 1, 10}, {1, 0, 1, 2}};
    const solution *wythoff = table(state, 70, "wythoff");
    for (size_t i = 0; i < SG_COUNT_OF(cones); i++) {
        int p1 = cones[i][0], q1 = cones[i][1], p2 = cones[i][2], q2 = cones[i][3];
        sg_request request =
            table(state, 70, "rational-wythoff:p1=%d,q1=%d,p2=%d,q2=%d", p1, q1, p2, q2)
                ->plan.request;
        request.outcomes = i == 0;
        assert_agrees_with_plain(request, "image");
        request.outcomes = false;
        request.kernel = SG_KERNEL_PLAIN;
        const solution *s = solve(request, 1, *state);
        for (int x = 0, d = p1 * q2 - q1 * p2; x <= 70; x++)
            for (int y = 0; y <= 70; y++) {
                int u = x * q2 - y * p2, v = y * p1 - x * q1;
                assert_int_equal(at(s, x, y),
                                 u < 0 || v < 0 ? SG_ABSENT : at(wythoff, u / d, v / d));
            }
    }
}

static void three_heap_games_have_their_first_p_positions(void **state)
{
    ASSERT_P(table(state, 6, "wythoff:heaps=3"), 1, 1, 4, 2, 2, 6, 1, 3, 3);
    const solution *s = solve_box(state, "fraenkel-wythoff", (sg_bounds){3, {2, 14, 14}}, false);
    ASSERT_P(s, 1, 1, 1, 1, 3, 4, 1, 5, 9, 1, 6, 12, 1, 7, 14, 1, 8, 11, 2, 2, 2, 2, 3, 6, 2, 4,
             10);
    for (int64_t y = 0; y <= 14; y++)
        for (int64_t z = 0; z <= 14; z++)
            assert_int_equal(value_at(s, 0, (int64_t[]){0, y, z}) == 0, is_wythoff_pair(y, z));
}

static bool keeps_nim(const solution *s)
{
    for (uint64_t index = 0; index < s->plan.space.count; index++) {
        int64_t h[4] = {0};
        s->plan.space.unrank(&s->plan.space, index, h);
        if ((value_at(s, 0, h) == 0) != ((h[0] ^ h[1] ^ h[2] ^ h[3]) == 0))
            return false;
    }
    return true;
}

/* Blass, Fraenkel and Guelman. */
static void nim_survives_a_joint_move_of_odd_sum(void **state)
{
    for (int a = 1; a <= 4; a++)
        for (int b = a; b <= 4; b++) {
            assert_int_equal(
                keeps_nim(table(state, 15, "lattice:ray=(1,0),ray=(0,1),step=(%d,%d)", a, b)),
                a != b);
            for (int c = 0; c <= a; c++) {
                int unit = (a | b | c) & -(a | b | c);
                const char *nim = "lattice:ray=(1,0,0),ray=(0,1,0),ray=(0,0,1)";
                assert_int_equal(keeps_nim(table(state, 15, "%s,step=(%d,%d,%d)", nim, a, b, c)),
                                 (a + b + c) / unit % 2);
            }
        }
    assert_true(keeps_nim(
        table(state, 7,
              "lattice:ray=(1,0,0,0),ray=(0,1,0,0),ray=(0,0,1,0),ray=(0,0,0,1),step=(1,1,1,3)")));
}

static void a_margin_makes_the_box_exact(void **state)
{
    const solution *s = table(state, 20, "transfer:a=2,b=2");
    ASSERT_ROW(s, 0, 0, 0, 1, 1);
    ASSERT_ROW(s, 1, 1, 0, 0, 1);
    assert_int_equal(at(s, 20, 14), 1);
    static const char *const games[] = {"transfer:a=3,b=2", "lattice:ray=(-1,2),step=(2,-3)",
                                        "lattice:ray=(1,-2),ray=(0,1)"};
    for (size_t i = 0; i < SG_COUNT_OF(games); i++) {
        const solution *small = table(state, 6, "%s", games[i]);
        const solution *large = table(state, 25, "%s", games[i]);
        for (int64_t x = 0; x <= 6; x++)
            for (int64_t y = 0; y <= 6; y++)
                assert_int_equal(at(small, x, y), at(large, x, y));
    }
}

/* Two vectors in the plane need multiples of 3 at most to lower no heap, if any will do. */
static void exactly_the_vectors_that_allow_endless_play_are_refused(void **state)
{
    for (int code = 0; code < 7 * 7 * 7 * 7; code++) {
        int a = code % 7 - 3, b = code / 7 % 7 - 3, c = code / 49 % 7 - 3, d = code / 343 - 3;
        bool endless = false;
        for (int i = 1; i < 16; i++)
            endless |= i % 4 * a + i / 4 * c <= 0 && i % 4 * b + i / 4 * d <= 0;
        char text[64];
        snprintf(text, sizeof text, "lattice:step=(%d,%d),ray=(%d,%d)", a, b, c, d);
        sg_game game;
        sg_error error;
        sg_status status = sg_game_open(text, &(sg_game_input){0}, *state, &game, &error);
        if (endless) {
            assert_refused(status, "endless play");
        } else {
            assert_ok(status);
            uint64_t level = game.domain.level(&game, (int64_t[]){3, 3});
            assert_true(game.domain.level(&game, (int64_t[]){3 - a, 3 - b}) < level);
            assert_true(game.domain.level(&game, (int64_t[]){3 - c, 3 - d}) < level);
        }
    }
}

static void chomp_has_its_known_p_positions(void **state)
{
    const solution *s = table(state, 30, "chomp");
    assert_int_equal(s->totals.sums.tally[0].count[0], 190);
    for (int64_t a = 1; a <= 30; a++)
        for (int64_t b = 0; b <= a; b++)
            for (int64_t c = 0; c <= b && c <= 2; c++)
                assert_int_equal(value_at(s, 0, (int64_t[]){a, b, c}) == 0, c == 0   ? a == b + 1
                                                                            : c == 1 ? a + b == 4
                                                                                     : a == b + 2);
    ASSERT_P(table(state, 5, "chomp:rows=5"), 5, 1, 1, 1, 1, 3, 2, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wythoffs_values_keep_within_their_bounds),
        cmocka_unit_test(positions_of_one_value_stay_near_wythoffs_pairs),
        cmocka_unit_test(s_t_wythoff_has_fraenkels_pairs),
        cmocka_unit_test(hos_variants_keep_or_translate_the_p_positions),
        cmocka_unit_test(blocking_wythoff_has_larssons_p_positions),
        cmocka_unit_test(modular_wythoff_keeps_the_pairs_below_its_modulus),
        cmocka_unit_test(maharaja_has_its_first_values),
        cmocka_unit_test(gdwn_keeps_wythoffs_pairs_unless_it_splits),
        cmocka_unit_test(splythoff_follows_the_tribonacci_word),
        cmocka_unit_test(rational_wythoff_is_wythoffs_game_in_other_units),
        cmocka_unit_test(three_heap_games_have_their_first_p_positions),
        cmocka_unit_test(nim_survives_a_joint_move_of_odd_sum),
        cmocka_unit_test(a_margin_makes_the_box_exact),
        cmocka_unit_test(exactly_the_vectors_that_allow_endless_play_are_refused),
        cmocka_unit_test(chomp_has_its_known_p_positions),
    };
    return cmocka_run_group_tests(tests, open_arena, close_arena);
}
