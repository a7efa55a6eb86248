#include "engine/store/writer.h"

#include <string.h>

enum { USUAL_BUDGET = 256 << 20 };

unsigned sg_fixed_bits(const sg_column *column)
{
    if (column->role == SG_OUTCOME)
        return 2;
    if (sg_column_zero(column) > 0)
        return 32;
    return column->role == SG_OTHER && column->shape.axes == 1 && !column->codes[0] ? 64 : 0;
}

bool sg_column_is_signed(const sg_column *column)
{
    static const char group[] = "sweep/variables/";
    return sg_column_zero(column) > 0 ||
           (sg_fixed_bits(column) == 64 && strncmp(column->name, group, strlen(group)) == 0);
}

sg_status sg_miscounted(const sg_column *column, const char *fault, sg_error *error)
{
    return sg_fail(error, SG_SYSTEM, "internal error, please report it: a cell of /%s is %s",
                   column->name, fault);
}

static sg_status accept(void *state, const sg_block *block, int thread, sg_error *error)
{
    sg_writer *writer = state;
    if (writer->layout->column[block->column].role == SG_P_POSITIONS)
        return sg_lists_accept(writer, block, thread, error);
    return sg_boxes_accept(writer, block, thread, error);
}

sg_status sg_writer_flush(sg_writer *writer, sg_error *error)
{
    SG_TRY(sg_boxes_flush(writer, error));
    return sg_lists_flush(writer, error);
}

static void serialize(void *state, sg_archive *archive)
{
    sg_writer *writer = state;
    SG_ARCHIVE_CALL(archive, sg_writer_flush, writer);
    sg_parts_serialize(&writer->parts, archive);
}

static sg_status finish(void *state, sg_error *error)
{
    return sg_writer_flush(state, error);
}

sg_status sg_writer_open(sg_writer *writer, const sg_layout *layout, const char *output,
                         const char *checkpoint, const sg_team *team, sg_arena *arena,
                         sg_error *error)
{
    *writer = (sg_writer){.sink = {accept, serialize, finish, .state = writer},
                          .budget = USUAL_BUDGET,
                          .layout = layout,
                          .team = team};
    for (int column = 0; column < layout->columns; column++)
        writer->grid[column] = sg_grid_of_column(&layout->column[column]);
    SG_TRY(sg_codecs_open(&writer->codec, team->threads, arena, error));
    SG_TRY(sg_boxes_open(writer, arena, error));
    SG_TRY(sg_lists_open(writer, arena, error));
    return sg_parts_open(&writer->parts, output, checkpoint, team, arena, error);
}
