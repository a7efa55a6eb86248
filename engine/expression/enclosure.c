#include "engine/expression/enclosure.h"

#include "engine/base/bits.h"
#include "engine/expression/evaluate.h"
#include "engine/expression/helpers.h"
#include "engine/expression/types.h"

typedef struct {
    const int64_t *least, *most;
    uint64_t wanted;
    bool may_fail; /* some part that counts is not shown to be defined, and to fit in 64 bits */
} box;

static sg_wide lesser(sg_wide a, sg_wide b)
{
    return a < b ? a : b;
}

static sg_wide greater(sg_wide a, sg_wide b)
{
    return a > b ? a : b;
}

/* An end that is too large moves outwards. */
static sg_enclosure between(sg_wide least, sg_wide most)
{
    return (sg_enclosure){greater(lesser(least, SG_UNBOUNDED - 1), -SG_UNBOUNDED),
                          lesser(greater(most, 1 - SG_UNBOUNDED), SG_UNBOUNDED)};
}

static bool fits(sg_enclosure a)
{
    return a.least >= INT64_MIN && a.most <= INT64_MAX;
}

static sg_enclosure noted(box *b, sg_enclosure a)
{
    b->may_fail |= !fits(a);
    return a;
}

static sg_enclosure negative(sg_enclosure a)
{
    return (sg_enclosure){-a.most, -a.least};
}

static sg_enclosure sum(sg_enclosure a, sg_enclosure b)
{
    return between(lesser(a.least, b.least) == -SG_UNBOUNDED ? -SG_UNBOUNDED : a.least + b.least,
                   greater(a.most, b.most) == SG_UNBOUNDED ? SG_UNBOUNDED : a.most + b.most);
}

static sg_wide times(sg_wide a, sg_wide b)
{
    sg_wide product;
    if (__builtin_mul_overflow(a, b, &product))
        return (a < 0) == (b < 0) ? SG_UNBOUNDED : -SG_UNBOUNDED;
    return product;
}

/* For b >= 1. */
static sg_wide over(sg_wide a, sg_wide b)
{
    return a == SG_UNBOUNDED || a == -SG_UNBOUNDED ? a : a / b - (a % b < 0);
}

/* For a, b >= 0. */
static sg_wide power(sg_wide a, sg_wide b)
{
    sg_wide result = a > 0 || b == 0;
    for (; b > 0 && a > 1 && result < SG_UNBOUNDED; b--)
        result = times(result, a);
    return result;
}

/* For an operation that is monotone in each operand. */
static sg_enclosure corners(sg_wide (*operation)(sg_wide, sg_wide), sg_enclosure a, sg_enclosure b)
{
    sg_wide p = operation(a.least, b.least), q = operation(a.least, b.most);
    sg_wide r = operation(a.most, b.least), s = operation(a.most, b.most);
    return between(lesser(lesser(p, q), lesser(r, s)), greater(greater(p, q), greater(r, s)));
}

static sg_enclosure at_most(sg_enclosure a, sg_enclosure b)
{
    return (sg_enclosure){a.most <= b.least, a.least <= b.most};
}

static sg_enclosure both(sg_enclosure a, sg_enclosure b)
{
    return (sg_enclosure){a.least && b.least, a.most && b.most};
}

static sg_enclosure opposite(sg_enclosure condition)
{
    return (sg_enclosure){!condition.most, !condition.least};
}

/* NOLINTBEGIN(misc-no-recursion): a native tree is shallow. */
uint64_t sg_node_variables(const sg_node *node)
{
    uint64_t variables = node->kind == SG_NODE_VARIABLE ? UINT64_C(1) << node->value : 0;
    for (const sg_node *child = node->first; child; child = child->next)
        variables |= sg_node_variables(child);
    return variables;
}

static uint64_t ranging_in(const box *b, const sg_node *node)
{
    uint64_t ranging = 0;
    SG_FOR_BITS (v, sg_node_variables(node))
        ranging |= (uint64_t)(b->least[v] != b->most[v]) << v;
    return ranging;
}

