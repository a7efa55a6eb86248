/* Recursive descent on the grammar in section 9 of Lua 5.4's manual. After a fault the text seems
 * to end, so that no caller has to test for one. */
#include "engine/expression/tree.h"

#include "engine/base/integer.h"
#include "engine/base/number.h"
#include "engine/expression/helpers.h"
#include "engine/expression/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 100000, DEEPEST = 200, MOST_LOCALS = 1000, UNARY_RANK = 11 };

#define KEYWORDS                                                                                 \
    "and break do else elseif end false for function goto if in local nil not or repeat return " \
    "then true until while"

typedef struct {
    sg_tree *tree;
    sg_token token;
    const char *end; /* of the token before */
    sg_node *free, *scope, spare;
    int depth;
    sg_status status;
    sg_error *error;
} parser;

typedef struct {
    sg_node *first, *last;
} siblings;

#define REFUSE(p, ...)                                                    \
    do {                                                                  \
        if ((p)->status == SG_OK)                                         \
            (p)->status = sg_fail((p)->error, SG_BAD_INPUT, __VA_ARGS__); \
        (p)->token = (sg_token){SG_TOKEN_END, (p)->token.text, 0};        \
    } while (0)

#define SPELT(token) (int)sg_min((uint64_t)(token).length, 60), (token).text

bool sg_node_is(const sg_node *node, const char *words)
{
    return sg_token_is((sg_token){SG_TOKEN_WORD, node->text, node->length}, words);
}

static void refuse_foreign_symbol(parser *p)
{
    static const char *const foreign[][2] = {
        {"^", "write xor(a, b) for the nim-sum, or pow(a, b) for a power"},
        {"!= <> ≠", "write ~= for 'is not equal to'"},
        {"=== <=> <-> ⇔ ≡", "write == to compare"},
        {"&& ∧", "write 'and'"},
        {"|| ∨", "write 'or'"},
        {"! ¬", "write 'not'"},
        {"**", "write pow(a, b)"},
        {"⊕", "write xor(a, b)"},
        {"=< ≤", "write <="},
        {"≥", "write >="},
        {"=> -> ⇒", "write >= to compare, or 'not (A) or B' for an implication"},
        {"?", "write 'CONDITION and A or B' to choose between two numbers"},
        {"−", "write - as the keyboard has it"},
        {"× ·", "write *"},
        {"--", "write a - (-b), or put a space after it to start a comment"},
        {"_ENV __condition __compare", "choose another name"},
    };
    for (size_t i = 0; i < SG_COUNT_OF(foreign); i++)
        if (sg_token_is(p->token, foreign[i][0]))
            REFUSE(p, "'%.*s' cannot be used: %s", SPELT(p->token), foreign[i][1]);
}

static sg_token token_at(const sg_tree *tree, const char *at)
{
    at += strspn(at, " \t\r\n\f\v");
    if (tree->is_argument && *at == '-')
        return (sg_token){SG_TOKEN_SYMBOL, at, 1};
    sg_token token = sg_token_at(at);
    const char *end = token.text + token.length;
    if (tree->is_argument && token.kind == SG_TOKEN_NUMBER && *end == '^' &&
        isdigit((unsigned char)end[1]))
        token.length += 1 + sg_token_at(end + 1).length;
    return token;
}

static sg_token peek(const parser *p)
{
    return token_at(p->tree, p->token.text + p->token.length);
}

static void advance(parser *p)
{
    if (p->status != SG_OK)
        return;
    p->end = p->token.text + p->token.length;
    p->token = peek(p);
    refuse_foreign_symbol(p);
}

static bool take(parser *p, const char *words)
{
    bool taken = sg_token_is(p->token, words);
    if (taken)
        advance(p);
    return taken;
}

static void refuse_missing(parser *p, const char *what)
{
    if (p->token.kind == SG_TOKEN_END)
        REFUSE(p, "%s is missing at the end", what);
    REFUSE(p, "%s is missing before '%.*s'", what, SPELT(p->token));
}

