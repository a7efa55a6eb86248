#include "jobs/api/solve_graphs.h"

#include "analysis/census/census.h"
#include "jobs/api/compute/checkpoint_policy.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/compute/memory.h"
#include "jobs/api/estimate/sample.h"
#include "jobs/api/input/defined_game.h"
#include "jobs/api/input/request.h"
#include "jobs/api/output/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static sg_status keep_table(void *call, const sg_plan *plan, sg_sink *chain, sg_error *error)
{
    return sg_output_table(call, plan, &plan->space, chain, error);
}

static sg_status open_placing(sg_call *call, const sg_game *game, sg_placement_run **placement_run,
                              sg_error *error)
{
    sg_request request;
    uint64_t memory = sg_memory_spare(call);
    SG_TRY(sg_call_request(call, game, &request, error));
    request.memory = memory;
    SG_NEW(&call->arena, *placement_run, 1, error);
    **placement_run = (sg_placement_run){.keep = sg_output_wants_table(call) ? keep_table : NULL,
                                         .context = call};
    return sg_placement_open(*placement_run, &request, &call->team, &call->arena, error);
}

sg_status sg_solve_placement_prepare(sg_call *call, const sg_game *game,
                                     sg_placement_run **placement_run, sg_error *error)
{
    SG_TRY(sg_team_agree(&call->team, open_placing(call, game, placement_run, error), error));
    call->plan = &(*placement_run)->plan;
    return sg_output_prepare(call, &call->plan->request, NULL, error);
}

sg_status sg_solve_placement(sg_call *call, const sg_placement_run *placement_run, sg_error *error)
{
    SG_TRY(sg_compute(call, &placement_run->plan, NULL, NULL, error));
    sg_placement_report(placement_run, call->result);
    return SG_OK;
}

struct sg_census_job {
    sg_call *call;
    sg_graph_stream *stream;
    sg_census census;
    sg_request request; /* without a game, so that no one graph is stored */
    const char *specification;
    bool output_exists;
};

static sg_status next_batch(void *context, sg_lines *batch, sg_error *error)
{
    sg_census_job *job = context;
    return sg_graph_stream_next(job->call, job->stream, batch, error);
}

static sg_status open_job(sg_call *call, sg_graph_stream *stream, sg_census_job **made,
                          sg_error *error)
{
    uint64_t memory = sg_memory_spare(call) / (uint64_t)call->team.threads + 1;
    SG_NEW(&call->arena, *made, 1, error);
    sg_census_job *job = *made;
    *job = (sg_census_job){
        call, stream,
        .census = {stream->name,
                   stream->options,
                   {.script = call->script, .callbacks = sg_call_callbacks(call)},
                   next_batch,
                   job,
                   .most_extremal = (uint64_t)sg_call_integer(call, "extremal", 0)}};
    SG_TRY(sg_call_request(call, NULL, &job->request, error));
    job->request.memory = memory;
    return sg_call_specification(call, call->operands[0], &job->specification, error);
}

static json_t *stream_identity(const sg_census *census)
{
    return json_pack("{so so*}", "graphs_digest", sg_json_checksum(census->at.digest), "extremal",
                     census->extremal ? sg_json_count(census->most_extremal) : NULL);
}

/* A stream is known only at its end. An output that exists will be reported or refused, so the
 * stream is then read without being solved. */
static sg_status reuse_output(sg_census_job *job, sg_error *error)
{
    sg_call *call = job->call;
    SG_TRY(sg_checkpoint_policy_recognise(call, &job->census.plan, error));
    SG_TRY(sg_census_skip(&job->census, UINT64_MAX, error));
    SG_TRY(sg_output_prepare(call, &job->request, stream_identity(&job->census), error));
    if (!sg_output_is_reused(call))
        return sg_fail(error, SG_BAD_INPUT, "%.300s holds no result; add --force to replace it",
                       call->output->path);
    return sg_output_begin(call, error);
}

