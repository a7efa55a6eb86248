/* The graph that --graph names. Rank 0 reads the file, and every rank parses its text. */
#pragma once

#include "engine/graph/graph.h"
#include "engine/graph/source.h"
#include "engine/graph/text.h"
#include "jobs/api/call/call.h"

extern const sprague_parameter sg_graph_parameters[];

/* How the parameters ask for a graph to be taken. */
sg_status sg_call_graph_options(const sg_call *call, bool keeps_loops, sg_graph_options *options,
                                sg_error *error);

/* Adds `graph` to the result. */
void sg_call_report_graph(sg_call *call, const sg_graph *graph);

/* A file of several graphs, of any length. See engine/graph/records.h for taking them apart. */
typedef struct {
    const char *name;
    sg_graph_options options;

    sg_source *source; /* on rank 0 */
    sg_buffer text;
    uint64_t lines;
    bool begun;
} sg_graph_stream;

/* Collective. Reads the graph into the call's arena, says what it read, and adds `graph` to the
 * result. Without --graph, *one is NULL. A file of several graphs sets *several instead, and is
 * refused if that is NULL. Of `wanted` only `loops` and `most_vertices` count. */
sg_status sg_call_graphs(sg_call *call, sg_graph_options wanted, const sg_graph **one,
                         sg_graph_stream **several, sg_error *error);

/* The same, without a word to the listener or in the result. It needs `several`. */
sg_status sg_call_load_graphs(sg_call *call, sg_graph_options wanted, const sg_graph **one,
                              sg_graph_stream **several, sg_error *error);

/* Collective. The next megabyte or so of whole records, the same on every rank. It lasts until the
 * next call, and is empty at the end of the file. */
sg_status sg_graph_stream_next(const sg_call *call, sg_graph_stream *stream, sg_lines *batch,
                               sg_error *error);
