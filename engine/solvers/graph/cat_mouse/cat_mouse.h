/* A mouse and a cat move in turn along the arcs of a graph. The mouse wins on reaching the hole,
 * the cat when the two meet, and endless play is a draw.
 *
 * The table is the box [2, n, n]: the player to move, the mouse's vertex and the cat's. */
#pragma once

#include "engine/graph/graph.h"
#include "engine/solvers/solver.h"

enum { SG_MOUSE, SG_CAT };

typedef enum { SG_STUCK_LOSES, SG_STUCK_PASSES, SG_STUCK_DRAWS } sg_stuck_rule;

/* The parameters that a game's method hands to the solver. */
typedef struct {
    const sg_graph *graph;
    uint32_t hole;
    sg_stuck_rule stuck;  /* for a player who has no move */
    bool cat_enters_hole; /* otherwise no position has the cat there */
    int winner_on_hole;   /* when both are on it */
} sg_cat_mouse;

extern const sg_solver sg_cat_mouse_solver;

/* The outcome and depth of one start, the mouse to move, on another graph than that of the rules,
 * given as the bit sets of its arcs. False if it lacks one of the three vertices. */
bool sg_small_cat_mouse(const sg_cat_mouse *rules, uint32_t vertices, const uint64_t *neighbours,
                        uint32_t mouse, uint32_t cat, sg_answer *answer);
