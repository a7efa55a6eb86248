/* Symmetries of a small graph, by which a set of vertices is replaced by one that induces an
 * isomorphic subgraph. A set is a bit set of as many words as the vertices need, and at least 1. */
#pragma once

#include "engine/graph/graph.h"

enum { SG_MOST_SET_WORDS = 4 };

typedef struct {
    uint64_t word[SG_MOST_SET_WORDS];
} sg_vertex_set;

typedef struct sg_symmetries sg_symmetries;

/* Finds the twins, which have the same neighbours apart from each other, and as many of the other
 * automorphisms as a bounded effort and 4 MiB of tables allow. */
sg_status sg_symmetries_find(const sg_vertex_set *neighbours, uint32_t vertices, sg_arena *arena,
                             const sg_symmetries **found, sg_error *error);

/* The least image of the set. With all the automorphisms, that is the same throughout an orbit. */
void sg_symmetries_reduce(const sg_symmetries *symmetries, const uint64_t *set, uint64_t *least);
