#include "engine/solvers/driver.h"

#include "engine/base/number.h"

#include <math.h>
#include <stdio.h>

/* A step should be long enough to hide its exchanges, and well under a few seconds. */
enum { QUICK_MILLISECONDS = 200, LATE_MILLISECONDS = 500, SLOW_MILLISECONDS = 1000 };

enum { CELLS_PUSHED_IN_A_STEP = 1 << 23 };

static uint64_t milliseconds_taken(const sg_run *run)
{
    return (uint64_t)fmax(1000 * (sg_seconds() - run->began), 0);
}

static uint64_t most_milliseconds_taken(const sg_run *run)
{
    return sg_team_max(run->team, milliseconds_taken(run));
}

bool sg_step_is_late(const sg_run *run)
{
    return milliseconds_taken(run) >= LATE_MILLISECONDS;
}

bool sg_step_is_late_anywhere(const sg_run *run)
{
    return most_milliseconds_taken(run) >= LATE_MILLISECONDS;
}

sg_status sg_step_push(const sg_run *run, sg_cell_source *source, const void *context,
                       uint64_t *pushed, sg_error *error)
{
    uint64_t count = sg_min(CELLS_PUSHED_IN_A_STEP, run->plan->space.count - *pushed);
    *pushed += count;
    return sg_share_push(sg_run_cells(run, *pushed - count, count), source, context, error);
}

sg_status sg_run_open(sg_run *run, const sg_plan *plan, const sg_team *team, const sg_sink *sinks,
                      sg_arena *arena, sg_error *error)
{
    const sg_solver *solver = plan->solver;
    *run = (sg_run){plan, team, sinks, plan->state, .budget = solver->first_budget, .arena = arena};
    sg_status status = solver->open ? solver->open(run, error) : SG_OK;
    return sg_team_agree(team, status, error);
}

sg_status sg_run_step(sg_run *run, sg_error *error)
{
    run->began = sg_seconds();
    SG_TRY(sg_team_agree(run->team, run->plan->solver->step(run, error), error));
    if (run->plan->solver->first_budget == 0 || run->progress.finished)
        return SG_OK;
    uint64_t milliseconds = most_milliseconds_taken(run);
    if (milliseconds > SLOW_MILLISECONDS)
        run->budget = sg_max(run->budget / 2, 1);
    else if (milliseconds < QUICK_MILLISECONDS)
        run->budget = sg_min(2 * run->budget, UINT64_C(1) << 60);
    return SG_OK;
}

/* Checkpoints of the first release have no budget, and begin again from the first. */
static void serialize_budget(sg_run *run, sg_archive *archive)
{
    char name[48];
    snprintf(name, sizeof name, "budget/%s", run->plan->solver->name);
    sg_archive optional = *archive;
    sg_archive_common(archive->restoring ? &optional : archive, name, &run->budget,
                      sizeof run->budget);
    run->budget = sg_team_min(run->team, run->budget);
}

static bool was_saved_by(const sg_solver *solver, const sg_team *team, sg_archive archive)
{
    char name[48], byte;
    snprintf(name, sizeof name, "%s/at", solver->name);
    return sg_team_min(team, sg_archive_common(&archive, name, &byte, sizeof byte));
}

static sg_status reopen_as_saved(sg_run *run, const sg_archive *archive, sg_error *error)
{
    const sg_plan *opened = run->plan;
    sg_plan plan = *opened;
    do
        if (!sg_plan_fall_back(&plan, run->team))
            return SG_OK;
    while (!was_saved_by(plan.solver, run->team, *archive));
    sg_plan *kept;
    SG_NEW_AGREED(run->team, run->arena, kept, 1, error);
    *kept = plan;
    sg_status status = sg_run_open(run, kept, run->team, run->sinks, run->arena, error);
    run->replaced = opened;
    return status;
}

sg_status sg_run_serialize(sg_run *run, sg_archive *archive, sg_error *error)
{
    if (archive->restoring)
        SG_TRY(reopen_as_saved(run, archive, error));
    serialize_budget(run, archive);
    run->plan->solver->serialize(run->state, archive);
    for (const sg_sink *sink = run->sinks; sink; sink = sink->next)
        if (sink->serialize)
            sink->serialize(sink->state, archive);
    if (archive->status != SG_OK)
        *error = archive->error;
    return sg_team_agree(run->team, archive->status, error);
}

sg_status sg_run_to_end(sg_run *run, const sg_watcher *watcher, json_t *findings, sg_error *error)
{
    while (!run->progress.finished) {
        SG_TRY(sg_run_step(run, error));
        for (const sg_sink *sink = run->sinks; sink; sink = sink->next)
            if (sink->after_step)
                SG_TRY(sg_team_agree(run->team, sink->after_step(sink->state, error), error));
        if (watcher)
            SG_TRY(
                sg_team_agree(run->team, watcher->after_step(watcher->context, run, error), error));
        else if (!run->progress.finished)
            SG_TRY(sg_team_agree(run->team, sg_show_progress(run->progress, error), error));
    }
    SG_TRY(sg_sink_finish(run->sinks, run->team, error));
    if (findings && run->plan->solver->report)
        run->plan->solver->report(run->state, findings);
    return SG_OK;
}

sg_status sg_drive(const sg_plan *plan, const sg_team *team, const sg_sink *sinks,
                   const sg_watcher *watcher, json_t *findings, sg_error *error)
{
    sg_run run;
    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_run_open(&run, plan, team, sinks, &arena, error));
    SG_TRY(sg_run_to_end(&run, watcher, findings, error));
    return sg_team_agree(team, sg_quota_check(error), error);
}

static sg_status begin_nested(sg_nested_run *nested, sg_error *error)
{
    sg_run *run = &nested->run;
    if (nested->is_running)
        return SG_OK;
    run->plan = run->replaced ? run->replaced : run->plan;
    run->replaced = NULL;
    sg_arena_release(&nested->arena);
    if (nested->prepare)
        SG_TRY(sg_team_agree(run->team, nested->prepare(nested->owner, error), error));
    nested->is_running = true;
    return sg_run_open(run, run->plan, run->team, run->sinks, &nested->arena, error);
}

sg_status sg_nested_step(sg_nested_run *nested, sg_run *outer, sg_error *error)
{
    SG_TRY(begin_nested(nested, error));
    SG_TRY(sg_run_step(&nested->run, error));
    outer->progress = nested->run.progress;
    outer->progress.finished = false;
    nested->is_running = !nested->run.progress.finished;
    return nested->is_running ? SG_OK : sg_run_to_end(&nested->run, NULL, nested->findings, error);
}

void sg_nested_serialize(sg_nested_run *nested, bool is_running, sg_archive *archive)
{
    sg_error error = archive->error;
    sg_status status = sg_team_agree(nested->run.team, archive->status, &error);
    if (status == SG_OK && is_running)
        status = begin_nested(nested, &error);
    if (status == SG_OK && is_running)
        status = sg_run_serialize(&nested->run, archive, &error);
    sg_archive_note(archive, status, &error);
}
