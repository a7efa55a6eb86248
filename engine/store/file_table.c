#include "engine/store/file_table.h"

#include <string.h>

enum { SLOTS_A_RANK = 1024, LEAST_SLOTS = 16 };

typedef struct {
    const sg_dataset *dataset; /* NULL if empty */
    uint64_t chunk;
    sg_buffer values;
} slot;

typedef struct {
    const sg_layout *layout;
    const sg_dataset *datasets;
    const sg_team *team;
    sg_codec *codec;
    slot *slots; /* `slots_each` for each thread */
    uint64_t slots_each;
    bool in_order;
    /* For each chunk of a list, 1 more than the index of its first cell, or 0 until that is read.
     */
    _Atomic uint64_t *starts[SG_MAX_COLUMNS];
} file_table;

static sg_status cached(const file_table *table, int column, uint64_t chunk, int thread,
                        const void **values, sg_error *error)
{
    const sg_dataset *dataset = &table->datasets[column];
    uint64_t key =
        table->in_order ? (uint64_t)column : sg_hash_word(sg_mix(chunk), (uint64_t)column);
    slot *kept = table->slots + (uint64_t)thread * table->slots_each + key % table->slots_each;
    if (kept->dataset != dataset || kept->chunk != chunk) {
        kept->dataset = NULL;
        SG_TRY(sg_still_wanted(error));
        SG_TRY(sg_hdf_read_values(dataset, chunk, &table->codec[thread], &kept->values, error));
        kept->dataset = dataset;
        kept->chunk = chunk;
    }
    *values = kept->values.data;
    return SG_OK;
}

/* The entries in one chunk of a list. */
typedef struct {
    const sg_shape *shape;
    const int64_t *cells;
    uint64_t count;
} entries;

static entries entries_of(const file_table *table, int column, uint64_t chunk, const void *values)
{
    const sg_grid *grid = &table->datasets[column].grid;
    uint64_t rows = grid->chunk.extent[0];
    return (entries){&table->layout->column[column].shape, values,
                     sg_min(rows, grid->table.extent[0] - chunk * rows)};
}

static uint64_t index_at(const entries *list, uint64_t row)
{
    return sg_shape_index(list->shape, list->cells + row * (uint64_t)list->shape->axes);
}

/* A chunk of a list answers for the cells from its first entry to the next chunk's. */
static sg_status start_of(const file_table *table, int column, uint64_t chunk, int thread,
                          uint64_t *index, sg_error *error)
{
    const sg_shape *shape = &table->layout->column[column].shape;
    if (chunk == 0 || chunk >= table->datasets[column].grid.chunks) {
        *index = chunk == 0 ? 0 : sg_shape_cells(shape);
        return SG_OK;
    }
    _Atomic uint64_t *known = &table->starts[column][chunk];
    if (*known == 0) {
        const void *values;
        SG_TRY(cached(table, column, chunk, thread, &values, error));
        *known = sg_shape_index(shape, values) + 1;
    }
    *index = *known - 1;
    return SG_OK;
}

static sg_status chunk_for(const file_table *table, int column, uint64_t index, int thread,
                           uint64_t *chunk, sg_error *error)
{
    *chunk = 0;
    for (uint64_t end = table->datasets[column].grid.chunks; end - *chunk > 1;) {
        uint64_t middle = *chunk + (end - *chunk) / 2, start;
        SG_TRY(start_of(table, column, middle, thread, &start, error));
        *(start <= index ? chunk : &end) = middle;
    }
    return SG_OK;
}

static sg_status read_listed(const file_table *table, int column, const int64_t *cell, int thread,
                             uint64_t *value, sg_error *error)
{
    uint64_t index = sg_shape_index(&table->layout->column[column].shape, cell), chunk;
    *value = 0;
    if (table->datasets[column].grid.chunks == 0)
        return SG_OK;
    SG_TRY(chunk_for(table, column, index, thread, &chunk, error));
    const void *values;
    SG_TRY(cached(table, column, chunk, thread, &values, error));
    entries list = entries_of(table, column, chunk, values);
    uint64_t row = sg_shape_count_before(list.shape, list.cells, list.count, index);
    *value = row < list.count && index_at(&list, row) == index;
    return SG_OK;
}

