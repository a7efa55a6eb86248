/* A series of samples, each taking about four times as long as the last, until one is the whole or
 * the time for them is up. Time and file size are then taken to be powers of the number of cells,
 * fitted to the last few samples, or else in proportion to the number of items.
 *
 * The powers come from samples on one thread, since threads that wait for each other on a busy
 * machine hide how the work grows. The last samples have all the threads, and show what they gain.
 */
#pragma once

#include "jobs/api/call/call.h"

/* NAN where unknown. */
typedef struct {
    double seconds, file_bytes, bytes; /* the last on a rank */
    bool is_measured;                  /* a sample did all the work */
} sg_estimate;

/* Collective. */
sg_estimate sg_series_estimate(const sg_call *call);
