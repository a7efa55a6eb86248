/* A squad of like tokens chases one runner along the arcs of a graph. In turn every member of the
 * squad moves or stays, and then the runner does. The squad wins when a member meets the runner.
 *
 * The table is the box [2, squads, n]: the side to move, the squad's number and the runner's
 * vertex. Squads are multisets of vertices, numbered by their largest member, then by the next. */
#pragma once

#include "engine/graph/graph.h"
#include "engine/solvers/solver.h"

enum { SG_SQUAD_MOVES, SG_RUNNER_MOVES };

enum { SG_LARGEST_SQUAD = 64 };

/* The parameters that a game's method hands to the solver. */
typedef struct {
    const sg_graph *graph;
    int size;
    uint64_t *counts;
} sg_squads;

sg_status sg_squads_open(sg_squads *squads, const sg_graph *graph, int size, sg_arena *arena,
                         sg_error *error);

/* The number of squads of up to the full size on the vertices below `end`, or SG_TOO_LARGE. It is
 * also the number of the first squad whose largest member is `end`. */
static inline uint64_t sg_squads_below(const sg_squads *squads, int size, uint64_t end)
{
    return squads->counts[(uint64_t)size * (squads->graph->vertices + UINT64_C(1)) + end];
}

/* Here and below the members ascend. */
uint64_t sg_squad_number(const sg_squads *squads, int size, const uint32_t *members);

void sg_squad_members(const sg_squads *squads, int size, uint64_t number, uint32_t *members);

/* Adds a member to `size` others. */
void sg_squad_join(uint32_t *members, int size, uint32_t vertex);

/* It reports the best start, as engine/game/placement.h asks. */
extern const sg_solver sg_cops_robber_solver;

/* On a graph given as the bit sets of its arcs: the least squad that wins, and the moves that it
 * needs from its best start. False if some component needs more than two members. */
bool sg_small_least_squad(uint32_t vertices, const uint64_t *neighbours, sg_answer *answer);

/* The outcome for a squad of this size, and those moves. False if it is more than two. */
bool sg_small_squad(uint32_t vertices, const uint64_t *neighbours, int size, sg_answer *answer);
