/* Each heap depends on those just before it, so every rank computes the whole sequence. What ranks
 * and threads share is the work of the sinks, which is usually the larger part. */
#include "engine/solvers/heap/subtraction/subtraction.h"

#include "engine/solvers/heap/subtraction/stream.h"
#include "engine/solvers/pace.h"

enum { FIRST_STEP = 64, BATCH = 1 << 20, PIECE = 1 << 15 };

typedef struct {
    const sg_plan *plan;
    const sg_team *team;
    sg_stream stream;
    uint64_t step;
} window;

static sg_stream stream_for(const sg_plan *plan)
{
    return sg_stream_for(plan->parameters, &plan->request, sg_min(BATCH, plan->space.count));
}

static bool plan_window(sg_plan *plan, const sg_team *team)
{
    (void)team;
    sg_stream stream = stream_for(plan);
    plan->bytes_per_rank = sg_stream_bytes(&stream);
    return !plan->request.depth;
}

static sg_status open_window(const sg_plan *plan, const sg_team *team, sg_arena *arena,
                             void **state, sg_error *error)
{
    window *w;
    SG_NEW(arena, w, 1, error);
    *w = (window){plan, team, stream_for(plan), FIRST_STEP};
    *state = w;
    return sg_stream_open(&w->stream, arena, error);
}

/* This rank's heaps of a batch. */
typedef struct {
    const window *solver;
    const sg_sink *sink;
    const uint8_t *values;
    uint64_t first, count;
} share;

static sg_status push_piece(void *context, uint64_t piece, int thread, sg_error *error)
{
    const share *mine = context;
    const sg_stream *stream = &mine->solver->stream;
    uint64_t offset = piece * PIECE, count = sg_min(PIECE, mine->count - offset);
    const uint8_t *values = mine->values + offset * stream->width;
    uint8_t is_p[PIECE];
    if (stream->outcomes) {
        for (uint64_t i = 0; i < count; i++)
            is_p[i] = values[i] == 0;
        values = is_p;
    }
    return sg_sink_push_range(mine->sink, &mine->solver->plan->layout, 0, mine->first + offset,
                              count, values, stream->width, thread, error);
}

static sg_status solve_batch(window *w, const sg_sink *sink, uint64_t count, sg_error *error)
{
    const sg_team *team = w->team;
    uint64_t begin = sg_share_start(count, team->rank, team->ranks);
    uint64_t end = sg_share_start(count, team->rank + 1, team->ranks);
    share mine = {w, sink, NULL, w->stream.done + begin, end - begin};
    mine.values = sg_stream_advance(&w->stream, count) + begin * w->stream.width;
    return sg_team_for(team, sg_divide_up(mine.count, PIECE), push_piece, &mine, error);
}

static sg_status step_window(void *state, const sg_sink *sink, sg_progress *progress,
                             sg_error *error)
{
    window *w = state;
    double began = sg_seconds();
    uint64_t total = w->plan->space.count, end = sg_min(w->stream.done + w->step, total);
    sg_status status = SG_OK;
    while (status == SG_OK && w->stream.done < end)
        status = solve_batch(w, sink, sg_min(w->stream.room, end - w->stream.done), error);
    w->step = sg_pace(w->team, w->step, began);
    *progress = (sg_progress){end, total, "heaps", end == total};
    return status;
}

static void serialize_window(void *state, sg_archive *archive)
{
    window *w = state;
    sg_archive_common(archive, "window/step", &w->step, sizeof w->step);
    sg_stream_serialize(&w->stream, "window/values", archive);
}

const sg_solver sg_subtraction_solver = {"window",    plan_window,      open_window,
                                         step_window, serialize_window, NULL};
