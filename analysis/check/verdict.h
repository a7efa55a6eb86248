/* What a check has established. */
#pragma once

#include <jansson.h>
#include <stdint.h>

/* The most counterexamples that a result may list. */
enum { SG_MOST_FAILURES = 100000 };

typedef enum {
    SG_PROVED,    /* for every position, by a theorem */
    SG_HOLDS,     /* on all that was checked, which is not nothing */
    SG_REFUTED,   /* by a counterexample */
    SG_UNDECIDED, /* none of these */
} sg_finding;

const char *sg_finding_name(sg_finding finding);

/* Takes a list of the first counterexamples. Adds `counterexample` to the result, and unless
 * none are wanted the list too, as `failures`. */
void sg_report_counterexamples(json_t *found, uint64_t wanted, json_t *result);
