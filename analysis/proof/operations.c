#include "analysis/proof/operations.h"

#include "engine/base/integer.h"
#include "engine/expression/helpers.h"

#include <string.h>

enum { LARGEST_SHIFT = 62, LARGEST_CYCLE = 64 };

static const sg_linear zero = {0}, one = {.constant = 1};

static bool is_natural(sg_linear a)
{
    bool natural = a.constant >= 0;
    for (int i = 0; i < a.count; i++)
        natural = natural && a.factor[i] > 0;
    return natural;
}

/* -1 - a, which has the other bits. */
static sg_linear complement(const sg_term_scope *s, sg_linear a)
{
    return sg_plus(s, (sg_linear){.constant = -1}, -1, a);
}

sg_linear sg_declare_result(sg_term_scope *s, const int *pair, bool natural)
{
    if (s->count + 2 > SG_MOST_NEW_VARIABLES) {
        sg_ws1s_give_up(s->w, "a comparison has over %d parts that are not linear",
                        SG_MOST_NEW_VARIABLES / 2);
        return zero;
    }
    sg_linear above = sg_linear_of(pair[0]), below = sg_linear_of(pair[1]);
    s->variable[s->count++] = pair[0];
    if (natural)
        return above;
    s->variable[s->count++] = pair[1];
    s->definitions = sg_and(s->w, s->definitions,
                            sg_or(s->w, sg_equal(s->w, above, zero), sg_equal(s->w, below, zero)));
    return sg_plus(s, above, -1, below);
}

static void define(sg_term_scope *s, const sg_term_scope *operands, sg_wff relation)
{
    s->definitions = sg_and(s->w, s->definitions, sg_close_scope(operands, relation));
    s->is_partial |= operands->is_partial;
}

sg_linear sg_power_of(const sg_term_scope *s, const sg_node *node, sg_linear a, int64_t shift)
{
    int64_t up;
    if (!a.is_exponent && a.count > 0)
        return sg_out_of_reach(s, node, "an automaton can compare v2 only with v2 and constants");
    if (__builtin_sub_overflow(a.constant, shift, &up) || up < 0 || up > LARGEST_SHIFT)
        return sg_out_of_reach(s, node, "its exponent is negative or too large");
    return sg_plus(s, zero, INT64_C(1) << up, a.is_exponent ? sg_linear_of(a.variable[0]) : one);
}

sg_wff sg_compare_forms(const sg_term_scope *s, const sg_node *node, sg_node_kind kind, sg_linear a,
                        sg_linear b)
{
    if (a.is_exponent || b.is_exponent) {
        int64_t shift = a.constant < b.constant ? a.constant : b.constant;
        a = sg_power_of(s, node, a, shift);
        b = sg_power_of(s, node, b, shift);
    }
    if (kind == SG_NODE_EQUAL || kind == SG_NODE_UNEQUAL)
        return kind == SG_NODE_EQUAL ? sg_equal(s->w, a, b) : sg_not(s->w, sg_equal(s->w, a, b));
    if (kind == SG_NODE_LESS || kind == SG_NODE_GREATER)
        return kind == SG_NODE_LESS ? sg_less(s->w, a, b) : sg_less(s->w, b, a);
    return kind == SG_NODE_AT_MOST ? sg_at_most(s->w, a, b) : sg_at_most(s->w, b, a);
}

static bool needs(const sg_term_operation *o, const char *numeration)
{
    bool has = strcmp(o->inner.w->numeration->name, numeration) == 0;
    if (!has)
        sg_out_of_reach(&o->inner, o->node,
                        sg_ws1s_print(o->inner.w, "it needs the numeration %s", numeration));
    return has;
}

sg_linear sg_define_result(sg_term_operation *o, sg_linear result, sg_wff relation)
{
    define(o->outer, &o->inner, relation);
    return result;
}

static sg_linear exponent_modulo(sg_term_operation *o, int64_t modulus)
{
    sg_ws1s *w = o->inner.w;
    if (modulus < 1 || modulus > LARGEST_CYCLE)
        return sg_out_of_reach(&o->inner, o->node, "v2 can be taken modulo 1 to 64");
    sg_linear rest = sg_declare_result(o->outer, o->pair, true);
    sg_wff cases = "false";
    for (int64_t k = 0, shift = o->operand[0].constant % modulus + modulus; k < modulus; k++)
        cases = sg_or(
            w, cases,
            sg_and(w, sg_related(w, SG_POWER, (int64_t[]){modulus, k}, 1, o->operand[0].variable),
                   sg_equal(w, rest, (sg_linear){.constant = (k + shift) % modulus})));
    return sg_define_result(o, rest, cases);
}

