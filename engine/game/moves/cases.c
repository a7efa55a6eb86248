/* The move is translated once for each case. Where the translation meets alternatives it reads a
 * list of choices, which then advances like an odometer. */
#include "engine/game/moves/cases.h"

#include "engine/expression/enclosure.h"
#include "engine/expression/evaluate.h"
#include "engine/expression/types.h"

#include <string.h>

enum { MOST_CASES = 256, MOST_CHOICES = 64, FEW_VALUES = 64 };

/* What may split a move. One that has too many cases is translated again with less. */
typedef enum { NOTHING, ALTERNATIVES, FEW_VALUES_TOO } splitting;

typedef struct {
    sg_case c;
    splitting splits;
    bool is_empty, is_too_large;
    int made, known; /* choices */
    struct {
        int taken, count;
    } choice[MOST_CHOICES];
} translation;

static bool add_product(int64_t *sum, int64_t a, int64_t b)
{
    bool fits =
        !__builtin_mul_overflow(a, b, &a) && !__builtin_add_overflow(*sum, a, &a) && a != INT64_MIN;
    *sum = fits ? a : 0;
    return fits;
}

bool sg_form_add(sg_form *form, int64_t factor, const sg_form *more, int terms)
{
    bool fits = add_product(&form->constant, factor, more->constant);
    for (int i = 0; i < terms; i++)
        fits &= add_product(&form->of[i], factor, more->of[i]);
    return fits;
}

/* Divides an inequality by the common factor of its terms, rounding the constant down. */
static void reduce(sg_form *form, int terms)
{
    int64_t common = 0;
    for (int i = 0; i < terms; i++)
        common = (int64_t)sg_gcd((uint64_t)common, sg_magnitude(form->of[i]));
    if (common <= 1)
        return;
    for (int i = 0; i < terms; i++)
        form->of[i] /= common;
    form->constant = sg_floor_quotient(form->constant, common);
}

bool sg_case_require(sg_case *c, sg_form form)
{
    reduce(&form, c->terms);
    for (sg_form *other = c->inequality; other < c->inequality + c->count; other++)
        if (memcmp(other->of, form.of, (size_t)c->terms * sizeof *form.of) == 0) {
            other->constant = form.constant < other->constant ? form.constant : other->constant;
            return true;
        }
    if (c->count == SG_MOST_INEQUALITIES)
        return false;
    c->inequality[c->count++] = form;
    return true;
}

uint64_t sg_case_needed(const sg_case *c)
{
    uint64_t needed = 0;
    for (int i = 0; i < c->terms; i++)
        needed |= c->term[i].needs;
    return needed >> c->dimensions << c->dimensions;
}

static int choose(translation *t, int count)
{
    t->is_too_large |= t->made == MOST_CHOICES;
    if (t->is_empty || t->is_too_large || count == 1)
        return 0;
    if (t->made == t->known)
        t->choice[t->known++].taken = 0;
    t->choice[t->made].count = count;
    return t->choice[t->made++].taken;
}

static bool advance(translation *t)
{
    while (t->known > 0 && ++t->choice[t->known - 1].taken == t->choice[t->known - 1].count)
        t->known--;
    return t->known > 0;
}

static void add(translation *t, sg_form *form, int64_t factor, const sg_form *more)
{
    t->is_too_large |= !sg_form_add(form, factor, more, t->c.terms);
}

/* Requires a + gap <= b. */
static void order(translation *t, const sg_form *a, int64_t gap, const sg_form *b)
{
    sg_form difference = {.constant = -gap};
    add(t, &difference, 1, b);
    add(t, &difference, -1, a);
    t->is_too_large |= !sg_case_require(&t->c, difference);
}

static sg_form term_for(translation *t, sg_term term)
{
    sg_form form = {0};
    int i = 0;
    while (i < t->c.terms && (t->c.term[i].node != term.node || t->c.term[i].kind != term.kind))
        i++;
    t->is_too_large |= i == SG_MOST_TERMS;
    if (i == SG_MOST_TERMS)
        return form;
    t->c.terms += i == t->c.terms;
    t->c.term[i] = term;
    form.of[i] = 1;
    return form;
}

