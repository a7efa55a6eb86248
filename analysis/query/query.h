/* What `query` says of a position, or of a sum of positions. */
#pragma once

#include "analysis/json.h"
#include "analysis/query/value_source.h"

#include <jansson.h>

typedef struct {
    const sg_game *game;
    const int64_t *parts; /* laid end to end */
    int count;
    uint64_t limit;   /* on the winning moves from a heap past the table, and on a drawn line */
    uint64_t memory;  /* for the moves; winning moves that would exceed it are cut to the limit */
    bool lacks_rules; /* the game cannot list options, so only the value is given */
} sg_query;

/* Refuses a sum where values do not add. */
sg_status sg_query_check(const sg_query *query, sg_error *error);

/* Whether these bounds give a table that holds every part, and if so its number of positions.
 * `refusal` says why they give no table at all, or is left empty. */
bool sg_query_fits(const sg_query *query, const sg_bounds *bounds, uint64_t *positions,
                   sg_error *refusal);

/* The bounds of the least such table. False if there is none; `positions` is then 0 unless a table
 * was laid out and lacks a part. */
bool sg_query_bounds(const sg_query *query, sg_bounds *bounds, uint64_t *positions,
                     sg_error *refusal);

/* Adds the answer to `result`. What the source cannot tell is left out, and `missing` says why. */
sg_status sg_query_answer(const sg_query *query, const sg_value_source *source, sg_arena *arena,
                          json_t *result, sg_error *error);
