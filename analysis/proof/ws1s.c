#include "analysis/proof/ws1s.h"

#include "engine/base/integer.h"
#include "engine/base/json.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_FORMULA = 1 << 22, MOST_VARIABLES = 1 << 17, LONGEST_EQUATION = 5 };

sg_status sg_ws1s_open(sg_ws1s *w, const sg_numeration *numeration, sg_arena *arena,
                       sg_error *error)
{
    *w = (sg_ws1s){numeration, arena, error, .files = json_object()};
    return sg_json_own(w->files, arena, error);
}

sg_wff sg_ws1s_give_up(sg_ws1s *w, const char *format, ...)
{
    if (w->status == SG_OK) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(w->error->text, sizeof w->error->text, format, arguments);
        va_end(arguments);
        w->status = SG_BAD_INPUT;
        w->out_of_reach = true;
    }
    return "false";
}

sg_wff sg_ws1s_print(sg_ws1s *w, const char *format, ...)
{
    if (w->status != SG_OK)
        return "false";
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        w->status = sg_no_memory(w->error);
    else
        w->status = sg_arena_defer(w->arena, free, text, w->error);
    if (length > LONGEST_FORMULA || w->variables > MOST_VARIABLES)
        sg_ws1s_give_up(w, "the sentence would be too long for MONA");
    return w->status == SG_OK ? text : "false";
}

static bool is(sg_wff formula, const char *constant)
{
    return strcmp(formula, constant) == 0;
}

sg_wff sg_not(sg_ws1s *w, sg_wff a)
{
    return is(a, "true") ? "false" : is(a, "false") ? "true" : sg_ws1s_print(w, "(~%s)", a);
}

sg_wff sg_and(sg_ws1s *w, sg_wff a, sg_wff b)
{
    if (is(a, "false") || is(b, "true"))
        return a;
    return is(a, "true") || is(b, "false") ? b : sg_ws1s_print(w, "(%s &\n%s)", a, b);
}

sg_wff sg_or(sg_ws1s *w, sg_wff a, sg_wff b)
{
    if (is(a, "true") || is(b, "false"))
        return a;
    return is(a, "false") || is(b, "true") ? b : sg_ws1s_print(w, "(%s |\n%s)", a, b);
}

sg_wff sg_iff(sg_ws1s *w, sg_wff a, sg_wff b)
{
    return sg_ws1s_print(w, "(%s <=>\n%s)", a, b);
}

void sg_ws1s_variables(sg_ws1s *w, int count, int *variables)
{
    for (int i = 0; i < count; i++)
        variables[i] = w->variables++;
}

const char *sg_ws1s_names(sg_ws1s *w, int count, const int *variables)
{
    const char *names = "";
    for (int i = 0; i < count; i++)
        for (int bit = 0; bit < w->numeration->bits; bit++)
            names =
                sg_ws1s_print(w, "%s%sv%d%c", names, *names ? ", " : "", variables[i], 'a' + bit);
    return names;
}

sg_wff sg_are_numbers(sg_ws1s *w, int count, const int *variables)
{
    const sg_numeration *n = w->numeration;
    bool always = n->order == 1 && n->largest_digit + 1 == 1 << n->bits;
    sg_wff all = "true";
    for (int i = 0; !always && i < count; i++)
        all = sg_and(w, all, sg_related(w, SG_GREEDY, NULL, 1, &variables[i]));
    return all;
}

sg_wff sg_some(sg_ws1s *w, int count, const int *variables, sg_wff formula)
{
    if (count == 0 || is(formula, "false"))
        return formula;
    return sg_ws1s_print(w, "(ex2 %s: %s)", sg_ws1s_names(w, count, variables),
                         sg_and(w, sg_are_numbers(w, count, variables), formula));
}

static void store(sg_ws1s *w, const char *file, sg_automaton automaton, sg_relation relation,
                  const int64_t *number, const int *order)
{
    SG_SCOPED_ARENA arena = {0};
    SG_SCOPED_BUFFER text = {0};
    if (automaton.states == 0)
        w->status = sg_automaton_of(relation, number, &automaton, &arena, w->error);
    if (w->status == SG_OK)
        w->status = sg_automaton_write_mona(&automaton, order, &text, w->error);
    if (w->status == SG_OK &&
        json_object_set_new(w->files, file, json_string(sg_buffer_text(&text))) != 0)
        w->status = sg_no_memory(w->error);
}

/* An automaton without states is that of the relation, which is built if its file is new. */
static sg_wff import(sg_ws1s *w, const char *name, sg_automaton automaton, sg_relation relation,
                     const int64_t *number, const int *operands)
{
    int order[SG_MOST_LETTER_BITS] = {0}, bits = w->numeration->bits;
    if (automaton.arity * bits > SG_MOST_LETTER_BITS)
        return sg_ws1s_give_up(w, "an automaton would read too many numbers at once");
    for (int i = 0; i < automaton.arity; i++) {
        int place = 0;
        for (int j = 0; j < automaton.arity; j++)
            place += operands[j] < operands[i];
        order[place] = i;
    }
    const char *file = sg_ws1s_print(w, "%s-", name), *mapping = "";
    for (int i = 0; i < automaton.arity; i++)
        file = sg_ws1s_print(w, "%s%x", file, (unsigned)order[i]);
    for (int t = 0; t < automaton.arity * bits; t++)
        mapping = sg_ws1s_print(w, "%s, t%d->v%d%c", mapping, t, operands[order[t / bits]],
                                'a' + t % bits);
    if (w->status == SG_OK && !json_object_get(w->files, file))
        store(w, file, automaton, relation, number, order);
    return sg_ws1s_print(w, "import(\"%s\"%s)", file, mapping);
}

