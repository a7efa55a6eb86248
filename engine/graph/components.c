/* The connected components of a graph, with direction ignored. */
#include "engine/base/integer.h"
#include "engine/base/quota.h"
#include "engine/graph/graph.h"

/* Union-find with path halving. */
static uint32_t root_of(uint32_t *parent, uint32_t v)
{
    while (parent[v] != v) {
        parent[v] = parent[parent[v]];
        v = parent[v];
    }
    return v;
}

/* Each component's root is its least vertex. */
static sg_status join_components(const sg_graph *graph, uint32_t *parent, uint32_t *count,
                                 sg_error *error)
{
    for (uint32_t v = 0; v < graph->vertices; v++)
        parent[v] = v;
    *count = graph->vertices;
    for (uint32_t v = 0; v < graph->vertices; v++)
        for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++) {
            SG_TRY(sg_tick(arc, sg_graph_arcs(graph), "arcs to follow", error));
            uint32_t a = root_of(parent, v), b = root_of(parent, graph->to[arc]);
            parent[sg_max(a, b)] = (uint32_t)sg_min(a, b);
            *count -= a != b;
        }
    return SG_OK;
}

sg_status sg_graph_components(const sg_graph *graph, uint32_t *count, sg_error *error)
{
    uint32_t *parent;
    SG_SCOPED_ARENA scratch = {0};
    SG_NEW(&scratch, parent, graph->vertices, error);
    return join_components(graph, parent, count, error);
}

/* Lists the vertices component by component, and gives each its number within its own. */
static sg_status group_vertices(const sg_graph *graph, uint32_t *parent, sg_arena *arena,
                                uint32_t *listed, uint32_t *number, sg_error *error)
{
    uint32_t *begins;
    SG_NEW(arena, begins, graph->vertices + UINT64_C(1), error);
    for (uint32_t v = 0; v < graph->vertices; v++)
        number[v] = begins[root_of(parent, v) + 1]++;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        begins[v + 1] += begins[v];
        listed[begins[root_of(parent, v)] + number[v]] = v;
    }
    return SG_OK;
}

sg_status sg_graph_split(const sg_graph *graph, sg_arena *arena, sg_graph **parts, uint32_t *count,
                         sg_error *error)
{
    uint32_t n = graph->vertices, *parent, *listed, *number, *to;
    uint64_t *first;
    const char **labels;
    SG_NEW(arena, parent, n, error);
    SG_NEW(arena, listed, n, error);
    SG_NEW(arena, number, n, error);
    SG_TRY(join_components(graph, parent, count, error));
    SG_TRY(group_vertices(graph, parent, arena, listed, number, error));
    SG_NEW(arena, *parts, *count, error);
    SG_NEW(arena, first, (uint64_t)n + *count, error);
    SG_NEW(arena, to, graph->first[n], error);
    SG_NEW(arena, labels, n, error);
    for (uint32_t i = 0, part = 0; part < *count; part++, first++) {
        sg_graph *made = &(*parts)[part];
        *made = (sg_graph){.directed = graph->directed,
                           .first = first,
                           .to = to,
                           .labels = labels + i,
                           .format = graph->format};
        do {
            uint32_t v = listed[i];
            labels[i++] = graph->labels[v];
            for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++) {
                *to++ = number[graph->to[arc]];
                made->edges += graph->directed || graph->to[arc] <= v;
            }
            *++first = (uint64_t)(to - made->to);
            made->vertices++;
        } while (i < n && number[listed[i]] > 0);
    }
    return SG_OK;
}
