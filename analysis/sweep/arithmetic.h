/* Integer expressions in a sweep's variables, as in its ranges and its game's arguments. They are
 * native trees (engine/expression/evaluate.h), so overflow is an error. */
#pragma once

#include "engine/expression/evaluate.h"

enum { SG_MAX_VARIABLES = 16 };

/* The variables that an expression may use. */
typedef struct {
    const char *name[SG_MAX_VARIABLES];
    int count;
    uint32_t lists; /* a bit for each variable that is not a number */
} sg_vocabulary;

typedef struct {
    sg_tree tree;
    int alone;     /* the variable that is the whole expression, or -1 */
    uint32_t uses; /* a bit for each variable */
} sg_arithmetic;

/* The length of the name with which the text begins, or 0. */
size_t sg_name_length(const char *text);

/* The place in the scope of the first `length` bytes of the text, or -1. */
int sg_vocabulary_find(const sg_vocabulary *scope, const char *text, size_t length);

/* Where a variable of the scope first stands in the text as a word of its own, or NULL. */
const char *sg_vocabulary_search(const sg_vocabulary *scope, const char *text);

/* The text must outlast the result. */
sg_status sg_arithmetic_parse(const char *text, const sg_vocabulary *scope, sg_arena *arena,
                              sg_arithmetic *arithmetic, sg_error *error);

static inline sg_status sg_arithmetic_value(const sg_arithmetic *arithmetic,
                                            const int64_t *variables, int64_t *value,
                                            sg_error *error)
{
    if (arithmetic->alone < 0)
        return sg_tree_evaluate_integers(&arithmetic->tree, variables, value, error);
    *value = variables[arithmetic->alone];
    return SG_OK;
}
