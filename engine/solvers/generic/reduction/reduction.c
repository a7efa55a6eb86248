#include "engine/solvers/generic/reduction/reduction.h"

#include "engine/solvers/driver.h"
#include "engine/table/local.h"

enum { PIECE = 1 << 12, STEP_CELLS = 1 << 24 };

typedef struct {
    const sg_plan *plan;
    const sg_team *team;
    const sg_sink *sink;
    sg_plan original;
    sg_local_table table;
    sg_run run;
    struct {
        uint64_t is_solved, pushed;
    } at;
    uint64_t first, end; /* this rank's cells in the step */
} image;

static sg_status plan_original(const sg_plan *plan, const sg_team *team, sg_arena *arena,
                               sg_plan *original, sg_error *error)
{
    const sg_reduction *reduction = plan->parameters;
    sg_request request = plan->request;
    request.game = reduction->original;
    request.bounds = reduction->bounds(plan->request.game, &plan->space.shape);
    return sg_plan_request(&request, team, arena, original, error);
}

static bool plan_image(sg_plan *plan, const sg_team *team)
{
    sg_arena arena = {0};
    sg_plan original;
    bool accepts = plan->layout.columns == 1 &&
                   plan_original(plan, team, &arena, &original, &(sg_error){0}) == SG_OK;
    if (accepts)
        plan->bytes_per_rank = sg_size_add(original.bytes_per_rank,
                                           sg_size_mul(original.space.count, sizeof(uint32_t)));
    sg_arena_release(&arena);
    return accepts;
}

static sg_status open_image(const sg_plan *plan, const sg_team *team, sg_arena *arena, void **state,
                            sg_error *error)
{
    image *m;
    SG_NEW(arena, m, 1, error);
    *m = (image){.plan = plan, .team = team};
    *state = m;
    SG_TRY(plan_original(plan, team, arena, &m->original, error));
    SG_TRY(sg_local_table_open(&m->table, &m->original.layout, team, arena, error));
    m->run = (sg_run){.plan = &m->original, .team = team, .sinks = &m->table.sink};
    return m->original.solver->open(&m->original, team, arena, &m->run.state, error);
}

static sg_status push_piece(void *state, uint64_t piece, int thread, sg_error *error)
{
    const image *m = state;
    const sg_reduction *reduction = m->plan->parameters;
    const sg_shape *box = &m->plan->space.shape;
    uint64_t first = m->first + piece * PIECE, count = sg_min(PIECE, m->end - first);
    uint32_t values[PIECE];
    int64_t point[SG_MAX_AXES], mapped[SG_MAX_AXES];
    sg_shape_cell(box, first, point);
    for (uint64_t i = 0; i < count; i++) {
        values[i] = reduction->map(m->plan->request.game, point, mapped)
                        ? m->table.values[0][sg_shape_index(&m->original.space.shape, mapped)]
                        : UINT32_MAX;
        sg_shape_advance(box, point);
    }
    return sg_sink_push_range(m->sink, &m->plan->layout, 0, first, count, values, sizeof *values,
                              thread, error);
}

static sg_status step_image(void *state, const sg_sink *sink, sg_progress *progress,
                            sg_error *error)
{
    image *m = state;
    const sg_team *team = m->team;
    if (!m->at.is_solved) {
        SG_TRY(sg_run_step(&m->run, error));
        *progress = m->run.progress;
        progress->finished = false;
        m->at.is_solved = m->run.progress.finished;
        return m->at.is_solved ? sg_run_to_end(&m->run, NULL, NULL, error) : SG_OK;
    }
    uint64_t total = m->plan->space.count, count = sg_min(STEP_CELLS, total - m->at.pushed);
    m->sink = sink;
    m->first = m->at.pushed + sg_share_start(count, team->rank, team->ranks);
    m->end = m->at.pushed + sg_share_start(count, team->rank + 1, team->ranks);
    m->at.pushed += count;
    *progress = (sg_progress){m->at.pushed, total, "positions", m->at.pushed == total};
    return sg_team_for(team, sg_divide_up(m->end - m->first, PIECE), push_piece, m, error);
}

static void serialize_image(void *state, sg_archive *archive)
{
    image *m = state;
    sg_archive_common(archive, "image/at", &m->at, sizeof m->at);
    sg_error error = archive->error;
    sg_status status = sg_team_agree(m->team, archive->status, &error);
    if (!sg_archive_note(archive, status, &error))
        return;
    if (!m->at.is_solved)
        m->original.solver->serialize(m->run.state, archive);
    /* A sink of the same kind may be in the archive too, so the table gets a name of its own. */
    if (!archive->restoring)
        m->table.sink.finish(m->table.sink.state, &error);
    sg_archive_common(archive, "image/table", m->table.values[0],
                      m->original.space.count * sizeof(uint32_t));
}

const sg_solver sg_reduction_solver = {"image",    plan_image,      open_image,
                                       step_image, serialize_image, NULL};
