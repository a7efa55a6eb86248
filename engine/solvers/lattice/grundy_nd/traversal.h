/* The order in which a box is solved: lexicographic, with the axes so arranged that the first
 * non-zero entry of every move is positive.
 *
 * The cells with first coordinate x are a layer. Those of them with second coordinate y are its row
 * number y + shear * x, and the shear is such that no move leads to a higher row. */
#pragma once

#include "engine/game/terminal.h"
#include "engine/solvers/lattice/lattice.h"

enum { SG_TRAVERSAL_AXES = SG_LATTICE_DIMENSIONS };

typedef struct {
    int64_t by[SG_TRAVERSAL_AXES];
    int64_t rows, cells; /* how far back it leads, apart from the layers */
    int feeder;          /* of a ray with an offset: which of the steps that offset is */
} sg_traversal_move;

typedef struct {
    const sg_game *game;
    const sg_terminal *terminal; /* or NULL */
    bool outcomes;   /* values are then cut off at 1, and the axes keep the table's order */
    int heaps, axes; /* a single heap gets a second axis, of extent 1 */
    int heap[SG_TRAVERSAL_AXES];       /* the table's axis for each */
    int64_t wanted[SG_TRAVERSAL_AXES]; /* the table's extents */
    int64_t extent[SG_TRAVERSAL_AXES]; /* with the margin */
    int64_t shear, rows, row_cells;
    /* The rays come first, beginning with those that have no offset, and any pass comes last. Moves
     * too long for the box are left out. */
    int plain_rays, rays, moves;
    sg_traversal_move move[SG_LATTICE_MOVES];
    uint64_t largest; /* no value is larger */
} sg_traversal;

/* False if there is no such order, or if its cells or values are too many. */
bool sg_traversal_lay_out(sg_traversal *traversal, const sg_plan *plan);
