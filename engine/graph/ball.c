#include "engine/graph/ball.h"

static void search(const sg_graph *graph, uint32_t count, bool *is_kept, uint32_t *queue)
{
    uint32_t tail = 0;
    for (uint32_t v = 0; v < graph->vertices; v++)
        if (is_kept[v])
            queue[tail++] = v;
    for (uint32_t head = 0, least = 0; tail < count; head++) {
        for (; head == tail; least++)
            if (!is_kept[least])
                is_kept[queue[tail++] = least] = true;
        uint32_t v = queue[head];
        for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1] && tail < count; arc++)
            if (!is_kept[graph->to[arc]])
                is_kept[queue[tail++] = graph->to[arc]] = true;
    }
}

sg_status sg_graph_ball(const sg_graph *graph, uint32_t count, bool *is_kept, sg_arena *arena,
                        sg_graph *ball, sg_error *error)
{
    SG_SCOPED_ARENA scratch = {0};
    uint32_t *number, *to;
    uint64_t *first, arcs = 0;
    int32_t *weights, *vertex_weights;
    const char **labels;
    SG_NEW(&scratch, number, graph->vertices, error);
    search(graph, count, is_kept, number);
    for (uint32_t v = 0, next = 0; v < graph->vertices; v++)
        if (is_kept[v]) {
            number[v] = next++;
            arcs += graph->first[v + 1] - graph->first[v];
        }
    SG_NEW(arena, first, count + UINT64_C(1), error);
    SG_NEW(arena, to, arcs, error);
    SG_NEW(arena, labels, count, error);
    SG_NEW(arena, weights, graph->weights ? arcs : 0, error);
    SG_NEW(arena, vertex_weights, count, error);
    *ball = (sg_graph){count,
                       graph->directed,
                       0,
                       first,
                       to,
                       labels,
                       graph->weights ? weights : NULL,
                       graph->vertex_weights ? vertex_weights : NULL,
                       .format = graph->format};
    arcs = 0;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        if (!is_kept[v])
            continue;
        for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++) {
            if (!is_kept[graph->to[arc]])
                continue;
            if (graph->weights)
                weights[arcs] = graph->weights[arc];
            to[arcs++] = number[graph->to[arc]];
            ball->edges += graph->directed || graph->to[arc] <= v;
        }
        labels[number[v]] = graph->labels[v];
        vertex_weights[number[v]] = graph->vertex_weights ? graph->vertex_weights[v] : 0;
        first[number[v] + 1] = arcs;
    }
    return SG_OK;
}
