#include "engine/table/local.h"

#include "engine/base/number.h"
#include "engine/base/sort.h"
#include "engine/table/share.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

struct sg_compact {
    sg_compact_terms terms;
    pthread_rwlock_t lock; /* threads share it to copy their blocks, and take it alone to grow */
    uint64_t bytes;        /* taken, or once it is abandoned wanted */
    uint64_t is_abandoned;
    sg_arena room[SG_MAX_COLUMNS];
    /* The cells of a list: those that every rank has, and this rank's since then. */
    sg_buffer list[SG_MAX_COLUMNS], fresh[SG_MAX_COLUMNS];
};

static const int64_t first_cell[SG_MAX_AXES];

static const sg_shape *shape_of(const sg_local_table *table, int column)
{
    return &table->reader.layout->column[column].shape;
}

static bool is_list(const sg_local_table *table, int column)
{
    return table->compact && table->reader.layout->column[column].role == SG_P_POSITIONS;
}

/* Cells travel as words. */
static uint64_t words_of(const sg_local_table *table, int column)
{
    uint64_t cells = sg_shape_cells(shape_of(table, column));
    return is_list(table, column) ? 0 : sg_divide_up(cells, 8 / table->width[column]);
}

sg_block sg_local_table_block(const sg_local_table *table, int column)
{
    sg_block block = {.column = column,
                      .shape = *shape_of(table, column),
                      .values = table->cells[column],
                      .width = table->width[column]};
    uint64_t stride = 1;
    for (int axis = block.shape.axes - 1; axis >= 0; stride *= block.shape.extent[axis--])
        block.stride[axis] = stride;
    if (is_list(table, column)) {
        const sg_buffer *list = &table->compact->list[column];
        block.encoding = SG_P_LIST;
        block.list = list->data;
        block.listed = list->size / sizeof *block.list / (uint64_t)block.shape.axes;
    }
    return block;
}

static unsigned copy_block(const sg_local_table *table, const sg_block *block)
{
    int column = block->column;
    return sg_block_copy(block, &(sg_array){first_cell, shape_of(table, column),
                                            table->cells[column], table->width[column]});
}

static sg_status accept(void *state, const sg_block *block, int thread, sg_error *error)
{
    (void)thread;
    if (copy_block(state, block) > sizeof(uint32_t))
        return sg_fail(error, SG_BAD_INPUT, "a value is too large to keep in memory; use a file");
    return SG_OK;
}

/* A rank's cells are 0 until it learns them, so the union of all ranks' is the table so far. */
static sg_status finish(void *state, sg_error *error)
{
    (void)error;
    const sg_local_table *table = state;
    for (int column = 0; column < table->reader.layout->columns; column++)
        sg_team_reduce(table->team, SG_OR, table->cells[column], words_of(table, column));
    return SG_OK;
}

static void serialize_cells(const sg_local_table *table, const char *group, sg_archive *archive)
{
    for (int column = 0; column < table->reader.layout->columns; column++) {
        char name[24];
        snprintf(name, sizeof name, "%s/%d", group, column);
        sg_archive_common(archive, name, table->cells[column], 8 * words_of(table, column));
    }
}

static void serialize(void *state, sg_archive *archive)
{
    if (!archive->restoring)
        finish(state, NULL);
    serialize_cells(state, "local", archive);
}

static sg_status read_cell(void *state, int column, const int64_t *cell, int thread,
                           uint64_t *value, sg_error *error)
{
    (void)thread, (void)error;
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
    *table = (sg_local_table){.sink = {accept, serialize, finish, .state = table},
                              .reader = {layout, read_cell, replay, .state = table},
                              .team = team};
    for (int column = 0; column < layout->columns; column++) {
        table->width[column] = sizeof(uint32_t);
        SG_NEW(arena, table->values[column], sg_size_mul(2, words_of(table, column)), error);
    }
    return SG_OK;
}

static void release_columns(void *compact)
{
    struct sg_compact *c = compact;
    for (int column = 0; column < SG_MAX_COLUMNS; column++) {
        sg_arena_release(&c->room[column]);
        sg_buffer_release(&c->list[column]);
        sg_buffer_release(&c->fresh[column]);
    }
}

static void abandon(struct sg_compact *c)
{
    c->is_abandoned = true;
    release_columns(c);
}

