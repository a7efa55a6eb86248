/* Each game by callbacks is compared with the same game in Lua. */
#include "tests/library/tables.h"

#include <pthread.h>

static int64_t lower_any(void *data, sprague_turn *turn)
{
    (void)data;
    const char *most = sprague_argument(turn, "most");
    int64_t to[3];
    for (int i = 0; i < turn->dimensions; i++)
        for (int64_t k = 1; k <= turn->position[i] && (!most || k <= strtol(most, NULL, 10)); k++) {
            memcpy(to, turn->position, (size_t)turn->dimensions * sizeof *to);
            to[i] -= k;
            sprague_move(turn, to, 1);
        }
    return 0;
}

#define LOWER_ANY                                                                                  \
    " function game.options(...) local h = {...} for i, x in ipairs(h) do for k = 1, x do h[i] = " \
    "x - k move(h) end h[i] = x end end"

static int64_t kayles(void *data, sprague_turn *turn)
{
    (void)data;
    for (int64_t taken = 1, n = turn->position[0]; taken <= 2; taken++)
        for (int64_t left = 0; left <= n - taken; left++)
            sprague_move_to_sum(turn, (int64_t[]){left, n - taken - left}, 2);
    return 0;
}

static int64_t drop_a_first_a(void *data, sprague_turn *turn)
{
    (void)data;
    if (*turn->string == 'a')
        sprague_move_to_strings(turn, (const char *[]){turn->string + 1}, 1);
    return 0;
}

static int64_t go_round(void *data, sprague_turn *turn)
{
    (void)data;
    int64_t n = turn->position[0];
    if (n < 3)
        return n == 0 ? SPRAGUE_LOSS : n == 1 ? SPRAGUE_WIN : SPRAGUE_DRAW;
    sprague_move(turn, (int64_t[]){n * 3 % 31, n / 4}, 2);
    return 0;
}

static int64_t square(void *data, sprague_turn *turn)
{
    (void)data;
    return turn->position[0] * turn->position[0];
}

/* Two tokens, the first of which stays below the second. */
static int64_t is_ordered(void *data, sprague_turn *turn)
{
    (void)data;
    return turn->position[0] <= turn->position[1];
}

static int64_t slide(void *data, sprague_turn *turn)
{
    (void)data;
    int64_t x = turn->position[0], y = turn->position[1];
    if (x > 0)
        sprague_move(turn, (int64_t[]){x - 1, y}, 1);
    for (int64_t lower = x; lower < y; lower++)
        sprague_move(turn, (int64_t[]){x, lower}, 1);
    return 0;
}

static int64_t weight(void *data, sprague_turn *turn)
{
    (void)data;
    return 3 * turn->position[0] + turn->position[1];
}

typedef struct {
    const char *declarations, *lua, *parameters, *position;
    sprague_callback *options, *level, *exists, *subtraction;
} twin;

static const twin twins[] = {
    {"game.heaps = 2", LOWER_ANY, " --to 20", "3,4", .options = lower_any},
    {"game.heaps = 2", LOWER_ANY, " --to 9 --misere --pass --depth", "3,4", .options = lower_any},
    {"game.heaps = 3 game.sorted = true", LOWER_ANY, " --to 7", "3,1,2", .options = lower_any},
    {"game.start = {4, 6}", LOWER_ANY, "", "3,4", .options = lower_any},
    {"game.start = {4, 6}", LOWER_ANY, " --outcomes", "3,3", .options = lower_any},
    {"game.heaps = 1 game.splits = true",
     " function game.options(n) for t = 1, 2 do for a = 0, n - t do split(a, n - t - a) end end "
     "end",
     " --to 90", "27", .options = kayles},
    {"game.letters = 'ab'",
     " function game.options(s) if s:sub(1, 1) == 'a' then move(s:sub(2)) end end", " --to 6",
     "aaab", .options = drop_a_first_a},
    {"game.heaps = 1 game.draws = true",
     " function game.options(n) if n < 3 then return ({'loss', 'win', 'draw'})[n + 1] end move(n * "
     "3 % 31) move(n // 4) end",
     " --to 30 --depth", "17", .options = go_round},
    {"", "function game.subtraction(k) return k * k end", " --to 3000", "99",
     .subtraction = square},
#define SLIDE                                                                                  \
    " function game.exists(x, y) return x <= y end function game.options(x, y) if x > 0 then " \
    "move(x - 1, y) end for z = x, y - 1 do move(x, z) end end"
    {"game.heaps = 2", SLIDE, " --to 20", "3,4", slide, weight, .exists = is_ordered},
    {"game.heaps = 2", SLIDE, " --to 20 --outcomes --pass", "3,4", slide, weight,
     .exists = is_ordered},
};

