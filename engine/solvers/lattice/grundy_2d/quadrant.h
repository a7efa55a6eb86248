/* A two-dimensional lattice game in its box, turned so that x runs along the longer side.
 *
 * The cells p + kv, for a move v = (a, b), form a line. Write the level x + y of a cell as qs + c,
 * with s = a + b and 0 <= c < s. Both c and x - aq are constant along a line, and they name it: it
 * is line number x - aq of the move's track c. So the cells of one level, none of which is an
 * option of another, lie on consecutive lines of one track of every move.
 *
 * A square box of a symmetric game is folded: the table is its own mirror image, and only the
 * chunks on the diagonal or at greater y are solved. */
#pragma once

#include "engine/solvers/lattice/lattice.h"

typedef struct {
    sg_interval x, y;
} sg_patch;

typedef struct {
    int64_t a, b;
    int first_track, tracks;
    bool is_ray;
} sg_heading;

typedef struct {
    int64_t length, width; /* the extents in x and in y */
    bool turned;           /* x is the table's second axis */
    bool folded;
    int moves, rays, tracks;
    sg_heading move[SG_LATTICE_MOVES]; /* the rays first */
} sg_quadrant;

/* False if the game or the box is beyond the solver. */
bool sg_quadrant_arrange(sg_quadrant *quadrant, const sg_lattice *lattice, const sg_shape *box);

/* The move (b, a) of the same kind as (a, b), or NULL. */
const sg_heading *sg_quadrant_mirror(const sg_quadrant *quadrant, const sg_heading *move);

/* Those of these rows in which there is work before column y. */
static inline sg_interval sg_quadrant_rows(const sg_quadrant *quadrant, sg_interval rows, int64_t y)
{
    return sg_interval_within(rows,
                              (sg_interval){0, quadrant->folded || y == 0 ? y : quadrant->length});
}

/* The values that matter in these rows: no cell takes a value outside them, and every cell has
 * options of all the values below them. */
sg_interval sg_quadrant_values(const sg_quadrant *quadrant, sg_interval rows);

/* The line through a cell, on track number (x + y) % move->tracks of the move. */
static inline int64_t sg_line_through(const sg_heading *move, int64_t x, int64_t y)
{
    return x - move->a * ((x + y) / move->tracks);
}

/* The lines of the move's track c that cross a patch. Two patches share none if one has both the
 * greater x and the lesser y throughout. */
sg_interval sg_lines_across(const sg_heading *move, int c, sg_patch patch);
