/* Which columns of a table of edges mean what, and where its edges begin. */
#pragma once

#include "engine/graph/formats/rows.h"

typedef struct {
    int from, to, weight, type; /* -1 where there is none */
    int named;                  /* how many columns the header has; 0 without a header */
    bool certain;               /* the header calls the ends by their usual names */
    bool indexed;               /* the first column numbers the rows, under an empty heading */
    sg_span from_name, to_name;
} sg_columns;

/* Sets `from` and `to` if the row has the usual names of an edge's ends. */
bool sg_find_ends(const sg_text_row *row, sg_columns *columns);

/* Moves the reading past the header and any title above it, if there is a header. A first row that
 * could be either a header or an edge is refused, unless `edges_assumed`. */
sg_status sg_find_columns(sg_reading *in, bool edges_assumed, sg_text_row *row,
                          sg_columns *columns);
