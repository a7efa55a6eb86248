/* The rows and cells of a table saved as text: edges, adjacency lists or a matrix. */
#pragma once

#include "engine/graph/formats/format.h"

enum { SG_OPENING_ROWS = 32 };

typedef struct {
    char separator; /* ' ' for any blanks */
    int count;      /* less the empty cells at the end */
    int padded;     /* with them */
    sg_span *cells;
    bool quoted;               /* the first cell */
    uint64_t doubtful_comment; /* the line of one just skipped that could be a row: #N/A,7 */
    uint64_t lone_mark;        /* the line of a bare # just skipped */
    bool tight_comments;       /* any skipped so far had no blank after its mark */
    sg_buffer room, unquoted;  /* for the cells, and for those that had doubled quotes */
} sg_text_row;

/* What Excel's first line "sep=;" says. Without it, a tab, semicolon, comma or bar if the opening
 * rows have one between cells, else ' '. */
char sg_separator_of(sg_span text);

/* Room for a row, in the reading's scratch. */
sg_status sg_new_row(sg_reading *in, char separator, sg_text_row **row);

/* Splits a line, and any more of `lines` that a quoted cell runs into. */
sg_status sg_split_row(sg_lines *lines, sg_span line, char separator, sg_text_row *row,
                       sg_error *error);

/* Takes the next row that is neither empty nor a comment; at the end it has no cells. */
sg_status sg_next_row(sg_lines *lines, sg_text_row *row, sg_error *error);

/* The same, but past any title: rows of one cell that is no number. */
sg_status sg_first_row(sg_lines *lines, sg_text_row *row, sg_error *error);

/* An empty cell where the row has no such column. */
sg_span sg_cell(const sg_text_row *row, int column);

/* SG_TOO_LARGE unless the cell is digits alone. */
uint64_t sg_cell_count(const sg_text_row *row, int column);

bool sg_is_number(sg_span cell);

/* A plain number, or NetworkX's {'weight': 2}. */
int32_t sg_weight_in(sg_span cell);

sg_status sg_refuse_comment(sg_reading *in, uint64_t line);

/* Once the vertices are known, refuses a comment from `start` on that could be a row about them,
 * like "#x a". */
sg_status sg_check_comments(sg_reading *in, sg_lines start, sg_text_row *row);
