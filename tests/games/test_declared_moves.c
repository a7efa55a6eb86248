#include "engine/expression/evaluate.h"
#include "engine/game/moves/loops.h"
#include "engine/game/moves/plain.h"
#include "tests/support/check.h"
#include "tests/support/solving.h"

#include <stdio.h>

/* The options of a position, as a set of hashes. */
typedef struct {
    sg_options options;
    const sg_moves *moves;
    bool skips_others; /* than positions */
    uint64_t count, hash[1 << 14];
} option_set;

static bool holds(const sg_tree *condition, const int64_t *position)
{
    sg_error error;
    int64_t truth;
    assert_ok(sg_tree_evaluate_integers(condition, position, &truth, &error));
    return truth;
}

static void collect(sg_options *options, const int64_t *parts, int count)
{
    option_set *set = (option_set *)options;
    int64_t option[SG_MAX_COORDINATES];
    assert_int_equal(count, 1);
    assert_true(set->count < SG_COUNT_OF(set->hash));
    sg_position_copy(option, parts, set->moves->dimensions, set->moves->is_sorted);
    if (!set->skips_others || holds(&set->moves->exists, option))
        set->hash[set->count++] =
            sg_hash_bytes(0, option, (uint64_t)set->moves->dimensions * sizeof *option);
}

typedef enum { BY_OPTIONS, BY_LOOPS, BY_DEFINITION } listing;

static uint64_t digest(const sg_game *game, const sg_moves *moves, const sg_loops *const *loops,
                       const int64_t *position, listing how)
{
    static option_set set;
    sg_error error;
    set.options = (sg_options){collect, .error = &error};
    set.moves = moves;
    set.skips_others = how != BY_OPTIONS;
    set.count = 0;
    if (how == BY_OPTIONS)
        game->options(game, position, &set.options);
    for (const sg_move *move = moves->first; move && !holds(&moves->terminal, position);
         move = move->next)
        if (how == BY_LOOPS)
            sg_loops_options(*loops++, position, UINT64_MAX, &set.options);
        else if (how == BY_DEFINITION)
            sg_move_options_plain(move, moves->dimensions, position, 0, &set.options);
    assert_ok(set.options.status);
    qsort(set.hash, set.count, sizeof *set.hash, sg_ascending);
    uint64_t all = 0;
    for (uint64_t i = 0; i < set.count; i++)
        all += i == 0 || set.hash[i] != set.hash[i - 1] ? set.hash[i] : 0;
    return all;
}

/* On a box of some hundreds of points. */
static void assert_declares_its_options(const sg_game *game, const char *name, sg_arena *arena)
{
    static const uint64_t sides[] = {0, 120, 15, 8, 6, 4, 3, 2};
    sg_error error;
    sg_moves moves;
    sg_space box;
    const sg_loops *loops[64];
    uint64_t extent[SG_COUNT_OF(sides)];
    assert_ok(sg_game_moves(game, arena, &moves, &error));
    assert_true(moves.count <= (int)SG_COUNT_OF(loops) &&
                game->dimensions < (int)SG_COUNT_OF(sides));
    const sg_loops **next = loops;
    for (const sg_move *move = moves.first; move; move = move->next)
        assert_ok(sg_loops_build(move, game->dimensions, arena, next++, &error));
    for (int i = 0; i < game->dimensions; i++)
        extent[i] = sides[game->dimensions];
    assert_ok(sg_space_box(&box, game->dimensions, extent, &error));
    for (uint64_t index = 0; index < box.count; index++) {
        int64_t point[SG_MAX_COORDINATES], position[SG_MAX_COORDINATES];
        box.unrank(&box, index, point);
        sg_position_copy(position, point, game->dimensions, moves.is_sorted);
        if (sg_position_order(point, position, game->dimensions) != 0)
            continue;
        if (holds(&moves.exists, position) != sg_game_has(game, position))
            fail_msg("%s: the positions differ at point %d", name, (int)index);
        for (listing how = BY_LOOPS; how <= BY_DEFINITION && sg_game_has(game, position); how++)
            if (digest(game, &moves, loops, position, how) !=
                digest(game, &moves, loops, position, BY_OPTIONS))
                fail_msg("%s: listing %d differs at point %d", name, how, (int)index);
    }
}

