/* Which games get a row of the table: of those that pass a filter, every Nth.
 *
 * A table's length must be known before its first row, so the filter is first tried on every game.
 * That leaves a count for each block of games, from which any row's game can be found again. */
#pragma once

#include "analysis/sweep/condition.h"

typedef struct {
    const sg_ranges *ranges;
    const sg_statement *filter; /* of the variables alone; NULL passes every game */
    uint64_t shard, shards;

    uint64_t passed, rows;
    uint64_t block, blocks; /* the games in each, and their number */
    uint64_t *passed_before;

    /* A sample has a run of rows from each stretch of the whole's. Both are 0 in the whole. */
    uint64_t run, stretch;
} sg_sweep_selection;

/* Collective. Completes a selection whose first four members are set. */
sg_status sg_sweep_select(sg_sweep_selection *selection, const sg_team *team, sg_arena *arena,
                          sg_error *error);

/* One thread's place in a selection. */
typedef struct {
    const sg_sweep_selection *selection;
    sg_cursor cursor;
    sg_condition *filter;
    uint64_t tried, passed; /* the first game not yet tried, and how many passed before it */
} sg_row_cursor;

sg_status sg_row_cursor_open(sg_row_cursor *row_cursor, const sg_sweep_selection *selection,
                             sg_arena *arena, sg_error *error);

/* Puts the cursor on the game that `passed` others precede through the filter. */
sg_status sg_row_cursor_find(sg_row_cursor *row_cursor, uint64_t passed, sg_error *error);

/* The row of a game, or SG_ABSENT if it has none. */
sg_status sg_row_cursor_locate(sg_row_cursor *row_cursor, uint64_t game, uint64_t *row,
                               sg_error *error);

/* Puts the cursor on the game of a row. */
static inline sg_status sg_row_cursor_move(sg_row_cursor *row_cursor, uint64_t row, sg_error *error)
{
    const sg_sweep_selection *selection = row_cursor->selection;
    if (selection->run > 0) {
        uint64_t number = row / selection->run, room = selection->stretch - selection->run + 1;
        row = number * selection->stretch + sg_mix(number + 1) % room + row % selection->run;
    }
    uint64_t passed = selection->shard + row * selection->shards;
    if (row_cursor->filter)
        return sg_row_cursor_find(row_cursor, passed, error);
    sg_cursor_move(&row_cursor->cursor, passed);
    return SG_OK;
}
