#include "analysis/proof/translate.h"

#include "engine/expression/helpers.h"
#include "engine/expression/types.h"

#include <string.h>

enum { MOST_NEW = 64, MOST_ARGUMENTS = 64, DEEPEST = 200, LARGEST_SHIFT = 62, LARGEST_CYCLE = 64 };

/* The new variables of some terms, and what defines them. */
typedef struct {
    const sg_meaning *meaning;
    sg_ws1s *w;
    int depth, count, variable[MOST_NEW];
    sg_wff definitions;
    bool is_partial;
} scope;

static const sg_linear zero = {0}, one = {.constant = 1};

static scope inside(const scope *s)
{
    return (scope){s->meaning, s->w, s->depth + 1, .definitions = "true"};
}

static sg_wff close_scope(const scope *s, sg_wff formula)
{
    return sg_some(s->w, s->count, s->variable, sg_and(s->w, s->definitions, formula));
}

static sg_linear give_up(const scope *s, const sg_node *node, const char *reason)
{
    sg_ws1s_give_up(s->w, "'%.*s%s' is out of reach: %s", SG_QUOTE(node), reason);
    return zero;
}

static bool is_natural(sg_linear a)
{
    bool natural = a.constant >= 0;
    for (int i = 0; i < a.count; i++)
        natural = natural && a.factor[i] > 0;
    return natural;
}

static sg_linear plus(const scope *s, sg_linear a, int64_t factor, sg_linear b)
{
    return sg_linear_add(s->w, a, factor, b);
}

/* -1 - a, which has the other bits. */
static sg_linear complement(const scope *s, sg_linear a)
{
    return plus(s, (sg_linear){.constant = -1}, -1, a);
}

/* A result: one of the pair, or if it may be negative their difference, of which one is 0. */
static sg_linear declare(scope *s, const int *pair, bool natural)
{
    if (s->count + 2 > MOST_NEW) {
        sg_ws1s_give_up(s->w, "a comparison has over %d parts that are not linear", MOST_NEW / 2);
        return zero;
    }
    sg_linear above = sg_linear_of(pair[0]), below = sg_linear_of(pair[1]);
    s->variable[s->count++] = pair[0];
    if (natural)
        return above;
    s->variable[s->count++] = pair[1];
    s->definitions = sg_and(s->w, s->definitions,
                            sg_or(s->w, sg_equal(s->w, above, zero), sg_equal(s->w, below, zero)));
    return plus(s, above, -1, below);
}

static void define(scope *s, const scope *operands, sg_wff relation)
{
    s->definitions = sg_and(s->w, s->definitions, close_scope(operands, relation));
    s->is_partial |= operands->is_partial;
}

/* 2^(a - shift), for an exponent or a constant of at least `shift`. */
static sg_linear power_of(const scope *s, const sg_node *node, sg_linear a, int64_t shift)
{
    int64_t up;
    if (!a.is_exponent && a.count > 0)
        return give_up(s, node, "an automaton can compare v2 only with v2 and constants");
    if (__builtin_sub_overflow(a.constant, shift, &up) || up < 0 || up > LARGEST_SHIFT)
        return give_up(s, node, "its exponent is negative or too large");
    return plus(s, zero, INT64_C(1) << up, a.is_exponent ? sg_linear_of(a.variable[0]) : one);
}

static sg_wff compare(const scope *s, const sg_node *node, sg_node_kind kind, sg_linear a,
                      sg_linear b)
{
    if (a.is_exponent || b.is_exponent) {
        int64_t shift = a.constant < b.constant ? a.constant : b.constant;
        a = power_of(s, node, a, shift);
        b = power_of(s, node, b, shift);
    }
    if (kind == SG_NODE_EQUAL || kind == SG_NODE_UNEQUAL)
        return kind == SG_NODE_EQUAL ? sg_equal(s->w, a, b) : sg_not(s->w, sg_equal(s->w, a, b));
    if (kind == SG_NODE_LESS || kind == SG_NODE_GREATER)
        return kind == SG_NODE_LESS ? sg_less(s->w, a, b) : sg_less(s->w, b, a);
    return kind == SG_NODE_AT_MOST ? sg_at_most(s->w, a, b) : sg_at_most(s->w, b, a);
}

