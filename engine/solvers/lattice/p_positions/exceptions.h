/* The cells whose outcome does not follow from counting their options that are P: the forbidden
 * ones, the terminal ones, and in misère play those without a move. */
#pragma once

#include "engine/solvers/lattice/p_positions/marks.h"

/* Cells of one kind, in the row in hand, from some y to before `end`. */
typedef struct {
    enum { SG_PLAYED_CELLS, SG_TERMINAL_CELLS, SG_FORBIDDEN_CELL } kind;
    uint64_t end;
} sg_stretch;

/* The stretch that begins at the place in hand. It need not be the longest. */
sg_status sg_next_stretch(const sg_marks *marks, sg_stretch *stretch, sg_error *error);

/* Whether the cell at y, in the row in hand and not terminal, has an option. */
bool sg_cell_has_move(const sg_marks *marks, uint64_t y);

/* A row before which, from the row in hand on, there is no exception. */
uint64_t sg_end_of_usual_rows(const sg_marks *marks);
