/* A table of which each rank holds one range of pages: first a sink, then a reader. It takes the
 * place of a local table that is too large for one rank, and either continues the other's
 * checkpoints.
 *
 * Pushed cells wait until the end of the step, and then go to their owners. A look-up in another
 * rank's page fetches the whole page into its thread's cache. Only the main thread communicates, so
 * other threads may read only during a replay, and sg_reader_serve must follow any other reading.
 */
#pragma once

#include "engine/table/reader.h"

/* What one of so many ranks needs for its pages and its caches. */
uint64_t sg_partitioned_table_bytes(uint64_t whole_bytes, int ranks);

/* Four bytes a cell. The layout and the team must outlast the table. */
sg_status sg_partitioned_table_open(const sg_layout *layout, const sg_team *team, sg_arena *arena,
                                    const sg_sink **sink, const sg_reader **reader,
                                    sg_error *error);