/* Whether the table may take so many more bytes. */
static bool grow(struct sg_compact *c, uint64_t bytes)
{
    if (!c->is_abandoned && (c->bytes = sg_size_add(c->bytes, bytes)) > c->terms.most_bytes)
        abandon(c);
    return !c->is_abandoned;
}

sg_status sg_local_table_status(const sg_local_table *table, sg_error *error)
{
    const struct sg_compact *c = table->compact;
    if (!c->is_abandoned)
        return SG_OK;
    if (c->bytes <= c->terms.most_bytes)
        return sg_fail(error, SG_NO_MEMORY,
                       "there was no room to keep the table; store it with --output");
    return sg_fail(error, SG_NO_MEMORY,
                   "keeping the table takes at least %s, and there is room for %s; ask for less, "
                   "or store it with --output",
                   sg_size_text(c->bytes).text, sg_size_text(c->terms.most_bytes).text);
}

static sg_status verdict(const sg_local_table *table, sg_error *error)
{
    return table->compact->terms.is_optional ? SG_OK : sg_local_table_status(table, error);
}

/* A column that has no cells yet has the width 0. */
static void widen(sg_local_table *table, int column, unsigned width)
{
    struct sg_compact *c = table->compact;
    sg_block old = sg_local_table_block(table, column);
    if (width <= old.width || !grow(c, sg_size_mul(sg_shape_cells(&old.shape), width - old.width)))
        return;
    sg_arena old_room = c->room[column];
    c->room[column] = (sg_arena){0};
    table->width[column] = width;
    table->cells[column] =
        sg_arena_take(&c->room[column], words_of(table, column), 8, &(sg_error){0});
    if (!table->cells[column])
        abandon(c);
    else if (old.width > 0)
        copy_block(table, &old);
    sg_arena_release(&old_room);
}

typedef struct {
    sg_buffer cells;
    int axes;
} gathering;

static sg_status gather(void *context, const int64_t *cell, const uint64_t *values, uint64_t count,
                        sg_error *error)
{
    gathering *found = context;
    int64_t listed[SG_MAX_AXES];
    size_t size = (size_t)found->axes * sizeof *cell;
    memcpy(listed, cell, size);
    for (uint64_t i = 0; i < count; i++, listed[found->axes - 1]++)
        if (values[i] == 1)
            sg_buffer_append(&found->cells, listed, size);
    return sg_buffer_status(&found->cells, error);
}

static void extend_list(struct sg_compact *c, sg_buffer *list, const sg_buffer *cells)
{
    if (cells->size > 0 && grow(c, cells->size))
        sg_buffer_append(list, cells->data, cells->size);
    if (list->failed || cells->failed)
        abandon(c);
}

static sg_status accept_compactly(void *state, const sg_block *block, int thread, sg_error *error)
{
    (void)thread;
    sg_local_table *table = state;
    struct sg_compact *c = table->compact;
    int column = block->column;
    gathering found = {.axes = block->shape.axes};
    pthread_rwlock_rdlock(&c->lock);
    unsigned needed = 0;
    if (!c->is_abandoned && is_list(table, column))
        sg_block_sparse_runs(block, gather, &found, error);
    else if (!c->is_abandoned)
        needed = copy_block(table, block);
    bool is_done = needed <= table->width[column] && found.cells.size == 0 && !found.cells.failed;
    sg_status status = verdict(table, error);
    pthread_rwlock_unlock(&c->lock);
    if (is_done)
        return status;

    pthread_rwlock_wrlock(&c->lock);
    extend_list(c, &c->fresh[column], &found.cells);
    widen(table, column, needed);
    if (!c->is_abandoned && !is_list(table, column))
        copy_block(table, block);
    status = verdict(table, error);
    pthread_rwlock_unlock(&c->lock);
    sg_buffer_release(&found.cells);
    return status;
}

/* Collective. Gives every rank the table so far, or has them all abandon it. */
static void merge(sg_local_table *table)
{
    struct sg_compact *c = table->compact;
    for (int column = 0; column < table->reader.layout->columns; column++) {
        widen(table, column, (unsigned)sg_team_max(table->team, table->width[column]));
        if (!is_list(table, column))
            continue;
        sg_buffer all = {0};
        if (sg_team_share(table->team, &c->fresh[column], &all, &(sg_error){0}) != SG_OK)
            abandon(c);
        c->bytes -= c->fresh[column].size;
        sg_buffer_release(&c->fresh[column]);
        extend_list(c, &c->list[column], &all);
        sg_buffer_release(&all);
    }
    c->bytes = sg_team_max(table->team, c->bytes);
    c->is_abandoned = sg_team_any(table->team, c->is_abandoned);
    if (c->is_abandoned)
        abandon(c);
    else
        finish(table, NULL);
}