static void every_declaration_in_the_catalogue_gives_its_options(void **state)
{
    static const char *const others[] = {"nim:heaps=7",
                                         "wythoff:heaps=3",
                                         "wythoff:t=3",
                                         "wythoff:s=2,t=2",
                                         "wythoff:t=40",
                                         "modular-wythoff:m=1",
                                         "modular-wythoff:m=3",
                                         "fraenkel-wythoff:heaps=4",
                                         "lattice:ray=(2,-1),step=(0,3),ray=(1,1)",
                                         "greedy-nim:heaps=3,k=2",
                                         "slow-nim:heaps=5,k=2",
                                         "circular-nim:n=4,k=2",
                                         "circular-nim:n=3,k=3",
                                         "path-nim:n=4,k=1",
                                         "necklace-nim:n=4,k=2",
                                         "all-but-one-delete:heaps=4",
                                         "at-most-half-delete:heaps=5",
                                         "single-delete:heaps=4",
                                         "chocolate:k=3",
                                         "chocolate:f=z//2+1",
                                         "chocolate:f=isqrt(2*z)",
                                         "saturated-nim:heaps=3,base=2",
                                         "multiplicative-nim:modulus=6,merge=no",
                                         "subtraction:1,4..9,11,12",
                                         "sink-subtraction:2,5..7",
                                         "subtraction:squares",
                                         "lattice:ray=(1,0),step=(1,-1)",
                                         "subtraction:triangular",
                                         "all-but:1,3,4,9",
                                         "octal:0.1230321",
                                         "octal:0.21[1032]",
                                         "nim --misere --forbid=0,1,1 --forbid=1,2,3",
                                         "transfer --forbid=1,2",
                                         "delete-nim --forbid=3,1",
                                         "wythoff --terminal=x+2*y<=5 --blocking=2",
                                         "welter --terminal=z<5"};
    (void)state;
    sg_arena arena = {0};
    int declared = 0;
    const sg_family *family;
    for (int place = 0; (family = sg_catalogue_at(place)); place++) {
        sg_game game;
        if (sg_game_open(family->name, &(sg_game_input){0}, &arena, &game, &(sg_error){0}) ==
                SG_OK &&
            game.declare) {
            assert_declares_its_options(&game, family->name, &arena);
            declared++;
        }
    }
    assert_true(declared >= 24);
    for (size_t i = 0; i < SG_COUNT_OF(others); i++)
        assert_declares_its_options(open_game(others[i], NULL, &arena), others[i], &arena);
    sg_arena_release(&arena);
}

static void what_cannot_be_declared_is_not(void **state)
{
    static const char *const games[] = {"kayles", "nim --pass", "subtraction:primes",
                                        "saturated-nim:base=3", "chocolate:f=math.abs(z)"};
    (void)state;
    sg_arena arena = {0};
    sg_error error;
    sg_moves moves;
    for (size_t i = 0; i < SG_COUNT_OF(games); i++)
        assert_refused(sg_game_moves(open_game(games[i], NULL, &arena), &arena, &moves, &error),
                       "declared");
    sg_arena_release(&arena);
}

/* Writes a random expansion of the pattern: N is a small number, V a variable, A a variable or a
 * heap, T an integer that is always defined, and C a condition. */
