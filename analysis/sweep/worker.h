/* One thread's part in a sweep: from a chunk of game numbers to rows of the table. */
#pragma once

#include "analysis/sweep/sweep.h"

/* Beside what the search of a single game takes. */
uint64_t sg_sweep_worker_bytes(const sg_sweep *sweep);

/* These two are as sg_batch describes them; the context is the sweep. */
sg_status sg_sweep_worker_open(void *context, sg_arena *arena, void **opened, sg_error *error);
sg_status sg_sweep_work(void *state, const sg_batch_chunk *chunk, sg_error *error);

/* The request that a row of the table answers, with its game in the arena. */
sg_status sg_sweep_worker_request(void *state, uint64_t row, sg_arena *arena, sg_request *request,
                                  sg_error *error);
