#include "engine/store/checkpoint/checkpoint.h"
#include "jobs/api/compute/checkpoint_policy.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/output/output.h"
#include "jobs/api/status.h"
#include "jobs/api/steps/finished_steps.h"
#include "jobs/api/steps/job_file.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define STEP_FOLDER "%s/" SG_STEP_FOLDER "%d"

/* What `run` was given holds for each step that does not say otherwise. */
static sg_status inherit(sg_call *job, int line, sg_call *step, sg_error *error)
{
    if (!step)
        return sg_no_memory(error);
    if (step->status == SG_OK && (step->operation == job->operation || sg_call_text(step, "help")))
        return sg_fail(error, SG_BAD_INPUT, "a job cannot hold 'run' or --help");
    step->job = job;
    step->deadline = job->deadline;
    for (const sg_setting *s = job->settings; s < job->settings + job->setting_count; s++) {
        const char *text = s->text;
        if (strcmp(s->parameter->name, "checkpoint") == 0)
            SG_NEW_TEXT(&step->words, text, error, STEP_FOLDER, s->text, line);
        sg_call_add_setting(step, s->parameter, text);
    }
    *error = step->error;
    return step->status;
}

static sg_status make_step(sg_call *job, const sg_job_step *line, sg_call **step, sg_error *error)
{
    *step = sprague_request_parse(job->context, line->count, (const char *const *)line->words);
    return sg_team_agree(&job->team, inherit(job, line->line, *step, error), error);
}

/* Makes the step's failure the job's. */
static sg_status outcome_of(const sg_call *step, sprague_status status, sg_error *error)
{
    *error = step->error;
    return (sg_status)status;
}

static sg_status spare_job_file(const sg_call *job, const sg_call *step, sg_error *error)
{
    const char *output = sg_call_text(step, "output");
    struct stat file;
    if (output && stat(job->operands[0], &file) == 0 && sg_names_this_file(output, &file))
        return sg_fail(error, SG_BAD_INPUT, "%.300s is the job file itself; choose another output",
                       output);
    return SG_OK;
}

static sg_status validate_step(const sg_call *job, sg_call *step, json_t *outputs, sg_error *error)
{
    sg_status status = job->team.rank == 0 ? spare_job_file(job, step, error) : SG_OK;
    SG_TRY(sg_team_agree(&job->team, status, error));
    step->awaited = outputs;
    SG_TRY(outcome_of(step, sprague_prepare(step), error));
    sg_input_await(outputs, step);
    return SG_OK;
}

static sg_status validate(sg_call *call, const sg_job *job, sg_error *error)
{
    json_t *outputs = json_object();
    SG_TRY(sg_team_agree(&call->team, sg_json_own(outputs, &call->arena, error), error));
    for (const sg_job_step *line = job->steps; line < job->steps + job->count; line++) {
        sg_call *step;
        sg_status status = make_step(call, line, &step, error);
        if (status == SG_OK)
            status = validate_step(call, step, outputs, error);
        sprague_request_free(step);
        SG_TRY(sg_prefixed(status, error, "%s:%d: ", call->operands[0], line->line));
    }
    return SG_OK;
}

static sg_status prepare(sg_call *call, void *job, sg_error *error)
{
    const char *path = call->operands[0];
    SG_SCOPED_BUFFER text = {0};
    sg_status status = call->team.rank == 0 ? sg_job_load(path, &text, error) : SG_OK;
    SG_TRY(sg_call_share(call, status, &text, error));
    SG_TRY(sg_team_agree(&call->team, sg_job_parse(path, &text, &call->arena, job, error), error));
    return validate(call, job, error);
}

static void record(sg_call *job, int line, const sg_call *step)
{
    const char *status = sprague_result_text(step, "status");
    if (!status)
        status = step->exit_code == SG_EXIT_DONE        ? "done"
                 : step->exit_code == SG_EXIT_UNDECIDED ? "undecided"
                                                        : "failed";
    json_array_append_new(json_object_get(job->result, "steps"),
                          json_pack("{si ss? ss si sO}", "line", line, "command", step->line,
                                    "status", status, "exit_code", step->exit_code, "result",
                                    step->result));
    json_t *counts = json_object_get(job->result, "counts");
    json_object_set_new(counts, status, json_integer(sg_json_integer_at(counts, status) + 1));
    if (job->exit_code != SG_EXIT_REFUTED && step->exit_code != SG_EXIT_DONE)
        job->exit_code = step->exit_code;
}

static sg_status run_step(sg_call *job, int line, bool is_last, sg_call *step, sg_error *error)
{
    json_t *identity = NULL;
    bool recalled;
    if (job->team.rank == 0 && sg_call_text(step, "output"))
        sg_disk_make_folders(sg_call_text(step, "output"));
    sg_call_tell(step, (sprague_event){.kind = SPRAGUE_STEP_BEGINS});
    SG_TRY(sg_step_recall(job, line, step, &identity, &recalled, error));
    SG_TRY(outcome_of(
        step, recalled ? (sprague_status)sg_call_end(step, SG_OK) : sprague_execute(step), error));
    if (!recalled)
        SG_TRY(sg_step_remember(job, line, step, identity, error));
    if (!recalled && !is_last)
        SG_TRY(sg_checkpoint_policy_stop(job, 0, error));
    sg_call_tell(step, (sprague_event){.kind = SPRAGUE_STEP_ENDED});
    record(job, line, step);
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

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    const sg_job *job = state;
    json_object_update_new(call->result, json_pack("{s[] s{si si si}}", "steps", "counts", "proved",
                                                   0, "holds", 0, "refuted", 0));
    for (const sg_job_step *line = job->steps, *end = line + job->count; line < end; line++) {
        sg_call *step;
        sg_status status = make_step(call, line, &step, error);
        if (status == SG_OK)
            status = run_step(call, line->line, line + 1 == end, step, error);
        sprague_request_free(step);
        SG_TRY(sg_prefixed(status, error, "%s:%d: ", call->operands[0], line->line));
    }
    if (call->checkpoint && call->team.rank == 0)
        clear_checkpoints(call->checkpoint->folder, job);
    return SG_OK;
}

static const sprague_parameter parameters[] = {
    {"force", SPRAGUE_SWITCH, .help = "let every step replace an existing output"},
    {0},
};

const sg_operation sg_run_operation = {
    .about =
        {.name = "run",
         .operands = "FILE.job",
         .summary = "run the commands of a job file",
         .details =
             "A job has one command a line, with # comments, quotes, and \\ to continue a line.\n"
             "It is checked before any work, and steps whose output is complete are not redone.\n\n"
             "example: sprague run jobs/default.job",
         .least_operands = 1,
         .most_operands = 1},
    .parameters = {parameters,
                   sg_limit_parameters}, /* all but --dry-run: a step may read the one before */
    .state_size = sizeof(sg_job),
    .prepare = prepare,
    .execute = execute,
};
