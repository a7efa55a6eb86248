/* The inside of the level solver, for its two files. */
#pragma once

#include "engine/solvers/generic/general/entries.h"
#include "engine/solvers/generic/general/remote.h"
#include "engine/solvers/generic/general/schedule.h"

typedef struct {
    const sg_plan *plan;
    const sg_team *team;
    sg_cyclic cyclic; /* of one rank, unless the plan is partitioned */
    sg_known known;   /* by place */
    sg_schedule schedule;
    sg_worker **workers; /* or else: */
    sg_remote remote;
    uint64_t cap; /* of values: 1 where outcomes are enough */
    /* The level in hand, in two arrays of uint64. A result holds the value in its low half and the
     * depth in its high half. */
    sg_buffer places, results;
    uint64_t level, batch; /* the latter is where the last batch begins in those */
    struct {
        uint64_t unused[2];
        uint64_t next; /* index, in a game without levels */
        uint64_t pushed;
    } at;
} sg_levels;

static inline uint64_t sg_levels_in_hand(const sg_levels *s)
{
    return s->places.size / sizeof(uint64_t);
}

/* Makes a batch of the next turns on this level. */
sg_status sg_levels_take(sg_levels *s, uint64_t level, uint64_t most, sg_error *error);

sg_status sg_levels_result(const sg_levels *s, sg_entry entry, uint64_t *result, sg_error *error);

/* Enters results in the table. */
sg_status sg_levels_store(sg_levels *s, const uint64_t *places, const uint64_t *results,
                          uint64_t count, sg_error *error);

/* Enters those in hand. */
sg_status sg_levels_store_all(sg_levels *s, sg_error *error);

/* These stand for the workers, the solving and the pushing of a replicated table. */
sg_status sg_partitioned_levels_open(sg_levels *s, sg_arena *arena, sg_error *error);
sg_status sg_partitioned_levels_solve(sg_levels *s, uint64_t budget, sg_error *error);
sg_status sg_partitioned_levels_push(sg_levels *s, const sg_run *run, const sg_entries *table,
                                     sg_error *error);
