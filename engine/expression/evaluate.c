#include "engine/expression/evaluate.h"

#include "engine/expression/helpers.h"
#include "engine/expression/types.h"

enum { DEEPEST = 256, MOST_ARGUMENTS = 128 };

static bool is_integer(const sg_node *node)
{
    return (node->types & ~(unsigned)SG_IS_NIL) == SG_IS_NUMBER;
}

/* Whether the node is what its parent can take. */
static bool suits_parent(const sg_node *node)
{
    const sg_node *parent = node->parent;
    bool is_list = node->kind == SG_NODE_VARIABLE && node->types == SG_IS_TABLE;
    bool is_condition = node->types == SG_IS_BOOLEAN;
    if (!parent || parent->kind == SG_NODE_EQUAL || parent->kind == SG_NODE_UNEQUAL)
        return is_integer(node) || is_condition;
    if (parent->kind == SG_NODE_AND || parent->kind == SG_NODE_OR || parent->kind == SG_NODE_NOT)
        return !(node->types & ~(unsigned)(SG_IS_NUMBER | SG_IS_BOOLEAN | SG_IS_NIL));
    if (parent->kind == SG_NODE_CALL && parent->first == node)
        return node->kind <= SG_NODE_HELPER;
    if (parent->kind == SG_NODE_CALL && is_list)
        return parent->first->kind != SG_NODE_HELPER ||
               sg_helpers[parent->first->value].most == SG_ANY_NUMBER;
    if (parent->kind == SG_NODE_LENGTH || (parent->kind == SG_NODE_INDEX && parent->first == node))
        return is_list;
    return is_integer(node);
}

const sg_node *sg_tree_obstacle(const sg_tree *tree)
{
    for (const sg_node *node = tree->nodes; node <= tree->root; node++) {
        int depth = 1;
        for (const sg_node *above = node->parent; above && depth <= DEEPEST; above = above->parent)
            depth++;
        if ((node->kind > SG_NODE_HELPER && node->kind < SG_NODE_NOT) ||
            node->kind > SG_NODE_CALL || node->is_guarded || depth > DEEPEST || !suits_parent(node))
            return node;
    }
    return NULL;
}

/* After a failure the evaluation goes on with any values, but calls nothing. */
typedef struct {
    const sg_tree *tree;
    const sg_value *values;
    const int64_t *integers; /* in place of the values */
    sg_status status;
    sg_error *error;
} evaluation;

static int64_t fail(evaluation *e, const sg_node *node, const char *fault)
{
    if (e->status == SG_OK)
        e->status = sg_fail(e->error, SG_BAD_INPUT, "'%.*s%s' %s", SG_QUOTE(node), fault);
    return 0;
}

static int64_t overflow(evaluation *e, const sg_node *node)
{
    return fail(e, node, "overflows 64 bits");
}

/* The quotient rounds down, and the remainder has the divisor's sign. */
static int64_t divide(evaluation *e, const sg_node *node, int64_t a, int64_t b)
{
    bool is_modulo = node->kind == SG_NODE_MODULO;
    if (b == 0)
        return fail(e, node, "divides by zero");
    if (b == -1)
        return is_modulo ? 0 : a == INT64_MIN ? overflow(e, node) : -a;
    bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
    return is_modulo ? a % b + (rounded_up ? b : 0) : a / b - rounded_up;
}

static int64_t shift(evaluation *e, const sg_node *node, int64_t a, int64_t b)
{
    if (a < 0 || b < 0)
        return fail(e, node, "has a negative operand");
    if (node->kind == SG_NODE_SHIFT_RIGHT || a == 0)
        return b < 63 ? a >> b : 0;
    return b < 63 && a <= INT64_MAX >> b ? a << b : overflow(e, node);
}

/* DEEPEST bounds the recursion, and a tree with lists has `values`.
 * NOLINTBEGIN(misc-no-recursion,clang-analyzer-core.NullDereference) */
static int64_t operate(evaluation *e, const sg_node *node);

static inline int64_t value_of(evaluation *e, const sg_node *node)
{
    if (node->kind <= SG_NODE_BOOLEAN)
        return node->value;
    if (node->kind != SG_NODE_VARIABLE)
        return operate(e, node);
    if (e->integers)
        return e->integers[node->value];
    const sg_value *variable = &e->values[node->value];
    if (variable->is_nil)
        return fail(e, node, "has no value");
    return node->types == SG_IS_BOOLEAN ? variable->integer != 0 : variable->integer;
}