static sg_form atom(translation *t, const sg_node *node)
{
    return term_for(t, (sg_term){SG_TERM_ATOM, node, sg_node_variables(node)});
}

static bool is_constant(const sg_node *node, int64_t *value)
{
    sg_error ignored;
    return !sg_node_variables(node) &&
           sg_tree_evaluate_integers(&(sg_tree){.root = (sg_node *)node}, NULL, value, &ignored) ==
               SG_OK;
}

static bool varies(const translation *t, const sg_node *node)
{
    return sg_node_variables(node) >> t->c.dimensions != 0;
}

static bool may_split(const translation *t, const sg_node *node)
{
    return t->splits != NOTHING && varies(t, node);
}

static bool has_varying_atom(const sg_case *c, const sg_form *form)
{
    for (int i = 0; i < c->terms; i++)
        if (form->of[i] != 0 && c->term[i].needs >> c->dimensions != 0)
            return true;
    return false;
}

/* NOLINTBEGIN(misc-no-recursion): a native tree is shallow. */
static void add_node(translation *t, sg_form *form, int64_t factor, const sg_node *node);

static sg_form form_of(translation *t, const sg_node *node)
{
    sg_form form = {0};
    add_node(t, &form, 1, node);
    return form;
}

/* a // m is the q with 0 <= a - mq < m. */
static sg_form divided(translation *t, const sg_node *node, int64_t m)
{
    sg_form rest = form_of(t, node->first);
    if (has_varying_atom(&t->c, &rest))
        return atom(t, node);
    sg_form quotient = term_for(t, (sg_term){SG_TERM_VARIABLE, node, 0});
    add(t, &rest, -m, &quotient);
    order(t, &(sg_form){0}, 0, &rest);
    order(t, &rest, 1, &(sg_form){.constant = m});
    return node->kind == SG_NODE_MODULO ? rest : quotient;
}

/* Chooses the first argument that attains the minimum or maximum. abs(a) is max(a, -a). */
static sg_form extreme(translation *t, const sg_node *node)
{
    const sg_node *first = node->first->next, *chosen = first;
    bool is_abs = sg_node_calls(node, "abs"), is_min = sg_node_calls(node, "min");
    int count = is_abs;
    for (const sg_node *argument = first; argument; argument = argument->next)
        count++;
    int place = choose(t, count);
    if (is_abs) {
        sg_form size = {0};
        add_node(t, &size, place ? -1 : 1, first);
        order(t, &(sg_form){0}, place, &size);
        return size;
    }
    int skipped = 0;
    for (const sg_node *argument = first; argument && skipped++ <= place; argument = argument->next)
        chosen = argument;
    sg_form best = form_of(t, chosen);
    for (const sg_node *argument = first; argument; argument = argument->next, place--)
        if (argument != chosen) {
            sg_form other = form_of(t, argument);
            order(t, is_min ? &best : &other, place > 0, is_min ? &other : &best);
        }
    return best;
}

__attribute__((noinline)) static void add_nonlinear(translation *t, sg_form *form, int64_t factor,
                                                    const sg_node *node)
{
    int64_t m;
    bool divides = (node->kind == SG_NODE_MODULO || node->kind == SG_NODE_FLOOR_DIVIDE) &&
                   varies(t, node) && is_constant(node->first->next, &m) && m > 0;
    sg_form value = divides                                                    ? divided(t, node, m)
                    : sg_node_calls(node, "abs min max") && may_split(t, node) ? extreme(t, node)
                                                                               : atom(t, node);
    add(t, form, factor, &value);
}

