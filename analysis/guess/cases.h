/* The search for the simplest formula by cases that gives one result of a sweep's games.
 *
 * A formula is a polynomial; or one for each residue of a linear form; or such a formula where a
 * relation between the variables holds, and any formula elsewhere. Each polynomial is determined by
 * points that are not held back, and must then give all others but a few small exceptions. */
#pragma once

#include "analysis/guess/polynomial.h"

enum { SG_MOST_CASES = 32 };

typedef struct {
    sg_relation region, residues;
    sg_polynomial polynomial;
} sg_case;

/* The first case whose relations both hold gives the value. The last case always applies. */
typedef struct {
    int count;           /* 0 if there is no formula */
    int cost;            /* its terms, relations and exceptions */
    uint64_t parameters; /* how many points it took to determine it */
    sg_case at[SG_MOST_CASES];
} sg_cases;

typedef struct {
    int variables;
    int64_t least[SG_GUESS_VARIABLES]; /* among all the sweep's games, decided or not */
    bool are_codes;                    /* the values are names, so only constants make sense */
} sg_family;

/* The work is bounded by a count of operations, so the answer does not depend on the machine. */
sg_status sg_cases_find(const sg_family *family, sg_points points, sg_cases *cases,
                        sg_error *error);

bool sg_cases_give(const sg_cases *cases, const sg_point *point, int result);

/* `codes` names the values, or is NULL. */
void sg_cases_write(const sg_cases *cases, const char *const *names, const char *const *codes,
                    sg_buffer *text);
