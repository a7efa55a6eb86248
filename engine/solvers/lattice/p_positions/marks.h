/* A row is the cells that differ only in the last coordinate, y. Cells are met in table order, and
 * one is P unless an option is.
 *
 * Each line along a ray has one bit, its mark, set once a P-position lies on it. The lines that
 * cross a row have consecutive marks, so 64 cells are tried at once. For the steps, the P-positions
 * of the latest rows are kept. */
#pragma once

#include "engine/solvers/lattice/lattice.h"

enum { SG_ROW_AXES = SG_LATTICE_DIMENSIONS - 1, SG_P_LIST_LENGTH = 4096 };

typedef struct {
    uint64_t by[SG_ROW_AXES];
    int64_t by_y;
    uint64_t rows_back;
    /* A ray's lines are grouped by the row in which they begin, which lies against a face of the
     * box. These are the mark at y = 0 in the first such row of each face, and the marks a group.
     */
    uint64_t face[SG_ROW_AXES], group;
    sg_indices central_run; /* marks that are known to be set */
} sg_crossing;

/* A ray within the row has a mark for each residue of y. */
typedef struct {
    uint64_t by_y, first_word;
} sg_inner_ray;

typedef struct {
    int axes; /* that name a row */
    uint64_t extent[SG_ROW_AXES], rows;
    uint64_t width, shown; /* of a row: with its margin, and in the table */
    int rays, steps, inner_rays;
    sg_crossing ray[SG_LATTICE_MOVES], step[SG_LATTICE_MOVES];
    sg_inner_ray inner_ray[SG_LATTICE_MOVES];
    uint64_t most_in_row; /* P-positions */
    uint64_t recent_rows; /* a power of two, or 0 without steps */
    uint64_t line_words, first_recent, words;

    uint64_t *word;      /* the marks of the lines, those of the residues, and the recent rows */
    uint32_t *full_run;  /* so many words after a full word of lines are known to be full too */
    sg_indices *written; /* the words of each recent row that are not 0 lie here */
    struct sg_marks_place {
        uint64_t row, x[SG_ROW_AXES], y, found_in_row;
    } at;
} sg_marks;

/* The P-positions among `cells` cells of the table, from the index `first`. */
typedef struct {
    uint64_t first, cells, listed;
    int64_t list[(SG_P_LIST_LENGTH + 64) * SG_LATTICE_DIMENSIONS];
} sg_p_list;

/* Fills in the sizes, which saturate. False if the moves are not of the kind. */
bool sg_marks_lay_out(sg_marks *marks, const sg_lattice *lattice, const sg_shape *box);

uint64_t sg_marks_bytes(const sg_marks *marks);

sg_status sg_marks_open(sg_marks *marks, sg_arena *arena, sg_error *error);

/* Goes on until the list is full, the table ends, or about `work` words have been tried. Returns
 * the work that is left. */
uint64_t sg_marks_advance(sg_marks *marks, uint64_t work, sg_p_list *p_list);
