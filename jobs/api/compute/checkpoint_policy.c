#include "jobs/api/compute/checkpoint_policy.h"

#include "engine/base/number.h"
#include "engine/store/checkpoint/standing.h"
#include "jobs/api/compute/identity.h"
#include "jobs/api/status.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const double usual_interval = 300, saves_to_an_interval = 40;
static const double cautious_disk_rate = 100e6; /* bytes a second, until a save has been timed */

/* A step that is under way when the work must stop is waited for this long, or as long as the
 * unsaved work before it took. */
static const double least_patience = 1;

/* Where the work is at risk, it is saved early if that adds no more than a tenth to its time. */
static const double saves_to_a_short_interval = 10, shortest_interval = 0.05;

static const double seconds_between_postings = 1;

static double duration_of(const sg_call *call, const char *name, double fallback)
{
    const sg_setting *setting = sg_call_setting(call, name, 0);
    return setting ? setting->seconds : fallback;
}

sg_status sg_checkpoint_policy_check(const sg_call *call, sg_error *error)
{
    const char *folder = sg_call_text(call, "checkpoint");
    const char *timed = sg_call_text(call, "checkpoint-every") ? "checkpoint-every" : "time-limit";
    if (!folder && sg_call_text(call, timed) && !call->operation->ends_undecided)
        return sg_fail(error, SG_BAD_INPUT, "--%s needs --checkpoint DIR, to keep the work in",
                       timed);
    if (folder && !*folder)
        return sg_fail(error, SG_BAD_INPUT, "--checkpoint needs the name of a folder");
    return SG_OK;
}

sg_status sg_checkpoint_policy_begin(sg_call *call, sg_error *error)
{
    const char *folder = sg_call_text(call, "checkpoint");
    call->deadline = fmin(call->deadline, call->began + duration_of(call, "time-limit", INFINITY));
    if (!folder || sg_call_text(call, "dry-run"))
        return SG_OK;
    SG_NEW_AGREED(&call->team, &call->arena, call->checkpoint, 1, error);
    SG_TRY(sg_checkpoint_open(call->checkpoint, folder, &call->team, &call->arena, error));
    if (call->team.rank == 0) /* a killed run leaves its own */
        sg_standing_post(call->checkpoint, NULL);
    return SG_OK;
}

/* A call that computed nothing has not seen whose the checkpoints are. */
void sg_checkpoint_policy_end(const sg_call *call)
{
    if (call->checkpoint && call->checkpoint->latest.stage > 0 && call->team.rank == 0)
        sg_folder_clear(call->checkpoint->folder);
}

void sg_checkpoint_policy_discard(sg_call *call, const sg_game *game)
{
    json_t *identity;
    if (call->checkpoint && call->team.rank == 0 &&
        sg_call_identity(call, game, &identity, &(sg_error){0}) == SG_OK)
        sg_checkpoint_discard(call->checkpoint, identity);
}

sg_status sg_checkpoint_policy_recognise(sg_call *call, const sg_plan *plan, sg_error *error)
{
    if (!call->checkpoint)
        return SG_OK;
    sg_run run;
    sg_checkpoint_policy policy;
    SG_TRY(sg_run_open(&run, plan, &call->team, NULL, &call->arena, error));
    sg_status status = sg_checkpoint_policy_resume(&policy, call, &run, error);
    if (status != SG_OK || call->checkpoint->sound == 0)
        call->checkpoint->latest.stage = 0;
    return status == SG_BAD_INPUT ? SG_OK : status;
}

sg_status sg_checkpoint_policy_resume(sg_checkpoint_policy *policy, sg_call *call, sg_run *run,
                                      sg_error *error)
{
    *policy =
        (sg_checkpoint_policy){.call = call, .interval = duration_of(call, "checkpoint-every", -1)};
    sg_checkpoint *checkpoint = call->checkpoint;
    if (!checkpoint)
        return SG_OK;

    /* The first run's game stands for the call's; later ones follow from it. */
    sg_status status = SG_OK;
    if (!call->identity)
        status = sg_call_identity(call, run->plan->request.game, &call->identity, error);
    SG_TRY(sg_team_agree(&call->team, status, error));

    double began = sg_seconds();
    SG_SCOPED_BUFFER damage = {0};
    status = sg_checkpoint_restore(checkpoint, call->identity, run, &damage, error);
    for (char *rest = damage.data, *line;
         call->team.rank == 0 && (line = strsep(&rest, "\n")) && *line;)
        sg_call_tell(call, (sprague_event){SPRAGUE_WARNING, .text = line});
    if (status == SG_OK && checkpoint->sound > 0)
        sg_call_say(call, "restored checkpoint %" PRIu64 " from %s: %" PRIu64 " bytes in %.4f s",
                    checkpoint->sound, checkpoint->folder, checkpoint->bytes, sg_seconds() - began);
    else if (status == SG_OK && damage.size > 0)
        sg_call_say(call, "no sound checkpoint is left, so the work begins again");
    policy->last_step = policy->last_save = sg_seconds();
    policy->peak = call->quota.held;
    call->quota.peak = policy->peak;
    call->quota.patience = least_patience;
    return status;
}

