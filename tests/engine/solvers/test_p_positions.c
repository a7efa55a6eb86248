/* The solvers that keep no table: of P-positions, and of periods on two heaps. */
#include "engine/solvers/driver.h"
#include "tests/support/check.h"
#include "tests/support/searching.h"
#include "tests/support/solving.h"

#include <stdio.h>

static void assert_outcomes_agree(const char *specification, sg_bounds bounds, const char *solver)
{
    sg_arena arena = {0};
    const sg_game *game = open_game(specification, NULL, &arena);
    assert_agrees_with_plain((sg_request){.game = game, .bounds = bounds, .outcomes = true},
                             solver);
    sg_arena_release(&arena);
}

/* Unit rays are common, since they leave few P-positions and long runs of marks. */
static void write_random_game(uint64_t *seed, int heaps, bool raises, sg_buffer *text)
{
    sg_buffer_print(text, "lattice");
    for (uint64_t move = 0, moves = 1 + sg_random_below(seed, 7); move < moves; move++) {
        uint64_t axis = sg_random_below(seed, (uint64_t)heaps), kind = sg_random_below(seed, 5);
        sg_buffer_print(text, "%s%s=", move ? "," : ":", kind < 3 ? "ray" : "step");
        for (int i = 0; i < heaps; i++) {
            int entry = (uint64_t)i == axis;
            if (kind > 0)
                entry += (int)sg_random_below(seed, 1 + sg_random_below(seed, 4));
            if (raises && i == heaps - 1 && (uint64_t)i != axis && kind % 2)
                entry = -entry;
            sg_buffer_print(text, "%s%d", i ? "," : "(", entry);
        }
        sg_buffer_print(text, ")");
    }
}

static void the_sieve_agrees_with_plain_on_random_steps_and_rays(void **state)
{
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 48; round++) {
        int heaps = 2 + round % 3;
        sg_bounds bounds = {.count = heaps};
        for (int i = 0; i < heaps - 1; i++)
            bounds.to[i] =
                (int64_t)sg_random_below(&seed, heaps == 2 ? 40 : 13 - 2U * (unsigned)heaps);
        bounds.to[heaps - 1] = (int64_t)sg_random_below(&seed, heaps == 2 ? 200 : 80);
        sg_buffer text = {0};
        write_random_game(&seed, heaps, round % 4 == 0, &text);
        assert_outcomes_agree(sg_buffer_text(&text), bounds, "sieve");
        sg_buffer_release(&text);
    }
}

/* Runs of full words need larger boxes than the plain solver is quick on. */
static void the_sieve_finds_the_zeros_of_the_grundy_table(void **state)
{
    (void)state;
    static const char *const games[] = {"wythoff", "maharaja", "gdwn", "gdwn:p=2,q=3",
                                        "lattice:ray=(1,0),ray=(0,3),ray=(2,1),step=(1,64)"};
    for (size_t i = 0; i < SG_COUNT_OF(games); i++) {
        sg_arena arena = {0};
        sg_request request = {
            open_game(games[i], NULL, &arena), {2, {700, 900}}, .kernel = sg_kernel_fastest()};
        const solution *values = solve(request, 1, &arena);
        request.outcomes = true;
        const solution *outcomes = solve(request, 2, &arena);
        assert_string_equal(outcomes->plan.solver->name, "sieve");
        for (uint64_t cell = 0; cell < values->plan.space.count; cell++)
            assert_true(outcomes->table.values[0][cell] == (values->table.values[0][cell] == 0));
        sg_arena_release(&arena);
    }
}

static void a_row_may_span_lists(void **state)
{
    (void)state;
    assert_outcomes_agree("lattice:step=(0,1),step=(1,2)", (sg_bounds){2, {2, 30000}}, "sieve");
}

static void moves_longer_than_the_box_change_nothing(void **state)
{
    (void)state;
    assert_outcomes_agree("lattice:ray=(1,1),ray=(0,2^62),ray=(2^62,1),step=(1,2^62)",
                          (sg_bounds){1, {9}}, "sieve");
}

static void the_chomp3_solver_agrees_with_plain(void **state)
{
    (void)state;
    assert_outcomes_agree("chomp", (sg_bounds){1, {1}}, "staircase");
    assert_outcomes_agree("chomp", (sg_bounds){1, {70}}, "staircase");
}

