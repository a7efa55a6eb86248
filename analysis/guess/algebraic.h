/* Recognising a measured number as a root of a small integer polynomial.
 *
 * Polynomials are tried in order of size, which for degree d and coefficients up to H is
 * (2H + 1)^(d + 1). Some root comes as near as one likes to any number, so one counts only if the
 * roots of all the polynomials up to its size lie so sparsely about the number that the interval of
 * the measurement is unlikely to hold one by chance. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SG_HIGHEST_ROOT_DEGREE = 3 };

typedef struct {
    int degree;
    int64_t coefficient[SG_HIGHEST_ROOT_DEGREE + 1]; /* of x^i; the polynomial is irreducible */
    double root;
} sg_algebraic;

/* The number is between 0 and about 1, and is known to within `error`. */
bool sg_algebraic_recognise(double number, double error, sg_algebraic *found);
