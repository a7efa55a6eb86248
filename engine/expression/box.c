/* Each function bounds the values of a node, and is false if it cannot, or if evaluation might
 * fail. */
#include "engine/expression/box.h"

#include "engine/expression/helpers.h"
#include "engine/expression/types.h"

#include <string.h>

enum { MOST_ARGUMENTS = 16 };

typedef struct {
    int64_t least, most;
} bounds;

typedef struct {
    const int64_t *least, *most;
} box;

static bool is_point(bounds a)
{
    return a.least == a.most;
}

static bounds truth(bool always, bool never)
{
    return (bounds){always, !never};
}

static bounds negation(bounds a)
{
    return (bounds){!a.most, !a.least};
}

static bounds less(bounds a, bounds b)
{
    return truth(a.most < b.least, a.least >= b.most);
}

static bounds equal(bounds a, bounds b)
{
    return truth(a.least == b.most && a.most == b.least, a.most < b.least || b.most < a.least);
}

/* Products and quotients are monotone in each operand. */
static bool at_corners(bool divides, bounds a, bounds b, bounds *result)
{
    *result = (bounds){INT64_MAX, INT64_MIN};
    for (int corner = 0; corner < 4; corner++) {
        int64_t left = corner & 1 ? a.most : a.least, right = corner & 2 ? b.most : b.least, value;
        if (divides ? right <= 0 : __builtin_mul_overflow(left, right, &value))
            return false;
        if (divides)
            value = sg_floor_quotient(left, right);
        result->least = value < result->least ? value : result->least;
        result->most = value > result->most ? value : result->most;
    }
    return true;
}

static bool remainder_of(bounds a, bounds b, bounds *result)
{
    if (b.least <= 0)
        return false;
    *result = (bounds){0, b.most - 1};
    if (is_point(b) && sg_floor_quotient(a.least, b.most) == sg_floor_quotient(a.most, b.most)) {
        int64_t first = a.least % b.most;
        result->least = first < 0 ? first + b.most : first;
        result->most = result->least + (a.most - a.least);
    }
    return true;
}

static bool difference(bounds a, bounds b, bounds *result)
{
    return !__builtin_sub_overflow(a.least, b.most, &result->least) &&
           !__builtin_sub_overflow(a.most, b.least, &result->most);
}

static bool combine(sg_node_kind kind, bounds a, bounds b, bounds *result)
{
    switch (kind) {
    case SG_NODE_EQUAL:
    case SG_NODE_UNEQUAL:
        *result = kind == SG_NODE_EQUAL ? equal(a, b) : negation(equal(a, b));
        return true;
    case SG_NODE_LESS:
    case SG_NODE_AT_LEAST:
        *result = kind == SG_NODE_LESS ? less(a, b) : negation(less(a, b));
        return true;
    case SG_NODE_GREATER:
    case SG_NODE_AT_MOST:
        *result = kind == SG_NODE_GREATER ? less(b, a) : negation(less(b, a));
        return true;
    case SG_NODE_BIT_OR:
    case SG_NODE_BIT_XOR:
    case SG_NODE_BIT_AND:
        *result = (bounds){INT64_MIN, INT64_MAX};
        return true;
    case SG_NODE_ADD:
        return !__builtin_add_overflow(a.least, b.least, &result->least) &&
               !__builtin_add_overflow(a.most, b.most, &result->most);
    case SG_NODE_SUBTRACT:
        return difference(a, b, result);
    case SG_NODE_MULTIPLY:
    case SG_NODE_FLOOR_DIVIDE:
        return at_corners(kind == SG_NODE_FLOOR_DIVIDE, a, b, result);
    case SG_NODE_MODULO:
        return remainder_of(a, b, result);
    default:
        return false;
    }
}

/* Whether the helper rises with each argument, from these on. */
static bool rises(const sg_node *helper, const int64_t *least, int count)
{
    if (sg_node_is(helper, "sum min max isqrt floor_phi"))
        return true;
    for (int i = 0; i < count; i++)
        if (least[i] < 0)
            return false;
    return sg_node_is(helper, "abs product");
}

static bool apply(const sg_node *called, int64_t *least, int64_t *most, int count, bounds *result)
{
    const sg_helper *helper = &sg_helpers[called->value];
    if (count < helper->least || count > helper->most)
        return false;
    if (memcmp(least, most, (size_t)count * sizeof *least) == 0 || rises(called, least, count))
        return !helper->compute(least, count, &result->least) &&
               !helper->compute(most, count, &result->most);
    if (sg_node_is(called, "abs") && *least > INT64_MIN) {
        *result = (bounds){*most < 0 ? -*most : 0, -*least > *most ? -*least : *most};
        return true;
    }
    if (sg_node_is(called, "pow") && least[0] >= 0 && (least[0] > 0 || least[1] == most[1]))
        return !helper->compute(least, count, &result->least) &&
               !helper->compute(most, count, &result->most);
    *result = (bounds){INT64_MIN, INT64_MAX};
    return sg_node_is(called, "xor mex");
}

/* NOLINTBEGIN(misc-no-recursion): a native tree is shallow */
static bool bound(const box *within, const sg_node *node, bounds *result);

static bool bound_call(const box *within, const sg_node *called, bounds *result)
{
    int64_t least[MOST_ARGUMENTS] = {0}, most[MOST_ARGUMENTS] = {0};
    int count = 0;
    for (const sg_node *argument = called->next; argument; argument = argument->next) {
        if (count == MOST_ARGUMENTS || !bound(within, argument, result))
            return false;
        least[count] = result->least;
        most[count++] = result->most;
    }
    return called->kind == SG_NODE_HELPER && apply(called, least, most, count, result);
}

/* The right side counts only where the left does not decide. */
static bool bound_junction(const box *within, const sg_node *node, bounds *result)
{
    bounds left, right;
    int64_t decisive = node->kind == SG_NODE_OR;
    if (node->first->types != SG_IS_BOOLEAN || node->first->next->types != SG_IS_BOOLEAN ||
        !bound(within, node->first, &left))
        return false;
    *result = left;
    if (is_point(left) && left.least == decisive)
        return true;
    if (!bound(within, node->first->next, &right))
        return false;
    if (is_point(left) || (is_point(right) && right.least == decisive))
        *result = right;
    return true;
}

static bool bound(const box *within, const sg_node *node, bounds *result)
{
    bounds a, b;
    if (node->kind <= SG_NODE_VARIABLE) {
        *result = node->kind == SG_NODE_VARIABLE
                      ? (bounds){within->least[node->value], within->most[node->value]}
                      : (bounds){node->value, node->value};
        return true;
    }
    if (node->kind == SG_NODE_CALL)
        return bound_call(within, node->first, result);
    if (node->kind == SG_NODE_AND || node->kind == SG_NODE_OR)
        return bound_junction(within, node, result);
    if (!bound(within, node->first, &a))
        return false;
    if (node->kind == SG_NODE_NOT) {
        *result = negation(a);
        return node->first->types == SG_IS_BOOLEAN;
    }
    if (node->kind == SG_NODE_NEGATE)
        return difference((bounds){0, 0}, a, result);
    return node->first->next && bound(within, node->first->next, &b) &&
           combine(node->kind, a, b, result);
}
/* NOLINTEND(misc-no-recursion) */

sg_truth sg_tree_on_box(const sg_tree *tree, const int64_t *least, const int64_t *most)
{
    bounds result;
    if (!bound(&(box){least, most}, tree->root, &result) || !is_point(result))
        return SG_UNSETTLED;
    return result.least ? SG_EVERYWHERE : SG_NOWHERE;
}
