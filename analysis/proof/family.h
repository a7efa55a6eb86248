/* Conjectures about the periods of subtraction games whose moves are linear in some parameters. */
#pragma once

#include "analysis/proof/conjecture.h"

/* `set` is as in 2,4*n,4*n+2 or 1..n, and a range as in n=3.., n=3..9 or b=a+1... A set that is not
 * linear is SG_CUT_SHORT, with the reason. */
sg_status sg_conjecture_of_family(sg_conjecture *c, const char *set, char *const *ranges, int count,
                                  const char *claim, const char *where, sg_arena *arena,
                                  sg_error *error);

/* Solves the games with small parameters, and from their periods sets the family's bound and the
 * rules. If the claim fails on one, its parameters are left in `failure` from place 1, and
 * otherwise failure[0] is -1. Periods that outgrow the moves are SG_CUT_SHORT, with the reason. */
sg_status sg_family_sample(sg_conjecture *c, int64_t *failure, sg_arena *arena, sg_error *error);

/* Appends the tuples that the candidate must accept, as far as the heap is below `end` and the
 * parameters are below end / SG_HEAPS_TO_A_PARAMETER. Too many are SG_NO_MEMORY. */
enum { SG_HEAPS_TO_A_PARAMETER = 16 };
sg_status sg_family_tabulate(const sg_conjecture *c, int64_t end, sg_buffer *members,
                             sg_error *error);