static sprague_request *by_callbacks(sprague_context *context, const twin *game, const char *line)
{
    sprague_request *request = request_for(context, line);
    sprague_callback *functions[] = {game->options, game->level, game->exists, game->subtraction};
    static const char *const names[] = {"options", "level", "exists", "subtraction"};
    sprague_define_game(request, "mine", game->declarations, NULL);
    for (int i = 0; i < 4; i++)
        if (functions[i])
            sprague_define_function(request, names[i], functions[i], NULL);
    return request;
}

static sprague_request *solving(sprague_context *context, const twin *game, bool in_lua)
{
    char line[100], script[400];
    snprintf(line, sizeof line, "solve %s%s", in_lua ? "mine.lua" : "mine()", game->parameters);
    if (!in_lua)
        return by_callbacks(context, game, line);
    sprague_request *request = request_for(context, line);
    snprintf(script, sizeof script, "%s%s", game->declarations, game->lua);
    sprague_add_file(request, "mine.lua", script, strlen(script));
    return request;
}

static void callbacks_give_the_table_of_the_same_script(void **state)
{
    for (const twin *game = twins; game < twins + sizeof twins / sizeof *twins; game++)
        for (int is_stored = 0; is_stored < 2; is_stored++) {
            sprague_request *request = solving(*state, game, false);
            assert_same_tables(table_of(*state, is_stored ? stored_in("c.h5", request) : request),
                               table_of(*state, solving(*state, game, true)));
        }
}

static void hash_export(void *hash, const sprague_event *event)
{
    for (size_t i = 0; event->kind == SPRAGUE_EXPORTED && i < event->size; i++)
        *(uint64_t *)hash = mix(*(uint64_t *)hash + (uint8_t)event->text[i]);
}

static uint64_t export_of(sprague_context *context, const char *path)
{
    uint64_t hash = 0;
    sprague_context_listen(context, hash_export, &hash);
    sprague_request *request = request_for(context, "export --format csv");
    sprague_add_operand(request, path);
    sprague_request_free(executed(context, request));
    sprague_context_listen(context, NULL, NULL);
    assert_true(hash != 0);
    return hash;
}

static sprague_request *query(sprague_context *context, const char *path, const char *position)
{
    return sprague_request_parse(context, 3, (const char *[]){"query", path, position});
}

static void a_stored_table_answers_without_its_callbacks(void **state)
{
    for (const twin *game = twins; game < twins + sizeof twins / sizeof *twins; game++) {
        sprague_request_free(executed(*state, stored_in("c.h5", solving(*state, game, false))));
        sprague_request_free(executed(*state, stored_in("l.h5", solving(*state, game, true))));
        assert_true(is_same_table(ask(*state, "info", "c.h5"), ask(*state, "info", "l.h5")));
        assert_int_equal(export_of(*state, "c.h5"), export_of(*state, "l.h5"));
        assert_int_equal(ask(*state, "plot", "c.h5", "-o", "c.png", "--force").status,
                         ask(*state, "plot", "l.h5", "-o", "l.png", "--force").status);

        sprague_request *ours = executed(*state, query(*state, "c.h5", game->position));
        sprague_request *theirs = executed(*state, query(*state, "l.h5", game->position));
        assert_string_equal(sprague_result_text(ours, "outcome"),
                            sprague_result_text(theirs, "outcome"));
        assert_says(sprague_result_text(ours, "missing"), "not in the file");
        assert_null(strstr(sprague_result_json(ours), "winning_moves"));
        sprague_request_free(ours);
        sprague_request_free(theirs);
        if (game->exists)
            assert_refused(*state, query(*state, "c.h5", "4,3"), "no such position");

        ours = executed(*state, request_for(*state, "verify c.h5"));
        assert_string_equal(sprague_result_text(ours, "status"), "intact");
        assert_says(sprague_result_text(ours, "established"), "not in the file");
        sprague_request_free(ours);
    }
}

