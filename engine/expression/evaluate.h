/* Evaluating a checked tree without Lua, on 64-bit integers. A result is both Lua's and that of
 * the true integers: where those would differ, or the operation is undefined, evaluation fails. */
#pragma once

#include "engine/expression/tree.h"

/* NULL if the tree is native, and otherwise the first node that prevents it. A native tree is at
 * most 256 deep, and has only integers, conditions, their operators, calls of helpers and of the
 * caller's functions, and a list variable as in h[i], #h or an argument. */
const sg_node *sg_tree_obstacle(const sg_tree *tree);

/* The tree must be native. values[i] belongs to name i. A condition gives 0 or 1. Several threads
 * may share the tree. */
sg_status sg_tree_evaluate(const sg_tree *tree, const sg_value *values, int64_t *result,
                           sg_error *error);

/* The same for a tree whose names are all integer variables. */
sg_status sg_tree_evaluate_integers(const sg_tree *tree, const int64_t *integers, int64_t *result,
                                    sg_error *error);
