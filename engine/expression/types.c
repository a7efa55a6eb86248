#include "engine/expression/types.h"

#include "engine/base/buffer.h"
#include "engine/base/integer.h"
#include "engine/base/spelling.h"
#include "engine/expression/helpers.h"
#include "engine/expression/inference.h"
#include "engine/expression/tokens.h"

#include <stdio.h>
#include <string.h>

#define LIBRARIES "math string table"
#define BUILT_INS \
    "assert error ipairs pairs pcall rawequal rawlen select tonumber tostring type _VERSION"

static const char *described(unsigned types)
{
    return types & SG_IS_NUMBER     ? "a number"
           : types & SG_IS_STRING   ? "a string"
           : types & SG_IS_BOOLEAN  ? "true or false"
           : types & SG_IS_TABLE    ? "a list"
           : types & SG_IS_FUNCTION ? "a function"
                                    : "nil";
}

static unsigned fit_for_condition(const sg_node *node)
{
    if (sg_absence(node->types))
        return SG_IS_ANY;
    if (!(node->types & SG_IS_NIL) || node->kind == SG_NODE_VARIABLE)
        return SG_IS_BOOLEAN;
    return node->role == SG_AS_ALTERNATIVE ? SG_IS_ANY : SG_IS_ANY & ~SG_IS_NUMBER;
}

sg_status sg_refuse_condition(const sg_node *node, unsigned type, sg_error *error)
{
    const sg_node *parent = node->parent;
    const char *advice = node->types & SG_IS_NIL ? ", such as a ~= 0 or a ~= nil" : ", with ==";
    if (parent && parent->kind == SG_NODE_NOT && !parent->function)
        advice = " in parentheses, as in not (a == b)";
    else if (parent && parent->kind == SG_NODE_OR && node->kind <= SG_NODE_STRING &&
             !node->function)
        advice = " on each side of 'or', as in a == 1 or a == 2";
    else if (node->kind == SG_NODE_CALL && node->first->definition)
        advice = ", and return one in every case";
    return sg_fail(error, SG_BAD_INPUT,
                   "'%.*s%s' gives %s where true or false is wanted%s; write a comparison%s",
                   SG_QUOTE(node), described(type),
                   type & SG_IS_NUMBER ? ", and Lua takes a number for true even if it is 0" : "",
                   advice);
}

sg_status sg_guard_condition(const sg_node *node, unsigned type, sg_error *error)
{
    return type & fit_for_condition(node) ? SG_OK : sg_refuse_condition(node, type, error);
}

/* Whether a side that has this type says that something is missing, and may rightly be unequal. */
static bool is_missing(const sg_node *side, unsigned type, const sg_node *other, unsigned others)
{
    if (type == SG_IS_FALSE && others != SG_IS_NIL)
        return side->function && sg_absence((side->kind == SG_NODE_BOOLEAN ? other : side)->types);
    if (type != SG_IS_NIL || side->kind == SG_NODE_NIL)
        return type == SG_IS_NIL && other->types & (SG_IS_NIL | SG_IS_INFERRED);
    if (others == SG_IS_FALSE)
        return other->kind == SG_NODE_BOOLEAN;
    return side->function || side->kind != SG_NODE_CALL || !side->first->definition;
}

static bool are_comparable(const sg_node *node, unsigned left, unsigned right)
{
    return left == right || (left | right) == SG_IS_BOOLEAN ||
           is_missing(node->first, left, node->first->next, right) ||
           is_missing(node->first->next, right, node->first, left);
}

static sg_status refuse_comparison(const sg_node *node, unsigned left, unsigned right,
                                   sg_error *error)
{
    unsigned both = left | right;
    return sg_fail(
        error, SG_BAD_INPUT, "in '%.*s%s', %s is compared with %s, and they are never equal; %s",
        SG_QUOTE(node), described(left), described(right),
        !(left & SG_IS_ANY & ~(unsigned)SG_IS_NIL) || !(right & SG_IS_ANY & ~(unsigned)SG_IS_NIL)
            ? "give each side a value in every case"
        : both & SG_IS_BOOLEAN && both & SG_IS_NUMBER
            ? "write as in P == (n % 3 == 0), or a == b and b == c"
            : "write the same type on both sides, as in G == 0 or outcome == 'P'");
}

