#include "engine/parallel/launch.h"
#include "jobs/call/call.h"
#include "jobs/call/help.h"
#include "jobs/output/show.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static bool is_one_of(const char *word, const char *first, const char *second)
{
    return strcmp(word, first) == 0 || strcmp(word, second) == 0;
}

static bool asks_for_version(int count, char **words)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (is_one_of(words[i], "--version", "-V"))
            return true;
    return false;
}

static void warn_about_launch(const sg_call *call)
{
    bool chosen = sg_call_flag(call, "threads") || getenv("OMP_NUM_THREADS");
    const char *complaint = sg_team_complaint(&call->team, chosen);
    if (complaint && call->team.rank == 0)
        fprintf(stderr, "warning: %s\n", complaint);
}

static sg_status run_command(const sg_team *team, int count, char **words, int *exit_code,
                             sg_error *error)
{
    sg_call call;
    sg_status status = sg_team_agree(team, sg_call_parse(&call, team, count, words, error), error);
    if (status == SG_OK)
        status = sg_call_check_ranks(&call, error);
    bool wants_help = status == SG_OK && sg_call_flag(&call, "help");
    if (status == SG_OK && !wants_help) {
        warn_about_launch(&call);
        status = sg_call_run(&call, error);
    }
    if (status == SG_OK && team->rank == 0) {
        if (wants_help)
            sg_help_command(call.command);
        else
            sg_show_result(&call);
    }
    if (call.exit_code == SG_EXIT_STOPPED)
        sg_call_say(&call, "stopped with a checkpoint; the same command continues");
    *exit_code = call.exit_code;
    sg_call_end(&call);
    return status;
}

static sg_status run_program(const sg_team *team, int count, char **words, int *exit_code,
                             sg_error *error)
{
    if (count == 0)
        return sg_fail(error, SG_BAD_INPUT, "give a command; 'sprague --help' lists them");
    if (is_one_of(words[0], "--help", "-h")) {
        if (team->rank == 0)
            sg_help_program();
    } else if (asks_for_version(count, words)) {
        if (team->rank == 0)
            sg_help_version();
    } else {
        SG_TRY(run_command(team, count, words, exit_code, error));
    }
    sg_status status = SG_OK;
    if (fflush(stdout) != 0 || ferror(stdout))
        status = sg_fail(error, SG_SYSTEM, "cannot write to standard output: %s", strerror(errno));
    return sg_team_agree(team, status, error);
}

/* Idle threads and ranks spin, which starves the other tasks of a node that has more threads than
 * CPUs. libgomp notices that only within one process, and reads its settings as it loads, so the
 * program must start again. That takes 10 ms, which a program on its own is spared. */
static void shorten_spins(char **argv)
{
    if (!sg_launch_read().several_tasks)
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

    sg_team team;
    sg_error error;
    int exit_code = SG_EXIT_DONE;
    sg_status status = sg_team_start(&team, &error);
    if (status == SG_OK)
        status = run_program(&team, argc - 1, argv + 1, &exit_code, &error);
    if (status != SG_OK && team.rank == 0)
        fprintf(stderr, "sprague: %s\n", error.text);
    sg_team_finish(&team);
    return status == SG_OK ? exit_code : sg_exit_code_for(status);
}
