#include "engine/store/copy.h"

#include <stdlib.h>
#include <string.h>

/* A round is about ROUND_BYTES of pieces, each counted as at least LEAST_WEIGHT. */
enum { ROUND_BYTES = 16 << 20, LEAST_WEIGHT = 4096 };

/* A piece as it travels, padded to whole words. */
typedef struct {
    sg_piece piece;
    char bytes[];
} packet;

typedef struct {
    sg_writer *writer;
    const sg_column *column;
    const sg_space *space;
    const sg_piece *next, *end; /* this rank's, still to be sent */
    uint64_t round_bytes;
    sg_buffer outgoing, incoming, sorted;
    sg_dataset_writer values, indices;

    const packet **group[SG_BATCH + 1]; /* where the packets of each chunk of a batch begin */

    uint64_t next_cell, first_entry; /* of a list */
    sg_buffer entries;               /* indices, from the row `first_entry` */
} copier;

static uint64_t size_of_packet(const sg_piece *piece)
{
    return sizeof *piece + 8 * sg_divide_up((uint64_t)piece->size + piece->mask_size, 8);
}

/* Copies a piece's cells into `merged`, and adds them to the set `seen`. */
static sg_status merge(const copier *copy, const packet *from, sg_codec *codec, uint64_t *merged,
                       uint64_t *seen, sg_error *error)
{
    const sg_piece *piece = &from->piece;
    uint64_t cells = copy->values.dataset.grid.cells, words = sg_words_for(cells);
    SG_TRY(sg_decode(codec, from->bytes, piece->size, cells, piece->bits, &codec->values, error));
    SG_TRY(sg_decode(codec, from->bytes + piece->size, piece->mask_size, words, 64, &codec->bytes,
                     error));
    const uint64_t *mask = codec->bytes.data;
    for (uint64_t w = 0; w < words; w++) {
        if (seen[w] & mask[w])
            return sg_miscounted(copy->column, "repeated", error);
        seen[w] |= mask[w];
        for (uint64_t rest = mask[w]; rest; rest &= rest - 1) {
            uint64_t i = 64 * w + sg_lowest_bit(rest);
            merged[i] = sg_value_get(codec->values.data, sg_width_of(piece->bits), i);
        }
    }
    return SG_OK;
}

static sg_status encode(copier *copy, uint64_t index, void *values, unsigned width, int thread,
                        sg_error *error)
{
    sg_convert_signed(values, width, copy->values.dataset.grid.cells, sg_column_zero(copy->column));
    return sg_dataset_encode(&copy->values, index, values, width, thread, error);
}

static sg_status merge_group(copier *copy, uint64_t index, int thread, sg_error *error)
{
    uint64_t cells = copy->values.dataset.grid.cells;
    uint64_t *merged = calloc(cells + sg_words_for(cells), sizeof *merged);
    sg_status status = merged ? SG_OK : sg_no_memory(error);
    for (const packet **at = copy->group[index]; status == SG_OK && at < copy->group[index + 1];
         at++)
        status = merge(copy, *at, &copy->values.codec[thread], merged, merged + cells, error);
    if (status == SG_OK)
        status = encode(copy, index, merged, sizeof *merged, thread, error);
    free(merged);
    return status;
}

static sg_status make_chunk(void *context, uint64_t index, int thread, sg_error *error)
{
    copier *copy = context;
    sg_dataset_writer *to = &copy->values;
    const packet *first = *copy->group[index];
    const sg_piece *piece = &first->piece;
    int64_t origin[SG_MAX_AXES];
    sg_shape inside;
    uint64_t cells = sg_grid_box(&to->dataset.grid, piece->key, origin, &inside), received = 0;
    for (const packet **at = copy->group[index]; at < copy->group[index + 1]; at++)
        received += (*at)->piece.cells;
    if (piece->key != to->written + index || received != cells)
        return sg_miscounted(copy->column, received > cells ? "repeated" : "missing", error);

    if (piece->cells < cells)
        return merge_group(copy, index, thread, error);
    if (piece->bits == to->dataset.bits && sg_column_zero(copy->column) == 0)
        return sg_buffer_put(&to->batch[index], first->bytes, piece->size, error);
    sg_codec *codec = &to->codec[thread];
    SG_TRY(sg_decode(codec, first->bytes, piece->size, to->dataset.grid.cells, piece->bits,
                     &codec->values, error));
    return encode(copy, index, codec->values.data, sg_width_of(piece->bits), thread, error);
}

static sg_status place_chunks(copier *copy, const packet **at, const packet **end, sg_error *error)
{
    while (at < end) {
        uint64_t count = 0;
        for (; at < end && count < SG_BATCH; count++) {
            copy->group[count] = at;
            while (at < end && (*at)->piece.key == (*copy->group[count])->piece.key)
                at++;
        }
        copy->group[count] = at;
        SG_TRY(sg_dataset_write_batch(&copy->values, count, make_chunk, copy, error));
    }
    return SG_OK;
}

