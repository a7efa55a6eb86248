/* Files of many graphs: one a line in graph6, sparse6 and digraph6, as nauty writes them; or
 * matrices or adjacency lists with empty lines between them, as House of Graphs does. */
#pragma once

#include "engine/graph/graph.h"
#include "engine/graph/text.h"

/* Whether the text, which may be only the start of a file, has more than one such graph. */
bool sg_has_several_graphs(sg_span text, const sg_graph_options *options);

/* One graph's text, which follows line `number` of its file. */
typedef sg_lines sg_record;

bool sg_next_record(sg_lines *lines, sg_record *record);

/* Whether a file that is cut after this text may be cut within a record. */
bool sg_ends_within_record(sg_span text);

enum { SG_SMALL_VERTICES = 64 };

/* Decodes one record after another in the same room. Each thread needs its own. */
typedef struct {
    sg_graph graph;
    /* For a graph of at most SG_SMALL_VERTICES: bit v of neighbours[u] is the arc from u to v. */
    uint64_t neighbours[SG_SMALL_VERTICES];

    const char *name;
    sg_graph_options options;
    sg_arena arena;
    uint64_t first[SG_SMALL_VERTICES + 1];
    uint32_t to[SG_SMALL_VERTICES * SG_SMALL_VERTICES];
    const char *labels[SG_SMALL_VERTICES];
    char numerals[SG_SMALL_VERTICES][sizeof "63"];
} sg_record_decoder;

/* The arena owns the decoder. Messages begin with `name` and the line. */
sg_status sg_record_decoder_open(const char *name, const sg_graph_options *options, sg_arena *arena,
                                 sg_record_decoder **decoder, sg_error *error);

/* Replaces the decoder's `graph` and `neighbours`. A graph6 or digraph6 record of up to 62
 * vertices usually allocates nothing. */
sg_status sg_record_decode(sg_record_decoder *decoder, sg_record record, sg_error *error);
