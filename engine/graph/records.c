#include "engine/graph/records.h"

#include "engine/base/bits.h"
#include "engine/base/integer.h"
#include "engine/graph/formats/six.h"
#include "engine/graph/read.h"

#include <stdio.h>

/* No line of nauty's begins with a digit. */
static bool opens_paragraph(sg_span line)
{
    return line.at < line.end && *line.at >= '0' && *line.at <= '9';
}

bool sg_next_record(sg_lines *lines, sg_record *record)
{
    bool found = sg_six_next(lines, &record->rest);
    record->number = lines->number - 1;
    if (found && opens_paragraph(record->rest))
        for (sg_span line; sg_next_line(lines, &line) && sg_span_size(sg_span_trim(line)) > 0;)
            record->rest.end = line.end;
    return found;
}

bool sg_ends_within_record(sg_span text)
{
    sg_lines lines = {text, 0};
    sg_span line = sg_first_content(text, "#%");
    if (!opens_paragraph(line))
        return false;
    while (sg_next_line(&lines, &line))
        continue;
    return sg_span_size(sg_span_trim(line)) > 0;
}

static bool has_head(sg_record record, sg_span *head)
{
    sg_span line = sg_first_content(record.rest, "");
    return sg_take_list_head(&line, head);
}

/* Each record's opening gives its format, so a file may mix them. */
static const sg_graph_format *format_of(sg_record record)
{
    if (opens_paragraph(record.rest))
        return has_head(record, &(sg_span){0}) ? &sg_adjacency_list_format : &sg_matrix_format;
    return *record.rest.at == ':'   ? &sg_sparse6_format
           : *record.rest.at == '&' ? &sg_digraph6_format
                                    : &sg_graph6_format;
}

/* 0 unless the record is a matrix. */
static uint32_t matrix_size(sg_record record, const sg_graph_options *options)
{
    sg_graph graph;
    SG_SCOPED_ARENA arena = {0};
    sg_status status =
        sg_graph_read_as(&sg_matrix_format, "", record, options, &arena, &graph, &(sg_error){0});
    return status == SG_OK ? graph.vertices : 0;
}

bool sg_has_several_graphs(sg_span text, const sg_graph_options *options)
{
    const sg_graph_format *format;
    sg_lines lines = {text, 0};
    sg_record first, second;
    if (sg_choose_format(options->format, text, &format, &(sg_error){0}) != SG_OK ||
        !sg_next_record(&lines, &first) || !sg_next_record(&lines, &second))
        return false;
    if (format && format->records)
        return true;
    if (!opens_paragraph(first.rest) || !opens_paragraph(second.rest) ||
        (format && format != format_of(first)))
        return false;
    sg_span one, other;
    if (has_head(first, &one)) /* and not the components of one graph */
        return has_head(second, &other) && sg_span_equal(one, other);
    uint32_t size = matrix_size(first, options), next = size ? matrix_size(second, options) : 0;
    return next > 0 && (format || size != 2 || next != 2); /* and not pairs of edges */
}

sg_status sg_record_decoder_open(const char *name, const sg_graph_options *options, sg_arena *arena,
                                 sg_record_decoder **decoder, sg_error *error)
{
    sg_record_decoder *made;
    SG_NEW(arena, made, 1, error);
    made->name = name;
    made->options = *options;
    for (unsigned v = 0; v < SG_SMALL_VERTICES; v++) {
        snprintf(made->numerals[v], sizeof made->numerals[v], "%u", v);
        made->labels[v] = made->numerals[v];
    }
    *decoder = made;
    return sg_arena_own(&made->arena, arena, error);
}

/* Fills `neighbours` from a faultless graph6 record with a one-byte count, and returns that count.
 * Returns 0 for anything else. */
static uint32_t unpack_short_graph6(sg_span text, uint64_t *neighbours)
{
    uint32_t n = (uint32_t)(*text.at - SG_SIX_BIAS);
    if (n > SG_SIX_MOST_SHORT || sg_span_size(text) != 1 + sg_divide_up(n * (n - 1) / 2, 6) ||
        !sg_six_valid(text))
        return 0;
    uint64_t byte = 0;
    unsigned left = 0;
    for (uint32_t v = 0; v < n; v++) {
        uint64_t column = 0;
        for (uint32_t u = 0; u < v; u++) {
            if (left == 0) {
                byte = (uint64_t)(*++text.at - SG_SIX_BIAS);
                left = 6;
            }
            uint64_t edge = byte >> --left & 1;
            column |= edge << u;
            neighbours[u] |= edge << v;
        }
        neighbours[v] = column;
    }
    return byte & sg_low_bits(left) ? 0 : n;
}

/* The same for digraph6, if no arc is to be dropped or mirrored. */
static uint32_t unpack_short_digraph6(sg_span text, const sg_graph_options *options,
                                      uint64_t *neighbours)
{
    if (*text.at++ != '&' || sg_span_size(text) == 0 || options->direction == SG_UNDIRECTED)
        return 0;
    uint64_t n = (uint32_t)(*text.at - SG_SIX_BIAS), at = 0;
    if (n > SG_SIX_MOST_SHORT || sg_span_size(text) != 1 + sg_divide_up(n * n, 6) ||
        !sg_six_valid(text) || (uint64_t)(text.end[-1] - SG_SIX_BIAS) & sg_low_bits(5 * n * n % 6))
        return 0;
    for (uint64_t u = 0; u < n; u++) {
        neighbours[u] = 0;
        for (uint64_t v = 0; v < n; v++, at++)
            neighbours[u] |= ((uint64_t)(text.at[1 + at / 6] - SG_SIX_BIAS) >> (5 - at % 6) & 1)
                             << v;
        if (!options->loops && sg_bit_test(&neighbours[u], u))
            return 0;
    }
    return (uint32_t)n;
}

static void list_arcs(sg_record_decoder *decoder, uint32_t vertices, const sg_graph_format *format)
{
    uint64_t arcs = 0;
    for (uint32_t v = 0; v < vertices; decoder->first[++v] = arcs)
        for (uint64_t rest = decoder->neighbours[v]; rest; rest &= rest - 1)
            decoder->to[arcs++] = sg_lowest_bit(rest);
    bool directed = format == &sg_digraph6_format || decoder->options.direction == SG_DIRECTED;
    decoder->graph = (sg_graph){.vertices = vertices,
                                .directed = directed,
                                .edges = directed ? arcs : arcs / 2,
                                .first = decoder->first,
                                .to = decoder->to,
                                .labels = decoder->labels,
                                .format = format->name};
}

sg_status sg_record_decode(sg_record_decoder *decoder, sg_record record, sg_error *error)
{
    uint32_t vertices = unpack_short_graph6(record.rest, decoder->neighbours);
    if (vertices > 0) {
        list_arcs(decoder, vertices, &sg_graph6_format);
        return SG_OK;
    }
    vertices = unpack_short_digraph6(record.rest, &decoder->options, decoder->neighbours);
    if (vertices > 0) {
        list_arcs(decoder, vertices, &sg_digraph6_format);
        return SG_OK;
    }
    sg_graph *graph = &decoder->graph;
    sg_arena_release(&decoder->arena);
    SG_TRY(sg_graph_read_as(format_of(record), decoder->name, record, &decoder->options,
                            &decoder->arena, graph, error));
    for (uint32_t v = 0; graph->vertices <= SG_SMALL_VERTICES && v < graph->vertices; v++) {
        decoder->neighbours[v] = 0;
        for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++)
            sg_bit_set(&decoder->neighbours[v], graph->to[arc]);
    }
    return SG_OK;
}