/* Each operation below gets its operands in their own scope, and two variables that were made
 * before theirs. */
typedef struct {
    scope *outer, inner;
    const sg_node *node;
    int pair[2], count;
    sg_linear operand[MOST_ARGUMENTS];
} operation;

static bool needs(const operation *o, const char *numeration)
{
    bool has = strcmp(o->inner.w->numeration->name, numeration) == 0;
    if (!has)
        give_up(&o->inner, o->node,
                sg_ws1s_print(o->inner.w, "it needs the numeration %s", numeration));
    return has;
}

static sg_linear conclude(operation *o, sg_linear result, sg_wff relation)
{
    define(o->outer, &o->inner, relation);
    return result;
}

static sg_linear exponent_modulo(operation *o, int64_t modulus)
{
    sg_ws1s *w = o->inner.w;
    if (modulus < 1 || modulus > LARGEST_CYCLE)
        return give_up(&o->inner, o->node, "v2 can be taken modulo 1 to 64");
    sg_linear rest = declare(o->outer, o->pair, true);
    sg_wff cases = "false";
    for (int64_t k = 0, shift = o->operand[0].constant % modulus + modulus; k < modulus; k++)
        cases = sg_or(
            w, cases,
            sg_and(w, sg_related(w, SG_POWER, (int64_t[]){modulus, k}, 1, o->operand[0].variable),
                   sg_equal(w, rest, (sg_linear){.constant = (k + shift) % modulus})));
    return conclude(o, rest, cases);
}

/* The quotient rounds down, and the remainder has the divisor's sign. */
static sg_linear divide(operation *o, int64_t divisor, bool wants_remainder)
{
    scope *s = &o->inner;
    if (o->operand[0].is_exponent && wants_remainder)
        return exponent_modulo(o, divisor);
    if (divisor == 0 || o->operand[0].is_exponent)
        return give_up(s, o->node, "it divides by 0, or divides v2");
    int64_t sign = divisor < 0 ? -1 : 1;
    sg_linear a = plus(s, zero, sign, o->operand[0]);
    if (a.count == 0) {
        int64_t size = sign * divisor, low = a.constant / size - (a.constant % size < 0);
        return wants_remainder ? plus(s, o->operand[0], -divisor, (sg_linear){.constant = low})
                               : (sg_linear){.constant = low};
    }
    int other[2];
    sg_ws1s_variables(s->w, 2, other);
    sg_linear quotient =
        declare(wants_remainder ? s : o->outer, wants_remainder ? other : o->pair, is_natural(a));
    sg_linear rest =
        declare(wants_remainder ? o->outer : s, wants_remainder ? o->pair : other, true);
    sg_wff relation = sg_and(s->w, sg_less(s->w, rest, (sg_linear){.constant = sign * divisor}),
                             sg_equal(s->w, a, plus(s, rest, sign * divisor, quotient)));
    return conclude(o, wants_remainder ? plus(s, zero, sign, rest) : quotient, relation);
}

/* Bit 2a + b of the table is the result for the bits a and b. A negative number is taken as the
 * complement of a natural one. */