sg_status sg_checkpoint_policy_stop(const sg_call *call, double margin, sg_error *error)
{
    double now = sg_seconds();
    bool stop = sg_team_any(&call->team, call->context->cancelled ||
                                             (call->checkpoint && (now + margin >= call->deadline ||
                                                                   now >= call->quota.stop)));
    if (!stop)
        return SG_OK;
    return call->checkpoint
               ? sg_fail(error, SG_STOPPED, "stopped with a checkpoint; the same request continues")
               : sg_fail(error, SG_CANCELLED, "cancelled");
}

static double seconds_to_save(const sg_checkpoint_policy *policy, const sg_run *run)
{
    double state = (double)run->plan->bytes_per_rank * run->team->ranks;
    return policy->save_seconds > 0 ? policy->save_seconds : state / cautious_disk_rate;
}

/* A step that runs out of memory cannot be saved, and what grows may next grow by twice as much,
 * while it still holds the old. */
static bool nears_memory_limit(sg_checkpoint_policy *policy)
{
    const sg_quota *quota = &policy->call->quota;
    int64_t peak = quota->peak, growth = peak - policy->peak;
    policy->peak = peak;
    if (growth > policy->largest_growth)
        policy->largest_growth = growth;
    return (uint64_t)(peak + 3 * policy->largest_growth) > quota->bytes;
}

/* Nor can a run be saved after its last step, while its output is being written. */
static bool nears_output(sg_checkpoint_policy *policy, const sg_run *run)
{
    const sg_progress *progress = &run->progress;
    uint64_t stride = progress->done - sg_min(policy->done, progress->done);
    policy->done = progress->done;
    return policy->call->output && progress->total > 0 &&
           progress->total - progress->done <= 2 * stride;
}

static bool save_is_due(sg_checkpoint_policy *policy, const sg_run *run)
{
    double interval = policy->interval >= 0
                          ? policy->interval
                          : fmax(usual_interval, saves_to_an_interval * policy->save_seconds);
    if (run->plan->bytes_may_grow && nears_memory_limit(policy))
        interval = fmin(interval,
                        fmax(shortest_interval, saves_to_a_short_interval * policy->save_seconds));
    if (nears_output(policy, run))
        interval = fmin(interval, fmax(2 * least_patience,
                                       saves_to_a_short_interval * seconds_to_save(policy, run)));
    return sg_team_any(&policy->call->team, sg_seconds() - policy->last_save >= interval);
}

/* Time for another step, which may be twice as long, and for a save, twice over. */
static double margin_for(const sg_checkpoint_policy *policy, const sg_run *run)
{
    double saving = seconds_to_save(policy, run);
    double quarter = (policy->call->deadline - policy->call->began) / 4;
    return 2 * policy->step_seconds + fmin(2 * saving, fmax(quarter, 2 * policy->save_seconds));
}

static void post_progress(sg_checkpoint_policy *policy, double now)
{
    if (policy->call->team.rank != 0 || now < policy->next_posting)
        return;
    json_t *progress = sg_status_of_run(policy->call, &policy->pace);
    sg_standing_post(policy->call->checkpoint, progress);
    json_decref(progress);
    policy->next_posting = now + seconds_between_postings;
}

static sg_status save(sg_checkpoint_policy *policy, sg_run *run, sg_error *error)
{
    const sg_call *call = policy->call;
    call->checkpoint->progress = sg_status_of_run(call, &policy->pace);
    sg_status status = sg_checkpoint_save(call->checkpoint, call->identity, run, error);
    json_decref(call->checkpoint->progress);
    call->checkpoint->progress = NULL;
    return status;
}

sg_status sg_checkpoint_policy_after_step(sg_checkpoint_policy *policy, sg_run *run,
                                          sg_error *error)
{
    sg_call *call = policy->call;
    sg_checkpoint *checkpoint = call->checkpoint;
    if (!checkpoint) /* the driver agrees on the status */
        return sg_still_wanted(error);
    double now = sg_seconds();
    policy->step_seconds = fmax(policy->step_seconds, now - policy->last_step);
    policy->last_step = now;
    sg_pace_note(&policy->pace, run->progress, now);
    post_progress(policy, now);
    sg_error cause;
    sg_status stop = sg_checkpoint_policy_stop(call, margin_for(policy, run), &cause);
    call->quota.patience = fmax(least_patience, now - policy->last_save);
    if (stop == SG_OK && !save_is_due(policy, run))
        return SG_OK;

    call->quota.patience = INFINITY;
    SG_TRY(save(policy, run, error));
    policy->last_step = policy->last_save = sg_seconds();
    policy->save_seconds = policy->last_save - now;
    call->quota.patience = least_patience;
    sg_call_say(call, "saved checkpoint %" PRIu64 " in %s: %" PRIu64 " bytes in %.4f s",
                checkpoint->sound, checkpoint->folder, checkpoint->bytes, policy->save_seconds);
    if (stop != SG_OK)
        *error = cause;
    return stop;
}
