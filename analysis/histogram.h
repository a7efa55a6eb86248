/* How many positions have each Grundy value. */
#pragma once

#include "engine/base/archive.h"
#include "engine/parallel/team.h"

typedef struct {
    const sg_team *team;
    sg_buffer *by_thread; /* of counts, from the value 0 to the largest met */

    /* The same on every rank, after merging. */
    const uint64_t *count;
    uint64_t length;
} sg_histogram;

sg_status sg_histogram_open(sg_histogram *histogram, const sg_team *team, sg_arena *arena,
                            sg_error *error);

/* Passes over SG_ABSENT. */
sg_status sg_histogram_add(const sg_histogram *histogram, const uint64_t *values, uint64_t count,
                           int thread, sg_error *error);

/* These two are collective. Nothing may be added after merging. */
sg_status sg_histogram_merge(sg_histogram *histogram, sg_error *error);
void sg_histogram_serialize(sg_histogram *histogram, sg_archive *archive);
