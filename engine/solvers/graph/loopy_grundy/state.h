/* The state of the solver.
 *
 * A rank labels one range of the vertices: all of them, unless the state is partitioned. Of the
 * others it knows two bits each, and hears of every change to those. */
#pragma once

#include "engine/base/interval.h"
#include "engine/graph/graph.h"
#include "engine/solvers/solver.h"

#define SG_UNLABELLED UINT32_MAX

enum { SG_HEARD_AT_ONCE = 1 << 18 }; /* vertices */

typedef struct {
    uint32_t *vertex;
    _Atomic uint64_t count;
} sg_vertex_list;

typedef struct {
    uint32_t live, looked_at; /* counts of its list of options that may have no value */
    uint32_t next_waiter;
} sg_candidate;

typedef struct {
    const sg_graph *graph;
    const sg_team *whole_team;
    sg_team team;   /* that divides the vertices: the whole, or this rank alone */
    sg_indices own; /* this rank's */

    /* These are indexed by an own vertex's place in that range, and the lists hold such places. */
    uint32_t *depth, *value, *stage;
    sg_candidate *candidate;
    sg_vertex_list candidates, newly_valued, newly_covered;
    uint32_t *options; /* their arcs, from which those to a value are dropped when met */

    /* The heads of those arcs lie anywhere, so 2^shift consecutive ones share a bucket. An arc into
     * a bucket is its tail's place, followed by the low bits of its head. */
    unsigned shift;
    uint64_t buckets, *first_inward;
    uint32_t *inward;
    _Atomic uint32_t *first_waiter;

    _Atomic uint64_t *valued, *covered; /* sets of all the vertices */
    sg_buffer heard;

    struct {
        uint64_t value, candidates; /* the latter on all ranks */
    } at;
    uint64_t work; /* roughly how much there has been, the same on every rank */
    uint32_t next_stage;
    bool has_sets, has_waiters; /* both are rebuilt after a checkpoint */
} sg_labelling;

/* Collective. Gives the present value at the next stage, or else moves on to the next value. */
sg_status sg_label_stage(sg_labelling *l, sg_error *error);

/* Gives a whole value, by Smith's rule as it reads. For a state that is not partitioned. */
void sg_label_value_plain(sg_labelling *l);
