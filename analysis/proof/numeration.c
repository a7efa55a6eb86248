#include "analysis/proof/numeration.h"

#include "engine/base/integer.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LARGEST_BASE = 16, LIMB = 1000000000, LIMBS = SG_MOST_DECIMAL_DIGITS / 9 + 3 };

sg_status sg_numeration_parse(const char *name, sg_numeration *numeration, sg_error *error)
{
    static const sg_numeration named[] = {
        {"fibonacci", "lsd_fib", 2, {1, 1}, {1, 2}, 0, 1, 1},
        {"pell", "lsd_pell", 2, {2, 1}, {1, 2}, 1, 2, 2},
        {"tribonacci", "lsd_trib", 3, {1, 1, 1}, {1, 2, 4}, 0, 1, 1},
    };
    for (int i = 0; i < (int)SG_COUNT_OF(named) + LARGEST_BASE - 1; i++) {
        int base = i + 2 - (int)SG_COUNT_OF(named);
        if (base < 2) {
            *numeration = named[i];
        } else {
            *numeration = (sg_numeration){.order = 1,
                                          {base},
                                          {1},
                                          0,
                                          base - 1,
                                          .bits = 32 - __builtin_clz((unsigned)base - 1)};
            snprintf(numeration->name, sizeof numeration->name, "base-%d", base);
            snprintf(numeration->walnut_name, sizeof numeration->walnut_name, "lsd_%d", base);
        }
        if (strcmp(name, numeration->name) == 0)
            return SG_OK;
    }
    return sg_fail(
        error, SG_BAD_INPUT,
        "--numeration takes base-2 to base-%d, fibonacci, pell or tribonacci, not '%.60s'",
        LARGEST_BASE, name);
}

int sg_numeration_places(const sg_numeration *numeration, int64_t *places)
{
    for (int n = 0;; n++) {
        sg_uint128 worth = n < numeration->order ? (uint64_t)numeration->first[n] : 0;
        for (int i = 0; n >= numeration->order && i < numeration->order; i++)
            worth += (sg_uint128)numeration->coefficient[i] * (uint64_t)places[n - 1 - i];
        if (worth > INT64_MAX)
            return n;
        places[n] = (int64_t)worth;
    }
}

void sg_greedy_digits(const int64_t *places, int count, int64_t number, uint8_t *digits)
{
    while (count-- > 0)
        for (digits[count] = 0; number >= places[count]; number -= places[count])
            digits[count]++;
}

typedef struct {
    int32_t limb[LIMBS];
} wide;

/* Adds a small multiple, perhaps negative. Returns the carry out of the top limb. */
static int64_t add_multiple(wide *sum, int64_t factor, const wide *more)
{
    int64_t carry = 0;
    for (int i = 0; i < LIMBS; i++) {
        int64_t total = sum->limb[i] + factor * more->limb[i] + carry;
        carry = total / LIMB - (total % LIMB < 0);
        sum->limb[i] = (int32_t)(total - carry * LIMB);
    }
    return carry;
}

/* Appends the next place's worth to those so far. */
static sg_status add_place(const sg_numeration *numeration, sg_buffer *places, sg_error *error)
{
    uint64_t n = places->size / sizeof(wide), order = (uint64_t)numeration->order;
    wide worth = {{n < order ? (int32_t)numeration->first[n] : 0}};
    for (uint64_t i = 0; n >= order && i < order; i++)
        add_multiple(&worth, numeration->coefficient[i], (const wide *)places->data + n - 1 - i);
    if (worth.limb[LIMBS - 1] != 0)
        return sg_fail(error, SG_BAD_INPUT, "a number has over %d digits", SG_MOST_DECIMAL_DIGITS);
    return sg_buffer_put(places, &worth, sizeof worth, error);
}

sg_status sg_digits_to_decimal(const sg_numeration *numeration, const sg_buffer *digits,
                               sg_buffer *text, sg_error *error)
{
    SG_SCOPED_BUFFER places = {0};
    wide sum = {{0}};
    for (uint64_t i = 0; i < digits->size; i++) {
        SG_TRY(add_place(numeration, &places, error));
        add_multiple(&sum, ((const uint8_t *)digits->data)[i], (const wide *)places.data + i);
    }
    int top = LIMBS - 1;
    while (top > 0 && sum.limb[top] == 0)
        top--;
    for (int i = top; i >= 0; i--)
        sg_buffer_print(text, "%0*" PRId32, i == top ? 1 : 9, sum.limb[i]);
    return sg_buffer_status(text, error);
}

static sg_status read_decimal(const char *text, size_t length, wide *number, sg_error *error)
{
    size_t digits = sg_min(strspn(text, "0123456789"), length), zeros = 0, at = digits + 1;
    for (; at < length && text[digits] == 'e' && isdigit((unsigned char)text[at]); at++)
        zeros = sg_min(10 * zeros + (size_t)(text[at] - '0'), SG_MOST_DECIMAL_DIGITS);
    if (digits == 0 || (digits < length && (at < length || at == digits + 1)) ||
        digits + zeros > SG_MOST_DECIMAL_DIGITS)
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.*s' is not a number such as 12 or 1e100, of at most %d digits",
                       (int)sg_min(length, 60), text, SG_MOST_DECIMAL_DIGITS);
    for (size_t i = 0; i < digits + zeros; i++) {
        wide next = {{i < digits ? text[i] - '0' : 0}};
        add_multiple(&next, 10, number);
        *number = next;
    }
    return SG_OK;
}

/* Subtracts the worth if the number is no less. */
static bool take(wide *number, const wide *worth)
{
    wide rest = *number;
    bool fits = add_multiple(&rest, -1, worth) == 0;
    *number = fits ? rest : *number;
    return fits;
}

sg_status sg_digits_of_decimal(const sg_numeration *numeration, const char *text, size_t length,
                               sg_buffer *digits, sg_error *error)
{
    wide number = {{0}}, trial;
    SG_TRY(read_decimal(text, length, &number, error));
    SG_SCOPED_BUFFER places = {0};
    do {
        trial = number;
        SG_TRY(add_place(numeration, &places, error));
    } while (take(&trial, (const wide *)places.data + places.size / sizeof trial - 1));
    uint64_t count = places.size / sizeof trial - 1;
    SG_TRY(sg_buffer_pad(digits, count, error));
    while (count-- > 0)
        while (take(&number, (const wide *)places.data + count))
            ((uint8_t *)digits->data)[count]++;
    return SG_OK;
}
