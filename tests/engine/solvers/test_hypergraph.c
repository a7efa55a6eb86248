#include "engine/base/integer.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

#include <stdio.h>

static void random_arrangements_and_boxes_agree_with_the_plain_solver(void **state)
{
    (void)state;
    static const char *const families[] = {"circular-nim", "path-nim", "necklace-nim"};
    static const uint64_t longest[] = {0, 0, 70, 12, 6, 4, 3, 3};
    for (uint64_t trial = 0, seed = 1; trial < 60; trial++) {
        sg_arena arena = {0};
        char name[64];
        int n = 2 + (int)sg_random_below(&seed, 6),
            k = 1 + (int)sg_random_below(&seed, (uint64_t)n);
        snprintf(name, sizeof name, "%s:n=%d,k=%d%s", families[trial % 3], n, k,
                 sg_random_below(&seed, 3) == 0 ? " --misere" : "");
        sg_request request = {open_game(name, NULL, &arena), {.count = n}, .outcomes = trial % 2};
        for (int i = 0; i < n; i++)
            request.bounds.to[i] = (int64_t)sg_random_below(&seed, longest[n] + 1);
        assert_agrees_with_plain(request, "hypergraph");
        sg_arena_release(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_arrangements_and_boxes_agree_with_the_plain_solver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
