#include "engine/solvers/driver.h"

sg_status sg_run_open(sg_run *run, const sg_plan *plan, const sg_team *team, const sg_sink *sinks,
                      sg_arena *arena, sg_error *error)
{
    *run = (sg_run){.plan = plan, .team = team, .sinks = sinks};
    return sg_team_agree(team, plan->solver->open(plan, team, arena, &run->state, error), error);
}

sg_status sg_run_step(sg_run *run, sg_error *error)
{
    sg_status status = run->plan->solver->step(run->state, run->sinks, &run->progress, error);
    return sg_team_agree(run->team, status, error);
}

sg_status sg_run_serialize(sg_run *run, sg_archive *archive, sg_error *error)
{
    run->plan->solver->serialize(run->state, archive);
    for (const sg_sink *sink = run->sinks; sink; sink = sink->next)
        sink->serialize(sink->state, archive);
    if (archive->status != SG_OK)
        *error = archive->error;
    return sg_team_agree(run->team, archive->status, error);
}

sg_status sg_run_to_end(sg_run *run, const sg_watcher *watcher, json_t *findings, sg_error *error)
{
    while (!run->progress.finished) {
        SG_TRY(sg_run_step(run, error));
        if (watcher)
            SG_TRY(
                sg_team_agree(run->team, watcher->after_step(watcher->context, run, error), error));
    }
    SG_TRY(sg_sink_finish(run->sinks, run->team, error));
    if (findings && run->plan->solver->report)
        run->plan->solver->report(run->state, findings);
    return SG_OK;
}

sg_status sg_drive(const sg_plan *plan, const sg_team *team, const sg_sink *sinks,
                   const sg_watcher *watcher, json_t *findings, sg_error *error)
{
    sg_arena arena = {0};
    sg_run run;
    sg_status status = sg_run_open(&run, plan, team, sinks, &arena, error);
    if (status == SG_OK)
        status = sg_run_to_end(&run, watcher, findings, error);
    sg_arena_release(&arena);
    return status;
}