static sg_linear bitwise(scope *s, const int *pair, const scope *operands, int table, sg_linear a,
                         sg_linear b)
{
    sg_ws1s *w = s->w;
    sg_linear result = declare(s, pair, is_natural(a) && is_natural(b));
    sg_wff cases = "false";
    for (int signs = 0; signs < 4; signs++) {
        if ((signs & 2 && is_natural(a)) || (signs & 1 && is_natural(b)))
            continue;
        int v[3], is_negative = table >> signs & 1;
        int64_t flipped = 0;
        for (int bits = 0; bits < 4; bits++)
            flipped |= ((table >> (bits ^ signs) & 1) ^ is_negative) << bits;
        sg_ws1s_variables(w, 3, v);
        sg_wff is = sg_related(w, SG_BITWISE, &flipped, 3, v);
        is = sg_and(w, is, sg_equal(w, sg_linear_of(v[0]), signs & 2 ? complement(s, a) : a));
        is = sg_and(w, is, sg_equal(w, sg_linear_of(v[1]), signs & 1 ? complement(s, b) : b));
        is = sg_and(w, is,
                    sg_equal(w, sg_linear_of(v[2]), is_negative ? complement(s, result) : result));
        cases = sg_or(w, cases, sg_some(w, 3, v, is));
    }
    define(s, operands, cases);
    return result;
}

/* NOLINTBEGIN(misc-no-recursion): DEEPEST bounds it */
static sg_linear fold_bits(operation *o, scope *s, const int *pair, int table, int count)
{
    scope earlier = inside(s);
    int next[2];
    sg_ws1s_variables(s->w, 2, next);
    sg_linear a = count == 2 ? o->operand[0] : fold_bits(o, &earlier, next, table, count - 1);
    return bitwise(s, pair, &earlier, table, a, o->operand[count - 1]);
}

static sg_linear bit_operation(operation *o, int table)
{
    while (o->count < 2)
        o->operand[o->count++] = zero;
    if (!needs(o, "base-2"))
        return zero;
    scope whole = inside(o->outer);
    sg_linear result = fold_bits(o, &whole, o->pair, table, o->count);
    for (int i = 0; i < whole.count; i++) /* the result outlives the operands */
        declare(o->outer, (int[]){whole.variable[i], 0}, true);
    return conclude(o, result, whole.definitions);
}

static sg_linear extreme(operation *o, bool is_least)
{
    sg_ws1s *w = o->inner.w;
    bool of_exponents = false, natural = is_least;
    for (int i = 0; i < o->count; i++)
        of_exponents |= o->operand[i].is_exponent;
    for (int i = 0; i < o->count; i++) {
        o->operand[i] =
            of_exponents ? power_of(&o->inner, o->node, o->operand[i], 0) : o->operand[i];
        natural =
            is_least ? natural && is_natural(o->operand[i]) : natural || is_natural(o->operand[i]);
    }
    sg_linear result = declare(o->outer, o->pair, natural);
    sg_wff bounds = "true", attained = "false";
    for (const sg_linear *a = o->operand; a < o->operand + o->count; a++) {
        bounds =
            sg_and(w, bounds, is_least ? sg_at_most(w, result, *a) : sg_at_most(w, *a, result));
        attained = sg_or(w, attained, sg_equal(w, result, *a));
    }
    result.is_exponent = of_exponents;
    return conclude(o, result, sg_and(w, bounds, attained));
}

static sg_linear mex(operation *o)
{
    sg_ws1s *w = o->inner.w;
    sg_linear result = declare(o->outer, o->pair, true);
    sg_wff cases = "false", lower_occur = "true";
    for (sg_linear value = zero; value.constant <= o->count; value.constant++) {
        sg_wff occurs = "false";
        for (int i = 0; i < o->count; i++)
            occurs =
                sg_or(w, occurs, compare(&o->inner, o->node, SG_NODE_EQUAL, o->operand[i], value));
        cases =
            sg_or(w, cases,
                  sg_and(w, sg_and(w, lower_occur, sg_not(w, occurs)), sg_equal(w, result, value)));
        lower_occur = sg_and(w, lower_occur, occurs);
    }
    return conclude(o, result, cases);
}

static sg_wff is_magnitude(const scope *s, sg_linear natural, sg_linear a)
{
    sg_wff negated = is_natural(a) ? "false" : sg_equal(s->w, natural, plus(s, zero, -1, a));
    return sg_or(s->w, sg_equal(s->w, natural, a), negated);
}

