/* Boards whose cells hold 0 or 1, written row by row, as in 011/100.
 *
 * A position is one mask: the board's digits, read as a binary number. So the top left cell is the
 * highest bit, and the table is in the order of the written boards. */
#pragma once

#include "engine/base/bits.h"
#include "engine/game/game.h"

enum { SG_MAX_CELLS = 62 };

/* For the functions that take a game, its `rules` must begin with this. */
typedef struct {
    int rows, columns;
} sg_bitboard;

/* Masks of cells, on a board of at most SG_MAX_CELLS. Rows and columns count from the top left. */
static inline uint64_t sg_bitboard_row(sg_bitboard board, int row)
{
    return sg_low_bits((uint64_t)board.columns) << (board.rows - 1 - row) * board.columns;
}

static inline uint64_t sg_bitboard_column(sg_bitboard board, int column)
{
    uint64_t cells = 0;
    for (int row = 0; row < board.rows; row++)
        cells = cells << board.columns | 1;
    return cells << (board.columns - 1 - column);
}

/* A game whose table holds every board, so that --to is refused. It still needs a `level`. */
sg_game sg_bitboard_game(void (*options)(const sg_game *, const int64_t *, sg_options *),
                         const void *rules, const int64_t *start);
