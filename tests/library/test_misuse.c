/* Mistakes in calling the library come back as failures. */
#include "tests/library/tables.h"

static void every_function_takes_a_null_handle(void **state)
{
    (void)state;
    sprague_table *table = (sprague_table *)&table;
    assert_null(sprague_request_new(NULL, "solve"));
    assert_null(sprague_request_parse(NULL, 1, (const char *[]){"games"}));
    assert_null(sprague_parameter_at(NULL, 0));
    assert_null(sprague_parameter_at(sprague_operation_at(0), -1));
    assert_null(sprague_operation_at(-1));
    assert_null(sprague_kernel_at(-1));
    assert_int_not_equal(sprague_context_join(NULL, 0), SPRAGUE_OK);
    assert_int_not_equal(sprague_context_join_launch(NULL), SPRAGUE_OK);
    assert_int_not_equal(sprague_context_set(NULL, "threads", "1"), SPRAGUE_OK);
    assert_int_equal(sprague_context_rank(NULL), 0);
    assert_says(sprague_error(NULL), "memory");
    sprague_cancel(NULL);
    sprague_context_listen(NULL, NULL, NULL);
    sprague_context_free(NULL);

    sprague_add_operand(NULL, "nim");
    sprague_set(NULL, "to", "1");
    sprague_set_integer(NULL, "to", 1);
    sprague_add_file(NULL, "a", "b", 1);
    sprague_keep_table(NULL, 1);
    sprague_define_game(NULL, "a", "", NULL);
    sprague_define_function(NULL, "options", NULL, NULL);
    assert_true(!sprague_get(NULL, "to") && !sprague_request_operation(NULL) &&
                !sprague_request_line(NULL));
    assert_int_not_equal(sprague_prepare(NULL), SPRAGUE_OK);
    assert_int_not_equal(sprague_execute(NULL), SPRAGUE_OK);
    assert_int_equal(sprague_exit_code(NULL), 4);
    assert_true(!sprague_result_json(NULL) && !sprague_result_text(NULL, "game") &&
                !sprague_result_integer(NULL, "period", NULL));
    assert_int_not_equal(sprague_result_table(NULL, &table), SPRAGUE_OK);
    assert_null(table);
    assert_int_not_equal(sprague_table_open(NULL, "a.h5", &table), SPRAGUE_OK);
    sprague_request_free(NULL);

    assert_false(sprague_argument(NULL, "k") || sprague_move(NULL, NULL, 1) ||
                 sprague_move_to_sum(NULL, NULL, 1) || sprague_move_to_strings(NULL, NULL, 1));
    sprague_fail(NULL, NULL);
}

static void a_table_refuses_null_arguments(void **state)
{
    sprague_table *tables[] = {
        NULL, table_of(*state, request_for(*state, "solve wythoff --to 9 --outcomes"))};
    for (int i = 0; i < 2; i++) {
        sprague_table *table = tables[i];
        const int64_t cell[] = {1, 1};
        const sprague_status statuses[] = {
            sprague_table_read(table, NULL, cell, cell, &(int64_t){0}),
            sprague_table_read(table, "p_positions", NULL, NULL, NULL),
            sprague_table_read(table, "p_positions", cell, cell, NULL),
            sprague_table_list(table, "p_positions", NULL, NULL),
            sprague_table_dimensions(table, NULL),
            sprague_table_positions(table, NULL, 1, NULL),
            sprague_table_print(table, cell, NULL),
            sprague_table_print(table, NULL, &(const char *){0}),
            sprague_table_find(table, NULL, NULL),
            sprague_table_vertices(table, NULL, NULL),
        };
        for (size_t s = 0; s < sizeof statuses / sizeof *statuses; s++)
            assert_int_equal(statuses[s], SPRAGUE_BAD_INPUT);
        assert_true(*sprague_table_error(table));
        assert_true(!sprague_column_at(table, -1) && !sprague_column_at(table, 1));
        sprague_table_free(table);
    }
}

