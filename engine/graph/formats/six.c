#include "engine/graph/formats/six.h"

#include "engine/base/bits.h"
#include "engine/base/integer.h"

#include <inttypes.h>

enum { OPENING_LINES = 8 };

bool sg_six_next(sg_lines *lines, sg_span *record)
{
    while (sg_next_content(lines, "#%", record)) {
        if (*record->at == '>' && !sg_span_skip(record, ">>graph6<<") &&
            !sg_span_skip(record, ">>sparse6<<"))
            sg_span_skip(record, ">>digraph6<<");
        if (record->at < record->end)
            return true;
    }
    return false;
}

bool sg_six_valid(sg_span bytes)
{
    for (; bytes.at < bytes.end; bytes.at++)
        if ((unsigned char)(*bytes.at - SG_SIX_BIAS) > 63)
            return false;
    return true;
}

/* Whether the opening lines are such graphs, and the first has this mark: ":", "&" or none.
 * A fault in a later graph is left for the reader to name, if a whole graph comes before it. */
static bool opens_with_graphs(sg_span text, const char *mark)
{
    sg_lines lines = {text, 0};
    sg_span record;
    if (!sg_six_next(&lines, &record) || !sg_span_skip(&record, mark) || !sg_six_valid(record))
        return false;
    for (int i = 1; i < OPENING_LINES && sg_six_next(&lines, &record); i++)
        for (; record.at < record.end; record.at++)
            if (sg_span_opens(record, " \t,\""))
                return false;
    return true;
}

static inline bool bit_at(sg_span body, uint64_t bit)
{
    return (body.at[bit / 6] - SG_SIX_BIAS) >> (5 - bit % 6) & 1;
}

static uint64_t number_at(sg_span body, uint64_t first_bit, unsigned bits)
{
    uint64_t number = 0;
    for (unsigned i = 0; i < bits; i++)
        number = 2 * number + bit_at(body, first_bit + i);
    return number;
}

/* Takes the text's only graph, numbers its vertices, and leaves the bytes that hold the edges. */
static sg_status open_graph(sg_reading *in, const char *mark, sg_span *body)
{
    if (!sg_six_next(&in->lines, body))
        return sg_refuse(in, "the file has no graph");
    if (sg_six_next(&(sg_lines){in->lines.rest, 0}, &(sg_span){0}))
        return sg_refuse(in, "more graphs follow this one");
    sg_span whole = *body;
    if (!sg_span_skip(body, mark) || !sg_six_valid(*body))
        return sg_refuse(in, "'%s' is not a graph in the format of this file",
                         sg_span_excerpt(whole).text);
    unsigned bytes = sg_span_skip(body, "~~") ? 6 : sg_span_skip(body, "~") ? 3 : 1;
    if (sg_span_size(*body) < bytes)
        return sg_refuse(in, "the line ends within the number of vertices; is the file truncated?");
    uint64_t vertices = number_at(*body, 0, 6 * bytes);
    body->at += bytes;
    return sg_builder_number(in->builder, vertices, 0, in->error);
}

/* Refuses a body that is not these many bits, padded with zeros. */
static sg_status check_length(sg_reading *in, sg_span body, uint64_t bits)
{
    uint64_t bytes = sg_divide_up(bits, 6);
    if (sg_span_size(body) != bytes)
        return sg_refuse(in,
                         "the edges of %" PRIu32 " vertices take %" PRIu64 " bytes, not %zu; "
                         "the file is truncated or damaged, or needs another --graph-format",
                         in->builder->numbered, bytes, sg_span_size(body));
    if (number_at(body, bits, (unsigned)(6 * bytes - bits)) != 0)
        return sg_refuse(in, "the last byte has bits to spare that are not 0; the file is damaged, "
                             "or needs another --graph-format");
    return SG_OK;
}

/* graph6: the upper triangle of the adjacency matrix, column by column. */

