/* Pushing cells that every rank of a team knows. Each rank takes a share of them, and cuts it into
 * pieces for its threads. Nothing here communicates, so the caller agrees on the status. */
#pragma once

#include "engine/table/sink.h"

/* The `count` cells from the index `first` on, in table order, and where they go. */
typedef struct {
    const sg_team *team;
    const sg_sink *sinks;
    const sg_layout *layout;
    uint64_t first, count;
} sg_share;

typedef enum {
    SG_AS_STORED,   /* as in a block: the largest integer of the width means SG_ABSENT */
    SG_AS_NUMBERS,  /* in one or two bytes, that too is a value */
    SG_AS_OUTCOMES, /* 0 is a P-position, and any other value an N-position */
} sg_interpretation;

/* The cells of one column, from an array of integers of 1, 2 or 4 bytes that begins at the first.
 */
sg_status sg_share_push_array(sg_share share, int column, const void *values, unsigned width,
                              sg_interpretation meaning, sg_error *error);

/* Writes `count` cells of each column, from the index `first` on, with UINT32_MAX for SG_ABSENT. */
typedef void sg_cell_source(const void *context, uint64_t first, uint64_t count,
                            uint32_t *const *columns);

/* The cells of a table of one or two columns, which are worked out a piece at a time. */
sg_status sg_share_push(sg_share share, sg_cell_source *source, const void *context,
                        sg_error *error);
