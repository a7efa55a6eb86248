#include "engine/graph/order.h"

#include "engine/base/quota.h"

#include <string.h>

#define UNPLACED UINT32_MAX

sg_status sg_arcs_reverse(sg_arcs arcs, uint32_t vertices, sg_arena *arena, sg_arcs *reversed,
                          sg_error *error)
{
    uint64_t count = arcs.first[vertices], *first;
    uint32_t *to;
    SG_NEW(arena, first, (uint64_t)vertices + 1, error);
    SG_NEW(arena, to, count, error);
    for (uint64_t arc = 0; arc < count; arc++) {
        SG_TRY(sg_tick(arc, 2 * count, "arcs to reverse", error));
        first[arcs.to[arc]]++;
    }
    for (uint32_t v = 0; v < vertices; v++)
        first[v + 1] += first[v];
    /* Each list fills from its end, which leaves `first` at its start. */
    uint64_t done = count;
    for (uint32_t v = vertices; v-- > 0;)
        for (uint64_t arc = arcs.first[v]; arc < arcs.first[v + 1]; arc++) {
            SG_TRY(sg_tick(done++, 2 * count, "arcs to reverse", error));
            to[--first[arcs.to[arc]]] = v;
        }
    *reversed = (sg_arcs){first, to};
    return SG_OK;
}

/* A breadth-first search, whose queue is the order itself. Returns the next free place. */
static uint32_t search(sg_arcs arcs, uint32_t root, uint32_t placed, const sg_order *order)
{
    order->place[root] = placed;
    order->vertex[placed] = root;
    for (uint32_t next = placed++; next < placed; next++) {
        uint32_t v = order->vertex[next];
        for (uint64_t arc = arcs.first[v]; arc < arcs.first[v + 1]; arc++)
            if (order->place[arcs.to[arc]] == UNPLACED) {
                order->place[arcs.to[arc]] = placed;
                order->vertex[placed++] = arcs.to[arc];
            }
    }
    return placed;
}

sg_status sg_order_towards(const sg_graph *graph, uint32_t root, sg_arena *arena, sg_order *order,
                           sg_error *error)
{
    uint32_t n = graph->vertices;
    SG_NEW(arena, order->vertex, n, error);
    SG_NEW(arena, order->place, n, error);
    memset(order->place, 0xff, n * sizeof *order->place);

    sg_arcs inward = {graph->first, graph->to};
    SG_SCOPED_ARENA scratch = {0};
    if (graph->directed)
        SG_TRY(sg_arcs_reverse(inward, n, &scratch, &inward, error));
    for (uint32_t v = 0, placed = search(inward, root, 0, order); v < n; v++)
        if (order->place[v] == UNPLACED)
            placed = search(inward, v, placed, order);
    return SG_OK;
}
