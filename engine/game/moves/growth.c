#include "engine/game/moves/growth.h"

#include "engine/expression/enclosure.h"

enum { LARGE = 1 << 24 };

/* Of a node that is never negative, and never falls as a variable rises: a lower bound, and a d
 * such that the variable in question is below d (node + 1), or else 0. */
typedef struct {
    int64_t least, divisor;
} growth;

static const growth unknown = {-1, 0};

/* What the inequalities on this term alone say. */
static int64_t least_of(const sg_case *c, int term)
{
    int64_t least = 0;
    for (const sg_form *form = c->inequality; form < c->inequality + c->count; form++) {
        bool is_alone = true;
        for (int i = 0; i < c->terms; i++)
            is_alone &= form->of[i] == (i == term);
        least = is_alone && -form->constant > least ? -form->constant : least;
    }
    return least;
}

static growth capped(int64_t least, int64_t divisor)
{
    return (growth){least < LARGE ? least : LARGE, divisor < LARGE ? divisor : 0};
}

/* `constant` is the second operand, if that is a number below LARGE, and otherwise negative. */
static growth combine(const sg_node *node, growth a, growth b, int64_t constant)
{
    int64_t either = a.divisor ? a.divisor : b.divisor;
    int64_t both = a.divisor && b.divisor ? a.divisor * b.divisor : 0;
    int64_t by_a = b.least > 0 ? a.divisor : 0, by_b = a.least > 0 ? b.divisor : 0;
    if (a.least < 0 || b.least < 0)
        return unknown;
    if (node->kind == SG_NODE_ADD)
        return capped(a.least + b.least, either);
    if (node->kind == SG_NODE_MULTIPLY)
        return capped(a.least * b.least, by_a ? by_a : by_b ? by_b : both);
    if (node->kind == SG_NODE_SUBTRACT && constant >= 0 && constant <= a.least)
        return capped(a.least - constant, a.divisor * (constant + 1));
    if (node->kind == SG_NODE_FLOOR_DIVIDE && constant > 0)
        return capped(a.least / constant, a.divisor * constant);
    if (node->kind == SG_NODE_SHIFT_LEFT)
        return capped(a.least, a.divisor ? a.divisor : by_b);
    if (sg_node_calls(node, "pow") && (a.least > 0 || b.least > 0))
        return capped(b.least > 0 ? a.least : 1, by_a || a.least < 2 ? by_a : b.divisor);
    return unknown;
}

// NOLINTNEXTLINE(misc-no-recursion): a native tree is shallow
static growth growth_of(const sg_case *c, const sg_node *node, int variable)
{
    if (node->kind == SG_NODE_INTEGER)
        return node->value < 0 ? unknown : capped(node->value, 0);
    if (node->kind == SG_NODE_VARIABLE)
        return capped(least_of(c, (int)node->value), node->value == variable);
    const sg_node *a = node->kind == SG_NODE_CALL ? node->first->next : node->first;
    if (a && sg_node_calls(node, "floor_phi"))
        return growth_of(c, a, variable);
    if (!a || !a->next)
        return unknown;
    const sg_node *b = a->next;
    return combine(node, growth_of(c, a, variable), growth_of(c, b, variable),
                   b->kind == SG_NODE_INTEGER && b->value < LARGE ? b->value : -1);
}

bool sg_case_only_falls(const sg_case *c, const sg_form *inequality, int variable)
{
    for (int i = 0; i < c->terms; i++)
        if (inequality->of[i] != 0 && variable < SG_MAX_NAMES && c->term[i].needs >> variable & 1 &&
            (inequality->of[i] > 0 || growth_of(c, c->term[i].node, variable).least < 0))
            return false;
    return inequality->of[variable] <= 0;
}

/* The atoms that are subtracted add up to at most the rest, so each is at most that. */
static void bound_variable(sg_case *c, sg_form rest, int variable)
{
    int64_t divisor = 0;
    for (int i = 0; i < c->terms; i++) {
        if (rest.of[i] >= 0 || c->term[i].needs >> c->dimensions == 0)
            continue;
        growth atom = growth_of(c, c->term[i].node, variable);
        divisor = divisor ? divisor : atom.divisor;
        rest.of[i] = atom.least < 0 ? rest.of[i] : 0;
    }
    sg_form bound = {.constant = divisor - 1};
    bound.of[variable] = -1;
    if (divisor > 0 && sg_form_add(&bound, divisor, &rest, c->terms))
        sg_case_require(c, bound);
}

void sg_case_bound_growth(sg_case *c)
{
    for (int i = 0, count = c->count; i < count; i++)
        for (uint64_t rest = sg_case_needed(c); rest; rest &= rest - 1)
            bound_variable(c, c->inequality[i], __builtin_ctzll(rest));
}
