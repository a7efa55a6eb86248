/* A row is the cells that differ only in the last coordinate, y. Cells are met in table order, and
 * one is P unless an option is.
 *
 * Each line along a ray has one bit, its mark, set once a P-position lies on it. The lines that
 * cross a row have consecutive marks, so 64 cells are tried at once. For the steps, the P-positions
 * of the latest rows are kept.
 *
 * A ray o + kv uses the lines along v, but a P-position at p marks the line through p + o, and only
 * once that cell's row is reached. With blocking a line counts its P-positions, and plane j of the
 * marks has the lines with more than j. */
#pragma once

#include "engine/solvers/lattice/lattice.h"

enum { SG_ROW_AXES = SG_LATTICE_DIMENSIONS - 1, SG_P_LIST_LENGTH = 4096, SG_MOST_PLANES = 8 };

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

/* What takes a P-position on to a line of a ray that crosses the rows. Without an offset it is 0.
 */
typedef struct {
    sg_crossing offset;
    int ray;
} sg_feeder;

/* For counting, a ray within the row has a number for each residue of y. Two more follow them: how
 * many of those are enough, and how much of the row at its offset has been read. */
typedef struct {
    uint64_t by_y, first_residue;
    bool has_offset;
    sg_crossing offset;
} sg_row_ray;

typedef struct {
    const sg_game *game;
    const sg_lattice *lattice;
    int axes; /* that name a row */
    uint64_t extent[SG_ROW_AXES], rows;
    uint64_t width, shown; /* of a row: with its margin, and in the table */
    int rays, steps, inner_rays;
    sg_crossing ray[SG_LATTICE_MOVES], step[SG_LATTICE_MOVES];
    sg_inner_ray inner_ray[SG_LATTICE_MOVES];
    uint64_t most_in_row; /* P-positions */
    uint64_t recent_rows; /* a power of two, or 0 without steps */
    uint64_t line_words, first_recent, words;

    uint64_t enough;        /* so many options that are P make a cell N */
    bool counts_everywhere; /* no row is usual */
    bool may_count;         /* some row may not be */
    int feeders, row_rays;
    sg_feeder feeder[SG_LATTICE_MOVES];
    sg_row_ray row_ray[SG_LATTICE_MOVES];
    uint64_t planes, plane_words, counts, residues;

    uint64_t *word;      /* the marks of the lines, those of the residues, and the recent rows */
    uint32_t *full_run;  /* so many words after a full word of lines are known to be full too */
    sg_indices *written; /* the words of each recent row that are not 0 lie here */
    uint32_t *count;     /* with blocking: the P-positions on each line, up to enough */
    uint64_t *residue;   /* of the rays within the row */
    uint64_t usual_end;  /* the rows from that in hand to before this are usual */
    struct sg_marks_place {
        uint64_t row, x[SG_ROW_AXES], y, found_in_row;
    } at;
} sg_marks;

/* The P-positions among `cells` cells of the table, from the index `first`. */
typedef struct {
    uint64_t first, cells, listed;
    bool ends_forbidden; /* the cell after those is no position */
    int64_t list[(SG_P_LIST_LENGTH + 64) * SG_LATTICE_DIMENSIONS];
} sg_p_list;

/* Fills in the sizes, which saturate. False if the game is not of the kind. */
bool sg_marks_lay_out(sg_marks *marks, const sg_plan *plan);

uint64_t sg_marks_bytes(const sg_marks *marks);

sg_status sg_marks_open(sg_marks *marks, sg_arena *arena, sg_error *error);

/* Goes on until the list is full, the usual rows end, or about `work` words have been tried.
 * Returns the work that is left. */
uint64_t sg_marks_advance(sg_marks *marks, uint64_t work, sg_p_list *p_list);

/* The same for the other rows. Each rank meets the same failure of a terminal condition. */
sg_status sg_marks_count(sg_marks *marks, uint64_t *work, sg_p_list *p_list, sg_error *error);
