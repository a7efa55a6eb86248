#include "engine/game/moves.h"

#include "engine/expression/evaluate.h"
#include "engine/expression/tokens.h"
#include "engine/expression/types.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LIST = -1, MOST_ARGUMENTS = 128 };

/* The names of one move, as its texts have them and as its trees do. */
typedef struct {
    sg_moves *moves;
    sg_move *move; /* NULL where there can be no variables */
    int count;
    sg_name name[SG_MAX_NAMES];
    struct {
        sg_node_kind kind;
        int64_t value;
    } meaning[SG_MAX_NAMES];
    sg_name *final;
    sg_tree *tree; /* being written */
} scope;

static void add_name(scope *s, sg_name name, sg_node_kind kind, int64_t value)
{
    for (int i = 0; i < s->count; i++)
        if (strcmp(s->name[i].name, name.name) == 0) {
            s->name[i].refusal = "it is both a coordinate and a parameter; rename the parameter";
            return;
        }
    s->name[s->count] = name;
    s->meaning[s->count].kind = kind;
    s->meaning[s->count++].value = value;
}

static sg_status open_scope(scope *s, sg_moves *moves, sg_move *move)
{
    static const char *const letters[] = {"x", "y", "z"};
    *s = (scope){.moves = moves, .move = move};
    SG_NEW(moves->arena, s->final, (uint64_t)moves->dimensions + SG_MOST_VARIABLES, moves->error);
    for (int i = 0; i < moves->dimensions; i++) {
        s->final[i].name = i < 3 ? letters[i] : sg_moves_text(moves, "h[%d]", i + 1);
        if (i < 3)
            add_name(s, s->final[i], SG_NODE_VARIABLE, i);
    }
    if (moves->dimensions == 1)
        add_name(s, (sg_name){.name = "n"}, SG_NODE_VARIABLE, 0);
    add_name(s, (sg_name){"h", .type = SG_TYPE_LIST}, SG_NODE_VARIABLE, LIST);
    for (int i = 0; i < moves->parameters; i++)
        add_name(s, (sg_name){moves->parameter[i].name, .refusal = moves->parameter[i].refusal},
                 SG_NODE_INTEGER, moves->parameter[i].value);
    return moves->status;
}

static bool is_known(const scope *s, const sg_node *node)
{
    for (int i = 0; i < s->count; i++)
        if (sg_node_is(node, s->name[i].name))
            return true;
    return false;
}

/* An unknown name is a variable, unless it is called or indexed. */
static sg_status find_variables(scope *s, const sg_tree *tree)
{
    sg_moves *moves = s->moves;
    for (const sg_node *node = tree->nodes; s->move && node <= tree->root; node++) {
        const sg_node *parent = node->parent;
        if (node->kind != SG_NODE_GLOBAL || is_known(s, node) ||
            (parent && parent->kind >= SG_NODE_INDEX && parent->first == node))
            continue;
        if (s->move->variables == SG_MOST_VARIABLES ||
            moves->dimensions + s->move->variables >= SG_MAX_NAMES)
            return sg_fail(moves->error, SG_BAD_INPUT, "a move has at most %d variables",
                           s->move->variables);
        int place = moves->dimensions + s->move->variables;
        s->final[place].name = sg_moves_text(moves, "%.*s", node->length, node->text);
        s->move->variable[s->move->variables++] = s->final[place].name;
        add_name(s, s->final[place], SG_NODE_VARIABLE, place);
    }
    return moves->status;
}

static sg_node *emit(scope *s, const sg_node *like, sg_node_kind kind, int64_t value)
{
    sg_node *node = s->tree->root = s->tree->root ? s->tree->root + 1 : s->tree->nodes;
    *node = (sg_node){kind, like->length, like->text, value, .role = like->role};
    node->types = like->types == SG_IS_TABLE ? SG_IS_NUMBER : like->types;
    s->tree->used |= kind == SG_NODE_VARIABLE ? UINT64_C(1) << value : 0;
    return node;
}

static sg_node *emit_coordinate(scope *s, const sg_node *node)
{
    const sg_node *key = node->first->next;
    bool is_name = key->kind == SG_NODE_VARIABLE;
    int64_t place = is_name ? s->meaning[key->value].value : key->value;
    if ((is_name ? s->meaning[key->value].kind : key->kind) != SG_NODE_INTEGER || place < 1 ||
        place > s->moves->dimensions) {
        s->moves->status = sg_fail(s->moves->error, SG_BAD_INPUT,
                                   "'%.*s%s' needs a number from 1 to %d between its brackets",
                                   SG_QUOTE(node), s->moves->dimensions);
        place = 1;
    }
    return emit(s, node, SG_NODE_VARIABLE, place - 1);
}