static sg_linear two_adic_valuation(operation *o)
{
    scope *s = &o->inner;
    int size[2];
    if (!needs(o, "base-2"))
        return zero;
    sg_ws1s_variables(s->w, 2, size);
    sg_linear result = declare(o->outer, o->pair, true);
    result.is_exponent = s->is_partial = true;
    sg_wff is_size = is_magnitude(s, declare(s, size, true), o->operand[0]);
    return conclude(o, result,
                    sg_and(s->w, is_size,
                           sg_related(s->w, SG_LOWEST_BIT, NULL, 2, (int[]){size[0], o->pair[0]})));
}

/* For n >= 1, floor(n phi) is 1 more than the digits of n - 1 shifted up, and floor(-n phi) is its
 * complement, since n phi is not whole. */
static sg_linear floor_phi(operation *o)
{
    scope *s = &o->inner;
    sg_ws1s *w = s->w;
    if (!needs(o, "fibonacci"))
        return zero;
    sg_linear a = o->operand[0], result = declare(o->outer, o->pair, is_natural(a));
    int v[2];
    sg_ws1s_variables(w, 2, v);
    sg_linear n = plus(s, one, 1, sg_linear_of(v[0])), floor = plus(s, one, 1, sg_linear_of(v[1]));
    sg_wff signs = sg_and(w, sg_equal(w, a, n), sg_equal(w, result, floor));
    if (!is_natural(a))
        signs = sg_or(w, signs,
                      sg_and(w, sg_equal(w, plus(s, zero, -1, a), n),
                             sg_equal(w, result, complement(s, floor))));
    sg_wff shifted = sg_some(w, 2, v, sg_and(w, sg_related(w, SG_SHIFT, NULL, 2, v), signs));
    return conclude(o, result,
                    sg_or(w, sg_and(w, sg_equal(w, a, zero), sg_equal(w, result, zero)), shifted));
}

/* The operands are a position, or else the look-up is undefined. */
static void name_position(operation *o, int *position)
{
    scope *s = &o->inner;
    if (o->count != s->meaning->dimensions || !s->meaning->look_up)
        give_up(s, o->node, "a look-up takes one position, as numbers");
    for (int i = 0; i < o->count; i++) {
        sg_ws1s_variables(s->w, 1, &position[i]);
        sg_linear heap = declare(s, (int[]){position[i], 0}, true);
        s->definitions =
            sg_and(s->w, s->definitions, compare(s, o->node, SG_NODE_EQUAL, heap, o->operand[i]));
    }
    s->is_partial = true;
}

static sg_wff look_up(const scope *s, const int *position, int value)
{
    return s->w->status == SG_OK ? s->meaning->look_up(s->meaning->context, position, value)
                                 : "false";
}

static sg_linear grundy_value(operation *o)
{
    int position[MOST_ARGUMENTS];
    name_position(o, position);
    sg_linear result = declare(o->outer, o->pair, true);
    result.is_exponent = o->inner.meaning->value.is_exponent;
    return conclude(o, result, look_up(&o->inner, position, o->pair[0]));
}

static sg_linear term(scope *s, const sg_node *node);
static sg_condition_wff condition(const scope *outer, const sg_node *node);

static bool is_name(const scope *s, const sg_node *node, int name)
{
    return s->meaning->dimensions > 0 && node->kind == SG_NODE_VARIABLE && node->value == name;
}

static void gather(operation *o, scope *s, const sg_node *first)
{
    for (const sg_node *node = first; node; node = node->next)
        for (int i = 0; i < (is_name(s, node, SG_NAME_H) ? s->meaning->dimensions : 1); i++)
            if (o->count == MOST_ARGUMENTS)
                give_up(s, o->node, "it has too many arguments");
            else
                o->operand[o->count++] = is_name(s, node, SG_NAME_H)
                                             ? sg_linear_of(s->meaning->variable[i])
                                             : term(s, node);
}

static sg_linear times(const scope *s, const sg_node *node, sg_linear a, sg_linear b)
{
    if ((a.count > 0 && b.count > 0) || a.is_exponent || b.is_exponent)
        return give_up(s, node, "automata can multiply only by constants, and not v2");
    return a.count == 0 ? plus(s, zero, a.constant, b) : plus(s, zero, b.constant, a);
}