sg_wff sg_related(sg_ws1s *w, sg_relation relation, const int64_t *number, int arity,
                  const int *operands)
{
    static const struct {
        const char *name;
        int numbers;
    } relations[] = {{"greedy", 0},  {"constant", 1},   {"equation", 0}, {"shift", 0},
                     {"bitwise", 1}, {"lowest_bit", 0}, {"power", 2}};
    const char *name = relations[relation].name;
    for (int i = 0; i < (relation == SG_EQUATION ? arity : relations[relation].numbers); i++)
        name = sg_ws1s_print(w, "%s%+" PRId64, name, number[i]);
    return import(w, name, (sg_automaton){w->numeration, .arity = arity}, relation, number,
                  operands);
}

sg_wff sg_accepted(sg_ws1s *w, const sg_automaton *automaton, const int *operands)
{
    return import(w, "learned", *automaton, SG_GREEDY, NULL, operands);
}

static int64_t add_product(sg_ws1s *w, int64_t a, int64_t factor, int64_t b)
{
    if (__builtin_mul_overflow(factor, b, &b) || __builtin_add_overflow(a, b, &a) ||
        a == INT64_MIN) {
        sg_ws1s_give_up(w, "a constant or a coefficient reaches 2^63");
        return 0;
    }
    return a;
}

/* The variables stay ascending, and no factor is 0. */
sg_linear sg_linear_add(sg_ws1s *w, sg_linear a, int64_t factor, sg_linear b)
{
    sg_linear sum = {.constant = add_product(w, a.constant, factor, b.constant)};
    for (int i = 0, j = 0; i < a.count || j < b.count;) {
        bool in_a = i < a.count && (j == b.count || a.variable[i] <= b.variable[j]);
        bool in_b = j < b.count && (i == a.count || b.variable[j] <= a.variable[i]);
        if (sum.count == SG_MOST_LINEAR_TERMS) {
            sg_ws1s_give_up(w, "a sum has over %d terms", SG_MOST_LINEAR_TERMS);
            break;
        }
        sum.variable[sum.count] = in_a ? a.variable[i] : b.variable[j];
        sum.factor[sum.count] =
            add_product(w, in_a ? a.factor[i] : 0, factor, in_b ? b.factor[j] : 0);
        sum.count += sum.factor[sum.count] != 0;
        i += in_a;
        j += in_b;
    }
    return sum;
}

/* A constant becomes a variable, and so does a partial sum of a long equation, so that the automata
 * stay small. NOLINTNEXTLINE(misc-no-recursion): each call shortens the equation */
static sg_wff is_zero(sg_ws1s *w, sg_linear a)
{
    if (a.count == 0 || w->status != SG_OK)
        return a.constant == 0 ? "true" : "false";
    int longest =
        (int)sg_min(LONGEST_EQUATION, (uint64_t)(SG_MOST_LETTER_BITS / w->numeration->bits));
    if (a.constant == 0 && a.count <= longest)
        return sg_and(w, sg_are_numbers(w, a.count, a.variable),
                      sg_related(w, SG_EQUATION, a.factor, a.count, a.variable));
    int fresh;
    sg_ws1s_variables(w, 1, &fresh);
    sg_linear part = {.constant = a.constant};
    int64_t sign = a.constant < 0 ? -1 : 1;
    sg_wff definition;
    if (a.constant != 0) {
        definition = sg_related(w, SG_CONSTANT, (int64_t[]){sign * a.constant}, 1, &fresh);
    } else { /* of any three terms, two have one sign */
        sign = (a.factor[0] > 0) + (a.factor[1] > 0) + (a.factor[2] > 0) >= 2 ? 1 : -1;
        for (int i = 0; i < a.count && part.count < longest - 1; i++)
            if ((a.factor[i] > 0) == (sign > 0))
                part = sg_linear_add(w, part, a.factor[i], sg_linear_of(a.variable[i]));
        definition = is_zero(w, sg_linear_add(w, part, -sign, sg_linear_of(fresh)));
    }
    sg_linear rest = sg_linear_add(w, sg_linear_add(w, a, -1, part), sign, sg_linear_of(fresh));
    return sg_some(w, 1, &fresh, sg_and(w, definition, is_zero(w, rest)));
}

sg_wff sg_equal(sg_ws1s *w, sg_linear a, sg_linear b)
{
    return is_zero(w, sg_linear_add(w, a, -1, b));
}

sg_wff sg_at_most(sg_ws1s *w, sg_linear a, sg_linear b)
{
    sg_linear excess = sg_linear_add(w, a, -1, b);
    if (excess.count == 0)
        return excess.constant <= 0 ? "true" : "false";
    int slack;
    sg_ws1s_variables(w, 1, &slack);
    return sg_some(w, 1, &slack, is_zero(w, sg_linear_add(w, excess, 1, sg_linear_of(slack))));
}

sg_wff sg_less(sg_ws1s *w, sg_linear a, sg_linear b)
{
    return sg_at_most(w, sg_linear_add(w, a, 1, (sg_linear){.constant = 1}), b);
}
