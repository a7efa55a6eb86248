/* The values of a chunk, a vector of cells of one level at a time. Each lane looks for its mex in
 * the first live word, then in the next, until all have found it. */
#pragma once

#include "engine/solvers/lattice/grundy_2d/queen.h"

enum { GROUP = 16, VECTORS = GROUP / LANES };

static void add_live_word(tile *t)
{
    sg_chunk *chunk = t->chunk;
    int64_t n = next_live_sheet(t);
    chunk->live[t->live_count++] = (sg_live_word){chunk->sheets + n * chunk->sheet_size,
                                                  (uint32_t)chunk->word[n] * SG_WORD_VALUES};
}

/* A vector of cells in search of their values. */
typedef struct {
    sg_vector32 inside, pending; /* the lanes that hold a cell, and those still without a value */
    sg_vector32 least, bit;      /* of the word in which each found one */
} search;

/* The pending cells from `row` down each take the first value of the word that they can. */
SG_INLINE void try_word(search *s, sg_live_word word, const uint32_t *latest, const int32_t *place,
                        int64_t row, int rays, int moves)
{
    sg_vector32 seen = {0}, set[SG_LATTICE_MOVES];
    for (int m = 0; m < rays; m++)
        seen |= set[m] = load(word.sheet + row + place[m]);
    for (int m = rays; m < moves; m++) {
        sg_vector32 offset = load(latest + row + place[m]) - 1 - word.least;
        seen |= ((sg_vector32)(offset < SG_WORD_VALUES) & 1) << (offset % SG_WORD_VALUES);
    }
    sg_vector32 bit = ~seen & (seen + 1) & s->pending;
    for (int m = 0; m < rays; m++)
        store(word.sheet + row + place[m], set[m] | bit);
    s->least = choose(s->pending, (sg_vector32){0} + word.least, s->least);
    s->bit |= bit;
    s->pending &= (sg_vector32)(seen == UINT32_MAX);
}

/* Solves the cells of one level among the GROUP from row `first` down. They share one loop,
 * whose end is hard to predict. */
SG_INLINE void solve_group(tile *t, const int32_t *place, int64_t level, int64_t first, int rays,
                           int moves)
{
    const sg_live_word *live = t->chunk->live;
    uint32_t *latest = t->chunk->latest;
    search s[VECTORS];
    EACH (v, VECTORS) {
        sg_vector32 lanes = inside(t, level, first + v * LANES);
        s[v] = (search){.inside = lanes, .pending = lanes};
    }
    for (int64_t n = 0;; n++) {
        if (__builtin_expect(n == t->live_count, false))
            add_live_word(t);
        sg_live_word word = live[n];
        sg_vector32 pending = {0};
        EACH (v, VECTORS) {
            try_word(&s[v], word, latest, place, first + v * LANES, rays, moves);
            pending |= s[v].pending;
        }
        if (!sg_any_bit((sg_vector)pending))
            break;
    }
    EACH (v, VECTORS) {
        sg_vector32 value = s[v].least + exponent(s[v].bit);
        store(solved_at(t, level, first + v * LANES), value);
        for (int m = rays; m < moves; m++) {
            uint32_t *line = latest + first + v * LANES + place[m];
            store(line, choose(s[v].inside, value + 1, load(line)));
        }
    }
}

SG_INLINE void solve_tile(tile *t, int rays, int moves)
{
    int64_t width = sg_interval_length(t->chunk->patch.y);
    for (int64_t level = t->levels.first; level < t->levels.end; level++) {
        int32_t place[SG_LATTICE_MOVES];
        for (int m = 0; m < moves; m++)
            place[m] = t->chunk->place[level * moves + m];
        sg_interval rows = sg_interval_within(t->rows, (sg_interval){level - width + 1, level + 1});
        for (int64_t row = rows.first & -GROUP; row < rows.end; row += GROUP)
            solve_group(t, place, level, row, rays, moves);
    }
}

/* The commonest numbers of moves get loops that the compiler unrolls. */
static void solve_any_tile(tile *t)
{
    int rays = t->quadrant->rays, moves = t->quadrant->moves;
    if (rays == 2 && moves == 2)
        solve_tile(t, 2, 2);
    else if (rays == 3 && moves == 3)
        solve_tile(t, 3, 3);
    else if (rays == 3)
        solve_tile(t, 3, moves);
    else
        solve_tile(t, rays, moves);
}

/* A square of LANES values. So many perfect shuffles turn the bits of an index round by half. */
SG_INLINE void transpose(const uint32_t *from, int64_t from_pitch, uint32_t *to, int64_t to_pitch)
{
    sg_vector32 row[LANES], next[LANES];
    EACH (i, LANES)
        row[i] = load(from + i * from_pitch);
    EACH (shuffle, __builtin_ctz(LANES)) {
        EACH (i, LANES / 2)
            sg_interleave(row[i], row[i + LANES / 2], next + 2 * i);
        EACH (i, LANES)
            row[i] = next[i];
    }
    EACH (i, LANES)
        store(to + i * to_pitch, row[i]);
}

/* Row i begins on level i, so each is stored one place further back than the last. */
static void keep_rows(const sg_chunk *chunk, sg_interval rows, const uint32_t *solved)
{
    int64_t width = sg_interval_length(chunk->patch.y);
    for (int64_t i = 0; i < sg_interval_length(rows); i += LANES) {
        uint32_t *by_rows = chunk->by_rows + (rows.first + i) * SG_CHUNK_PITCH;
        for (int64_t y = 0; y < width + LANES - 1; y += LANES)
            transpose(solved + (i + y) * TILE_ROWS + i, TILE_ROWS, by_rows + y, SG_CHUNK_PITCH - 1);
        for (int64_t y = 0; y < width && chunk->by_columns; y += LANES)
            transpose(by_rows + y, SG_CHUNK_PITCH,
                      chunk->by_columns + y * SG_CHUNK_PITCH + rows.first + i, SG_CHUNK_PITCH);
    }
}

static void solve_chunk(sg_chunk *chunk)
{
    _Alignas(SG_VECTOR_BYTES) uint32_t solved[(SG_CHUNK_SIDE + TILE_ROWS) * TILE_ROWS];
    int64_t height = sg_interval_length(chunk->patch.x), width = sg_interval_length(chunk->patch.y);
    queen q;
    bool is_queen = find_queen(chunk->lines->quadrant, &q) && SG_VECTOR_BYTES == 64;
    for (int64_t row = 0; row < height; row += TILE_ROWS) {
        sg_interval rows =
            sg_interval_within((sg_interval){row, row + TILE_ROWS}, (sg_interval){0, height});
        sg_interval all = {row, rows.end + width - 1};
        for (int64_t level = all.first; level < all.end; level += TILE_LEVELS) {
            tile t = {chunk, chunk->lines->quadrant, rows,
                      sg_interval_within((sg_interval){level, level + TILE_LEVELS}, all),
                      .solved = solved};
            sg_chunk_mark_tile(chunk, t.rows, t.levels);
            if (is_queen)
                solve_queen_tile(&t, q);
            else
                solve_any_tile(&t);
        }
        keep_rows(chunk, rows, solved);
    }
}
