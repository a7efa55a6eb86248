/* Dividing the vertices among the ranks, and the steps. Unless the state is partitioned, every rank
 * does the whole of the work, and pushes and saves its share. */
#include "engine/solvers/graph/loopy_grundy/loopy_grundy.h"

#include "engine/base/bits.h"
#include "engine/game/values/values.h"
#include "engine/solvers/graph/loopy_grundy/state.h"

#include <string.h>

enum {
    VERTEX_BYTES = 6 * sizeof(uint32_t) + sizeof(sg_candidate),
    ARC_BYTES = 2 * sizeof(uint32_t),
    BUCKET_BYTES = sizeof(uint64_t) + sizeof(uint32_t),
    ARCS_FOR_A_THREAD = 1 << 16,
    WORK_BETWEEN_CLOCKS = 1 << 12,
    READ_AT_ONCE = 1 << 12,
};

static uint64_t bytes_below(const sg_graph *graph, uint64_t vertex)
{
    return vertex * VERTEX_BYTES + graph->first[vertex] * ARC_BYTES;
}

/* The ranges take equal memory, as nearly as whole vertices can. */
static uint64_t first_vertex(const sg_graph *graph, int rank, int ranks)
{
    uint64_t bytes = sg_share_start(bytes_below(graph, graph->vertices), rank, ranks);
    uint64_t first = 0;
    SG_BISECT(first, graph->vertices, vertex, bytes_below(graph, vertex) < bytes);
    return first;
}

/* A rank has about as many buckets as vertices, if an inward arc then fits in 32 bits. */
static sg_labelling outline(const sg_graph *graph, int rank, int ranks)
{
    sg_labelling l = {
        .graph = graph,
        .own = {first_vertex(graph, rank, ranks), first_vertex(graph, rank + 1, ranks)},
        .at.candidates = graph->vertices};
    while (1 << l.shift < ranks && (l.own.end - l.own.first) << l.shift <= INT32_MAX)
        l.shift++;
    l.buckets = (graph->vertices >> l.shift) + 1;
    return l;
}

static uint64_t most_bytes(const sg_graph *graph, int ranks)
{
    uint64_t most = 0;
    for (int rank = 0; rank < ranks; rank++) {
        sg_labelling l = outline(graph, rank, ranks);
        most = sg_max(most, bytes_below(graph, l.own.end) - bytes_below(graph, l.own.first) +
                                l.buckets * BUCKET_BYTES);
    }
    uint64_t heard = ranks > 1 ? sg_min(SG_HEARD_AT_ONCE, graph->vertices) : 0;
    return most + 2 * sg_words_for(graph->vertices) * sizeof(uint64_t) + heard * sizeof(uint32_t);
}

static bool plan_loopy_grundy(sg_plan *plan, const sg_team *team)
{
    plan->bytes_per_rank = most_bytes(plan->parameters, 1);
    if (plan->request.kernel != SG_KERNEL_PLAIN &&
        sg_plan_partitions(plan, team, plan->bytes_per_rank))
        plan->bytes_per_rank = most_bytes(plan->parameters, team->ranks);
    return true;
}

typedef struct {
    sg_labelling *l;
    int parts;
} indexing;

static sg_indices part_of(const indexing *work, uint64_t part, uint64_t count)
{
    return sg_indices_share((sg_indices){0, count}, (int)part, work->parts);
}

/* Prepares a part of the vertices, and counts the arcs into a part of the buckets. */
static sg_status count_inward(void *context, uint64_t part, int thread, sg_error *error)
{
    (void)thread, (void)error;
    sg_labelling *l = ((const indexing *)context)->l;
    uint64_t count = l->own.end - l->own.first;
    const uint64_t *first = l->graph->first + l->own.first;
    sg_indices places = part_of(context, part, count), buckets = part_of(context, part, l->buckets);
    for (uint64_t place = places.first; place < places.end; place++) {
        l->candidates.vertex[place] = (uint32_t)place;
        l->depth[place] = l->value[place] = l->stage[place] = SG_UNLABELLED;
        l->candidate[place].live = (uint32_t)(first[place + 1] - first[place]);
    }
    for (uint64_t arc = first[places.first]; arc < first[places.end]; arc++)
        l->options[arc - first[0]] = l->graph->to[arc];
    memset((void *)(l->first_waiter + buckets.first), 0xff,
           (buckets.end - buckets.first) * sizeof *l->first_waiter);
    /* The other parts' arcs go to a dummy, which is quicker than a branch. */
    uint64_t dummy = 0, *inward = l->first_inward;
    for (uint64_t arc = first[0], end = first[count]; arc < end; arc++) {
        uint64_t bucket = l->graph->to[arc] >> l->shift;
        ++*(bucket - buckets.first < buckets.end - buckets.first ? &inward[bucket] : &dummy);
    }
    return SG_OK;
}

