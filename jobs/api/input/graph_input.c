#include "jobs/api/input/graph_input.h"

#include "engine/base/integer.h"
#include "engine/graph/connected.h"
#include "engine/graph/generators.h"
#include "engine/graph/read.h"
#include "engine/graph/records.h"
#include "jobs/api/estimate/sample.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/supplied.h"

#include <inttypes.h>
#include <string.h>

enum { BATCH_BYTES = 1 << 20 };

const sprague_parameter sg_graph_parameters[] = {
    {"graph", SPRAGUE_TEXT, "G",
     .help =
         "a graph file, perhaps gzipped; - for standard input; lists of neighbours, as in "
         "[[1],[0]]; or path:N, cycle:N, complete:N, grid:RxC, torus:RxC, hypercube:D, petersen or "
         "random:N,EDGES,SEED; connected:N is all connected graphs on N vertices"},
    {"graph-format", SPRAGUE_TEXT, "FORMAT",
     .help = "edge-list, csv, matrix, adjacency-list, multiline-adjacency-list, json, dot, "
             "matrix-market, dimacs, metis, graph6, sparse6, digraph6, gml, graphml, pajek or lgl "
             "(default: told from the content)"},
    {"directed", SPRAGUE_SWITCH,
     .help = "take each edge as an arc from its first vertex to its second"},
    {"undirected", SPRAGUE_SWITCH, .help = "take each arc as an edge"},
    {"loops", SPRAGUE_SWITCH, .help = "keep edges from a vertex to itself"},
    {0},
};

sg_status sg_call_graph_options(const sg_call *call, bool keeps_loops, sg_graph_options *options,
                                sg_error *error)
{
    const char *path = sg_call_text(call, "graph");
    for (const sprague_parameter *p = sg_graph_parameters; !path && p->name; p++)
        if (sg_call_text(call, p->name))
            return sg_fail(error, SG_BAD_INPUT, "--%s needs --graph", p->name);
    bool directed = sg_call_text(call, "directed"), undirected = sg_call_text(call, "undirected");
    if (directed && undirected)
        return sg_fail(error, SG_BAD_INPUT, "give --directed or --undirected, not both");
    *options = (sg_graph_options){.format = sg_call_text(call, "graph-format"),
                                  .direction = directed     ? SG_DIRECTED
                                               : undirected ? SG_UNDIRECTED
                                                            : SG_AS_DECLARED,
                                  .loops = keeps_loops || sg_call_text(call, "loops")};
    if (path && options->format && (sg_is_generator(path) || sg_names_connected_graphs(path)))
        return sg_fail(error, SG_BAD_INPUT, "%s is a generator; drop --graph-format", path);
    return SG_OK;
}

static sg_span text_of(const sg_graph_stream *stream)
{
    return sg_graph_text(stream->text.data, stream->text.size);
}

/* Reads on to the empty line after a matrix or a graph's lists. */
static sg_status finish_record(sg_graph_stream *stream, sg_error *error)
{
    for (bool within = sg_ends_within_record(text_of(stream)); within;) {
        uint64_t start = stream->text.size;
        SG_TRY(sg_source_read(stream->source, 0, &stream->text, error));
        sg_span line = sg_graph_text((char *)stream->text.data + start, stream->text.size - start);
        within = sg_span_size(sg_first_content(line, "")) > 0;
    }
    return SG_OK;
}

/* Reads the whole of a file with one graph, but only the first batch of a file with several. */
static sg_status read_opening(sg_call *call, sg_graph_stream *stream, sg_error *error)
{
    const char *path = sg_call_text(call, "graph");
    SG_TRY(sg_names_connected_graphs(path)
               ? sg_source_open_connected(path, &call->arena, &stream->source, error)
               : sg_call_open_source(call, path, &stream->source, error));
    SG_TRY(sg_source_read(stream->source, BATCH_BYTES, &stream->text, error));
    if (sg_has_several_graphs(text_of(stream), &stream->options))
        return finish_record(stream, error);
    return sg_source_read(stream->source, SG_TOO_LARGE, &stream->text, error);
}

sg_status sg_graph_stream_next(const sg_call *call, sg_graph_stream *stream, sg_lines *batch,
                               sg_error *error)
{
    if (stream->begun) {
        stream->text.size = 0;
        sg_status status = SG_OK;
        if (call->team.rank == 0)
            status = sg_source_read(stream->source, BATCH_BYTES, &stream->text, error);
        if (call->team.rank == 0 && status == SG_OK)
            status = finish_record(stream, error);
        SG_TRY(sg_call_share(call, status, &stream->text, error));
    }
    stream->begun = true;
    sg_lines lines = *batch = (sg_lines){text_of(stream), stream->lines};
    for (sg_span line; sg_next_line(&lines, &line);)
        stream->lines++;
    return SG_OK;
}

