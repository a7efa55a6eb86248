/* A part of a graph that resembles the whole: what a breadth-first search reaches first. */
#pragma once

#include "engine/graph/graph.h"

/* The subgraph on `count` vertices, at most all. They keep their names, weights and order.
 * `is_kept` marks those to begin from, at most `count`, and ends by marking them all. The search
 * goes on from the least vertex that is left whenever it runs out. */
sg_status sg_graph_ball(const sg_graph *graph, uint32_t count, bool *is_kept, sg_arena *arena,
                        sg_graph *ball, sg_error *error);
