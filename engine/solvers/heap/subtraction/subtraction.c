/* Each heap depends on those just before it, so every rank computes the whole sequence. What ranks
 * and threads share is the work of the sinks, which is usually the larger part. */
#include "engine/solvers/heap/subtraction/subtraction.h"

#include "engine/solvers/heap/subtraction/stream.h"

enum { BATCH = 1 << 20 };

static sg_stream stream_for(const sg_plan *plan)
{
    return sg_stream_for(plan->parameters, &plan->request, sg_min(BATCH, plan->space.count));
}

static bool plan_subtraction(sg_plan *plan, const sg_team *team)
{
    (void)team;
    sg_stream stream = stream_for(plan);
    plan->bytes_per_rank = sg_stream_bytes(&stream);
    return !plan->request.depth;
}

static sg_status open_subtraction(sg_run *run, sg_error *error)
{
    sg_stream *stream;
    SG_NEW(run->arena, stream, 1, error);
    *stream = stream_for(run->plan);
    run->state = stream;
    return sg_stream_open(stream, run->arena, error);
}

static sg_status step_subtraction(sg_run *run, sg_error *error)
{
    sg_stream *stream = run->state;
    uint64_t states = stream->rules->states, total = run->plan->space.count / states;
    uint64_t end = sg_min(stream->done + run->budget, total);
    run->progress = (sg_progress){end, total, "heaps", end == total};
    while (stream->done < end) {
        uint64_t heaps = sg_min(stream->room, end - stream->done);
        sg_share batch = sg_run_cells(run, stream->done * states, heaps * states);
        SG_TRY(sg_share_push_array(batch, 0, sg_stream_advance(stream, heaps), stream->width,
                                   stream->outcomes ? SG_AS_OUTCOMES : SG_AS_STORED, error));
    }
    return SG_OK;
}

static void serialize_subtraction(void *state, sg_archive *archive)
{
    sg_stream_serialize(state, "window/values", archive);
}

const sg_solver sg_subtraction_solver = {
    "window",         plan_subtraction,      open_subtraction,
    step_subtraction, serialize_subtraction, .first_budget = 64};
