/* Nim on a hypergraph: a move chooses an edge, which is a set of heaps, and takes any amounts from
 * those, at least one token in all. */
#pragma once

#include "engine/solvers/solver.h"

enum { SG_MOST_HYPEREDGES = 64 };

typedef struct {
    int edges;
    uint64_t edge[SG_MOST_HYPEREDGES]; /* a bit for each heap */
} sg_hypergraph;

/* Its parameters are an sg_hypergraph. It gives Grundy values or outcomes in a box, in normal or
 * misère play, and declines the other modifiers. */
extern const sg_solver sg_hypergraph_solver;
