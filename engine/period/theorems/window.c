/* Let m = max(S). If G(n + p) = G(n) for n0 <= n < n0 + m, then heaps n0 + m and n0 + m + p both
 * have every move, and their options have equal values; so the match goes on for ever. No move
 * from those heaps overshoots 0. With states, G(n) is the list of the values in all of them. */
#include "engine/game/modifiers.h"
#include "engine/period/theorems.h"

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
                                      .decisive = true};

static uint64_t modified_overlap(const void *rules, uint64_t length)
{
    return overlap(((const sg_modified *)rules)->base.rules, length);
}

/* Past the last forbidden heap, and past the terminal ones, a window of values again decides the
 * next, by a mex or by a count. With a pass, the search makes each term of the values with it and
 * without it. */
static uint64_t modified_terms_needed(const void *rules, const sg_sequence *sequence,
                                      const sg_period *found)
{
    const sg_modified *m = rules;
    sg_period later = *found;
    if (m->forbidden.count > 0)
        later.preperiod = sg_max(later.preperiod, (uint64_t)m->forbidden.largest + 1);
    if (m->terminal)
        later.preperiod = sg_max(later.preperiod, sg_terminal_end(m->terminal));
    return terms_needed(m->base.rules, sequence, &later);
}

const sg_theorem sg_modified_window_theorem = {.name = "finite-subtraction",
                                               .overlap = modified_overlap,
                                               .terms_needed = modified_terms_needed,
                                               .covers_outcomes = true,
                                               .decisive = true};
