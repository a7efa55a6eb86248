/* The values are given in rising order (Fraenkel and Yesha, 1986). While m is being given, a vertex
 * is covered once an option of it has m, and a candidate if it has options of every smaller value.
 * An uncovered candidate gets m when all its options without a value are covered. It waits on one
 * of them at a time, so covering a vertex wakes only those that wait on it.
 *
 * Value 0 is the ordinary retrograde analysis, and so gives the outcomes and depths too. Every rank
 * does the whole of the work, and pushes its share. */
#include "engine/solvers/graph/loopy_grundy/loopy_grundy.h"

#include "engine/game/values/values.h"
#include "engine/graph/order.h"

#include <string.h>

#define NONE UINT32_MAX

typedef struct {
    uint32_t covered;         /* one more than the last value that covered it */
    uint32_t live, looked_at; /* counts of its list of options that may have no value */
    uint32_t first_waiter, next_waiter;
} vertex_state;

typedef struct {
    const sg_graph *graph;
    sg_arcs reversed;
    uint32_t *options; /* the graph's arcs, from which those to a value are dropped when met */
    vertex_state *vertex;
    uint32_t *candidates, *queue, *woken;
    uint64_t queued;
    uint32_t *outcome, *depth, *value, *stage;
    struct {
        uint64_t value, candidates;
    } at;
} labelling;

static bool plan_loopy_grundy(sg_plan *plan, const sg_team *team)
{
    (void)team;
    const sg_graph *graph = plan->parameters;
    plan->bytes_per_rank =
        graph->first[graph->vertices] * 2 * sizeof(uint32_t) +
        graph->vertices * (sizeof(vertex_state) + 7 * sizeof(uint32_t) + sizeof(uint64_t));
    return true;
}

static sg_status open_loopy_grundy(const sg_plan *plan, const sg_team *team, sg_arena *arena,
                                   void **state, sg_error *error)
{
    (void)team;
    const sg_graph *graph = plan->parameters;
    uint32_t n = graph->vertices;
    labelling *l;
    SG_NEW(arena, l, 1, error);
    *l = (labelling){.graph = graph, .at.candidates = n};
    *state = l;
    uint32_t **arrays[] = {&l->candidates, &l->queue, &l->woken, &l->outcome,
                           &l->depth,      &l->value, &l->stage};
    for (size_t i = 0; i < SG_COUNT_OF(arrays); i++)
        SG_NEW(arena, *arrays[i], n, error);
    SG_NEW(arena, l->vertex, n, error);
    SG_NEW(arena, l->options, graph->first[n], error);
    for (uint64_t arc = 0; arc < graph->first[n]; arc++)
        l->options[arc] = graph->to[arc];
    for (uint32_t v = 0; v < n; v++) {
        l->candidates[v] = v;
        l->depth[v] = l->value[v] = l->stage[v] = l->vertex[v].first_waiter = NONE;
        l->vertex[v].live = (uint32_t)(graph->first[v + 1] - graph->first[v]);
    }
    return sg_arcs_reverse((sg_arcs){graph->first, graph->to}, n, arena, &l->reversed, error);
}

static bool is_covered(const labelling *l, uint32_t v)
{
    return l->vertex[v].covered > l->at.value;
}

static void cover(labelling *l, uint32_t v, uint32_t stage)
{
    l->vertex[v].covered = (uint32_t)l->at.value + 1;
    if (l->at.value == 0) {
        l->outcome[v] = SG_FIRST_WINS;
        l->depth[v] = 2 * stage + 1;
    }
}

static void give_value(labelling *l, uint32_t v, uint32_t stage)
{
    l->value[v] = (uint32_t)l->at.value;
    l->stage[v] = stage;
    l->queue[l->queued++] = v;
    if (l->at.value == 0) {
        l->outcome[v] = SG_SECOND_WINS;
        l->depth[v] = 2 * stage;
    }
}