static sg_status read_cell(void *state, int column, const int64_t *cell, int thread,
                           uint64_t *value, sg_error *error)
{
    const file_table *table = state;
    const sg_dataset *dataset = &table->datasets[column];
    if (table->starts[column])
        return read_listed(table, column, cell, thread, value, error);
    uint64_t place, chunk = sg_grid_locate(&dataset->grid, cell, &place);
    const void *values;
    SG_TRY(cached(table, column, chunk, thread, &values, error));
    *value = sg_value_get(values, sg_width_of(dataset->bits), place);
    return SG_OK;
}

typedef struct {
    const file_table *table;
    int column;
    const sg_sink *chain;
} cursor;

static bool ascends_within(const entries *list, uint64_t first, uint64_t end)
{
    const int64_t *coordinate = list->cells;
    for (uint64_t row = 0; row < list->count; row++) {
        for (int axis = 0; axis < list->shape->axes; axis++)
            if ((uint64_t)*coordinate++ >= list->shape->extent[axis])
                return false;
        if (index_at(list, row) < first)
            return false;
        first = index_at(list, row) + 1;
    }
    return first <= end && end <= sg_shape_cells(list->shape);
}

static sg_status replay_list(cursor at, uint64_t chunk, int thread, sg_error *error)
{
    const file_table *table = at.table;
    const sg_dataset *dataset = &table->datasets[at.column];
    sg_codec *codec = &table->codec[thread];
    uint64_t first, end;
    SG_TRY(start_of(table, at.column, chunk, thread, &first, error));
    SG_TRY(start_of(table, at.column, chunk + 1, thread, &end, error));
    if (dataset->grid.chunks > 0)
        SG_TRY(sg_hdf_read_values(dataset, chunk, codec, &codec->values, error));
    entries list =
        entries_of(table, at.column, chunk, dataset->grid.chunks ? codec->values.data : &end);
    if (!ascends_within(&list, first, end))
        return sg_hdf_unreadable(dataset->file, dataset->name, "is out of order or bounds", error);
    return sg_sink_push_list(at.chain, table->layout, at.column, first, end - first, list.cells,
                             list.count, thread, error);
}

static sg_status push_chunk(cursor at, uint64_t chunk, const void *values, int thread,
                            sg_error *error)
{
    const sg_dataset *dataset = &at.table->datasets[at.column];
    sg_block block = {.column = at.column, .values = values, .width = sg_width_of(dataset->bits)};
    sg_grid_box(&dataset->grid, chunk, block.origin, &block.shape);
    for (int axis = 0; axis < block.shape.axes; axis++)
        block.stride[axis] = dataset->grid.stride[axis];
    return sg_sink_push(at.chain, &block, thread, error);
}

static sg_status replay_chunk(void *context, uint64_t own, int thread, sg_error *error)
{
    const cursor *at = context;
    const file_table *table = at->table;
    uint64_t chunk = own * (uint64_t)table->team->ranks + (uint64_t)table->team->rank;
    SG_TRY(sg_still_wanted(error));
    if (table->starts[at->column])
        return replay_list(*at, chunk, thread, error);

    const sg_dataset *dataset = &table->datasets[at->column];
    sg_codec *codec = &table->codec[thread];
    SG_TRY(sg_hdf_read_values(dataset, chunk, codec, &codec->values, error));
    return push_chunk(*at, chunk, codec->values.data, thread, error);
}

static sg_status replay(void *state, const sg_sink *chain, sg_error *error)
{
    const file_table *table = state;
    uint64_t rank = (uint64_t)table->team->rank, ranks = (uint64_t)table->team->ranks;
    for (int column = 0; column < table->layout->columns; column++) {
        uint64_t chunks =
            sg_max(table->datasets[column].grid.chunks, table->starts[column] != NULL);
        SG_TRY(sg_team_for(table->team, (chunks + ranks - 1 - rank) / ranks, replay_chunk,
                           &(cursor){table, column, chain}, error));
    }
    return SG_OK;
}

