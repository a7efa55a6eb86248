/* Types flow without regard to the order of statements: a local has those of all that is ever
 * assigned to it, a parameter those of all its arguments, and a table's entry those of all that is
 * put into any table. They are widened until nothing changes, and only then judged. */
#include "engine/expression/types.h"

#include "engine/base/buffer.h"
#include "engine/base/integer.h"
#include "engine/base/spelling.h"
#include "engine/expression/helpers.h"
#include "engine/expression/tokens.h"

#include <stdio.h>
#include <string.h>

enum { UNKNOWN = SG_IS_ANY | SG_IS_INFERRED, MOST_PASSES = 20 };

#define LIBRARIES "math string table"
#define BUILT_INS \
    "assert error ipairs pairs pcall rawequal rawlen select tonumber tostring type _VERSION"

typedef struct {
    const sg_tree *tree;
    unsigned built, stored; /* in tables: by their constructors, and afterwards */
    bool widened;
    int passes;
} inference;

static bool is_only(const sg_node *node, unsigned types)
{
    return !(node->types & SG_IS_ANY & ~types);
}

static bool is_global(const sg_node *node, const char *names)
{
    return node->kind == SG_NODE_GLOBAL && sg_node_is(node, names);
}

/* Whether the node is library.key for one of the keys. A string has the library `string`. */
static bool is_member(const sg_node *node, const char *library, const char *keys)
{
    return node->kind == SG_NODE_INDEX && node->first->next->kind == SG_NODE_STRING &&
           sg_node_is(node->first->next, keys) &&
           (is_global(node->first, library) ||
            (*library == 's' && is_only(node->first, SG_IS_STRING | SG_IS_NIL)));
}

static bool is_search(const sg_node *node)
{
    const sg_node *called = node->first;
    return node->kind == SG_NODE_CALL && called->kind == SG_NODE_INDEX &&
           called->first->next->kind == SG_NODE_STRING &&
           sg_node_is(called->first->next, "find match") &&
           (is_global(called->first, "string") || called->first->types & SG_IS_STRING);
}

static bool is_list_variable(const sg_node *node)
{
    return node->kind == SG_NODE_VARIABLE && node->types == SG_IS_TABLE;
}

/* Whether nil from it means that there is no such thing. */
static bool is_look_up(const sg_node *node)
{
    if (node->kind == SG_NODE_INDEX)
        return !is_list_variable(node->first);
    return is_search(node) ||
           (node->kind == SG_NODE_CALL &&
            (is_global(node->first, "tonumber") || is_member(node->first, "string", "byte") ||
             is_member(node->first, "math", "tointeger type") ||
             is_member(node->first, "table", "remove")));
}

static bool gives_several(const sg_node *node)
{
    return node->kind == SG_NODE_DOTS ||
           (node->kind == SG_NODE_CALL && node->first->kind != SG_NODE_HELPER &&
            node->first->kind != SG_NODE_VARIABLE);
}

static void widen(inference *in, unsigned *types, unsigned more)
{
    more = (more & SG_IS_ANY) | SG_IS_INFERRED;
    in->widened |= (more & ~*types) != 0;
    *types |= more;
}

/* A long chain of assignments would need as many passes. */
static unsigned so_far(const inference *in, unsigned types)
{
    return in->passes > MOST_PASSES ? UNKNOWN : types;
}

static unsigned entry_types(const inference *in)
{
    return so_far(in, in->built | in->stored | SG_IS_NIL | SG_IS_INFERRED);
}

/* The types of what a node gives after its first value. */
static unsigned later_types(const inference *in, const sg_node *node)
{
    if (!gives_several(node))
        return SG_IS_NIL;
    return node->first && is_member(node->first, "table", "unpack") ? entry_types(in) : UNKNOWN;
}

static unsigned library_results(const inference *in, const sg_node *node)
{
    if (is_member(node, "math", "abs ceil exp floor fmod log sqrt") ||
        is_member(node, "string", "len"))
        return SG_IS_NUMBER | SG_IS_INFERRED;
    if (is_member(node, "string", "byte find"))
        return SG_IS_NUMBER | SG_IS_NIL | SG_IS_INFERRED;
    if (is_member(node, "string", "char format gsub lower rep reverse sub upper") ||
        is_member(node, "table", "concat") || is_global(node, "tostring type"))
        return SG_IS_STRING | SG_IS_INFERRED;
    return is_member(node, "table", "remove unpack") ? entry_types(in) : UNKNOWN;
}

