/* Codes with unequal parts and recurring digits. */
#include "tests/support/check.h"
#include "tests/support/searching.h"
#include "tests/support/solving.h"

static sg_request request_for(const char *game, int64_t to, sg_arena *arena)
{
    return (sg_request){open_game(game, NULL, arena), {1, {to}}, .kernel = sg_kernel_fastest()};
}

static const uint32_t *values_of(const char *game, int64_t to, sg_arena *arena)
{
    return solve(request_for(game, to, arena), 1, arena)->table.values[0];
}

static void add_digits(sg_buffer *text, uint64_t count, uint64_t *seed)
{
    while (count-- > 0) {
        int digit = (int)sg_random_below(seed, 8);
        sg_buffer_print(text, "%d%s", digit, sg_random_below(seed, 2) ? "!" : "");
    }
}

/* A recurring code has a 1 in its cycle, so that it is neither finite nor all-but subtraction. */
static const char *random_code(uint64_t *seed, bool recurs, sg_arena *arena)
{
    static const char *const units[] = {"0", "0", "4", "4!"};
    sg_error error;
    sg_buffer *text;
    assert_ok(sg_buffers_new(&text, 1, arena, &error));
    sg_buffer_print(text, "octal:%s.", units[sg_random_below(seed, 4)]);
    add_digits(text, !recurs + sg_random_below(seed, 4), seed);
    if (recurs) {
        sg_buffer_print(text, "[");
        add_digits(text, sg_random_below(seed, 4), seed);
        sg_buffer_print(text, "%d]", sg_random_below(seed, 2) ? 1 : 5);
    }
    return sg_buffer_text(text);
}

static void random_codes_agree_with_plain(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 80; i++) {
        SG_SCOPED_ARENA arena = {0};
        bool recurs = i % 2;
        sg_request request =
            request_for(random_code(&seed, recurs, &arena), recurs ? 100 : 400, &arena);
        request.outcomes = i % 8 < 2;
        assert_agrees_with_plain(request, recurs ? "recurring" : "split");
    }
}

/* Without its theorem the solver copies no period, and goes on to guess and confirm. */
static void proved_periods_of_unequal_parts_last(void **state)
{
    (void)state;
    enum { SEARCHED = 500, HEAPS = 2500 };
    uint64_t seed = 2, proved = 0;
    for (int i = 0; i < 300; i++) {
        SG_SCOPED_ARENA arena = {0};
        sg_request request = request_for(random_code(&seed, false, &arena), SEARCHED, &arena);
        sg_period found = find_period(request);
        if (found.status != SG_PERIOD_PROVED || strcmp(found.theorem, "unequal-parts") != 0)
            continue;
        sg_game unaided = *request.game;
        unaided.period.theorem = NULL;
        request = (sg_request){&unaided, {1, {HEAPS}}, .kernel = sg_kernel_fastest()};
        const solution *fast = solve(request, 1, &arena);
        request.kernel = SG_KERNEL_PLAIN;
        if (proved++ % 4 == 0)
            assert_same_solution(fast, solve(request, 1, &arena));
        const uint32_t *value = fast->table.values[0];
        for (uint64_t n = found.preperiod; n + found.period <= HEAPS; n++)
            assert_int_equal(value[n], value[n + found.period]);
    }
    assert_true(proved >= 20);
}

/* Grundy's game and the all-but set are as in CGSuite's tests; Lasker's Nim as in Winning Ways. */
static void codes_have_their_published_values(void **state)
{
    (void)state;
    SG_SCOPED_ARENA arena = {0};
    static const uint32_t grundy[] = {0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0,
                                      2, 1, 3, 2, 1, 3, 2, 4, 3, 0};
    static const uint32_t all_but[] = {0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4,
                                       5, 6, 7, 6, 7, 8, 9, 8, 9, 10};
    assert_memory_equal(values_of("octal:4!.0", 20, &arena), grundy, sizeof grundy);
    assert_memory_equal(values_of("octal:0.3003330[3]", 20, &arena), all_but, sizeof all_but);
    const uint32_t *nim = values_of("octal:0.[3]", 1000, &arena);
    const uint32_t *lasker = values_of("octal:4.[3]", 1000, &arena);
    for (uint32_t n = 1; n <= 1000; n++) {
        assert_int_equal(nim[n], n);
        assert_int_equal(lasker[n], n % 4 == 3 ? n + 1 : n % 4 == 0 ? n - 1 : n);
    }
}

static void a_recurring_code_begins_like_the_code_written_out(void **state)
{
    (void)state;
    static const char *const codes[][2] = {
        {"octal:0.6[07!1]", "octal:0.607!107!107!107!107!107!107!1"},
        {"octal:4!.15[1515]", "octal:4!.1515151515151515151515"},
        {"octal:0.0303[3]", "octal:0.0303333333333333333333"},
        {"octal:0.1[21]", "octal:0.1212121212121212121212"}};
    SG_SCOPED_ARENA arena = {0};
    for (size_t i = 0; i < SG_COUNT_OF(codes); i++)
        assert_memory_equal(values_of(codes[i][0], 22, &arena), values_of(codes[i][1], 22, &arena),
                            23 * sizeof(uint32_t));
}

static void a_code_has_one_canonical_form(void **state)
{
    (void)state;
    static const char *const codes[][2] = {
        {"octal:0.37[3737]", "octal:0.[37]"}, {"octal:.7[37]", "octal:0.[73]"},
        {"octal:0.770[00]", "octal:0.77"},    {"octal:0.[0]", "octal:0.0"},
        {"octal:4!.", "octal:4!.0"},          {"octal:0!.3!7!0", "octal:0.37!"},
        {"octal:4.4[4]", "octal:4.[4]"},      {"octal:0.7[7!]", "octal:0.7[7!]"},
        {"octal:0.0[30]", "octal:0.[03]"},    {"octal:0.30033303[3]", "octal:0.3003330[3]"}};
    SG_SCOPED_ARENA arena = {0};
    for (size_t i = 0; i < SG_COUNT_OF(codes); i++)
        assert_string_equal(open_game(codes[i][0], NULL, &arena)->canonical, codes[i][1]);
}

static void a_malformed_code_is_refused(void **state)
{
    (void)state;
    static const char *const codes[] = {
        "octal:0.[]",   "octal:0.[3",  "octal:0.3]", "octal:0.[3]3",     "octal:0.[3][3]",
        "octal:0.[[3]", "octal:0.]3[", "octal:0.!",  "octal:0.7!!",      "octal:0.7[!]",
        "octal:[4].0",  "octal:!.7",   "octal:4=.0", "hexadecimal:8!.0", "hexadecimal:0.[f]"};
    SG_SCOPED_ARENA arena = {0};
    sg_game game;
    for (size_t i = 0; i < SG_COUNT_OF(codes); i++)
        assert_int_equal(sg_game_open(codes[i], &(sg_game_input){0}, &arena, &game, &(sg_error){0}),
                         SG_BAD_INPUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_codes_agree_with_plain),
        cmocka_unit_test(proved_periods_of_unequal_parts_last),
        cmocka_unit_test(codes_have_their_published_values),
        cmocka_unit_test(a_recurring_code_begins_like_the_code_written_out),
        cmocka_unit_test(a_code_has_one_canonical_form),
        cmocka_unit_test(a_malformed_code_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
