#include "engine/store/dataset_writer.h"

#include <string.h>

sg_status sg_dataset_begin(sg_dataset_writer *writer, const char *name, sg_grid grid, unsigned bits,
                           bool is_signed, sg_arena *arena, sg_error *error)
{
    for (int i = 0; i < SG_BATCH; i++)
        SG_TRY(sg_buffers_own(arena, error, &writer->batch[i]));
    writer->dataset = (sg_dataset){writer->file, name, -1, grid, bits, .is_signed = is_signed};
    return sg_hdf_create_dataset(&writer->dataset, error);
}

sg_status sg_dataset_write_batch(sg_dataset_writer *writer, uint64_t count, sg_task *task,
                                 void *context, sg_error *error)
{
    SG_TRY(sg_team_for(writer->team, count, task, context, error));
    for (sg_buffer *made = writer->batch; made < writer->batch + count; made++) {
        SG_TRY(sg_hdf_write_chunk(&writer->dataset, writer->written++, made, error));
        made->size = 0;
    }
    return SG_OK;
}

sg_status sg_dataset_encode(sg_dataset_writer *writer, uint64_t index, const void *values,
                            unsigned width, int thread, sg_error *error)
{
    return sg_encode(&writer->codec[thread], values, width, writer->dataset.grid.cells,
                     writer->dataset.bits, &writer->batch[index], error);
}

sg_status sg_matrix_open(sg_dataset_writer *writer, const char *name, sg_shape shape,
                         sg_arena *arena, sg_error *error)
{
    return sg_dataset_begin(writer, name, sg_grid_of_ranges(&shape), 64, true, arena, error);
}

typedef struct {
    sg_dataset_writer *writer;
    sg_row_source source;
} matrix;

static sg_status make_rows(void *context, uint64_t index, int thread, sg_error *error)
{
    const matrix *job = context;
    const sg_grid *grid = &job->writer->dataset.grid;
    sg_buffer *room = &job->writer->codec[thread].values;
    int64_t origin[SG_MAX_AXES];
    sg_shape inside;
    uint64_t cells = sg_grid_box(grid, job->writer->written + index, origin, &inside);
    room->size = 0;
    int64_t *rows = sg_buffer_extend(room, grid->cells * sizeof *rows);
    if (!rows)
        return sg_buffer_status(room, error);
    job->source.give(job->source.context, (uint64_t)origin[0], inside.extent[0], rows);
    memset(rows + cells, 0, (grid->cells - cells) * sizeof *rows);
    return sg_dataset_encode(job->writer, index, rows, sizeof *rows, thread, error);
}

sg_status sg_matrix_extend(sg_dataset_writer *writer, uint64_t rows, sg_row_source source,
                           sg_error *error)
{
    const sg_grid *grid = &writer->dataset.grid;
    uint64_t end = rows == grid->table.extent[0] ? grid->chunks : rows / grid->chunk.extent[0];
    while (writer->written < end)
        SG_TRY(sg_dataset_write_batch(writer, sg_min(SG_BATCH, end - writer->written), make_rows,
                                      &(matrix){writer, source}, error));
    return SG_OK;
}

sg_status sg_matrix_write(const sg_dataset_writer *blank, const char *name, sg_shape shape,
                          sg_row_source source, sg_error *error)
{
    sg_dataset_writer writer = *blank;
    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_matrix_open(&writer, name, shape, &arena, error));
    return sg_matrix_extend(&writer, shape.extent[0], source, error);
}