static void infer_name(inference *in, sg_node *node)
{
    static const unsigned of_type[] = {SG_IS_NUMBER, SG_IS_BOOLEAN, SG_IS_STRING, SG_IS_TABLE};
    const sg_node *parent = node->parent;
    if (node->kind == SG_NODE_VARIABLE) {
        const sg_name *name = &in->tree->names[node->value];
        node->results = of_type[name->type];
        node->types =
            name->function ? SG_IS_FUNCTION : node->results | (name->is_optional ? SG_IS_NIL : 0);
        if (is_list_variable(node))
            widen(in, &in->built, SG_IS_NUMBER);
        return;
    }
    node->types = UNKNOWN;
    node->results = library_results(in, node);
    /* A library that is passed on is a table like any other, and table.insert fills tables. */
    bool is_indexed = parent && parent->kind == SG_NODE_INDEX && parent->first == node;
    if (is_global(node, "table")
            ? !is_indexed || !is_member(parent, "table", "concat remove sort unpack")
            : is_global(node, LIBRARIES) && !is_indexed)
        widen(in, &in->stored, UNKNOWN);
}

static void let_escape(inference *in, sg_node *function)
{
    if (function && !function->escapes)
        function->escapes = in->widened = true;
}

/* A local gets a value of these types: that of the node, if there is one. */
static void receive(inference *in, sg_node *local, const sg_node *value, unsigned types)
{
    sg_node *definition = value ? value->definition : NULL;
    if (types & SG_IS_FUNCTION) {
        widen(in, &local->results, value ? value->results : UNKNOWN);
        if (!(local->types & SG_IS_FUNCTION)) {
            local->definition = definition;
        } else if (local->definition != definition) {
            let_escape(in, local->definition);
            let_escape(in, definition);
            local->definition = NULL;
        }
    }
    widen(in, &local->types, types);
}

/* The values of an assignment go to its targets, or the arguments of a call to its parameters. */
static void pass_values(inference *in, sg_node *target, const sg_node *value)
{
    for (unsigned later = SG_IS_NIL; target || value;) {
        sg_node *local = target && target->kind == SG_NODE_LOCAL ? target->declaration : target;
        unsigned types = value ? value->types : later;
        if (local && local->kind == SG_NODE_DECLARATION) {
            receive(in, local, value, types);
        } else {
            widen(in, &in->stored, target ? types : 0);
            let_escape(in, value ? value->definition : NULL);
        }
        later = value ? later_types(in, value) : later;
        value = value ? value->next : NULL;
        target = target ? target->next : NULL;
    }
}

static bool is_in_assignment(const sg_node *node)
{
    return node->parent && node->parent->kind == SG_NODE_LIST &&
           node->parent->parent->kind == SG_NODE_ASSIGN;
}

static void infer_loop(inference *in, const sg_node *node)
{
    const sg_node *source = node->first->next->first;
    bool lists = source->kind == SG_NODE_CALL && is_global(source->first, "ipairs");
    unsigned types = !node->value || lists ? SG_IS_NUMBER : UNKNOWN;
    for (sg_node *local = node->first->first; local; local = local->next) {
        receive(in, local, NULL, types);
        types = lists ? entry_types(in) : UNKNOWN;
    }
}

static void infer_function(inference *in, sg_node *node)
{
    const sg_node *last = node->first->next->first;
    while (last && last->next)
        last = last->next;
    node->types = SG_IS_FUNCTION;
    node->definition = node;
    widen(in, &node->results, last && last->kind == SG_NODE_RETURN ? 0 : SG_IS_NIL);
    for (sg_node *local = node->first->first; node->escapes && local; local = local->next)
        receive(in, local, NULL, UNKNOWN);
}

static unsigned infer_operation(const sg_node *node)
{
    unsigned left = node->first->types, right = node->first->next ? node->first->next->types : 0;
    unsigned false_ones = SG_IS_NIL | SG_IS_FALSE;
    if (node->kind == SG_NODE_AND)
        return (left & (false_ones | SG_IS_INFERRED)) | right;
    if (node->kind == SG_NODE_OR)
        return (left & ~false_ones) | right;
    if (node->kind == SG_NODE_NOT ||
        (node->kind >= SG_NODE_EQUAL && node->kind <= SG_NODE_AT_LEAST))
        return SG_IS_BOOLEAN;
    if (node->kind == SG_NODE_CONCATENATE)
        return SG_IS_STRING;
    unsigned quotient = SG_IS_NUMBER | SG_IS_QUOTIENT;
    bool keeps =
        node->kind == SG_NODE_NEGATE || (node->kind >= SG_NODE_ADD && node->kind <= SG_NODE_MODULO);
    return node->kind == SG_NODE_DIVIDE || (keeps && (left == quotient || right == quotient))
               ? quotient
               : SG_IS_NUMBER;
}

