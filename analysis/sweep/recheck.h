/* Deriving rows of a stored sweep again. */
#pragma once

#include "analysis/sweep/sweep.h"

typedef struct {
    sg_sweep sweep;
    const sg_result *stored;
    void **workers;
} sg_sweep_recheck;

/* Collective. The file has `sweep.selection.rows` rows. The recheck must not move once it is open.
 */
sg_status sg_sweep_recheck_open(sg_sweep_recheck *recheck, const sg_result *stored,
                                sg_kernel kernel, const sg_team *team, sg_arena *arena,
                                sg_error *error);

/* SG_DAMAGED, naming the cell, unless the row's variables and results are as stored. Any of the
 * team's threads may call it; each is quickest with its rows in ascending order. */
sg_status sg_sweep_recheck_row(const sg_sweep_recheck *recheck, uint64_t row, int thread,
                               sg_error *error);
