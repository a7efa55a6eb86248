/* The writer's columns that are stored cell by cell: blocks of any shape become chunks. */
#include "engine/store/writer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 251 };

typedef struct chunk {
    struct chunk *next; /* in its bucket, opened later */
    int column;
    unsigned width;
    uint64_t number, cells, filled, bytes;
    uint64_t *mask; /* the cells filled; NULL if one block fills them all */
    void *values;
} chunk;

typedef struct {
    _Alignas(64) pthread_mutex_t lock;
    chunk *oldest;
} bucket;

/* The unfinished chunks, which a rank's threads share. */
struct sg_boxes {
    bucket bucket[BUCKETS];
    _Atomic uint64_t bytes;
    _Atomic unsigned widest[SG_MAX_COLUMNS]; /* the most bits that a chunk has needed so far */
};

/* What a block and a chunk have in common. */
typedef struct {
    sg_block block;          /* cut down to it, but for `skipped` */
    uint64_t start, skipped; /* where its first row is in the data, and its first cell in a row */
    uint64_t place;          /* of its first cell in the chunk */
} overlap;

/* False if one of the bits was set already. */
static bool mark(uint64_t *mask, uint64_t first, uint64_t count)
{
    uint64_t clashes = 0;
    for (uint64_t at = first, end = first + count; at < end; at = (at | 63) + 1) {
        uint64_t bits = sg_low_bits(end - at) << at % 64;
        clashes |= mask[at / 64] & bits;
        mask[at / 64] |= bits;
    }
    return clashes == 0;
}

static sg_status fill(const sg_writer *writer, chunk *to, const overlap *common, sg_error *error)
{
    const sg_grid *grid = &writer->grid[to->column];
    int last = grid->table.axes - 1;
    uint64_t length = common->block.shape.extent[last];
    sg_row row = {.start = common->start};
    do {
        uint64_t place = common->place;
        for (int axis = 0; axis < last; axis++)
            place += row.offset[axis] * grid->stride[axis];
        if (to->mask && !mark(to->mask, place, length))
            return sg_miscounted(&writer->layout->column[to->column], "repeated", error);
        sg_block_copy_row(&common->block, &row, common->skipped, length,
                          (char *)to->values + place * to->width, to->width);
        to->filled += length;
    } while (sg_block_next_row(&common->block, &row));
    return SG_OK;
}

/* The best guess at the column's final type, so that few chunks are recoded. */
static void choose_bits(sg_writer *writer, const chunk *from, sg_piece *piece)
{
    const sg_column *column = &writer->layout->column[from->column];
    _Atomic unsigned *widest = &writer->boxes->widest[from->column];
    unsigned bits = sg_fixed_bits(column), needed = bits;
    if (bits == 0) {
        needed = sg_bits_needed(from->values, from->width, writer->grid[from->column].cells);
        if (needed > *widest)
            *widest = needed;
        bits = (unsigned)sg_max(needed, *widest);
    }
    piece->bits = (uint8_t)bits;
    piece->bits_needed = (uint8_t)needed;
}

static sg_status emit(sg_writer *writer, const chunk *from, int thread, sg_error *error)
{
    sg_codec *codec = &writer->codec[thread];
    sg_buffer *out = &codec->bytes;
    uint64_t padded = writer->grid[from->column].cells;
    sg_piece piece = {.key = from->number, .cells = from->filled, .column = (uint8_t)from->column};
    choose_bits(writer, from, &piece);
    out->size = 0;
    SG_TRY(sg_encode(codec, from->values, from->width, padded, piece.bits, out, error));
    piece.size = (uint32_t)out->size;
    if (from->filled < from->cells)
        SG_TRY(sg_encode(codec, from->mask, 8, sg_words_for(padded), 64, out, error));
    piece.mask_size = (uint32_t)out->size - piece.size;
    return sg_parts_append(&writer->parts, piece, out->data, thread, error);
}

static void free_chunk(chunk *open)
{
    sg_quota_refund(open->bytes);
    free(open);
}

