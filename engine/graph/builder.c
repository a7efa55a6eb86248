#include "engine/graph/builder.h"

#include "engine/base/integer.h"
#include "engine/base/quota.h"

#include <stdio.h>
#include <string.h>

enum { NUMBER_BYTES = sizeof "4294967295" };

typedef struct {
    uint32_t vertex;
    int32_t weight;
} weighted_vertex;

sg_status sg_builder_number(sg_graph_builder *builder, uint64_t count, uint32_t first,
                            sg_error *error)
{
    if (count > SG_MAX_VERTICES)
        return sg_fail(error, SG_BAD_INPUT, "more than the limit of %d vertices", SG_MAX_VERTICES);
    builder->numbered = (uint32_t)count;
    builder->first_number = first;
    return SG_OK;
}

sg_status sg_check_edges(uint64_t count, sg_error *error)
{
    if (count > SG_MAX_EDGES)
        return sg_fail(error, SG_BAD_INPUT, "more than the limit of %d edges", SG_MAX_EDGES);
    return SG_OK;
}

sg_status sg_builder_link(sg_graph_builder *builder, sg_link link, sg_error *error)
{
    SG_TRY(sg_check_edges(builder->links.size / sizeof link + 1, error));
    SG_TRY(sg_tick(builder->links.size / sizeof link, 0, "edges", error));
    builder->directed |= link.kind == SG_ARC;
    return sg_buffer_put(&builder->links, &link, sizeof link, error);
}

sg_status sg_builder_join(sg_graph_builder *builder, sg_span from, sg_span to, int32_t weight,
                          sg_link_kind kind, sg_error *error)
{
    sg_link link = {.weight = weight, .kind = kind};
    SG_TRY(sg_names_add(&builder->ids, from, &link.from, error));
    SG_TRY(sg_names_add(&builder->ids, to, &link.to, error));
    return sg_builder_link(builder, link, error);
}

void sg_builder_direct(sg_graph_builder *builder)
{
    sg_link *links = builder->links.data;
    builder->directed = true;
    for (uint64_t i = 0; i < builder->links.size / sizeof *links; i++)
        if (links[i].kind == SG_EDGE)
            links[i].kind = SG_ARC;
}

uint64_t sg_imbalance(sg_link arc)
{
    return sg_mix((uint64_t)arc.from << 32 | arc.to) - sg_mix((uint64_t)arc.to << 32 | arc.from);
}

void sg_builder_pair_arcs(sg_graph_builder *builder)
{
    sg_link *links = builder->links.data;
    uint64_t count = builder->links.size / sizeof *links, imbalance = 0, kept = 0;
    for (uint64_t i = 0; i < count; i++)
        imbalance += sg_imbalance(links[i]) * (2 * (uint64_t)links[i].weight + 1);
    if (imbalance != 0) {
        sg_builder_direct(builder);
        return;
    }
    for (uint64_t i = 0; i < count; i++)
        if (links[i].from <= links[i].to) {
            links[kept] = links[i];
            links[kept++].kind = SG_SYMMETRIC;
        }
    builder->links.size = kept * sizeof *links;
}

sg_status sg_builder_label(sg_graph_builder *builder, uint32_t vertex, sg_span label,
                           sg_error *error)
{
    uint32_t number;
    sg_span first_line = label;
    sg_next_line(&(sg_lines){label, 0}, &first_line);
    bool caption = first_line.end != label.end; /* a drawing's text, and no name */
    if (label.at == label.end || caption || sg_names_find(&builder->labels, label, &number))
        return SG_OK;
    SG_TRY(sg_names_add(&builder->labels, label, &number, error));
    return sg_buffer_put(&builder->labelled, &vertex, sizeof vertex, error);
}

void sg_builder_weigh(sg_graph_builder *builder, uint32_t vertex, int32_t weight)
{
    weighted_vertex entry = {vertex, weight};
    sg_buffer_append(&builder->vertex_weights, &entry, sizeof entry);
}

int32_t sg_whole_weight(double value)
{
    return value >= 0 && value <= INT32_MAX && value == (int32_t)value ? (int32_t)value
                                                                       : SG_NO_WEIGHT;
}

int32_t sg_weight_of(sg_span text)
{
    double value;
    return sg_span_real(text, &value) ? sg_whole_weight(value) : SG_NO_WEIGHT;
}

