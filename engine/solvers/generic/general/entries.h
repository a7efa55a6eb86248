/* The finished table of a general solver, as a source of cells. */
#pragma once

#include "engine/game/values/values.h"
#include "engine/solvers/solver.h"

typedef struct {
    const sg_plan *plan;
    /* By index in the region. Without draws, a point that is no position has SG_ABSENT for both. */
    sg_entry (*entry_at)(const void *state, uint64_t index);
    const void *state;
} sg_entries;

/* Its context is an sg_entries. */
sg_cell_source sg_entry_source;