/* Steps over a quoted symbol, such as "')'". Without one, the text must end. */
static void expect(parser *p, const char *quoted)
{
    static const char *const mistakes[][2] = {
        {"=", "write == to compare"},        {"mod", "write a % b for the remainder"},
        {"xor", "write xor(a, b)"},          {"iff", "write (A) == (B)"},
        {"implies", "write 'not (A) or B'"}, {", ;", "join conditions with 'and'"},
        {"(", "write a product with *"},     {")", "the parentheses do not match"},
    };
    if (quoted ? (size_t)p->token.length + 2 == strlen(quoted) &&
                     memcmp(quoted + 1, p->token.text, (size_t)p->token.length) == 0
               : p->token.kind == SG_TOKEN_END) {
        advance(p);
        return;
    }
    bool may_advise = !quoted || strstr("')' ']' '}' 'then' 'do'", quoted);
    for (size_t i = 0; may_advise && i < SG_COUNT_OF(mistakes); i++)
        if (sg_token_is(p->token, mistakes[i][0]))
            REFUSE(p, "'%.*s' cannot stand here: %s", SPELT(p->token), mistakes[i][1]);
    refuse_missing(p, quoted ? quoted : "an operator");
}

/* A node from `start` to the end of the last token taken. */
static sg_node *make(parser *p, sg_node_kind kind, const char *start, sg_node *first)
{
    if (p->status != SG_OK)
        return &p->spare;
    sg_node *node = p->free++;
    *node = (sg_node){kind, p->end > start ? (int)(p->end - start) : 0, start, .first = first};
    for (; first; first = first->next)
        first->parent = node;
    return node;
}

static sg_node *pair(parser *p, sg_node_kind kind, const char *start, sg_node *left, sg_node *right)
{
    left->next = right;
    return make(p, kind, start, left);
}

static sg_node *leaf(parser *p, sg_node_kind kind, int64_t value)
{
    const char *start = p->token.text;
    advance(p);
    sg_node *node = make(p, kind, start, NULL);
    node->value = value;
    return node;
}

static void append(siblings *list, sg_node *node)
{
    *(list->last ? &list->last->next : &list->first) = node;
    list->last = node;
}

static bool is_name(sg_token token)
{
    return token.kind == SG_TOKEN_WORD && !sg_token_is(token, KEYWORDS);
}

static sg_node *word(parser *p, sg_node_kind kind)
{
    if (!is_name(p->token))
        refuse_missing(p, "a name");
    return leaf(p, kind, 0);
}

/* Brings declarations into scope. Their `value` counts those in scope. */
static void declare(parser *p, sg_node *first)
{
    for (; first && p->status == SG_OK; first = first->next) {
        first->declaration = p->scope;
        first->value = p->scope ? p->scope->value + 1 : 1;
        p->scope = first;
        if (first->value > MOST_LOCALS)
            REFUSE(p, "an expression may have %d local names at once", MOST_LOCALS);
    }
}

static int find_variable(const parser *p)
{
    for (int i = 0; i < p->tree->name_count; i++)
        if (sg_token_is(p->token, p->tree->names[i].name))
            return i;
    return -1;
}

static sg_node *parse_name(parser *p)
{
    for (sg_node *local = p->scope; local; local = local->declaration)
        if (local->length == p->token.length &&
            memcmp(local->text, p->token.text, (size_t)local->length) == 0) {
            sg_node *node = leaf(p, SG_NODE_LOCAL, 0);
            node->declaration = local;
            return node;
        }
    int variable = find_variable(p);
    bool hides = variable >= 0 && !(p->tree->is_argument && sg_token_is(peek(p), "("));
    for (int i = 0; !hides && sg_helpers[i].name; i++)
        if (sg_token_is(p->token, sg_helpers[i].name))
            return leaf(p, SG_NODE_HELPER, i);
    if (variable < 0 || p->tree->names[variable].refusal)
        return leaf(p, SG_NODE_GLOBAL, 0);
    p->tree->used |= UINT64_C(1) << variable;
    return leaf(p, SG_NODE_VARIABLE, variable);
}

static sg_node *parse_number(parser *p)
{
    sg_token token = p->token;
    const char *end = token.text + token.length;
    int64_t value = 0;
    if (p->tree->is_argument) {
        p->status = sg_parse_integer(token.text, (size_t)token.length, &value, p->error);
        if (p->status != SG_OK)
            p->token = (sg_token){SG_TOKEN_END, end, 0};
        return leaf(p, SG_NODE_INTEGER, value);
    }
    char *stop;
    uint64_t whole = strtoull(token.text, &stop, (token.text[1] | ' ') == 'x' ? 16 : 10);
    if (stop == end && whole <= INT64_MAX)
        return leaf(p, SG_NODE_INTEGER, (int64_t)whole);
    (void)strtod(token.text, &stop);
    if (stop != end)
        REFUSE(p, "'%.*s' is not a number: write a product with *, as in 2*n", SPELT(token));
    return leaf(p, SG_NODE_FLOAT, 0);
}

