#include "engine/solvers/generic/reduction/reduction.h"

#include "engine/solvers/driver.h"
#include "engine/table/local.h"

typedef struct {
    const sg_plan *plan;
    sg_plan original;
    sg_local_table table;
    sg_nested_run nested;
    struct {
        uint64_t is_solved, pushed;
    } at;
} reduced;

static sg_status plan_original(const sg_plan *plan, const sg_team *team, sg_arena *arena,
                               sg_plan *original, sg_error *error)
{
    const sg_reduction *reduction = plan->parameters;
    sg_request request = plan->request;
    request.game = reduction->original;
    request.bounds = reduction->bounds(plan->request.game, &plan->space.shape);
    return sg_plan_request(&request, team, arena, original, error);
}

static bool plan_reduction(sg_plan *plan, const sg_team *team)
{
    sg_plan original;
    SG_SCOPED_ARENA arena = {0};
    bool accepts = plan->layout.columns == 1 &&
                   plan_original(plan, team, &arena, &original, &(sg_error){0}) == SG_OK;
    if (accepts)
        plan->bytes_per_rank = sg_size_add(original.bytes_per_rank,
                                           sg_size_mul(original.space.count, sizeof(uint32_t)));
    return accepts;
}

static sg_status open_reduction(sg_run *run, sg_error *error)
{
    reduced *m;
    SG_NEW(run->arena, m, 1, error);
    *m = (reduced){.plan = run->plan,
                   .nested.run = {&m->original, run->team, .sinks = &m->table.sink}};
    run->state = m;
    SG_TRY(plan_original(run->plan, run->team, run->arena, &m->original, error));
    SG_TRY(sg_local_table_open(&m->table, &m->original.layout, run->team, run->arena, error));
    /* A sink of the same kind may be in the archive too, so the table gets a name of its own. */
    m->table.sink.serialize = NULL;
    return sg_arena_own(&m->nested.arena, run->arena, error);
}

static void map_cells(const void *state, uint64_t first, uint64_t count, uint32_t *const *columns)
{
    const reduced *m = state;
    const sg_reduction *reduction = m->plan->parameters;
    const sg_shape *box = &m->plan->space.shape;
    uint32_t *values = columns[0];
    int64_t point[SG_MAX_AXES], mapped[SG_MAX_AXES];
    sg_shape_cell(box, first, point);
    for (uint64_t i = 0; i < count; i++) {
        values[i] = reduction->map(m->plan->request.game, point, mapped)
                        ? m->table.values[0][sg_shape_index(&m->original.space.shape, mapped)]
                        : UINT32_MAX;
        sg_shape_advance(box, point);
    }
}

static sg_status step_reduction(sg_run *run, sg_error *error)
{
    reduced *m = run->state;
    if (!m->at.is_solved) {
        SG_TRY(sg_nested_step(&m->nested, run, error));
        m->at.is_solved = !m->nested.is_running;
        return SG_OK;
    }
    uint64_t total = m->plan->space.count;
    sg_status status = sg_step_push(run, map_cells, m, &m->at.pushed, error);
    run->progress = (sg_progress){m->at.pushed, total, "positions", m->at.pushed == total};
    return status;
}

static void serialize_reduction(void *state, sg_archive *archive)
{
    reduced *m = state;
    sg_archive_common(archive, "image/at", &m->at, sizeof m->at);
    sg_nested_serialize(&m->nested, !m->at.is_solved, archive);
    if (!archive->restoring)
        m->table.sink.finish(m->table.sink.state, NULL);
    sg_archive_common(archive, "image/table", m->table.values[0],
                      m->original.space.count * sizeof(uint32_t));
}

const sg_solver sg_reduction_solver = {"image", plan_reduction, open_reduction, step_reduction,
                                       .serialize = serialize_reduction};
