#include "engine/game/terminal.h"

#include "engine/expression/evaluate.h"
#include "engine/expression/helpers.h"
#include "engine/expression/tokens.h"
#include "engine/expression/types.h"
#include "engine/game/moves.h"

#include <string.h>

enum { LONGEST_TEXT = 2000, MOST_OPERANDS = 64 };

static bool mentions(const char *text, const char *words)
{
    for (sg_token t = sg_token_at(text); t.kind != SG_TOKEN_END; t = sg_token_after(t))
        if (sg_token_is(t, words))
            return true;
    return false;
}

sg_status sg_terminal_allows(const char *text, const char *name, sg_error *error)
{
    static const char heaps[] = "x y z h";
    bool is_heap = strcmp(name, "n") == 0 ? !mentions(text, heaps) : mentions(name, heaps);
    if (is_heap && mentions(text, name))
        return sg_fail(error, SG_BAD_INPUT,
                       "%s could be a heap here, and is also given a value; rename the latter",
                       name);
    return SG_OK;
}

static bool needs_blank(sg_token last, sg_token next)
{
    static const char keywords[] = "and or not";
    if (last.kind == SG_TOKEN_END || sg_token_is(last, "(") || sg_token_is(next, ")"))
        return false;
    if (sg_token_is(last, keywords) || sg_token_is(next, keywords))
        return true;
    char joint[] = {last.text[last.length - 1], *next.text, '\0'};
    return (last.kind != SG_TOKEN_SYMBOL && next.kind != SG_TOKEN_SYMBOL) ||
           sg_token_at(joint).length != 1;
}

static sg_status substitute(const char *text, const sg_spec *parameters, sg_token *token,
                            sg_error *error)
{
    for (int i = 0; parameters && i < parameters->count; i++) {
        const sg_argument *a = &parameters->arguments[i];
        if (!a->key || !sg_token_is(*token, a->key))
            continue;
        if (a->value[strspn(a->value, "-0123456789")] != '\0')
            return sg_fail(error, SG_BAD_INPUT, "the parameter %s is not an integer", a->key);
        *token = (sg_token){SG_TOKEN_NUMBER, a->value, (int)strlen(a->value)};
        return sg_terminal_allows(text, a->key, error);
    }
    return SG_OK;
}

sg_status sg_terminal_spell(const char *text, const sg_spec *parameters, sg_buffer *spelt,
                            sg_error *error)
{
    sg_token last = {SG_TOKEN_END, "", 0};
    if (strlen(text) > LONGEST_TEXT)
        return sg_fail(error, SG_BAD_INPUT, "a condition has at most %d characters", LONGEST_TEXT);
    for (sg_token t = sg_token_at(text); t.kind != SG_TOKEN_END; t = sg_token_after(t)) {
        sg_token next = t;
        SG_TRY(substitute(text, parameters, &next, error));
        sg_buffer_print(spelt, "%s%.*s", needs_blank(last, next) ? " " : "", next.length,
                        next.text);
        last = next;
    }
    if (last.kind == SG_TOKEN_END)
        return sg_fail(error, SG_BAD_INPUT, "a condition is missing, such as 'x + y <= 5'");
    return sg_buffer_status(spelt, error);
}

sg_status sg_terminal_open(sg_terminal *region, const sg_game *game, const char *text,
                           sg_arena *arena, sg_error *error)
{
    sg_moves rules;
    sg_moves_begin(&rules, game->dimensions, game->domain.kind == SG_MULTISETS, arena, error);
    sg_moves_end_at(&rules, text);
    *region = (sg_terminal){rules.terminal, rules.is_sorted};
    return rules.status;
}

sg_status sg_terminal_has(const sg_terminal *region, const int64_t *position, bool *has,
                          sg_error *error)
{
    int64_t sorted[SG_MAX_COORDINATES], value;
    if (region->sorts)
        sg_position_copy(sorted, position, region->tree.name_count, true);
    sg_status status =
        sg_tree_evaluate_integers(&region->tree, region->sorts ? sorted : position, &value, error);
    *has = value != 0;
    return sg_prefixed(status, error, "the terminal condition: ");
}

