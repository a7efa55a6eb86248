/* Lua takes every number for true, even 0, and finds values of different types unequal without
 * complaint. The check works out the types that each node may have. It refuses what must go wrong,
 * and marks as guarded what only may, so that none of these passes unnoticed:
 *
 * - A condition must be able to be false or nil, and is a number only if it is optional. Conditions
 *   are what `if`, `while`, `until`, `assert`, `not` and the left of `and` and `or` test, and both
 *   sides of an `and` or `or` that is itself tested.
 * - Where its result is not tested, `or` may choose: in `C and 1 or 2`, and in `t[k] or 0`.
 * - The sides of == and ~= have one type, unless one is missing. But nil is not compared with a
 *   computed false, nor, outside functions, returned to a comparison by a function of the text. */
#pragma once

#include "engine/expression/tree.h"

/* A node's `types` are a set of these. */
enum {
    SG_IS_NIL = 1,
    SG_IS_FALSE = 2,
    SG_IS_TRUE = 4,
    SG_IS_NUMBER = 8,
    SG_IS_STRING = 16,
    SG_IS_TABLE = 32,
    SG_IS_FUNCTION = 64,
    SG_IS_BOOLEAN = SG_IS_FALSE | SG_IS_TRUE,
    SG_IS_ANY = 127,
    /* Remarks on the set. */
    SG_IS_QUOTIENT = 128, /* the number came from `/` */
    SG_IS_INFERRED = 256, /* it covers other values too, such as all that a local ever holds */
    SG_IS_OPTIONAL = 512, /* the text shows how it may be nil, as by a search or an omission */
};

/* `wanted` is SG_TYPE_INTEGER or SG_TYPE_BOOLEAN. The root is not guarded for that: unless the tree
 * is native, test the result. */
sg_status sg_tree_check(sg_tree *tree, sg_type wanted, sg_error *error);

/* The guards: each takes the one type that a value turned out to have. */
sg_status sg_guard_condition(const sg_node *node, unsigned type, sg_error *error);
sg_status sg_guard_comparison(const sg_node *node, unsigned left, unsigned right, sg_error *error);

/* The message for a node that gave this type, and should have given true or false. */
sg_status sg_refuse_condition(const sg_node *node, unsigned type, sg_error *error);

/* What to write instead of a name that people expect and the language lacks, or NULL. */
const char *sg_name_advice(const char *name);