/* Has an uncovered candidate wait on its next uncovered option, or gives it the value. */
static void look_further(labelling *l, uint32_t v, uint32_t stage)
{
    vertex_state *own = &l->vertex[v];
    uint32_t *options = l->options + l->graph->first[v];
    while (own->looked_at < own->live) {
        uint32_t option = options[own->looked_at];
        if (l->value[option] < l->at.value) {
            options[own->looked_at] = options[--own->live];
        } else if (is_covered(l, option)) {
            own->looked_at++;
        } else {
            own->next_waiter = l->vertex[option].first_waiter;
            l->vertex[option].first_waiter = v;
            return;
        }
    }
    give_value(l, v, stage);
}

/* Covers all that the queue from `first` on covers, and only then wakes their waiters. */
static void follow_stage(labelling *l, uint64_t first, uint32_t stage)
{
    uint64_t woken = 0;
    for (const uint32_t *v = l->queue + first; v < l->queue + l->queued; v++)
        for (uint64_t arc = l->reversed.first[*v]; arc < l->reversed.first[*v + 1]; arc++)
            if (!is_covered(l, l->reversed.to[arc])) {
                cover(l, l->reversed.to[arc], stage);
                l->woken[woken++] = l->reversed.to[arc];
            }
    for (uint64_t i = 0; i < woken; i++) {
        uint32_t waiter = l->vertex[l->woken[i]].first_waiter;
        l->vertex[l->woken[i]].first_waiter = NONE;
        for (uint32_t next; waiter != NONE; waiter = next) {
            next = l->vertex[waiter].next_waiter;
            if (!is_covered(l, waiter))
                look_further(l, waiter, stage + 1);
        }
    }
}

static void give_next_value(labelling *l)
{
    const uint32_t *end = l->candidates + l->at.candidates;
    for (const uint32_t *v = l->candidates; v < end; v++) {
        l->vertex[*v].looked_at = 0;
        look_further(l, *v, 0);
    }
    for (uint64_t first = 0, stage = 0; first < l->queued; stage++) {
        uint64_t next = l->queued;
        follow_stage(l, first, (uint32_t)stage);
        first = next;
    }
    for (const uint32_t *v = l->candidates; v < end; v++) {
        const vertex_state *own = &l->vertex[*v];
        if (own->looked_at < own->live)
            l->vertex[l->options[l->graph->first[*v] + own->looked_at]].first_waiter = NONE;
    }
}

/* Only the candidates that this value has covered can have a higher one. */
static void end_value(labelling *l)
{
    uint64_t kept = 0;
    for (uint64_t i = 0; i < l->at.candidates; i++)
        if (is_covered(l, l->candidates[i]))
            l->candidates[kept++] = l->candidates[i];
    l->at.candidates = kept;
    l->at.value++;
    l->queued = 0;
}

/* The least value that no option has so far. `seen` is all 0, before and after. */
static uint32_t mex_of_options(const labelling *l, uint32_t v, uint32_t *seen)
{
    const uint32_t *first = l->graph->to + l->graph->first[v],
                   *end = l->graph->to + l->graph->first[v + 1];
    uint32_t mex = 0;
    for (const uint32_t *option = first; option < end; option++)
        if (l->value[*option] != NONE)
            seen[l->value[*option]] = 1;
    while (mex < l->graph->vertices && seen[mex])
        mex++;
    for (const uint32_t *option = first; option < end; option++)
        if (l->value[*option] != NONE)
            seen[l->value[*option]] = 0;
    return mex;
}

/* Gives `m` to all that deserve it at this stage. A vertex's `reply` is the least stage of its
 * options of value m. False if there are none. */
static bool give_stage_plain(labelling *l, uint32_t m, uint32_t stage, uint32_t *reply)
{
    const sg_graph *graph = l->graph;
    bool given = false;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        bool deserves = l->value[v] == NONE;
        for (uint64_t arc = graph->first[v]; deserves && arc < graph->first[v + 1]; arc++)
            deserves = l->value[graph->to[arc]] < m || reply[graph->to[arc]] < stage;
        if (deserves && mex_of_options(l, v, l->queue) == m) {
            l->value[v] = m;
            l->stage[v] = stage;
            given = true;
        }
    }
    for (uint32_t v = 0; v < graph->vertices; v++)
        for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++)
            if (l->value[graph->to[arc]] == m && reply[v] == NONE)
                reply[v] = stage;
    return given;
}