// NOLINTNEXTLINE(misc-no-recursion): a native tree is shallow
static sg_node *rewrite(scope *s, const sg_node *node)
{
    if (node->kind == SG_NODE_VARIABLE)
        return emit(s, node, s->meaning[node->value].kind, s->meaning[node->value].value);
    if (node->kind == SG_NODE_LENGTH)
        return emit(s, node, SG_NODE_INTEGER, s->moves->dimensions);
    if (node->kind == SG_NODE_INDEX)
        return emit_coordinate(s, node);
    sg_node *first = NULL, **link = &first;
    int children = 0;
    for (const sg_node *child = node->first; child; child = child->next) {
        bool is_list = child->types == SG_IS_TABLE;
        for (int i = 0; i < (is_list ? s->moves->dimensions : 1); i++, children++) {
            *link = is_list ? emit(s, child, SG_NODE_VARIABLE, i) : rewrite(s, child);
            link = &(*link)->next;
        }
    }
    if (children > MOST_ARGUMENTS)
        s->moves->status = sg_fail(s->moves->error, SG_BAD_INPUT, "'%.*s%s' has too many arguments",
                                   SG_QUOTE(node));
    sg_node *copy = emit(s, node, node->kind, node->value);
    for (copy->first = first; first; first = first->next)
        first->parent = copy;
    return copy;
}

static sg_status read_tree(scope *s, const char *text, sg_type wanted, sg_tree *result)
{
    sg_moves *moves = s->moves;
    sg_tree tree = {text, s->name, .name_count = s->count};
    SG_TRY(sg_tree_parse(&tree, moves->arena, moves->error));
    SG_TRY(find_variables(s, &tree));
    if (s->count > tree.name_count) {
        tree.name_count = s->count;
        SG_TRY(sg_tree_parse(&tree, moves->arena, moves->error));
    }
    SG_TRY(sg_tree_check(&tree, wanted, moves->error));
    const sg_node *obstacle = sg_tree_obstacle(&tree);
    if (!obstacle && tree.root->types != (wanted == SG_TYPE_INTEGER ? SG_IS_NUMBER : SG_IS_BOOLEAN))
        obstacle = tree.root;
    if (obstacle)
        return sg_fail(moves->error, SG_BAD_INPUT,
                       "'%.*s%s' cannot be part of a declared rule, which has only integers, "
                       "conditions, their operators (// to divide) and the helpers",
                       SG_QUOTE(obstacle));
    uint64_t nodes = 0;
    for (const sg_node *node = tree.nodes; node <= tree.root; node++)
        nodes += node->types == SG_IS_TABLE ? (uint64_t)moves->dimensions : 1;
    *result = (sg_tree){text, s->final,
                        .name_count = moves->dimensions + (s->move ? s->move->variables : 0)};
    SG_NEW(moves->arena, result->nodes, nodes, moves->error);
    s->tree = result;
    rewrite(s, tree.root);
    return moves->status;
}

/* The first comma outside all brackets, or the end. */
static const char *end_of_coordinate(const char *text)
{
    sg_token token = sg_token_at(text);
    for (int depth = 0; token.kind != SG_TOKEN_END && (depth > 0 || !sg_token_is(token, ","));
         token = sg_token_after(token))
        depth += sg_token_is(token, "( [ {") - sg_token_is(token, ") ] }");
    return token.text;
}

static sg_status read_targets(scope *s, sg_move *move)
{
    sg_moves *moves = s->moves;
    int count = 1;
    for (const char *at = end_of_coordinate(move->to); *at; at = end_of_coordinate(at + 1))
        count++;
    if (count != moves->dimensions)
        return sg_fail(moves->error, SG_BAD_INPUT,
                       "it has %d coordinate%s, and a position has %d; write them with commas "
                       "between, and no parentheses round the whole",
                       count, count == 1 ? "" : "s", moves->dimensions);
    const char *start = move->to;
    for (int i = 0; i < count; i++) {
        const char *end = end_of_coordinate(start);
        SG_TRY(read_tree(s, sg_moves_text(moves, "%.*s", (int)(end - start), start),
                         SG_TYPE_INTEGER, &move->target[i]));
        start = end + 1;
    }
    return SG_OK;
}