// NOLINTNEXTLINE(misc-no-recursion): `depth` falls
static void expand(const char *pattern, int depth, uint64_t *seed, sg_buffer *text)
{
    static const char *const numbers[] = {"1", "2", "3", "4"}, *const names[] = {"k", "l", "x",
                                                                                 "y"};
    static const char *const terms[] = {"A",
                                        "V",
                                        "V",
                                        "N",
                                        "(T + T)",
                                        "(T - T)",
                                        "N*T",
                                        "abs(T - T)",
                                        "min(T, T)",
                                        "max(T, T, N)",
                                        "(T // N)",
                                        "(T % N)",
                                        "(V*A)",
                                        "xor(T, A)",
                                        "(T % (A + 1))",
                                        "(- T)",
                                        "pow(2, V)",
                                        "(C and T or N)",
                                        "(A << N)",
                                        "(T & T)",
                                        "gcd(T, A)",
                                        "(T // -N)",
                                        "floor_phi(V)"};
    static const char *const conditions[] = {"T <= T",
                                             "T < T",
                                             "T >= T",
                                             "T == T",
                                             "T ~= T",
                                             "T > T",
                                             "abs(k - l) <= N",
                                             "(V + A) % N == 1",
                                             "(C and C)",
                                             "(C or C)",
                                             "not (C)",
                                             "(C) == (C)",
                                             "(k == 0 or A % k < 2)"};
    for (; *pattern; pattern++)
        if (*pattern == 'N' || *pattern == 'V' || *pattern == 'A')
            sg_buffer_print(text, "%s",
                            (*pattern == 'N'
                                 ? numbers
                                 : names)[sg_random_below(seed, *pattern == 'V' ? 2 : 4)]);
        else if (*pattern == 'T')
            expand(terms[sg_random_below(seed, depth > 0 ? SG_COUNT_OF(terms) : 4)], depth - 1,
                   seed, text);
        else if (*pattern == 'C')
            expand(conditions[sg_random_below(seed, depth > 0 ? SG_COUNT_OF(conditions) : 8)],
                   depth - 1, seed, text);
        else
            sg_buffer_print(text, "%c", *pattern);
}

static const char *random_text(const char *pattern, uint64_t *seed, sg_arena *arena)
{
    sg_buffer text = {0};
    expand(pattern, 2, seed, &text);
    const char *kept = sg_arena_print(arena, &(sg_error){0}, "%s", sg_buffer_text(&text));
    sg_buffer_release(&text);
    return kept;
}

static const sg_game *open_script(const char *text, sg_arena *arena)
{
    return open_game("random.lua", &(sg_game_input){.script = text}, arena);
}

/* The same random moves as game.moves, and as loops in game.options. No variable can exceed the
 * total, and every move lowers it. */
static void write_scripts(bool simple, uint64_t *seed, sg_arena *arena, const char **script)
{
    static const char *const targets[] = {"x - k, y - l",
                                          "x - N*k, y - N*l",
                                          "x - k - l, y",
                                          "x - k*k, y - l",
                                          "x - k - N, y - l + 1",
                                          "x - 2*k - l, y + k",
                                          "x - max(k, l), y - min(k, l)",
                                          "x - k - l, min(y, T)",
                                          "k, x + y - 1 - k - k - l",
                                          "x - k*(l + 1) - l, y"};
    static const char *const vectors[] = {"k == N*l",
                                          "k == N and l <= N",
                                          "abs(k - l) <= N",
                                          "l == 0 and k % N ~= 1",
                                          "k == l + N",
                                          "k + l <= N",
                                          "l == 0 and k <= x - 1",
                                          "(k == 0 or l == 0)",
                                          "l == N and k <= min(x, 9)",
                                          "k == 0 and x >= N",
                                          "l == 0 and k*k <= 9*N",
                                          "l == k and k >= N"};
    sg_error error;
    const char *data = "", *loops = "";
    for (uint64_t count = 1 + sg_random_below(seed, 3); count > 0; count--) {
        const char *to = random_text(
            targets[sg_random_below(seed, simple ? 6 : SG_COUNT_OF(targets))], seed, arena);
        const char *where = random_text(
            simple ? vectors[sg_random_below(seed, SG_COUNT_OF(vectors))] : "C", seed, arena);
        data = sg_arena_print(arena, &error, "%s{to = '%s', where = 'k + l >= 1 and %s'},\n", data,
                              to, where);
        loops = sg_arena_print(arena, &error, "%sif k + l >= 1 and %s then try(%s) end\n", loops,
                               where, to);
    }
    bool sorted = !simple && sg_random_below(seed, 4) == 0 && !strstr(data, "y + k") &&
                  !strstr(data, "x + y") && !strstr(data, "l + 1'");
    const char *head = sorted ? "game.heaps = 2 game.sorted = true" : "game.heaps = 2";
    script[0] = sg_arena_print(arena, &error, "%s\ngame.moves = {\n%s}", head, data);
    script[1] =
        sg_arena_print(arena, &error,
                       "%s\nlocal function try(a, b) if a >= 0 and b >= 0 then move(a, b) "
                       "end end\nfunction game.options(x, y) for k = 0, x + y do for l = 0, "
                       "x + y + 1 do\n%s end end end",
                       head, loops);
}