sg_status sg_guard_comparison(const sg_node *node, unsigned left, unsigned right, sg_error *error)
{
    return are_comparable(node, left, right) ? SG_OK : refuse_comparison(node, left, right, error);
}

/* A misspelt outcome would make a claim with ~= hold, or one with == fail, for no reason. */
static sg_status judge_word(const sg_tree *tree, const sg_node *variable, const sg_node *literal,
                            sg_error *error)
{
    const char *const *words =
        variable->kind == SG_NODE_VARIABLE ? tree->names[variable->value].words : NULL;
    if (!words || !*words || literal->kind != SG_NODE_STRING || *literal->text == '[')
        return SG_OK;
    for (const char *const *word = words; *word; word++)
        if (sg_token_is((sg_token){SG_TOKEN_WORD, literal->text + 1, literal->length - 2}, *word))
            return SG_OK;
    SG_SCOPED_BUFFER list = {0};
    for (const char *const *word = words; *word; word++)
        sg_buffer_print(&list, "%s'%s'", word == words ? "" : word[1] ? ", " : " or ", *word);
    return sg_fail(error, SG_BAD_INPUT, "%.*s%s is never %.*s%s here; it is %s", SG_QUOTE(variable),
                   SG_QUOTE(literal), sg_buffer_text(&list));
}

static sg_status judge_comparison(const sg_tree *tree, sg_node *node, sg_error *error)
{
    const sg_node *a = node->first, *b = a->next;
    unsigned both = a->types | b->types;
    if (both & SG_IS_QUOTIENT && !node->function)
        return sg_fail(error, SG_BAD_INPUT,
                       "in '%.*s%s', '/' gives an inexact float, which is not safe to compare; "
                       "write // to round down, or multiply out",
                       SG_QUOTE(node));
    if (a->types == SG_IS_TABLE && b->types == SG_IS_TABLE)
        return sg_fail(error, SG_BAD_INPUT,
                       "in '%.*s%s', two lists are never equal in Lua; compare their items",
                       SG_QUOTE(node));
    if (!(both & SG_IS_INFERRED) && both & SG_IS_TRUE && both & SG_IS_NUMBER)
        return refuse_comparison(node, SG_IS_BOOLEAN, SG_IS_NUMBER, error);
    bool may_pass = false;
    for (unsigned left = 1; left < SG_IS_ANY; left *= 2)
        for (unsigned right = 1; a->types & left && right < SG_IS_ANY; right *= 2)
            if (b->types & right)
                *(are_comparable(node, left, right) ? &may_pass : &node->is_guarded) = true;
    if (node->is_guarded && !may_pass)
        return refuse_comparison(node, a->types, b->types, error);
    SG_TRY(judge_word(tree, a, b, error));
    return judge_word(tree, b, a, error);
}

const char *sg_name_advice(const char *name)
{
    static const char *const known[][2] = {
        {"io os require dofile loadfile load package debug print",
         "scripts have no access to files or processes"},
        {"random randomseed", "scripts have no random numbers, so that every run agrees"},
        {"floor ceil", "a // b is the quotient rounded down, and -(-a // b) rounded up"},
        {"sqrt", "isqrt(n) is the square root, rounded down exactly"},
        {"phi", "floor_phi(n) is n times the golden ratio, rounded down exactly"},
        {"mod", "a % b is the remainder"},
        {"len", "#a is the length of a list or a string"},
        {"True False TRUE FALSE", "write true and false in small letters"},
    };
    for (size_t i = 0; i < SG_COUNT_OF(known); i++)
        if (sg_word_is(name, known[i][0]))
            return known[i][1];
    return NULL;
}

