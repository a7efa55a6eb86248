/* Interval arithmetic: what a condition comes to on a whole box of points. */
#pragma once

#include "engine/expression/tree.h"

typedef enum { SG_NOWHERE, SG_EVERYWHERE, SG_UNSETTLED } sg_truth;

/* The tree is native, and its variable i is an integer from least[i] to most[i]. Unless the answer
 * is SG_UNSETTLED, evaluation succeeds and gives that answer at every point. */
sg_truth sg_tree_on_box(const sg_tree *tree, const int64_t *least, const int64_t *most);
