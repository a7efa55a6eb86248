#include "engine/game/modifiers.h"
#include "engine/solvers/lattice/grundy_nd/grundy_nd.h"
#include "games/shared/lattice.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

static sg_plan plan_for(sg_request request, int ranks, sg_arena *arena)
{
    sg_error error;
    sg_plan plan;
    request.kernel = SG_KERNEL_PORTABLE;
    assert_ok(
        sg_plan_request(&request, &(sg_team){.ranks = ranks, .threads = 1}, arena, &plan, &error));
    return plan;
}

static void assert_named_game_agrees(const char *specification, sg_bounds bounds)
{
    sg_arena arena = {0};
    sg_request request = {.game = open_game(specification, NULL, &arena), .bounds = bounds};
    assert_agrees_with_plain(request, "rays");
    sg_arena_release(&arena);
}

/* Entries are below `entries` in size. With `raises`, a move may raise any heap that follows, in a
 * random rotation of the heaps, the first that it lowers. */
static sg_lattice random_lattice(uint64_t *seed, int heaps, uint64_t entries, bool raises)
{
    sg_lattice lattice = {.dimensions = heaps, .moves = 1 + (int)sg_random_below(seed, 7)};
    int rotation = (int)sg_random_below(seed, (uint64_t)heaps);
    for (sg_lattice_move *move = lattice.move; move < lattice.move + lattice.moves; move++) {
        move->is_ray = sg_random_below(seed, 3) > 0;
        for (bool lowers = false; !lowers;)
            for (int i = 0; i < heaps; i++) {
                int64_t entry = (int64_t)sg_random_below(seed, entries);
                entry = sg_random_below(seed, 3) == 0 ? 0 : entry;
                bool is_raised = raises && lowers && sg_random_below(seed, 3) == 0;
                move->by[(i + rotation) % heaps] = is_raised ? -entry : entry;
                lowers = lowers || entry > 0;
            }
        /* An offset changes each heap as the direction does, or lowers one that it leaves alone. */
        for (int i = 0; move->is_ray && (move - lattice.move) % 3 == 1 && i < heaps; i++) {
            int64_t more = (int64_t)sg_random_below(seed, entries);
            move->offset[i] = move->by[i] < 0 ? -more : more + (move->by[i] > 0);
        }
    }
    return lattice;
}

/* Forbidden positions lie near the corner, where they can leave others without a move. */
static void modify_at_random(uint64_t *seed, sg_game *game, sg_arena *arena)
{
    sg_error error;
    sg_buffer text = {0};
    sg_buffer_print(&text, "%s", sg_random_below(seed, 2) ? " --misere" : "");
    if (game->dimensions < SG_LATTICE_DIMENSIONS && sg_random_below(seed, 2))
        sg_buffer_print(&text, " --pass");
    for (uint64_t forbidden = sg_random_below(seed, 4); forbidden > 0; forbidden--)
        for (int i = 0; i < game->dimensions; i++)
            sg_buffer_print(&text, "%s%d",
                            i > 0 ? "," : " --forbid=", (int)sg_random_below(seed, forbidden + 1));
    static const char *const regions[] = {"sum(h) <= 4", "x % 5 == 3", "max(h) - x == 2"};
    uint64_t region = sg_random_below(seed, 2 * SG_COUNT_OF(regions));
    if (region < SG_COUNT_OF(regions))
        sg_buffer_print(&text, " --terminal=%s", regions[region]);
    assert_ok(sg_game_modify(game, sg_buffer_text(&text), arena, &error));
    sg_buffer_release(&text);
}

static void assert_random_games_agree(uint64_t seed, int heaps, uint64_t side, bool raises)
{
    enum { GAMES = 36, LARGEST_REGION = 20000 };
    for (uint64_t games = 0; games < GAMES;) {
        uint64_t entries = games % 4 == 3 ? side : 2 + games % 4;
        sg_lattice lattice = random_lattice(&seed, heaps, entries, raises);
        sg_arena arena = {0};
        sg_error error;
        sg_game game;
        assert_ok(
            sg_lattice_game(&(sg_opening){.arena = &arena, .error = &error}, &lattice, &game));
        game.canonical = "a random lattice";
        game.fast.methods[0] = game.fast.modifiable[0] =
            (sg_method){&sg_grundy_nd_solver, &lattice};
        if (games % 3 == 2)
            modify_at_random(&seed, &game, &arena);
        sg_request request = {.game = &game, .bounds.count = heaps};
        for (int i = 0; i < heaps; i++)
            request.bounds.to[i] = (int64_t)sg_random_below(&seed, side);
        sg_plan plan = plan_for(request, 1, &arena);
        if (sg_space_region(&plan.space)->count <= LARGEST_REGION) {
            assert_agrees_with_plain(request, "rays");
            request.outcomes = true;
            if (!raises)
                assert_agrees_with_plain(request, "rays");
            games++;
        }
        sg_arena_release(&arena);
    }
}