static void infer(inference *in, sg_node *node)
{
    static const unsigned of_leaf[] = {
        [SG_NODE_INTEGER] = SG_IS_NUMBER,  [SG_NODE_BOOLEAN] = SG_IS_BOOLEAN,
        [SG_NODE_HELPER] = SG_IS_FUNCTION, [SG_NODE_FLOAT] = SG_IS_NUMBER,
        [SG_NODE_STRING] = SG_IS_STRING,   [SG_NODE_NIL] = SG_IS_NIL,
        [SG_NODE_DOTS] = UNKNOWN};
    const sg_node *first = node->first;
    if (node->kind < SG_NODE_FUNCTION)
        node->results = node->kind == SG_NODE_HELPER ? SG_IS_NUMBER : UNKNOWN;
    switch (node->kind) {
    case SG_NODE_VARIABLE:
    case SG_NODE_GLOBAL:
        infer_name(in, node);
        break;
    case SG_NODE_LOCAL:
        node->types = so_far(in, node->declaration->types | SG_IS_INFERRED);
        node->results = so_far(in, node->declaration->results);
        node->definition = node->declaration->definition;
        break;
    case SG_NODE_INDEX:
        node->types = is_list_variable(first) ? so_far(in, SG_IS_NUMBER | in->stored)
                      : first->types & SG_IS_STRING && !is_only(first->next, SG_IS_NUMBER)
                          ? UNKNOWN
                          : entry_types(in);
        node->results = library_results(in, node);
        break;
    case SG_NODE_CALL:
        node->types = first->results;
        if (first->types & SG_IS_FUNCTION)
            pass_values(in, first->definition ? first->definition->first->first : NULL,
                        first->next);
        break;
    case SG_NODE_TABLE:
        node->types = SG_IS_TABLE;
        for (; first; first = first->next)
            widen(in, &in->built,
                  first->kind == SG_NODE_FIELD ? first->first->next->types
                                               : first->types | later_types(in, first));
        break;
    case SG_NODE_FUNCTION:
        infer_function(in, node);
        break;
    case SG_NODE_FOR:
        infer_loop(in, node);
        break;
    case SG_NODE_ASSIGN:
        pass_values(in, first->first, first->next->first);
        break;
    case SG_NODE_RETURN:
        widen(in, &node->function->results, first ? first->types : SG_IS_NIL);
        break;
    default:
        if (node->kind <= SG_NODE_DIVIDE)
            node->types = node->kind <= SG_NODE_DOTS ? of_leaf[node->kind] : infer_operation(node);
    }
    if (node->kind != SG_NODE_DECLARATION && !is_in_assignment(node) && node->parent &&
        node->parent->kind != SG_NODE_CALL)
        let_escape(in, node->definition);
}

/* Sets `function` and `role`, given those of the parent. */
static void place(sg_node *node)
{
    sg_node *parent = node->parent;
    bool is_first = parent->first == node;
    node->function = parent->kind == SG_NODE_FUNCTION ? parent : parent->function;
    if (parent->kind == SG_NODE_AND)
        node->role = is_first || parent->role == SG_AS_CONDITION ? SG_AS_CONDITION : SG_AS_VALUE;
    else if (parent->kind == SG_NODE_OR)
        node->role = is_first && parent->role == SG_AS_VALUE ? SG_AS_ALTERNATIVE : parent->role;
    else if (parent->kind == SG_NODE_NOT ||
             (parent->kind == SG_NODE_BRANCH && node->kind != SG_NODE_BLOCK) ||
             (parent->kind == SG_NODE_CALL && is_global(parent->first, "assert") &&
              parent->first->next == node))
        node->role = SG_AS_CONDITION;
}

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
    if (is_search(node) || (node->role == SG_AS_ALTERNATIVE && is_look_up(node)))
        return SG_IS_ANY;
    return SG_IS_BOOLEAN | (node->kind == SG_NODE_INDEX && is_look_up(node) ? SG_IS_NIL : 0);
}

