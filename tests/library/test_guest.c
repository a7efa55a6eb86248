/* The library in a process that has threads, signals, a locale and HDF5 files of its own. */
#include "tests/library/host.h"

#include <fcntl.h>
#include <ftw.h>
#include <hdf5.h>
#include <locale.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static sprague_context *with_two_threads(void)
{
    sprague_context *context = sprague_context_new();
    sprague_context_set(context, "threads", "2");
    return context;
}

static answer solve_into(sprague_context *context, const char *game, const char *path)
{
    return ask(context, "solve", game, "--to", "30", "--force", "-o", path);
}

static void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

typedef struct {
    const char *game, *path;
    answer table, graph;
    int faults;
} worker;

/* On a build that cannot read DOT, both are the same failure. */
static answer solve_on_graph(sprague_context *context)
{
    return ask(context, "solve", "cat-mouse", "--graph", "house.dot");
}

static void *write_and_read(void *argument)
{
    worker *own = argument;
    sprague_context *context = with_two_threads();
    for (int round = 0; round < 20; round++) {
        own->faults += !is_same_table(solve_into(context, own->game, own->path), own->table);
        own->faults += !is_same_table(ask(context, "verify", own->path), own->table);
        own->faults += ask(context, "verify", "common.h5").status != SPRAGUE_OK;
        own->faults += strcmp(solve_on_graph(context).checksum, own->graph.checksum) != 0;
    }
    sprague_context_free(context);
    return NULL;
}

static void two_contexts_write_and_read_files_at_once(void **state)
{
    write_text("house.dot", "graph { 0 -- 1 -- 2 -- 3 -- 4 -- 0; 1 -- 4 }");
    worker workers[] = {{.game = "wythoff", .path = "a.h5"}, {.game = "kayles", .path = "b.h5"}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
        workers[i].table = solve_into(*state, workers[i].game, "common.h5");
        workers[i].graph = solve_on_graph(*state);
    }
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, write_and_read, &workers[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(workers[0].faults + workers[1].faults, 0);
}

typedef struct {
    sprague_context *context;
    sem_t has_begun;
    sprague_status status;
} long_run;

static void note_progress(void *run, const sprague_event *event)
{
    if (event->kind == SPRAGUE_PROGRESS)
        sem_post(&((long_run *)run)->has_begun);
}

static void *run_for_hours(void *argument)
{
    long_run *run = argument;
    run->status = ask(run->context, "solve", "octal:0.007", "--to", "1e7", "-o", "long.h5").status;
    sem_post(&run->has_begun);
    return NULL;
}

static void a_running_context_keeps_its_output_until_another_thread_cancels_it(void **state)
{
    long_run run = {.context = with_two_threads()};
    pthread_t thread;
    sem_init(&run.has_begun, 0, 0);
    sprague_context_listen(run.context, note_progress, &run);
    assert_int_equal(pthread_create(&thread, NULL, run_for_hours, &run), 0);
    sem_wait(&run.has_begun);
    sprague_status rival = solve_into(*state, "wythoff", "long.h5").status;
    sprague_cancel(run.context);
    pthread_join(thread, NULL);

    assert_int_equal(rival, SPRAGUE_BAD_INPUT);
    assert_non_null(strstr(sprague_error(*state), "another run"));
    assert_int_equal(run.status, SPRAGUE_CANCELLED);
    assert_int_not_equal(access("long.h5", F_OK), 0);
    assert_int_equal(solve_into(run.context, "wythoff", "long.h5").status, SPRAGUE_OK);
    sprague_context_free(run.context);
}

/* With a checkpoint, and with each failure that HDF5 would report. */
static bool succeeds_and_fails_as_it_should(sprague_context *context)
{
    bool well = ask(context, "solve", "wythoff", "--to", "300", "--force", "-o", "a.h5",
                    "--checkpoint", "saved", "--checkpoint-every", "0s")
                    .status == SPRAGUE_OK;
    write_text("text.h5", "no table");
    return well && ask(context, "info", "a.h5").status == SPRAGUE_OK &&
           ask(context, "info", "text.h5").status == SPRAGUE_BAD_INPUT &&
           truncate("a.h5", 3000) == 0 && ask(context, "info", "a.h5").status == SPRAGUE_DAMAGED;
}

static herr_t count_error(hid_t stack, void *count)
{
    (void)stack;
    ++*(int *)count;
    return 0;
}

static void the_host_keeps_its_handlers(void **state)
{
    struct sigaction before[NSIG] = {0}, after[NSIG] = {0};
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &before[number]);
    H5E_auto2_t usual;
    void *usual_data;
    int errors = 0;
    H5Eget_auto2(H5E_DEFAULT, &usual, &usual_data);
    H5Eset_auto2(H5E_DEFAULT, count_error, &errors);

    assert_true(succeeds_and_fails_as_it_should(*state));
    assert_int_equal(errors, 0);
    H5Fclose(H5I_INVALID_HID);
    assert_int_equal(errors, 1);
    H5Eset_auto2(H5E_DEFAULT, usual, usual_data);
    for (int number = 1; number < NSIG; number++) {
        sigaction(number, NULL, &after[number]);
        assert_true(after[number].sa_handler == before[number].sa_handler);
    }
}