/* An adjacency list may stand in place of a file's name. */
static bool is_list(const char *text)
{
    return strncmp(text, "[[", 2) == 0;
}

sg_status sg_call_load_graphs(sg_call *call, sg_graph_options wanted, const sg_graph **one,
                              sg_graph_stream **several, sg_error *error)
{
    const char *path = sg_call_text(call, "graph");
    sg_graph_options options;
    *one = NULL;
    *several = NULL;
    SG_TRY(sg_call_graph_options(call, wanted.loops, &options, error));
    if (!path)
        return SG_OK;
    if (call->sample && call->sample->whole->graph)
        return sg_team_agree(&call->team, sg_sample_graph(call, one, error), error);
    sg_graph *graph;
    sg_graph_stream *stream;
    SG_NEW_AGREED(&call->team, &call->arena, graph, 1, error);
    SG_NEW_AGREED(&call->team, &call->arena, stream, 1, error);
    SG_TRY(sg_team_agree(&call->team, sg_buffers_own(&call->arena, error, &stream->text), error));
    sg_status status;
    sg_graph_options of_one = options;
    of_one.most_vertices = wanted.most_vertices;
    if (sg_is_generator(path)) {
        status = sg_graph_generate(path, &of_one, &call->arena, graph, error);
    } else if (is_list(path)) {
        status = sg_graph_read("--graph", sg_graph_text(path, strlen(path)), &options, &call->arena,
                               graph, error);
    } else {
        if (!sg_names_connected_graphs(path))
            SG_TRY(sg_input_require(call, path, error));
        stream->name = sg_source_name(path);
        stream->options = options;
        status = call->team.rank == 0 ? read_opening(call, stream, error) : SG_OK;
        SG_TRY(sg_call_share(call, status, &stream->text, error));
        if (sg_has_several_graphs(text_of(stream), &options)) {
            *several = stream;
            return SG_OK;
        }
        status = sg_graph_read(stream->name, text_of(stream), &of_one, &call->arena, graph, error);
        sg_buffer_release(&stream->text);
    }
    *one = graph;
    return sg_team_agree(&call->team, status, error);
}

void sg_call_report_graph(sg_call *call, const sg_graph *graph)
{
    call->graph = graph;
    bool may_repeat = sg_graph_is_outline(graph) && strcmp(graph->format, "generator") != 0;
    json_object_set_new(call->result, "graph",
                        json_pack("{sIsosb}", "vertices", (json_int_t)graph->vertices, "edges",
                                  may_repeat ? json_null() : json_integer((json_int_t)graph->edges),
                                  "directed", graph->directed));
}

/* If its names are short. */
static uint64_t bytes_of(const sg_graph *graph)
{
    enum { BYTES_OF_VERTEX = 26 };
    return (uint64_t)graph->vertices * BYTES_OF_VERTEX +
           sg_graph_arcs(graph) * (sizeof *graph->to + (graph->weights ? sizeof(int32_t) : 0));
}

sg_status sg_call_graphs(sg_call *call, sg_graph_options wanted, const sg_graph **one,
                         sg_graph_stream **several, sg_error *error)
{
    sg_graph_stream *stream;
    SG_TRY(sg_call_load_graphs(call, wanted, one, &stream, error));
    if (several)
        *several = stream;
    else if (stream)
        return sg_fail(error, SG_BAD_INPUT,
                       "%s has several graphs, and this takes one; pick a line, as "
                       "with: sed -n 1p FILE | sprague ... --graph -, or the first of several "
                       "matrices or lists with sed '/^$/q'",
                       stream->name);
    const sg_graph *graph = *one;
    if (!graph)
        return SG_OK;
    sg_call_report_graph(call, graph);
    call->held_bytes += bytes_of(graph);
    if (sg_graph_is_outline(graph))
        return SG_OK;
    sg_call_say(call,
                "read %s (%s): %" PRIu32 " vertices, %" PRIu64 " %s; dropped %" PRIu64
                " loops and %" PRIu64 " repeats",
                sg_source_name(sg_call_text(call, "graph")), graph->format, graph->vertices,
                graph->edges, graph->directed ? "directed arcs" : "undirected edges",
                graph->loops_dropped, graph->repeats_dropped);
    return SG_OK;
}
