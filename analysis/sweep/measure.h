/* What a sweep finds out about each game. */
#pragma once

#include "engine/solvers/solver.h"

enum { SG_MOST_RESULTS = 3 };

/* The result that classifies a period, in place of its saltus. */
#define SG_PERIOD_OUTCOMES "period_outcomes"
enum { SG_CLASS_RESULT = 2 };

/* A game's results, and then an sg_period_status: the game is decided if that says proved. */
typedef struct {
    uint64_t value[SG_MOST_RESULTS], status;
} sg_results;

typedef struct {
    const char *result[SG_MOST_RESULTS]; /* their names; the first is the measure's too */
    int results;
    bool is_period; /* games may stay undecided, so the table has their statuses */
    bool is_coded;  /* the first result is a code, which expressions see by its name */
    /* Settles the request that all games share, and names the values of any result
     * that is a code. Its game is the sweep's first, or NULL if there is none. */
    sg_status (*prepare)(sg_request *, const char **codes, sg_error *);
    /* Solves the request's game on this thread. The results begin as zeros, and proved. */
    sg_status (*take)(const sg_request *, sg_results *, sg_error *);
    bool is_classified; /* a period comes with the code of the set of outcomes in it */
    uint64_t zero;      /* the first result is a number plus this */
} sg_measure;

/* Which result is a code, or -1. */
static inline int sg_measure_coded(const sg_measure *measure)
{
    return measure->is_coded ? 0 : measure->is_classified ? SG_CLASS_RESULT : -1;
}

/* The form of a measure that classifies periods, or that does not. Any other has only one form. */
const sg_measure *sg_measure_classified(const sg_measure *measure, bool is_classified);

/* Whether the first result of a decided game may be SG_ABSENT, as where the robber is never caught.
 */
bool sg_measure_is_optional(const char *name);

sg_status sg_measure_find(const char *name, const sg_measure **measure, sg_error *error);
