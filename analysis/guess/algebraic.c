#include "analysis/guess/algebraic.h"

#include "engine/base/integer.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_SIZE = 1000000 };

/* A coincidence may have a chance of 1 in 100, or of 1 in 20 r among r roots if that is less. */
enum { LEAST_ODDS = 100, ODDS_FOR_EACH_ROOT = 20 };

static double value_at(const sg_algebraic *p, double x)
{
    double value = 0;
    for (int i = p->degree; i >= 0; i--)
        value = value * x + (double)p->coefficient[i];
    return value;
}

static bool changes_sign(const sg_algebraic *p, double low, double high)
{
    return (value_at(p, low) < 0) != (value_at(p, high) < 0);
}

/* Up to degree 3, a polynomial that has a proper factor, other than a constant, has a rational
 * root. */
static bool is_reducible(const sg_algebraic *p)
{
    uint64_t content = 0;
    for (int i = 0; i <= p->degree; i++)
        content = sg_gcd(content, sg_magnitude(p->coefficient[i]));
    if (content > 1)
        return true;
    int64_t constant = llabs(p->coefficient[0]), leading = p->coefficient[p->degree];
    for (int64_t top = -constant; p->degree > 1 && top <= constant; top++)
        for (int64_t bottom = 1; (top == 0 || constant % top == 0) && bottom <= leading; bottom++) {
            int64_t value = 0, scale = 1;
            for (int i = p->degree; i >= 0; i--, scale *= bottom)
                value = value * top + p->coefficient[i] * scale;
            if (value == 0)
                return true;
        }
    return false;
}

static double bisect(const sg_algebraic *p, double low, double high)
{
    if (p->degree == 1)
        return (double)-p->coefficient[0] / (double)p->coefficient[1];
    for (int step = 0; step < 64; step++) {
        double middle = (low + high) / 2;
        *(changes_sign(p, low, middle) ? &high : &low) = middle;
    }
    return low;
}

/* The next polynomial whose coefficients are at most `height` and not all less. The first has the
 * leading coefficient 1 and all others -height. */
static bool advance(sg_algebraic *p, int64_t height)
{
    int i = 0;
    bool has_height = false;
    for (int k = 1; k <= p->degree; k++)
        has_height = has_height || llabs(p->coefficient[k]) == height;
    if (!has_height && p->coefficient[0] < height) {
        p->coefficient[0] = height;
        return true;
    }
    for (; i < p->degree && p->coefficient[i] == height; i++)
        p->coefficient[i] = -height;
    return ++p->coefficient[i] <= height;
}

static double size_of(int degree, int64_t height)
{
    return pow(2 * (double)height + 1, degree + 1);
}

bool sg_algebraic_recognise(double number, double error, sg_algebraic *found)
{
    double low = 0.8 * number - 0.01, high = 1.25 * number + 0.01, roots = 0;
    int64_t height[SG_HIGHEST_ROOT_DEGREE + 1] = {0}; /* that each degree has been tried to */
    for (;;) {
        sg_algebraic p = {.degree = 1};
        for (int degree = 2; degree <= SG_HIGHEST_ROOT_DEGREE; degree++)
            if (size_of(degree, height[degree] + 1) < size_of(p.degree, height[p.degree] + 1))
                p.degree = degree;
        if (size_of(p.degree, ++height[p.degree]) > LARGEST_SIZE)
            return false;
        for (int i = 0; i <= p.degree; i++)
            p.coefficient[i] = i < p.degree ? -height[p.degree] : 1;
        found->degree = 0;
        do {
            if (!changes_sign(&p, low, high) || is_reducible(&p))
                continue;
            roots++;
            if (changes_sign(&p, number - error, number + error))
                *found = p;
        } while (advance(&p, height[p.degree]));
        if (roots * 2 * error / (high - low) * fmax(LEAST_ODDS, ODDS_FOR_EACH_ROOT * roots) > 1)
            return false;
        if (found->degree > 0) {
            found->root = bisect(found, number - error, number + error);
            return true;
        }
    }
}
