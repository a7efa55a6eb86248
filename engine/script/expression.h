/* A Lua expression over named variables, compiled once and evaluated many times.
 *
 * Its types are checked as engine/expression/types.h says: in compiling, or failing that in each
 * evaluation. Messages do not say where the text came from: prefix them. */
#pragma once

#include "engine/expression/tree.h"
#include "engine/script/script.h"

typedef struct sg_expression sg_expression;

/* `wanted` is SG_TYPE_INTEGER or SG_TYPE_BOOLEAN. The text and the array of names are copied. The
 * script owns the expression. */
sg_status sg_expression_compile(sg_script *script, const char *text, sg_type wanted,
                                const sg_name *names, int count, sg_expression **expression,
                                sg_error *error);

/* Whether the text mentions name number `name`. */
bool sg_expression_uses(const sg_expression *expression, int name);

/* values[i] belongs to name i, and is read only if that is a variable in use. */
sg_status sg_expression_evaluate(sg_expression *expression, const sg_value *values, int64_t *result,
                                 sg_error *error);
