/* Numeration systems in which an automaton can add.
 *
 * The places are worth U(0) = 1, U(1), ..., with U(n) = a(1) U(n-1) + ... + a(m) U(n-m), and a
 * number is written greedily. The root of the recurrence is a Pisot number, so the carries of a
 * linear equation are bounded. Digits run from the least significant. */
#pragma once

#include "engine/base/buffer.h"

enum { SG_LONGEST_RECURRENCE = 3, SG_MOST_PLACES = 96, SG_MOST_DECIMAL_DIGITS = 2000 };

typedef struct {
    char name[16];        /* base-2, fibonacci, ... */
    char walnut_name[16]; /* lsd_2, lsd_fib, ... */
    int order;
    int64_t coefficient[SG_LONGEST_RECURRENCE], first[SG_LONGEST_RECURRENCE];
    /* Digits are greedy when any `order` of them, read downwards, come before the coefficients in
     * the dictionary. This digit is imagined below the units, and zeros below it. */
    int below;
    int largest_digit, bits; /* that a digit takes */
} sg_numeration;

sg_status sg_numeration_parse(const char *name, sg_numeration *numeration, sg_error *error);

/* Fills in U(0), U(1), ... as far as they are below 2^63, and returns their number. */
int sg_numeration_places(const sg_numeration *numeration, int64_t *places);

/* Writes all `count` digits of a number that is below U(count). */
void sg_greedy_digits(const int64_t *places, int count, int64_t number, uint8_t *digits);

/* Between digits and decimal text, for numbers of any size up to the limit above. The text may be
 * as in 1e100. */
sg_status sg_digits_to_decimal(const sg_numeration *numeration, const sg_buffer *digits,
                               sg_buffer *text, sg_error *error);
sg_status sg_digits_of_decimal(const sg_numeration *numeration, const char *text, size_t length,
                               sg_buffer *digits, sg_error *error);
