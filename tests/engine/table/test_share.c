#include "engine/table/local.h"
#include "engine/table/share.h"
#include "tests/support/check.h"

enum { CELLS = 200003, FIRST = 77, RANKS = 3 };

static uint64_t expected(uint64_t value, unsigned width, sg_interpretation meaning)
{
    if (meaning == SG_AS_OUTCOMES)
        return value == 0;
    return meaning == SG_AS_STORED && value == UINT32_MAX >> (32 - 8 * width) ? UINT32_MAX : value;
}

static void the_shares_of_all_ranks_make_the_array_as_it_is_read(void **state)
{
    (void)state;
    sg_layout layout = {1, {{.name = "values", .role = SG_OTHER, .shape = {1, {FIRST + CELLS}}}}};
    uint64_t seed = 1;
    for (unsigned width = 1; width <= 4; width *= 2)
        for (sg_interpretation meaning = SG_AS_STORED; meaning <= SG_AS_OUTCOMES; meaning++) {
            sg_error error;
            sg_arena arena = {0};
            sg_team solo = sg_team_solo();
            sg_local_table table;
            assert_ok(sg_local_table_open(&table, &layout, &solo, &arena, &error));
            void *values = sg_arena_take(&arena, CELLS, width, &error);
            assert_non_null(values);
            for (uint64_t i = 0; i < CELLS; i++)
                sg_value_set(values, width, i, sg_random_below(&seed, 9) - 1);
            for (int rank = 0; rank < RANKS; rank++) {
                sg_team team = {.rank = rank, .ranks = RANKS, .threads = 1 + rank % 2};
                assert_ok(sg_share_push_array((sg_share){&team, &table.sink, &layout, FIRST, CELLS},
                                              0, values, width, meaning, &error));
            }
            for (uint64_t i = 0; i < CELLS; i++)
                assert_int_equal(table.values[0][FIRST + i],
                                 expected(sg_integer_at(values, width, i), width, meaning));
            sg_arena_release(&arena);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shares_of_all_ranks_make_the_array_as_it_is_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