static void random_games_agree_in_one_to_six_dimensions(void **state)
{
    (void)state;
    static const uint64_t side[] = {0, 600, 100, 26, 12, 8, 6};
    for (int heaps = 1; heaps <= SG_LATTICE_DIMENSIONS; heaps++)
        assert_random_games_agree((uint64_t)heaps, heaps, side[heaps], false);
}

static void random_games_that_raise_heaps_agree(void **state)
{
    (void)state;
    static const uint64_t side[] = {0, 0, 60, 14, 7, 4, 3};
    for (int heaps = 2; heaps <= SG_LATTICE_DIMENSIONS; heaps++)
        assert_random_games_agree(10 + (uint64_t)heaps, heaps, side[heaps], true);
}

static void named_games_agree(void **state)
{
    (void)state;
    assert_named_game_agrees("wythoff:heaps=3", (sg_bounds){3, {33, 40, 21}});
    assert_named_game_agrees("wythoff:heaps=6", (sg_bounds){1, {3}});
    assert_named_game_agrees("gdwn:p=3,q=100", (sg_bounds){2, {110, 130}});
    assert_named_game_agrees("transfer:a=3,b=2", (sg_bounds){2, {70, 50}});
    assert_named_game_agrees("lattice:ray=(1,0),ray=(0,1),ray=(1,-1)", (sg_bounds){1, {70}});
    assert_named_game_agrees("lattice:ray=(1,0,0),step=(2^62,1,0)", (sg_bounds){1, {5}});
}

static void outcomes_agree_with_a_margin(void **state)
{
    (void)state;
    sg_arena arena = {0};
    const char *games[] = {"transfer --misere --pass",
                           "lattice:ray=(1,-1,0),ray=(0,2,-1),step=(0,0,1)"};
    for (size_t i = 0; i < SG_COUNT_OF(games); i++) {
        sg_request request = {.game = open_game(games[i], NULL, &arena), .outcomes = true};
        request.bounds = (sg_bounds){1, {i == 0 ? 60 : 12}};
        assert_agrees_with_plain(request, "rays");
    }
    sg_arena_release(&arena);
}

static void thin_boxes_agree_along_each_axis(void **state)
{
    (void)state;
    assert_named_game_agrees("wythoff:heaps=3", (sg_bounds){3, {400, 8, 7}});
    assert_named_game_agrees("wythoff:heaps=3", (sg_bounds){3, {0, 700, 2}});
    assert_named_game_agrees("lattice:ray=(0,0,2),ray=(1,0,1),ray=(0,1,0),step=(1,1,70)",
                             (sg_bounds){3, {2, 3, 900}});
}

/* The largest value fills a word of the sets, or just begins one. */
static void nim_is_the_exclusive_or_at_the_edges_of_words(void **state)
{
    (void)state;
    for (int64_t heap = 62; heap <= 65; heap++)
        assert_named_game_agrees("nim:heaps=1", (sg_bounds){1, {heap}});
    sg_arena arena = {0};
    sg_request request = {.game = open_game("nim:heaps=3", NULL, &arena),
                          .bounds = {3, {130, 70, 200}},
                          .kernel = SG_KERNEL_PORTABLE};
    const uint32_t *values = solve_with_restores(request, &arena)->table.values[0];
    for (uint32_t cell = 0; cell < 131 * 71 * 201; cell++)
        if (values[cell] != ((cell / 201 / 71) ^ (cell / 201 % 71) ^ (cell % 201)))
            fail_msg("cell %u", cell);
    sg_arena_release(&arena);
}

static void the_general_solver_takes_what_is_declined(void **state)
{
    (void)state;
    static const struct {
        const char *game;
        int64_t to;
    } declined[] = {
        {"lattice:ray=(2,-1),ray=(-1,2)", 20}, {"wythoff:heaps=6", 20}, {"nim:heaps=6 --pass", 3}};
    sg_arena arena = {0};
    for (size_t i = 0; i < SG_COUNT_OF(declined); i++) {
        sg_request request = {.game = open_game(declined[i].game, NULL, &arena),
                              .bounds = {1, {declined[i].to}}};
        assert_string_equal(plan_for(request, 1, &arena).solver->name, "levels");
    }
    sg_arena_release(&arena);
}

static void memory_is_divided_among_ranks(void **state)
{
    (void)state;
    sg_arena arena = {0};
    sg_request request = {.game = open_game("wythoff:heaps=3", NULL, &arena), .bounds = {1, {999}}};
    assert_true(100 * plan_for(request, 4, &arena).bytes_per_rank <
                30 * plan_for(request, 1, &arena).bytes_per_rank);
    sg_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_agree_in_one_to_six_dimensions),
        cmocka_unit_test(random_games_that_raise_heaps_agree),
        cmocka_unit_test(named_games_agree),
        cmocka_unit_test(outcomes_agree_with_a_margin),
        cmocka_unit_test(thin_boxes_agree_along_each_axis),
        cmocka_unit_test(nim_is_the_exclusive_or_at_the_edges_of_words),
        cmocka_unit_test(the_general_solver_takes_what_is_declined),
        cmocka_unit_test(memory_is_divided_among_ranks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
