#include "jobs/solve_graphs.h"

#include "analysis/census/census.h"
#include "analysis/placement.h"
#include "jobs/compute/compute.h"
#include "jobs/compute/memory.h"
#include "jobs/compute/survival.h"
#include "jobs/input/request.h"
#include "jobs/output/output.h"
#include "jobs/steps/rehearsal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static sg_status keep_table(void *output, const sg_plan *plan, sg_sink *chain, sg_error *error)
{
    return sg_output_table(output, &plan->layout, &plan->space, chain, error);
}

static sg_status prepare_placing(sg_call *call, const sg_game *game, sg_output *output,
                                 sg_placing **placing, sg_error *error)
{
    sg_request request;
    uint64_t memory;
    SG_TRY(sg_memory_limit(call, &memory, error));
    SG_TRY(sg_call_request(call, game, &request, error));
    SG_NEW(&call->arena, *placing, 1, error);
    **placing = (sg_placing){.keep = sg_call_flag(call, "output") ? keep_table : NULL,
                             .context = output,
                             .memory = memory};
    return sg_placing_open(*placing, &request, &call->team, &call->arena, error);
}

sg_status sg_solve_placement(sg_call *call, const sg_game *game, sg_error *error)
{
    sg_placing *placing = NULL;
    sg_output output;
    SG_TRY(
        sg_team_agree(&call->team, prepare_placing(call, game, &output, &placing, error), error));
    SG_TRY(sg_output_open(&output, call, &placing->plan.request, NULL, error));
    if (output.reused)
        return SG_OK;
    SG_TRY(sg_compute(call, &placing->plan, NULL, NULL, error));
    sg_placing_report(placing, call->result);
    return sg_output_commit(&output, error);
}

typedef struct {
    sg_call *call;
    sg_graph_stream *stream;
    sg_census census;
    sg_request request; /* without a game, so that no one graph is stored */
    const char *specification;
    sg_output output;
} census_job;

static sg_status next_batch(void *context, sg_lines *batch, sg_error *error)
{
    census_job *job = context;
    return sg_graph_stream_next(job->call, job->stream, batch, error);
}

static sg_status prepare_census(sg_call *call, sg_graph_stream *stream, census_job **made,
                                sg_error *error)
{
    uint64_t memory;
    SG_TRY(sg_memory_limit(call, &memory, error));
    SG_NEW(&call->arena, *made, 1, error);
    census_job *job = *made;
    *job = (census_job){
        call, stream, .census = {stream->name, stream->options, next_batch, job, .memory = memory}};
    SG_TRY(sg_call_request(call, NULL, &job->request, error));
    return sg_call_specification(call, call->operands[0], &job->specification, error);
}

static json_t *stream_identity(const sg_census *census)
{
    return json_pack("{so}", "graphs_digest", sg_json_checksum(census->at.digest));
}

/* A stream is known only at its end. An output that exists will be reported or refused, so the
 * stream is then read without being solved. */
static sg_status open_output(census_job *job, sg_error *error)
{
    sg_call *call = job->call;
    const char *path = sg_call_flag(call, "output");
    uint64_t exists = path && !sg_call_flag(call, "force") && access(path, F_OK) == 0;
    sg_team_broadcast(&call->team, 0, &exists, sizeof exists);
    if (!exists)
        return sg_output_open(&job->output, call, &job->request, NULL, error);
    SG_TRY(sg_survival_recognise(call, &job->census.plan, error));
    SG_TRY(sg_census_skip(&job->census, UINT64_MAX, error));
    SG_TRY(sg_output_open(&job->output, call, &job->request, stream_identity(&job->census), error));
    return job->output.reused ? SG_OK
                              : sg_fail(error, SG_BAD_INPUT,
                                        "%.300s holds no result; add --force to replace it", path);
}

static void close_spool(void *file)
{
    fclose(file);
}

/* The file has no name once it is open, so nothing is left behind. */
static sg_status open_spool(census_job *job, sg_error *error)
{
    if (!job->output.path || job->call->team.rank != 0)
        return SG_OK;
    char *name = sg_arena_print(&job->call->arena, error, "%s.XXXXXX", job->output.path);
    if (!name)
        return SG_NO_MEMORY;
    int descriptor = mkstemp(name);
    if (descriptor >= 0 && unlink(name) == 0)
        job->census.spool = fdopen(descriptor, "w+b");
    if (!job->census.spool)
        return sg_fail(error, SG_SYSTEM, "cannot write beside %.300s: %s", job->output.path,
                       strerror(errno));
    return sg_arena_defer(&job->call->arena, close_spool, job->census.spool, error);
}

static sg_status store_census(census_job *job, sg_error *error)
{
    if (!job->output.path)
        return SG_OK;
    sg_sink head = {0};
    json_object_update_new(job->output.request, stream_identity(&job->census));
    SG_TRY(sg_output_table(&job->output, &job->census.plan.layout, NULL, &head, error));
    sg_status status = job->census.spool ? sg_census_replay(&job->census, head.next, error) : SG_OK;
    SG_TRY(sg_team_agree(&job->call->team, status, error));
    return sg_output_commit(&job->output, error);
}

sg_status sg_solve_census(sg_call *call, sg_graph_stream *stream, sg_error *error)
{
    census_job *job = NULL;
    SG_TRY(sg_team_agree(&call->team, prepare_census(call, stream, &job, error), error));
    sg_census *census = &job->census;
    SG_TRY(sg_census_open(census, job->specification, &job->request, &call->team, &call->arena,
                          error));
    json_object_set_new(call->result, "game", json_string(census->plan.request.game->canonical));
    SG_TRY(sg_rehearsal_ends(call, error));
    SG_TRY(open_output(job, error));
    if (job->output.reused)
        return SG_OK;
    SG_TRY(sg_team_agree(&call->team, open_spool(job, error), error));
    SG_TRY(sg_compute(call, &census->plan, NULL, NULL, error));
    sg_call_say(call, "read %s: %" PRIu64 " graphs", stream->name, census->at.graphs);
    sg_census_report(census, call->result);
    return store_census(job, error);
}
