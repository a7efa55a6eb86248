/* Solving a game whose players choose the start (engine/game/placement.h). That may take several
 * tables, one after another: the games of a series, on each component of the graph. They make one
 * run, which can be saved after any step. */
#pragma once

#include "analysis/summary.h"
#include "engine/solvers/driver.h"
#include "engine/table/local.h"

typedef struct {
    /* Optional, and set before opening. Collective: adds sinks to the chain of the table that is to
     * be kept, which is then solved whole even if the graph has several components. */
    sg_status (*keep)(void *context, const sg_plan *, sg_sink *chain, sg_error *);
    void *context;

    sg_plan plan; /* to drive, without sinks */
    /* Afterwards: the place in the series or else the outcome, and the first player's moves. */
    sg_answer answer;

    const sg_team *team;
    struct sg_graph *parts;
    uint32_t part_count;
    sg_buffer start; /* places in the parts' labels */
    struct {
        uint64_t part, member, is_running;
    } at;

    /* The table under way. */
    sg_arena arena;
    sg_game game;
    sg_plan table_plan;
    sg_summary summary;
    sg_local_table depths;
    sg_nested_run nested;
} sg_placement_run;

/* The run must stay where it is until the arena is released. */
sg_status sg_placement_open(sg_placement_run *placement_run, const sg_request *request,
                            const sg_team *team, sg_arena *arena, sg_error *error);

/* Adds the answer and the best start, and the summary of the whole graph's table if there is one.
 */
void sg_placement_report(const sg_placement_run *placement_run, json_t *result);
