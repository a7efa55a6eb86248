#include "analysis/quotient/check.h"
#include "engine/base/intern_table.h"
#include "engine/solvers/driver.h"
#include "engine/solvers/heap/quotient/quotient.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

#include <stdio.h>

enum { MOST_TOKENS = 22 };

static sg_error error;

static sg_quotient_search *new_search(const sg_game *game, uint32_t last_heap, uint32_t most,
                                      sg_arena *arena)
{
    sg_quotient_search *search = sg_arena_take(arena, 1, sizeof *search, &error);
    assert_ok(search ? SG_OK : SG_NO_MEMORY);
    *search = (sg_quotient_search){game->rules, last_heap, .largest_order = most};
    assert_ok(sg_arena_own(&search->arena, arena, &error));
    return search;
}

static sg_quotient find(const sg_game *game, uint32_t last_heap, uint32_t most, int threads,
                        sg_arena *arena)
{
    sg_team team = sg_team_solo();
    team.threads = threads;
    sg_quotient_search *search = new_search(game, last_heap, most, arena);
    sg_plan plan = sg_quotient_plan(game, search);
    assert_ok(sg_drive(&plan, &team, NULL, NULL, NULL, &error));
    return search->quotient;
}

static sg_status check(const sg_game *game, const sg_quotient *q)
{
    sg_team team = sg_team_solo();
    sg_audit audit;
    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_audit_quotient(&audit, game, q, &team, &arena, &error));
    return sg_team_for(&team, audit.pieces, audit.check, audit.context, &error);
}

static void assert_fault(const sg_game *game, const sg_quotient *q, const char *words)
{
    assert_int_equal(check(game, q), SG_DAMAGED);
    if (!strstr(error.text, words))
        fail_msg("'%s' lacks '%s'", error.text, words);
}

static void assert_same_quotient(const sg_quotient *a, const sg_quotient *b)
{
    assert_memory_equal(a, b, offsetof(sg_quotient, product));
    assert_memory_equal(a->product, b->product, sizeof(uint16_t) * a->order * a->order);
    assert_memory_equal(a->is_p, b->is_p, a->order);
    assert_memory_equal(a->image, b->image, sizeof(uint16_t) * a->heaps);
    assert_memory_equal(a->orders, b->orders, sizeof(uint16_t) * a->heaps);
}

/* Misère play by its definition. A sum is the number of heaps of each size. */
typedef struct {
    const sg_game *game;
    sg_intern_table sums;
    sg_buffer outcomes;
} plain_search;

typedef struct {
    sg_options options;
    plain_search *search;
    int64_t *sum;
    bool has_move, has_winning_move;
} turn;