static void random_moves_are_those_of_the_same_game_in_lua(void **state)
{
    (void)state;
    uint64_t seed = 16;
    int fast = 0;
    for (int round = 0; round < 150; round++) {
        sg_arena arena = {0};
        const char *script[2];
        write_scripts(round % 3 == 0, &seed, &arena, script);
        const sg_game *data = open_script(script[0], &arena), *lua = open_script(script[1], &arena);
        sg_error error;
        sg_moves moves;
        assert_ok(sg_game_moves(data, &arena, &moves, &error));
        sg_game plain = *data;
        plain.options = data->plain_options;
        for (int i = 0; i < 12; i++) {
            int64_t at[] = {(int64_t)sg_random_below(&seed, 10),
                            (int64_t)sg_random_below(&seed, 10)};
            uint64_t expected = digest(lua, &moves, NULL, at, BY_OPTIONS);
            if (digest(data, &moves, NULL, at, BY_OPTIONS) != expected ||
                digest(&plain, &moves, NULL, at, BY_OPTIONS) != expected)
                fail_msg("at %d,%d of\n%s", (int)at[0], (int)at[1], script[0]);
        }
        sg_request request = {data, {1, {7}}, .kernel = SG_KERNEL_PLAIN};
        const solution *slow = solve(request, 1, &arena);
        request.kernel = SG_KERNEL_PORTABLE;
        assert_same_solution(solve(request, 1, &arena), slow);
        fast += data->fast.methods[0].solver != NULL;
        sg_arena_release(&arena);
    }
    assert_true(fast >= 10);
}

static void count_option(sg_options *options, const int64_t *parts, int count)
{
    (void)parts;
    *(int *)options->scratch += count;
}

static void loops_take_few_turns_for_each_option(void **state)
{
    static const struct {
        const char *to, *where;
        int options;
    } cases[] = {
        {"x - k, y - l", "k >= 1 and l >= 1 and abs(k - l) <= 1", 3 * 10000 - 2},
        {"x - k, y - l", "k >= 1 and max(k, l) - min(k, l) == 700", 2 * 9300 + 1},
        {"x - k, y - l", "k == 5 and (k - l) % 1000 == 0", 10},
        {"x - k, y", "k >= 1 and k*k % 7 == 2", 2858},
        {"x - k*k, y", "k >= 1", 100},
        {"x - pow(2, k), y", NULL, 14},
        {"x - k*y, y", "k >= 1 and y >= 1", 1},
        {"x - pow(k, l), y", "k >= 2 and k <= 100 and l >= 2", 145},
        {"x - k*l, y", "k >= 1 and l >= 5000", 5002},
    };
    (void)state;
    sg_arena arena = {0};
    sg_error error;
    for (size_t i = 0; i < SG_COUNT_OF(cases); i++) {
        sg_moves moves;
        const sg_loops *loops;
        int count = 0, plain = 0;
        sg_options options = {count_option, &count, .error = &error};
        const int64_t position[] = {10000, 10000};
        sg_moves_begin(&moves, 2, false, &arena, &error);
        sg_moves_add(&moves, cases[i].to, cases[i].where);
        assert_ok(moves.status);
        assert_ok(sg_loops_build(moves.first, 2, &arena, &loops, &error));
        sg_loops_options(loops, position, 5 * (uint64_t)cases[i].options, &options);
        assert_ok(options.status);
        assert_int_equal(count, cases[i].options);
        options.scratch = &plain;
        sg_move_options_plain(moves.first, 2, position, 0, &options);
        assert_int_equal(plain, count);
    }
    sg_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_declaration_in_the_catalogue_gives_its_options),
        cmocka_unit_test(what_cannot_be_declared_is_not),
        cmocka_unit_test(random_moves_are_those_of_the_same_game_in_lua),
        cmocka_unit_test(loops_take_few_turns_for_each_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