static void every_operation_on_a_game_takes_callbacks(void **state)
{
    const twin game = {
        "game.heaps = 1 parameter('S', {1, 2}) parameter('most', 3) parameter('side', 'left')",
        .options = lower_any};
    static const struct {
        const char *line, *field;
        int64_t value;
    } cases[] = {
        {"period mine():most=4 --to 200", "period", 5},
        {"query mine() 14", "grundy", 2},
        {"check mine() --to 99 --claim G==n%4", "checked", 100},
        {"sweep mine():most=m m=1..9 --measure p_positions --to 99 -o s.h5", "max_p_positions", 50},
        {"sweep mine():most=m m=1..9 --to 99 --shard 0/2 -o s0.h5", "games", 5},
        {"sweep mine():most=m m=1..9 --to 99 --shard 1/2 -o s1.h5", "games", 4},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sprague_request *request = executed(*state, by_callbacks(*state, &game, cases[i].line));
        int64_t value = -1;
        if (!sprague_result_integer(request, cases[i].field, &value) || value != cases[i].value)
            fail_msg("%s: %s", cases[i].line, sprague_result_json(request));
        sprague_request_free(request);
    }
    assert_same_tables(
        table_of(*state, request_for(*state, "merge s0.h5 s1.h5")),
        table_of(*state, by_callbacks(*state, &game, "sweep mine():most=m m=1..9 --to 99")));
    export_of(*state, "s.h5");
    sprague_request *request = executed(*state, request_for(*state, "verify s.h5"));
    assert_string_equal(sprague_result_text(request, "status"), "intact");
    sprague_request_free(request);
    assert_refused(*state, request_for(*state, "solve mine() --to 3"), "no game of this name");
    assert_refused(*state, by_callbacks(*state, &game, "solve min() --to 3"),
                   "no game of this name");
}

static void an_output_of_callbacks_is_never_reused_or_extended(void **state)
{
    const twin game = {"game.heaps = 1", .options = lower_any};
    sprague_request_free(
        executed(*state, by_callbacks(*state, &game, "solve mine() --to 9 -o once.h5")));
    assert_refused(*state, by_callbacks(*state, &game, "solve mine() --to 9 -o once.h5"),
                   "--force");
    assert_refused(*state, by_callbacks(*state, &game, "solve mine() --to 19 --extend once.h5"),
                   "other callbacks");
}

static sprague_request *saved(sprague_context *context, const char *declarations,
                              const char *fingerprint)
{
    sprague_request *request = request_for(context, "solve mine() --to 40 --checkpoint saved");
    sprague_define_game(request, "mine", declarations, fingerprint);
    sprague_define_function(request, "options", lower_any, NULL);
    sprague_keep_table(request, SPRAGUE_ANY_SIZE);
    return request;
}

static void a_checkpoint_is_tied_to_the_declarations_and_the_fingerprint(void **state)
{
    sprague_request *request = saved(*state, "game.heaps = 2", "one");
    sprague_cancel(*state);
    assert_int_equal(sprague_execute(request), SPRAGUE_STOPPED);
    sprague_request_free(request);
    assert_refused(*state, saved(*state, "game.heaps = 2", "two"), "script");
    assert_refused(*state, saved(*state, "game.heaps = 2", NULL), "script");
    assert_refused(*state, saved(*state, "game.heaps = 2 game.sorted = true", "one"), "script");
    assert_same_tables(table_of(*state, saved(*state, "game.heaps = 2", "one")),
                       table_of(*state, request_for(*state, "solve nim:heaps=2 --to 40")));
}