static bool is_p_position(plain_search *search, int64_t *sum);

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the play */
static void try_option(sg_options *options, const int64_t *heaps, int count)
{
    turn *t = (turn *)options;
    for (int i = 0; i < count; i++)
        t->sum[heaps[i]] += heaps[i] > 0;
    t->has_move = true;
    t->has_winning_move = t->has_winning_move || is_p_position(t->search, t->sum);
    for (int i = 0; i < count; i++)
        t->sum[heaps[i]] -= heaps[i] > 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the play */
static bool is_p_position(plain_search *search, int64_t *sum)
{
    uint64_t number = sg_intern_table_find(&search->sums, sum);
    if (number != SG_UNLISTED)
        return ((bool *)search->outcomes.data)[number];
    turn t = {{.visit = try_option}, search, .sum = sum};
    for (int64_t heap = 1; heap <= MOST_TOKENS; heap++)
        if (sum[heap] > 0) {
            sum[heap]--;
            search->game->options(search->game, &heap, &t.options);
            sum[heap]++;
        }
    bool is_p = t.has_move && !t.has_winning_move;
    assert_ok(sg_intern_table_enter(&search->sums, sum, &number, &error));
    assert_ok(sg_buffer_put(&search->outcomes, &is_p, sizeof is_p, &error));
    return is_p;
}

static void assert_predicts_random_sums(const sg_game *game, const sg_quotient *q, uint64_t *seed)
{
    plain_search search = {.game = game};
    SG_SCOPED_ARENA arena = {0};
    assert_ok(sg_intern_table_open(&search.sums, MOST_TOKENS + 1, &arena, &error));
    assert_ok(sg_buffers_own(&arena, &error, &search.outcomes));
    for (int trial = 0; trial < 100; trial++) {
        int64_t sum[MOST_TOKENS + 1] = {0};
        uint16_t image = 0;
        for (uint64_t left = sg_random_below(seed, MOST_TOKENS + 1), heap; left > 0; left -= heap) {
            heap = 1 + sg_random_below(seed, q->period > 0 ? left : sg_min(left, q->heaps - 1));
            sum[heap]++;
            uint64_t same = heap;
            while (same >= q->heaps)
                same -= q->period;
            image = sg_multiples(q, image)[q->image[same]];
        }
        if (q->is_p[image] != is_p_position(&search, sum))
            fail_msg("%s: the outcome of sum %d", game->canonical, trial);
    }
}

static const sg_game *random_game(uint64_t *seed, sg_arena *arena)
{
    char name[32], *at = name + snprintf(name, sizeof name, "octal:");
    for (uint64_t place = 0, last = 1 + sg_random_below(seed, 4); place <= last; place++) {
        *at++ =
            (char)('0' + (place > 0 ? sg_random_below(seed, 8) : sg_random_below(seed, 3) / 2 * 4));
        if (sg_random_below(seed, 8) == 0)
            *at++ = '!';
        if (place == 0)
            *at++ = '.';
    }
    *at = '\0';
    return open_game(name, NULL, arena);
}

static void quotients_of_random_codes_pass_the_check_and_agree_with_play(void **state)
{
    (void)state;
    uint64_t seed = 20;
    int proved = 0;
    for (int trial = 0; trial < 120; trial++) {
        SG_SCOPED_ARENA arena = {0};
        const sg_game *game = random_game(&seed, &arena);
        sg_quotient q = find(game, 60, 120, 1, &arena);
        assert_ok(check(game, &q));
        assert_predicts_random_sums(game, &q, &seed);
        proved += q.period > 0;
    }
    assert_in_range(proved, 10, 110);
}

static void the_search_stops_exactly_when_the_order_passes_its_bound(void **state)
{
    (void)state;
    uint64_t seed = 21;
    for (int trial = 0; trial < 60; trial++) {
        SG_SCOPED_ARENA arena = {0};
        const sg_game *game = random_game(&seed, &arena);
        sg_quotient loose = find(game, 40, 150, 1, &arena);
        sg_quotient exact = find(game, 40, loose.order, 1, &arena);
        assert_same_quotient(&loose, &exact);
        if (loose.order == 1)
            continue;
        sg_quotient tight = find(game, 40, loose.order - 1, 1, &arena);
        assert_int_equal(loose.orders[tight.heaps], loose.order);
        assert_int_equal(loose.orders[tight.heaps - 1], tight.order);
    }
}

static void a_search_that_is_restored_after_every_step_ends_alike_on_any_threads(void **state)
{
    (void)state;
    sg_team team = sg_team_solo();
    SG_SCOPED_ARENA arena = {0};
    SG_SCOPED_ARENA current = {0};
    const sg_game *game = open_game("dawsons-kayles", NULL, &arena);
    sg_quotient_search *search = new_search(game, 34, 700, &arena);
    sg_plan plan = sg_quotient_plan(game, search);
    sg_run run;
    assert_ok(sg_run_open(&run, &plan, &team, NULL, &current, &error));
    int steps = 0;
    for (;; steps++) {
        run.budget = 251;
        assert_ok(sg_run_step(&run, &error));
        if (run.progress.finished)
            break;
        sg_archive archive;
        SG_SCOPED_ARENA saved = {0};
        assert_ok(sg_archive_in_memory(&archive, &saved, &error));
        assert_ok(sg_run_serialize(&run, &archive, &error));
        sg_arena_release(&current);
        assert_ok(sg_run_open(&run, &plan, &team, NULL, &current, &error));
        archive.restoring = true;
        assert_ok(sg_run_serialize(&run, &archive, &error));
    }
    assert_true(steps > 20);
    sg_quotient whole = find(game, 34, 700, 3, &arena);
    assert_same_quotient(&whole, &search->quotient);
    assert_int_equal(whole.order, 638);
}

static void the_check_refuses_any_single_change(void **state)
{
    (void)state;
    SG_SCOPED_ARENA arena = {0};
    const sg_game *game = open_game("octal:0.34", NULL, &arena);
    sg_quotient q = find(game, 100, 100, 1, &arena);
    const struct {
        uint16_t *values;
        uint32_t count;
    } tables[] = {{q.image, q.heaps}, {q.orders, q.heaps}, {q.product, q.order * q.order}};
    for (size_t t = 0; t < SG_COUNT_OF(tables); t++)
        for (uint16_t *at = tables[t].values; at < tables[t].values + tables[t].count; at++) {
            uint16_t right = *at;
            for (*at = 0; *at < q.order; ++*at)
                assert_int_equal(check(game, &q), *at == right ? SG_OK : SG_DAMAGED);
            *at = right;
        }
    for (uint32_t x = 0; x < q.order; x++) {
        q.is_p[x] ^= 1;
        assert_int_equal(check(game, &q), SG_DAMAGED);
        q.is_p[x] ^= 1;
    }
    q.heaps--;
    assert_fault(game, &q, "do not prove the period");
    q.heaps++;
}

/* In 0.3 a heap of n is worth n heaps of 1, so the quotient is the group of order 2. */
static void the_check_tells_each_kind_of_fault(void **state)
{
    (void)state;
    SG_SCOPED_ARENA arena = {0};
    const sg_game *game = open_game("octal:0.3", NULL, &arena);
    uint16_t image[12], orders[12], product[16];
    for (uint16_t i = 0; i < 12; i++) {
        image[i] = i % 4;
        orders[i] = i > 0 ? 2 : 1;
    }
    for (uint16_t i = 0; i < 16; i++)
        product[i] = (i / 4 + i) % 4;
    sg_quotient q = {4, 12, 0, 0, product, (uint8_t[]){0, 1, 0, 1}, image, orders};
    assert_fault(game, &q, "cannot be told apart");

    q = (sg_quotient){2, 12, 2, 0, (uint16_t[]){0, 1, 1, 0}, (uint8_t[]){0, 1}, image, orders};
    for (uint16_t i = 0; i < 12; i++)
        image[i] = i % 2;
    assert_ok(check(game, &q));
    assert_fault(open_game("octal:0.33", NULL, &arena), &q, "from the P-portion to the P-portion");
    assert_fault(open_game("octal:0.1", NULL, &arena), &q, "heap 3 has no move");
    q.period = 4;
    assert_fault(game, &q, "not the least");

    /* No move joins two P-positions when there are none. */
    q = (sg_quotient){
        1, 2, 0, 0, (uint16_t[]){0}, (uint8_t[]){0}, (uint16_t[2]){0}, (uint16_t[]){1, 1}};
    assert_fault(game, &q, "no winning move");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quotients_of_random_codes_pass_the_check_and_agree_with_play),
        cmocka_unit_test(the_search_stops_exactly_when_the_order_passes_its_bound),
        cmocka_unit_test(a_search_that_is_restored_after_every_step_ends_alike_on_any_threads),
        cmocka_unit_test(the_check_refuses_any_single_change),
        cmocka_unit_test(the_check_tells_each_kind_of_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