static sg_linear add(const scope *s, const sg_node *node, sg_linear a, int64_t sign, sg_linear b)
{
    if ((a.is_exponent && b.count > 0) || (b.is_exponent && (a.count > 0 || sign < 0)))
        return give_up(s, node, "automata can add only constants to v2");
    sg_linear sum = plus(s, a, sign, b);
    sum.is_exponent = a.is_exponent || b.is_exponent;
    return sum;
}

static sg_linear apply_helper(operation *o, const sg_helper *helper)
{
    scope *s = &o->inner;
    const sg_linear *a = o->operand;
    int64_t constants[MOST_ARGUMENTS];
    bool is_constant = true, has_exponent = false;
    for (int i = 0; i < o->count; i++) {
        constants[i] = a[i].constant;
        is_constant = is_constant && a[i].count == 0;
        has_exponent |= a[i].is_exponent;
    }
    sg_linear result = zero;
    if (is_constant &&
        sg_helper_call(helper, constants, o->count, &result.constant, &(sg_error){0}) == SG_OK)
        return plus(s, zero, 1, result);
    const sg_node *name = o->node->first;
    if (sg_node_is(name, "min max"))
        return extreme(o, sg_node_is(name, "min"));
    if (sg_node_is(name, "mex"))
        return mex(o);
    if (has_exponent)
        return give_up(s, o->node, "an automaton can compare v2 only with v2 and constants");
    if (sg_node_is(name, "abs")) {
        result = declare(o->outer, o->pair, true);
        return conclude(o, result, is_magnitude(s, result, a[0]));
    }
    if (sg_node_is(name, "xor"))
        return bit_operation(o, 6);
    if (sg_node_is(name, "v2 floor_phi"))
        return sg_node_is(name, "v2") ? two_adic_valuation(o) : floor_phi(o);
    return give_up(s, o->node, "no automaton computes it");
}

/* These need no variable of their own. */
static sg_linear linear_call(operation *o, scope *s)
{
    const sg_node *name = o->node->first;
    gather(o, s, name->next);
    sg_linear result = sg_node_is(name, "sum") ? zero : one, *a = o->operand;
    int64_t constants[] = {a[0].constant, a[1].constant};
    if (sg_node_is(name, "pow") && a[0].count == 0 && a[0].constant == 2 && a[1].is_exponent)
        return power_of(s, o->node, a[1], 0);
    if (sg_node_is(name, "pow"))
        return a[0].count == 0 && a[1].count == 0 &&
                       sg_helper_call(&sg_helpers[name->value], constants, 2, &result.constant,
                                      &(sg_error){0}) == SG_OK
                   ? plus(s, zero, 1, result)
                   : give_up(s, o->node, "no automaton computes it");
    for (int i = 0; i < o->count; i++)
        result = sg_node_is(name, "sum") ? add(s, o->node, result, 1, a[i])
                                         : times(s, o->node, result, a[i]);
    return result;
}

/* In `C and a or b`, a node gives a number, or false. */
typedef struct {
    sg_wff gives, fails;
} choice;

static choice choose(scope *s, const sg_node *node, sg_linear result)
{
    sg_ws1s *w = s->w;
    scope inner = inside(s);
    choice c;
    if (node->kind == SG_NODE_AND && node->first->types == SG_IS_BOOLEAN && s->depth < DEEPEST) {
        sg_condition_wff test = condition(s, node->first);
        choice then = choose(&inner, node->first->next, result);
        inner.is_partial |= strcmp(test.is_defined, "true") != 0;
        c = (choice){sg_and(w, sg_and(w, test.is_defined, test.holds), then.gives),
                     sg_and(w, test.is_defined, sg_or(w, sg_not(w, test.holds), then.fails))};
    } else if (node->kind == SG_NODE_OR && s->depth < DEEPEST) {
        choice first = choose(&inner, node->first, result),
               second = choose(&inner, node->first->next, result);
        c = (choice){sg_or(w, first.gives, sg_and(w, first.fails, second.gives)),
                     sg_and(w, first.fails, second.fails)};
    } else {
        sg_linear a = node->types == SG_IS_NUMBER && node->kind != SG_NODE_AND
                          ? term(&inner, node)
                          : give_up(s, node, "write a choice as C and a or b");
        c = (choice){close_scope(&inner, compare(s, node, SG_NODE_EQUAL, a, result)), "false"};
    }
    s->is_partial |= inner.is_partial;
    return c;
}