static void close_spool(void *file)
{
    fclose(file);
}

/* The file has no name once it is open, so nothing is left behind. A sample's is in memory. */
static sg_status open_spool(sg_census_job *job, sg_error *error)
{
    const sg_output *output = job->call->output;
    if (!sg_output_wants_table(job->call) || job->call->team.rank != 0)
        return SG_OK;
    const char *folder = getenv("TMPDIR");
    char *name = output ? sg_arena_print(&job->call->arena, error, "%s.XXXXXX", output->path)
                        : sg_arena_print(&job->call->arena, error, "%s/sprague.XXXXXX",
                                         folder && *folder ? folder : P_tmpdir);
    if (!name)
        return SG_NO_MEMORY;
    int descriptor = job->call->sample ? memfd_create("census", MFD_CLOEXEC) : mkstemp(name);
    if (descriptor >= 0 && (job->call->sample || unlink(name) == 0))
        job->census.spool = fdopen(descriptor, "w+b");
    if (!job->census.spool)
        return sg_fail(error, SG_SYSTEM, "cannot write beside %.300s: %s",
                       output ? output->path : name, strerror(errno));
    return sg_arena_defer(&job->call->arena, close_spool, job->census.spool, error);
}

static sg_status store_census(sg_call *call, sg_census *census, sg_error *error)
{
    sg_sink head = {0};
    if (call->output)
        json_object_update_new(call->output->request, stream_identity(census));
    SG_TRY(sg_output_table(call, &census->plan, NULL, &head, error));
    SG_TRY(sg_team_agree(
        &call->team, census->spool ? sg_census_replay(census, head.next, error) : SG_OK, error));
    return sg_sink_finish(head.next, &call->team, error);
}

/* For a dry run, from the share of the file that the first batch is. A sample takes the first
 * graphs, and the last sample all of them. */
static void count_items(sg_call *call, sg_census_job *job)
{
    const sg_sample *sample = call->sample;
    if (sample) {
        call->items = sample->size;
        job->census.most_graphs = sample->size < sample->whole->items ? sample->size : 0;
    } else if (sg_call_text(call, "dry-run")) {
        double share = call->team.rank == 0 ? sg_source_share_read(job->stream->source) : 0;
        call->items =
            share > 0 ? (uint64_t)((double)sg_census_graphs_read(&job->census) / share) : 0;
        sg_team_broadcast(&call->team, 0, &call->items, sizeof call->items);
    }
}

sg_status sg_solve_census_prepare(sg_call *call, sg_graph_stream *stream, sg_census_job **made,
                                  sg_error *error)
{
    SG_TRY(sg_team_agree(&call->team, open_job(call, stream, made, error), error));
    sg_census_job *job = *made;
    SG_TRY(sg_census_open(&job->census, job->specification, &job->request, &call->team,
                          &call->arena, error));
    call->plan = &job->census.plan;
    count_items(call, job);
    json_object_set_new(call->result, "game", json_string(call->plan->request.game->canonical));
    const char *path = sg_call_text(call, "output");
    job->output_exists =
        path && !call->sample && !sg_call_text(call, "force") && access(path, F_OK) == 0;
    sg_team_broadcast(&call->team, 0, &job->output_exists, sizeof job->output_exists);
    return job->output_exists ? SG_OK : sg_output_prepare(call, &job->request, NULL, error);
}

sg_status sg_solve_census(sg_call *call, sg_census_job *job, sg_error *error)
{
    sg_census *census = &job->census;
    if (job->output_exists)
        return reuse_output(job, error);
    SG_TRY(sg_team_agree(&call->team, open_spool(job, error), error));
    SG_TRY(sg_compute(call, &census->plan, NULL, NULL, error));
    sg_call_say(call, "read %s: %" PRIu64 " graphs", job->stream->name, census->at.graphs);
    sg_census_report(census, call->result);
    return sg_output_wants_table(call) ? store_census(call, census, error) : SG_OK;
}
