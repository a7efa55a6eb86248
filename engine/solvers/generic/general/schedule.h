/* The order in which positions take their turns: by level, and within a level by index.
 *
 * Each block of consecutive indices is sorted on its own, in two bytes a position. A heap then
 * merges the blocks, a run of one level at a time. A rank schedules only the places that it has. */
#pragma once

#include "engine/solvers/generic/general/cyclic.h"
#include "engine/solvers/generic/general/worker.h"
#include "engine/solvers/solver.h"

#define SG_NO_LEVEL UINT64_MAX

typedef struct {
    const sg_known *known; /* a position that has a value takes no turn */
    const sg_cyclic *cyclic;
    const sg_team *team;
    uint64_t places, block, blocks;
    uint16_t *order;
    struct sg_sorter *sorters;
    struct sg_cursor *heap;
    uint64_t queued, waiting; /* blocks: those that have entered the heap, and are still in it */
    uint64_t passed;          /* places that have had their turn, or take none */
    bool is_ready;            /* on every rank */
    bool is_faulty;           /* the game has given a position two levels */
} sg_schedule;

/* A block of a table of this size has 2^shift indices. Stretches must be whole blocks. */
unsigned sg_schedule_block_shift(uint64_t count);

sg_status sg_schedule_open(sg_schedule *schedule, const sg_known *known, const sg_cyclic *cyclic,
                           const sg_team *team, sg_arena *arena, sg_error *error);

/* Collective. Sorts about that many positions on each rank. */
void sg_schedule_step(sg_schedule *schedule, uint64_t positions);

/* That of the next turn on this rank, or SG_NO_LEVEL. */
uint64_t sg_schedule_level(const sg_schedule *schedule);

/* Appends the places of the next turns on this level, as uint64, but no more than `most`. */
sg_status sg_schedule_take(sg_schedule *schedule, uint64_t level, uint64_t most, sg_buffer *places,
                           sg_error *error);

/* Collective. The values must be restored first, since they say which turns are over. */
void sg_schedule_serialize(sg_schedule *schedule, sg_archive *archive);