static sg_status open_triangle(sg_reading *in, sg_span *body)
{
    SG_TRY(open_graph(in, "", body));
    uint64_t n = in->builder->numbered;
    return check_length(in, *body, n * (n - 1) / 2);
}

/* Nothing marks the format. Words and JSON brackets have the same bytes, but not the right length.
 * A lone line of the wrong length fits too, so that it is refused as truncated. */
static bool fits_graph6(sg_span text)
{
    sg_lines lines = {text, 0};
    sg_reading first = {.builder = &(sg_graph_builder){0}, .error = &(sg_error){0}};
    sg_span other;
    if (!opens_with_graphs(text, "") || !sg_six_next(&lines, &first.lines.rest))
        return false;
    bool json = sg_span_opens(first.lines.rest, "[{"), alone = !sg_six_next(&lines, &other);
    return (alone && !json) || open_triangle(&first, &other) == SG_OK;
}

static sg_status read_graph6(sg_reading *in)
{
    sg_span body;
    SG_TRY(open_triangle(in, &body));
    uint32_t n = in->builder->numbered;
    uint64_t bit = 0;
    for (uint32_t v = 1; v < n; v++)
        for (uint32_t u = 0; u < v; u++)
            if (bit_at(body, bit++))
                SG_TRY(sg_builder_link(in->builder, (sg_link){u, v, SG_NO_WEIGHT, SG_SYMMETRIC},
                                       in->error));
    return SG_OK;
}

const sg_graph_format sg_graph6_format = {"graph6", fits_graph6, read_graph6, true};

/* sparse6: ":", then pairs of a bit and a vertex x. The bit advances the current vertex v; an x
 * above v becomes the current vertex, and any other is joined to it. */

static bool fits_sparse6(sg_span text)
{
    return opens_with_graphs(text, ":");
}

static sg_status read_sparse6(sg_reading *in)
{
    sg_span body;
    SG_TRY(open_graph(in, ":", &body));
    uint64_t n = in->builder->numbered, bits = 6 * sg_span_size(body), bit = 0;
    unsigned width = n > 1 ? sg_highest_bit(n - 1) + 1 : 0;
    for (uint64_t v = 0; bit + 1 + width <= bits; bit += 1 + width) {
        uint64_t x = number_at(body, bit + 1, width);
        v += bit_at(body, bit);
        if (v >= n || x >= n)
            break;
        if (x > v) {
            v = x;
        } else {
            sg_link edge = {(uint32_t)x, (uint32_t)v, SG_NO_WEIGHT, SG_SYMMETRIC};
            SG_TRY(sg_builder_link(in->builder, edge, in->error));
        }
    }
    /* What is left is padding: less than a byte of ones, perhaps after one zero. */
    unsigned ones = bits - bit < 6 && bit < bits ? (unsigned)(bits - bit) - 1 : 0;
    if (bits - bit >= 6 || number_at(body, bit + 1, ones) != sg_low_bits(ones))
        return sg_refuse(in, "the list of edges does not end properly; is the file truncated?");
    return SG_OK;
}

const sg_graph_format sg_sparse6_format = {"sparse6", fits_sparse6, read_sparse6, true};

/* digraph6: "&", then the whole adjacency matrix, row by row. */

static bool fits_digraph6(sg_span text)
{
    return opens_with_graphs(text, "&");
}

static sg_status read_digraph6(sg_reading *in)
{
    sg_span body;
    SG_TRY(open_graph(in, "&", &body));
    uint64_t n = in->builder->numbered;
    SG_TRY(check_length(in, body, n * n));
    in->builder->directed = true;
    for (uint64_t bit = 0; bit < n * n; bit++)
        if (bit_at(body, bit)) {
            sg_link arc = {(uint32_t)(bit / n), (uint32_t)(bit % n), SG_NO_WEIGHT, SG_ARC};
            SG_TRY(sg_builder_link(in->builder, arc, in->error));
        }
    return SG_OK;
}

const sg_graph_format sg_digraph6_format = {"digraph6", fits_digraph6, read_digraph6, true};