/* Each bucket fills from its end, which leaves `first_inward` at its start. */
static sg_status list_inward(void *context, uint64_t part, int thread, sg_error *error)
{
    (void)thread, (void)error;
    const sg_labelling *l = ((const indexing *)context)->l;
    const uint64_t *first = l->graph->first + l->own.first;
    sg_indices buckets = part_of(context, part, l->buckets);
    uint32_t low = (uint32_t)sg_low_bits(l->shift);
    for (uint32_t place = (uint32_t)(l->own.end - l->own.first); place-- > 0;)
        for (uint64_t arc = first[place]; arc < first[place + 1]; arc++) {
            uint32_t head = l->graph->to[arc];
            if ((head >> l->shift) - buckets.first < buckets.end - buckets.first)
                l->inward[--l->first_inward[head >> l->shift]] = place << l->shift | (head & low);
        }
    return SG_OK;
}

static sg_status open_loopy_grundy(sg_run *run, sg_error *error)
{
    const sg_team *team = run->team;
    sg_arena *arena = run->arena;
    const sg_graph *graph = run->plan->parameters;
    sg_team dividing = run->plan->is_partitioned ? *team : sg_team_alone(team);
    sg_labelling *l;
    SG_NEW(arena, l, 1, error);
    *l = outline(graph, dividing.rank, dividing.ranks);
    run->state = l;
    l->team = dividing;
    l->whole_team = team;
    uint64_t count = l->own.end - l->own.first;
    l->candidates.count = count;
    uint64_t arcs = graph->first[l->own.end] - graph->first[l->own.first];
    uint32_t **arrays[] = {&l->candidates.vertex,
                           &l->newly_valued.vertex,
                           &l->newly_covered.vertex,
                           &l->depth,
                           &l->value,
                           &l->stage};
    for (size_t i = 0; i < SG_COUNT_OF(arrays); i++)
        SG_NEW(arena, *arrays[i], count, error);
    SG_NEW(arena, l->candidate, count, error);
    SG_NEW(arena, l->options, arcs, error);
    SG_NEW(arena, l->inward, arcs, error);
    SG_NEW(arena, l->first_inward, l->buckets + 1, error);
    SG_NEW(arena, l->first_waiter, l->buckets, error);
    SG_NEW(arena, l->valued, sg_words_for(graph->vertices), error);
    SG_NEW(arena, l->covered, sg_words_for(graph->vertices), error);
    SG_TRY(sg_buffers_own(arena, error, &l->heard));

    indexing work = {l, (int)sg_min(arcs / ARCS_FOR_A_THREAD + 1, (uint64_t)team->threads)};
    SG_TRY(sg_team_for(team, (uint64_t)work.parts, count_inward, &work, error));
    for (uint64_t bucket = 0; bucket < l->buckets; bucket++)
        l->first_inward[bucket + 1] += l->first_inward[bucket];
    return sg_team_for(team, (uint64_t)work.parts, list_inward, &work, error);
}

static sg_status push_table(const sg_labelling *l, const sg_run *run, sg_error *error)
{
    sg_team alone = sg_team_alone(run->team);
    sg_share cells = sg_run_cells(run, l->own.first, l->own.end - l->own.first);
    cells.team = run->plan->is_partitioned ? &alone : run->team;
    uint32_t *outcome = l->newly_valued.vertex;
    for (uint64_t place = 0; place < cells.count; place++)
        outcome[place] = l->depth[place] == SG_UNLABELLED ? SG_DRAW
                         : l->depth[place] % 2            ? SG_FIRST_WINS
                                                          : SG_SECOND_WINS;
    const uint32_t *columns[] = {outcome, l->depth, l->value, l->stage};
    for (int i = 0, column = 0; i < (int)SG_COUNT_OF(columns); i++)
        if (i != 1 || run->plan->request.depth)
            SG_TRY(sg_share_push_array(cells, column++, columns[i], sizeof(uint32_t), SG_AS_STORED,
                                       error));
    return SG_OK;
}