static void descend(parser *p)
{
    if (++p->depth > DEEPEST)
        REFUSE(p, "the expression is nested too deeply");
}

/* NOLINTBEGIN(misc-no-recursion): the grammar is recursive, and DEEPEST bounds it. */
static sg_node *parse(parser *p, int above);
static sg_node *parse_block(parser *p);

static sg_node *parse_values(parser *p)
{
    siblings values = {0};
    do
        append(&values, parse(p, 0));
    while (take(p, ","));
    return values.first;
}

/* The block, in which the declarations are in scope, and its `end`. */
static sg_node *parse_body(parser *p, sg_node *declarations)
{
    sg_node *outer = p->scope;
    declare(p, declarations);
    sg_node *block = parse_block(p);
    p->scope = outer;
    expect(p, "'end'");
    return block;
}

static sg_node *parse_function(parser *p, const char *start, bool is_method)
{
    siblings names = {0};
    if (is_method) {
        append(&names, make(p, SG_NODE_DECLARATION, start, NULL));
        names.last->text = "self";
        names.last->length = (int)strlen("self");
    }
    const char *open = p->token.text;
    expect(p, "'('");
    for (bool more = !sg_token_is(p->token, ")"); more && !take(p, "..."); more = take(p, ","))
        append(&names, word(p, SG_NODE_DECLARATION));
    expect(p, "')'");
    sg_node *list = make(p, SG_NODE_LIST, open, names.first);
    return pair(p, SG_NODE_FUNCTION, start, list, parse_body(p, names.first));
}

static sg_node *parse_table(parser *p)
{
    const char *start = p->token.text;
    siblings items = {0};
    advance(p);
    for (bool more = true; more && !sg_token_is(p->token, "}"); more = take(p, ", ;")) {
        const char *field = p->token.text;
        sg_node *key = NULL;
        if (take(p, "[")) {
            key = parse(p, 0);
            expect(p, "']'");
        } else if (is_name(p->token) && sg_token_is(peek(p), "=")) {
            key = word(p, SG_NODE_STRING);
        }
        if (key)
            expect(p, "'='");
        sg_node *item = parse(p, 0);
        append(&items, key ? pair(p, SG_NODE_FIELD, field, key, item) : item);
    }
    expect(p, "'}'");
    return make(p, SG_NODE_TABLE, start, items.first);
}

static sg_node *parse_arguments(parser *p)
{
    if (p->token.kind == SG_TOKEN_STRING)
        return leaf(p, SG_NODE_STRING, 0);
    if (sg_token_is(p->token, "{"))
        return parse_table(p);
    expect(p, "'('");
    sg_node *arguments = sg_token_is(p->token, ")") ? NULL : parse_values(p);
    expect(p, "')'");
    return arguments;
}

/* A name or parentheses, with any indices and calls. */
static sg_node *parse_suffixed(parser *p)
{
    const char *start = p->token.text;
    sg_node *node;
    if (take(p, "(")) {
        node = parse(p, 0);
        expect(p, "')'");
    } else {
        if (!is_name(p->token))
            refuse_missing(p, "a number or a name");
        node = parse_name(p);
    }
    for (;;) {
        bool is_method = sg_token_is(p->token, ":");
        if (take(p, "[")) {
            sg_node *key = parse(p, 0);
            expect(p, "']'");
            node = pair(p, SG_NODE_INDEX, start, node, key);
        } else if (take(p, ". :")) {
            node = pair(p, SG_NODE_INDEX, start, node, word(p, SG_NODE_STRING));
        } else if (sg_token_is(p->token, "( {") || p->token.kind == SG_TOKEN_STRING) {
            node = pair(p, SG_NODE_CALL, start, node, parse_arguments(p));
        } else {
            return node;
        }
        if (is_method)
            node = pair(p, SG_NODE_CALL, start, node, parse_arguments(p));
    }
}

