/* The search for the period of a one-heap game, or of the rows of two, as a plan for the driver.
 *
 * A game may bring a search of its own. Otherwise, and under the plain kernel, its table is solved
 * to doubling lengths until the terms yield a proof or reach the bound. */
#pragma once

#include "engine/period/period.h"
#include "engine/solvers/solver.h"

/* The `state` of a search's plan. Its space is the heaps within the bound; it pushes no blocks. */
typedef struct {
    sg_period *answer; /* set on every rank by the last step */
    /* A search that holds the sequence leaves it here, with its memory in this arena. It has the
     * answer's `computed` terms at least; if there are none, its length stays 0. */
    sg_sequence terms;
    sg_arena *arena;
    bool is_streamed; /* set by a search that would have held them, but for want of memory */
    sg_period in_x;   /* of a whole plane, where `answer` is the period in y */
    uint64_t reach;   /* between rows, if the plain kernel seeks a state that recurs raised */
} sg_period_task;

/* A request without bounds gets the game's default, which the plan's request then holds. The arena
 * and `answer` must outlast the plan. */
sg_status sg_period_plan(const sg_request *request, const sg_team *team, sg_arena *arena,
                         sg_period *answer, sg_plan *plan, sg_error *error);

/* Sets `continues` in the plan of a search along a heap, where it depends on the table's solver. */
sg_status sg_period_plan_extension(sg_plan *plan, const sg_team *team, sg_error *error);

/* Whether the rows of the game can be searched: it is impartial, on a box of two heaps. */
sg_status sg_period_has_rows(const sg_game *game, sg_arena *arena, bool *has_rows, sg_error *error);

/* The bounds of the table that holds so many terms. */
sg_bounds sg_period_bounds(const sg_request *request, uint64_t length);

/* The whole table of a game on one heap, as the sequence that the request asks about. */
sg_sequence sg_period_terms(const sg_request *request, const uint32_t *table, uint64_t heaps);

/* Plans and runs a search on a solo team, from any thread. */
sg_status sg_period_find(const sg_request *request, sg_period *answer, sg_error *error);
