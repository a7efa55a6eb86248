/* What a sweep is asked, in the user's words, and how a result file records that. */
#pragma once

#include "analysis/check/verdict.h"
#include "engine/graph/graph.h"
#include "engine/solvers/solver.h"
#include "engine/store/result.h"

enum { SG_MOST_SHARDS = 100000 };

/* Text that is not given is NULL. */
typedef struct {
    const char *game, *script;
    struct sg_callbacks *callbacks; /* of the script, or NULL */
    bool is_list; /* `game` is several, parted by semicolons, and the first range numbers them */
    const char *const *ranges;
    int range_count;
    const char *measure, *row, *where, *claim, *group_by;
    const char *narrowing;  /* a second --where, which chooses no rows and is never stored */
    bool accepts_observed;  /* expressions also see periods that are not proved */
    uint64_t failures;      /* how many counterexamples to list */
    const char *to;         /* a bound that uses the variables, and stands for that of `request` */
    uint64_t shard, shards; /* 0 of 1 is the whole sweep */
    sg_request request;     /* without a game: what is asked of each */

    const sg_graph *graph; /* one for every game, or else */
    const char *generator; /* the pattern of each game's own */
    sg_graph_options graph_options;
} sg_sweep_terms;

/* The terms but for `game` and `request`, to join a file's request. NULL if any text is not UTF-8.
 */
json_t *sg_sweep_terms_json(const sg_sweep_terms *terms);

/* The first key, but for those ignored, in which two such requests differ, or NULL. */
const char *sg_sweep_difference(json_t *request, json_t *other, const char *const *ignored);

/* Without what is only asked of the results. */
static inline sg_sweep_terms sg_sweep_terms_of_rows(sg_sweep_terms terms)
{
    terms.claim = terms.group_by = NULL;
    terms.failures = 0;
    return terms;
}

/* The terms of a stored sweep. They last as long as the file's arena, which this must be. */
sg_status sg_sweep_terms_read(const sg_result *stored, sg_arena *arena, sg_sweep_terms *terms,
                              sg_error *error);
