/* The values of a chunk, a vector of cells of one level at a time.
 *
 * Each lane looks for its mex in the first live word, then in the next, until all have found it.
 * The chunk is cut into tiles of a few rows and levels, because a smaller patch has fewer live
 * words. Rows and levels count from the chunk's corner. */
#pragma once

#include "engine/base/vector.h"
#include "engine/solvers/lattice/grundy_2d/chunk.h"

enum { LANES = SG_VECTOR_BYTES / 4, GROUP = SG_CHUNK_MARGIN, VECTORS = GROUP / LANES };
enum { TILE_ROWS = 32, TILE_LEVELS = 32 };

typedef int32_t signed_lanes __attribute__((vector_size(SG_VECTOR_BYTES)));
typedef float float_lanes __attribute__((vector_size(SG_VECTOR_BYTES)));

typedef struct {
    sg_chunk *chunk;
    const sg_quadrant *quadrant;
    sg_interval rows, levels;
    int64_t live_count, next_sheet;
} tile;

SG_INLINE sg_vector32 load(const uint32_t *from)
{
    return (sg_vector32)sg_load(from);
}

SG_INLINE void store(uint32_t *to, sg_vector32 lanes)
{
    sg_store(to, (sg_vector)lanes);
}

/* Whether the tile's lines along ray number m are all full. A few lines more are looked at. */
SG_INLINE bool fills(const tile *t, int m, const uint32_t *sheet)
{
    const sg_heading *ray = &t->quadrant->move[m];
    const sg_chunk *chunk = t->chunk;
    sg_vector32 all = ~(sg_vector32){0};
    for (int track = ray->first_track; track < ray->first_track + ray->tracks; track++)
        for (int64_t i = chunk->tiled[track].first; i < chunk->tiled[track].end; i += LANES)
            all &= load(sheet + i);
    return !sg_any_bit((sg_vector)~all);
}

static void add_live_word(tile *t)
{
    sg_chunk *chunk = t->chunk;
    for (;;) {
        int64_t n = t->next_sheet++;
        if (n == chunk->sheet_count)
            sg_chunk_add_sheet(chunk);
        uint32_t *sheet = chunk->sheets + n * chunk->sheet_size;
        int m = 0;
        while (m < t->quadrant->rays && !fills(t, m, sheet))
            m++;
        if (m == t->quadrant->rays) {
            chunk->live[t->live_count++] =
                (sg_live_word){sheet, (uint32_t)chunk->word[n] * SG_WORD_VALUES};
            return;
        }
    }
}

/* The exponent of a power of two, read from its conversion to a float. */
SG_INLINE sg_vector32 exponent(sg_vector32 bit)
{
    return ((sg_vector32) __builtin_convertvector((signed_lanes)bit, float_lanes) >> 23 & 0xff) -
           127;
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
    s->least = (s->pending & word.least) | (~s->pending & s->least);
    s->bit |= bit;
    s->pending &= (sg_vector32)(seen == UINT32_MAX);
}

/* Solves the cells of one level that are in `rows`, among the GROUP from row `first` down. They
 * share one loop, whose end is hard to predict. */
SG_INLINE void solve_group(tile *t, const int32_t *place, int64_t first, sg_interval rows,
                           uint32_t *solved, int rays, int moves)
{
    static const int32_t count_up[GROUP] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const sg_live_word *live = t->chunk->live;
    uint32_t *latest = t->chunk->latest;
    search s[VECTORS];
    for (int v = 0; v < VECTORS; v++) {
        signed_lanes row = (signed_lanes)sg_load(count_up + v * LANES) + (int32_t)first;
        signed_lanes inside = (row >= (int32_t)rows.first) & (row < (int32_t)rows.end);
        s[v] = (search){.inside = (sg_vector32)inside, .pending = (sg_vector32)inside};
    }
    for (int64_t n = 0;; n++) {
        if (__builtin_expect(n == t->live_count, false))
            add_live_word(t);
        sg_live_word word = live[n];
        sg_vector32 pending = {0};
#pragma GCC unroll 4
        for (int v = 0; v < VECTORS; v++) {
            try_word(&s[v], word, latest, place, first + v * LANES, rays, moves);
            pending |= s[v].pending;
        }
        if (!sg_any_bit((sg_vector)pending))
            break;
    }
#pragma GCC unroll 4
    for (int v = 0; v < VECTORS; v++) {
        sg_vector32 value = s[v].least + exponent(s[v].bit), inside = s[v].inside;
        store(solved + v * LANES, value);
        for (int m = rays; m < moves; m++) {
            uint32_t *line = latest + first + v * LANES + place[m];
            store(line, (inside & (value + 1)) | (~inside & load(line)));
        }
    }
}