/* A factor that may be 0, or a base that may be 1, hides how large the other operand is. */
static void want_above(box *b, const sg_node *node, sg_enclosure values, int neutral)
{
    if (values.least <= neutral && values.most > neutral)
        b->wanted |= ranging_in(b, node);
}

/* Without a rule, a node has its value where its variables are single numbers. */
static sg_enclosure evaluated(box *b, const sg_node *node, sg_enclosure otherwise)
{
    uint64_t ranging = ranging_in(b, node);
    int64_t value;
    sg_error ignored;
    if (!ranging && sg_tree_evaluate_integers(&(sg_tree){.root = (sg_node *)node}, b->least, &value,
                                              &ignored) == SG_OK)
        return (sg_enclosure){value, value};
    b->wanted |= otherwise.most == SG_UNBOUNDED ? ranging : 0;
    return otherwise;
}

static sg_enclosure unruled(box *b, const sg_node *node)
{
    return evaluated(b, node, (sg_enclosure){-SG_UNBOUNDED, SG_UNBOUNDED});
}

/* For an operation that takes any 64-bit integers to another. */
static sg_enclosure total(box *b, const sg_node *node, bool operands_fit)
{
    sg_enclosure values = unruled(b, node);
    return operands_fit && !fits(values) ? (sg_enclosure){INT64_MIN, INT64_MAX} : values;
}

/* For a helper that rises with its one argument. */
static bool at_ends(const sg_node *call, sg_enclosure *values)
{
    const sg_helper *helper = &sg_helpers[call->first->value];
    int64_t least, most;
    if (!fits(*values) || helper->compute(&(int64_t){(int64_t)values->least}, 1, &least) ||
        helper->compute(&(int64_t){(int64_t)values->most}, 1, &most))
        return false;
    *values = (sg_enclosure){least, most};
    return true;
}

static sg_enclosure modulo(box *b, const sg_node *node, sg_enclosure a, sg_enclosure m)
{
    sg_wide whole = over(a.least, m.most) * m.most;
    if (fits(a) && m.least == m.most && a.most - whole < m.most)
        return (sg_enclosure){a.least - whole, a.most - whole};
    return evaluated(b, node, between(0, m.most - 1));
}

static sg_enclosure enclose(box *b, const sg_node *node);

static sg_enclosure enclose_call(box *b, const sg_node *node)
{
    const sg_node *argument = node->first->next;
    if (!argument || !sg_node_calls(node, "abs min max sum product pow floor_phi isqrt xor mex"))
        return unruled(b, node);
    sg_enclosure all = enclose(b, argument);
    if (sg_node_calls(node, "abs"))
        return between(greater(0, greater(all.least, -all.most)), greater(all.most, -all.least));
    if (sg_node_calls(node, "floor_phi isqrt"))
        return at_ends(node, &all) ? all
               : all.least < 0 || sg_node_calls(node, "isqrt")
                   ? unruled(b, node)
                   : evaluated(b, node, between(all.least, 2 * all.most));
    if (sg_node_calls(node, "pow")) {
        sg_enclosure exponent = enclose(b, argument->next);
        want_above(b, argument, all, 1);
        want_above(b, argument->next, exponent, 0);
        return all.least < 0 || exponent.least < 0 ? unruled(b, node)
                                                   : corners(power, all, exponent);
    }
    sg_wide (*operation)(sg_wide, sg_wide) = sg_node_calls(node, "product") ? times
                                             : sg_node_calls(node, "min")   ? lesser
                                                                            : greater;
    bool adds = sg_node_calls(node, "sum"), operands_fit = fits(all);
    while ((argument = argument->next)) {
        sg_enclosure next = enclose(b, argument);
        operands_fit &= fits(next);
        all = noted(b, adds ? sum(all, next) : corners(operation, all, next));
    }
    return sg_node_calls(node, "xor mex") ? total(b, node, operands_fit) : all;
}

