/* The search from a position, on games of the catalogue. */
#include "engine/solvers/driver.h"
#include "engine/solvers/generic/search/search.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

/* From the last position of the table. Gives the number of positions found. */
static uint64_t assert_search_agrees(const char *specification, int64_t to, sg_arena *arena)
{
    sg_error error;
    const sg_game *game = open_game(specification, NULL, arena);
    sg_request request = {game, {1, {to}}, .kernel = SG_KERNEL_PLAIN};
    request.depth = !game->splits && !sg_values_of(game)->no_depths;
    const solution *table = solve(request, 1, arena);
    int64_t position[SG_MAX_COORDINATES];
    uint64_t last = table->plan.space.count;
    do
        table->plan.space.unrank(&table->plan.space, --last, position);
    while (!sg_game_has(game, position));

    sg_team team = sg_team_solo();
    team.threads = 3;
    sg_plan plan;
    sg_space found;
    assert_ok(sg_play_search_open(
        &request, (sg_search_task){.goal = SG_FIND_VALUES, .roots = position, .count = 1}, &team,
        arena, &plan, &error));
    assert_ok(sg_drive(&plan, &team, NULL, NULL, NULL, &error));
    sg_play_search_space(&plan, &found);
    sg_reader reader = sg_play_search_reader(&plan);
    for (int64_t index = 0; index < (int64_t)found.count; index++)
        for (int column = 0; column < plan.layout.columns; column++) {
            uint64_t value;
            found.unrank(&found, (uint64_t)index, position);
            assert_ok(reader.read(reader.state, column, &index, 0, &value, &error));
            if (value != value_at(table, column, position))
                fail_msg("%s: the search has a wrong value", specification);
        }
    return found.count;
}

static void every_value_found_is_that_of_the_plain_table(void **state)
{
    (void)state;
    static const struct {
        const char *game;
        int64_t to;
    } cases[] = {{"kayles", 60},
                 {"cut:1,2", 25},
                 {"wythoff --misere --pass", 15},
                 {"wythoff --forbid=2,5", 15},
                 {"wythoff --terminal=x+2*y<=6", 15},
                 {"blocking-wythoff:k=3", 20},
                 {"slow-nim:heaps=3,k=2 --pass", 9},
                 {"half-delete:heaps=4", 9},
                 {"welter:heaps=3", 12},
                 {"multiplicative-nim:heaps=3", 8},
                 {"circular-nim", 3},
                 {"chomp", 8}};
    for (size_t i = 0; i < SG_COUNT_OF(cases); i++) {
        sg_arena arena = {0};
        assert_true(assert_search_agrees(cases[i].game, cases[i].to, &arena) > 10);
        sg_arena_release(&arena);
    }
}

static void a_line_of_play_may_be_longer_than_any_call_stack(void **state)
{
    (void)state;
    sg_arena arena = {0};
    assert_int_equal(assert_search_agrees("subtraction:1,3", 200000, &arena), 200001);
    sg_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_found_is_that_of_the_plain_table),
        cmocka_unit_test(a_line_of_play_may_be_longer_than_any_call_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
