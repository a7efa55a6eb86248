#include "engine/graph/formats/format.h"

#include "engine/base/integer.h"
#include "engine/base/quota.h"

#include <inttypes.h>

static const sg_graph_format *const formats[] = {
    &sg_matrix_market_format, &sg_graphml_format, &sg_pajek_format,          &sg_dimacs_format,
    &sg_dot_format,           &sg_graph6_format,  &sg_sparse6_format,        &sg_digraph6_format,
    &sg_json_format,          &sg_gml_format,     &sg_metis_format,          &sg_csv_format,
    &sg_edge_list_format,     &sg_matrix_format,  &sg_adjacency_list_format, &sg_multiline_format,
    &sg_lgl_format,
};

sg_status sg_choose_format(const char *name, sg_span text, const sg_graph_format **format,
                           sg_error *error)
{
    for (size_t i = 0; i < SG_COUNT_OF(formats); i++) {
        *format = formats[i];
        if (name ? sg_span_is(sg_span_of(name), formats[i]->name)
                 : formats[i]->fits && formats[i]->fits(text))
            return SG_OK;
    }
    *format = NULL;
    if (!name)
        return SG_OK;
    SG_SCOPED_BUFFER names = {0};
    for (size_t i = 0; i < SG_COUNT_OF(formats); i++)
        sg_buffer_print(&names, "%s%s", i > 0 ? ", " : "", formats[i]->name);
    return sg_fail(error, SG_BAD_INPUT, "--graph-format must be one of %s", sg_buffer_text(&names));
}

sg_status sg_reading_charge(sg_reading *in, sg_span rest, uint64_t bytes)
{
    uint64_t total = sg_span_size(in->lines.rest);
    SG_TRY(sg_arena_charge(&in->scratch, bytes, in->error));
    return sg_show_progress((sg_progress){total - sg_span_size(rest), total, "bytes", false},
                            in->error);
}

sg_status sg_refuse_both(sg_reading *in, const char *one, const char *other)
{
    return sg_refuse(in,
                     "this fits two formats, which give different graphs; add "
                     "--graph-format %s or --graph-format %s",
                     one, other);
}

sg_status sg_take_count(sg_reading *in, sg_span *line, const char *what, uint64_t *count)
{
    sg_span word = sg_next_word(line);
    if (word.at == word.end)
        return sg_refuse(in, "the line ends where %s should be", what);
    if (!sg_span_count(word, count))
        return sg_refuse(in, "'%s' stands where %s should be", sg_span_excerpt(word).text, what);
    return SG_OK;
}

sg_status sg_take_vertex(sg_reading *in, sg_span *line, uint32_t *vertex)
{
    uint64_t number;
    sg_span start = *line;
    SG_TRY(sg_take_count(in, line, "the number of a vertex", &number));
    if (number < 1 || number > in->builder->numbered)
        return sg_refuse(in, "vertex %s is outside the header's 1..%" PRIu32,
                         sg_span_excerpt(sg_next_word(&start)).text, in->builder->numbered);
    *vertex = (uint32_t)(number - 1);
    return SG_OK;
}

sg_status sg_take_link(sg_reading *in, sg_span *line, sg_link_kind kind, sg_link *link)
{
    SG_TRY(sg_take_vertex(in, line, &link->from));
    SG_TRY(sg_take_vertex(in, line, &link->to));
    link->weight = sg_weight_of(sg_next_word(line));
    link->kind = kind;
    return sg_builder_link(in->builder, *link, in->error);
}

sg_status sg_check_count(sg_reading *in, const char *what, uint64_t promised, uint64_t found)
{
    if (found == promised)
        return SG_OK;
    in->lines.number = 0;
    return sg_refuse(in, "the header promises %" PRIu64 " %s, but there are %" PRIu64 "%s",
                     promised, what, found, found < promised ? "; is the file truncated?" : "");
}

bool sg_is_declared(const sg_reading *in, uint32_t vertex)
{
    return vertex < in->declared.size && ((const char *)in->declared.data)[vertex];
}

sg_status sg_declare(sg_reading *in, uint32_t vertex, sg_span id)
{
    if (sg_is_declared(in, vertex))
        return sg_refuse(in, "vertex '%s' is declared twice", sg_span_excerpt(id).text);
    SG_TRY(sg_buffer_pad(&in->declared, vertex + UINT64_C(1), in->error));
    ((char *)in->declared.data)[vertex] = 1;
    return SG_OK;
}

sg_status sg_check_declared(sg_reading *in)
{
    in->lines.number = 0;
    for (uint32_t v = 0; v < in->builder->ids.count; v++)
        if (!sg_is_declared(in, v))
            return sg_refuse(in, "an edge ends at '%s', which is the id of no node",
                             sg_span_excerpt(sg_span_of(sg_names_at(&in->builder->ids, v))).text);
    return SG_OK;
}

sg_status sg_check_lists(sg_reading *in, const char *format)
{
    if (sg_check_declared(in) == SG_OK)
        return SG_OK;
    sg_error fault = *in->error;
    return sg_refuse(in, "%s; if a vertex may lack a list of its own, add --graph-format %s",
                     fault.text, format);
}

sg_status sg_read_direction(sg_reading *in, sg_span word, bool *directed)
{
    *directed = sg_span_is(word, "1") || sg_span_is(word, "true") || sg_span_is(word, "directed");
    if (*directed || sg_span_is(word, "0") || sg_span_is(word, "false") ||
        sg_span_is(word, "undirected"))
        return SG_OK;
    return sg_refuse(in, "'%s' says neither directed nor undirected", sg_span_excerpt(word).text);
}