sg_status sg_refuse_condition(const sg_node *node, unsigned type, sg_error *error)
{
    const sg_node *parent = node->parent;
    const char *advice = ", with ==";
    if (parent && parent->kind == SG_NODE_NOT && !parent->function)
        advice = " in parentheses, as in not (a == b)";
    else if (parent && parent->kind == SG_NODE_OR && node->kind <= SG_NODE_STRING &&
             !node->function)
        advice = " on each side of 'or', as in a == 1 or a == 2";
    else if (node->kind == SG_NODE_CALL && node->first->definition)
        advice = ", and return one in every case";
    else if (node->types & SG_IS_NIL)
        advice = ", such as a ~= 0 or a ~= nil";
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

static bool may_be_nil(const sg_node *side, const sg_node *other, unsigned others)
{
    if (side->kind == SG_NODE_NIL)
        return other->types & (SG_IS_NIL | SG_IS_INFERRED);
    if (others & SG_IS_BOOLEAN)
        return other->kind == SG_NODE_BOOLEAN && other->value;
    return side->kind != SG_NODE_CALL || is_look_up(side);
}

static bool are_comparable(const sg_node *node, unsigned left, unsigned right)
{
    const sg_node *a = node->first, *b = a->next;
    return left == right || (left | right) == SG_IS_BOOLEAN ||
           (left == SG_IS_NIL && may_be_nil(a, b, right)) ||
           (right == SG_IS_NIL && may_be_nil(b, a, left));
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
    sg_buffer list = {0};
    for (const char *const *word = words; *word; word++)
        sg_buffer_print(&list, "%s'%s'", word == words ? "" : word[1] ? ", " : " or ", *word);
    sg_error_set(error, "%.*s%s is never %.*s%s here; it is %s", SG_QUOTE(variable),
                 SG_QUOTE(literal), sg_buffer_text(&list));
    sg_buffer_release(&list);
    return SG_BAD_INPUT;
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
        if (sg_token_is((sg_token){SG_TOKEN_WORD, name, (int)strnlen(name, 60)}, known[i][0]))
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
    sg_buffer list = {0};
    for (int i = 0, own = tree->name_count; i < own || sg_helpers[i - own].name; i++)
        if (i >= own || !tree->names[i].refusal) {
            const char *known = i < own ? tree->names[i].name : sg_helpers[i - own].name;
            sg_spelling_offer(&spelling, known);
            sg_buffer_print(&list, "%s%s", list.size > 0 ? ", " : "", known);
        }
    if (spelling.nearest && spelling.distance < strlen(name))
        sg_error_set(error, "unknown name '%s'; did you mean '%s'?", name, spelling.nearest);
    else
        sg_error_set(error, "unknown name '%s'; the names here are %s", name,
                     sg_buffer_text(&list));
    sg_buffer_release(&list);
    return SG_BAD_INPUT;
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
    return called->kind != SG_NODE_HELPER || gives_several(last)
               ? SG_OK
               : sg_helper_takes(&sg_helpers[called->value], count, error);
}

static sg_status judge_operands(const sg_node *node, sg_error *error)
{
    for (const sg_node *operand = node->first; operand; operand = operand->next)
        if (operand->types & SG_IS_BOOLEAN && is_only(operand, SG_IS_BOOLEAN))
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
    if (node->role == SG_AS_VALUE || is_only(node, fit_for_condition(node)))
        return SG_OK;
    node->is_guarded = node->parent != NULL;
    return sg_guard_condition(node, node->types, error);
}

/* An assignment would change what a variable or a helper is, so each is then a local of which
 * nothing is known. */
static void forget_assigned(inference *in)
{
    const sg_tree *tree = in->tree;
    sg_node *unknown = tree->root + 1;
    *unknown = (sg_node){SG_NODE_DECLARATION, .text = "", .types = UNKNOWN, .results = UNKNOWN};
    uint64_t assigned[2] = {0};
    for (int sweep = 0; sweep < 2; sweep++)
        for (sg_node *node = tree->nodes; node <= tree->root; node++) {
            if (node->kind != SG_NODE_VARIABLE && node->kind != SG_NODE_HELPER)
                continue;
            uint64_t *set = &assigned[node->kind == SG_NODE_HELPER];
            if (is_in_assignment(node) && node->parent->next)
                *set |= UINT64_C(1) << node->value;
            if (sweep == 1 && *set >> node->value & 1) {
                node->kind = SG_NODE_LOCAL;
                node->declaration = unknown;
                in->built |= SG_IS_NUMBER;
            }
        }
}

sg_status sg_tree_check(sg_tree *tree, sg_type wanted, sg_error *error)
{
    sg_node *root = tree->root;
    inference in = {tree, .widened = true};
    forget_assigned(&in);
    root->role = wanted == SG_TYPE_BOOLEAN ? SG_AS_CONDITION : SG_AS_VALUE;
    for (sg_node *node = root; node > tree->nodes;)
        place(--node);
    for (; in.widened; in.passes++) {
        in.widened = false;
        for (sg_node *node = tree->nodes; node <= root; node++)
            infer(&in, node);
    }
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