static sg_status replay_list_box(cursor at, const int64_t *first, const sg_shape *box,
                                 sg_error *error)
{
    const sg_shape *shape = &at.table->layout->column[at.column].shape;
    int64_t last[SG_MAX_AXES];
    for (int axis = 0; axis < box->axes; axis++)
        last[axis] = first[axis] + (int64_t)box->extent[axis] - 1;
    uint64_t chunk, final;
    SG_TRY(chunk_for(at.table, at.column, sg_shape_index(shape, first), 0, &chunk, error));
    SG_TRY(chunk_for(at.table, at.column, sg_shape_index(shape, last), 0, &final, error));
    for (; chunk <= final; chunk++)
        SG_TRY(replay_list(at, chunk, 0, error));
    return SG_OK;
}

sg_status sg_file_table_replay_box(const sg_reader *reader, int column, const int64_t *first,
                                   const sg_shape *box, const sg_sink *chain, sg_error *error)
{
    cursor at = {reader->state, column, chain};
    if (at.table->starts[column])
        return replay_list_box(at, first, box, error);
    const sg_grid *grid = &at.table->datasets[column].grid;
    int64_t corner[SG_MAX_AXES];
    memcpy(corner, first, (size_t)box->axes * sizeof *corner);
    do {
        uint64_t place, chunk = sg_grid_locate(grid, corner, &place);
        const void *values;
        SG_TRY(cached(at.table, column, chunk, 0, &values, error));
        SG_TRY(push_chunk(at, chunk, values, 0, error));
    } while (sg_grid_next_corner(grid, first, box, corner));
    return SG_OK;
}

static sg_status check_chunk(void *context, uint64_t chunk, int thread, sg_error *error)
{
    const cursor *at = context;
    return sg_hdf_read_values(&at->table->datasets[at->column], chunk, &at->table->codec[thread],
                              NULL, error);
}

void sg_file_table_read_in_order(const sg_reader *reader)
{
    ((file_table *)reader->state)->in_order = true;
}

sg_status sg_file_table_check(const sg_reader *reader, sg_error *error)
{
    const file_table *table = reader->state;
    for (int column = 0; column < table->layout->columns; column++)
        SG_TRY(sg_team_for(table->team, table->datasets[column].grid.chunks, check_chunk,
                           &(cursor){table, .column = column}, error));
    return SG_OK;
}

static void release(void *object)
{
    const file_table *table = object;
    for (uint64_t i = 0; i < table->slots_each * (uint64_t)table->team->threads; i++)
        sg_buffer_release(&table->slots[i].values);
}

sg_status sg_file_table_open(sg_reader *reader, const sg_layout *layout, const sg_dataset *datasets,
                             const sg_team *team, sg_arena *arena, sg_error *error)
{
    file_table *table;
    uint64_t threads = (uint64_t)team->threads;
    SG_NEW(arena, table, 1, error);
    uint64_t slot_bytes = 1;
    for (int column = 0; column < layout->columns; column++)
        slot_bytes =
            sg_max(slot_bytes, datasets[column].grid.cells * sg_width_of(datasets[column].bits));
    uint64_t slots = sg_min(SLOTS_A_RANK, sg_quota_left() / 2 / slot_bytes);
    *table =
        (file_table){layout, datasets, team, .slots_each = sg_max(LEAST_SLOTS, slots / threads)};
    SG_TRY(sg_codecs_open(&table->codec, team->threads, arena, error));
    SG_NEW(arena, table->slots, table->slots_each * threads, error);
    for (int column = 0; column < layout->columns; column++)
        if (layout->column[column].role == SG_P_POSITIONS)
            SG_NEW(arena, table->starts[column], datasets[column].grid.chunks + 1, error);
    *reader = (sg_reader){layout, read_cell, replay, .state = table};
    return sg_arena_defer(arena, release, table, error);
}