static void add_node(translation *t, sg_form *form, int64_t factor, const sg_node *node)
{
    const sg_node *first = node->first;
    int64_t value, scaled = 0;
    if (node->kind == SG_NODE_VARIABLE) {
        t->is_too_large |= !add_product(&form->of[node->value], factor, 1);
    } else if (is_constant(node, &value)) {
        t->is_too_large |= !add_product(&form->constant, factor, value);
    } else if (node->kind == SG_NODE_NEGATE) {
        add_node(t, form, -factor, first);
    } else if (node->kind == SG_NODE_ADD || node->kind == SG_NODE_SUBTRACT) {
        add_node(t, form, factor, first);
        add_node(t, form, node->kind == SG_NODE_ADD ? factor : -factor, first->next);
    } else if (sg_node_calls(node, "sum")) {
        while ((first = first->next))
            add_node(t, form, factor, first);
    } else if (node->kind == SG_NODE_MULTIPLY &&
               (is_constant(first, &value) || is_constant(first->next, &value))) {
        t->is_too_large |= !add_product(&scaled, factor, value);
        add_node(t, form, scaled, is_constant(first, &value) ? first->next : first);
    } else {
        add_nonlinear(t, form, factor, node);
    }
}

/* Requires a + gap <= b. Below a minimum, or above a maximum, that needs no cases. */
static void require_order(translation *t, const sg_node *a, int64_t gap, const sg_node *b)
{
    if (sg_node_calls(b, "min")) {
        for (b = b->first->next; b; b = b->next)
            require_order(t, a, gap, b);
    } else if (sg_node_calls(a, "max")) {
        for (a = a->first->next; a; a = a->next)
            require_order(t, a, gap, b);
    } else {
        bool is_abs = sg_node_calls(a, "abs");
        sg_form low = form_of(t, is_abs ? a->first->next : a), high = form_of(t, b), mirror = {0};
        order(t, &low, gap, &high);
        add(t, &mirror, -1, &low);
        if (is_abs)
            order(t, &mirror, gap, &high);
    }
}

__attribute__((noinline)) static void require_equal(translation *t, const sg_form *a,
                                                    const sg_form *b)
{
    order(t, a, 0, b);
    order(t, b, 0, a);
}

/* Requires the condition to have this truth. */
static void require(translation *t, const sg_node *node, bool truth)
{
    const sg_node *a = node->first, *b = a ? a->next : NULL;
    sg_node_kind kind = node->kind;
    int64_t value;
    bool joins =
        b && (kind == SG_NODE_AND || kind == SG_NODE_OR) && (a->types | b->types) == SG_IS_BOOLEAN;
    bool equates = b && (kind == SG_NODE_EQUAL || kind == SG_NODE_UNEQUAL) &&
                   (a->types | b->types) == SG_IS_NUMBER;
    if (is_constant(node, &value)) {
        t->is_empty |= value != truth;
    } else if (a && kind == SG_NODE_NOT) {
        require(t, a, !truth);
    } else if (joins && (kind == SG_NODE_AND) == truth) {
        require(t, a, truth);
        require(t, b, truth);
    } else if (joins && may_split(t, node)) {
        require(t, choose(t, 2) ? b : a, truth);
    } else if (b && kind >= SG_NODE_LESS && kind <= SG_NODE_AT_LEAST) {
        bool ascends = (kind <= SG_NODE_AT_MOST) == truth;
        bool is_strict = (kind == SG_NODE_LESS || kind == SG_NODE_GREATER) == truth;
        require_order(t, ascends ? a : b, is_strict, ascends ? b : a);
    } else if (equates && (kind == SG_NODE_EQUAL) == truth) {
        sg_form left = form_of(t, a), right = form_of(t, b);
        require_equal(t, &left, &right);
    } else if (equates && may_split(t, node)) {
        bool ascends = choose(t, 2);
        require_order(t, ascends ? a : b, 1, ascends ? b : a);
    } else {
        sg_form computed = atom(t, node);
        require_equal(t, &computed, &(sg_form){.constant = truth});
    }
}
/* NOLINTEND(misc-no-recursion) */

/* The last variable that the equation `form` = 0 gives and no atom needs, or -1. Substituting a
 * varying atom would hide the variable's linear bounds. */
static int given_by(const sg_case *c, const sg_form *form)
{
    if (has_varying_atom(c, form))
        return -1;
    uint64_t needed = sg_case_needed(c);
    for (int i = c->terms; i-- > 0;)
        if (c->term[i].kind == SG_TERM_VARIABLE && sg_magnitude(form->of[i]) == 1 &&
            !(i < SG_MAX_NAMES && needed >> i & 1))
            return i;
    return -1;
}