/* The quotient rounds down, and the remainder has the divisor's sign. */
static sg_linear divide(sg_term_operation *o, int64_t divisor, bool wants_remainder)
{
    sg_term_scope *s = &o->inner;
    if (o->operand[0].is_exponent && wants_remainder)
        return exponent_modulo(o, divisor);
    if (divisor == 0 || o->operand[0].is_exponent)
        return sg_out_of_reach(s, o->node, "it divides by 0, or divides v2");
    int64_t sign = divisor < 0 ? -1 : 1;
    sg_linear a = sg_plus(s, zero, sign, o->operand[0]);
    if (a.count == 0) {
        int64_t size = sign * divisor, low = sg_floor_quotient(a.constant, size);
        return wants_remainder ? sg_plus(s, o->operand[0], -divisor, (sg_linear){.constant = low})
                               : (sg_linear){.constant = low};
    }
    int other[2];
    sg_ws1s_variables(s->w, 2, other);
    sg_linear quotient = sg_declare_result(wants_remainder ? s : o->outer,
                                           wants_remainder ? other : o->pair, is_natural(a));
    sg_linear rest =
        sg_declare_result(wants_remainder ? o->outer : s, wants_remainder ? o->pair : other, true);
    sg_wff relation = sg_and(s->w, sg_less(s->w, rest, (sg_linear){.constant = sign * divisor}),
                             sg_equal(s->w, a, sg_plus(s, rest, sign * divisor, quotient)));
    return sg_define_result(o, wants_remainder ? sg_plus(s, zero, sign, rest) : quotient, relation);
}

/* Bit 2a + b of the table is the result for the bits a and b. A negative number is taken as the
 * complement of a natural one. */