static sg_status read_move(sg_moves *moves, const char *to, const char *where)
{
    if (moves->count == SG_MOST_DECLARED)
        return sg_fail(moves->error, SG_BAD_INPUT, "at most %d moves can be declared",
                       SG_MOST_DECLARED);
    sg_move *move;
    scope s;
    SG_NEW(moves->arena, move, 1, moves->error);
    SG_NEW(moves->arena, move->target, (uint64_t)moves->dimensions, moves->error);
    move->to = sg_moves_text(moves, "%s", to);
    move->where = sg_moves_text(moves, "%s", where ? where : "true");
    SG_TRY(open_scope(&s, moves, move));
    SG_TRY(sg_prefixed(read_targets(&s, move), moves->error, "to = \"%.60s\": ", to));
    SG_TRY(sg_prefixed(read_tree(&s, move->where, SG_TYPE_BOOLEAN, &move->condition), moves->error,
                       "where = \"%.60s\": ", move->where));
    for (int i = 0; i < moves->dimensions; i++)
        move->target[i].name_count = move->condition.name_count;
    *(moves->last ? &moves->last->next : &moves->first) = move;
    moves->last = move;
    moves->count++;
    return SG_OK;
}

void sg_moves_add(sg_moves *moves, const char *to, const char *where)
{
    if (moves->status == SG_OK)
        moves->status = read_move(moves, to, where);
}

/* Joins the condition to the tree by this operator, in place of a mere true or false. */
static void join(sg_moves *moves, sg_tree *tree, const char *operation, const char *condition)
{
    scope s;
    const char *text = tree->root && tree->root->kind != SG_NODE_BOOLEAN
                           ? sg_moves_text(moves, "(%s) %s (%s)", tree->text, operation, condition)
                           : sg_moves_text(moves, "%s", condition);
    if (tree->root && tree->root->kind == SG_NODE_BOOLEAN &&
        tree->root->value == (*operation == 'o'))
        return;
    if (moves->status == SG_OK)
        moves->status = open_scope(&s, moves, NULL);
    if (moves->status == SG_OK)
        moves->status = read_tree(&s, text, SG_TYPE_BOOLEAN, tree);
}

void sg_moves_require(sg_moves *moves, const char *condition)
{
    join(moves, &moves->exists, "and", condition);
}

void sg_moves_end_at(sg_moves *moves, const char *condition)
{
    join(moves, &moves->terminal, "or", condition);
}

void sg_moves_parameter(sg_moves *moves, const char *name, int64_t value)
{
    if (moves->status == SG_OK && moves->parameters == SG_MOST_PARAMETERS)
        moves->status = sg_fail(moves->error, SG_BAD_INPUT, "declared moves can have %d parameters",
                                SG_MOST_PARAMETERS);
    if (moves->status != SG_OK)
        return;
    moves->parameter[moves->parameters].name = sg_moves_text(moves, "%s", name);
    moves->parameter[moves->parameters++].value = value;
}

void sg_moves_weigh_by_level(sg_moves *moves, const sg_game *game)
{
    int64_t unit[SG_MAX_COORDINATES] = {0};
    uint64_t at_zero = game->domain.level ? game->domain.level(game, unit) : 0;
    for (int i = 0; i < moves->dimensions && game->domain.level; unit[i++] = 0) {
        unit[i] = 1;
        moves->weight[i] = sg_max(game->domain.level(game, unit), at_zero) - at_zero;
    }
}

const char *sg_moves_text(sg_moves *moves, const char *format, ...)
{
    if (moves->status != SG_OK)
        return "";
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        moves->status = sg_fail(moves->error, SG_NO_MEMORY, "no memory for the moves");
    else
        moves->status = sg_arena_defer(moves->arena, free, text, moves->error);
    return moves->status == SG_OK ? text : "";
}

void sg_moves_begin(sg_moves *moves, int dimensions, bool is_sorted, sg_arena *arena,
                    sg_error *error)
{
    *moves = (sg_moves){dimensions, is_sorted, .arena = arena, .error = error};
    for (int i = 0; i < dimensions; i++)
        moves->weight[i] = 1;
    sg_moves_require(moves, "true");
    sg_moves_end_at(moves, "false");
}

sg_status sg_game_moves(const sg_game *game, sg_arena *arena, sg_moves *moves, sg_error *error)
{
    if (!game->declare)
        return sg_fail(error, SG_BAD_INPUT, "the moves of %.200s are not declared as data",
                       game->canonical);
    sg_moves_begin(moves, game->dimensions, game->domain.kind == SG_MULTISETS, arena, error);
    game->declare(game, moves);
    return sg_prefixed(moves->status, error,
                       "the moves of %.100s cannot be declared: ", game->canonical);
}
