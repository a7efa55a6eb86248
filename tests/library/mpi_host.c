/* The library in a program that owns MPI. tests/cli/test_library.py runs it on three ranks. */
#include "tests/library/tables.h"

#include <mpi.h>

static void assert_cannot_join(sprague_context *context, int communicator, const char *words)
{
    assert_int_equal(sprague_context_join(context, communicator), SPRAGUE_BAD_INPUT);
    assert_non_null(strstr(sprague_error(context), words));
}

/* A sweep, because its ranks send each other single messages. */
static answer sweep(sprague_context *context)
{
    return ask(context, "sweep", "subtraction:a,b", "b=2..40", "a=1..b-1");
}

static void the_host_keeps_its_messages_and_its_handler(sprague_context *alone)
{
    /* This would take any message of the library's on the host's communicator. */
    int rank, mail = -1, arrived;
    MPI_Request pending;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Irecv(&mail, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &pending);

    for (int launched = 0; launched < 2; launched++) {
        sprague_context *context = sprague_context_new();
        assert_int_equal(launched ? sprague_context_join_launch(context)
                                  : sprague_context_join(context, MPI_Comm_c2f(MPI_COMM_WORLD)),
                         SPRAGUE_OK);
        assert_int_equal(sprague_context_rank(context), rank);
        assert_true(is_same_table(sweep(context), sweep(alone)));
        if (rank == 1)
            sprague_cancel(context);
        assert_int_equal(ask(context, "period", "octal:0.6", "--to", "1e9").status,
                         SPRAGUE_CANCELLED);
        sprague_context_free(context);
    }

    MPI_Test(&pending, &arrived, MPI_STATUS_IGNORE);
    assert_false(arrived);
    MPI_Send(&rank, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
    MPI_Wait(&pending, MPI_STATUS_IGNORE);
    assert_int_equal(mail, rank);
    MPI_Errhandler handler;
    MPI_Comm_get_errhandler(MPI_COMM_WORLD, &handler);
    assert_true(handler == MPI_ERRORS_RETURN);
}

static void a_context_outlives_the_communicator_that_it_was_given(sprague_context *context)
{
    answer expected = sweep(context);
    MPI_Comm given;
    MPI_Comm_dup(MPI_COMM_WORLD, &given);
    assert_int_equal(sprague_context_join(context, MPI_Comm_c2f(given)), SPRAGUE_OK);
    MPI_Comm_free(&given);
    assert_true(is_same_table(sweep(context), expected));
}

static int64_t fail_on_one_rank(void *context, sprague_turn *turn)
{
    if (sprague_context_rank(context) == 1)
        sprague_fail(turn, "on one rank");
    return turn->position[0] + turn->position[1];
}

/* The ranks share the working folder. */
static void every_rank_gets_the_whole_table(sprague_context *alone)
{
    sprague_context *all = sprague_context_new();
    assert_int_equal(sprague_context_join(all, MPI_Comm_c2f(MPI_COMM_WORLD)), SPRAGUE_OK);
    int stops = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        sprague_table *kept = table_of(all, sample_request(all, i));
        assert_same_tables(kept, table_of(alone, sample_request(alone, i)));
        assert_checkpoints_keep((sprague_context *[]){all, all}, i, "saved", &stops);
    }
    assert_true(stops > 40);
    assert_same_tables(table_of(all, stored_in("all.h5", sample_request(all, 0))),
                       table_of(alone, sample_request(alone, 0)));

    sprague_table *table;
    sprague_request *request = request_for(all, "solve nim:heaps=1 --to 300");
    sprague_keep_table(request, 400); /* which only the last rank's values exceed */
    assert_int_equal(sprague_result_table(executed(all, request), &table), SPRAGUE_NO_MEMORY);
    sprague_request_free(request);

    request = request_for(all, "solve mine() --to 40");
    sprague_define_game(request, "mine", "game.heaps = 2 function game.options(x, y) end", NULL);
    sprague_define_function(request, "level", fail_on_one_rank, all);
    assert_refused(all, request, "on one rank");
    sprague_context_free(all);
}

static void mpi_is_the_hosts_from_start_to_end(void **state)
{
    (void)state;
    int provided;
    sprague_context *context = sprague_context_new();
    assert_cannot_join(context, 0, "not initialized");
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    assert_cannot_join(context, MPI_Comm_c2f(MPI_COMM_NULL), "null");
    the_host_keeps_its_messages_and_its_handler(context);
    every_rank_gets_the_whole_table(context);
    a_context_outlives_the_communicator_that_it_was_given(context);
    assert_int_equal(MPI_Finalize(), MPI_SUCCESS);
    assert_cannot_join(context, 0, "not initialized");
    sprague_context_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(mpi_is_the_hosts_from_start_to_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