static void the_host_may_have_the_same_file_open_and_may_close_hdf5(void **state)
{
    for (int round = 0; round < 2; round++) {
        answer written = solve_into(*state, "wythoff", "a.h5");
        hid_t file = H5Fopen("a.h5", H5F_ACC_RDONLY, H5P_DEFAULT);
        assert_true(is_same_table(ask(*state, "verify", "a.h5"), written));
        assert_true(H5Lexists(file, "grundy", H5P_DEFAULT) > 0);
        assert_true(H5Fclose(file) >= 0);
        H5close();
    }
}

/* The child exits as a program does, so that HDF5 cleans up. */
static void assert_holds_silently_in_a_child(bool (*fact)(sprague_context *), void *context)
{
    fflush(NULL);
    int printed = open("printed", O_WRONLY | O_CREAT | O_TRUNC, 0600), status;
    pid_t child = fork();
    if (child == 0) {
        alarm(120);
        dup2(printed, STDOUT_FILENO);
        dup2(printed, STDERR_FILENO);
        exit(!fact(context));
    }
    struct stat facts;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(fstat(printed, &facts), 0);
    close(printed);
    assert_int_equal(status, 0);
    assert_int_equal(facts.st_size, 0);
}

static void a_child_forked_after_threads_have_run_works_and_prints_nothing(void **state)
{
    assert_true(succeeds_and_fails_as_it_should(*state));
    assert_holds_silently_in_a_child(succeeds_and_fails_as_it_should, *state);
}

/* The disk fills at each stage of writing in turn. */
static bool leaves_no_file_open_on_a_full_disk(sprague_context *context)
{
    signal(SIGXFSZ, SIG_IGN);
    sprague_status status = SPRAGUE_SYSTEM;
    rlim_t bytes = 16;
    for (; status == SPRAGUE_SYSTEM && H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL) == 0;
         bytes += 256) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, 1 << 20});
        status = ask(context, "solve", "kayles", "--to", "9", "-o", "small.h5").status;
    }
    return bytes > 2000 && status == SPRAGUE_OK &&
           ask(context, "verify", "small.h5").status == SPRAGUE_OK;
}

static void a_full_disk_leaves_hdf5_sound(void **state)
{
    assert_holds_silently_in_a_child(leaves_no_file_open_on_a_full_disk, *state);
}

/* German has a decimal comma, and puts "a" before "B". */
static void the_hosts_locale_changes_no_answer(void **state)
{
    if (system("localedef -i de_DE -f ISO-8859-1 ./comma 2>/dev/null") != 0)
        skip();
    write_text("game.lua", "game.heaps = 2\n"
                           "function game.options(x, y)\n"
                           "  local step = 'a' < 'B' and 1 or #('%.1f'):format(0.5):match('%.?5')\n"
                           "  if x >= step then move(x - step, y) end\n"
                           "end\n");
    answer expected = solve_into(*state, "game.lua", "a.h5");
    setenv("LOCPATH", ".", 1);
    assert_non_null(setlocale(LC_ALL, "comma"));
    answer found = solve_into(*state, "game.lua", "a.h5");
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
    assert_true(is_same_table(found, expected));
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

int main(void)
{
    char folder[] = "/tmp/sprague-guest-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return 1;
    sprague_context *context = with_two_threads();
#define TEST(name) cmocka_unit_test_prestate(name, context)
    const struct CMUnitTest tests[] = {
        TEST(two_contexts_write_and_read_files_at_once),
        TEST(a_running_context_keeps_its_output_until_another_thread_cancels_it),
        TEST(the_host_keeps_its_handlers),
        TEST(the_host_may_have_the_same_file_open_and_may_close_hdf5),
        TEST(a_child_forked_after_threads_have_run_works_and_prints_nothing),
        TEST(a_full_disk_leaves_hdf5_sound),
        TEST(the_hosts_locale_changes_no_answer),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    sprague_context_free(context);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return failed;
}
