/* The steps of a solver that finds the values of one heap in ascending batches. Every rank learns
 * every value, and pushes a share of each batch. */
#pragma once

#include "engine/solvers/solver.h"

enum { SG_HEAP_BATCH = 1 << 15 };

/* Collective. Solves the next `count` heaps, at most a batch, and points to their values, in which
 * outcomes need only be 0 for P and positive for N. */
typedef sg_status sg_heap_batch(void *solver, uint32_t count, const uint32_t **values, sg_error *);

typedef struct {
    const sg_plan *plan;
    const sg_team *team;
    uint64_t done; /* heaps solved before the current batch */
    uint64_t step;
} sg_serial;

/* Whether the plan asks for no depths, and its heaps and values fit in 32 bits. */
bool sg_serial_fit(const sg_plan *plan);

sg_serial sg_serial_begin(const sg_plan *plan, const sg_team *team);

sg_status sg_serial_step(sg_serial *heaps, sg_heap_batch *batch, void *solver, const sg_sink *sink,
                         sg_progress *progress, sg_error *error);

/* Returns whether the archive is still sound. */
bool sg_serial_serialize(sg_serial *heaps, sg_archive *archive);
