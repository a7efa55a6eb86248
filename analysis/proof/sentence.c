#include "analysis/proof/sentence.h"

#include "analysis/proof/translate.h"

#include <string.h>

enum {
    MOST_SORTED_HEAPS = 5,
    MOST_BLOCKED = 8,
    MOST = SG_MOST_PROVED_HEAPS + SG_MOST_VARIABLES + 2
};

const char *const sg_verdict_names[] = {"ends", "right", "covers", "holds", "defined"};

typedef struct {
    const sg_conjecture *c;
    sg_ws1s *w;
    int heaps;
} writer;

/* A position is the list of its coordinates' variables. */
typedef sg_wff property(const writer *, const int *position, const int *argument);

static sg_wff all(const writer *t, int count, const int *variables, sg_wff given, sg_wff then)
{
    return sg_not(t->w, sg_some(t->w, count, variables, sg_and(t->w, given, sg_not(t->w, then))));
}

static sg_wff rule(const writer *t, const sg_tree *tree, const int *variables)
{
    return sg_total(t->w, tree->root,
                    sg_translate_condition(&(sg_meaning){t->w, .variable = variables}, tree->root));
}

static sg_wff is_position(const writer *t, const int *p)
{
    sg_wff is = rule(t, &t->c->rules.exists, p);
    for (int i = 1; t->c->rules.is_sorted && i < t->heaps; i++)
        is = sg_and(t->w, is, sg_at_most(t->w, sg_linear_of(p[i - 1]), sg_linear_of(p[i])));
    return is;
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each heap */
static sg_wff in_some_order(const writer *t, const int *p, int fixed, property *has,
                            const int *argument)
{
    if (fixed == t->heaps)
        return has(t, p, argument);
    sg_wff some = "false";
    for (int i = fixed; i < t->heaps; i++) {
        int order[MOST];
        memcpy(order, p, (size_t)t->heaps * sizeof *p);
        order[fixed] = p[i];
        order[i] = p[fixed];
        some = sg_or(t->w, some, in_some_order(t, order, fixed + 1, has, argument));
    }
    return some;
}

/* The heaps, sorted if the game's are, make a position that has the property. */
static sg_wff makes_position(const writer *t, const int *p, property *has, const int *argument)
{
    if (t->c->rules.is_sorted && t->heaps > MOST_SORTED_HEAPS)
        return sg_ws1s_give_up(t->w, "a proof takes at most %d heaps in no order",
                               MOST_SORTED_HEAPS);
    return in_some_order(t, p, t->c->rules.is_sorted ? 0 : t->heaps, has, argument);
}

static sg_linear value_of(const writer *t, int variable)
{
    sg_linear value = sg_linear_of(variable);
    value.is_exponent = t->c->values == SG_OF_POWERS;
    return value;
}

static sg_wff is_value(const writer *t, int g)
{
    return t->c->values == SG_OF_POWERS ? sg_related(t->w, SG_POWER, (int64_t[]){1, 0}, 1, &g)
                                        : "true";
}

/* For the values 0 and 1. */
static sg_wff value_is(const writer *t, int g, int value)
{
    return sg_equal(t->w, sg_linear_of(g),
                    (sg_linear){.constant = value + (t->c->values == SG_OF_POWERS)});
}

static sg_wff by_formula(const writer *t, const int *p, const int *g)
{
    const sg_conjecture *c = t->c;
    sg_meaning meaning = {t->w, p, .dimensions = t->heaps};
    sg_wff is = g ? sg_translate_equality(&meaning, c->formula, value_of(t, *g)).holds
                  : sg_translate_condition(&meaning, c->formula).holds;
    return c->permutes ? sg_and(t->w, sg_translate_condition(&meaning, c->where.root).holds, is)
                       : is;
}

/* The candidate: the position has the value *g, or where g is NULL it is P. */
static sg_wff candidate(const writer *t, const int *p, const int *g)
{
    if (t->c->automaton.states == 0)
        return sg_and(t->w, g ? is_value(t, *g) : "true",
                      in_some_order(t, p, t->c->permutes ? 0 : t->heaps, by_formula, g));
    int operands[MOST];
    memcpy(operands, p, (size_t)t->heaps * sizeof *p);
    operands[t->heaps] = g ? *g : 0;
    return sg_and(t->w, g ? is_value(t, *g) : "true",
                  sg_accepted(t->w, &t->c->automaton, operands));
}

/* The properties that options and look-ups are asked for. Each begins with being a position. */

static sg_wff is_any(const writer *t, const int *q, const int *unused)
{
    (void)unused;
    return is_position(t, q);
}

static sg_wff has_value(const writer *t, const int *q, const int *g)
{
    return sg_and(t->w, is_position(t, q), candidate(t, q, g));
}

static sg_linear level_of(const writer *t, const int *p)
{
    sg_linear level = {0};
    for (int i = 0; i < t->heaps; i++)
        level = sg_linear_add(t->w, level, (int64_t)sg_min(t->c->rules.weight[i], INT64_MAX),
                              sg_linear_of(p[i]));
    return level;
}

static sg_wff is_no_lower(const writer *t, const int *q, const int *p)
{
    return sg_and(t->w, is_position(t, q), sg_at_most(t->w, level_of(t, p), level_of(t, q)));
}

static sg_wff is_same(const writer *t, const int *q, const int *other)
{
    sg_wff same = is_position(t, q);
    for (int i = 0; i < t->heaps; i++)
        same = sg_and(t->w, same, sg_equal(t->w, sg_linear_of(q[i]), sg_linear_of(other[i])));
    return same;
}

/* Each move has its own quantifier, over the heaps that it changes. */
static sg_wff some_option(const writer *t, const int *p, property *has, const int *argument)
{
    sg_ws1s *w = t->w;
    sg_wff some = "false";
    for (const sg_move *move = t->c->rules.first; move; move = move->next) {
        int q[MOST], changed[MOST], count = 0, variables[MOST];
        for (int i = 0; i < t->heaps; i++) {
            const sg_node *target = move->target[i].root;
            q[i] = variables[i] = p[i];
            if (target->kind != SG_NODE_VARIABLE || target->value != i) {
                sg_ws1s_variables(w, 1, &q[i]);
                changed[count++] = q[i];
            }
        }
        sg_ws1s_variables(w, move->variables, variables + t->heaps);
        sg_wff leads = "true";
        for (int i = 0; i < t->heaps; i++) {
            const sg_node *target = move->target[i].root;
            if (q[i] != p[i])
                leads =
                    sg_and(w, leads,
                           sg_total(w, target,
                                    sg_translate_equality(&(sg_meaning){w, .variable = variables},
                                                          target, sg_linear_of(q[i]))));
        }
        leads = sg_some(w, move->variables, variables + t->heaps,
                        sg_and(w, leads, rule(t, &move->condition, variables)));
        some = sg_or(
            w, some,
            sg_some(w, count, changed, sg_and(w, leads, makes_position(t, q, has, argument))));
    }
    return sg_and(w, sg_not(w, rule(t, &t->c->rules.terminal, p)), some);
}

/* So many P-options, in lexicographic order after `last`, which may be NULL. Repeating what
 * is `given` of that keeps the automata small.
 * NOLINTNEXTLINE(misc-no-recursion): once for each */
static sg_wff has_p_options(const writer *t, const int *p, uint64_t count, const int *last,
                            sg_wff given)
{
    sg_ws1s *w = t->w;
    if (count > MOST_BLOCKED)
        return sg_ws1s_give_up(w, "a proof takes at most %d blocked options", MOST_BLOCKED);
    if (count == 1 && !last)
        return some_option(t, p, has_value, NULL);
    int q[MOST];
    sg_ws1s_variables(w, t->heaps, q);
    sg_wff is_later = last ? "false" : "true";
    for (int i = t->heaps - 1; last && i >= 0; i--) {
        sg_linear a = sg_linear_of(last[i]), b = sg_linear_of(q[i]);
        is_later = sg_or(w, sg_less(w, a, b), sg_and(w, sg_equal(w, a, b), is_later));
    }
    sg_wff is_one = sg_and(w, candidate(t, q, NULL), some_option(t, p, is_same, q));
    return sg_some(w, t->heaps, q,
                   sg_and(w, sg_and(w, sg_and(w, given, is_one), is_later),
                          count > 1 ? has_p_options(t, p, count - 1, q, is_one) : "true"));
}

/* What the definition makes of the candidate's values at the options. */
static sg_wff by_definition(const writer *t, const int *p, const int *g)
{
    sg_ws1s *w = t->w;
    sg_wff goes_on = t->c->is_misere ? some_option(t, p, is_any, NULL) : "true";
    if (!g)
        return sg_and(w, goes_on, sg_not(w, has_p_options(t, p, t->c->blocking, NULL, "true")));
    int lower;
    sg_ws1s_variables(w, 1, &lower);
    sg_wff is_lower =
        sg_and(w, is_value(t, lower), sg_less(w, sg_linear_of(lower), sg_linear_of(*g)));
    sg_wff is_mex =
        sg_and(w, sg_and(w, is_value(t, *g), sg_not(w, some_option(t, p, has_value, g))),
               all(t, 1, &lower, is_lower, some_option(t, p, has_value, &lower)));
    return sg_or(w, sg_and(w, goes_on, is_mex), sg_and(w, sg_not(w, goes_on), value_is(t, *g, 1)));
}

/* There is a mex, so it is enough that the candidate has a value, and that each it has is the mex.
 */
static sg_wff is_wrong(const writer *t, const int *p)
{
    sg_ws1s *w = t->w;
    if (t->c->values == SG_OF_OUTCOMES)
        return sg_and(w, is_position(t, p),
                      sg_not(w, sg_iff(w, candidate(t, p, NULL), by_definition(t, p, NULL))));
    int g;
    sg_ws1s_variables(w, 1, &g);
    sg_wff has = sg_and(w, is_position(t, p), candidate(t, p, &g));
    sg_wff is_right =
        sg_and(w, sg_some(w, 1, &g, has), all(t, 1, &g, has, by_definition(t, p, &g)));
    return sg_and(w, is_position(t, p), sg_not(w, is_right));
}

static sg_wff is_first_wrong(const writer *t, const int *p)
{
    sg_ws1s *w = t->w;
    int level, q[MOST];
    sg_ws1s_variables(w, 1, &level);
    sg_ws1s_variables(w, t->heaps, q);
    sg_wff occurs =
        sg_some(w, t->heaps, q,
                sg_and(w, is_wrong(t, q), sg_equal(w, level_of(t, q), sg_linear_of(level))));
    return sg_and(w, is_wrong(t, p),
                  all(t, 1, &level, occurs, sg_at_most(w, level_of(t, p), sg_linear_of(level))));
}

static sg_wff look_up(const void *context, const int *q, int value)
{
    const writer *t = context;
    if (value == SG_ASK_IS_POSITION)
        return makes_position(t, q, is_any, NULL);
    if (value >= 0 || t->c->values == SG_OF_OUTCOMES)
        return makes_position(t, q, has_value, value >= 0 ? &value : NULL);
    sg_ws1s_variables(t->w, 1, &value);
    return sg_some(t->w, 1, &value,
                   sg_and(t->w, value_is(t, value, 0), makes_position(t, q, has_value, &value)));
}

/* The same heap, `period` later, is a position with the same value. */
static sg_wff recurs(const writer *t, const int *p, int period)
{
    sg_ws1s *w = t->w;
    int later[MOST], g;
    memcpy(later, p, (size_t)t->heaps * sizeof *p);
    sg_ws1s_variables(w, 1, later);
    sg_ws1s_variables(w, 1, &g);
    sg_wff same = t->c->values == SG_OF_OUTCOMES
                      ? sg_iff(w, candidate(t, p, NULL), candidate(t, later, NULL))
                      : sg_some(w, 1, &g, sg_and(w, candidate(t, p, &g), candidate(t, later, &g)));
    sg_wff is_later = sg_equal(w, sg_linear_of(*later),
                               sg_linear_add(w, sg_linear_of(*p), 1, sg_linear_of(period)));
    return sg_some(w, 1, later, sg_and(w, sg_and(w, is_later, is_position(t, later)), same));
}

/* `cycle` is a period and a preperiod. */
static sg_wff window_recurs(const writer *t, const int *p, const int *cycle)
{
    sg_ws1s *w = t->w;
    int at[MOST], largest;
    memcpy(at, p, (size_t)t->heaps * sizeof *p);
    sg_ws1s_variables(w, 1, at);
    sg_ws1s_variables(w, 1, &largest);
    sg_linear heap = sg_linear_of(*at), start = sg_linear_of(cycle[1]), m = sg_linear_of(largest);
    const sg_node *size = t->c->family->largest.root;
    sg_wff is_size =
        sg_total(w, size, sg_translate_equality(&(sg_meaning){w, .variable = p}, size, m));
    sg_wff within = sg_some(w, 1, &largest,
                            sg_and(w, is_size, sg_less(w, heap, sg_linear_add(w, start, 1, m))));
    return sg_and(
        w, sg_less(w, (sg_linear){0}, sg_linear_of(cycle[0])),
        all(t, 1, at, sg_and(w, sg_at_most(w, start, heap), within), recurs(t, at, cycle[0])));
}

static sg_wff is_least_cycle(const writer *t, const int *p, const int *cycle)
{
    sg_ws1s *w = t->w;
    int other[2];
    sg_ws1s_variables(w, 2, other);
    sg_wff is_least = "true";
    for (int i = 0; i < 2; i++)
        is_least = sg_and(
            w, is_least,
            sg_not(w, sg_some(w, 1, &other[i],
                              sg_and(w, sg_less(w, sg_linear_of(other[i]), sg_linear_of(cycle[i])),
                                     sg_some(w, 1, &other[!i], window_recurs(t, p, other))))));
    return sg_and(w, window_recurs(t, p, cycle), is_least);
}

/* A case of the claim is a position and perhaps its value; or parameters, a period and a preperiod.
 */
typedef struct {
    sg_wff is_covered, is_defined, fails;
} claim_case;

static claim_case state_case(const writer *t, const int *p, bool at_first_fault)
{
    const sg_conjecture *c = t->c;
    sg_ws1s *w = t->w;
    const int *g = c->values == SG_OF_OUTCOMES ? NULL : &p[t->heaps];
    sg_meaning meaning = {w, .variable = p};
    sg_wff is_case;
    if (c->family) {
        is_case = sg_and(w, rule(t, &c->family->domain, p), is_least_cycle(t, p, p + t->heaps));
    } else {
        sg_wff value = at_first_fault ? by_definition(t, p, g) : candidate(t, p, g);
        is_case = sg_and(w, at_first_fault ? is_first_wrong(t, p) : is_position(t, p),
                         g ? value : "true");
        meaning = (sg_meaning){
            w, p, t->heaps, value_of(t, p[t->heaps]), g ? value_is(t, *g, 0) : value, look_up, t};
    }
    sg_condition_wff where = {"true", "true"}, claim = where;
    if (c->where.root)
        where = sg_translate_condition(&meaning, c->where.root);
    if (c->claim.root)
        claim = sg_translate_condition(&meaning, c->claim.root);
    sg_wff is_defined =
        sg_and(w, where.is_defined, sg_or(w, sg_not(w, where.holds), claim.is_defined));
    sg_wff is_false = sg_and(w, where.holds, sg_not(w, claim.holds));
    return (claim_case){sg_and(w, is_case, where.holds), is_defined,
                        sg_and(w, is_case, sg_or(w, sg_not(w, is_defined), is_false))};
}

const char *sg_sentence(const sg_conjecture *c, bool at_first_fault, sg_ws1s *w)
{
    const writer *t = &(writer){c, w, c->rules.dimensions};
    int example[MOST], p[MOST], count = t->heaps + (c->family ? 2 : c->values != SG_OF_OUTCOMES);
    sg_ws1s_variables(w, t->heaps + 2, example);
    sg_ws1s_variables(w, t->heaps + 2, p);
    sg_wff ends =
        sg_not(w, sg_some(w, t->heaps, p,
                          sg_and(w, is_position(t, p), some_option(t, p, is_no_lower, p))));
    sg_wff is_right = at_first_fault ? "false" : sg_not(w, sg_some(w, t->heaps, p, is_wrong(t, p)));
    if (c->family) {
        sg_wff domain = rule(t, &c->family->domain, p);
        ends = sg_and(w, ends, all(t, t->heaps, p, domain, rule(t, &c->family->is_positive, p)));
        is_right = sg_and(w, is_right,
                          all(t, t->heaps, p, domain,
                              sg_some(w, 2, p + t->heaps, window_recurs(t, p, p + t->heaps))));
    }
    claim_case any = state_case(t, p, at_first_fault),
               shown = state_case(t, example, at_first_fault);
    const sg_wff truth[SG_VERDICTS] = {ends, is_right, sg_some(w, count, p, any.is_covered),
                                       sg_not(w, sg_some(w, count, p, any.fails)),
                                       shown.is_defined};
    const char *names = "", *body = sg_and(w, sg_are_numbers(w, count, example),
                                           sg_or(w, sg_verdict_names[SG_CLAIM_HOLDS], shown.fails));
    for (int i = 0; i < SG_VERDICTS; i++) {
        names = sg_ws1s_print(w, "%s%s%s", names, i > 0 ? ", " : "", sg_verdict_names[i]);
        body = sg_and(w, body, sg_iff(w, sg_verdict_names[i], truth[i]));
    }
    return sg_ws1s_print(w, "ws1s;\nvar0 %s;\nvar2 %s;\n%s;\n", names,
                         sg_ws1s_names(w, count, example), body);
}
