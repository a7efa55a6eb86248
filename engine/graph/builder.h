/* Gathers vertices and links in any order, and makes an sg_graph of them.
 *
 * Vertices are either named, one by one, or numbered, all at once. A zeroed builder is empty. */
#pragma once

#include "engine/graph/graph.h"
#include "engine/graph/names.h"

typedef enum {
    SG_EDGE,      /* undirected; SG_DIRECTED makes it an arc as it is written */
    SG_ARC,       /* makes the graph directed, and every SG_EDGE in it an arc each way */
    SG_SYMMETRIC, /* an edge whose ends have no order: in a directed graph, an arc each way */
} sg_link_kind;

typedef struct {
    uint32_t from, to;
    int32_t weight;
    sg_link_kind kind;
} sg_link;

typedef struct {
    sg_names ids;
    uint32_t numbered, first_number;
    bool directed; /* set by an arc, or by a reader whose file says so */
    sg_buffer links;
    sg_buffer vertex_weights; /* pairs of a vertex and its weight */
    sg_names labels;
    sg_buffer labelled; /* the vertex of each label */
} sg_graph_builder;

/* Vertices 0..count-1, named first, first + 1, ... Nothing is allocated for them yet. */
sg_status sg_builder_number(sg_graph_builder *builder, uint64_t count, uint32_t first,
                            sg_error *error);

/* Refuses a number of edges that is past the limit, before any is added. */
sg_status sg_check_edges(uint64_t count, sg_error *error);

sg_status sg_builder_link(sg_graph_builder *builder, sg_link link, sg_error *error);

/* A link between two names, which become vertices if they are new. */
sg_status sg_builder_join(sg_graph_builder *builder, sg_span from, sg_span to, int32_t weight,
                          sg_link_kind kind, sg_error *error);

/* Makes the graph directed, and an arc of every SG_EDGE so far. */
void sg_builder_direct(sg_graph_builder *builder);

/* Sums to 0 over arcs that each have their reverse, and otherwise with a chance of 2^-64. */
uint64_t sg_imbalance(sg_link arc);

/* Takes the links so far for arcs. If each has its reverse, of the same weight, the graph is
 * undirected, and each such pair is one edge. */
void sg_builder_pair_arcs(sg_graph_builder *builder);

/* At most once a vertex. Labels name the vertices if every vertex has one of its own; the ids
 * still give the order. */
sg_status sg_builder_label(sg_graph_builder *builder, uint32_t vertex, sg_span label,
                           sg_error *error);

void sg_builder_weigh(sg_graph_builder *builder, uint32_t vertex, int32_t weight);

/* The weight that a text or a number stands for, or SG_NO_WEIGHT. */
int32_t sg_weight_of(sg_span text);
int32_t sg_whole_weight(double value);

/* What sg_builder_finish takes at least, for so many numbered vertices and arcs. */
uint64_t sg_builder_bytes(uint64_t vertices, uint64_t arcs);

/* The arena owns the graph, whose `format` is left to the caller. */
sg_status sg_builder_finish(const sg_graph_builder *builder, const sg_graph_options *options,
                            sg_arena *arena, sg_graph *graph, sg_error *error);

void sg_builder_release(sg_graph_builder *builder);
