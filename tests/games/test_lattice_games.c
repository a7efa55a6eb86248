#include "tests/support/check.h"
#include "tests/support/solving.h"

#include <stdio.h>

enum { MOST_TERMS = 256 };

typedef struct {
    int64_t count, term[MOST_TERMS];
} sequence;

static sequence published(const char *number)
{
    sequence s = {0};
    char line[4096];
    FILE *file = fopen("known/sequences.tsv", "r");
    assert_non_null(file);
    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, number, strlen(number)) == 0)
            for (char *at = strrchr(line, '\t'); at && *at != '\n' && s.count < MOST_TERMS;)
                s.term[s.count++] = strtoll(at + 1, &at, 10);
    if (file)
        fclose(file);
    assert_true(s.count > 50);
    return s;
}

static const solution *table(const char *specification, sg_bounds bounds, sg_arena *arena)
{
    return solve((sg_request){.game = open_game(specification, NULL, arena),
                              .bounds = bounds,
                              .kernel = sg_kernel_fastest()},
                 1, arena);
}

static uint64_t at(const solution *s, int64_t x, int64_t y)
{
    return value_at(s, 0, (int64_t[]){x, y});
}

/* Term number i of a triangle that is read by rows is the `column`th of its row. */
static int64_t triangle_row(int64_t i, int64_t *column)
{
    int64_t row = 0;
    for (; i > row; i -= ++row)
        continue;
    *column = i;
    return row;
}

static void assert_antidiagonals(const solution *s, const char *number)
{
    sequence known = published(number);
    for (int64_t i = 0, x; i < known.count; i++) {
        int64_t level = triangle_row(i, &x);
        assert_int_equal(at(s, x, level - x), known.term[i]);
    }
}

static void wythoff_has_its_published_sequences(void **state)
{
    (void)state;
    sg_arena arena = {0};
    const solution *s = table("wythoff", (sg_bounds){1, {1000}}, &arena);
    assert_antidiagonals(s, "A004481");
    static const char *const rows[] = {"A004482", "A004483", "A004484",
                                       "A004485", "A004486", "A004487"};
    for (int x = 1; x <= 6; x++) {
        sequence row = published(rows[x - 1]);
        for (int64_t y = 0; y < row.count; y++)
            assert_int_equal(at(s, x, y), row.term[y]);
    }
    sequence diagonal = published("A047708"), partner = published("A002251");
    sequence triangle = published("A317205");
    for (int64_t n = 0; n < diagonal.count; n++)
        assert_int_equal(at(s, n, n), diagonal.term[n]);
    for (int64_t n = 0; n < partner.count; n++)
        assert_int_equal(at(s, n, partner.term[n]), 0);
    for (int64_t i = 0, y; i < triangle.count; i++) {
        int64_t x = triangle_row(i, &y);
        assert_int_equal(at(s, x, y), triangle.term[i]);
    }
    sg_arena_release(&arena);
}

static void two_heap_nim_has_its_published_table(void **state)
{
    (void)state;
    sg_arena arena = {0};
    assert_antidiagonals(table("nim:heaps=2", (sg_bounds){1, {30}}, &arena), "A003987");
    sg_arena_release(&arena);
}

/* Fraenkel's n-th pair is (a, sa + tn). */
static void s_t_wythoff_has_its_published_pairs(void **state)
{
    (void)state;
    sg_arena arena = {0};
    const solution *s = table("wythoff:s=2,t=2", (sg_bounds){2, {30, 110}}, &arena);
    sequence smaller = published("A045671");
    for (int64_t n = 0; smaller.term[n] <= 30; n++)
        assert_int_equal(at(s, smaller.term[n], 2 * smaller.term[n] + 2 * n), 0);
    sg_arena_release(&arena);
}

static void three_heap_wythoff_has_its_published_p_positions(void **state)
{
    (void)state;
    sg_arena arena = {0};
    const solution *s = table("wythoff:heaps=3", (sg_bounds){3, {13, 13, 40}}, &arena);
    sequence third = published("A018219");
    for (int64_t i = 0, x; i < third.count; i++) {
        int64_t level = triangle_row(i, &x);
        assert_int_equal(value_at(s, 0, (int64_t[]){x, level - x, third.term[i]}), 0);
    }
    sg_arena_release(&arena);
}

static void nim_on_more_heaps_is_the_exclusive_or(void **state)
{
    (void)state;
    sg_arena arena = {0};
    const solution *three = table("nim", (sg_bounds){1, {8}}, &arena);
    assert_int_equal(value_at(three, 0, (int64_t[]){3, 5, 8}), 3 ^ 5 ^ 8);
    const solution *seven = table("nim:heaps=7", (sg_bounds){1, {3}}, &arena);
    assert_int_equal(seven->totals.sums.tally[0].count[0], 1 << 12);
    assert_int_equal(value_at(seven, 0, (int64_t[]){1, 2, 3, 0, 3, 3, 2}), 2);
    sg_arena_release(&arena);
}

static void a_game_is_symmetric_only_if_its_moves_are(void **state)
{
    (void)state;
    sg_arena arena = {0};
    assert_true(open_game("wythoff:heaps=4", NULL, &arena)->domain.symmetric);
    assert_false(open_game("lattice:ray=(1,0),step=(0,1)", NULL, &arena)->domain.symmetric);
    assert_false(open_game("lattice:ray=(1,0,0),ray=(0,1,0)", NULL, &arena)->domain.symmetric);
    sg_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wythoff_has_its_published_sequences),
        cmocka_unit_test(two_heap_nim_has_its_published_table),
        cmocka_unit_test(s_t_wythoff_has_its_published_pairs),
        cmocka_unit_test(three_heap_wythoff_has_its_published_p_positions),
        cmocka_unit_test(nim_on_more_heaps_is_the_exclusive_or),
        cmocka_unit_test(a_game_is_symmetric_only_if_its_moves_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
