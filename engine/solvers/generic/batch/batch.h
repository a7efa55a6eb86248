/* The batch solver: many independent items, such as the games of a sweep.
 *
 * A step is a range of items, cut into chunks that go to whichever thread of whichever rank is
 * idle. A chunk pushes its rows of the table to the sinks, and leaves a note of whatever depends
 * on the order of the items. When the step ends, every rank commits the notes in that order.
 *
 * Items may turn expensive without warning, so a chunk can stop short at a deadline. The notes
 * after the gap then wait, and the next step shares out the gap afresh. */
#pragma once

#include "engine/solvers/solver.h"

enum { SG_LARGEST_CHUNK = 4096 };

typedef struct {
    uint64_t first, count; /* from 1 to SG_LARGEST_CHUNK items */
    const sg_sink *sinks;
    int thread;      /* as the sinks want it */
    sg_buffer *note; /* to append to */
    /* Optional. Once sg_seconds() is past the deadline, `work` may leave out its last items and
     * lower *done, which starts at `count`. It must do at least `least` items, 0 or 1. */
    double deadline;
    uint64_t least, *done;
} sg_batch_chunk;

/* How the items are cut into chunks varies from run to run, and must not affect any result. */
typedef struct {
    uint64_t items;
    const char *unit; /* in the plural */
    uint64_t bytes_per_worker;
    void *context;
    /* One thread's memory, reused for all its chunks. Without it, the worker is the context. */
    sg_status (*open_worker)(void *context, sg_arena *, void **worker, sg_error *);
    /* A worker gets its chunks in ascending order, but for the gaps that chunks leave. It may
     * read what earlier steps committed. It stops at the first item that fails, whose error is
     * reported if no earlier item has one. */
    sg_status (*work)(void *worker, const sg_batch_chunk *, sg_error *);
    /* The note is aligned as a uint64_t. */
    void (*commit)(void *context, const void *note, uint64_t size);
    /* Saves or restores what has been committed. */
    void (*serialize)(void *context, sg_archive *);
    double step_seconds; /* from the start of a step to its deadline */
} sg_batch;

/* Completes a plan whose layout, the table of the items' rows, the caller fills in. The batch must
 * outlast the plan. */
void sg_batch_plan(const sg_batch *batch, const sg_team *team, sg_plan *plan);
