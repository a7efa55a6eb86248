/* A chunk is cut into tiles of a few rows and levels, because a smaller patch has fewer live words.
 * Each lane of a vector takes one row. Rows and levels count from the chunk's corner. */
#pragma once

#include "engine/base/bits.h"
#include "engine/base/vector.h"
#include "engine/solvers/lattice/grundy_2d/chunk.h"

enum { LANES = SG_VECTOR_BYTES / 4, TILE_ROWS = 32, TILE_LEVELS = 32, SHEETS_AT_ONCE = 8 };

/* A loop that is unrolled, so that its vectors can stay in registers. */
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its first argument
#define EACH(i, count) _Pragma("GCC unroll 16") for (int i = 0; (i) < (count); (i)++)

typedef int32_t signed_lanes __attribute__((vector_size(SG_VECTOR_BYTES)));
typedef float float_lanes __attribute__((vector_size(SG_VECTOR_BYTES)));

typedef struct {
    sg_chunk *chunk;
    const sg_quadrant *quadrant;
    sg_interval rows, levels;
    uint32_t *solved; /* row i of level l is at l * TILE_ROWS + i, both from the first row */
    int64_t first_sheet, next_sheet; /* the last that were tested */
    unsigned live;                   /* those of them that are live, and yet to be taken */
    int64_t live_count;              /* in the chunk's list */
} tile;

SG_INLINE sg_vector32 load(const uint32_t *from)
{
    return (sg_vector32)sg_load(from);
}

SG_INLINE void store(uint32_t *to, sg_vector32 lanes)
{
    sg_store(to, (sg_vector)lanes);
}

SG_INLINE sg_vector32 choose(sg_vector32 mask, sg_vector32 set, sg_vector32 clear)
{
    return (mask & set) | (~mask & clear);
}

/* Which sheets from `first` on have room on the tile's lines of every ray. A few lines more are
 * looked at. Several are tested at once, since a branch on each could not be predicted. */
static unsigned live_sheets(const tile *t, int64_t first, int64_t count)
{
    const sg_chunk *chunk = t->chunk;
    const uint32_t *sheet[SHEETS_AT_ONCE];
    unsigned live = (1U << count) - 1;
    EACH (n, SHEETS_AT_ONCE)
        sheet[n] = chunk->sheets + (first + (n < count ? n : 0)) * chunk->sheet_size;
    for (const sg_heading *ray = t->quadrant->move; ray < t->quadrant->move + t->quadrant->rays;
         ray++) {
        sg_vector32 all[SHEETS_AT_ONCE];
        EACH (n, SHEETS_AT_ONCE)
            all[n] = ~(sg_vector32){0};
        for (int track = ray->first_track; track < ray->first_track + ray->tracks; track++)
            for (int64_t i = chunk->tiled[track].first; i < chunk->tiled[track].end; i += LANES)
                EACH (n, SHEETS_AT_ONCE)
                    all[n] &= load(sheet[n] + i);
        EACH (n, SHEETS_AT_ONCE)
            live &= ~((unsigned)!sg_any_bit((sg_vector)~all[n]) << n);
    }
    return live;
}

static int64_t next_live_sheet(tile *t)
{
    sg_chunk *chunk = t->chunk;
    while (t->live == 0) {
        if (t->next_sheet == chunk->sheet_count)
            sg_chunk_add_sheet(chunk);
        t->first_sheet = t->next_sheet;
        t->next_sheet = (int64_t)sg_min((uint64_t)t->first_sheet + SHEETS_AT_ONCE,
                                        (uint64_t)chunk->sheet_count);
        t->live = live_sheets(t, t->first_sheet, t->next_sheet - t->first_sheet);
    }
    int64_t n = t->first_sheet + sg_lowest_bit(t->live);
    t->live &= t->live - 1;
    return n;
}

/* The exponent of a power of two, read from its conversion to a float. */
SG_INLINE sg_vector32 exponent(sg_vector32 bit)
{
    return ((sg_vector32) __builtin_convertvector((signed_lanes)bit, float_lanes) >> 23 & 0xff) -
           127;
}

SG_INLINE uint32_t *solved_at(const tile *t, int64_t level, int64_t row)
{
    return t->solved + (level - t->rows.first) * TILE_ROWS + row - t->rows.first;
}

/* Which lanes, from this row down, have cells of the tile on a level. */
SG_INLINE sg_vector32 inside(const tile *t, int64_t level, int64_t first)
{
    static const int32_t count_up[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    int64_t width = sg_interval_length(t->chunk->patch.y);
    sg_interval rows = sg_interval_within(t->rows, (sg_interval){level - width + 1, level + 1});
    signed_lanes row = (signed_lanes)sg_load(count_up) + (int32_t)first;
    return (sg_vector32)((row >= (int32_t)rows.first) & (row < (int32_t)rows.end));
}
