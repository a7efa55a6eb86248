/* The values of a subtraction game from heap 0 upwards, of which only the latest are kept. A heap
 * has a value for each state, side by side. As outcomes, they are 0 for P and 1 for N.
 *
 * Only `extend` knows what a value means. The rest, and the search for a period, move and compare
 * bytes, and so serve any kind of value that follows from those of the options. */
#pragma once

#include "engine/solvers/heap/subtraction/kernel.h"
#include "engine/solvers/heap/subtraction/subtraction.h"
#include "engine/solvers/solver.h"

typedef struct sg_stream {
    const sg_subtraction *rules;
    const sg_subtraction_kernel *kernel;
    sg_stream_extension *extend;
    bool outcomes;
    uint8_t below_zero;    /* each byte of a heap that no move can reach */
    uint32_t most_moves;   /* from one state, if Grundy values are wider than a byte; or 0 */
    unsigned width;        /* bytes in a value, whatever the kernel */
    uint64_t heap_bytes;   /* of a value for each state */
    uint64_t reach;        /* max(S) */
    uint64_t window_bytes; /* of so many heaps */
    uint64_t room;         /* the most heaps in one advance */
    uint64_t done;         /* heaps so far */

    uint8_t *buffer, *window;
    uint64_t *last_seen, clock; /* for values wider than a byte: when each was last an option */
} sg_stream;

/* A stream with no memory yet, that can advance by at least `room` values at once. */
sg_stream sg_stream_for(const sg_subtraction *rules, const sg_request *request, uint64_t room);

/* What opening it will take. */
uint64_t sg_stream_bytes(const sg_stream *stream);

sg_status sg_stream_open(sg_stream *stream, sg_arena *arena, sg_error *error);

/* Returns to heap 0. */
void sg_stream_rewind(sg_stream *stream);

/* Computes the next `count` heaps and points to their values. The earlier window lies just before.
 */
const uint8_t *sg_stream_advance(sg_stream *stream, uint64_t count);

/* After an advance by `count`: the least number of heaps among them after which the window was this
 * one, counted from heap 0; or 0 if it never was. A window that begins below heap 0 is passed over.
 */
uint64_t sg_stream_find(const sg_stream *stream, uint64_t count, const uint8_t *window);

/* Of partizan outcomes: a bit for each that occurs among these heaps. Otherwise 0. */
unsigned sg_stream_codes(const sg_stream *stream, const uint8_t *values, uint64_t count);

/* `name` is at most 40 characters. */
void sg_stream_serialize(sg_stream *stream, const char *name, sg_archive *archive);