static int in_table_order(const void *left, const void *right, void *context)
{
    const sg_shape *shape = context;
    return sg_ascending(&(uint64_t){sg_shape_index(shape, left)},
                        &(uint64_t){sg_shape_index(shape, right)});
}

static sg_status finish_compactly(void *state, sg_error *error)
{
    sg_local_table *table = state;
    merge(table);
    sg_status status = SG_OK;
    for (int column = 0; column < table->reader.layout->columns && status == SG_OK; column++) {
        sg_block all = sg_local_table_block(table, column);
        status =
            sg_sort(table->compact->list[column].data, all.listed,
                    (size_t)all.shape.axes * sizeof *all.list, in_table_order, &all.shape, error);
    }
    status = sg_team_agree(table->team, status, error);
    if (status != SG_NO_MEMORY && status != SG_OK)
        return status;
    if (status == SG_NO_MEMORY)
        abandon(table->compact);
    return verdict(table, error);
}

static void serialize_compactly(void *state, sg_archive *archive)
{
    sg_local_table *table = state;
    struct sg_compact *c = table->compact;
    int columns = table->reader.layout->columns;
    if (!archive->restoring)
        merge(table);
    struct {
        uint64_t is_abandoned, width[SG_MAX_COLUMNS], list_bytes[SG_MAX_COLUMNS];
    } saved = {.is_abandoned = c->is_abandoned};
    for (int column = 0; column < columns; column++) {
        saved.width[column] = table->width[column];
        saved.list_bytes[column] = c->list[column].size;
    }
    if (!sg_archive_common(archive, "compact/state", &saved, sizeof saved))
        return;
    if (saved.is_abandoned)
        abandon(c);
    for (int column = 0; column < columns; column++) {
        char name[32];
        snprintf(name, sizeof name, "compact/list/%d", column);
        widen(table, column, (unsigned)saved.width[column]);
        /* Another solver's estimate may have made the column wider than it was. */
        if (saved.width[column] < table->width[column]) {
            c->bytes -= sg_shape_cells(shape_of(table, column)) * table->width[column];
            table->width[column] = 0;
            widen(table, column, (unsigned)saved.width[column]);
        }
        if (grow(c, saved.list_bytes[column] - c->list[column].size))
            sg_archive_buffer(archive, name, &c->list[column], saved.list_bytes[column]);
    }
    if (!c->is_abandoned)
        serialize_cells(table, "compact", archive);
}

static unsigned first_width(const sg_column *column, unsigned width)
{
    if (column->role == SG_P_POSITIONS)
        return 0;
    for (width = width ? width : 1; width < 8 && (column->likely_largest + 1) >> 8 * width != 0;)
        width *= 2;
    return width;
}

uint64_t sg_local_table_bytes(const sg_layout *layout, const sg_compact_terms *terms)
{
    uint64_t bytes = 0;
    for (int i = 0; i < layout->columns; i++)
        bytes =
            sg_size_add(bytes, sg_size_mul(sg_shape_cells(&layout->column[i].shape),
                                           first_width(&layout->column[i], terms->least_width[i])));
    return bytes;
}

sg_status sg_local_table_open_compact(sg_local_table *table, const sg_layout *layout,
                                      const sg_compact_terms *terms, const sg_team *team,
                                      sg_arena *arena, sg_error *error)
{
    *table = (sg_local_table){
        .sink = {accept_compactly, serialize_compactly, finish_compactly, .state = table},
        .reader.layout = layout,
        .team = team};
    SG_NEW(arena, table->compact, 1, error);
    *table->compact = (struct sg_compact){*terms, .lock = PTHREAD_RWLOCK_INITIALIZER};
    SG_TRY(sg_arena_defer(arena, release_columns, table->compact, error));
    for (int column = 0; column < layout->columns; column++)
        widen(table, column, first_width(&layout->column[column], terms->least_width[column]));
    return verdict(table, error);
}