static const uint64_t *entries_from(const copier *copy, uint64_t row)
{
    return (const uint64_t *)copy->entries.data + (row - copy->first_entry);
}

static void give_indices(const void *context, uint64_t first, uint64_t count, int64_t *rows)
{
    memcpy(rows, entries_from(context, first), count * sizeof *rows);
}

static void give_positions(const void *context, uint64_t first, uint64_t count, int64_t *rows)
{
    const copier *copy = context;
    const uint64_t *index = entries_from(copy, first);
    uint64_t length = copy->values.dataset.grid.table.extent[1];
    for (uint64_t i = 0; i < count; i++)
        if (copy->space)
            copy->space->unrank(copy->space, index[i], rows + i * length);
        else
            sg_shape_cell(&copy->column->shape, index[i], rows + i * length);
}

static uint64_t rows_written(const sg_dataset_writer *writer)
{
    return writer->written * writer->dataset.grid.chunk.extent[0];
}

/* Writes the whole chunks among the entries, and keeps the rest. */
static sg_status write_entries(copier *copy, sg_error *error)
{
    uint64_t rows = copy->first_entry + copy->entries.size / sizeof(uint64_t);
    SG_TRY(sg_matrix_extend(&copy->values, rows, (sg_row_source){give_positions, copy}, error));
    uint64_t done = sg_min(rows, rows_written(&copy->values));
    if (copy->space) {
        SG_TRY(sg_matrix_extend(&copy->indices, rows, (sg_row_source){give_indices, copy}, error));
        done = sg_min(done, rows_written(&copy->indices));
    }
    copy->entries.size = (rows - done) * sizeof(uint64_t);
    memmove(copy->entries.data, entries_from(copy, done), copy->entries.size);
    copy->first_entry = done;
    return SG_OK;
}

static sg_status place_entries(copier *copy, const packet **at, const packet **end, sg_error *error)
{
    sg_codec *codec = copy->values.codec;
    for (; at < end; at++) {
        const sg_piece *piece = &(*at)->piece;
        if (piece->key != copy->next_cell)
            return sg_miscounted(copy->column,
                                 piece->key < copy->next_cell ? "repeated" : "missing", error);
        copy->next_cell += piece->cells;
        SG_TRY(sg_decode(codec, (*at)->bytes, piece->size, piece->listed, piece->bits,
                         &codec->values, error));
        uint64_t *entry = sg_buffer_extend(&copy->entries, piece->listed * sizeof *entry);
        if (!entry)
            return sg_buffer_status(&copy->entries, error);
        for (uint64_t i = 0, index = piece->key; i < piece->listed; i++)
            entry[i] = index += sg_value_get(codec->values.data, sg_width_of(piece->bits), i);
    }
    return write_entries(copy, error);
}

static int compare_packets(const void *left, const void *right)
{
    const packet *const *a = left, *const *b = right;
    return sg_compare((*a)->piece.key, (*b)->piece.key);
}

static sg_status place_round(copier *copy, const sg_buffer *round, sg_error *error)
{
    copy->sorted.size = 0;
    for (uint64_t offset = 0; offset < round->size;) {
        const packet *next = (const void *)((const char *)round->data + offset);
        sg_buffer_append(&copy->sorted, &next, sizeof next);
        offset += size_of_packet(&next->piece);
    }
    const packet **packets = copy->sorted.data;
    uint64_t count = copy->sorted.size / sizeof *packets;
    if (count == 0 || copy->sorted.failed)
        return sg_buffer_status(&copy->sorted, error);
    qsort(packets, count, sizeof *packets, compare_packets);
    if (copy->column->role == SG_P_POSITIONS)
        return place_entries(copy, packets, packets + count, error);
    return place_chunks(copy, packets, packets + count, error);
}

static uint64_t weight_of(const sg_piece *piece)
{
    return sg_max(LEAST_WEIGHT, size_of_packet(piece) + piece->listed * sizeof(uint64_t));
}

/* The key at which this rank's share of a round is full, or UINT64_MAX if all that is left fits. */
static uint64_t last_key_that_fits(const copier *copy, uint64_t share)
{
    uint64_t weight = 0;
    for (const sg_piece *piece = copy->next; piece != copy->end; piece++) {
        weight += weight_of(piece);
        if (weight > share)
            return piece->key;
    }
    return UINT64_MAX;
}

/* Collective. A round may come from all ranks or from one, so the share shrinks only as far as it
 * must, and the number of rounds does not grow with the ranks. */
static uint64_t last_key_of_round(const copier *copy)
{
    const sg_team *team = copy->writer->team;
    for (uint64_t share = copy->round_bytes;;) {
        uint64_t last_key = sg_team_min(team, last_key_that_fits(copy, share)), weight = 0;
        for (const sg_piece *piece = copy->next; piece != copy->end && piece->key < last_key;
             piece++)
            weight += weight_of(piece);
        weight = sg_team_sum(team, weight);
        if (weight <= copy->round_bytes)
            return last_key;
        share /= weight / (copy->round_bytes + 1) + 1;
    }
}

