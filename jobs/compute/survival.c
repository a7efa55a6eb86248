#include "jobs/compute/survival.h"

#include "engine/base/number.h"
#include "engine/store/checkpoint/checkpoint.h"
#include "engine/store/record.h"
#include "jobs/compute/identity.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>

static const double usual_interval = 300, saves_to_an_interval = 40;
static const double cautious_disk_rate = 100e6; /* bytes a second, until a save has been timed */

/* The one mutable global: a signal handler can reach nothing else. */
static atomic_int signalled;

static void note_signal(int number)
{
    signalled = number;
}

/* A second Ctrl-C ends the program at once. Schedulers repeat the other two. */
static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGUSR1, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    action.sa_flags |= (int)SA_RESETHAND;
    sigaction(SIGINT, &action, NULL);
}

static sg_status read_duration(const sg_call *call, const char *name, double *seconds,
                               sg_error *error)
{
    const char *text = sg_call_flag(call, name);
    if (text && !sg_call_flag(call, "checkpoint"))
        return sg_fail(error, SG_BAD_INPUT, "--%s needs --checkpoint DIR, to keep the work in",
                       name);
    if (text && sg_parse_duration(text, seconds, error) != SG_OK) {
        sg_error_prefix(error, "--%s: ", name);
        return SG_BAD_INPUT;
    }
    return SG_OK;
}

sg_status sg_survival_begin_call(sg_call *call, sg_error *error)
{
    double interval, limit = INFINITY;
    SG_TRY(read_duration(call, "checkpoint-every", &interval, error));
    SG_TRY(read_duration(call, "time-limit", &limit, error));
    call->deadline = fmin(call->deadline, call->began + limit);
    const char *folder = sg_call_flag(call, "checkpoint");
    if (folder && !*folder)
        return sg_fail(error, SG_BAD_INPUT, "--checkpoint needs the name of a folder");
    if (!folder || call->rehearsal || sg_call_flag(call, "dry-run"))
        return SG_OK;
    catch_signals();
    call->checkpoint = sg_arena_take(&call->arena, 1, sizeof *call->checkpoint, error);
    SG_TRY(sg_team_agree(&call->team, call->checkpoint ? SG_OK : SG_NO_MEMORY, error));
    return sg_checkpoint_open(call->checkpoint, folder, &call->team, &call->arena, error);
}

/* A command that computed nothing has not seen whose the checkpoints are. */
void sg_survival_end_call(const sg_call *call)
{
    if (call->checkpoint && call->checkpoint->latest.stage > 0 && call->team.rank == 0)
        sg_folder_clear(call->checkpoint->folder);
}

void sg_survival_discard(sg_call *call, const sg_game *game)
{
    json_t *identity;
    if (call->checkpoint && call->team.rank == 0 &&
        sg_call_identity(call, game, &identity, &(sg_error){0}) == SG_OK)
        sg_checkpoint_discard(call->checkpoint, identity);
}

sg_status sg_survival_recognise(sg_call *call, const sg_plan *plan, sg_error *error)
{
    if (!call->checkpoint)
        return SG_OK;
    sg_run run;
    sg_survival survival;
    SG_TRY(sg_run_open(&run, plan, &call->team, NULL, &call->arena, error));
    sg_status status = sg_survival_resume(&survival, call, &run, error);
    if (status != SG_OK || call->checkpoint->sound == 0)
        call->checkpoint->latest.stage = 0;
    return status == SG_BAD_INPUT ? SG_OK : status;
}

sg_status sg_survival_resume(sg_survival *survival, sg_call *call, sg_run *run, sg_error *error)
{
    *survival = (sg_survival){.call = call, .interval = -1};
    sg_checkpoint *checkpoint = call->checkpoint;
    if (!checkpoint)
        return SG_OK;
    SG_TRY(read_duration(call, "checkpoint-every", &survival->interval, error));
    /* The first run's game stands for the command's; later ones follow from it. */
    sg_status status = SG_OK;
    if (!call->identity)
        status = sg_call_identity(call, run->plan->request.game, &call->identity, error);
    SG_TRY(sg_team_agree(&call->team, status, error));

    double began = sg_seconds();
    sg_buffer damage = {0};
    status = sg_checkpoint_restore(checkpoint, call->identity, run, &damage, error);
    if (call->team.rank == 0)
        fputs(sg_buffer_text(&damage), stderr);
    if (status == SG_OK && checkpoint->sound > 0)
        sg_call_say(call, "restored checkpoint %" PRIu64 " from %s: %" PRIu64 " bytes in %.4f s",
                    checkpoint->sound, checkpoint->folder, checkpoint->bytes, sg_seconds() - began);
    else if (status == SG_OK && damage.size > 0)
        sg_call_say(call, "no sound checkpoint is left, so the work begins again");
    sg_buffer_release(&damage);
    survival->last_step = survival->last_save = sg_seconds();
    return status;
}

bool sg_survival_must_stop(const sg_call *call, double margin)
{
    uint64_t stop = call->checkpoint && (signalled || sg_seconds() + margin >= call->deadline);
    sg_team_reduce(&call->team, SG_OR, &stop, 1);
    return stop;
}

static bool save_is_due(const sg_survival *survival)
{
    double interval = survival->interval >= 0
                          ? survival->interval
                          : fmax(usual_interval, saves_to_an_interval * survival->save_seconds);
    uint64_t due = sg_seconds() - survival->last_save >= interval;
    sg_team_reduce(&survival->call->team, SG_OR, &due, 1);
    return due;
}

/* Time for another step, which may be twice as long, and for a save, twice over. */
static double margin_for(const sg_survival *survival, const sg_run *run)
{
    double state = (double)run->plan->bytes_per_rank * run->team->ranks;
    double save = survival->save_seconds > 0 ? survival->save_seconds : state / cautious_disk_rate;
    double quarter = (survival->call->deadline - survival->call->began) / 4;
    return 2 * survival->step_seconds + fmin(2 * save, fmax(quarter, 2 * survival->save_seconds));
}

sg_status sg_survival_after_step(sg_survival *survival, sg_run *run, sg_error *error)
{
    sg_call *call = survival->call;
    sg_checkpoint *checkpoint = call->checkpoint;
    if (!checkpoint || run->progress.finished)
        return SG_OK;
    double now = sg_seconds();
    survival->step_seconds = fmax(survival->step_seconds, now - survival->last_step);
    survival->last_step = now;
    bool stop = sg_survival_must_stop(call, margin_for(survival, run));
    if (!stop && !save_is_due(survival))
        return SG_OK;

    SG_TRY(sg_checkpoint_save(checkpoint, call->identity, run, error));
    survival->last_step = survival->last_save = sg_seconds();
    survival->save_seconds = survival->last_save - now;
    sg_call_say(call, "saved checkpoint %" PRIu64 " in %s: %" PRIu64 " bytes in %.4f s",
                checkpoint->sound, checkpoint->folder, checkpoint->bytes, survival->save_seconds);
    return stop ? sg_fail(error, SG_INTERRUPTED, "stopped") : SG_OK;
}