static int64_t go_wrong(void *fault, sprague_turn *turn)
{
    if (turn->position[0] != 5)
        return 0;
    switch (*(const int *)fault) {
    case 0:
        sprague_fail(turn, "100%s wrong");
        return 0;
    case 1:
        return sprague_move(turn, &(int64_t){-1}, 1);
    case 2:
        sprague_move(turn, &(int64_t){INT64_MAX}, 1);
        return 0;
    case 3:
        sprague_move(turn, &(int64_t){5}, 1);
        return 0;
    case 4:
        return sprague_move(turn, NULL, 3);
    case 5:
        return sprague_move_to_sum(turn, (int64_t[]){1, 1}, 2);
    case 6:
        return sprague_move_to_sum(turn, (int64_t[]){1, 1}, SIZE_MAX);
    case 7:
        return sprague_move_to_strings(turn, (const char *[]){"a"}, 1);
    case 8:
        return SPRAGUE_WIN;
    default:
        return -7;
    }
}

static void a_fault_comes_back_with_its_position(void **state)
{
    static const char *const messages[] = {
        "100%s wrong", "negative",  "9223372036854775807", "lower level", "from 1 to",
        "game.splits", "from 1 to", "game.letters",        "game.draws",  "returned -7"};
    for (int fault = 0; fault < 10; fault++)
        for (int is_plain = 0; is_plain < 2; is_plain++) {
            sprague_request *request = request_for(*state, "solve mine() --to 9");
            sprague_set(request, "kernel", is_plain ? "plain" : NULL);
            sprague_define_game(request, "mine", "game.heaps = 1", NULL);
            sprague_define_function(request, "options", go_wrong, &fault);
            assert_refused(*state, request, messages[fault]);
            assert_says(sprague_error(*state), "position 5: ");
        }
}

typedef struct {
    sprague_callback *sound;
    int calls_left;
    bool fails; /* or else gives another answer */
    pthread_t caller;
} lapse;

static int64_t lapse_once(void *data, sprague_turn *turn)
{
    lapse *l = data;
    assert_true(pthread_equal(pthread_self(), l->caller));
    if (--l->calls_left != 0)
        return l->sound(NULL, turn);
    if (l->fails)
        sprague_fail(turn, "interrupted");
    else if (l->sound == go_round)
        sprague_move(turn, (int64_t[]){0, 0, 0, 0, 8, 8}, 6);
    return l->sound == weight ? l->sound(NULL, turn) + 1 : 0;
}

/* Solvers ask some questions twice, and size their arrays by the first answers. */
static void a_callback_may_fail_or_change_its_answer_at_any_call(void **state)
{
    static const char *const names[] = {"level", "exists", "options"};
    sprague_callback *const sound[] = {weight, is_ordered, go_round};
    for (int which = 0; which < 6; which++)
        for (int call = 1;; call++) {
            lapse l = {sound[which / 2], call, which % 2, pthread_self()};
            sprague_request *request =
                which < 4 ? by_callbacks(*state, &twins[9], "solve mine() --to 4 -o lapse.h5")
                          : by_callbacks(*state, &twins[7], "solve mine() --to 30 -o lapse.h5");
            sprague_set_integer(request, "threads", 1);
            sprague_define_function(request, names[which / 2], lapse_once, &l);
            sprague_status status = sprague_execute(request);
            sprague_request_free(request);
            assert_int_equal(remove("lapse.h5") == 0, status == SPRAGUE_OK);
            if (l.calls_left > 0) {
                assert_true(status == SPRAGUE_OK && call > 30);
                break;
            }
            assert_true(status == SPRAGUE_BAD_INPUT || (status == SPRAGUE_OK && !l.fails));
            if (l.fails)
                assert_says(sprague_error(*state), "mine(): interrupted");
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callbacks_give_the_table_of_the_same_script),
        cmocka_unit_test(a_stored_table_answers_without_its_callbacks),
        cmocka_unit_test(every_operation_on_a_game_takes_callbacks),
        cmocka_unit_test(an_output_of_callbacks_is_never_reused_or_extended),
        cmocka_unit_test(a_checkpoint_is_tied_to_the_declarations_and_the_fingerprint),
        cmocka_unit_test(a_fault_comes_back_with_its_position),
        cmocka_unit_test(a_callback_may_fail_or_change_its_answer_at_any_call),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, leave_new_folder);
}
