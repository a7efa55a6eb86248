/* How the general solvers push a finished table. */
#pragma once

#include "engine/game/rule.h"
#include "engine/solvers/solver.h"

typedef struct {
    const sg_plan *plan;
    const sg_team *team;
    /* By index in the region. Without draws, a point that is no position has SG_ABSENT for both. */
    sg_entry (*entry_at)(const void *state, uint64_t index);
    const void *state;
    const sg_sink *sink;
} sg_delivery;

/* Pushes the table's cells from `first` to before `end`, on this rank's threads. */
sg_status sg_deliver(const sg_delivery *delivery, uint64_t first, uint64_t end, sg_error *error);

/* Where every rank knows the whole table: pushes its share of a step's cells, and moves `pushed`.
 */
sg_status sg_deliver_some(const sg_delivery *delivery, uint64_t *pushed, sg_error *error);
