#include "analysis/guess/quantity.h"

#include <inttypes.h>

static int64_t form_at(const sg_linear_form *form, const sg_point *point)
{
    int64_t sum = form->plus;
    for (int i = 0; i < SG_GUESS_VARIABLES; i++)
        sum += form->times[i] * point->variable[i];
    return sum;
}

int64_t sg_quantity_at(const sg_quantity *quantity, const sg_point *point)
{
    int64_t left = form_at(&quantity->left, point);
    if (quantity->operation == SG_FORM_ALONE)
        return left;
    int64_t right = form_at(&quantity->right, point);
    if (quantity->operation == SG_FORM_GCD)
        return (int64_t)sg_gcd(sg_magnitude(left), (uint64_t)right);
    int64_t quotient = sg_floor_quotient(left, right);
    return quantity->operation == SG_FORM_QUOTIENT ? quotient : left - quotient * right;
}

bool sg_relation_holds(const sg_relation *relation, const sg_point *point)
{
    if (relation->relation == SG_IS_ANYTHING)
        return true;
    int64_t left = sg_quantity_at(&relation->left, point), right = form_at(&relation->right, point);
    if (relation->relation == SG_IS_AMONG)
        return relation->among >> left & 1;
    return (relation->relation == SG_IS_EQUAL ? left == right : left < right) !=
           relation->is_negated;
}

unsigned sg_quantity_variables(const sg_quantity *quantity)
{
    unsigned variables = 0;
    for (int i = 0; i < SG_GUESS_VARIABLES; i++)
        variables |= (unsigned)(quantity->left.times[i] || quantity->right.times[i]) << i;
    return variables;
}

void sg_coefficient_write(int64_t coefficient, bool is_first, bool has_factor, sg_buffer *text)
{
    if (!is_first || coefficient < 0)
        sg_buffer_print(text, "%s", is_first ? "-" : coefficient < 0 ? " - " : " + ");
    if (!has_factor || sg_magnitude(coefficient) != 1)
        sg_buffer_print(text, "%" PRIu64 "%s", sg_magnitude(coefficient), has_factor ? "*" : "");
}

static void write_form(const sg_linear_form *form, bool is_operand, const char *const *names,
                       sg_buffer *text)
{
    int weight = form->plus != 0, terms = 0;
    for (int i = 0; i < SG_GUESS_VARIABLES; i++)
        weight += form->times[i] == 1 ? 1 : form->times[i] ? 2 : 0;
    bool is_enclosed = is_operand && weight > 1;
    sg_buffer_print(text, "%s", is_enclosed ? "(" : "");
    for (int sign = 1; sign >= -1; sign -= 2)
        for (int i = 0; i < SG_GUESS_VARIABLES; i++)
            if (form->times[i] * sign > 0) {
                sg_coefficient_write(form->times[i], terms++ == 0, true, text);
                sg_buffer_print(text, "%s", names[i]);
            }
    if (form->plus != 0 || terms == 0)
        sg_coefficient_write(form->plus, terms == 0, false, text);
    sg_buffer_print(text, "%s", is_enclosed ? ")" : "");
}

void sg_quantity_write(const sg_quantity *quantity, bool is_factor, const char *const *names,
                       sg_buffer *text)
{
    static const char *const between[] = {"", " % ", " // ", ", "};
    if (quantity->operation == SG_FORM_ALONE) {
        write_form(&quantity->left, is_factor, names, text);
        return;
    }
    bool is_gcd = quantity->operation == SG_FORM_GCD;
    sg_buffer_print(text, "%s", is_gcd ? "gcd(" : is_factor ? "(" : "");
    write_form(&quantity->left, !is_gcd, names, text);
    sg_buffer_print(text, "%s", between[quantity->operation]);
    write_form(&quantity->right, !is_gcd, names, text);
    sg_buffer_print(text, "%s", is_gcd || is_factor ? ")" : "");
}

void sg_relation_write(const sg_relation *relation, const char *const *names, sg_buffer *text)
{
    static const char *const signs[2][2] = {{"==", "~="}, {"<", ">="}};
    if (relation->relation != SG_IS_AMONG) {
        sg_quantity_write(&relation->left, false, names, text);
        sg_buffer_print(text, " %s ",
                        signs[relation->relation == SG_IS_BELOW][relation->is_negated]);
        write_form(&relation->right, false, names, text);
        return;
    }
    bool are_several = __builtin_popcountll(relation->among) > 1;
    sg_buffer_print(text, "%s", are_several ? "(" : "");
    for (uint64_t rest = relation->among; rest; rest &= rest - 1) {
        sg_buffer_print(text, "%s", rest == relation->among ? "" : " or ");
        sg_quantity_write(&relation->left, false, names, text);
        sg_buffer_print(text, " == %d", __builtin_ctzll(rest));
    }
    sg_buffer_print(text, "%s", are_several ? ")" : "");
}
