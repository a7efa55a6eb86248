/* The choice between a table and a search, for a query; and the search. Every function is
 * collective, and the ranks agree on its result. */
#pragma once

#include "analysis/query/query.h"
#include "jobs/api/input/subject.h"

/* The least table that holds a query's positions, or that of --to. */
typedef struct {
    bool fits; /* there is one */
    sg_bounds bounds;
    uint64_t positions; /* without `fits`: those of a table that lacks them, or 0 */
} sg_table_choice;

/* It must stay where it is until the call ends. */
typedef struct {
    sg_game narrowed; /* first, so that it finds the space that it lays out */
    sg_space space;
    sg_plan plan;
    sg_reader reader;
    bool is_chosen, has_table;
} sg_query_search;

/* Whether to search without so much as laying out a table. */
bool sg_query_search_is_due(sg_call *call, const sg_subject *subject);

/* Plans a search. */
sg_status sg_query_search_plan(sg_query_search *search, sg_call *call, sg_subject *subject,
                               const sg_query *query, sg_error *error);

/* Plans the subject's table or a search, whichever serves better. `error` has the refusal of a
 * table that does not fit, which stands if no search is possible either. */
sg_status sg_query_search_choose(sg_query_search *search, sg_call *call, sg_subject *subject,
                                 const sg_query *query, sg_table_choice table, sg_error *error);

/* Gives the subject its reader and space, or else the plan of a table of the positions found. */
sg_status sg_query_search_run(sg_query_search *search, sg_call *call, sg_subject *subject,
                              sg_error *error);
