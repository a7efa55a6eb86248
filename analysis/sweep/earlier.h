/* Earlier sweeps of the same games over other ranges, whose rows a sweep takes instead of solving
 * them. Only the results are taken: --where, the claim and the totals are worked out afresh. */
#pragma once

#include "analysis/sweep/sweep.h"

/* Collective. Lets an open sweep take the decided rows of these files. Refuses any whose rows might
 * differ from those that it would find itself. */
sg_status sg_sweep_extend(sg_sweep *sweep, const char *const *paths, int count, const sg_team *team,
                          sg_arena *arena, sg_error *error);

/* One thread's place in each of the earlier sweeps. */
typedef struct {
    const sg_sweep *sweep;
    struct sg_earlier_place *places;
    int latest; /* to have had a game */
} sg_earlier_cursor;

sg_status sg_earlier_open(sg_earlier_cursor *cursor, const sg_sweep *sweep, sg_arena *arena,
                          sg_error *error);

/* The results of this game, if an earlier sweep has them. Quickest in the order of the sweep. */
sg_status sg_earlier_find(sg_earlier_cursor *cursor, const sg_choice *choice, int thread,
                          sg_sweep_finding *finding, bool *found, sg_error *error);
