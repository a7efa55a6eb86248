/* A sweep whose results are read from files, one for each of its shards, and not computed. */
#pragma once

#include "analysis/sweep/sweep.h"

typedef struct {
    const char *path;
    sg_result *file;
    sg_sweep_terms terms;
} sg_stored_sweep;

/* Reads the description, and no rows. */
sg_status sg_stored_sweep_open(sg_stored_sweep *stored, const char *path, const sg_team *team,
                               sg_arena *arena, sg_error *error);

/* Collective. Whether the table has the checksum that the file claims. */
sg_status sg_stored_sweep_check(const sg_result *file, const sg_team *team, sg_arena *arena,
                                sg_error *error);

/* Collective. Opens the whole sweep of these terms, whose shards the files are, in any order.
 * Refuses them unless they are all its shards, each once. */
sg_status sg_shards_open(sg_sweep *sweep, sg_sweep_terms terms, const sg_stored_sweep *given,
                         int count, const sg_team *team, sg_arena *arena, sg_error *error);

/* Collective. Opens the sweep that one file holds, a shard or not, to be run again from its rows.
 * The terms may differ from the stored ones only in what they ask of the results. */
sg_status sg_sweep_open_stored(sg_sweep *sweep, sg_sweep_terms terms, const sg_result *file,
                               const sg_team *team, sg_arena *arena, sg_error *error);

/* The results of `count` rows of the whole sweep, from row `first`. */
sg_status sg_shards_read(const sg_sweep *sweep, uint64_t first, uint64_t count, int thread,
                         sg_sweep_finding *findings, sg_error *error);
