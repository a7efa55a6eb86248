/* Solvers push blocks into a chain of sinks, so that no rank ever needs a whole large table.
 *
 * Each cell of each column is pushed once, by any thread of any rank, in any order. A block is
 * never empty, and one of an SG_P_POSITIONS column is an unbroken range of the table order. */
#pragma once

#include "engine/base/archive.h"
#include "engine/base/json.h"
#include "engine/parallel/team.h"
#include "engine/table/block.h"

typedef struct sg_sink {
    /* Called by several threads at once. The block's memory is the solver's again on return. */
    sg_status (*accept)(void *state, const sg_block *, int thread, sg_error *);
    /* Collective. Saves what has been accepted, or restores it into a fresh sink. NULL if the
     * sink's owner does that. */
    void (*serialize)(void *state, sg_archive *);
    /* Optional and collective, after the last block. Merges the threads and ranks. */
    sg_status (*finish)(void *state, sg_error *);
    bool takes_any_order; /* renumbered blocks cost it no more than others */
    void *state;
    struct sg_sink *next;
    /* Optional and collective, for a sink that passes cells to other ranks. */
    sg_status (*after_step)(void *state, sg_error *);
    /* Optional, once it has finished. Adds what it has found to a result. */
    void (*report)(const void *state, json_t *result);
} sg_sink;

/* Hands the block to every sink of the chain, which may be NULL. */
sg_status sg_sink_push(const sg_sink *chain, const sg_block *block, int thread, sg_error *error);

/* Pushes `count` integers that follow each other in table order, from the cell of index `first`. */
sg_status sg_sink_push_range(const sg_sink *chain, const sg_layout *layout, int column,
                             uint64_t first, uint64_t count, const void *values, unsigned width,
                             int thread, sg_error *error);

/* The same for a column of P-positions: `list` has the cells of those in the range. */
sg_status sg_sink_push_list(const sg_sink *chain, const sg_layout *layout, int column,
                            uint64_t first, uint64_t count, const int64_t *list, uint64_t listed,
                            int thread, sg_error *error);

/* Collective, with an agreed status. Finishes every sink of the chain. */
sg_status sg_sink_finish(const sg_sink *chain, const sg_team *team, sg_error *error);

void sg_sink_report(const sg_sink *chain, json_t *result);

bool sg_sink_takes_any_order(const sg_sink *chain);
