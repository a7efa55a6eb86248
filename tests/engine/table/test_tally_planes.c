#include "engine/base/bits.h"
#include "engine/table/tally.h"
#include "tests/support/check.h"

enum { MOST_ROWS = 300, MOST_WORDS = 18, COORDINATES = 2048 };

/* Empty, full, sparse and dense words, in runs, and with noise past the end of each row. */
static uint64_t random_word(uint64_t *seed, uint64_t previous)
{
    if (sg_random_below(seed, 16) > 0)
        return previous;
    uint64_t noise = sg_mix(sg_random_below(seed, UINT64_MAX));
    const uint64_t kinds[] = {0, UINT64_MAX, UINT64_C(1) << noise % 64, noise};
    return kinds[sg_random_below(seed, SG_COUNT_OF(kinds))];
}

static void planes_tally_as_their_cells_do(void **state)
{
    (void)state;
    static uint64_t planes[2][2 * MOST_ROWS * MOST_WORDS];
    const uint64_t lengths[] = {1, 63, 64, 65, 512, 1100}, rows[] = {1, 20, 256, MOST_ROWS};
    uint32_t renumber[COORDINATES];
    for (uint32_t i = 0; i < COORDINATES; i++)
        renumber[i] = (i * 37 + 11) % COORDINATES;

    uint64_t seed = 1;
    for (int round = 0; round < 96; round++) {
        for (uint64_t i = 1; i < SG_COUNT_OF(planes[0]); i++) {
            planes[0][i] = random_word(&seed, planes[0][i - 1]);
            planes[1][i] = round % 5 == 0 ? 0 : random_word(&seed, planes[1][i - 1]);
        }
        sg_column column = {.shape = {3, {2, COORDINATES, COORDINATES}},
                            .codes = {round % 7 ? "draw" : NULL}};
        sg_block block = {
            .encoding = SG_PLANES,
            .origin = {0, round, 2 * round},
            .shape = {3, {2, rows[round / 6 % 4], lengths[round % 6]}},
            .stride = {MOST_ROWS * MOST_WORDS, MOST_WORDS},
            .renumber = {NULL, round / 24 & 1 ? renumber : NULL, round / 24 & 2 ? renumber : NULL},
            .plane = {planes[0], planes[1]}};
        sg_tally plain, fast;
        memset(&plain, 0, sizeof plain);
        memset(&fast, 0, sizeof fast);
        sg_tally_block_plain(&plain, &column, &block);
        sg_tally_planes(&fast, &column, &block);
        assert_memory_equal(&plain, &fast, sizeof plain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(planes_tally_as_their_cells_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
