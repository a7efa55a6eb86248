/* The games of a sweep as points, and the quantities of which a guessed formula is made. */
#pragma once

#include "analysis/sweep/measure.h"
#include "engine/base/buffer.h"
#include "engine/base/integer.h"

enum { SG_GUESS_VARIABLES = 6 };

/* A decided game. */
typedef struct {
    int64_t size; /* its largest variable */
    int64_t variable[SG_GUESS_VARIABLES], result[SG_MOST_RESULTS];
    bool is_held_back; /* it tests formulas, and determines none */
    bool may_be_exception;
} sg_point;

/* Small enough, as the variables are, that its value cannot overflow. */
typedef struct {
    int8_t times[SG_GUESS_VARIABLES];
    int64_t plus;
} sg_linear_form;

/* `left` alone, or an operation on both forms, of which `right` is positive at every point. */
typedef struct {
    sg_linear_form left;
    enum { SG_FORM_ALONE, SG_FORM_REMAINDER, SG_FORM_QUOTIENT, SG_FORM_GCD } operation;
    sg_linear_form right;
} sg_quantity;

/* A zeroed one is always true. */
typedef struct {
    sg_quantity left;
    enum { SG_IS_ANYTHING, SG_IS_EQUAL, SG_IS_BELOW, SG_IS_AMONG } relation;
    sg_linear_form right;
    bool is_negated;
    uint64_t among; /* a bit for each value of `left`, which is a remainder below 64 */
} sg_relation;

static inline sg_linear_form sg_form_of(int variable, int times, int64_t plus)
{
    sg_linear_form form = {.plus = plus};
    form.times[variable] = (int8_t)times;
    return form;
}

int64_t sg_quantity_at(const sg_quantity *quantity, const sg_point *point);
bool sg_relation_holds(const sg_relation *relation, const sg_point *point);

/* A bit for each variable that occurs. */
unsigned sg_quantity_variables(const sg_quantity *quantity);

/* These write the language of claims. A factor gets the parentheses that a product needs. */
void sg_quantity_write(const sg_quantity *quantity, bool is_factor, const char *const *names,
                       sg_buffer *text);
void sg_relation_write(const sg_relation *relation, const char *const *names, sg_buffer *text);

/* Begins a term of a sum: its sign, and its coefficient unless that is 1 and a factor follows. */
void sg_coefficient_write(int64_t coefficient, bool is_first, bool has_factor, sg_buffer *text);
