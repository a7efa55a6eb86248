#include "engine/expression/helpers.h"

#include "engine/base/roots.h"

#include <inttypes.h>

static const char overflows[] = "overflows 64 bits", undefined[] = "is not defined";

static const char *nim_sum(int64_t *a, int count, int64_t *result)
{
    for (*result = 0; count > 0; count--)
        *result ^= *a++;
    return NULL;
}

static const char *sum(int64_t *a, int count, int64_t *result)
{
    for (*result = 0; count > 0; count--)
        if (__builtin_add_overflow(*result, *a++, result))
            return overflows;
    return NULL;
}

static const char *product(int64_t *a, int count, int64_t *result)
{
    for (*result = 1; count > 0; count--)
        if (__builtin_mul_overflow(*result, *a++, result))
            return overflows;
    return NULL;
}

static const char *gcd(int64_t *a, int count, int64_t *result)
{
    uint64_t common = 0;
    for (; count > 0; count--)
        common = sg_gcd(common, sg_magnitude(*a++));
    return __builtin_add_overflow(common, 0, result) ? overflows : NULL;
}

static const char *lcm(int64_t *a, int count, int64_t *result)
{
    for (*result = 1; count > 0; count--) {
        uint64_t next = sg_magnitude(*a++), common = sg_gcd((uint64_t)*result, next);
        if (common != 0 && __builtin_mul_overflow(*result, next / common, result))
            return overflows;
    }
    return NULL;
}

static const char *minimum(int64_t *a, int count, int64_t *result)
{
    for (*result = *a; --count > 0;)
        *result = a[count] < *result ? a[count] : *result;
    return NULL;
}

static const char *maximum(int64_t *a, int count, int64_t *result)
{
    for (*result = *a; --count > 0;)
        *result = a[count] > *result ? a[count] : *result;
    return NULL;
}

/* Each value below `count` is swapped into the place with its number. */
static const char *mex(int64_t *a, int count, int64_t *result)
{
    for (int i = 0; i < count; i++)
        for (int64_t value; (value = a[i]) >= 0 && value < count && a[value] != value;) {
            a[i] = a[value];
            a[value] = value;
        }
    for (*result = 0; *result < count && a[*result] == *result;)
        ++*result;
    return NULL;
}

static const char *absolute(int64_t *a, int count, int64_t *result)
{
    (void)count;
    return __builtin_add_overflow(sg_magnitude(*a), 0, result) ? overflows : NULL;
}

static const char *isqrt(int64_t *a, int count, int64_t *result)
{
    (void)count;
    *result = (int64_t)sg_isqrt(sg_magnitude(*a));
    return *a < 0 ? undefined : NULL;
}

static const char *v2(int64_t *a, int count, int64_t *result)
{
    (void)count;
    *result = *a == 0 ? 0 : __builtin_ctzll((uint64_t)*a);
    return *a == 0 ? undefined : NULL;
}

static const char *power(int64_t *a, int count, int64_t *result)
{
    (void)count;
    if (a[1] < 0)
        return "needs an exponent of 0 or more";
    return sg_checked_power(a[0], a[1], result) ? NULL : overflows;
}

static const char *popcount(int64_t *a, int count, int64_t *result)
{
    (void)count;
    *result = __builtin_popcountll((uint64_t)*a);
    return *a < 0 ? undefined : NULL;
}

/* n * phi is never whole unless n is 0, which settles the negative side. */
static const char *floor_phi(int64_t *a, int count, int64_t *result)
{
    (void)count;
    uint64_t whole = sg_floor_phi(sg_magnitude(*a));
    *result = (int64_t)(*a < 0 ? ~whole : whole);
    return whole > INT64_MAX ? overflows : NULL;
}

const sg_helper sg_helpers[] = {
    {"xor", 0, SG_ANY_NUMBER, nim_sum},
    {"sum", 0, SG_ANY_NUMBER, sum},
    {"product", 0, SG_ANY_NUMBER, product},
    {"gcd", 0, SG_ANY_NUMBER, gcd},
    {"lcm", 0, SG_ANY_NUMBER, lcm},
    {"min", 1, SG_ANY_NUMBER, minimum},
    {"max", 1, SG_ANY_NUMBER, maximum},
    {"mex", 0, SG_ANY_NUMBER, mex},
    {"abs", 1, 1, absolute},
    {"isqrt", 1, 1, isqrt},
    {"v2", 1, 1, v2},
    {"pow", 2, 2, power},
    {"popcount", 1, 1, popcount},
    {"floor_phi", 1, 1, floor_phi},
    {0},
};

sg_status sg_helper_takes(const sg_helper *helper, int count, sg_error *error)
{
    if (count >= helper->least && count <= helper->most)
        return SG_OK;
    return sg_fail(error, SG_BAD_INPUT, "%s %s", helper->name,
                   helper->most == 1   ? "takes one argument"
                   : helper->most == 2 ? "takes two arguments"
                                       : "needs an integer, and got none");
}

sg_status sg_helper_fail(const sg_helper *helper, const int64_t *arguments, const char *fault,
                         sg_error *error)
{
    if (fault == undefined)
        return sg_fail(error, SG_BAD_INPUT, "%s(%" PRId64 ") %s", helper->name, *arguments, fault);
    return sg_fail(error, SG_BAD_INPUT, "%s %s", helper->name, fault);
}
