#include "engine/store/checkpoint/checkpoint.h"
#include "engine/store/record.h"
#include "jobs/compute/compute.h"
#include "jobs/compute/survival.h"
#include "jobs/output/output.h"
#include "jobs/output/show.h"
#include "jobs/steps/finished_steps.h"
#include "jobs/steps/job_file.h"
#include "jobs/steps/job_report.h"
#include "jobs/steps/rehearsal.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each step has its checkpoints in a folder of its own, inside the job's. */
#define STEP_FOLDER "%s/sprague-line-%d"

/* What `run` was given holds for each step that does not say otherwise. */
static sg_status parse_step(const sg_call *job, const sg_job_step *step, sg_call *call,
                            sg_error *error)
{
    SG_TRY(sg_call_parse(call, &job->team, step->count, step->words, error));
    if (call->command == job->command || sg_call_flag(call, "help"))
        return sg_fail(error, SG_BAD_INPUT, "a job cannot hold 'run' or --help");
    if (!sg_call_flag(call, "kernel"))
        call->kernel = job->kernel;
    call->deadline = job->deadline;
    for (int i = 0; i < job->given_count; i++) {
        sg_given_flag given = job->given[i];
        if (strcmp(given.flag->name, "checkpoint") == 0)
            given.value = sg_arena_print(&call->arena, error, STEP_FOLDER, given.value, step->line);
        if (!given.value)
            return SG_NO_MEMORY;
        call->given[call->given_count++] = given;
    }
    return SG_OK;
}

static sg_status blame(const sg_call *job, const sg_job_step *step, sg_status status,
                       sg_error *error)
{
    if (status != SG_OK)
        sg_error_prefix(error, "%s:%d: ", job->operands[0], step->line);
    return status;
}

static sg_status spare_job_file(const sg_call *job, const sg_call *step, sg_error *error)
{
    const char *output = sg_call_flag(step, "output");
    struct stat file;
    if (output && stat(job->operands[0], &file) == 0 && sg_names_this_file(output, &file))
        return sg_fail(error, SG_BAD_INPUT, "%.300s is the job file itself; choose another output",
                       output);
    return SG_OK;
}

static sg_status validate_step(const sg_call *job, const sg_job_step *step, json_t *outputs,
                               sg_error *error)
{
    sg_call trial;
    sg_status status = parse_step(job, step, &trial, error);
    if (status == SG_OK && job->team.rank == 0)
        status = spare_job_file(job, &trial, error);
    status = sg_team_agree(&job->team, status, error);
    if (status == SG_OK)
        status = sg_rehearse(&trial, outputs, error);
    sg_call_end(&trial);
    return blame(job, step, status, error);
}

static sg_status validate(sg_call *call, const sg_job *job, sg_error *error)
{
    json_t *outputs = json_object();
    SG_TRY(sg_team_agree(&call->team, sg_json_own(outputs, &call->arena, error), error));
    for (const sg_job_step *step = job->steps; step < job->steps + job->count; step++)
        SG_TRY(validate_step(call, step, outputs, error));
    return SG_OK;
}

static sg_status read_job(sg_call *call, sg_job *job, sg_error *error)
{
    const char *path = call->operands[0];
    sg_buffer text = {0};
    sg_status status = call->team.rank == 0 ? sg_job_load(path, &text, error) : SG_OK;
    status = sg_call_share(call, status, &text, error);
    if (status == SG_OK)
        status = sg_job_parse(path, &text, &call->arena, job, error);
    sg_buffer_release(&text);
    SG_TRY(sg_team_agree(&call->team, status, error));
    return validate(call, job, error);
}

static void record(sg_call *job, const sg_job_step *step, const sg_call *call)
{
    json_array_append_new(json_object_get(job->result, "steps"),
                          json_pack("{si ss? si sO}", "line", step->line, "command", call->line,
                                    "exit_code", call->exit_code, "result", call->result));
    if (job->exit_code != SG_EXIT_REFUTED && call->exit_code != SG_EXIT_DONE)
        job->exit_code = call->exit_code;
}

static sg_status carry_out(const sg_call *job, int line, bool is_last, sg_call *call,
                           sg_error *error)
{
    json_t *identity = NULL;
    bool recalled;
    SG_TRY(sg_step_recall(job, line, call, &identity, &recalled, error));
    if (recalled)
        return SG_OK;
    SG_TRY(sg_call_run(call, error));
    if (call->exit_code == SG_EXIT_STOPPED)
        return sg_fail(error, SG_INTERRUPTED, "stopped");
    SG_TRY(sg_step_remember(job, line, call, identity, error));
    return !is_last && sg_survival_must_stop(job, 0) ? sg_fail(error, SG_INTERRUPTED, "stopped")
                                                     : SG_OK;
}

static sg_status run_step(sg_call *job, const sg_job_step *step, bool is_last, sg_call *call,
                          sg_error *error)
{
    SG_TRY(sg_team_agree(&job->team, parse_step(job, step, call, error), error));
    bool shown = job->team.rank == 0 && !sg_call_flag(job, "json");
    const char *output = sg_call_flag(call, "output");
    if (job->team.rank == 0 && output)
        sg_disk_make_folders(output);
    if (shown) {
        printf("$ %s\n", call->line);
        fflush(stdout);
    }
    SG_TRY(carry_out(job, step->line, is_last, call, error));
    if (shown) {
        sg_show_result(call);
        putchar('\n');
    }
    record(job, step, call);
    return SG_OK;
}

static void clear_checkpoints(const char *folder, const sg_job *job)
{
    char path[PATH_MAX];
    for (const sg_job_step *step = job->steps; step < job->steps + job->count; step++) {
        snprintf(path, sizeof path, STEP_FOLDER, folder, step->line);
        rmdir(path);
    }
    sg_folder_prune(folder, (sg_generation){0}, 0);
}

static sg_status run(sg_call *call, sg_error *error)
{
    sg_job job = {0};
    SG_TRY(read_job(call, &job, error));
    SG_TRY(sg_rehearsal_ends(call, error));
    json_object_set_new(call->result, "steps", json_array());
    for (const sg_job_step *step = job.steps; step < job.steps + job.count; step++) {
        sg_call step_call;
        sg_status status =
            run_step(call, step, step == job.steps + job.count - 1, &step_call, error);
        sg_call_end(&step_call);
        SG_TRY(blame(call, step, status, error));
    }
    if (call->checkpoint && call->team.rank == 0)
        clear_checkpoints(call->checkpoint->folder, &job);
    sg_job_tally(call->result);
    return SG_OK;
}

static const sg_flag flags[] = {
    {.name = "force", .help = "let every step replace an existing output"},
    {0},
};

const sg_command sg_run_command = {
    .name = "run",
    .operands = "FILE.job",
    .summary = "run the commands of a job file",
    .details = "A job has one command a line, with # comments, quotes, and \\ to continue a line.\n"
               "It is checked before any work, and steps whose output is complete are not redone.",
    .least_operands = 1,
    .most_operands = 1,
    .flags = {flags, sg_compute_flags + 1}, /* all but --dry-run: a step may read the one before */
    .run = run,
    .show = sg_show_job,
};
