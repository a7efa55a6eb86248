#include "analysis/sweep/selection.h"

enum { MOST_BLOCKS = 1 << 19, SMALLEST_BLOCK = 64, BLOCKS_IN_A_TASK = 16 };

sg_status sg_row_cursor_open(sg_row_cursor *row_cursor, const sg_sweep_selection *selection,
                             sg_arena *arena, sg_error *error)
{
    *row_cursor = (sg_row_cursor){.selection = selection, .cursor.ranges = selection->ranges};
    return selection->filter
               ? sg_condition_open(selection->filter, arena, &row_cursor->filter, error)
               : SG_OK;
}

static sg_status try_next(sg_row_cursor *row_cursor, sg_error *error)
{
    bool passes;
    sg_cursor_move(&row_cursor->cursor, row_cursor->tried++);
    SG_TRY(sg_condition_test(row_cursor->filter, &row_cursor->cursor.at, NULL, &passes, error));
    row_cursor->passed += passes;
    return SG_OK;
}

static uint64_t block_holding(const sg_sweep_selection *selection, uint64_t passed)
{
    uint64_t block = 0;
    for (uint64_t left = selection->blocks; left > 1; left -= left / 2)
        block += selection->passed_before[block + left / 2] <= passed ? left / 2 : 0;
    return block;
}

sg_status sg_row_cursor_find(sg_row_cursor *row_cursor, uint64_t passed, sg_error *error)
{
    const sg_sweep_selection *selection = row_cursor->selection;
    if (!row_cursor->filter) {
        sg_cursor_move(&row_cursor->cursor, passed);
        return SG_OK;
    }
    if (passed < row_cursor->passed ||
        passed >= selection->passed_before[row_cursor->tried / selection->block + 1]) {
        uint64_t block = block_holding(selection, passed);
        row_cursor->tried = block * selection->block;
        row_cursor->passed = selection->passed_before[block];
    }
    while (row_cursor->passed <= passed) {
        if (row_cursor->tried == selection->ranges->games)
            return sg_fail(error, SG_BAD_INPUT, "--where must depend on the variables alone");
        SG_TRY(try_next(row_cursor, error));
    }
    return SG_OK;
}

sg_status sg_row_cursor_locate(sg_row_cursor *row_cursor, uint64_t game, uint64_t *row,
                               sg_error *error)
{
    const sg_sweep_selection *selection = row_cursor->selection;
    uint64_t passed = game;
    *row = SG_ABSENT;
    if (row_cursor->filter) {
        uint64_t block = game / selection->block;
        if (game < row_cursor->tried || block * selection->block > row_cursor->tried) {
            row_cursor->tried = block * selection->block;
            row_cursor->passed = selection->passed_before[block];
        }
        while (row_cursor->tried <= game) {
            passed = row_cursor->passed;
            SG_TRY(try_next(row_cursor, error));
        }
        if (row_cursor->passed == passed)
            return SG_OK;
    }
    if (passed % selection->shards == selection->shard && passed < selection->passed)
        *row = passed / selection->shards;
    return SG_OK;
}

typedef struct {
    sg_sweep_selection *selection;
    const sg_team *team;
    sg_row_cursor *pickers;
} census;

/* The ranks take tasks in turn. */
static sg_status count_blocks(void *context, uint64_t turn, int thread, sg_error *error)
{
    const census *count = context;
    const sg_sweep_selection *selection = count->selection;
    sg_row_cursor *row_cursor = &count->pickers[thread];
    uint64_t task = turn * (uint64_t)count->team->ranks + (uint64_t)count->team->rank;
    uint64_t end = sg_min((task + 1) * BLOCKS_IN_A_TASK, selection->blocks);
    for (uint64_t block = task * BLOCKS_IN_A_TASK; block < end; block++) {
        SG_TRY(sg_still_wanted(error));
        uint64_t stop = sg_min((block + 1) * selection->block, selection->ranges->games);
        row_cursor->passed = 0;
        for (row_cursor->tried = block * selection->block; row_cursor->tried < stop;)
            SG_TRY(sg_ordered(try_next(row_cursor, error), task, error));
        selection->passed_before[block + 1] = row_cursor->passed;
    }
    return SG_OK;
}

static sg_status count_share(census *count, sg_arena *arena, sg_error *error)
{
    sg_sweep_selection *selection = count->selection;
    const sg_team *team = count->team;
    selection->block = sg_max(sg_divide_up(selection->ranges->games, MOST_BLOCKS), SMALLEST_BLOCK);
    selection->blocks = sg_divide_up(selection->ranges->games, selection->block);
    SG_NEW(arena, selection->passed_before, selection->blocks + 2, error);
    SG_NEW(arena, count->pickers, (uint64_t)team->threads, error);
    for (int thread = 0; thread < team->threads; thread++)
        SG_TRY(sg_row_cursor_open(&count->pickers[thread], selection, arena, error));
    uint64_t turns = sg_divide_up(selection->blocks, BLOCKS_IN_A_TASK * (uint64_t)team->ranks);
    return sg_team_for(team, turns, count_blocks, count, error);
}

sg_status sg_sweep_select(sg_sweep_selection *selection, const sg_team *team, sg_arena *arena,
                          sg_error *error)
{
    selection->passed = selection->ranges->games;
    if (selection->filter) {
        SG_TRY(sg_team_agree(team, count_share(&(census){selection, team, NULL}, arena, error),
                             error));
        uint64_t *before = selection->passed_before;
        sg_team_reduce(team, SG_SUM, before, selection->blocks + 1);
        for (uint64_t block = 0; block <= selection->blocks; block++)
            before[block + 1] += before[block];
        selection->passed = before[selection->blocks];
    }
    uint64_t skipped = sg_min(selection->shard, selection->passed);
    selection->rows = sg_divide_up(selection->passed - skipped, selection->shards);
    return SG_OK;
}
