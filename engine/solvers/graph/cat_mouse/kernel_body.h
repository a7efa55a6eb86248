/* The functions of kernel.h, at the vector width of the file that includes this one. */
#pragma once

#include "engine/base/bits.h"
#include "engine/base/vector.h"
#include "engine/solvers/graph/cat_mouse/kernel.h"

enum { PARTS = SG_LINE_WORDS / SG_VECTOR_WORDS };

/* Moves between two tests, so that their lines are fetched side by side. */
enum { AT_ONCE = 4 };

#define UNROLLED _Pragma("GCC unroll 8")

/* A line in registers. */
typedef struct {
    sg_vector part[PARTS];
} wide;

SG_INLINE sg_vector part_of(const sg_line *line, int part)
{
    return sg_load(line->word + part * SG_VECTOR_WORDS);
}

SG_INLINE wide load_line(const sg_line *line)
{
    wide bits;
    UNROLLED for (int i = 0; i < PARTS; i++) bits.part[i] = part_of(line, i);
    return bits;
}

SG_INLINE void add_to_line(sg_line *line, wide bits)
{
    UNROLLED for (int i = 0; i < PARTS; i++)
        sg_store(line->word + i * SG_VECTOR_WORDS, part_of(line, i) | bits.part[i]);
}

/* The bits of `a` that are in `b`, or those that are not. */
SG_INLINE wide filter(wide a, wide b, bool inside)
{
    UNROLLED for (int i = 0; i < PARTS; i++) a.part[i] &= inside ? b.part[i] : ~b.part[i];
    return a;
}

SG_INLINE bool any(wide bits)
{
    UNROLLED for (int i = 1; i < PARTS; i++) bits.part[0] |= bits.part[i];
    return sg_any_bit(bits.part[0]);
}

/* The positions of a row that are neither finished nor known to be won. */
SG_INLINE wide open_in_row(const sg_panel *panel, uint64_t row)
{
    wide open = filter(load_line(&panel->in_play), load_line(&panel->won[row]), false);
    if (row - panel->first_column >= SG_PANEL)
        return open;
    sg_line meeting = {0};
    sg_bit_set(meeting.word, row - panel->first_column);
    return filter(open, load_line(&meeting), false);
}

/* `left` holds the open positions in which no move so far has given the mover what they want: a
 * win if they are the winner, an escape if they are not. The row ends when there are none. */
SG_INLINE wide gain_in_row(const sg_panel *panel, uint64_t row, bool mover_is_winner)
{
    wide open = open_in_row(panel, row), left = open;
    const uint32_t *move = panel->moves.to + panel->moves.first[row];
    const uint32_t *end = panel->moves.to + panel->moves.first[row + 1];
    for (; move < end && any(left); move += AT_ONCE)
        UNROLLED for (int i = 0; i < AT_ONCE; i++)
        {
            uint32_t to = move[i < end - move ? i : 0]; /* a repeat changes nothing */
            left = filter(left, load_line(&panel->ahead[to]), !mover_is_winner);
        }
    return mover_is_winner ? filter(open, left, false) : left;
}

SG_INLINE bool advance_tile(const sg_panel *panel, uint64_t tile, bool mover_is_winner)
{
    bool gained = false;
    for (uint64_t rows = panel->pending[tile]; rows; rows &= rows - 1) {
        uint64_t row = tile * SG_TILE + sg_lowest_bit(rows);
        wide gain = gain_in_row(panel, row, mover_is_winner);
        if (!any(gain))
            continue;
        gained = true;
        add_to_line(&panel->won[row], gain);
        add_to_line(&panel->fresh[tile], gain);
        for (int i = 0; i < panel->stamp.count; i++)
            add_to_line(&panel->stamp.digit[i][row], gain);
    }
    panel->pending[tile] = 0;
    return gained;
}

/* Where many rows are pending, nearly all of `ahead` will be wanted, in no order. Memory supplies
 * it sooner in order. */
SG_INLINE void fetch_ahead(const sg_panel *panel, uint64_t first, uint64_t end)
{
    uint64_t pending = 0;
    for (uint64_t tile = first; tile < end; tile++)
        pending += panel->pending[tile] ? sg_popcount(panel->pending[tile]) : 0;
    for (uint64_t row = 0; pending > panel->rows / 4 && row < panel->rows; row++)
        (void)*(const volatile uint64_t *)panel->ahead[row].word;
}

static bool advance(const sg_panel *shared, uint64_t first, uint64_t end)
{
    const sg_panel panel = *shared; /* a copy, which no store to a line can change */
    bool gained = false;
    fetch_ahead(&panel, first, end);
    for (uint64_t tile = first; tile < end; tile++)
        gained |= panel.mover_is_winner ? advance_tile(&panel, tile, true)
                                        : advance_tile(&panel, tile, false);
    return gained;
}

/* A 64 x 64 matrix is transposed by exchanging each of the six binary digits of the row number
 * with that of the column number. This does three, on eight rows that are `apart` apart. */
SG_INLINE void exchange_digits(const sg_line *from, sg_line *to, int part, int apart)
{
    sg_vector row[8];
    UNROLLED for (int i = 0; i < 8; i++) row[i] = part_of(&from[i * apart], part);
    UNROLLED for (int digit = 0; digit < 3; digit++)
    {
        int step = 1 << digit, shift = step * apart;
        uint64_t low_halves = UINT64_MAX / ((UINT64_C(1) << shift) + 1);
        UNROLLED for (int i = 0; i < 8; i++)
        {
            if (i & step)
                continue;
            sg_vector differ = (row[i] >> shift ^ row[i + step]) & low_halves;
            row[i + step] ^= differ;
            row[i] ^= differ << shift;
        }
    }
    UNROLLED for (int i = 0; i < 8; i++)
        sg_store(to[i * apart].word + part * SG_VECTOR_WORDS, row[i]);
}

/* A square of all zeros or all ones is its own transpose. Far from the edge of a player's wins,
 * most are such. */
SG_INLINE bool copy_if_uniform(const sg_line *tile, sg_line *turned, int part)
{
    sg_vector corner = -(part_of(tile, part) & 1), differ = {0};
    for (int row = 0; row < SG_TILE; row += 16) {
        UNROLLED for (int i = 0; i < 16; i++) differ |= part_of(&tile[row + i], part) ^ corner;
        if (sg_any_bit(differ))
            return false;
    }
    for (int row = 0; row < SG_TILE; row++)
        sg_store(turned[row].word + part * SG_VECTOR_WORDS, corner);
    return true;
}

static void transpose(const sg_line *tile, const sg_line *wanted, sg_line *turned)
{
    for (int part = 0; part < PARTS; part++) {
        if (!sg_any_bit(part_of(wanted, part)) || copy_if_uniform(tile, turned, part))
            continue;
        for (int row = 0; row < SG_TILE; row += 8)
            exchange_digits(tile + row, turned + row, part, 1);
        for (int row = 0; row < 8; row++)
            exchange_digits(turned + row, turned + row, part, 8);
    }
}
