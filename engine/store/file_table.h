/* The reader of a table in a file. Each thread keeps the chunks that it has used lately. */
#pragma once

#include "engine/store/hdf.h"
#include "engine/table/reader.h"

/* `datasets` has the values of each column, or the cells of its list. */
sg_status sg_file_table_open(sg_reader *reader, const sg_layout *layout, const sg_dataset *datasets,
                             const sg_team *team, sg_arena *arena, sg_error *error);

/* From now on each thread keeps only one chunk of each column, which suits reading in order. */
void sg_file_table_read_in_order(const sg_reader *reader);

/* Pushes the chunks that meet a box of the column, which is not empty, in order and on thread 0. */
sg_status sg_file_table_replay_box(const sg_reader *reader, int column, const int64_t *first,
                                   const sg_shape *box, const sg_sink *chain, sg_error *error);

/* Checks that every chunk is there and matches its Fletcher-32 sum, on this rank's threads. */
sg_status sg_file_table_check(const sg_reader *reader, sg_error *error);
