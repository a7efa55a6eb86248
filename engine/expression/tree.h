/* The language of claims, ranges and formulas: an expression of Lua 5.4, without `^`, as a tree.
 *
 * sg_tree_parse builds the tree and resolves its names. sg_tree_check (types.h) gives each node its
 * types. sg_tree_evaluate (evaluate.h) computes with integers and conditions; engine/script runs
 * all the rest. Messages do not say where the text came from: prefix them. */
#pragma once

#include "engine/base/arena.h"

#include <stdbool.h>

enum { SG_MAX_NAMES = 64 };

typedef enum { SG_TYPE_INTEGER, SG_TYPE_BOOLEAN, SG_TYPE_STRING, SG_TYPE_LIST } sg_type;

typedef struct {
    int64_t integer;     /* or 0 and 1 for a boolean */
    const char *text;    /* a string of `length` bytes */
    const int64_t *list; /* `length` integers; Lua counts them from 1 */
    uint64_t length;
    bool is_nil; /* an optional variable has no value this time */
} sg_value;

/* `arguments` is one string, with a terminator, or else the integers given, lists being spread. A
 * failure ends the evaluation with the same status. */
typedef sg_status sg_function(void *context, const sg_value *arguments, int64_t *result,
                              sg_error *);

/* A variable or function that the caller provides. It hides a helper that is spelt the same. */
typedef struct {
    const char *name;
    sg_type type;          /* of the variable; for a function, an integer or a boolean */
    sg_function *function; /* NULL for a variable */
    void *context;
    const char *refusal;      /* if set, the name cannot be used here, and this says why */
    const char *const *words; /* if set, all that a string variable can be, up to a NULL */
    bool is_optional;         /* the variable may be nil */
} sg_name;

/* After each kind: its `value`, or its children in order. Parentheses leave no node. */
typedef enum {
    SG_NODE_INTEGER,  /* value */
    SG_NODE_BOOLEAN,  /* value: 0 or 1 */
    SG_NODE_VARIABLE, /* value: its place among the names; it may be a function */
    SG_NODE_HELPER,   /* value: its place in sg_helpers */
    SG_NODE_GLOBAL,   /* any other free name: of Lua's library, refused, or unknown */
    SG_NODE_LOCAL,    /* see `declaration` */
    SG_NODE_FLOAT,    /* any numeral that is not an integer below 2^63 */
    SG_NODE_STRING,   /* with its quotes, or the bare key in a.key, a:key() and {key = a} */
    SG_NODE_NIL,
    SG_NODE_DOTS,

    /* One operand. */
    SG_NODE_NOT,
    SG_NODE_NEGATE,
    SG_NODE_COMPLEMENT,
    SG_NODE_LENGTH,

    /* Two operands. value: the offset of the operator in the text. */
    SG_NODE_OR,
    SG_NODE_AND,
    SG_NODE_EQUAL,
    SG_NODE_UNEQUAL,
    SG_NODE_LESS,
    SG_NODE_AT_MOST,
    SG_NODE_GREATER,
    SG_NODE_AT_LEAST,
    SG_NODE_BIT_OR,
    SG_NODE_BIT_XOR,
    SG_NODE_BIT_AND,
    SG_NODE_SHIFT_LEFT,
    SG_NODE_SHIFT_RIGHT,
    SG_NODE_CONCATENATE,
    SG_NODE_ADD,
    SG_NODE_SUBTRACT,
    SG_NODE_MULTIPLY,
    SG_NODE_MODULO,
    SG_NODE_FLOOR_DIVIDE,
    SG_NODE_DIVIDE,

    SG_NODE_INDEX,    /* table, key */
    SG_NODE_CALL,     /* function, arguments; in a:f(b) the function is the index a:f */
    SG_NODE_TABLE,    /* items and fields */
    SG_NODE_FIELD,    /* key, item */
    SG_NODE_FUNCTION, /* a list of declarations, block */

    /* Only inside functions. */
    SG_NODE_DECLARATION, /* of a local name */
    SG_NODE_LIST,        /* its members */
    SG_NODE_BLOCK,       /* statements, of which a call is one; break, goto and labels are leaves */
    SG_NODE_JUMP,
    SG_NODE_ASSIGN, /* a list of targets or declarations, a list of values */
    SG_NODE_RETURN, /* values */
    SG_NODE_BRANCH, /* if, while or repeat: its conditions and blocks as written */
    SG_NODE_FOR,    /* a list of declarations, a list of values, block. value: 1 if it has `in` */
} sg_node_kind;

typedef struct sg_node sg_node;
struct sg_node {
    sg_node_kind kind;
    int length;
    const char *text; /* its span in the tree's text, without parentheses round the whole */
    int64_t value;
    sg_node *first, *next, *parent; /* its first child, and its next sibling */
    sg_node *declaration;           /* of a local; of a declaration, the one before it in scope */

    /* Set by sg_tree_check. */
    sg_node *function;   /* the innermost one round it */
    sg_node *definition; /* the one function or table that it can be, if that is known */
    bool escapes;        /* it may be called or changed where its definition is not known */
    unsigned types;
    unsigned results; /* the types that calling it may give */
    enum { SG_AS_VALUE, SG_AS_CONDITION, SG_AS_ALTERNATIVE } role;
    bool is_guarded; /* its types leave a doubt, which whoever evaluates it must settle */
};

/* The arguments for '%.*s%s', which quotes a node. */
#define SG_QUOTE(node) \
    (node)->length > 60 ? 57 : (node)->length, (node)->text, (node)->length > 60 ? "..." : ""

typedef struct {
    /* Given by the caller, and to last as long as the tree. */
    const char *text;
    const sg_name *names;
    int name_count;
    /* As among a game's arguments: 1e3 and 2^10 are integers and there are no other numerals, --
     * starts no comment, a variable may be spelt like a keyword, and it hides no helper. */
    bool is_argument;

    /* Each node comes after its children. Chains such as a + b + ... make a tree as deep as its
     * text is long, so walk this array rather than recurse, unless the tree is native. */
    sg_node *nodes, *root;
    uint64_t used; /* bit i: the text mentions name i */
} sg_tree;

/* Lua alone finds a few faults, such as a bad escape in a string or a break outside a loop. */
sg_status sg_tree_parse(sg_tree *tree, sg_arena *arena, sg_error *error);

bool sg_node_is(const sg_node *node, const char *words);