static bool commutes(const sg_node *node)
{
    if (node->kind == SG_NODE_CALL)
        return sg_helpers[node->first->value].most == SG_ANY_NUMBER;
    if (node->kind == SG_NODE_AND || node->kind == SG_NODE_OR)
        return node->first->types == SG_IS_BOOLEAN && node->first->next->types == SG_IS_BOOLEAN;
    if (node->kind == SG_NODE_SUBTRACT)
        return node->parent->kind == SG_NODE_CALL && sg_node_is(node->parent->first, "abs");
    return node->kind == SG_NODE_EQUAL || node->kind == SG_NODE_UNEQUAL ||
           node->kind == SG_NODE_ADD || node->kind == SG_NODE_MULTIPLY ||
           (node->kind >= SG_NODE_BIT_OR && node->kind <= SG_NODE_BIT_AND);
}

typedef struct {
    int count;
    const sg_node *node[MOST_OPERANDS];
} operands;

/* A native tree is shallow. NOLINTBEGIN(misc-no-recursion) */

/* Those of a chain such as x + y + z are listed together. False if they are too many. */
static bool list_operands(const sg_node *node, operands *list)
{
    bool associates = commutes(node) && node->kind != SG_NODE_CALL &&
                      node->kind != SG_NODE_SUBTRACT && node->kind != SG_NODE_EQUAL &&
                      node->kind != SG_NODE_UNEQUAL;
    for (const sg_node *child = node->first; child; child = child->next)
        if (associates && child->kind == node->kind && commutes(child)) {
            if (!list_operands(child, list))
                return false;
        } else if (list->count < MOST_OPERANDS) {
            list->node[list->count++] = child;
        } else {
            return false;
        }
    return true;
}

/* Whether `a` becomes `b` when the heap and the next change places, up to the order of operands
 * that commute. */
static bool mirrors(const sg_node *a, const sg_node *b, int64_t heap)
{
    if (a->kind != b->kind || commutes(a) != commutes(b))
        return false;
    if (a->kind == SG_NODE_VARIABLE && (a->value == heap || a->value == heap + 1))
        return a->value + b->value == 2 * heap + 1;
    if (!a->first)
        return a->value == b->value;
    operands left = {0}, right = {0};
    if (!list_operands(a, &left) || !list_operands(b, &right) || left.count != right.count)
        return false;
    for (int i = 0; i < left.count; i++) {
        int match = i, end = commutes(a) ? right.count : i + 1;
        while (match < end && !mirrors(left.node[i], right.node[match], heap))
            match++;
        if (match == end)
            return false;
        right.node[match] = right.node[i];
    }
    return true;
}
/* NOLINTEND(misc-no-recursion) */

bool sg_terminal_is_symmetric(const sg_terminal *region)
{
    for (int heap = 0; !region->sorts && heap + 1 < region->tree.name_count; heap++)
        if (!mirrors(region->tree.root, region->tree.root, heap))
            return false;
    return true;
}

/* If the heap is only ever compared with constants, the condition is constant beyond them. */
uint64_t sg_terminal_end(const sg_terminal *region)
{
    const sg_tree *tree = &region->tree;
    int64_t end = 0, value;
    sg_error ignored;
    const sg_node *previous = NULL;
    for (const sg_node *node = tree->nodes; node <= tree->root; node++) {
        if (node->kind != SG_NODE_VARIABLE)
            continue;
        const sg_node *comparison = node->parent;
        if (comparison == previous || comparison->kind < SG_NODE_EQUAL ||
            comparison->kind > SG_NODE_AT_LEAST)
            return SG_TOO_LARGE;
        /* The other side is a number, so a heap within it would be part of a choice. */
        for (const sg_node *above = comparison->parent; above; above = above->parent)
            if (above->kind != SG_NODE_AND && above->kind != SG_NODE_OR &&
                above->kind != SG_NODE_NOT)
                return SG_TOO_LARGE;
        sg_tree other = *tree;
        other.root = comparison->first == node ? node->next : comparison->first;
        if (sg_tree_evaluate_integers(&other, &end, &value, &ignored) != SG_OK ||
            value == INT64_MAX)
            return SG_TOO_LARGE;
        end = value >= end ? value + 1 : end;
        previous = comparison;
    }
    bool stays = sg_tree_evaluate_integers(tree, &end, &value, &ignored) != SG_OK || value;
    return stays ? SG_TOO_LARGE : (uint64_t)end;
}