/* Whether `length` terms, `stride` apart, have the period from exactly its preperiod on. */
static bool obeys(const uint32_t *terms, uint64_t stride, uint64_t length, bool outcomes,
                  sg_period p)
{
    for (uint64_t n = p.preperiod - (p.preperiod > 0); n + p.period < length; n++) {
        uint32_t early = terms[n * stride], late = terms[(n + p.period) * stride];
        bool repeats = outcomes ? (early == 0) == (late == 0) : early + p.saltus == late;
        if (repeats != (n >= p.preperiod))
            return false;
    }
    return true;
}

static void a_proved_row_period_is_the_least_in_a_longer_table(void **state)
{
    (void)state;
    uint64_t seed = 7, proofs[2] = {0};
    for (int round = 0; round < 80; round++) {
        sg_arena arena = {0};
        sg_buffer text = {0};
        write_random_game(&seed, 2, round % 4 == 1, &text);
        sg_buffer_print(&text, "%s", round % 2 ? "" : ",ray=(0,1)");
        sg_request request = {.game = open_game(sg_buffer_text(&text), NULL, &arena),
                              .bounds = {1, {300}},
                              .outcomes = round % 5 == 0,
                              .kernel = sg_kernel_fastest(),
                              .along = SG_ALONG_ROW,
                              .row = (int64_t)sg_random_below(&seed, 9)};
        sg_period found = find_period(request);
        assert_same_period(found, find_period_with_restores(request));
        if (found.status == SG_PERIOD_PROVED) {
            proofs[round % 2]++;
            uint64_t length = 4 * found.computed + 40;
            sg_request longer = {request.game, sg_period_bounds(&request, length),
                                 .kernel = request.kernel};
            const uint32_t *row = solve(longer, 1, &arena)->table.values[0];
            row += (uint64_t)request.row * length;
            assert_true(obeys(row, 1, length, request.outcomes, found));
            sg_sequence terms = {row, sizeof *row, length, .as_outcomes = request.outcomes};
            assert_int_equal(sg_sequence_period(&terms, NULL, NULL).period, found.period);
        }
        sg_buffer_release(&text);
        sg_arena_release(&arena);
    }
    assert_true(proofs[0] > 25 && proofs[1] > 12);
}

static void serialize_games_have_their_periods_in_both_directions(void **state)
{
    (void)state;
    for (uint64_t a = 1; a <= 6; a++)
        for (uint64_t b = 1; b <= 4; b++) {
            sg_arena arena = {0};
            sg_error error;
            char text[40];
            snprintf(text, sizeof text, "transfer:a=%d,b=%d", (int)a, (int)b);
            sg_request request = {open_game(text, NULL, &arena), .along = SG_ALONG_PLANE};
            sg_team team = sg_team_solo();
            sg_period in_y;
            sg_plan plan;
            assert_ok(sg_period_plan(&request, &team, &arena, &in_y, &plan, &error));
            assert_ok(sg_drive(&plan, &team, NULL, NULL, NULL, &error));
            const sg_period *in_x = &((const sg_period_task *)plan.state)->in_x;
            bool is_short = a * b == 1 || (b % 2 == 0 && a % (2 * b) == b);
            assert_int_equal(in_y.status, SG_PERIOD_PROVED);
            assert_int_equal(in_y.period, 2 * b);
            assert_int_equal(in_x->period, is_short ? 2 * b : 2 * b * (a + 1));
            assert_int_equal(in_x->preperiod + in_y.preperiod, 0);
            sg_arena_release(&arena);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sieve_agrees_with_plain_on_random_steps_and_rays),
        cmocka_unit_test(the_sieve_finds_the_zeros_of_the_grundy_table),
        cmocka_unit_test(a_row_may_span_lists),
        cmocka_unit_test(moves_longer_than_the_box_change_nothing),
        cmocka_unit_test(the_chomp3_solver_agrees_with_plain),
        cmocka_unit_test(a_proved_row_period_is_the_least_in_a_longer_table),
        cmocka_unit_test(serialize_games_have_their_periods_in_both_directions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
