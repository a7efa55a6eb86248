/* A chunk's rows of a sweep's table, gathered by one thread and then pushed. */
#pragma once

#include "analysis/sweep/sweep.h"

typedef struct {
    const sg_sweep *sweep;
    uint64_t *cells[SG_MAX_COLUMNS]; /* a row of a subset is some words of flags */
    uint64_t *zeros;
} sg_sweep_rows;

uint64_t sg_sweep_rows_bytes(const sg_sweep *sweep);

sg_status sg_sweep_rows_open(sg_sweep_rows *rows, const sg_sweep *sweep, sg_arena *arena,
                             sg_error *error);

void sg_sweep_rows_set_list(sg_sweep_rows *rows, uint64_t row, const sg_choice *choice,
                            int variable);

static inline void sg_sweep_rows_set_variables(sg_sweep_rows *rows, uint64_t row,
                                               const sg_choice *choice)
{
    const sg_vocabulary *scope = &rows->sweep->ranges.scope;
    uint64_t *const *cells = rows->cells + rows->sweep->first_variable;
    for (int i = 0; i < scope->count; i++)
        if (scope->lists >> i & 1)
            sg_sweep_rows_set_list(rows, row, choice, i);
        else
            cells[i][row] = (uint64_t)choice->value[i];
}

static inline void sg_sweep_rows_set_results(sg_sweep_rows *rows, uint64_t row,
                                             const sg_results *results)
{
    const sg_measure *measure = rows->sweep->measure;
    for (int i = 0; i < measure->results; i++)
        rows->cells[i][row] = results->value[i];
    if (measure->is_period)
        rows->cells[measure->results][row] = results->status;
}

/* Pushes the chunk's first `count` rows, at least one. */
sg_status sg_sweep_rows_push(const sg_sweep_rows *rows, const sg_batch_chunk *chunk, uint64_t count,
                             sg_error *error);