static sg_linear shift(operation *o)
{
    scope *s = &o->inner;
    sg_linear *a = o->operand;
    if (a[1].count > 0 || a[1].constant < 0 || a[1].constant > LARGEST_SHIFT)
        return give_up(s, o->node, "a shift must be by a constant from 0 to 62");
    if (!is_natural(a[0])) { /* Lua shifts the 64 bits of a negative number */
        s->definitions =
            sg_and(s->w, s->definitions, compare(s, o->node, SG_NODE_AT_MOST, zero, a[0]));
        s->is_partial = true;
    }
    if (a[0].count == 0 && a[0].constant < 0)
        return give_up(s, o->node, "it shifts a negative number");
    return divide(o, INT64_C(1) << a[1].constant, false);
}

static sg_linear nonlinear(operation *o, const sg_node *node)
{
    scope *s = &o->inner;
    sg_node_kind kind = node->kind;
    if (kind == SG_NODE_OR) {
        sg_linear result = declare(o->outer, o->pair, false);
        sg_wff gives = choose(s, node, result).gives;
        return conclude(o, result, gives);
    }
    gather(o, s, kind == SG_NODE_CALL ? node->first->next : node->first);
    if (kind == SG_NODE_CALL)
        return node->first->kind == SG_NODE_HELPER
                   ? apply_helper(o, &sg_helpers[node->first->value])
                   : grundy_value(o);
    if (kind == SG_NODE_SHIFT_RIGHT)
        return shift(o);
    if (kind == SG_NODE_MODULO || kind == SG_NODE_FLOOR_DIVIDE)
        return o->operand[1].count > 0 ? give_up(s, node, "automata can divide only by constants")
                                       : divide(o, o->operand[1].constant, kind == SG_NODE_MODULO);
    if (o->operand[0].is_exponent || o->operand[1].is_exponent)
        return give_up(s, node, "an automaton can compare v2 only with v2 and constants");
    return bit_operation(o, kind == SG_NODE_BIT_AND ? 8 : kind == SG_NODE_BIT_OR ? 14 : 6);
}

static operation *begin_operation(scope *s, const sg_node *node)
{
    operation *o =
        s->w->status == SG_OK ? sg_arena_take(s->w->arena, 1, sizeof *o, s->w->error) : NULL;
    if (!o) {
        s->w->status = s->w->status == SG_OK ? SG_NO_MEMORY : s->w->status;
        return NULL;
    }
    o->outer = s;
    o->inner = inside(s);
    o->node = node;
    sg_ws1s_variables(s->w, 2, o->pair);
    return o;
}

static sg_linear variable(const scope *s, const sg_node *node)
{
    const sg_meaning *m = s->meaning;
    if (m->dimensions == 0)
        return sg_linear_of(m->variable[node->value]);
    if (node->value == SG_NAME_G)
        return m->value;
    return node->value <= SG_NAME_N
               ? sg_linear_of(m->variable[node->value % SG_NAME_N])
               : give_up(s, node, "a proof knows only outcomes and Grundy values");
}