static sg_linear bitwise(sg_term_scope *s, const int *pair, const sg_term_scope *operands,
                         int table, sg_linear a, sg_linear b)
{
    sg_ws1s *w = s->w;
    sg_linear result = sg_declare_result(s, pair, is_natural(a) && is_natural(b));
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

/* NOLINTNEXTLINE(misc-no-recursion): once for each operand */
static sg_linear fold_bits(sg_term_operation *o, sg_term_scope *s, const int *pair, int table,
                           int count)
{
    sg_term_scope earlier = sg_inner_scope(s);
    int next[2];
    sg_ws1s_variables(s->w, 2, next);
    sg_linear a = count == 2 ? o->operand[0] : fold_bits(o, &earlier, next, table, count - 1);
    return bitwise(s, pair, &earlier, table, a, o->operand[count - 1]);
}

static sg_linear bit_operation(sg_term_operation *o, int table)
{
    while (o->count < 2)
        o->operand[o->count++] = zero;
    if (!needs(o, "base-2"))
        return zero;
    sg_term_scope whole = sg_inner_scope(o->outer);
    sg_linear result = fold_bits(o, &whole, o->pair, table, o->count);
    for (int i = 0; i < whole.count; i++) /* the result outlives the operands */
        sg_declare_result(o->outer, (int[]){whole.variable[i], 0}, true);
    return sg_define_result(o, result, whole.definitions);
}

static sg_linear extreme(sg_term_operation *o, bool is_least)
{
    sg_ws1s *w = o->inner.w;
    bool of_exponents = false, natural = is_least;
    for (int i = 0; i < o->count; i++)
        of_exponents |= o->operand[i].is_exponent;
    for (int i = 0; i < o->count; i++) {
        o->operand[i] =
            of_exponents ? sg_power_of(&o->inner, o->node, o->operand[i], 0) : o->operand[i];
        natural =
            is_least ? natural && is_natural(o->operand[i]) : natural || is_natural(o->operand[i]);
    }
    sg_linear result = sg_declare_result(o->outer, o->pair, natural);
    sg_wff bounds = "true", attained = "false";
    for (const sg_linear *a = o->operand; a < o->operand + o->count; a++) {
        bounds =
            sg_and(w, bounds, is_least ? sg_at_most(w, result, *a) : sg_at_most(w, *a, result));
        attained = sg_or(w, attained, sg_equal(w, result, *a));
    }
    result.is_exponent = of_exponents;
    return sg_define_result(o, result, sg_and(w, bounds, attained));
}

static sg_linear mex(sg_term_operation *o)
{
    sg_ws1s *w = o->inner.w;
    sg_linear result = sg_declare_result(o->outer, o->pair, true);
    sg_wff cases = "false", lower_occur = "true";
    for (sg_linear value = zero; value.constant <= o->count; value.constant++) {
        sg_wff occurs = "false";
        for (int i = 0; i < o->count; i++)
            occurs =
                sg_or(w, occurs,
                      sg_compare_forms(&o->inner, o->node, SG_NODE_EQUAL, o->operand[i], value));
        cases =
            sg_or(w, cases,
                  sg_and(w, sg_and(w, lower_occur, sg_not(w, occurs)), sg_equal(w, result, value)));
        lower_occur = sg_and(w, lower_occur, occurs);
    }
    return sg_define_result(o, result, cases);
}

static sg_wff is_magnitude(const sg_term_scope *s, sg_linear natural, sg_linear a)
{
    sg_wff negated = is_natural(a) ? "false" : sg_equal(s->w, natural, sg_plus(s, zero, -1, a));
    return sg_or(s->w, sg_equal(s->w, natural, a), negated);
}

static sg_linear two_adic_valuation(sg_term_operation *o)
{
    sg_term_scope *s = &o->inner;
    int size[2];
    if (!needs(o, "base-2"))
        return zero;
    sg_ws1s_variables(s->w, 2, size);
    sg_linear result = sg_declare_result(o->outer, o->pair, true);
    result.is_exponent = s->is_partial = true;
    sg_wff is_size = is_magnitude(s, sg_declare_result(s, size, true), o->operand[0]);
    return sg_define_result(
        o, result,
        sg_and(s->w, is_size,
               sg_related(s->w, SG_LOWEST_BIT, NULL, 2, (int[]){size[0], o->pair[0]})));
}

/* For n >= 1, floor(n phi) is 1 more than the digits of n - 1 shifted up, and floor(-n phi) is its
 * complement, since n phi is not whole. */
static sg_linear floor_phi(sg_term_operation *o)
{
    sg_term_scope *s = &o->inner;
    sg_ws1s *w = s->w;
    if (!needs(o, "fibonacci"))
        return zero;
    sg_linear a = o->operand[0], result = sg_declare_result(o->outer, o->pair, is_natural(a));
    int v[2];
    sg_ws1s_variables(w, 2, v);
    sg_linear n = sg_plus(s, one, 1, sg_linear_of(v[0])),
              floor = sg_plus(s, one, 1, sg_linear_of(v[1]));
    sg_wff signs = sg_and(w, sg_equal(w, a, n), sg_equal(w, result, floor));
    if (!is_natural(a))
        signs = sg_or(w, signs,
                      sg_and(w, sg_equal(w, sg_plus(s, zero, -1, a), n),
                             sg_equal(w, result, complement(s, floor))));
    sg_wff shifted = sg_some(w, 2, v, sg_and(w, sg_related(w, SG_SHIFT, NULL, 2, v), signs));
    return sg_define_result(
        o, result, sg_or(w, sg_and(w, sg_equal(w, a, zero), sg_equal(w, result, zero)), shifted));
}

static sg_linear apply_helper(sg_term_operation *o, const sg_helper *helper)
{
    sg_term_scope *s = &o->inner;
    const sg_linear *a = o->operand;
    int64_t constants[SG_MOST_OPERANDS];
    bool is_constant = true, has_exponent = false;
    for (int i = 0; i < o->count; i++) {
        constants[i] = a[i].constant;
        is_constant = is_constant && a[i].count == 0;
        has_exponent |= a[i].is_exponent;
    }
    sg_linear result = zero;
    if (is_constant &&
        sg_helper_call(helper, constants, o->count, &result.constant, &(sg_error){0}) == SG_OK)
        return sg_plus(s, zero, 1, result);
    const sg_node *name = o->node->first;
    if (sg_node_is(name, "min max"))
        return extreme(o, sg_node_is(name, "min"));
    if (sg_node_is(name, "mex"))
        return mex(o);
    if (has_exponent)
        return sg_out_of_reach(s, o->node,
                               "an automaton can compare v2 only with v2 and constants");
    if (sg_node_is(name, "abs")) {
        result = sg_declare_result(o->outer, o->pair, true);
        return sg_define_result(o, result, is_magnitude(s, result, a[0]));
    }
    if (sg_node_is(name, "xor"))
        return bit_operation(o, 6);
    if (sg_node_is(name, "v2 floor_phi"))
        return sg_node_is(name, "v2") ? two_adic_valuation(o) : floor_phi(o);
    return sg_out_of_reach(s, o->node, "no automaton computes it");
}

static sg_linear shift(sg_term_operation *o)
{
    sg_term_scope *s = &o->inner;
    sg_linear *a = o->operand;
    if (a[1].count > 0 || a[1].constant < 0 || a[1].constant > LARGEST_SHIFT)
        return sg_out_of_reach(s, o->node, "a shift must be by a constant from 0 to 62");
    if (!is_natural(a[0])) { /* Lua shifts the 64 bits of a negative number */
        s->definitions =
            sg_and(s->w, s->definitions, sg_compare_forms(s, o->node, SG_NODE_AT_MOST, zero, a[0]));
        s->is_partial = true;
    }
    if (a[0].count == 0 && a[0].constant < 0)
        return sg_out_of_reach(s, o->node, "it shifts a negative number");
    return divide(o, INT64_C(1) << a[1].constant, false);
}

sg_linear sg_apply_nonlinear(sg_term_operation *o)
{
    sg_term_scope *s = &o->inner;
    const sg_node *node = o->node;
    sg_node_kind kind = node->kind;
    if (kind == SG_NODE_CALL)
        return apply_helper(o, &sg_helpers[node->first->value]);
    if (kind == SG_NODE_SHIFT_RIGHT)
        return shift(o);
    if (kind == SG_NODE_MODULO || kind == SG_NODE_FLOOR_DIVIDE)
        return o->operand[1].count > 0
                   ? sg_out_of_reach(s, node, "automata can divide only by constants")
                   : divide(o, o->operand[1].constant, kind == SG_NODE_MODULO);
    if (o->operand[0].is_exponent || o->operand[1].is_exponent)
        return sg_out_of_reach(s, node, "an automaton can compare v2 only with v2 and constants");
    return bit_operation(o, kind == SG_NODE_BIT_AND ? 8 : kind == SG_NODE_BIT_OR ? 14 : 6);
}
