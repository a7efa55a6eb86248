#include "engine/store/filler.h"

#include <string.h>

sg_status sg_filler_open(sg_filler *filler, const char *name, sg_grid grid, unsigned bits,
                         bool is_signed, sg_arena *arena, sg_error *error)
{
    for (int i = 0; i < SG_BATCH; i++)
        SG_TRY(sg_buffer_own(&filler->batch[i], arena, error));
    filler->dataset = (sg_dataset){filler->file, name, -1, grid, bits, is_signed};
    return sg_hdf_create_dataset(&filler->dataset, error);
}

sg_status sg_filler_run(sg_filler *filler, uint64_t count, sg_task *task, void *context,
                        sg_error *error)
{
    SG_TRY(sg_team_for(filler->team, count, task, context, error));
    for (sg_buffer *made = filler->batch; made < filler->batch + count; made++) {
        SG_TRY(sg_hdf_write_chunk(&filler->dataset, filler->written++, made, error));
        made->size = 0;
    }
    return SG_OK;
}

sg_status sg_filler_encode(sg_filler *filler, uint64_t index, const void *values, unsigned width,
                           int thread, sg_error *error)
{
    return sg_encode(&filler->codec[thread], values, width, filler->dataset.grid.cells,
                     filler->dataset.bits, &filler->batch[index], error);
}

sg_status sg_matrix_open(sg_filler *filler, const char *name, sg_shape shape, sg_arena *arena,
                         sg_error *error)
{
    return sg_filler_open(filler, name, sg_grid_of_ranges(&shape), 64, true, arena, error);
}

typedef struct {
    sg_filler *filler;
    sg_row_source source;
} matrix;

static sg_status make_rows(void *context, uint64_t index, int thread, sg_error *error)
{
    const matrix *job = context;
    const sg_grid *grid = &job->filler->dataset.grid;
    sg_buffer *room = &job->filler->codec[thread].values;
    int64_t origin[SG_MAX_AXES];
    sg_shape inside;
    uint64_t cells = sg_grid_box(grid, job->filler->written + index, origin, &inside);
    room->size = 0;
    int64_t *rows = sg_buffer_extend(room, grid->cells * sizeof *rows);
    if (!rows)
        return sg_buffer_status(room, error);
    job->source.give(job->source.context, (uint64_t)origin[0], inside.extent[0], rows);
    memset(rows + cells, 0, (grid->cells - cells) * sizeof *rows);
    return sg_filler_encode(job->filler, index, rows, sizeof *rows, thread, error);
}

sg_status sg_matrix_extend(sg_filler *filler, uint64_t rows, sg_row_source source, sg_error *error)
{
    const sg_grid *grid = &filler->dataset.grid;
    uint64_t end = rows == grid->table.extent[0] ? grid->chunks : rows / grid->chunk.extent[0];
    while (filler->written < end)
        SG_TRY(sg_filler_run(filler, sg_min(SG_BATCH, end - filler->written), make_rows,
                             &(matrix){filler, source}, error));
    return SG_OK;
}

sg_status sg_matrix_write(const sg_filler *blank, const char *name, sg_shape shape,
                          sg_row_source source, sg_error *error)
{
    sg_arena arena = {0};
    sg_filler filler = *blank;
    sg_status status = sg_matrix_open(&filler, name, shape, &arena, error);
    if (status == SG_OK)
        status = sg_matrix_extend(&filler, shape.extent[0], source, error);
    sg_arena_release(&arena);
    return status;
}
