#include "engine/store/compose.h"

#include "engine/store/copy.h"
#include "engine/store/record.h"
#include "engine/store/stored_graph.h"

#include <stdlib.h>

static void give_positions(const void *context, uint64_t first, uint64_t count, int64_t *rows)
{
    const sg_space *space = context;
    for (uint64_t i = 0; i < count; i++)
        space->unrank(space, first + i, rows + i * (uint64_t)space->dimensions);
}

/* Bit b of word w says whether the cell of index 64w + b is a position. */
static void give_existence(const void *context, uint64_t first, uint64_t count, int64_t *words)
{
    const sg_contents *contents = context;
    const sg_space *space = contents->space;
    for (uint64_t w = first; w < first + count; w++) {
        uint64_t word = 0;
        for (uint64_t index = 64 * w; index < sg_min(64 * w + 64, space->count); index++) {
            int64_t position[SG_MAX_COORDINATES];
            space->unrank(space, index, position);
            word |= (uint64_t)sg_game_has(contents->unstated, position) << index % 64;
        }
        *words++ = (int64_t)word;
    }
}

static sg_status write_description(const sg_hdf *file, const sg_contents *contents, sg_error *error)
{
    const char *name;
    json_t *value;
    size_t i;
    json_object_set_new(contents->attributes, "format_version", json_integer(SG_FORMAT_VERSION));
    json_object_foreach (contents->attributes, name, value)
        SG_TRY(sg_hdf_set(file, ".", name, value, error));
    json_array_foreach (json_object_get(contents->record, "columns"), i, value)
        SG_TRY(sg_hdf_set(file, json_string_value(json_object_get(value, "name")), "codes",
                          json_object_get(value, "codes"), error));

    char *text = json_dumps(contents->record, 0);
    if (!text)
        return sg_no_memory(error);
    sg_status status = sg_hdf_write_strings(file, "record", (const char *[]){text}, 1, error);
    free(text);
    return status;
}

static sg_status write_rest(const sg_layout *layout, const sg_contents *contents,
                            const sg_dataset_writer *blank, sg_error *error)
{
    const sg_space *space = contents->space;
    const sg_game *unstated = space ? contents->unstated : NULL;
    if (unstated && unstated->domain.exists)
        SG_TRY(sg_matrix_write(blank, "exists", (sg_shape){2, {sg_divide_up(space->count, 64), 1}},
                               (sg_row_source){give_existence, contents}, error));
    if (space && !space->is_box &&
        (layout->columns > 1 || layout->column[0].role != SG_P_POSITIONS ||
         (unstated && unstated->domain.kind == SG_REACHABLE)))
        SG_TRY(sg_matrix_write(blank, "positions",
                               (sg_shape){2, {space->count, (uint64_t)space->dimensions}},
                               (sg_row_source){give_positions, space}, error));
    if (contents->graph)
        SG_TRY(sg_stored_graph_write(contents->graph, blank, contents->record, error));
    return write_description(blank->file, contents, error);
}

static sg_status write_file(sg_writer *writer, sg_contents contents, const sg_hdf *file,
                            sg_error *error)
{
    const sg_dataset_writer blank = {.file = file, .team = writer->team, .codec = writer->codec};
    const sg_space *numbering = contents.space && !contents.space->is_box ? contents.space : NULL;
    json_object_set_new(contents.record, "columns", json_array());
    for (int i = 0; i < writer->layout->columns; i++) {
        const sg_column *column = &writer->layout->column[i];
        const char *list = numbering ? SG_P_INDICES : column->name;
        uint64_t listed;
        SG_TRY(sg_copy_column(writer, i, numbering, &blank, &listed, error));
        json_array_append_new(
            json_object_get(contents.record, "columns"),
            sg_record_of_column(column, column->role == SG_P_POSITIONS ? list : NULL, listed));
    }
    return writer->team->rank == 0 ? write_rest(writer->layout, &contents, &blank, error) : SG_OK;
}

sg_status sg_compose(sg_writer *writer, const sg_contents *contents, const char *path,
                     sg_error *error)
{
    const sg_team *team = writer->team;
    sg_hdf file = {0};
    SG_TRY(sg_team_agree(team, sg_writer_flush(writer, error), error));
    sg_status status =
        team->rank == 0 ? sg_hdf_create(&file, path, writer->parts.output, error) : SG_OK;
    SG_TRY(sg_team_agree(team, status, error));
    status = write_file(writer, *contents, &file, error);
    if (team->rank == 0)
        status = sg_hdf_finish(&file, status, error);
    if (contents->size)
        *contents->size = file.size;
    return sg_team_agree(team, status, error);
}
