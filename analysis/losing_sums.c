#include "analysis/losing_sums.h"

#include "engine/solvers/heap/octal/mask.h"
#include <stdlib.h>
#include <string.h>

/* d(K) is below (N + K)^K, so it has K words, and a sum over the characters has one more. */
enum { MOST_WORDS = SG_MOST_SUMMANDS + 2, DIGITS_IN_A_WORD = 20 };

/* The words come from the least, and those past `length` are 0. */
typedef struct {
    uint64_t length, word[MOST_WORDS];
} natural;

static void multiply(natural *n, uint64_t factor)
{
    sg_uint128 carry = 0;
    for (uint64_t i = 0; i < n->length; i++, carry >>= 64) {
        carry += (sg_uint128)n->word[i] * factor;
        n->word[i] = (uint64_t)carry;
    }
    if (carry > 0)
        n->word[n->length++] = (uint64_t)carry;
}

static void add_multiple(natural *n, const natural *more, uint64_t factor)
{
    sg_uint128 carry = 0;
    uint64_t i = 0;
    for (; i < more->length || carry > 0; i++, carry >>= 64) {
        carry += (sg_uint128)more->word[i] * factor + n->word[i];
        n->word[i] = (uint64_t)carry;
    }
    n->length = sg_max(n->length, i);
}

static void subtract(natural *n, const natural *smaller)
{
    bool borrow = false;
    for (uint64_t i = 0; i < n->length; i++) {
        sg_uint128 taken = (sg_uint128)smaller->word[i] + borrow;
        borrow = n->word[i] < taken;
        n->word[i] -= (uint64_t)taken;
    }
}

/* Returns the remainder, and leaves no leading 0. */
static uint64_t divide(natural *n, uint64_t divisor)
{
    sg_uint128 rest = 0;
    for (uint64_t i = n->length; i-- > 0; rest %= divisor) {
        rest = rest << 64 | n->word[i];
        n->word[i] = (uint64_t)(rest / divisor);
    }
    while (n->length > 0 && n->word[n->length - 1] == 0)
        n->length--;
    return (uint64_t)rest;
}

static json_t *to_json(natural *n)
{
    if (n->length <= 1)
        return sg_json_count(n->word[0]);
    char digits[MOST_WORDS * DIGITS_IN_A_WORD], *end = digits + sizeof digits, *first = end;
    while (n->length > 0)
        *--first = (char)('0' + divide(n, 10));
    return json_stringn(first, (size_t)(end - first));
}

/* Adds d(K) for so many characters that have this W, which is not negative. */
static void add_characters(natural *sum, uint64_t characters, uint64_t signs, uint64_t positions,
                           uint64_t summands)
{
    natural d[2] = {{1, {1}}, {1, {signs}}};
    for (uint64_t k = 1; k < summands; k++) {
        natural *next = &d[(k + 1) % 2];
        multiply(next, k);
        multiply(next, positions + k - 1);
        add_multiple(next, &d[k % 2], signs);
    }
    add_multiple(sum, &d[summands % 2], characters);
}

sg_status sg_losing_sums(const uint64_t *histogram, uint64_t length, uint64_t summands,
                         sg_arena *arena, json_t **count, sg_error *error)
{
    uint64_t size = 1, *signs;
    while (size < length)
        size *= 2;
    SG_NEW(arena, signs, size, error);
    if (length > 0)
        memcpy(signs, histogram, length * sizeof *signs);
    sg_walsh_transform((int64_t *)signs, size);
    uint64_t positions = signs[0];
    qsort(signs, size, sizeof *signs, sg_ascending);

    /* Negating W multiplies d(K) by (-1)^K. */
    natural positive = {0}, negative = {0};
    for (uint64_t first = 0, end = 0; first < size; first = end) {
        while (end < size && signs[end] == signs[first])
            end++;
        int64_t sum = (int64_t)signs[first];
        add_characters(sum < 0 && summands % 2 ? &negative : &positive, end - first,
                       sg_magnitude(sum), positions, summands);
    }
    subtract(&positive, &negative);
    for (uint64_t k = 2; k <= summands; k++)
        divide(&positive, k);
    divide(&positive, size);
    *count = to_json(&positive);
    return sg_json_own(*count, arena, error);
}
