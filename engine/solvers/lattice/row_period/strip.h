/* Rows 0 to X of a game with the ray (0,1), solved one column after another.
 *
 * Each row, and each line along another ray, keeps the set of its values. With m moves between
 * rows, which give a cell at most k options, every row has all values below y - mX, and column y
 * has none above y + k. So the sets keep only a window, which slides with y. */
#pragma once

#include "engine/solvers/lattice/lattice.h"

typedef struct {
    uint64_t a, b;
    uint64_t first_set, ring; /* a ray has `ring` sets, a power of two, for each x modulo a */
} sg_strip_move;

/* All that later columns depend on. */
typedef struct {
    uint64_t columns; /* solved so far */
    uint64_t base;    /* the value of each set's first bit; every row has all below it */
    uint64_t *sets;   /* of the rows first */
    uint32_t *values; /* of the latest columns, in a ring */
} sg_strip_state;

typedef struct {
    uint64_t rows, words, set_count;
    uint64_t reach, ring; /* the most columns that a move between rows goes back; a power of two */
    int rays, steps;
    sg_strip_move ray[SG_LATTICE_MOVES], step[SG_LATTICE_MOVES];
    struct sg_strip_line {
        uint64_t first_set, lag;
    } * lines; /* for each row and ray */
    uint64_t *stepped;
    uint32_t *first_open; /* a row's set is full before this word */
    sg_strip_state now, kept;
} sg_strip;

/* False if the game is not of the kind, or an entry or the row exceeds 2^20. */
bool sg_strip_lay_out(sg_strip *strip, const sg_lattice *lattice, uint64_t last_row);

uint64_t sg_strip_bytes(const sg_strip *strip);

sg_status sg_strip_open(sg_strip *strip, sg_arena *arena, sg_error *error);

/* Solves one more column and gives its value in the last row. False if a value left the window. */
bool sg_strip_advance(sg_strip *strip, uint32_t *value);

/* Remembers the present state. At least `reach` columns must have been solved. */
void sg_strip_keep(sg_strip *strip);

/* Whether the state is the kept one, with each value raised by the number of columns since. */
bool sg_strip_recurs(const sg_strip *strip);

void sg_strip_serialize(sg_strip *strip, sg_archive *archive);