static sg_status judge_global(const sg_tree *tree, const sg_node *node, sg_error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s%s", SG_QUOTE(node));
    for (const sg_name *known = tree->names; known < tree->names + tree->name_count; known++)
        if (sg_node_is(node, known->name))
            return sg_fail(error, SG_BAD_INPUT, "'%s' cannot be used here: %s", name,
                           known->refusal);
    if (sg_node_is(node, LIBRARIES " " BUILT_INS))
        return SG_OK;
    if (sg_name_advice(name))
        return sg_fail(error, SG_BAD_INPUT, "unknown name '%s': %s", name, sg_name_advice(name));
    sg_spelling spelling = {.typed = name};
    SG_SCOPED_BUFFER list = {0};
    for (int i = 0, own = tree->name_count; i < own || sg_helpers[i - own].name; i++)
        if (i >= own || (*tree->names[i].name && !tree->names[i].refusal)) {
            const char *known = i < own ? tree->names[i].name : sg_helpers[i - own].name;
            sg_spelling_offer(&spelling, known);
            sg_buffer_print(&list, "%s%s", list.size > 0 ? ", " : "", known);
        }
    if (spelling.nearest && spelling.distance < strlen(name))
        return sg_fail(error, SG_BAD_INPUT, "unknown name '%s'; did you mean '%s'?", name,
                       spelling.nearest);
    return sg_fail(error, SG_BAD_INPUT, "unknown name '%s'; the names here are %s", name,
                   sg_buffer_text(&list));
}

static sg_status judge_call(const sg_node *node, sg_error *error)
{
    const sg_node *called = node->first, *last = called;
    if (called->types & SG_IS_ANY && !(called->types & SG_IS_FUNCTION))
        return sg_fail(error, SG_BAD_INPUT, "'%.*s%s' is not a function: write a product with *",
                       SG_QUOTE(called));
    int count = 0;
    for (; last->next; last = last->next)
        count++;
    return called->kind != SG_NODE_HELPER || sg_gives_several(last)
               ? SG_OK
               : sg_helper_takes(&sg_helpers[called->value], count, error);
}

static sg_status judge_operands(const sg_node *node, sg_error *error)
{
    for (const sg_node *operand = node->first; operand; operand = operand->next)
        if (operand->types & SG_IS_BOOLEAN && sg_node_is_only(operand, SG_IS_BOOLEAN))
            return sg_fail(error, SG_BAD_INPUT,
                           "'%.*s%s' needs numbers, and '%.*s%s' is true or false; %s",
                           SG_QUOTE(node), SG_QUOTE(operand),
                           node->types == SG_IS_BOOLEAN
                               ? "write a < b and b < c for a chain, and put parentheses round a "
                                 "comparison that follows =="
                               : "conditions are joined by and, or, not and ~=");
    return SG_OK;
}

static sg_status judge(const sg_tree *tree, sg_node *node, sg_error *error)
{
    sg_node_kind kind = node->kind;
    if (kind == SG_NODE_AND || kind == SG_NODE_OR)
        return SG_OK;
    /* Inside a function, a name may be one that only other games have, and not be reached. */
    if (kind == SG_NODE_GLOBAL && !node->function)
        SG_TRY(judge_global(tree, node, error));
    else if (kind == SG_NODE_CALL)
        SG_TRY(judge_call(node, error));
    else if (kind == SG_NODE_EQUAL || kind == SG_NODE_UNEQUAL)
        SG_TRY(judge_comparison(tree, node, error));
    else if (kind > SG_NODE_NOT && kind <= SG_NODE_DIVIDE)
        SG_TRY(judge_operands(node, error));
    if (node->role == SG_AS_VALUE || sg_node_is_only(node, fit_for_condition(node)))
        return SG_OK;
    node->is_guarded = node->parent != NULL;
    return sg_guard_condition(node, node->types, error);
}

sg_status sg_tree_check(sg_tree *tree, sg_type wanted, sg_error *error)
{
    const sg_node *root = tree->root;
    sg_tree_infer(tree, wanted);
    for (sg_node *node = tree->nodes; node <= root; node++)
        SG_TRY(judge(tree, node, error));
    if (wanted == SG_TYPE_INTEGER && root->types == (SG_IS_NUMBER | SG_IS_QUOTIENT))
        return sg_fail(error, SG_BAD_INPUT,
                       "'/' gives a float where an integer is wanted; write // to round down");
    if (wanted == SG_TYPE_INTEGER && !(root->types & (SG_IS_NUMBER | SG_IS_INFERRED)))
        return sg_fail(error, SG_BAD_INPUT, "'%.*s%s' gives %s where an integer is wanted",
                       SG_QUOTE(root), described(root->types));
    return SG_OK;
}
