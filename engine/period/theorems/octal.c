/* Guy and Smith (1956). Let t be the place of the last digit, and n0 >= 1. If G(n + p) = G(n) for
 * n0 <= n < 2 n0 + p + t, then for all n >= n0: from a later heap n + p, every move leaves a part
 * of at least n0 + p, and the same move from n leaves that part smaller by p.
 *
 * With n0 = 0 the smaller part could be empty, which is another kind of move. */
#include "engine/base/integer.h"
#include "engine/period/theorems.h"

static uint64_t overlap(const void *rules, uint64_t length)
{
    return sg_divide_up(length + ((const sg_code *)rules)->last, 2);
}

static uint64_t terms_needed(const void *rules, const sg_sequence *sequence, const sg_period *found)
{
    (void)sequence;
    return 2 * (sg_max(found->preperiod, 1) + found->period) + ((const sg_code *)rules)->last;
}

const sg_theorem sg_octal_theorem = {
    .name = "guy-smith", .overlap = overlap, .terms_needed = terms_needed, .decisive = true};

/* Lowering the larger part by p may give two parts of one size a, which a digit may forbid. One
 * period later a >= n0 + p, and the parts a - p and a + p have the same value, 0. */
static uint64_t unequal_terms_needed(const void *rules, const sg_sequence *sequence,
                                     const sg_period *found)
{
    return terms_needed(rules, sequence, found) + found->period;
}

const sg_theorem sg_unequal_theorem = {.name = "unequal-parts",
                                       .overlap = overlap,
                                       .terms_needed = unequal_terms_needed,
                                       .decisive = true};
