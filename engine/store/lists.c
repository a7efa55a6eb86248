/* The writer's columns that are stored as the list of their P-positions. Where an entry belongs is
 * known only at the end, so a piece holds a range of the table, as the gaps between the indices of
 * its entries. The first gap counts from the start of the range. */
#include "engine/store/writer.h"

/* The range that one thread is extending. */
typedef struct sg_listing {
    _Alignas(64) sg_writer *writer;
    int thread, column;
    uint64_t first, end, latest; /* indices in the table */
    uint32_t listed;
    uint64_t gaps[SG_CHUNK_CELLS];
} listing;

/* Emits the range so far, and begins another at the cell `next`. */
static sg_status restart(listing *list, uint64_t next, sg_error *error)
{
    sg_codec *codec = &list->writer->codec[list->thread];
    sg_piece piece = {.key = list->first,
                      .cells = list->end - list->first,
                      .listed = list->listed,
                      .column = (uint8_t)list->column,
                      .bits = (uint8_t)sg_bits_needed(list->gaps, 8, list->listed)};
    list->first = list->end = list->latest = next;
    list->listed = 0;
    if (piece.cells == 0)
        return SG_OK;
    codec->bytes.size = 0;
    SG_TRY(sg_encode(codec, list->gaps, 8, piece.listed, piece.bits, &codec->bytes, error));
    piece.size = (uint32_t)codec->bytes.size;
    return sg_parts_append(&list->writer->parts, piece, codec->bytes.data, list->thread, error);
}

static const sg_column *column_of(const listing *list)
{
    return &list->writer->layout->column[list->column];
}

static sg_status add(listing *list, uint64_t index, sg_error *error)
{
    if (index < list->end)
        return sg_miscounted(column_of(list), "out of order", error);
    list->gaps[list->listed++] = index - list->latest;
    list->latest = index;
    list->end = index + 1;
    return list->listed == SG_CHUNK_CELLS ? restart(list, list->end, error) : SG_OK;
}

static sg_status add_run(void *context, const int64_t *cell, const uint64_t *values, uint64_t count,
                         sg_error *error)
{
    listing *list = context;
    uint64_t first = sg_shape_index(&column_of(list)->shape, cell);
    for (uint64_t i = 0; i < count; i++)
        if (values[i] == 1)
            SG_TRY(add(list, first + i, error));
    return SG_OK;
}

sg_status sg_lists_accept(sg_writer *writer, const sg_block *block, int thread, sg_error *error)
{
    listing *list = &writer->lists[thread];
    const sg_shape *table = &writer->layout->column[block->column].shape;
    uint64_t first = sg_shape_index(table, block->origin);
    uint64_t end = first + sg_shape_cells(&block->shape);
    if (first != list->end || block->column != list->column)
        SG_TRY(restart(list, first, error));
    list->column = block->column;

    if (block->encoding == SG_P_LIST)
        for (uint64_t i = 0; i < block->listed; i++)
            SG_TRY(
                add(list, sg_shape_index(table, block->list + i * (uint64_t)table->axes), error));
    else
        SG_TRY(sg_block_runs(block, add_run, list, error));
    if (list->end > end)
        return sg_miscounted(column_of(list), "outside its block", error);
    list->end = end;
    return SG_OK;
}

sg_status sg_lists_flush(sg_writer *writer, sg_error *error)
{
    for (int thread = 0; writer->lists && thread < writer->team->threads; thread++)
        SG_TRY(restart(&writer->lists[thread], 0, error));
    return SG_OK;
}

sg_status sg_lists_open(sg_writer *writer, sg_arena *arena, sg_error *error)
{
    if (sg_layout_find(writer->layout, SG_P_POSITIONS) < 0)
        return SG_OK;
    SG_NEW(arena, writer->lists, (uint64_t)writer->team->threads, error);
    for (int thread = 0; thread < writer->team->threads; thread++) {
        writer->lists[thread].writer = writer;
        writer->lists[thread].thread = thread;
    }
    return SG_OK;
}
