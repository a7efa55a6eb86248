/* Joining sweeps: the shards of one, or several whose ranges of one variable are adjacent. The
 * whole sweep is run again, with each game's results read from its file, so that the table and the
 * summary cannot differ from those of one run. */
#pragma once

#include "analysis/sweep/sweep.h"

/* Collective. Opens the sweep that the files make up, in any order. Refuses them unless they hold
 * each of its games once. */
sg_status sg_merge_open(sg_sweep *sweep, char *const *paths, int count, const sg_team *team,
                        sg_arena *arena, sg_error *error);