static sg_linear arithmetic(scope *s, const sg_node *node)
{
    sg_linear a = term(s, node->first);
    if (node->kind == SG_NODE_NEGATE || node->kind == SG_NODE_COMPLEMENT)
        return add(s, node, (sg_linear){.constant = node->kind == SG_NODE_NEGATE ? 0 : -1}, -1, a);
    sg_linear b = term(s, node->first->next);
    if (node->kind == SG_NODE_SHIFT_LEFT)
        return b.count > 0 && !b.is_exponent
                   ? give_up(s, node, "a shift must be by a constant, or by v2")
                   : times(s, node, a, power_of(s, node, b, 0));
    return node->kind == SG_NODE_MULTIPLY ? times(s, node, a, b)
                                          : add(s, node, a, node->kind == SG_NODE_ADD ? 1 : -1, b);
}

static sg_linear term(scope *s, const sg_node *node)
{
    int depth = 0;
    for (const sg_node *above = node->parent; above && depth < DEEPEST; above = above->parent)
        depth++;
    if (depth == DEEPEST)
        return give_up(s, node, "it is nested too deeply");
    const sg_node *first = node->first;
    operation *o;
    switch (node->kind) {
    case SG_NODE_INTEGER:
        return plus(s, zero, 1, (sg_linear){.constant = node->value});
    case SG_NODE_VARIABLE:
        return variable(s, node);
    case SG_NODE_LENGTH:
        return is_name(s, first, SG_NAME_H) ? (sg_linear){.constant = s->meaning->dimensions}
                                            : give_up(s, node, "only h has a length");
    case SG_NODE_INDEX:
        if (is_name(s, first, SG_NAME_H) && first->next->kind == SG_NODE_INTEGER &&
            first->next->value >= 1 && first->next->value <= s->meaning->dimensions)
            return sg_linear_of(s->meaning->variable[first->next->value - 1]);
        return give_up(s, node, "only h can be indexed, by the number of a heap");
    case SG_NODE_NEGATE:
    case SG_NODE_COMPLEMENT:
    case SG_NODE_ADD:
    case SG_NODE_SUBTRACT:
    case SG_NODE_MULTIPLY:
    case SG_NODE_SHIFT_LEFT:
        return arithmetic(s, node);
    case SG_NODE_CALL:
        if (first->kind != SG_NODE_HELPER && first->kind != SG_NODE_VARIABLE)
            break;
        if (first->kind == SG_NODE_HELPER && sg_node_is(first, "sum product pow"))
            return (o = begin_operation(s, node)) ? linear_call(o, s) : zero;
        /* fall through */
    case SG_NODE_OR:
    case SG_NODE_BIT_OR:
    case SG_NODE_BIT_XOR:
    case SG_NODE_BIT_AND:
    case SG_NODE_SHIFT_RIGHT:
    case SG_NODE_MODULO:
    case SG_NODE_FLOOR_DIVIDE:
        return (o = begin_operation(s, node)) ? nonlinear(o, node) : zero;
    default:
        break;
    }
    return give_up(s, node, "a proof takes integers and conditions, and no functions or tables");
}

static sg_condition_wff atom(const scope *s, sg_wff relation)
{
    return (sg_condition_wff){close_scope(s, relation),
                              s->is_partial ? close_scope(s, "true") : "true"};
}

static sg_condition_wff is_p_at(scope *s, const sg_node *call)
{
    int position[MOST_ARGUMENTS];
    operation *o = begin_operation(s, call);
    if (!o)
        return (sg_condition_wff){"false", "false"};
    gather(o, &o->inner, call->first->next);
    name_position(o, position);
    return (sg_condition_wff){close_scope(&o->inner, look_up(s, position, SG_ASK_IS_P)),
                              close_scope(&o->inner, look_up(s, position, SG_ASK_IS_POSITION))};
}

