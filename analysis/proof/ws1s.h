/* Formulas about natural numbers, as text for MONA, which decides the weak monadic second-order
 * theory of one successor. A number is the sets of places at which its digits have each bit, and
 * every atom is an imported automaton.
 *
 * MONA wants an atom's operands in the order of their declaration. So a variable must be made
 * before any that is quantified inside its scope. After a failure every formula is "false". */
#pragma once

#include "analysis/proof/automaton.h"

typedef const char *sg_wff; /* a formula, which needs no parentheses round it */

typedef struct {
    const sg_numeration *numeration;
    sg_arena *arena;
    sg_error *error;
    sg_status status;  /* the first failure */
    bool out_of_reach; /* that failure is no mistake: automata cannot say it */
    int variables;
    json_t *files; /* the text of each imported automaton, by the name of its file */
} sg_ws1s;

sg_status sg_ws1s_open(sg_ws1s *w, const sg_numeration *numeration, sg_arena *arena,
                       sg_error *error);

sg_wff sg_ws1s_print(sg_ws1s *w, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Fails as out of reach. */
sg_wff sg_ws1s_give_up(sg_ws1s *w, const char *format, ...) __attribute__((format(printf, 2, 3)));

sg_wff sg_not(sg_ws1s *w, sg_wff a);
sg_wff sg_and(sg_ws1s *w, sg_wff a, sg_wff b);
sg_wff sg_or(sg_ws1s *w, sg_wff a, sg_wff b);
sg_wff sg_iff(sg_ws1s *w, sg_wff a, sg_wff b);

/* Makes so many variables. */
void sg_ws1s_variables(sg_ws1s *w, int count, int *variables);

/* The names of their sets, with commas. They must be ascending. */
const char *sg_ws1s_names(sg_ws1s *w, int count, const int *variables);

/* That their digits are those of numbers. */
sg_wff sg_are_numbers(sg_ws1s *w, int count, const int *variables);

/* That some numbers satisfy the formula. */
sg_wff sg_some(sg_ws1s *w, int count, const int *variables, sg_wff formula);

/* The operands of an atom are distinct variables. `number` is as in automaton.h. */
sg_wff sg_related(sg_ws1s *w, sg_relation relation, const int64_t *number, int arity,
                  const int *operands);
sg_wff sg_accepted(sg_ws1s *w, const sg_automaton *automaton, const int *operands);

enum { SG_MOST_LINEAR_TERMS = 40 };

/* constant + the sum of factor[i] x variable[i]. */
typedef struct {
    int64_t constant;
    int count;
    int variable[SG_MOST_LINEAR_TERMS];
    int64_t factor[SG_MOST_LINEAR_TERMS];
    /* It stands for constant + k, where its one variable is 2^k: no automaton relates k to 2^k. */
    bool is_exponent;
} sg_linear;

static inline sg_linear sg_linear_of(int variable)
{
    return (sg_linear){.count = 1, .variable = {variable}, .factor = {1}};
}

/* a + factor x b. */
sg_linear sg_linear_add(sg_ws1s *w, sg_linear a, int64_t factor, sg_linear b);

/* Of forms that are not exponents. */
sg_wff sg_equal(sg_ws1s *w, sg_linear a, sg_linear b);
sg_wff sg_at_most(sg_ws1s *w, sg_linear a, sg_linear b);
sg_wff sg_less(sg_ws1s *w, sg_linear a, sg_linear b);