/* The budget is in stages, which differ so much that the clock is watched as well. */
static sg_status step_loopy_grundy(sg_run *run, sg_error *error)
{
    sg_labelling *l = run->state;
    run->progress = (sg_progress){l->at.value, 0, "values", l->at.candidates == 0};
    if (run->progress.finished)
        return push_table(l, run, error);
    if (run->plan->request.kernel == SG_KERNEL_PLAIN) {
        sg_label_value_plain(l);
        return SG_OK;
    }
    for (uint64_t stages = 0; stages < run->budget && l->at.candidates > 0; stages++) {
        SG_TRY(sg_label_stage(l, error));
        if (l->work >= WORK_BETWEEN_CLOCKS) {
            l->work = 0;
            if (sg_step_is_late_anywhere(run))
                break;
        }
    }
    return SG_OK;
}

/* The part of a list or an array of its own that this rank saves. */
static sg_indices saved_part(const sg_labelling *l, uint64_t count)
{
    sg_indices all = {0, count};
    return l->team.ranks > 1 ? all
                             : sg_indices_share(all, l->whole_team->rank, l->whole_team->ranks);
}

/* The saved list has the candidates of all ranks. */
static void serialize_candidates(sg_labelling *l, sg_archive *archive)
{
    uint32_t vertices[READ_AT_ONCE];
    uint64_t first = 0, kept = 0;
    sg_indices part = {0, l->at.candidates};
    if (!archive->restoring) {
        part = saved_part(l, l->candidates.count);
        first = sg_team_sum_below(&l->team, l->candidates.count);
    }
    for (uint64_t at = part.first, count; at < part.end; at += count) {
        count = sg_min(READ_AT_ONCE, part.end - at);
        for (uint64_t i = 0; !archive->restoring && i < count; i++)
            vertices[i] = (uint32_t)l->own.first + l->candidates.vertex[at + i];
        if (!sg_archive_range(archive, "token/candidates", (first + at) * sizeof *vertices,
                              vertices, count * sizeof *vertices))
            return;
        for (uint64_t i = 0; archive->restoring && i < count; i++)
            if (vertices[i] >= l->own.first && vertices[i] < l->own.end)
                l->candidates.vertex[kept++] = vertices[i] - (uint32_t)l->own.first;
    }
    if (archive->restoring)
        l->candidates.count = kept;
}

static void serialize_loopy_grundy(void *state, sg_archive *archive)
{
    sg_labelling *l = state;
    sg_archive_common(archive, "token/at", &l->at, sizeof l->at);
    serialize_candidates(l, archive);
    const char *names[] = {"token/depth", "token/value", "token/stage"};
    uint32_t *arrays[] = {l->depth, l->value, l->stage};
    sg_indices part = {0, l->own.end - l->own.first};
    if (!archive->restoring)
        part = saved_part(l, part.end);
    for (size_t i = 0; i < SG_COUNT_OF(arrays); i++)
        sg_archive_range(archive, names[i], (l->own.first + part.first) * sizeof(uint32_t),
                         arrays[i] + part.first, (part.end - part.first) * sizeof(uint32_t));
}

static void report_loopy_grundy(void *state, json_t *findings)
{
    const sg_labelling *l = state;
    uint64_t infinite = 0, largest = 0, sum = 0;
    for (uint64_t place = 0; place < l->own.end - l->own.first; place++) {
        uint64_t value = l->value[place] == SG_UNLABELLED ? 0 : l->value[place];
        infinite += l->value[place] == SG_UNLABELLED;
        largest = sg_max(largest, value);
        sum += value;
    }
    infinite = sg_team_sum(&l->team, infinite);
    largest = sg_team_max(&l->team, largest);
    sum = sg_team_sum(&l->team, sum);
    json_object_update_new(
        findings,
        json_pack("{sI so sI}", "infinite_values", (json_int_t)infinite, "max_value",
                  infinite < l->graph->vertices ? json_integer((json_int_t)largest) : json_null(),
                  "value_sum", (json_int_t)sum));
}

const sg_solver sg_loopy_grundy_solver = {
    "token",           plan_loopy_grundy,      open_loopy_grundy,
    step_loopy_grundy, serialize_loopy_grundy, .report = report_loopy_grundy,
    .first_budget = 1};