static sg_node *parse_operand(parser *p)
{
    static const char *const unary[] = {"not", "-", "~", "#"};
    const char *start = p->token.text;
    if (p->tree->is_argument && sg_token_is(p->token, KEYWORDS) && find_variable(p) >= 0)
        return parse_name(p);
    if (sg_token_is(p->token, "if"))
        REFUSE(p, "an expression has no 'if': write 'CONDITION and A or B' to choose between two "
                  "numbers, or 'not (A) or B' for an implication");
    if (sg_token_is(p->token, "|"))
        REFUSE(p, "write abs(a) for an absolute value");
    for (unsigned i = 0; i < SG_COUNT_OF(unary); i++)
        if (take(p, unary[i]))
            return make(p, SG_NODE_NOT + i, start, parse(p, UNARY_RANK));
    if (p->token.kind == SG_TOKEN_NUMBER)
        return parse_number(p);
    if (p->token.kind == SG_TOKEN_STRING)
        return leaf(p, SG_NODE_STRING, 0);
    if (sg_token_is(p->token, "true false"))
        return leaf(p, SG_NODE_BOOLEAN, *start == 't');
    if (sg_token_is(p->token, "nil ..."))
        return leaf(p, *start == 'n' ? SG_NODE_NIL : SG_NODE_DOTS, 0);
    if (take(p, "function"))
        return parse_function(p, start, false);
    return sg_token_is(p->token, "{") ? parse_table(p) : parse_suffixed(p);
}

/* An expression whose operators bind more tightly than `above`. */
static sg_node *parse(parser *p, int above)
{
    /* In the order of their kinds. */
    static const struct {
        const char *symbol;
        int rank;
    } binary[] = {{"or", 1}, {"and", 2}, {"==", 3}, {"~=", 3}, {"<", 3},   {"<=", 3}, {">", 3},
                  {">=", 3}, {"|", 4},   {"~", 5},  {"&", 6},  {"<<", 7},  {">>", 7}, {"..", 8},
                  {"+", 9},  {"-", 9},   {"*", 10}, {"%", 10}, {"//", 10}, {"/", 10}};
    const char *start = p->token.text;
    descend(p);
    sg_node *node = parse_operand(p);
    for (;;) {
        unsigned i = 0;
        while (i < SG_COUNT_OF(binary) && !sg_token_is(p->token, binary[i].symbol))
            i++;
        if (i == SG_COUNT_OF(binary) || binary[i].rank <= above)
            break;
        sg_node_kind kind = SG_NODE_OR + i;
        int64_t offset = p->token.text - p->tree->text;
        advance(p);
        node = pair(p, kind, start, node, parse(p, binary[i].rank - (kind == SG_NODE_CONCATENATE)));
        node->value = offset;
    }
    p->depth--;
    return node;
}

static sg_node *parse_declarations(parser *p)
{
    const char *start = p->token.text;
    siblings names = {0};
    do {
        append(&names, word(p, SG_NODE_DECLARATION));
        if (take(p, "<")) {
            advance(p);
            expect(p, "'>'");
        }
    } while (take(p, ","));
    return make(p, SG_NODE_LIST, start, names.first);
}

static sg_node *assign(parser *p, const char *start, sg_node *targets, sg_node *values)
{
    return pair(p, SG_NODE_ASSIGN, start, targets,
                make(p, SG_NODE_LIST, values ? values->text : p->end, values));
}

static sg_node *parse_local(parser *p, const char *start)
{
    bool is_function = take(p, "function");
    sg_node *names = parse_declarations(p);
    sg_node *values = !is_function && take(p, "=") ? parse_values(p) : NULL;
    declare(p, names->first);
    return assign(p, start, names, is_function ? parse_function(p, start, false) : values);
}

static sg_node *parse_definition(parser *p, const char *start)
{
    const char *name = p->token.text;
    sg_node *target = parse_name(p);
    while (sg_token_is(p->token, ". :")) {
        advance(p);
        target = pair(p, SG_NODE_INDEX, name, target, word(p, SG_NODE_STRING));
    }
    bool is_method = memchr(target->text, ':', (size_t)target->length) != NULL;
    sg_node *targets = make(p, SG_NODE_LIST, name, target);
    return assign(p, start, targets, parse_function(p, start, is_method));
}

