/* A graph: vertices 0..vertices-1 with names, and the arcs that leave each. */
#pragma once

#include "engine/base/arena.h"

#include <stdbool.h>

/* The fuzzers lower this, since a few bytes can ask for that many isolated vertices. */
#ifndef SG_MAX_VERTICES
#define SG_MAX_VERTICES 100000000
#endif
enum { SG_MAX_EDGES = 1000000000, SG_MAX_NAME_BYTES = 1024, SG_MAX_NESTING = 100 };

/* The file gives no weight here, one that is not a whole number in 0..2^31-1, or two that differ.
 */
enum { SG_NO_WEIGHT = -1 };

typedef struct sg_graph {
    uint32_t vertices;
    bool directed;
    uint64_t edges; /* arcs if directed; a loop counts once */
    /* The arcs from v go to to[first[v]] .. to[first[v + 1] - 1], ascending and without repeats.
     * An undirected edge is an arc each way. */
    const uint64_t *first;
    const uint32_t *to;
    const char *const *labels; /* as the file names the vertices: distinct, and valid UTF-8 */

    /* Beside `to`, and one for each vertex. NULL where the file has none. */
    const int32_t *weights, *vertex_weights;

    const char *format; /* that it was read from, or "generator" */
    uint64_t loops_dropped, repeats_dropped;
} sg_graph;

/* How to take a file or a generator. Zero means as it stands, less its loops. */
typedef struct {
    const char *format; /* NULL: tell it from the content */
    enum { SG_AS_DECLARED, SG_DIRECTED, SG_UNDIRECTED } direction;
    bool loops;
    uint64_t most_vertices; /* unless it is 0, a graph with more is only outlined */
} sg_graph_options;

/* An outline has only its vertices' number, its direction, and a bound on its edges. */
static inline bool sg_graph_is_outline(const sg_graph *graph)
{
    return graph && !graph->first;
}

static inline uint64_t sg_graph_arcs(const sg_graph *graph)
{
    return graph->first ? graph->first[graph->vertices] : graph->edges * (graph->directed ? 1 : 2);
}

/* The vertex with this name, by a linear search. */
sg_status sg_graph_find(const sg_graph *graph, const char *name, uint32_t *vertex, sg_error *error);

/* A hash of the direction, names, arcs and weights. The format and the order of a file's lines do
 * not enter it. */
uint64_t sg_graph_digest(const sg_graph *graph);

/* The number of connected components, with direction ignored. */
sg_status sg_graph_components(const sg_graph *graph, uint32_t *count, sg_error *error);

/* Those components as graphs without weights, in the order of their least vertices. Their lists of
 * labels follow each other in one array. */
sg_status sg_graph_split(const sg_graph *graph, sg_arena *arena, sg_graph **parts, uint32_t *count,
                         sg_error *error);
