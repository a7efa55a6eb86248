/* What a file repeats for other programs, and its other datasets of int64. Sprague reads them to
 * check them, and for a game whose rules the file lacks. */
#include "engine/store/result.h"

#include "engine/store/hdf.h"

/* The entries of a dataset of int64, in order. */
typedef struct {
    sg_dataset dataset;
    sg_codec *codec;
    uint64_t next;
} entry_stream;

static sg_status open_stream(entry_stream *stream, const sg_hdf *file, const char *name,
                             sg_shape shape, sg_arena *arena, sg_error *error)
{
    *stream =
        (entry_stream){.dataset = {file, name, .grid = sg_grid_of_ranges(&shape), .bits = 64}};
    SG_TRY(sg_codecs_open(&stream->codec, 1, arena, error));
    return sg_hdf_open_dataset(&stream->dataset, error);
}

static sg_status next_entry(entry_stream *stream, int64_t *entry, sg_error *error)
{
    uint64_t each = stream->dataset.grid.cells, place = stream->next++;
    sg_buffer *values = &stream->codec->values;
    if (place % each == 0)
        SG_TRY(sg_hdf_read_values(&stream->dataset, place / each, stream->codec, values, error));
    *entry = ((const int64_t *)values->data)[place % each];
    return SG_OK;
}

sg_status sg_result_matrix(const sg_result *result, const char *name, sg_shape shape,
                           sg_arena *arena, int64_t **entries, sg_error *error)
{
    entry_stream stream;
    SG_TRY(open_stream(&stream, result->file, name, shape, arena, error));
    SG_NEW(arena, *entries, sg_shape_cells(&shape), error);
    for (uint64_t i = 0, count = sg_shape_cells(&shape); i < count; i++)
        SG_TRY(next_entry(&stream, *entries + i, error));
    return SG_OK;
}

/* Row i is the position whose index is the next of `indices`, or without them i. */
static sg_status check_rows(const sg_hdf *file, const char *name, uint64_t count,
                            entry_stream *indices, const sg_space *space, sg_arena *arena,
                            sg_error *error)
{
    entry_stream rows;
    SG_TRY(open_stream(&rows, file, name, (sg_shape){2, {count, (uint64_t)space->dimensions}},
                       arena, error));
    for (uint64_t row = 0; row < count; row++) {
        int64_t index = (int64_t)row, position[SG_MAX_COORDINATES], stored;
        if (indices)
            SG_TRY(next_entry(indices, &index, error));
        if ((uint64_t)index >= space->count)
            return sg_hdf_unreadable(file, name, "leaves the table", error);
        space->unrank(space, (uint64_t)index, position);
        for (int i = 0; i < space->dimensions; i++) {
            SG_TRY(next_entry(&rows, &stored, error));
            if (stored != position[i])
                return sg_hdf_unreadable(file, name, "has a wrong position", error);
        }
    }
    return SG_OK;
}

static sg_status check_attributes(const sg_result *result, sg_error *error)
{
    static const char *const names[] = {"period", "preperiod", "saltus"};
    for (size_t i = 0; i < SG_COUNT_OF(names); i++) {
        json_t *stated = sg_result_stated(result, names[i]);
        int64_t value;
        if (json_is_integer(stated) &&
            (!sg_hdf_get(result->file, names[i], &value) || value != json_integer_value(stated)))
            return sg_fail(error, SG_DAMAGED, "the attribute %s differs from /record", names[i]);
    }
    return SG_OK;
}

sg_status sg_result_check_copies(const sg_result *result, const sg_space *space, sg_arena *arena,
                                 sg_error *error)
{
    SG_TRY(check_attributes(result, error));
    if (!space || space->is_box)
        return SG_OK;
    sg_column first;
    const char *list = NULL;
    uint64_t listed = 0;
    sg_record_get_column(json_array_get(json_object_get(result->record, "columns"), 0), &first,
                         &list, &listed);
    if (list) {
        entry_stream indices;
        SG_TRY(open_stream(&indices, result->file, list, (sg_shape){1, {listed}}, arena, error));
        SG_TRY(check_rows(result->file, "p_positions", listed, &indices, space, arena, error));
    }
    if (list && result->layout.columns == 1)
        return SG_OK;
    return check_rows(result->file, "positions", space->count, NULL, space, arena, error);
}
