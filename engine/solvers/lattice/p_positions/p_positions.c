/* Each P-position depends on the one before, so every rank finds them all, on one thread. The ranks
 * take turns at pushing lists of them, and the other threads push one batch while the next is
 * found: checksums, claims and compression are what is shared. */
#include "engine/solvers/lattice/p_positions/p_positions.h"

#include "engine/solvers/lattice/p_positions/marks.h"

enum { LISTS_A_THREAD = 8 };

typedef struct {
    sg_p_list *p_list;
    uint64_t count;
} batch;

typedef struct {
    sg_marks marks;
    batch found, growing;
    uint64_t work_left, turn;
} solver;

static uint64_t batch_size(const sg_team *team)
{
    return LISTS_A_THREAD * (uint64_t)team->threads;
}

static bool plan_p_positions(sg_plan *plan, const sg_team *team)
{
    sg_marks marks;
    if (plan->layout.columns != 1 || plan->layout.column[0].role != SG_P_POSITIONS ||
        !sg_marks_lay_out(&marks, plan))
        return false;
    plan->bytes_per_rank =
        sg_size_add(sg_marks_bytes(&marks), 2 * batch_size(team) * sizeof(sg_p_list));
    return true;
}

static sg_status open_p_positions(sg_run *run, sg_error *error)
{
    solver *s;
    SG_NEW(run->arena, s, 1, error);
    run->state = s;
    SG_NEW(run->arena, s->found.p_list, batch_size(run->team), error);
    SG_NEW(run->arena, s->growing.p_list, batch_size(run->team), error);
    sg_marks_lay_out(&s->marks, run->plan);
    return sg_marks_open(&s->marks, run->arena, error);
}

static bool may_go_on(const solver *s)
{
    return s->work_left > 0 && s->marks.at.row < s->marks.rows;
}

static sg_status push(const sg_run *run, const sg_p_list *found, int thread, sg_error *error)
{
    static const uint8_t absent = UINT8_MAX;
    const sg_layout *layout = &run->plan->layout;
    SG_TRY(sg_sink_push_list(run->sinks, layout, 0, found->first, found->cells, found->list,
                             found->listed, thread, error));
    if (!found->ends_forbidden)
        return SG_OK;
    return sg_sink_push_range(run->sinks, layout, 0, found->first + found->cells, 1, &absent,
                              sizeof absent, thread, error);
}

static sg_status find_or_push(void *context, uint64_t task, int thread, sg_error *error)
{
    const sg_run *run = context;
    solver *s = run->state;
    if (task > 0)
        return push(run, &s->found.p_list[task - 1], thread, error);
    for (batch *b = &s->growing; may_go_on(s) && b->count < batch_size(run->team);) {
        if (s->marks.at.row >= s->marks.usual_end)
            SG_TRY(sg_marks_count(&s->marks, &s->work_left, &b->p_list[b->count], error));
        else
            s->work_left = sg_marks_advance(&s->marks, s->work_left, &b->p_list[b->count]);
        b->count += s->turn++ % (uint64_t)run->team->ranks == (uint64_t)run->team->rank;
    }
    return SG_OK;
}

static sg_status step_p_positions(sg_run *run, sg_error *error)
{
    solver *s = run->state;
    sg_status status = SG_OK;
    s->work_left = run->budget;
    while (status == SG_OK && (may_go_on(s) || s->found.count > 0)) {
        status = sg_team_for(run->team, 1 + s->found.count, find_or_push, run, error);
        batch emptied = {s->found.p_list, 0};
        s->found = s->growing;
        s->growing = emptied;
    }
    uint64_t done = s->marks.at.row;
    run->progress = (sg_progress){done, s->marks.rows, "rows", done == s->marks.rows};
    return status;
}

static void serialize_p_positions(void *state, sg_archive *archive)
{
    solver *s = state;
    sg_marks *m = &s->marks;
    sg_archive_common(archive, "sieve/at", &m->at, sizeof m->at);
    sg_archive_common(archive, "sieve/marks", m->word, m->words * sizeof *m->word);
    sg_archive_common(archive, "sieve/written", m->written, m->recent_rows * sizeof *m->written);
    if (!m->may_count)
        return;
    sg_archive_common(archive, "sieve/usual", &m->usual_end, sizeof m->usual_end);
    sg_archive_common(archive, "sieve/counts", m->count, m->counts * sizeof *m->count);
    sg_archive_common(archive, "sieve/residues", m->residue, m->residues * sizeof *m->residue);
}

const sg_solver sg_p_positions_solver = {
    "sieve",           plan_p_positions,      open_p_positions,
    step_p_positions,  serialize_p_positions, .first_budget = 16,
    .takes_over = true};
