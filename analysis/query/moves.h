/* The moves from one position, gathered with the entries of the positions that they leave. */
#pragma once

#include "analysis/query/value_source.h"

#define SG_ANY_VALUE UINT64_MAX

typedef struct {
    const int64_t *to; /* a sum of `count` positions */
    int count, dimensions;
    sg_entry entry;
    int64_t label;
} sg_listed_move;

typedef struct {
    sg_options options; /* first, so that a visit finds the rest */
    const sg_value_source *source;
    uint64_t memory; /* that the moves of one position may take, once they are in a result */
    uint64_t wanted, most, tries, most_tries, bytes;
    sg_buffer list, coordinates;

    const sg_listed_move *move; /* ascending and distinct, until the next search */
    uint64_t count;
    bool complete; /* there are no others */
} sg_move_list;

/* `memory` begins as what the quota has left. With neither a table nor a formula, the moves are
 * found without their entries. */
sg_status sg_move_list_open(const sg_value_source *source, sg_arena *arena, sg_move_list **moves,
                            sg_error *error);

/* Finds the moves to the wanted value, or where moves have labels the best ones from it. From a
 * heap past the table they may be beyond counting, and the search then ends after `most` of them or
 * a bounded effort. It also keeps just `most` if they outgrow the memory, which for SG_ANY_VALUE is
 * a failure. */
sg_status sg_find_moves(sg_move_list *moves, const int64_t *from, uint64_t wanted, uint64_t most,
                        sg_error *error);

/* Of the moves found from a position with this entry, the first that optimal play allows: one that
 * keeps a draw, or else keeps the winner and takes one ply off the depth. */
const sg_listed_move *sg_optimal_move(const sg_move_list *moves, const int64_t *from,
                                      sg_entry entry);
