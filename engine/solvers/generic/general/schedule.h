/* The order in which positions take their turns: by level, and within a level by index.
 *
 * It is a counting sort, made in steps: one pass counts the positions of each level, and a second
 * places them. In a game without levels, each index is a level of its own. */
#pragma once

#include "engine/base/intern_table.h"
#include "engine/solvers/generic/general/narrow.h"
#include "engine/solvers/solver.h"

typedef struct {
    const sg_game *game;
    const sg_space *space;
    const sg_team *team;
    sg_intern_table levels;
    /* For each of those: its size; while placing, its next turn; at last all their ends, sorted. */
    sg_buffer marks;
    void *order;
    unsigned width;
    uint64_t *batch;
    struct {
        uint64_t counted, placed, turns;
    } at;
} sg_schedule;

/* The schedule must last until the arena is released. */
sg_status sg_schedule_open(sg_schedule *schedule, const sg_plan *plan, const sg_team *team,
                           sg_arena *arena, sg_error *error);

/* Collective. Goes through about that many positions. */
sg_status sg_schedule_step(sg_schedule *schedule, uint64_t positions, sg_error *error);

void sg_schedule_serialize(sg_schedule *schedule, sg_archive *archive);

static inline bool sg_schedule_is_ready(const sg_schedule *schedule)
{
    return schedule->at.placed == schedule->space->count;
}

static inline uint64_t sg_schedule_index(const sg_schedule *schedule, uint64_t turn)
{
    return schedule->order ? sg_integer_at(schedule->order, schedule->width, turn) : turn;
}

/* The first turn after the level of this number, counted from 0 without gaps. */
static inline uint64_t sg_schedule_end(const sg_schedule *schedule, uint64_t level)
{
    return schedule->order ? ((const uint64_t *)schedule->marks.data)[level] : level + 1;
}
