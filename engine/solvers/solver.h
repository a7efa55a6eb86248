/* A solver works through one kind of state space in steps. The driver owns the loop around them,
 * so that progress, limits and checkpoints are written once. */
#pragma once

#include "engine/game/request.h"
#include "engine/parallel/team.h"
#include "engine/table/share.h"

#include <jansson.h>

typedef struct {
    sg_request request;
    sg_space space;
    sg_layout layout; /* the values first, then any depths */
    const struct sg_solver *solver;
    const void *parameters;  /* from the game's method */
    void *state;             /* held by its maker: the state itself, or else a task for `open` */
    uint64_t bytes_per_rank; /* of the solver's state, on the rank that needs most */
    bool bytes_may_grow;     /* the figure is then a lower bound */
    uint64_t bytes_to_bound; /* at least so many more, for a search that finds no proof */
    bool is_partitioned;     /* by a solver that would rather replicate its state */
    /* What the solver can make of `request.known`, whose terms may be only 0 for P and 1 for N. */
    enum { SG_BEGINS_AFRESH, SG_CONTINUES_VALUES, SG_CONTINUES_OUTCOMES } continues;
} sg_plan;

/* A solver at work on a plan. */
typedef struct {
    const sg_plan *plan;
    const sg_team *team;
    const sg_sink *sinks;
    void *state;
    sg_progress progress; /* set by each step, the same on every rank */
    /* How much the step may do, in the solver's own unit: at least 1, and the same on every rank.
     * The driver doubles it after a quick step and halves it after a slow one, starting from
     * whatever the step leaves here. */
    uint64_t budget;
    double began; /* when the step did, by sg_seconds */
    sg_arena *arena;
    const sg_plan *replaced; /* the plan that was opened, if a checkpoint called for another */
} sg_run;

typedef struct sg_solver {
    const char *name;
    /* Declines a request that it cannot meet, or fills in the bytes. Allocates nothing. */
    bool (*plan)(sg_plan *, const sg_team *);
    /* Not collective. Makes the run's state in its arena. The plan and the team outlast that. */
    sg_status (*open)(sg_run *, sg_error *);
    /* Collective, and takes seconds at most. A rank that fails still joins the step's exchanges;
     * the driver agrees on the status afterwards. */
    sg_status (*step)(sg_run *, sg_error *);
    /* Collective. Saves the state between two steps, or restores it into a state just opened. */
    void (*serialize)(void *state, sg_archive *);
    /* Optional and collective, after the last step: findings that are not in the table. */
    void (*report)(void *state, json_t *findings);
    /* Small, so that even a short run takes several steps. 0 if the steps watch the clock instead.
     */
    uint64_t first_budget;
    /* An earlier release gave some of its games to a slower solver, whose checkpoints are then
     * continued by that solver. Its state has an array "NAME/at". */
    bool takes_over;
} sg_solver;

/* Whether the step has had its time on this rank. Any thread may ask. */
bool sg_step_is_late(const sg_run *run);

/* Collective. Whether it has on any rank. */
bool sg_step_is_late_anywhere(const sg_run *run);

/* Some cells of the run's table, for sg_share_push and sg_share_push_array. */
static inline sg_share sg_run_cells(const sg_run *run, uint64_t first, uint64_t count)
{
    return (sg_share){run->team, run->sinks, &run->plan->layout, first, count};
}

/* Where every rank knows the whole table: pushes a step's worth of cells from `pushed` on, and
 * moves that. */
sg_status sg_step_push(const sg_run *run, sg_cell_source *source, const void *context,
                       uint64_t *pushed, sg_error *error);

/* Gives a plan the columns that its request asks for, in the shape of its space. */
sg_status sg_plan_columns(sg_plan *plan, sg_error *error);

/* Lays out the table and chooses the first of the game's methods that accepts, or else a general
 * solver. The arena must outlast the plan. */
sg_status sg_plan_request(const sg_request *request, const sg_team *team, sg_arena *arena,
                          sg_plan *plan, sg_error *error);

/* Moves on from a solver that `takes_over` to the next that accepts the plan. False if there is
 * none. */
bool sg_plan_fall_back(sg_plan *plan, const sg_team *team);

/* For a solver's `plan`: sets and returns `is_partitioned`. A state is replicated, which is faster,
 * while the request's memory has room for these bytes on every rank. */
bool sg_plan_partitions(sg_plan *plan, const sg_team *team, uint64_t replicated_bytes);

/* Refuses a plan, made in the course of a run, whose solver needs more than this on a rank. */
sg_status sg_plan_fits(const sg_plan *plan, uint64_t bytes, sg_error *error);
