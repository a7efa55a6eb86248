/* What a format's reader is given, and the steps that readers share. */
#pragma once

#include "engine/graph/builder.h"

typedef struct {
    sg_lines lines; /* a message is given the line last taken, unless its number is set to 0 */
    bool chosen;    /* the user named the format, which settles any doubt about it */
    sg_graph_builder *builder;
    sg_arena scratch;
    sg_buffer declared; /* a flag for each vertex */
    sg_error *error;

    /* Where several formats try a text that has no mark: */
    const sg_graph_builder *edges; /* what it is as a list of edges, if it is one */
    bool decisive; /* set by a reader that finds too much of its own format for a list of edges */
} sg_reading;

typedef struct sg_graph_format {
    const char *name;
    bool (*fits)(sg_span text); /* finds the format's mark; NULL if it has none */
    sg_status (*read)(sg_reading *);
    bool records; /* a file has one graph a line */
} sg_graph_format;

extern const sg_graph_format sg_adjacency_list_format, sg_csv_format, sg_digraph6_format,
    sg_dimacs_format, sg_dot_format, sg_edge_list_format, sg_gml_format, sg_graph6_format,
    sg_graphml_format, sg_json_format, sg_lgl_format, sg_matrix_format, sg_matrix_market_format,
    sg_metis_format, sg_multiline_format, sg_pajek_format, sg_sparse6_format;

/* The format of this name, or with NULL the one whose mark the text has, if any. */
sg_status sg_choose_format(const char *name, sg_span text, const sg_graph_format **format,
                           sg_error *error);

#define sg_refuse(reading, ...) sg_fail((reading)->error, SG_BAD_INPUT, __VA_ARGS__)

/* For a parser of another library, which is about to take so many bytes and has `rest` still to
 * read: charges the scratch arena, and shows the progress. */
sg_status sg_reading_charge(sg_reading *in, sg_span rest, uint64_t bytes);

/* Refuses a text that fits two formats. */
sg_status sg_refuse_both(sg_reading *in, const char *one, const char *other);

/* Takes the v from a line like "v: a b c", if it is one. */
bool sg_take_list_head(sg_span *line, sg_span *head);

/* Takes the next word of the line, which must be `what`: digits alone. */
sg_status sg_take_count(sg_reading *in, sg_span *line, const char *what, uint64_t *count);

/* Takes a vertex, in a file that numbers them from 1. */
sg_status sg_take_vertex(sg_reading *in, sg_span *line, uint32_t *vertex);

/* Takes two such vertices and any weight after them, and links them. */
sg_status sg_take_link(sg_reading *in, sg_span *line, sg_link_kind kind, sg_link *link);

/* Refuses a file that has more or fewer of something than its header promised. */
sg_status sg_check_count(sg_reading *in, const char *what, uint64_t promised, uint64_t found);

/* Notes a vertex's own entry in the file, and refuses a second. */
sg_status sg_declare(sg_reading *in, uint32_t vertex, sg_span id);

bool sg_is_declared(const sg_reading *in, uint32_t vertex);

/* Refuses a named vertex that edges mention but that had no entry. */
sg_status sg_check_declared(sg_reading *in);

/* The same where each vertex has a list, which naming the format lets it do without. */
sg_status sg_check_lists(sg_reading *in, const char *format);

/* 1, true or directed; or 0, false or undirected. */
sg_status sg_read_direction(sg_reading *in, sg_span word, bool *directed);
