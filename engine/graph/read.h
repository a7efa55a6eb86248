/* Graphs from the text of a file. Each format has its reader in formats/. */
#pragma once

#include "engine/graph/graph.h"
#include "engine/graph/text.h"

/* The text less a byte-order mark. */
sg_span sg_graph_text(const void *bytes, uint64_t size);

/* Reads the one graph of a text, in the format that the options name or else the one that it fits.
 * A text that could be read in two ways is refused. Messages begin with `name` and the line. */
sg_status sg_graph_read(const char *name, sg_span text, const sg_graph_options *options,
                        sg_arena *arena, sg_graph *graph, sg_error *error);

/* The same in a given format, for a part of a file, which starts after line `lines.number`. Doubts
 * about it are refusals unless the options name a format. */
struct sg_graph_format;
sg_status sg_graph_read_as(const struct sg_graph_format *format, const char *name, sg_lines lines,
                           const sg_graph_options *options, sg_arena *arena, sg_graph *graph,
                           sg_error *error);