/* Row i of the tile's level l goes to solved[l * TILE_ROWS + i - t->rows.first]. */
SG_INLINE void solve_tile(tile *t, uint32_t *solved, int rays, int moves)
{
    int64_t width = sg_interval_length(t->chunk->patch.y);
    for (int64_t level = t->levels.first; level < t->levels.end; level++) {
        int32_t place[SG_LATTICE_MOVES];
        for (int m = 0; m < moves; m++)
            place[m] = t->chunk->place[level * moves + m];
        sg_interval rows = sg_interval_within(t->rows, (sg_interval){level - width + 1, level + 1});
        for (int64_t row = rows.first & -GROUP; row < rows.end; row += GROUP)
            solve_group(t, place, row, rows, solved + level * TILE_ROWS + row - t->rows.first, rays,
                        moves);
    }
}

/* The commonest numbers of moves get loops that the compiler unrolls. */
static void solve_any_tile(tile *t, uint32_t *solved)
{
    int rays = t->quadrant->rays, moves = t->quadrant->moves;
    if (rays == 2 && moves == 2)
        solve_tile(t, solved, 2, 2);
    else if (rays == 3 && moves == 3)
        solve_tile(t, solved, 3, 3);
    else if (rays == 3)
        solve_tile(t, solved, 3, moves);
    else
        solve_tile(t, solved, rays, moves);
}

static void keep_rows(const sg_chunk *chunk, sg_interval rows, const uint32_t *solved)
{
    int64_t width = sg_interval_length(chunk->patch.y);
    int64_t height = sg_interval_length(rows);
    solved += rows.first * TILE_ROWS;
    for (int64_t i = 0; i < height && chunk->by_rows; i++) {
        uint32_t *to = chunk->by_rows + (rows.first + i) * SG_CHUNK_PITCH;
        for (int64_t y = 0; y < width; y++)
            to[y] = solved[(i + y) * TILE_ROWS + i];
    }
    for (int64_t y = 0; y < width && chunk->by_columns; y++) {
        uint32_t *to = chunk->by_columns + y * SG_CHUNK_PITCH + rows.first;
        for (int64_t i = 0; i < height; i++)
            to[i] = solved[(i + y) * TILE_ROWS + i];
    }
}

static void solve_chunk(sg_chunk *chunk)
{
    _Alignas(SG_VECTOR_BYTES) uint32_t solved[2 * SG_CHUNK_SIDE * TILE_ROWS];
    int64_t height = sg_interval_length(chunk->patch.x), width = sg_interval_length(chunk->patch.y);
    for (int64_t row = 0; row < height; row += TILE_ROWS) {
        sg_interval rows =
            sg_interval_within((sg_interval){row, row + TILE_ROWS}, (sg_interval){0, height});
        sg_interval all = {row, rows.end + width - 1};
        for (int64_t level = all.first; level < all.end; level += TILE_LEVELS) {
            tile t = {.chunk = chunk,
                      .quadrant = chunk->lines->quadrant,
                      .rows = rows,
                      .levels = sg_interval_within((sg_interval){level, level + TILE_LEVELS}, all)};
            sg_chunk_mark_tile(chunk, t.rows, t.levels);
            solve_any_tile(&t, solved);
        }
        keep_rows(chunk, rows, solved);
    }
}
