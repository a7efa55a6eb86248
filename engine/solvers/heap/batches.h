/* The steps of a solver that finds the values of one heap in ascending batches. Every rank learns
 * every value, and pushes a share of each batch. */
#pragma once

#include "engine/solvers/solver.h"

enum { SG_HEAP_BATCH = 1 << 15, SG_FIRST_HEAPS = 64 };

/* Collective. Solves the next `count` heaps, at most a batch, and points to their values, in which
 * outcomes need only be 0 for P and positive for N. */
typedef sg_status sg_heap_batch(void *solver, uint32_t count, const uint32_t **values, sg_error *);

/* The first member of the solver's state. */
typedef struct {
    const sg_plan *plan;
    const sg_team *team;
    sg_heap_batch *solve;
    uint64_t done; /* heaps solved before the current batch */
} sg_heap_batches;

/* Whether the plan asks for no depths, and its heaps and values fit in 32 bits. */
bool sg_heap_batches_fit(const sg_plan *plan);

/* The budget is in heaps. */
sg_status sg_heap_batches_step(sg_run *run, sg_error *error);

/* Returns whether the archive is still sound. */
bool sg_heap_batches_serialize(sg_heap_batches *heaps, sg_archive *archive);
