#include "engine/store/result.h"

#include "engine/store/file_table.h"
#include "engine/store/writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static sg_status read_record(sg_result *result, sg_arena *arena, sg_error *error)
{
    const sg_hdf *file = result->file;
    int64_t version;
    if (!sg_hdf_get(file, "format_version", &version) || version < 1)
        return sg_fail(error, SG_BAD_INPUT, "%.300s is not a result file of sprague", file->name);
    if (version > SG_FORMAT_VERSION)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.300s has format %" PRId64
                       ", and this version reads format %d; use a newer sprague",
                       file->name, version, SG_FORMAT_VERSION);
    const char **text;
    SG_TRY(sg_hdf_read_strings(file, "record", 1, arena, &text, error));
    result->record = json_loads(text[0], 0, NULL);
    if (result->record)
        SG_TRY(sg_json_own(result->record, arena, error));

    json_t *request = json_object_get(result->record, "request");
    json_t *columns = json_object_get(result->record, "columns");
    result->game = sg_json_text_at(request, "game");
    result->script = sg_json_text_at(request, "script");
    if (!sg_record_get_request(request, &result->request) || !json_is_array(columns) ||
        json_array_size(columns) > SG_MAX_COLUMNS)
        return sg_hdf_unreadable(file, "record", "is not understood", error);
    result->layout.columns = (int)json_array_size(columns);
    return SG_OK;
}

static sg_status open_column(sg_result *result, int place, sg_dataset *dataset, sg_error *error)
{
    sg_column *column = &result->layout.column[place];
    json_t *described = json_array_get(json_object_get(result->record, "columns"), (size_t)place);
    const char *list;
    uint64_t listed;
    if (!sg_record_get_column(described, column, &list, &listed))
        return sg_hdf_unreadable(result->file, "record", "is not understood", error);
    *dataset = (sg_dataset){result->file, column->name, .grid = sg_grid_of_column(column),
                            .zero = sg_column_zero(column)};
    if (list) {
        sg_shape rows = {strcmp(list, column->name) == 0 ? 2 : 1,
                         {listed, (uint64_t)column->shape.axes}};
        *dataset = (sg_dataset){result->file, list, .grid = sg_grid_of_ranges(&rows), .bits = 64};
    } else if (column->role != SG_OTHER) {
        dataset->bits = sg_fixed_bits(column);
    }
    SG_TRY(sg_hdf_open_dataset(dataset, error));
    result->bits[place] = dataset->bits;
    return SG_OK;
}

sg_status sg_result_open(sg_result *result, const char *path, const sg_team *team, sg_arena *arena,
                         sg_error *error)
{
    *result = (sg_result){0};
    sg_dataset *datasets;
    SG_NEW(arena, result->file, 1, error);
    SG_NEW(arena, datasets, SG_MAX_COLUMNS, error);
    SG_TRY(sg_hdf_open(result->file, path, arena, error));
    SG_TRY(read_record(result, arena, error));
    for (int column = 0; column < result->layout.columns; column++)
        SG_TRY(open_column(result, column, &datasets[column], error));
    return sg_file_table_open(&result->reader, &result->layout, datasets, team, arena, error);
}

sg_status sg_result_agree(const sg_result *result, const sg_team *team, sg_error *error)
{
    json_t *held = json_pack("[O? O?]", json_object_get(result->record, "request"),
                             sg_result_stated(result, "checksum"));
    char *text = json_dumps(held, JSON_SORT_KEYS);
    sg_status status = text ? SG_OK : sg_no_memory(error);
    uint64_t digest = text ? sg_hash_bytes(0, text, strlen(text)) : 0;
    free(text);
    json_decref(held);
    SG_TRY(sg_team_agree(team, status, error));
    if (sg_team_is_unanimous(team, digest))
        return SG_OK;
    return sg_fail(error, SG_BAD_INPUT,
                   "the ranks see different files as %.300s; put it on a shared file system",
                   result->file->name);
}

bool sg_result_is_from(const sg_result *result, const char *command)
{
    const char *own = sg_json_text_at(json_object_get(result->record, "request"), "command");
    return own && strcmp(own, command) == 0;
}
