/* A tile whose moves are a queen's three rays, a word of 32 values at a time.
 *
 * Whether a cell takes a value of some word depends only on that word of its lines, and on its
 * having found none in a lower one. So one pass goes through all the levels for the first live
 * word, with the lines in registers, and another for the next, until every cell has its value.
 * That tries about twice as many words as going level by level, but without a branch. It gains only
 * with 64-byte vectors, and not where the lines of further moves must go through memory. */
#pragma once

#include "engine/solvers/lattice/grundy_2d/tile.h"

enum { TILE_VECTORS = TILE_ROWS / LANES };

/* The numbers of the moves (0,1), (1,0) and (1,1). */
typedef struct {
    int along_row, along_column, diagonal;
} queen;

static bool find_queen(const sg_quadrant *quadrant, queen *q)
{
    *q = (queen){-1, -1, -1};
    for (int m = 0; m < quadrant->rays; m++) {
        const sg_heading *ray = &quadrant->move[m];
        if (ray->a <= 1 && ray->b <= 1)
            *(ray->a == 0 ? &q->along_row : ray->b == 0 ? &q->along_column : &q->diagonal) = m;
    }
    return quadrant->moves == 3 && q->along_row >= 0 && q->along_column >= 0 && q->diagonal >= 0;
}

/* All ones for the cells without a value. The others have its bit, and the least of its word. */
typedef struct {
    sg_vector32 pending, bit, least;
} cells;

/* One word of the lines of a ray that cross a level, and where the sheet has them. */
typedef struct {
    sg_vector32 set[TILE_VECTORS];
    uint32_t *place;
} held_lines;

SG_INLINE held_lines hold(uint32_t *place)
{
    held_lines lines = {.place = place};
    EACH (v, TILE_VECTORS)
        lines.set[v] = load(place + v * LANES);
    return lines;
}

SG_INLINE void put_back(const held_lines *lines)
{
    EACH (v, TILE_VECTORS)
        store(lines->place + v * LANES, lines->set[v]);
}

/* Each line goes to the next row. The last leaves for the sheet, and another enters from there. */
SG_INLINE void move_down(held_lines *lines)
{
    store(lines->place + TILE_ROWS - LANES, lines->set[TILE_VECTORS - 1]);
    sg_vector32 below = (sg_vector32){0} + *--lines->place;
    EACH (v, TILE_VECTORS) {
        sg_vector32 own = lines->set[v];
        lines->set[v] = sg_next_lanes(own, below);
        below = own;
    }
}

/* The cells of a level that have no value each take the first of the word that they can. */
SG_INLINE void try_level(cells *level, uint32_t least, held_lines *rows, held_lines *columns,
                         held_lines *diagonals)
{
    EACH (v, TILE_VECTORS) {
        sg_vector32 seen = rows->set[v] | columns->set[v] | diagonals->set[v];
        sg_vector32 raised = seen - level[v].pending, bit = ~seen & raised;
        level[v].bit |= bit;
        level[v].least = choose(level[v].pending, (sg_vector32){0} + least, level[v].least);
        level[v].pending = (sg_vector32)((signed_lanes)(seen & ~raised) >> 31); /* the carry */
        rows->set[v] |= bit;
        columns->set[v] |= bit;
        diagonals->set[v] |= bit;
    }
    move_down(columns);
    move_down(diagonals);
}

/* Levels go in pairs, as the diagonals have two tracks. */
SG_INLINE void try_sheet(const tile *t, queen q, int64_t n, cells *first, const cells *end)
{
    const sg_chunk *chunk = t->chunk;
    uint32_t *sheet = chunk->sheets + n * chunk->sheet_size + t->rows.first;
    uint32_t least = (uint32_t)chunk->word[n] * SG_WORD_VALUES;
    const int32_t *place = chunk->place + 3 * t->levels.first;
    held_lines rows = hold(sheet + place[q.along_row]),
               columns = hold(sheet + place[q.along_column]);
    held_lines even = hold(sheet + place[q.diagonal]), odd = hold(sheet + place[3 + q.diagonal]);
    for (cells *level = first; level < end; level += 2 * TILE_VECTORS) {
        try_level(level, least, &rows, &columns, &even);
        try_level(level + TILE_VECTORS, least, &rows, &columns, &odd);
    }
    put_back(&rows);
    put_back(&columns);
    put_back(&even);
    put_back(&odd);
}

static bool any_is_pending(const cells *first, const cells *end)
{
    sg_vector32 any = {0};
    for (; first < end && !sg_any_bit((sg_vector)any); first += 2 * TILE_VECTORS)
        EACH (v, 2 * TILE_VECTORS)
            any |= first[v].pending;
    return sg_any_bit((sg_vector)any);
}

static void solve_queen_tile(tile *t, queen q)
{
    cells all[TILE_LEVELS * TILE_VECTORS], *end = all;
    int64_t levels = sg_interval_length(t->levels);
    for (int64_t i = 0; i < levels + levels % 2; i++)
        EACH (v, TILE_VECTORS)
            *end++ = (cells){.pending = inside(t, t->levels.first + i, t->rows.first + v * LANES)};
    do
        try_sheet(t, q, next_live_sheet(t), all, end);
    while (any_is_pending(all, end));
    uint32_t *solved = solved_at(t, t->levels.first, t->rows.first);
    for (const cells *next = all; next < end; next++, solved += LANES)
        store(solved, next->least + exponent(next->bit));
}