static sg_enclosure enclose_pair(box *b, const sg_node *node, sg_enclosure left, sg_enclosure right)
{
    switch (node->kind) {
    case SG_NODE_AND:
        return both(left, right);
    case SG_NODE_OR:
        return opposite(both(opposite(left), opposite(right)));
    case SG_NODE_EQUAL:
        return both(at_most(left, right), at_most(right, left));
    case SG_NODE_UNEQUAL:
        return opposite(both(at_most(left, right), at_most(right, left)));
    case SG_NODE_LESS:
        return opposite(at_most(right, left));
    case SG_NODE_AT_MOST:
        return at_most(left, right);
    case SG_NODE_GREATER:
        return opposite(at_most(left, right));
    case SG_NODE_AT_LEAST:
        return at_most(right, left);
    case SG_NODE_ADD:
        return sum(left, right);
    case SG_NODE_SUBTRACT:
        return sum(left, negative(right));
    case SG_NODE_MULTIPLY:
        if (left.least != left.most && right.least != right.most) {
            want_above(b, node->first, left, 0);
            want_above(b, node->first->next, right, 0);
        }
        return corners(times, left, right);
    case SG_NODE_FLOOR_DIVIDE:
        return right.least < 1 ? unruled(b, node) : corners(over, left, right);
    case SG_NODE_MODULO:
        return right.least < 1 || right.most == SG_UNBOUNDED ? unruled(b, node)
                                                             : modulo(b, node, left, right);
    case SG_NODE_BIT_OR:
    case SG_NODE_BIT_XOR:
    case SG_NODE_BIT_AND:
        return total(b, node, fits(left) && fits(right));
    case SG_NODE_SHIFT_LEFT:
        want_above(b, node->first, left, 0);
        return left.least < 0 || right.least < 0
                   ? unruled(b, node)
                   : corners(times, left, corners(power, between(2, 2), right));
    default:
        return unruled(b, node);
    }
}

static sg_enclosure enclose_node(box *b, const sg_node *node)
{
    const sg_node *first = node->first;
    if (node->kind == SG_NODE_CALL)
        return enclose_call(b, node);
    if (node->kind == SG_NODE_NOT)
        return opposite(enclose(b, first));
    if (node->kind == SG_NODE_NEGATE)
        return negative(enclose(b, first));
    bool chooses = (node->kind == SG_NODE_AND || node->kind == SG_NODE_OR) &&
                   (first->types | first->next->types) != SG_IS_BOOLEAN;
    if (!first->next || chooses)
        return unruled(b, node);
    sg_enclosure left = enclose(b, first);
    bool may_fail = b->may_fail;
    sg_enclosure right = enclose(b, first->next);
    if (node->kind == SG_NODE_AND ? left.most == 0 : node->kind == SG_NODE_OR && left.least == 1)
        b->may_fail = may_fail; /* the right side is never evaluated */
    return enclose_pair(b, node, left, right);
}

static inline sg_enclosure enclose(box *b, const sg_node *node)
{
    if (node->kind == SG_NODE_VARIABLE)
        return (sg_enclosure){b->least[node->value], b->most[node->value]};
    return node->first ? noted(b, enclose_node(b, node)) : (sg_enclosure){node->value, node->value};
}
/* NOLINTEND(misc-no-recursion) */

sg_enclosure sg_node_enclose(const sg_node *node, const int64_t *least, const int64_t *most,
                             uint64_t *wanted)
{
    box b = {least, most, *wanted, false};
    sg_enclosure values = enclose(&b, node);
    *wanted = b.wanted;
    return values;
}

sg_truth sg_tree_on_box(const sg_tree *tree, const int64_t *least, const int64_t *most)
{
    box b = {least, .most = most};
    sg_enclosure truth = enclose(&b, tree->root);
    return b.may_fail || truth.least != truth.most ? SG_UNSETTLED
           : truth.least                           ? SG_EVERYWHERE
                                                   : SG_NOWHERE;
}
