/* Raising every option by p, and adding the values below p, raises a mex by p. So if the state
 * after y + p columns is that after y columns raised by p, the same holds one column later, and for
 * ever. The state is compared with one kept from earlier, which is renewed whenever the columns
 * have grown by a quarter (after Brent). Every rank does the same work, on one thread. */
#include "engine/solvers/lattice/row_period/row_period.h"

#include "engine/period/plane.h"
#include "engine/solvers/lattice/row_period/strip.h"
#include "engine/solvers/period_search.h"

typedef struct {
    const sg_plan *plan;
    sg_strip strip;
    sg_buffer row; /* its values so far */
} search;

static bool lay_out(sg_strip *strip, const sg_plan *plan)
{
    return plan->request.along == SG_ALONG_ROW &&
           sg_strip_lay_out(strip, plan->parameters, (uint64_t)plan->request.row);
}

static bool plan_search(sg_plan *plan, const sg_team *team)
{
    (void)team;
    sg_strip strip;
    if (!lay_out(&strip, plan))
        return false;
    plan->bytes_per_rank = sg_strip_bytes(&strip);
    plan->bytes_may_grow = true;
    return true;
}

static sg_status open_search(sg_run *run, sg_error *error)
{
    search *s;
    SG_NEW(run->arena, s, 1, error);
    s->plan = run->plan;
    run->state = s;
    lay_out(&s->strip, run->plan);
    SG_TRY(sg_buffers_own(run->arena, error, &s->row));
    return sg_strip_open(&s->strip, run->arena, error);
}

static void conclude(const search *s, bool recurs)
{
    uint64_t columns = s->strip.now.columns, kept = s->strip.kept.columns;
    sg_sequence row = {.terms = s->row.data,
                       .width = sizeof(uint32_t),
                       .length = columns,
                       .as_outcomes = s->plan->request.outcomes};
    sg_period proof = {.status = recurs ? SG_PERIOD_PROVED : SG_PERIOD_NONE,
                       .period = columns - kept,
                       .preperiod = kept,
                       .saltus = columns - kept,
                       .theorem = SG_RECURRING_STATE,
                       .computed = columns};
    *((const sg_period_task *)s->plan->state)->answer = sg_sequence_conclude(&row, proof);
}

static sg_status step_search(sg_run *run, sg_error *error)
{
    search *s = run->state;
    sg_strip *strip = &s->strip;
    for (uint64_t left = run->budget; left > 0 && !run->progress.finished; left--) {
        uint32_t *value = sg_buffer_extend(&s->row, sizeof *value);
        if (!value)
            return sg_buffer_status(&s->row, error);
        if (strip->now.columns == INT32_MAX || !sg_strip_advance(strip, value))
            return sg_fail(error, SG_BAD_INPUT, "the row's values outgrow the search; lower --to");
        uint64_t columns = strip->now.columns, kept = strip->kept.columns;
        bool recurs = kept > 0 && sg_strip_recurs(strip);
        run->progress =
            (sg_progress){columns, 0, "columns", recurs || columns == s->plan->space.count};
        if (run->progress.finished)
            conclude(s, recurs);
        else if (columns >= strip->reach && columns > kept + kept / 4)
            sg_strip_keep(strip);
    }
    return SG_OK;
}

static void serialize_search(void *state, sg_archive *archive)
{
    search *s = state;
    sg_strip_serialize(&s->strip, archive);
    sg_archive_buffer(archive, "recurrence/row", &s->row, s->strip.now.columns * sizeof(uint32_t));
}

const sg_solver sg_row_period_search = {"recurrence", plan_search,      open_search,
                                        step_search,  serialize_search, .first_budget = 64};
