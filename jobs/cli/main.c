/* The program: a client of libsprague that prints, catches signals and exits. */
#include "jobs/cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* The one mutable global: a signal handler can reach nothing else. */
static sprague_context *_Atomic context;

static void stop(int number)
{
    (void)number;
    sprague_cancel(context); /* NOLINT(bugprone-signal-handler): it only sets an atomic flag */
}

/* With a checkpoint a signal saves the work. A second Ctrl-C ends the program at once; schedulers
 * repeat the other two. */
static void catch_signals(const sprague_request *request)
{
    bool saves = sprague_get(request, "checkpoint") && !sprague_get(request, "dry-run") &&
                 !sprague_get(request, "validate");
    if (!saves)
        return;
    struct sigaction action = {.sa_handler = stop, .sa_flags = SA_RESTART};
    sigaction(SIGUSR1, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    action.sa_flags |= (int)SA_RESETHAND;
    sigaction(SIGINT, &action, NULL);
}

typedef struct {
    const sprague_request *request;
    progress_meter meter;
    int write_error; /* the errno of the first failure on standard output */
} terminal;

static void listen(void *data, const sprague_event *event)
{
    terminal *t = data;
    sprague_event_kind kind = event->kind;
    if (kind == SPRAGUE_STEP_BEGINS && !sprague_get(t->request, "checkpoint"))
        catch_signals(event->request);
    if (sprague_context_rank(context) != 0)
        return;
    bool quiet = sprague_get(event->request, "quiet"), json = sprague_get(t->request, "json");
    if (kind != SPRAGUE_PROGRESS)
        meter_clear(&t->meter);
    if (kind == SPRAGUE_PROGRESS && !quiet) {
        meter_update(&t->meter, event);
    } else if (kind == SPRAGUE_PROGRESS_END) {
        t->meter.is_running = false;
    } else if (kind == SPRAGUE_WARNING || (kind == SPRAGUE_NOTE && !quiet)) {
        fprintf(stderr, "%s%s\n", kind == SPRAGUE_WARNING ? "warning: " : "", event->text);
    } else if (kind == SPRAGUE_EXPORTED && fwrite(event->text, event->size, 1, stdout) != 1) {
        t->write_error = errno;
        sprague_cancel(context);
    } else if (kind == SPRAGUE_STEP_BEGINS && !json) {
        printf("$ %s\n", sprague_request_line(event->request));
        fflush(stdout);
    } else if (kind == SPRAGUE_STEP_ENDED && !json) {
        report_result(event->request);
        putchar('\n');
    }
}

static int refuse(const char *message, int exit_code)
{
    if (!context || sprague_context_rank(context) == 0)
        fprintf(stderr, "sprague: %s\n", message);
    return exit_code;
}

static int run_request(sprague_request *request, terminal *t)
{
    bool prints = sprague_context_rank(context) == 0;
    if (sprague_request_operation(request) && sprague_get(request, "help")) {
        if (prints)
            help_command(sprague_request_operation(request));
        return 0;
    }
    t->request = request;
    sprague_context_listen(context, listen, t);
    catch_signals(request);
    sprague_status status = sprague_execute(request);
    if (status != SPRAGUE_OK && status != SPRAGUE_STOPPED)
        return t->write_error ? EXIT_SYSTEM
                              : refuse(sprague_error(context), sprague_exit_code(request));
    if (prints)
        report_result(request);
    if (prints && status == SPRAGUE_STOPPED && !sprague_get(request, "quiet"))
        fputs("stopped with a checkpoint; the same command continues\n", stderr);
    return sprague_exit_code(request);
}

static bool is_one_of(const char *word, const char *first, const char *second)
{
    return strcmp(word, first) == 0 || strcmp(word, second) == 0;
}

static int run_words(int count, char **words, terminal *t)
{
    if (count == 0)
        return refuse("give a command; 'sprague --help' lists them", EXIT_BAD_INPUT);
    void (*page)(void) = is_one_of(words[0], "--help", "-h") ? help_program : NULL;
    for (int i = 0; !page && i < count && strcmp(words[i], "--") != 0; i++)
        page = is_one_of(words[i], "--version", "-V") ? help_version : NULL;
    if (page && sprague_context_rank(context) == 0)
        page();
    if (page)
        return 0;
    sprague_request *request = sprague_request_parse(context, count, (const char *const *)words);
    int exit_code = run_request(request, t);
    sprague_request_free(request);
    return exit_code;
}

/* Idle threads and ranks spin, which starves the other tasks of a node that has more threads than
 * CPUs. libgomp notices that only within one process, and reads its settings as it loads, so the
 * program must start again. That takes 10 ms, which a program on its own is spared. */
static void shorten_spins(char **argv)
{
    if (!sprague_is_launched())
        return;
    setenv("OMPI_MCA_mpi_yield_when_idle", "1", 0);
    if (getenv("GOMP_SPINCOUNT") || getenv("OMP_WAIT_POLICY"))
        return;
    if (setenv("GOMP_SPINCOUNT", "1000", 1) == 0)
        execv((const char *)getauxval(AT_EXECFN), argv); /* NOLINT(performance-no-int-to-ptr) */
}

int main(int argc, char **argv)
{
    shorten_spins(argv);
    /* A limit on file size is then an error like a full disk, not a sudden death. */
    signal(SIGXFSZ, SIG_IGN);

    terminal t = {0};
    context = sprague_context_new();
    sprague_status status = context ? sprague_context_join_launch(context) : SPRAGUE_NO_MEMORY;
    int exit_code = status == SPRAGUE_OK
                        ? run_words(argc - 1, argv + 1, &t)
                        : refuse(sprague_error(context),
                                 status == SPRAGUE_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_SYSTEM);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "sprague: cannot write to standard output: %s\n",
                strerror(t.write_error ? t.write_error : errno));
        exit_code = EXIT_SYSTEM;
    }
    sprague_context *last = context;
    context = NULL;
    sprague_context_free(last);
    return exit_code;
}