/* Whether the node gives anything but false: in `C and 0 or 1`, the 0 does. */
static bool choose(evaluation *e, const sg_node *node, int64_t *value)
{
    while (node->kind == SG_NODE_AND || node->kind == SG_NODE_OR) {
        bool is_or = node->kind == SG_NODE_OR;
        if (choose(e, node->first, value) == is_or)
            return is_or;
        node = node->first->next;
    }
    *value = value_of(e, node);
    return *value != 0 || node->types != SG_IS_BOOLEAN;
}

__attribute__((noinline)) static int64_t call(evaluation *e, const sg_node *node)
{
    int64_t arguments[MOST_ARGUMENTS], result = 0;
    uint64_t count = 0;
    const sg_node *called = node->first;
    for (const sg_node *argument = called->next; argument; argument = argument->next) {
        const sg_value *list = argument->types == SG_IS_TABLE ? &e->values[argument->value] : NULL;
        if ((list ? list->length : 1) > MOST_ARGUMENTS - count)
            return fail(e, node, "has too many arguments");
        for (uint64_t i = 0; list && i < list->length; i++)
            arguments[count++] = list->list[i];
        if (!list)
            arguments[count++] = value_of(e, argument);
    }
    if (e->status != SG_OK)
        return 0;
    if (called->kind == SG_NODE_HELPER) {
        e->status =
            sg_helper_call(&sg_helpers[called->value], arguments, (int)count, &result, e->error);
        return result;
    }
    const sg_name *name = &e->tree->names[called->value];
    e->status = name->function(name->context, &(sg_value){.list = arguments, .length = count},
                               &result, e->error);
    return name->type == SG_TYPE_BOOLEAN ? result != 0 : result;
}

static int64_t operate(evaluation *e, const sg_node *node)
{
    const sg_node *first = node->first;
    int64_t a = 0, b = 0;
    if (node->kind >= SG_NODE_EQUAL && node->kind <= SG_NODE_DIVIDE) {
        a = value_of(e, first);
        b = value_of(e, first->next);
    }
    switch (node->kind) {
    case SG_NODE_NOT:
        return !value_of(e, first);
    case SG_NODE_NEGATE:
        return __builtin_sub_overflow(0, value_of(e, first), &a) ? overflow(e, node) : a;
    case SG_NODE_COMPLEMENT:
        return ~value_of(e, first);
    case SG_NODE_LENGTH:
        return (int64_t)e->values[first->value].length;
    case SG_NODE_OR:
    case SG_NODE_AND:
        choose(e, node, &a);
        return a;
    case SG_NODE_EQUAL:
        return a == b;
    case SG_NODE_UNEQUAL:
        return a != b;
    case SG_NODE_LESS:
        return a < b;
    case SG_NODE_AT_MOST:
        return a <= b;
    case SG_NODE_GREATER:
        return a > b;
    case SG_NODE_AT_LEAST:
        return a >= b;
    case SG_NODE_BIT_OR:
        return a | b;
    case SG_NODE_BIT_XOR:
        return a ^ b;
    case SG_NODE_BIT_AND:
        return a & b;
    case SG_NODE_SHIFT_LEFT:
    case SG_NODE_SHIFT_RIGHT:
        return shift(e, node, a, b);
    case SG_NODE_ADD:
        return __builtin_add_overflow(a, b, &a) ? overflow(e, node) : a;
    case SG_NODE_SUBTRACT:
        return __builtin_sub_overflow(a, b, &a) ? overflow(e, node) : a;
    case SG_NODE_MULTIPLY:
        return __builtin_mul_overflow(a, b, &a) ? overflow(e, node) : a;
    case SG_NODE_MODULO:
    case SG_NODE_FLOOR_DIVIDE:
        return divide(e, node, a, b);
    case SG_NODE_INDEX:
        b = value_of(e, first->next);
        return b >= 1 && (uint64_t)b <= e->values[first->value].length
                   ? e->values[first->value].list[b - 1]
                   : fail(e, node, "is outside the list, whose items are counted from 1");
    default:
        return call(e, node);
    }
}
/* NOLINTEND(misc-no-recursion,clang-analyzer-core.NullDereference) */

sg_status sg_tree_evaluate(const sg_tree *tree, const sg_value *values, int64_t *result,
                           sg_error *error)
{
    evaluation e = {tree, values, .error = error};
    *result = value_of(&e, tree->root);
    return e.status;
}

sg_status sg_tree_evaluate_integers(const sg_tree *tree, const int64_t *integers, int64_t *result,
                                    sg_error *error)
{
    evaluation e = {tree, .integers = integers, .error = error};
    *result = value_of(&e, tree->root);
    return e.status;
}