/* Smith's rule as it reads. It leaves the same saved state as give_next_value and end_value. */
static void give_next_value_plain(labelling *l)
{
    uint32_t m = (uint32_t)l->at.value++, *reply = l->woken;
    memset(reply, 0xff, l->graph->vertices * sizeof *reply);
    for (uint32_t stage = 0; give_stage_plain(l, m, stage, reply);)
        stage++;
    l->at.candidates = 0;
    for (uint32_t v = 0; v < l->graph->vertices; v++) {
        if (m == 0 && (l->value[v] == 0 || reply[v] != NONE)) {
            l->outcome[v] = l->value[v] == 0 ? SG_SECOND_WINS : SG_FIRST_WINS;
            l->depth[v] = l->value[v] == 0 ? 2 * l->stage[v] : 2 * reply[v] + 1;
        }
        if (l->value[v] == NONE && mex_of_options(l, v, l->queue) > m)
            l->candidates[l->at.candidates++] = v;
    }
}

static sg_status push_table(const labelling *l, const sg_run *run, sg_error *error)
{
    const uint32_t *columns[] = {l->outcome, l->depth, l->value, l->stage};
    for (int i = 0, column = 0; i < (int)SG_COUNT_OF(columns); i++)
        if (columns[i] != l->depth || run->plan->request.depth)
            SG_TRY(sg_share_push_array(sg_run_cells(run, 0, l->graph->vertices), column++,
                                       columns[i], sizeof(uint32_t), SG_AS_STORED, error));
    return SG_OK;
}

/* The first steps are a value each, so that even a small run can be stopped and resumed. */
static sg_status step_loopy_grundy(sg_run *run, sg_error *error)
{
    labelling *l = run->state;
    run->progress = (sg_progress){l->at.value, 0, "values", l->at.candidates == 0};
    if (run->progress.finished)
        return push_table(l, run, error);
    uint64_t last = l->at.value + l->at.value / 4;
    do {
        if (run->plan->request.kernel == SG_KERNEL_PLAIN) {
            give_next_value_plain(l);
        } else {
            give_next_value(l);
            end_value(l);
        }
    } while (l->at.candidates > 0 && l->at.value <= last && !sg_step_is_late_anywhere(run));
    return SG_OK;
}

static void serialize_loopy_grundy(void *state, sg_archive *archive)
{
    labelling *l = state;
    uint64_t bytes = l->graph->vertices * sizeof(uint32_t);
    sg_archive_common(archive, "token/at", &l->at, sizeof l->at);
    sg_archive_common(archive, "token/candidates", l->candidates, bytes);
    sg_archive_common(archive, "token/outcome", l->outcome, bytes);
    sg_archive_common(archive, "token/depth", l->depth, bytes);
    sg_archive_common(archive, "token/value", l->value, bytes);
    sg_archive_common(archive, "token/stage", l->stage, bytes);
}

static void report_loopy_grundy(void *state, json_t *findings)
{
    const labelling *l = state;
    uint64_t infinite = 0, largest = 0, sum = 0;
    for (uint32_t v = 0; v < l->graph->vertices; v++) {
        uint64_t value = l->value[v] == NONE ? 0 : l->value[v];
        infinite += l->value[v] == NONE;
        largest = sg_max(largest, value);
        sum += value;
    }
    json_object_update_new(
        findings,
        json_pack("{sI so sI}", "infinite_values", (json_int_t)infinite, "max_value",
                  infinite < l->graph->vertices ? json_integer((json_int_t)largest) : json_null(),
                  "value_sum", (json_int_t)sum));
}

const sg_solver sg_loopy_grundy_solver = {
    "token",           plan_loopy_grundy,      open_loopy_grundy,
    step_loopy_grundy, serialize_loopy_grundy, .report = report_loopy_grundy};
