#include "jobs/api/compute/limits.h"

#include "engine/base/number.h"
#include "engine/store/checkpoint/checkpoint.h"
#include "jobs/api/compute/memory.h"
#include "jobs/api/estimate/sample.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Work that is to be saved has a moment in which to reach a step that can be. */
static const double grace = 0.5, least_seconds = 1;

static const double most_seconds_to_leave = 5, seconds_before_showing = 0.5, late_step = 2;

static bool saves(const sg_call *call)
{
    return sg_call_text(call, "checkpoint") && !sg_call_text(call, "dry-run");
}

static void tell(sg_call *call, sg_progress progress)
{
    call->shows_progress = true;
    sg_call_tell(call, (sprague_event){SPRAGUE_PROGRESS, .text = progress.unit,
                                       .done = progress.done, .total = progress.total});
}

/* Within a step, the run's own count stands, and this one follows its unit. */
static void show(void *context, sg_progress within)
{
    sg_call *call = context;
    sg_progress progress = call->of_step;
    if (!progress.unit) {
        tell(call, within);
        return;
    }
    char unit[128];
    if (within.total > 0)
        snprintf(unit, sizeof unit, "%s, now at %.0f%% of %" PRIu64 " %s", progress.unit,
                 100 * (double)within.done / (double)within.total, within.total, within.unit);
    else
        snprintf(unit, sizeof unit, "%s, now at %" PRIu64 " %s", progress.unit, within.done,
                 within.unit);
    progress.unit = unit;
    tell(call, progress);
}

void sg_limits_set_clock(sg_call *call)
{
    sg_quota *quota = &call->quota;
    const sg_setting *limit = saves(call) ? sg_call_setting(call, "time-limit", 0) : NULL;
    double stop = call->job ? call->job->quota.stop : INFINITY;
    if (limit)
        stop = fmin(stop,
                    call->began + limit->seconds - fmin(limit->seconds / 8, most_seconds_to_leave));
    quota->stop = call->sample ? call->sample->stop : fmax(stop, call->began + least_seconds);
    quota->cancelled = &call->context->cancelled;
    quota->grace = saves(call) ? grace : 0;
    quota->show = show;
    quota->context = call;
    quota->next_shown = sg_seconds() + seconds_before_showing;
}

void sg_limits_show_step(sg_call *call, sg_progress progress)
{
    call->quota.next_shown = sg_seconds() + late_step;
    call->of_step = progress;
    tell(call, progress);
}

void sg_limits_end_progress(sg_call *call)
{
    call->shows_progress = false;
    call->of_step.unit = NULL;
    call->quota.next_shown = sg_seconds() + seconds_before_showing;
    sg_call_tell(call, (sprague_event){.kind = SPRAGUE_PROGRESS_END});
}

static void add_limit(const sg_call *call, sg_error *error)
{
    sg_error cause = *error;
    bool is_saved = call->checkpoint && call->checkpoint->sound > 0;
    sg_error_set(error, "%.360s; a rank may use %s, so ask for less or raise --memory%s",
                 cause.text, sg_size_text(call->memory).text,
                 is_saved ? ", and the same request then continues from its checkpoint" : "");
}

sg_status sg_limits_explain(const sg_call *call, sg_status status, sg_error *error)
{
    if (status == SG_NO_MEMORY && sg_memory_refused(call) > 0 && !strstr(error->text, "--memory"))
        add_limit(call, error);
    if (status == SG_STOPPED && call->quota.has_left_item)
        sg_call_say(call, "a game in hand cannot be saved, and will begin again");
    if (status != SG_CANCELLED || !saves(call))
        return status;
    sg_call_say(call, "this part of the work cannot be saved, and will begin again");
    return sg_fail(error, SG_STOPPED, "stopped; the same request continues");
}
