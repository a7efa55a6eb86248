#include "engine/table/local.h"

#include "engine/table/share.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    const sg_local_table *table;
    int column;
} cursor;

static const sg_shape *shape_of(const sg_local_table *table, int column)
{
    return &table->reader.layout->column[column].shape;
}

/* Cells travel in pairs, as words. */
static uint64_t words_of(const sg_local_table *table, int column)
{
    return sg_divide_up(sg_shape_cells(shape_of(table, column)), 2);
}

static sg_status keep_run(void *context, const int64_t *cell, const uint64_t *values,
                          uint64_t count, sg_error *error)
{
    const cursor *at = context;
    uint32_t *kept =
        at->table->values[at->column] + sg_shape_index(shape_of(at->table, at->column), cell);
    for (uint64_t i = 0; i < count; i++) {
        if (values[i] >= UINT32_MAX && values[i] != SG_ABSENT)
            return sg_fail(error, SG_BAD_INPUT,
                           "the value %" PRIu64 " is too large to keep in memory; use a file",
                           values[i]);
        kept[i] = (uint32_t)values[i];
    }
    return SG_OK;
}

static sg_status accept(void *state, const sg_block *block, int thread, sg_error *error)
{
    (void)thread;
    return sg_block_runs(block, keep_run, &(cursor){state, block->column}, error);
}

/* A rank's cells are 0 until it learns them, so the union of all ranks' is the table so far. */
static sg_status finish(void *state, sg_error *error)
{
    (void)error;
    const sg_local_table *table = state;
    for (int column = 0; column < table->reader.layout->columns; column++)
        sg_team_reduce(table->team, SG_OR, (void *)table->values[column], words_of(table, column));
    return SG_OK;
}

static void serialize(void *state, sg_archive *archive)
{
    const sg_local_table *table = state;
    if (!archive->restoring)
        finish(state, NULL);
    for (int column = 0; column < table->reader.layout->columns; column++) {
        char name[24];
        snprintf(name, sizeof name, "local/%d", column);
        sg_archive_common(archive, name, table->values[column], 8 * words_of(table, column));
    }
}

static sg_status read_cell(void *state, int column, const int64_t *cell, int thread,
                           uint64_t *value, sg_error *error)
{
    (void)thread;
    (void)error;
    const sg_local_table *table = state;
    uint32_t kept = table->values[column][sg_shape_index(shape_of(table, column), cell)];
    *value = kept == UINT32_MAX ? SG_ABSENT : kept;
    return SG_OK;
}

static sg_status replay(void *state, const sg_sink *chain, sg_error *error)
{
    const sg_local_table *table = state;
    for (int column = 0; column < table->reader.layout->columns; column++) {
        sg_share all = {table->team, chain, table->reader.layout, 0,
                        sg_shape_cells(shape_of(table, column))};
        SG_TRY(sg_share_push_array(all, column, table->values[column], sizeof(uint32_t),
                                   SG_AS_STORED, error));
    }
    return SG_OK;
}

sg_status sg_local_table_open(sg_local_table *table, const sg_layout *layout, const sg_team *team,
                              sg_arena *arena, sg_error *error)
{
    *table = (sg_local_table){.sink = {accept, serialize, finish, false, table, NULL},
                              .reader = {layout, read_cell, replay, table},
                              .team = team};
    for (int column = 0; column < layout->columns; column++)
        SG_NEW(arena, table->values[column], sg_size_mul(2, words_of(table, column)), error);
    return SG_OK;
}