/* Emits and frees the chunks of a list, after a failure only the latter. */
static sg_status emit_and_free(sg_writer *writer, chunk *list, sg_status status, int thread,
                               sg_error *error)
{
    while (list) {
        chunk *next = list->next;
        if (status == SG_OK)
            status = emit(writer, list, thread, error);
        writer->boxes->bytes -= list->bytes;
        free_chunk(list);
        list = next;
    }
    return status;
}

static void move_to(chunk **list, chunk **link)
{
    chunk *moved = *link;
    *link = moved->next;
    moved->next = *list;
    *list = moved;
}

/* Open chunks only save work, so they leave most of the spare memory to the solver. */
static bool is_crowded(const sg_writer *writer)
{
    return writer->boxes->bytes > sg_min(writer->budget, sg_quota_left() / 2);
}

/* The link to the open chunk like `wanted`, which is NULL if there is no memory for one. Chunks
 * that must make way join `evicted`, but not its fellows in other columns, which fill with it. */
static chunk **find_or_open(sg_writer *writer, bucket *in, const chunk *wanted, chunk **evicted)
{
    chunk **link = &in->oldest;
    while (*link) {
        if ((*link)->number != wanted->number || (*link)->column != wanted->column)
            link = &(*link)->next;
        else if ((*link)->width >= wanted->width)
            return link;
        else
            move_to(evicted, link);
    }
    if (in->oldest && in->oldest->number != wanted->number && is_crowded(writer)) {
        link = link == &in->oldest->next ? &in->oldest : link;
        move_to(evicted, &in->oldest);
    }
    uint64_t padded = writer->grid[wanted->column].cells;
    uint64_t bytes = sizeof *wanted + 8 * sg_words_for(padded) + padded * wanted->width;
    if (!sg_quota_charge(bytes))
        return link;
    chunk *fresh = *link = calloc(1, bytes);
    if (!fresh) {
        sg_quota_refund(bytes);
    } else {
        writer->boxes->bytes += bytes;
        *fresh = *wanted;
        fresh->bytes = bytes;
        fresh->mask = (uint64_t *)(fresh + 1);
        fresh->values = fresh->mask + sg_words_for(padded);
    }
    return link;
}

static sg_status add_to_shared(sg_writer *writer, const chunk *wanted, const overlap *common,
                               int thread, sg_error *error)
{
    bucket *in = &writer->boxes->bucket[sg_hash_word(wanted->number, 0) % BUCKETS];
    chunk *evicted = NULL;
    pthread_mutex_lock(&in->lock);
    chunk **link = find_or_open(writer, in, wanted, &evicted);
    sg_status status = *link ? fill(writer, *link, common, error) : (sg_status)sg_no_memory(error);
    if (*link && (*link)->filled == (*link)->cells)
        move_to(&evicted, link);
    pthread_mutex_unlock(&in->lock);
    return emit_and_free(writer, evicted, status, thread, error);
}

/* A chunk of outcomes that is one row of bit planes. */
static sg_status emit_planes(sg_writer *writer, const chunk *row, const overlap *common, int thread,
                             sg_error *error)
{
    sg_codec *codec = &writer->codec[thread];
    uint64_t start = common->start + common->skipped / 64;
    codec->bytes.size = 0;
    SG_TRY(sg_encode_planes(codec, common->block.plane[0] + start, common->block.plane[1] + start,
                            row->cells, &codec->bytes, error));
    sg_piece piece = {.key = row->number,
                      .cells = row->cells,
                      .size = (uint32_t)codec->bytes.size,
                      .column = (uint8_t)row->column,
                      .bits = 2,
                      .bits_needed = 2};
    return sg_parts_append(&writer->parts, piece, codec->bytes.data, thread, error);
}

