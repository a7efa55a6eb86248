/* Let m = max(S). If G(n + p) = G(n) for n0 <= n < n0 + m, then heaps n0 + m and n0 + m + p both
 * have every move, and their options have equal values; so the match goes on for ever. */
#include "engine/period/period.h"
#include "engine/solvers/heap/subtraction/subtraction.h"

static uint64_t overlap(const void *rules, uint64_t length)
{
    (void)length;
    return sg_largest_move(rules);
}

static uint64_t terms_needed(const void *rules, const sg_sequence *sequence, const sg_period *found)
{
    (void)sequence;
    return found->preperiod + found->period + sg_largest_move(rules);
}

const sg_theorem sg_window_theorem = {.name = "finite-subtraction",
                                      .overlap = overlap,
                                      .terms_needed = terms_needed,
                                      .covers_outcomes = true,
                                      .decisive = true,
                                      .repeats_a_window = true};
