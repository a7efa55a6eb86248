/* A sample of a request is the same request made smaller: with lower bounds, on a part of its
 * graph, or on some of its items. It is a call of its own, which says nothing and keeps its file in
 * memory. Its size is the largest bound, or the number of vertices or items. */
#pragma once

#include "jobs/api/call/call.h"

typedef struct sg_sample {
    const sg_call *whole;
    uint64_t size;
    double stop;      /* when it is given up */
    bool is_threaded; /* or else it has one thread on each rank */

    /* What it came to, the same on every rank. */
    double cells; /* of its first table, or its items */
    double seconds;
    double work; /* the seconds for which it had a processor, which other programs disturb less */
    uint64_t file_bytes;
    uint64_t planned_bytes, peak_bytes;
    bool is_conclusive; /* the whole would do no more work */
} sg_sample;

/* Collective. Whether the request can be made again: it reads no pipe. */
bool sg_sample_is_possible(const sg_call *whole);

/* The size of the whole, or 0 if it has none that could be made smaller. */
uint64_t sg_sample_extent(const sg_call *whole);

double sg_sample_cells(const sg_call *call);

/* Collective. Runs a sample whose first four members are set. After SG_CANCELLED it has its cells
 * and seconds. */
sg_status sg_sample_run(sg_sample *sample, sg_error *error);

/* For a sample of a call that has one graph: its own. */
sg_status sg_sample_graph(sg_call *call, const struct sg_graph **graph, sg_error *error);
