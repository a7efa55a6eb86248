/* This program also runs under mpirun, from tests/cli/test_general.py. */
#include "engine/base/integer.h"
#include "engine/parallel/ask.h"
#include "tests/support/check.h"

static uint16_t known_to(int rank, uint32_t question)
{
    return (uint16_t)sg_hash_word((uint64_t)rank, question);
}

static void answer(const void *team, const void *questions, uint64_t count, void *answers)
{
    for (uint64_t i = 0; i < count; i++)
        ((uint16_t *)answers)[i] =
            known_to(((const sg_team *)team)->rank, ((const uint32_t *)questions)[i]);
}

/* None, a few or thousands. */
static uint32_t count_of(const sg_team *team, uint64_t batch, int thread, int owner)
{
    uint64_t seed = sg_hash_word(batch, (uint64_t)(team->rank << 16 | thread << 8 | owner));
    return (uint32_t)sg_random_below(&seed, batch % 3 == 0 ? 10000 : batch % 3 + 1);
}

static void each_thread_gets_its_answers_in_order(void **state)
{
    const sg_team *team = *state;
    sg_arena arena = {0};
    sg_error error;
    sg_asking asking;
    assert_ok(sg_asking_open(&asking, team, &arena, &error));
    for (uint64_t batch = 0; batch < 12; batch++) {
        for (int thread = 0; thread < team->threads; thread++)
            for (int owner = 0; owner < team->ranks; owner++)
                for (uint32_t i = 0, n = count_of(team, batch, thread, owner); i < n; i++)
                    sg_buffer_append(&asking.questions[thread][owner], &(uint32_t){n + i}, 4);
        assert_ok(sg_ask_owners(&asking, 4, 2, answer, team, &error));
        for (int thread = 0; thread < team->threads; thread++)
            for (int owner = 0; owner < team->ranks; owner++)
                for (uint32_t i = 0, n = count_of(team, batch, thread, owner); i < n; i++)
                    assert_int_equal(sg_integer_at(asking.answers[thread][owner], 2, i),
                                     known_to(owner, n + i));
    }
    asking.questions[1][0].failed = team->rank == team->ranks - 1;
    assert_int_equal(sg_ask_owners(&asking, 4, 2, answer, team, &error), SG_NO_MEMORY);
    sg_arena_release(&arena);
}

int main(void)
{
    sg_team world;
    if (sg_team_start(&world, &(sg_error){0}) != SG_OK)
        return 1;
    world.threads = 2 + world.rank % 2;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(each_thread_gets_its_answers_in_order, &world)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    sg_team_finish(&world);
    return failed;
}