typedef struct {
    const sg_graph_builder *builder;
    const sg_graph_options *options;
    sg_graph *graph;
    sg_arena *arena, *scratch;
    uint32_t *index; /* in the graph, of each of the builder's vertices */
    sg_error *error;
} finishing;

static sg_status index_vertices(finishing *work)
{
    uint32_t count = work->graph->vertices, *order;
    SG_NEW(work->scratch, work->index, count, work->error);
    SG_NEW(work->scratch, order, work->builder->ids.count, work->error);
    SG_TRY(sg_names_sort(&work->builder->ids, order, work->error));
    for (uint32_t v = 0; v < count; v++)
        work->index[work->builder->numbered ? v : order[v]] = v;
    return SG_OK;
}

static sg_status name_vertices(finishing *work)
{
    const sg_graph_builder *builder = work->builder;
    uint32_t count = work->graph->vertices;
    const uint32_t *labelled = builder->labels.count == count ? builder->labelled.data : NULL;
    const sg_names *names = labelled ? &builder->labels : &builder->ids;
    const char **labels;
    char *text;
    SG_NEW(work->arena, labels, count, work->error);
    SG_NEW(work->arena, text, names->count ? names->text.size : (uint64_t)count * NUMBER_BYTES,
           work->error);
    for (uint32_t v = 0; v < count; v++) {
        SG_TRY(sg_tick(v, count, "vertices to name", work->error));
        labels[work->index[labelled ? labelled[v] : v]] = text;
        if (names->count)
            text = stpcpy(text, sg_names_at(names, v)) + 1;
        else
            text += snprintf(text, NUMBER_BYTES, "%u", builder->first_number + v) + 1;
    }
    work->graph->labels = labels;
    return SG_OK;
}

static sg_status weigh_vertices(finishing *work)
{
    const sg_buffer *given = &work->builder->vertex_weights;
    const weighted_vertex *entries = given->data;
    SG_TRY(sg_buffer_status(given, work->error));
    if (given->size == 0)
        return SG_OK;
    int32_t *weights;
    SG_NEW(work->arena, weights, work->graph->vertices, work->error);
    for (uint32_t v = 0; v < work->graph->vertices; v++)
        weights[v] = SG_NO_WEIGHT;
    uint64_t count = given->size / sizeof *entries;
    for (uint64_t i = 0; i < count; i++)
        weights[work->index[entries[i].vertex]] = entries[i].weight;
    for (uint64_t i = 0; i < count; i++)
        if (weights[work->index[entries[i].vertex]] != entries[i].weight)
            weights[work->index[entries[i].vertex]] = SG_NO_WEIGHT;
    work->graph->vertex_weights = weights;
    return SG_OK;
}

/* Arcs grouped by one of their ends: group v is ends[starts[v]] .. ends[starts[v + 1] - 1]. */
typedef struct {
    uint64_t *starts;
    weighted_vertex *ends;
} grouping;

/* A counting sort offers each arc twice: to be counted, then, once there is room, to be placed. */
static void offer(grouping *groups, uint32_t group, weighted_vertex end)
{
    if (groups->ends)
        groups->ends[groups->starts[group + 1]++] = end;
    else
        groups->starts[group + 2]++;
}

typedef sg_status arc_source(finishing *, const grouping *earlier, grouping *groups);

static sg_status group_arcs(finishing *work, arc_source *source, const grouping *earlier,
                            grouping *groups)
{
    uint32_t count = work->graph->vertices;
    SG_NEW(work->scratch, groups->starts, count + 2, work->error);
    SG_TRY(source(work, earlier, groups));
    for (uint32_t v = 0; v <= count; v++)
        groups->starts[v + 1] += groups->starts[v];
    SG_NEW(work->scratch, groups->ends, groups->starts[count + 1], work->error);
    return source(work, earlier, groups);
}

static sg_status links_by_head(finishing *work, const grouping *earlier, grouping *groups)
{
    (void)earlier;
    const sg_link *links = work->builder->links.data;
    work->graph->loops_dropped = 0;
    for (uint64_t i = 0, count = work->builder->links.size / sizeof *links; i < count; i++) {
        SG_TRY(sg_tick(i, count, "edges to sort", work->error));
        sg_link link = links[i];
        uint32_t from = work->index[link.from], to = work->index[link.to];
        if (from == to && !work->options->loops) {
            work->graph->loops_dropped++;
            continue;
        }
        bool both_ways = !work->graph->directed || link.kind == SG_SYMMETRIC ||
                         (link.kind == SG_EDGE && work->builder->directed);
        offer(groups, to, (weighted_vertex){from, link.weight});
        if (both_ways && from != to)
            offer(groups, from, (weighted_vertex){to, link.weight});
    }
    return SG_OK;
}

