/* The kinds of claim that `check` takes. */
#pragma once

#include "analysis/check/census.h"
#include "analysis/check/sequences.h"
#include "analysis/sweep/sweep.h"
#include "jobs/api/input/sequence.h"

/* The largest period, preperiod, saltus or offset that may be claimed. */
#define SG_LARGEST_CLAIMED INT64_C(1000000000000000000)

typedef struct sg_check sg_check;

/* Both are collective. Deciding adds all but the status to the call's result. */
typedef struct {
    const char *parameter; /* that states such a claim */
    sg_status (*prepare)(sg_call *, sg_check *, sg_error *);
    sg_status (*decide)(sg_call *, sg_check *, sg_finding *, sg_error *);
} sg_claim_kind;

extern const sg_claim_kind sg_period_claims, sg_formula_claims, sg_terms_claims, sg_sweep_claims,
    sg_census_claims;

struct sg_check {
    const sg_claim_kind *kind;
    uint64_t failures; /* how many counterexamples to list */
    sg_subject subject;
    sg_selection selection;
    bool is_searched;
    sg_search search;
    sg_terms listed;
    int64_t offset;
    struct sg_formula_inquiry *formula;
    sg_sweep *sweep;
    sg_census_check *census;
};

/* Finds the mistakes that --claim and --where would be in any game. Not collective. */
sg_status sg_check_wording(sg_call *call, sg_error *error);

/* Solves the game of a search for so many heaps. */
sg_status sg_call_solve_heaps(sg_call *call, const sg_request *request, uint64_t heaps,
                              sg_selected *terms, sg_error *error);
