/* A --where that picks rows, and expressions that are evaluated on those. For one thread. */
#pragma once

#include "engine/script/expression.h"

typedef struct {
    /* Set before compiling. */
    const char *where; /* may be NULL */
    const char *const *texts;
    int count;
    bool are_claims; /* and so conditions; otherwise each may also be an integer */

    uint64_t uses;     /* a bit for each name that any of them mentions */
    sg_value *results; /* of the last row that was kept */
    struct sg_compiled_formula {
        sg_expression *expression;
        sg_type type;
        uint64_t uses;
    } filter, *formula;
} sg_formulas;

static inline bool sg_formulas_are_given(const sg_formulas *formulas)
{
    return formulas->where || formulas->count > 0;
}

sg_status sg_formulas_compile(sg_formulas *formulas, const sg_name *names, int count,
                              sg_arena *arena, sg_error *error);

/* `unknown` has a bit for each name that has no value in this row. A --where that mentions one is
 * false, and any other expression nil. */
sg_status sg_formulas_evaluate(sg_formulas *formulas, const sg_value *values, uint64_t unknown,
                               bool *kept, sg_error *error);