static sg_status pack_round(copier *copy, uint64_t last_key, sg_error *error)
{
    copy->outgoing.size = 0;
    for (; copy->next != copy->end && copy->next->key <= last_key; copy->next++) {
        packet *packed = sg_buffer_extend(&copy->outgoing, size_of_packet(copy->next));
        if (!packed)
            return sg_buffer_status(&copy->outgoing, error);
        packed->piece = *copy->next;
        SG_TRY(sg_parts_read(&copy->writer->parts, copy->next, packed->bytes, error));
    }
    return SG_OK;
}

static sg_status find_pieces(copier *copy, int column, sg_arena *arena, sg_error *error)
{
    SG_TRY(sg_buffers_own(arena, error, &copy->outgoing, &copy->incoming, &copy->sorted,
                          &copy->entries));
    sg_parts *parts = &copy->writer->parts;
    SG_TRY(sg_parts_index(parts, error));
    const sg_piece *pieces = parts->pieces->data;
    for (uint64_t i = 0; i < parts->pieces->size / sizeof *pieces; i++)
        if (pieces[i].column == column) {
            copy->next = copy->next ? copy->next : &pieces[i];
            copy->end = &pieces[i + 1];
        }
    return SG_OK;
}

static sg_status create(copier *copy, uint64_t listed, unsigned bits, sg_arena *arena,
                        sg_error *error)
{
    const sg_column *column = copy->column;
    if (column->role != SG_P_POSITIONS)
        return sg_dataset_begin(&copy->values, column->name, sg_grid_of_column(column), bits,
                                sg_column_is_signed(column), arena, error);
    uint64_t length = (uint64_t)(copy->space ? copy->space->dimensions : column->shape.axes);
    if (copy->space)
        SG_TRY(sg_matrix_open(&copy->indices, SG_P_INDICES, (sg_shape){1, {listed}}, arena, error));
    return sg_matrix_open(&copy->values, column->name, (sg_shape){2, {listed, length}}, arena,
                          error);
}

static sg_status show_progress(const copier *copy, const sg_piece *first, sg_error *error)
{
    uint64_t done = first ? (uint64_t)(copy->next - first) : 0;
    uint64_t total = first ? (uint64_t)(copy->end - first) : 0;
    return sg_show_progress((sg_progress){done, total, "pieces to store", false}, error);
}

static sg_status copy_rounds(copier *copy, uint64_t *listed, sg_arena *arena, sg_error *error)
{
    const sg_team *team = copy->writer->team;
    uint64_t sums[2] = {0}, fixed_bits = sg_fixed_bits(copy->column);
    uint64_t bits = fixed_bits ? fixed_bits : 8;
    for (const sg_piece *piece = copy->next; piece != copy->end; piece++) {
        sums[0] += piece->cells;
        sums[1] += piece->listed;
        bits = sg_max(bits, piece->bits_needed);
    }
    sg_team_reduce(team, SG_SUM, sums, 2);
    bits = sg_team_max(team, bits);
    uint64_t cells = sg_shape_cells(&copy->column->shape);
    if (sums[0] != cells)
        return sg_miscounted(copy->column, sums[0] > cells ? "repeated" : "missing", error);
    *listed = sums[1];

    sg_status status =
        team->rank == 0 ? create(copy, *listed, (unsigned)bits, arena, error) : SG_OK;
    const sg_piece *first = copy->next;
    for (uint64_t last_key = 0; last_key != UINT64_MAX;) {
        last_key = last_key_of_round(copy);
        if (status == SG_OK)
            status = show_progress(copy, first, error);
        if (status == SG_OK)
            status = pack_round(copy, last_key, error);
        SG_TRY(sg_team_agree(team, status, error));
        if (team->ranks > 1)
            SG_TRY(sg_team_gather(team, &copy->outgoing, &copy->incoming, error));
        status = place_round(copy, team->ranks > 1 ? &copy->incoming : &copy->outgoing, error);
    }
    return sg_team_agree(team, status, error);
}

sg_status sg_copy_column(sg_writer *writer, int column, const sg_space *space,
                         const sg_dataset_writer *blank, uint64_t *listed, sg_error *error)
{
    copier copy = {.writer = writer,
                   .column = &writer->layout->column[column],
                   .space = space,
                   .round_bytes =
                       sg_team_min(writer->team, sg_min(ROUND_BYTES, sg_quota_left() / 8)),
                   .values = *blank,
                   .indices = *blank};

    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_team_agree(writer->team, find_pieces(&copy, column, &arena, error), error));
    return copy_rounds(&copy, listed, &arena, error);
}
