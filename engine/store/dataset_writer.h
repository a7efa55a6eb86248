/* Writes a new dataset on rank 0, in batches of chunks: the threads make them, and one writes. */
#pragma once

#include "engine/parallel/team.h"
#include "engine/store/codec.h"
#include "engine/store/hdf.h"

enum { SG_BATCH = 128 };

/* Set the first three members, then begin. */
typedef struct {
    const sg_hdf *file;
    const sg_team *team;
    sg_codec *codec; /* by thread */

    sg_dataset dataset;
    uint64_t written; /* chunks before this batch */
    sg_buffer batch[SG_BATCH];
} sg_dataset_writer;

/* The writer must last until the arena is released. */
sg_status sg_dataset_begin(sg_dataset_writer *writer, const char *name, sg_grid grid, unsigned bits,
                           bool is_signed, sg_arena *arena, sg_error *error);

/* Writes the next `count` chunks, at most SG_BATCH. Task i puts its chunk into batch[i]. */
sg_status sg_dataset_write_batch(sg_dataset_writer *writer, uint64_t count, sg_task *task,
                                 void *context, sg_error *error);

/* Makes batch[index] from the values of a padded chunk. */
sg_status sg_dataset_encode(sg_dataset_writer *writer, uint64_t index, const void *values,
                            unsigned width, int thread, sg_error *error);

/* A matrix is a dataset of int64 with short rows, or with one axis. */
typedef struct {
    /* Gives `count` rows from row `first`, on any thread. */
    void (*give)(const void *context, uint64_t first, uint64_t count, int64_t *rows);
    const void *context;
} sg_row_source;

sg_status sg_matrix_open(sg_dataset_writer *writer, const char *name, sg_shape shape,
                         sg_arena *arena, sg_error *error);

/* Writes the chunks that lie within the first `rows` rows. */
sg_status sg_matrix_extend(sg_dataset_writer *writer, uint64_t rows, sg_row_source source,
                           sg_error *error);

/* A whole matrix, by a copy of a writer that has not begun. */
sg_status sg_matrix_write(const sg_dataset_writer *blank, const char *name, sg_shape shape,
                          sg_row_source source, sg_error *error);
