/* The solver where no rank holds the whole of either matrix. */
#pragma once

#include "engine/solvers/graph/cops_robber/state.h"

/* Sets `own_rows` and `strip_bytes` to the most that any rank has, and returns the bytes that it
 * needs for exchanges. */
uint64_t sg_cops_partition_plan(sg_cops_robber *s);

/* Sets those two for this rank, and `partition`. */
sg_status sg_cops_partition_open(sg_cops_robber *s, sg_error *error);

/* Collective, with an agreed status. Does some waiting bands, and marks them on every rank. */
sg_status sg_cops_partition_step(sg_run *run, sg_error *error);

/* Both save whole rows. The second is collective. */
void sg_cops_partition_serialize_rows(const sg_cops_robber *s, sg_archive *archive,
                                      const char *name, uint64_t *own_rows);
void sg_cops_partition_serialize_strip(const sg_cops_robber *s, sg_archive *archive,
                                       const char *name);