static sg_status add_whole(sg_writer *writer, chunk *whole, const overlap *common, int thread,
                           sg_error *error)
{
    const sg_block *block = &common->block;
    sg_buffer *room = &writer->codec[thread].values;
    uint64_t padded = writer->grid[whole->column].cells;
    if (block->encoding == SG_PLANES &&
        sg_fixed_bits(&writer->layout->column[whole->column]) == 2 &&
        block->shape.extent[block->shape.axes - 1] == padded && common->skipped % 64 == 0)
        return emit_planes(writer, whole, common, thread, error);
    room->size = 0;
    whole->values = sg_buffer_extend(room, padded * whole->width);
    if (!whole->values)
        return sg_buffer_status(room, error);
    if (whole->cells < padded)
        memset(whole->values, 0, room->size);
    SG_TRY(fill(writer, whole, common, error));
    return emit(writer, whole, thread, error);
}

/* Adds the cells of the block from `corner` to the end of that cell's chunk on each axis. */
static sg_status add_overlap(sg_writer *writer, const sg_block *block, const int64_t *corner,
                             int thread, sg_error *error)
{
    const sg_grid *grid = &writer->grid[block->column];
    bool has_codes = writer->layout->column[block->column].role == SG_OUTCOME;
    overlap common = {.block = *block};
    chunk wanted = {.column = block->column,
                    .width = has_codes || block->encoding == SG_PLANES ? 1 : block->width,
                    .number = sg_grid_locate(grid, corner, &common.place)};
    int64_t origin[SG_MAX_AXES];
    sg_shape inside;
    wanted.cells = sg_grid_box(grid, wanted.number, origin, &inside);
    for (int axis = 0; axis < inside.axes; axis++) {
        common.skipped = (uint64_t)(corner[axis] - block->origin[axis]);
        common.start += axis + 1 < inside.axes ? common.skipped * block->stride[axis] : 0;
        common.block.shape.extent[axis] =
            sg_min(block->shape.extent[axis] - common.skipped,
                   inside.extent[axis] - (uint64_t)(corner[axis] - origin[axis]));
    }
    if (sg_shape_cells(&common.block.shape) == wanted.cells)
        return add_whole(writer, &wanted, &common, thread, error);
    return add_to_shared(writer, &wanted, &common, thread, error);
}

sg_status sg_boxes_accept(sg_writer *writer, const sg_block *block, int thread, sg_error *error)
{
    const sg_grid *grid = &writer->grid[block->column];
    for (int axis = 0; axis < block->shape.axes; axis++)
        if (sg_size_add((uint64_t)block->origin[axis], block->shape.extent[axis]) >
            grid->table.extent[axis])
            return sg_miscounted(&writer->layout->column[block->column], "out of bounds", error);
    int64_t corner[SG_MAX_AXES];
    memcpy(corner, block->origin, sizeof corner);
    do
        SG_TRY(add_overlap(writer, block, corner, thread, error));
    while (sg_grid_next_corner(grid, block->origin, &block->shape, corner));
    return SG_OK;
}

static sg_status empty_bucket(void *context, uint64_t index, int thread, sg_error *error)
{
    sg_writer *writer = context;
    chunk *list = writer->boxes->bucket[index].oldest;
    writer->boxes->bucket[index].oldest = NULL;
    return emit_and_free(writer, list, SG_OK, thread, error);
}

sg_status sg_boxes_flush(sg_writer *writer, sg_error *error)
{
    return sg_team_for(writer->team, writer->boxes->bytes ? BUCKETS : 0, empty_bucket, writer,
                       error);
}

static void release(void *object)
{
    struct sg_boxes *boxes = object;
    for (bucket *each = boxes->bucket; each < boxes->bucket + BUCKETS; each++) {
        for (chunk *next; each->oldest; each->oldest = next) {
            next = each->oldest->next;
            free_chunk(each->oldest);
        }
        pthread_mutex_destroy(&each->lock);
    }
}

sg_status sg_boxes_open(sg_writer *writer, sg_arena *arena, sg_error *error)
{
    SG_NEW(arena, writer->boxes, 1, error);
    for (int i = 0; i < BUCKETS; i++)
        pthread_mutex_init(&writer->boxes->bucket[i].lock, NULL);
    for (int i = 0; i < writer->layout->columns; i++)
        writer->boxes->widest[i] = sg_bits_needed(&writer->layout->column[i].likely_largest, 8, 1);
    return sg_arena_defer(arena, release, writer->boxes, error);
}