static void null_and_unknown_words_are_refused(void **state)
{
    sprague_context *context = *state;
    sprague_request *request;
    assert_refused(context, sprague_request_new(context, NULL), "unknown command");
    assert_refused(context, sprague_request_new(context, "solv"), "did you mean 'solve'");
    assert_refused(context, sprague_request_parse(context, 2, NULL), "unknown command");
    assert_refused(context, sprague_request_parse(context, -1, NULL), "unknown command");
    assert_refused(context, sprague_request_parse(context, 2, (const char *[]){"solve", NULL}),
                   "NULL");
    static const char *const names[][2] = {{NULL, "no option"},
                                           {"", "no option"},
                                           {"too", "--to?"},
                                           {"to=5", "apart"},
                                           {"misere", "no value"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        sprague_set(request = request_for(context, "solve wythoff"), names[i][0], "3");
        assert_refused(context, request, names[i][1]);
    }
    sprague_add_file(request = request_for(context, "games"), NULL, "a", 1);
    assert_refused(context, request, "needs a name");
    sprague_add_file(request = request_for(context, "games"), "a", NULL, 1);
    assert_refused(context, request, "its bytes");
    sprague_define_game(request = request_for(context, "games"), "a b", NULL, NULL);
    assert_refused(context, request, "name");
    sprague_define_function(request = request_for(context, "games"), NULL, NULL, NULL);
    assert_refused(context, request, "before its functions");
    sprague_define_game(request = request_for(context, "games"), "a", NULL, NULL);
    sprague_define_function(request, "moves", NULL, NULL);
    assert_refused(context, request, "options, level");
    assert_int_equal(sprague_context_set(context, NULL, "1"), SPRAGUE_BAD_INPUT);
    assert_int_equal(sprague_context_set(context, "to", "1"), SPRAGUE_BAD_INPUT);

    request = executed(context, request_for(context, "period kayles"));
    assert_true(!sprague_get(request, NULL) && !sprague_result_text(request, NULL) &&
                !sprague_result_text(request, "period") && !sprague_result_text(request, "a.0..b"));
    assert_true(sprague_result_integer(request, "period", NULL));
    sprague_request_free(request);
}

static void a_request_works_once_and_cannot_change_once_prepared(void **state)
{
    sprague_request *request = executed(*state, request_for(*state, "period kayles"));
    const char *json = sprague_result_json(request);
    assert_ptr_equal(sprague_result_json(executed(*state, request)), json);
    sprague_set_integer(request, "to", 5);
    assert_refused(*state, request, "cannot change");

    request = request_for(*state, "solve wythoff --to 5");
    assert_int_equal(sprague_prepare(request), SPRAGUE_OK);
    sprague_keep_table(request, SPRAGUE_ANY_SIZE);
    assert_refused(*state, request, "cannot change");
}

static void execute_again(void *refusals, const sprague_event *event)
{
    *(int *)refusals += sprague_execute((sprague_request *)event->request) == SPRAGUE_BAD_INPUT;
}

static void a_listener_cannot_execute_the_request_that_calls_it(void **state)
{
    int refusals = 0;
    sprague_context_listen(*state, execute_again, &refusals);
    sprague_request_free(executed(*state, request_for(*state, "solve cops --graph petersen")));
    sprague_context_listen(*state, NULL, NULL);
    assert_true(refusals > 1);
}

static void a_context_may_be_freed_before_its_requests_and_tables(void **state)
{
    sprague_context *context = sprague_context_new();
    const char *line = "solve cat-mouse --graph petersen";
    sprague_table *kept = table_of(context, request_for(context, line));
    sprague_table *stored = table_of(context, stored_in("t.h5", request_for(context, line)));
    sprague_request *prepared = request_for(context, line);
    sprague_keep_table(prepared, SPRAGUE_ANY_SIZE);
    assert_int_equal(sprague_prepare(prepared), SPRAGUE_OK);
    sprague_context_free(context);
    assert_int_equal(sprague_execute(prepared), SPRAGUE_BAD_INPUT);
    sprague_request_free(prepared);
    assert_same_tables(kept, stored);
    (void)state;
}

static void assert_no_table(sprague_context *context, sprague_request *request, const char *words)
{
    sprague_table *table;
    assert_int_equal(sprague_result_table(request, &table), SPRAGUE_BAD_INPUT);
    assert_null(table);
    assert_says(sprague_error(context), words);
    sprague_request_free(request);
}

static void a_request_says_why_it_has_no_table(void **state)
{
    assert_no_table(*state, request_for(*state, "solve wythoff --to 5"), "not run");
    assert_no_table(*state, executed(*state, request_for(*state, "solve wythoff --to 5")),
                    "not asked");
    static const char *const lines[] = {"games", "query wythoff 3,4",
                                        "solve wythoff --to 5 --dry-run", "solve wythoff --to 5"};
    for (int i = 0; i < 4; i++) {
        sprague_request *request = request_for(*state, lines[i]);
        sprague_table *table;
        sprague_keep_table(request, SPRAGUE_ANY_SIZE);
        assert_int_equal(sprague_result_table(executed(*state, request), NULL), SPRAGUE_BAD_INPUT);
        assert_int_equal(sprague_result_table(request, &table) == SPRAGUE_OK, i == 3);
        sprague_table_free(table);
        assert_no_table(*state, request, "no table");
    }
    sprague_table *table;
    assert_int_equal(sprague_table_open(*state, "missing.h5", &table), SPRAGUE_BAD_INPUT);
    assert_says(sprague_error(*state), "missing.h5");
    assert_int_equal(sprague_table_open(*state, NULL, &table), SPRAGUE_BAD_INPUT);
}

static void cells_outside_a_table_are_refused(void **state)
{
    static const int64_t boxes[][4] = {{-1, 0, 1, 1},
                                       {0, 0, -1, 1},
                                       {0, 10, 1, 1},
                                       {5, 5, 6, 1},
                                       {INT64_MAX, 0, INT64_MAX, 1},
                                       {1, 0, INT64_MAX, 1},
                                       {INT64_MIN, 0, 0, 0}};
    for (int is_stored = 0; is_stored < 2; is_stored++) {
        sprague_request *request = request_for(*state, "solve wythoff --to 9");
        sprague_table *table = table_of(*state, is_stored ? stored_in("t.h5", request) : request);
        int64_t room[2];
        for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++) {
            assert_int_equal(sprague_table_read(table, "grundy", boxes[i], boxes[i] + 2, room),
                             SPRAGUE_BAD_INPUT);
            assert_says(sprague_table_error(table), "do not lie on axis");
        }
        assert_int_equal(
            sprague_table_read(table, "grundy", (int64_t[]){10, 0}, (int64_t[]){0, 10}, NULL),
            SPRAGUE_OK);
        assert_int_equal(sprague_table_read(table, "depth", boxes[0], boxes[0], room),
                         SPRAGUE_BAD_INPUT);
        assert_says(sprague_table_error(table), "it has grundy");
        assert_int_equal(sprague_table_list(table, "grundy", &(const int64_t *){0}, &(size_t){0}),
                         SPRAGUE_BAD_INPUT);
        assert_int_equal(sprague_table_positions(table, boxes[0], 1, room), SPRAGUE_BAD_INPUT);
        assert_int_equal(sprague_table_positions(table, boxes[2], 1, room), SPRAGUE_BAD_INPUT);
        assert_int_equal(sprague_table_find(table, "3,10", room), SPRAGUE_BAD_INPUT);
        assert_int_equal(sprague_table_find(table, "three", room), SPRAGUE_BAD_INPUT);
        sprague_table_free(table);
    }
    sprague_table *sweep = table_of(*state, request_for(*state, "sweep subtraction:b b=1..3"));
    assert_int_equal(sprague_table_find(sweep, "1", &(int64_t){0}), SPRAGUE_BAD_INPUT);
    assert_says(sprague_table_error(sweep), "no positions");
    sprague_table_free(sweep);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_takes_a_null_handle),
        cmocka_unit_test(a_table_refuses_null_arguments),
        cmocka_unit_test(null_and_unknown_words_are_refused),
        cmocka_unit_test(a_request_works_once_and_cannot_change_once_prepared),
        cmocka_unit_test(a_listener_cannot_execute_the_request_that_calls_it),
        cmocka_unit_test(a_context_may_be_freed_before_its_requests_and_tables),
        cmocka_unit_test(a_request_says_why_it_has_no_table),
        cmocka_unit_test(cells_outside_a_table_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_new_folder, leave_new_folder);
}
