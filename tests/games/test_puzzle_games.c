#include "tests/support/check.h"
#include "tests/support/solving.h"

enum { WORDS = 3, LONGEST = 48 };

/* From even mixtures to long runs of a. */
static void draw_word(uint64_t *seed, char *word)
{
    uint64_t length = sg_random_below(seed, LONGEST + 1), odds = 2 + sg_random_below(seed, 9);
    for (uint64_t i = 0; i < length; i++)
        word[i] = sg_random_below(seed, odds) == 0 ? 'b' : 'a';
    word[length] = '\0';
}

static void the_interval_solver_agrees_with_the_plain_one(void **state)
{
    (void)state;
    static const char *const games[] = {"substring:remove=equal", "substring:remove=palindrome",
                                        "substring:remove=balanced", "substring:remove=single",
                                        "substring:remove=any"};
    for (uint64_t trial = 0, seed = 1; trial < WORDS * SG_COUNT_OF(games); trial++) {
        char words[WORDS][LONGEST + 1], *texts[WORDS];
        for (int i = 0; i < WORDS; i++) {
            texts[i] = words[i];
            draw_word(&seed, words[i]);
        }
        sg_arena arena = {0};
        sg_game game = *open_game(games[trial % SG_COUNT_OF(games)], NULL, &arena);
        assert_int_equal(
            game.domain.focus(&game, texts, 1 + (int)(trial % WORDS), &arena, &(sg_error){0}),
            SG_OK);
        assert_agrees_with_plain((sg_request){.game = &game}, "intervals");
        sg_arena_release(&arena);
    }
}

static void a_move_that_ends_the_game_survives_a_restart(void **state)
{
    (void)state;
    static const char *const games[] = {"duel:health=7", "duel:health=7 --misere",
                                        "duel:health=6,heal=1,rest=0 --misere"};
    for (size_t i = 0; i < SG_COUNT_OF(games); i++) {
        sg_arena arena = {0};
        const sg_game *game = open_game(games[i], NULL, &arena);
        assert_agrees_with_plain((sg_request){.game = game, .depth = true}, "retrograde");
        sg_arena_release(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_solver_agrees_with_the_plain_one),
        cmocka_unit_test(a_move_that_ends_the_game_survives_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
