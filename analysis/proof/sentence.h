/* The sentence that settles a conjecture.
 *
 * Suppose that every move lowers a level, and that at every position the candidate gives what the
 * definition makes of its values at the options: P if fewer than `blocking` options are P, or the
 * mex. By induction on the level the candidate is then right, and the claim can be put to it.
 *
 * In a family, let the values of m heaps in a row, from q on, recur p later, where no move exceeds
 * m. They then do so for ever. The least period and preperiod meet that condition no later than any
 * others, so they are the least p and q that meet it among the heaps that are positions. */
#pragma once

#include "analysis/proof/conjecture.h"
#include "analysis/proof/ws1s.h"

/* MONA finds the truth of each. */
enum {
    SG_PLAY_ENDS,
    SG_CANDIDATE_IS_RIGHT,
    SG_CLAIM_COVERS,
    SG_CLAIM_HOLDS,
    SG_CLAIM_IS_DEFINED,
    SG_VERDICTS
};

extern const char *const sg_verdict_names[SG_VERDICTS];

/* The whole of MONA's input, whose free numbers are the variables from 0: the coordinates of a
 * position where the claim fails or is undefined, if there is one. `SG_CLAIM_IS_DEFINED` is of
 * that.
 *
 * With `at_first_fault`, for a candidate that is not right, the claim is put only to the positions
 * of least level at which it is wrong. Their true values are known, since all below are right. */
const char *sg_sentence(const sg_conjecture *c, bool at_first_fault, sg_ws1s *w);