static sg_node *parse_for(parser *p, const char *start)
{
    sg_node *names = parse_declarations(p);
    bool has_in = take(p, "in");
    if (!has_in)
        expect(p, "'='");
    const char *first = p->token.text;
    sg_node *values = make(p, SG_NODE_LIST, first, parse_values(p));
    if (!has_in && p->status == SG_OK && !values->first->next)
        refuse_missing(p, "','");
    expect(p, "'do'");
    values->next = parse_body(p, names->first);
    sg_node *loop = pair(p, SG_NODE_FOR, start, names, values);
    loop->value = has_in;
    return loop;
}

/* `start` is the word if, while or repeat, already taken. */
static sg_node *parse_branch(parser *p, const char *start)
{
    sg_node *outer = p->scope;
    siblings parts = {0};
    if (*start == 'r') {
        append(&parts, parse_block(p));
        expect(p, "'until'");
        append(&parts, parse(p, 0));
        p->scope = outer;
        return make(p, SG_NODE_BRANCH, start, parts.first);
    }
    do {
        append(&parts, parse(p, 0));
        expect(p, *start == 'i' ? "'then'" : "'do'");
        append(&parts, parse_block(p));
        p->scope = outer;
    } while (*start == 'i' && take(p, "elseif"));
    if (*start == 'i' && take(p, "else"))
        append(&parts, parse_body(p, NULL));
    else
        expect(p, "'end'");
    return make(p, SG_NODE_BRANCH, start, parts.first);
}

static bool ends_block(sg_token token)
{
    return token.kind == SG_TOKEN_END || sg_token_is(token, "end else elseif until");
}

static sg_node *parse_statement(parser *p)
{
    const char *start = p->token.text;
    if (take(p, "if while repeat"))
        return parse_branch(p, start);
    if (take(p, "for"))
        return parse_for(p, start);
    if (take(p, "do"))
        return parse_body(p, NULL);
    if (take(p, "local"))
        return parse_local(p, start);
    if (take(p, "function"))
        return parse_definition(p, start);
    if (take(p, "return"))
        return make(p, SG_NODE_RETURN, start,
                    ends_block(p->token) || sg_token_is(p->token, ";") ? NULL : parse_values(p));
    if (take(p, "break goto ::")) {
        if (*start != 'b')
            advance(p);
        if (*start == ':')
            expect(p, "'::'");
        return make(p, SG_NODE_JUMP, start, NULL);
    }
    if (!is_name(p->token) && !sg_token_is(p->token, "("))
        refuse_missing(p, "a statement or 'end'");
    siblings targets = {0};
    do
        append(&targets, parse_suffixed(p));
    while (take(p, ","));
    if (targets.first == targets.last && targets.first->kind == SG_NODE_CALL)
        return targets.first;
    sg_node *list = make(p, SG_NODE_LIST, start, targets.first);
    expect(p, "'='");
    return assign(p, start, list, parse_values(p));
}

/* Its declarations stay in scope, as `until` needs. */
static sg_node *parse_block(parser *p)
{
    const char *start = p->token.text;
    siblings statements = {0};
    descend(p);
    while (!ends_block(p->token))
        if (!take(p, ";"))
            append(&statements, parse_statement(p));
    p->depth--;
    return make(p, SG_NODE_BLOCK, start, statements.first);
}
/* NOLINTEND(misc-no-recursion) */

sg_status sg_tree_parse(sg_tree *tree, sg_arena *arena, sg_error *error)
{
    if (tree->name_count > SG_MAX_NAMES || strlen(tree->text) > LONGEST_TEXT)
        return sg_fail(error, SG_BAD_INPUT, "an expression may have %d variables and %d characters",
                       SG_MAX_NAMES, LONGEST_TEXT);
    uint64_t tokens = 0;
    for (sg_token token = token_at(tree, tree->text); token.kind != SG_TOKEN_END; tokens++)
        token = token_at(tree, token.text + token.length);
    if (tokens == 0)
        return sg_fail(error, SG_BAD_INPUT, "the expression is empty");
    /* No token leads to more than the three nodes of `local`: two lists and an assignment. The
     * check needs one node after the root. */
    SG_NEW(arena, tree->nodes, 3 * tokens + 1, error);
    tree->used = 0;
    parser p = {tree, {.text = tree->text}, .free = tree->nodes, .spare.text = "", .error = error};
    advance(&p);
    sg_node *root = parse(&p, 0);
    expect(&p, NULL);
    tree->root = p.status == SG_OK ? root : NULL;
    return p.status;
}