/* Heads are visited in ascending order, so each tail's group comes out sorted. */
static sg_status heads_by_tail(finishing *work, const grouping *by_head, grouping *groups)
{
    uint64_t total = by_head->starts[work->graph->vertices];
    for (uint32_t head = 0; head < work->graph->vertices; head++)
        for (uint64_t i = by_head->starts[head]; i < by_head->starts[head + 1]; i++) {
            SG_TRY(sg_tick(i, total, "arcs to sort", work->error));
            offer(groups, by_head->ends[i].vertex,
                  (weighted_vertex){head, by_head->ends[i].weight});
        }
    return SG_OK;
}

static sg_status keep_distinct_arcs(finishing *work, const grouping *by_tail)
{
    sg_graph *graph = work->graph;
    uint64_t *first, total = by_tail->starts[graph->vertices], kept = 0;
    uint32_t *to;
    int32_t *weights = NULL;
    bool weighted = false;
    for (uint64_t i = 0; i < total; i++)
        weighted |= by_tail->ends[i].weight != SG_NO_WEIGHT;
    SG_NEW(work->arena, first, graph->vertices + 1, work->error);
    SG_NEW(work->arena, to, total, work->error);
    if (weighted)
        SG_NEW(work->arena, weights, total, work->error);

    for (uint32_t v = 0; v < graph->vertices; first[++v] = kept)
        for (uint64_t i = by_tail->starts[v]; i < by_tail->starts[v + 1]; i++) {
            SG_TRY(sg_tick(i, total, "arcs to keep", work->error));
            weighted_vertex head = by_tail->ends[i];
            bool counts = graph->directed || v <= head.vertex;
            if (kept > first[v] && to[kept - 1] == head.vertex) {
                graph->repeats_dropped += counts;
                if (weights && weights[kept - 1] != head.weight)
                    weights[kept - 1] = SG_NO_WEIGHT;
            } else {
                graph->edges += counts;
                if (weights)
                    weights[kept] = head.weight;
                to[kept++] = head.vertex;
            }
        }
    graph->first = first;
    graph->to = to;
    graph->weights = weights;
    return SG_OK;
}

/* A vertex has an index, a label and three starts; an arc is in two groups and in the graph. */
uint64_t sg_builder_bytes(uint64_t vertices, uint64_t arcs)
{
    return vertices * (sizeof(uint32_t) + sizeof(char *) + NUMBER_BYTES + 3 * sizeof(uint64_t)) +
           arcs * (2 * sizeof(weighted_vertex) + sizeof(uint32_t));
}

sg_status sg_builder_finish(const sg_graph_builder *builder, const sg_graph_options *options,
                            sg_arena *arena, sg_graph *graph, sg_error *error)
{
    *graph = (sg_graph){.vertices = builder->numbered ? builder->numbered : builder->ids.count,
                        .directed = options->direction == SG_AS_DECLARED
                                        ? builder->directed
                                        : options->direction == SG_DIRECTED};
    if (graph->vertices == 0)
        return sg_fail(error, SG_BAD_INPUT, "the graph has no vertices");
    if (options->most_vertices > 0 && graph->vertices > options->most_vertices) {
        graph->edges = builder->links.size / sizeof(sg_link);
        return SG_OK;
    }
    SG_TRY(sg_quota_expect(sg_builder_bytes(builder->numbered, 0), error));
    SG_SCOPED_ARENA scratch = {0};
    finishing work = {builder, options, graph, arena, &scratch, .error = error};
    grouping by_head = {0}, by_tail = {0};
    SG_TRY(index_vertices(&work));
    SG_TRY(name_vertices(&work));
    SG_TRY(weigh_vertices(&work));
    SG_TRY(group_arcs(&work, links_by_head, NULL, &by_head));
    SG_TRY(group_arcs(&work, heads_by_tail, &by_head, &by_tail));
    return keep_distinct_arcs(&work, &by_tail);
}

void sg_builder_release(sg_graph_builder *builder)
{
    sg_names_release(&builder->ids);
    sg_names_release(&builder->labels);
    sg_buffer_release(&builder->links);
    sg_buffer_release(&builder->vertex_weights);
    sg_buffer_release(&builder->labelled);
    *builder = (sg_graph_builder){0};
}