static void substitute(translation *t, int variable, const sg_form *zero)
{
    sg_case *c = &t->c;
    int count = c->count;
    c->term[variable].kind = SG_TERM_SUBSTITUTED;
    for (sg_form *target = c->target; target < c->target + c->dimensions; target++)
        add(t, target, -target->of[variable] * zero->of[variable], zero);
    c->count = 0;
    for (int i = 0; i < count; i++) {
        sg_form form = c->inequality[i];
        add(t, &form, -form.of[variable] * zero->of[variable], zero);
        sg_case_require(c, form);
    }
}

/* How far `a` can exceed 0, if `b` is its opposite. Otherwise INT64_MAX. */
static int64_t room_between(const sg_form *a, const sg_form *b, int terms)
{
    int64_t room;
    for (int i = 0; i < terms; i++)
        if (a->of[i] != -b->of[i])
            return INT64_MAX;
    return __builtin_add_overflow(a->constant, b->constant, &room) ? INT64_MAX : room;
}

bool sg_case_is_contradictory(const sg_case *c)
{
    for (int i = 0; i < c->count; i++)
        for (int j = i; j < c->count; j++)
            if (room_between(&c->inequality[i], &c->inequality[j], c->terms) < 0)
                return true;
    return false;
}

/* Substitutes a variable in the form that has the fewest values, if they are few enough. */
static bool substitute_one(translation *t)
{
    sg_case *c = &t->c;
    int64_t fewest = t->splits == FEW_VALUES_TOO ? FEW_VALUES : 1;
    const sg_form *best = NULL, *end = c->inequality + c->count;
    for (const sg_form *a = c->inequality; a < end; a++)
        for (const sg_form *b = a + 1; b < end; b++) {
            int64_t room = room_between(a, b, c->terms);
            if (room >= 0 && room < fewest && given_by(c, a) >= 0) {
                best = a;
                fewest = room;
            }
        }
    if (!best)
        return false;
    sg_form zero = *best;
    add(t, &zero, -1, &(sg_form){.constant = choose(t, (int)fewest + 1)});
    substitute(t, given_by(c, &zero), &zero);
    return true;
}

static void translate(translation *t)
{
    sg_case *c = &t->c;
    t->made = c->count = 0;
    t->is_empty = t->is_too_large = false;
    c->terms = c->dimensions + c->move->variables;
    for (int i = 0; i < c->terms; i++) {
        sg_form variable = {0};
        variable.of[i] = 1;
        c->term[i] = (sg_term){.kind = i < c->dimensions ? SG_TERM_COORDINATE : SG_TERM_VARIABLE};
        if (i >= c->dimensions)
            sg_case_require(c, variable);
    }
    require(t, c->move->condition.root, true);
    for (int i = 0; i < c->dimensions; i++) {
        c->target[i] = form_of(t, c->move->target[i].root);
        order(t, &(sg_form){0}, 0, &c->target[i]);
    }
    while (!t->is_empty && !t->is_too_large && substitute_one(t))
        continue;
}

static bool has_few_cases(translation *t)
{
    int cases = 0;
    t->known = 0;
    do
        translate(t);
    while (!t->is_too_large && ++cases <= MOST_CASES && advance(t));
    return !t->is_too_large && cases <= MOST_CASES;
}

sg_status sg_move_cases(const sg_move *move, int dimensions,
                        sg_status (*take)(void *context, sg_case *, sg_error *), void *context,
                        sg_error *error)
{
    SG_SCOPED_BUFFER room = {0}; /* which an arena would clear */
    translation *t = sg_buffer_extend(&room, sizeof *t);
    if (!t)
        return sg_fail(error, SG_NO_MEMORY, "no memory for the cases of a move");
    t->c.move = move;
    t->c.dimensions = dimensions;
    for (t->splits = FEW_VALUES_TOO; !has_few_cases(t); t->splits--)
        if (t->splits == NOTHING)
            return sg_fail(error, SG_BAD_INPUT,
                           "the move has too many terms, or numbers that overflow 64 bits");
    do {
        translate(t);
        if (!t->is_empty)
            SG_TRY(take(context, &t->c, error));
    } while (advance(t));
    return SG_OK;
}
