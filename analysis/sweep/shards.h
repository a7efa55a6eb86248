/* Joining the shards of a sweep. The whole sweep is run again, with each game's results read from
 * its shard, so that the table and the summary cannot differ from those of one run. */
#pragma once

#include "analysis/sweep/sweep.h"

/* Collective. Opens the sweep whose shards the files are, in any order. Refuses them unless they
 * are all its shards, each once. */
sg_status sg_shards_open(sg_sweep *sweep, char *const *paths, int count, const sg_team *team,
                         sg_arena *arena, sg_error *error);

/* Collective. Opens the sweep that one file holds, a shard or not, to be run again from its rows.
 * The terms may differ from the stored ones only in what they ask of the results. */
sg_status sg_sweep_open_stored(sg_sweep *sweep, sg_sweep_terms terms, const sg_result *file,
                               const sg_team *team, sg_arena *arena, sg_error *error);

/* The results of `count` rows of the whole sweep, from row `first`. */
sg_status sg_shards_read(const sg_sweep *sweep, uint64_t first, uint64_t count, int thread,
                         sg_sweep_finding *findings, sg_error *error);
