/* A libFuzzer target for the graph readers. SPRAGUE_FUZZ_FORMAT names one reader; without it the
 * format is told from the input. Whatever is accepted must be a well-formed graph. */
#include "engine/graph/read.h"
#include "engine/graph/records.h"

#include <jansson.h>
#include <stdlib.h>

static void require(bool fact)
{
    if (!fact)
        abort();
}

static void require_utf8(const char *text)
{
    json_t *string = json_string(text);
    require(string && *text);
    json_decref(string);
}

static bool has_arc(const sg_graph *graph, uint32_t from, uint32_t to)
{
    for (uint64_t arc = graph->first[from]; arc < graph->first[from + 1]; arc++)
        if (graph->to[arc] == to)
            return true;
    return false;
}

static void check_graph(const sg_graph *graph, const sg_graph_options *options)
{
    uint64_t edges = 0;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        require_utf8(graph->labels[v]);
        for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++) {
            uint32_t to = graph->to[arc];
            require(to < graph->vertices && (to != v || options->loops));
            require(arc == graph->first[v] || graph->to[arc - 1] < to);
            require(graph->directed || has_arc(graph, to, v));
            edges += graph->directed || v <= to;
        }
    }
    require(graph->vertices > 0 && edges == graph->edges);
}

/* The decoder's short cut must agree with the general reader. */
static void check_records(sg_span text, const sg_graph_options *options, sg_arena *arena)
{
    sg_error error;
    sg_record_decoder *decoder;
    sg_record record;
    sg_graph graph;
    require(sg_record_decoder_open("input", options, arena, &decoder, &error) == SG_OK);
    for (sg_lines lines = {text, 0}; sg_next_record(&lines, &record);) {
        if (sg_record_decode(decoder, record, &error) != SG_OK)
            return;
        sg_graph_options plain = *options;
        plain.format = decoder->graph.format;
        require(sg_graph_read("input", record.rest, &plain, arena, &graph, &error) == SG_OK);
        require(sg_graph_digest(&graph) == sg_graph_digest(&decoder->graph));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *format = getenv("SPRAGUE_FUZZ_FORMAT");
    sg_graph_options options = {format, (unsigned)(size % 3), .loops = size % 2};
    sg_span text = sg_graph_text(bytes, size);
    sg_arena arena = {0};
    sg_error error;
    sg_graph graph;
    sg_status status = sg_graph_read("input", text, &options, &arena, &graph, &error);
    require(status == SG_OK || status == SG_BAD_INPUT);
    if (status == SG_OK)
        check_graph(&graph, &options);
    else
        require_utf8(error.text);
    if (sg_has_several_graphs(text, &options))
        check_records(text, &options, &arena);
    sg_arena_release(&arena);
    return 0;
}
