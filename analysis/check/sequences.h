/* Claims about a sequence: that it has a period, or that it has the terms of a list. Each adds
 * `checked` and `counterexample` to a result, and if any `failures` are wanted, a list of so many.
 */
#pragma once

#include "analysis/check/verdict.h"
#include "analysis/select.h"
#include "analysis/terms.h"

#include <jansson.h>

/* a(n + period) = a(n) + saltus for every n from the preperiod, or for all large n. */
typedef struct {
    uint64_t period, preperiod, saltus;
    bool eventually;
    uint64_t failures;
} sg_period_claim;

/* Whether it follows from the least period, which must be proved for that. */
bool sg_period_implies(const sg_period *least, const sg_period_claim *claim);

/* `terms` are not read if the claim is implied. Otherwise a refutation needs enough of them: with a
 * proof, the preperiod and one period always do. */
sg_finding sg_check_period(const sg_period_claim *claim, const sg_period *least,
                           const sg_selected *terms, json_t *result);

/* Compares the listed terms with those from index `offset`, as far as the sequence goes. `result`
 * may be NULL. */
sg_finding sg_check_terms(const sg_terms *listed, uint64_t offset, const sg_selected *terms,
                          uint64_t failures, uint64_t *checked, json_t *result);
