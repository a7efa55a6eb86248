/* Polynomials with rational coefficients, fitted exactly.
 *
 * The linear equations for the coefficients are solved modulo the prime 2^61 - 1, and each fraction
 * is recovered from its residue by Euclid's algorithm (Wang's rational reconstruction). That only
 * proposes a polynomial: whether it takes a value is always decided in the integers. */
#pragma once

#include "analysis/guess/quantity.h"

enum { SG_MOST_MONOMIALS = 36 };

/* The monomials up to a degree in the variables and one more quantity, lowest degree first. */
typedef struct {
    sg_quantity extra;   /* SG_FORM_ALONE for none */
    sg_quantity divisor; /* of the whole polynomial; likewise */
    int count;
    uint8_t power[SG_MOST_MONOMIALS][SG_GUESS_VARIABLES + 1]; /* the last is of `extra` */
} sg_basis;

/* The sum of the terms, divided by the denominator and the divisor, and rounded down. */
typedef struct {
    sg_basis basis;
    int64_t coefficient[SG_MOST_MONOMIALS], denominator;
} sg_polynomial;

typedef struct {
    const sg_point **at; /* the largest first */
    uint64_t count;
    int result; /* the one to explain */
} sg_points;

/* Lists the monomials of a basis whose quantities are set. False if they are too many. */
bool sg_basis_fill(sg_basis *basis, int variables, int degree);

/* Interpolates the largest points that are not held back, in the earliest monomials that can, and
 * returns how many points that took, or 0 if it fails. Adds its multiplications to `work`. */
int sg_polynomial_fit(const sg_basis *basis, sg_points points, sg_polynomial *polynomial,
                      uint64_t *work);

/* False also if 64 bits do not suffice to tell. */
bool sg_polynomial_gives(const sg_polynomial *polynomial, const sg_point *point, int result);

/* Its terms, with more for each use of a quantity that is no variable. */
int sg_polynomial_cost(const sg_polynomial *polynomial);

unsigned sg_polynomial_variables(const sg_polynomial *polynomial);

void sg_polynomial_write(const sg_polynomial *polynomial, const char *const *names,
                         sg_buffer *text);