static sg_condition_wff comparison(scope *s, const sg_node *node)
{
    sg_ws1s *w = s->w;
    const sg_node *left = node->first, *right = left->next;
    const sg_node *word = is_name(s, left, SG_NAME_OUTCOME)    ? right
                          : is_name(s, right, SG_NAME_OUTCOME) ? left
                                                               : NULL;
    bool is_equality = node->kind == SG_NODE_EQUAL || node->kind == SG_NODE_UNEQUAL;
    sg_condition_wff same;
    if (is_equality && word && word->kind == SG_NODE_STRING && word->length == 3 &&
        strchr("PN", word->text[1])) {
        same = (sg_condition_wff){
            word->text[1] == 'P' ? s->meaning->is_p : sg_not(w, s->meaning->is_p), "true"};
    } else if (is_equality && !(left->types & ~(unsigned)SG_IS_BOOLEAN)) {
        sg_condition_wff a = condition(s, left), b = condition(s, right);
        same =
            (sg_condition_wff){sg_iff(w, a.holds, b.holds), sg_and(w, a.is_defined, b.is_defined)};
    } else {
        sg_linear a = term(s, left), b = term(s, right);
        return atom(s, compare(s, node, node->kind, a, b));
    }
    same.holds = node->kind == SG_NODE_EQUAL ? same.holds : sg_not(w, same.holds);
    return same;
}

static sg_condition_wff condition(const scope *outer, const sg_node *node)
{
    scope s = inside(outer);
    sg_ws1s *w = s.w;
    sg_node_kind kind = s.depth < DEEPEST ? node->kind : SG_NODE_NIL;
    if (kind == SG_NODE_BOOLEAN || is_name(&s, node, SG_NAME_P))
        return (sg_condition_wff){kind != SG_NODE_BOOLEAN ? s.meaning->is_p
                                  : node->value           ? "true"
                                                          : "false",
                                  "true"};
    if (kind >= SG_NODE_EQUAL && kind <= SG_NODE_AT_LEAST)
        return comparison(&s, node);
    if (kind == SG_NODE_CALL && is_name(&s, node->first, SG_NAME_IS_P))
        return is_p_at(&s, node);
    if (kind != SG_NODE_NOT && kind != SG_NODE_AND && kind != SG_NODE_OR) {
        give_up(&s, node, "a proof takes integers and conditions, and no functions or tables");
        return (sg_condition_wff){"false", "false"};
    }
    sg_condition_wff a = condition(&s, node->first);
    if (kind == SG_NODE_NOT)
        return (sg_condition_wff){sg_not(w, a.holds), a.is_defined};
    sg_condition_wff b = condition(&s, node->first->next);
    bool is_or = kind == SG_NODE_OR;
    sg_wff is_skipped = is_or ? a.holds : sg_not(w, a.holds);
    return (sg_condition_wff){is_or ? sg_or(w, a.holds, b.holds) : sg_and(w, a.holds, b.holds),
                              sg_and(w, a.is_defined, sg_or(w, is_skipped, b.is_defined))};
}
/* NOLINTEND(misc-no-recursion) */

sg_condition_wff sg_translate_condition(const sg_meaning *meaning, const sg_node *node)
{
    return condition(&(scope){meaning, .w = meaning->w}, node);
}

sg_condition_wff sg_translate_equality(const sg_meaning *meaning, const sg_node *node,
                                       sg_linear form)
{
    scope s = {meaning, meaning->w, .definitions = "true"};
    sg_linear a = term(&s, node);
    return atom(&s, compare(&s, node, SG_NODE_EQUAL, a, form));
}

sg_wff sg_total(sg_ws1s *w, const sg_node *node, sg_condition_wff c)
{
    if (strcmp(c.is_defined, "true") == 0)
        return c.holds;
    return sg_ws1s_give_up(w, "'%.*s%s' is out of reach: a rule must be defined everywhere",
                           SG_QUOTE(node));
}

const char *sg_numeration_needed(const sg_tree *tree)
{
    for (const sg_node *node = tree->nodes; tree->root && node <= tree->root; node++) {
        bool is_helper = node->kind == SG_NODE_HELPER;
        if (is_helper && sg_node_is(node, "floor_phi"))
            return "fibonacci";
        if ((is_helper && sg_node_is(node, "xor v2")) ||
            (node->kind >= SG_NODE_BIT_OR && node->kind <= SG_NODE_BIT_AND))
            return "base-2";
    }
    return NULL;
}
