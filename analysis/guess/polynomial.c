#include "analysis/guess/polynomial.h"

#include <inttypes.h>
#include <string.h>

enum { EXTRA = SG_GUESS_VARIABLES, LARGEST_DENOMINATOR = 1 << 15 };

#define PRIME ((UINT64_C(1) << 61) - 1)
/* Twice this times the largest denominator is below the prime, so a residue has one fraction. */
#define LARGEST_NUMERATOR (INT64_C(1) << 44)

/* The values of the monomials at a point, and then the value that they must add up to. */
typedef uint64_t equation[SG_MOST_MONOMIALS + 1];

bool sg_basis_fill(sg_basis *basis, int variables, int degree)
{
    /* A monomial is an earlier one times a factor that is not before that one's last. */
    int factors = variables + (basis->extra.operation != SG_FORM_ALONE);
    int last[SG_MOST_MONOMIALS] = {0}, degrees[SG_MOST_MONOMIALS] = {0};
    memset(basis->power, 0, sizeof basis->power);
    basis->count = 1;
    for (int from = 0; from < basis->count && degrees[from] < degree; from++)
        for (int factor = last[from]; factor < factors; factor++) {
            if (basis->count == SG_MOST_MONOMIALS)
                return false;
            int made = basis->count++;
            memcpy(basis->power[made], basis->power[from], sizeof *basis->power);
            basis->power[made][factor < variables ? factor : EXTRA]++;
            last[made] = factor;
            degrees[made] = degrees[from] + 1;
        }
    return true;
}

static uint64_t residue(int64_t n)
{
    return (uint64_t)(n % (int64_t)PRIME + (int64_t)PRIME) % PRIME;
}

static uint64_t times(uint64_t a, uint64_t b)
{
    sg_uint128 product = (sg_uint128)a * b;
    uint64_t sum = ((uint64_t)product & PRIME) + (uint64_t)(product >> 61);
    return sum >= PRIME ? sum - PRIME : sum;
}

static uint64_t minus(uint64_t a, uint64_t b)
{
    return a >= b ? a - b : a + PRIME - b;
}

/* Euclid's algorithm on the prime and n, up to the first remainder that is at most `bound`. Returns
 * the multiplier that takes n to that remainder. */
static int64_t reduce(uint64_t n, int64_t bound, int64_t *remainder)
{
    int64_t before = (int64_t)PRIME, multiplier = 1, multiplier_before = 0;
    for (*remainder = (int64_t)n; *remainder > bound;) {
        int64_t quotient = before / *remainder, rest = before % *remainder;
        int64_t next = multiplier_before - quotient * multiplier;
        before = *remainder;
        *remainder = rest;
        multiplier_before = multiplier;
        multiplier = next;
    }
    return multiplier;
}

static void factors_at(const sg_basis *basis, const sg_point *point, int64_t *factor)
{
    memcpy(factor, point->variable, sizeof point->variable);
    factor[EXTRA] = sg_quantity_at(&basis->extra, point);
}

static int64_t divisor_at(const sg_basis *basis, const sg_point *point)
{
    return basis->divisor.operation == SG_FORM_ALONE ? 1 : sg_quantity_at(&basis->divisor, point);
}

static void set_equation(const sg_basis *basis, const sg_point *point, int result, equation row)
{
    int64_t factor[EXTRA + 1];
    factors_at(basis, point, factor);
    for (int term = 0; term < basis->count; term++) {
        row[term] = 1;
        for (int i = 0; i <= EXTRA; i++)
            for (int power = 0; power < basis->power[term][i]; power++)
                row[term] = times(row[term], residue(factor[i]));
    }
    row[basis->count] = times(residue(point->result[result]), residue(divisor_at(basis, point)));
}

/* Returns the first column that stays nonzero, or count + 1. Pivot i begins in column i, or is 0.
 */
static int eliminate(equation *pivots, int count, equation row)
{
    for (int column = 0; column < count; column++) {
        uint64_t lead = row[column], *pivot = pivots[column];
        if (lead && !pivot[column])
            return column;
        for (int i = column; lead && i <= count; i++)
            row[i] = minus(times(row[i], pivot[column]), times(pivot[i], lead));
    }
    return row[count] ? count : count + 1;
}

static bool substitute_back(equation *pivots, sg_polynomial *polynomial)
{
    int count = polynomial->basis.count;
    uint64_t solution[SG_MOST_MONOMIALS] = {0};
    int64_t remainder;
    for (int column = count - 1; column >= 0; column--) {
        const uint64_t *pivot = pivots[column];
        uint64_t rest = pivot[count];
        for (int i = column + 1; i < count; i++)
            rest = minus(rest, times(pivot[i], solution[i]));
        if (rest)
            solution[column] = times(rest, residue(reduce(pivot[column], 1, &remainder)));
        uint64_t scaled = times(solution[column], (uint64_t)polynomial->denominator);
        uint64_t more = sg_magnitude(reduce(scaled, LARGEST_NUMERATOR, &remainder));
        if (sg_size_mul(more, (uint64_t)polynomial->denominator) > LARGEST_DENOMINATOR)
            return false;
        polynomial->denominator *= (int64_t)more;
    }
    for (int i = 0; i < count; i++) {
        int64_t scaled = (int64_t)times(solution[i], (uint64_t)polynomial->denominator);
        polynomial->coefficient[i] = scaled > (int64_t)PRIME / 2 ? scaled - (int64_t)PRIME : scaled;
    }
    return true;
}

int sg_polynomial_fit(const sg_basis *basis, sg_points points, sg_polynomial *polynomial,
                      uint64_t *work)
{
    equation pivots[SG_MOST_MONOMIALS], row;
    int count = basis->count, rank = 0;
    memset(pivots, 0, (size_t)count * sizeof *pivots);
    for (uint64_t i = 0; i < points.count && rank < count; i++) {
        *work += 1;
        if (points.at[i]->is_held_back)
            continue;
        *work += (uint64_t)(count * (rank + 8));
        set_equation(basis, points.at[i], points.result, row);
        int column = eliminate(pivots, count, row);
        if (column == count && !points.at[i]->may_be_exception)
            return 0;
        if (column < count) {
            memcpy(pivots[column], row, (size_t)(count + 1) * sizeof *row);
            rank++;
        }
    }
    *polynomial = (sg_polynomial){*basis, .denominator = 1};
    return substitute_back(pivots, polynomial) ? rank : 0;
}

bool sg_polynomial_gives(const sg_polynomial *polynomial, const sg_point *point, int result)
{
    const sg_basis *basis = &polynomial->basis;
    int64_t factor[EXTRA + 1], sum = 0, divisor;
    factors_at(basis, point, factor);
    for (int term = 0; term < basis->count; term++) {
        int64_t product = polynomial->coefficient[term];
        for (int i = 0; polynomial->coefficient[term] && i <= EXTRA; i++)
            for (int power = 0; power < basis->power[term][i]; power++)
                if (__builtin_mul_overflow(product, factor[i], &product))
                    return false;
        if (__builtin_add_overflow(sum, product, &sum))
            return false;
    }
    return !__builtin_mul_overflow(polynomial->denominator, divisor_at(basis, point), &divisor) &&
           sg_floor_quotient(sum, divisor) == point->result[result];
}

int sg_polynomial_cost(const sg_polynomial *polynomial)
{
    int cost = polynomial->basis.divisor.operation != SG_FORM_ALONE;
    for (int term = 0; term < polynomial->basis.count; term++)
        if (polynomial->coefficient[term])
            cost += 1 + polynomial->basis.power[term][EXTRA];
    return cost > 0 ? cost : 1;
}

unsigned sg_polynomial_variables(const sg_polynomial *polynomial)
{
    const sg_basis *basis = &polynomial->basis;
    unsigned variables = sg_quantity_variables(&basis->divisor);
    for (int term = 0; term < basis->count; term++)
        for (int i = 0; polynomial->coefficient[term] && i <= EXTRA; i++)
            if (basis->power[term][i])
                variables |= i == EXTRA ? sg_quantity_variables(&basis->extra) : 1U << i;
    return variables;
}

static int degree_of(const uint8_t *power)
{
    int degree = 0;
    for (int i = 0; i <= EXTRA; i++)
        degree += power[i];
    return degree;
}

static void write_term(const sg_polynomial *polynomial, int term, bool is_first,
                       const char *const *names, sg_buffer *text)
{
    const uint8_t *power = polynomial->basis.power[term];
    int64_t coefficient = polynomial->coefficient[term];
    int degree = degree_of(power), written = 0;
    bool is_product = degree > 1 || sg_magnitude(coefficient) > 1 || (is_first && coefficient < 0);
    sg_coefficient_write(coefficient, is_first, degree > 0, text);
    for (int i = 0; i <= EXTRA; i++) {
        bool is_power = power[i] > 2;
        for (int copy = 0; copy < (is_power ? 1 : power[i]); copy++) {
            sg_buffer_print(text, "%s%s", written++ ? "*" : "", is_power ? "pow(" : "");
            if (i == EXTRA)
                sg_quantity_write(&polynomial->basis.extra, is_product && !is_power, names, text);
            else
                sg_buffer_print(text, "%s", names[i]);
            if (is_power)
                sg_buffer_print(text, ", %d)", power[i]);
        }
    }
}

/* The highest degree comes first, but a sum begins with a positive term if it has one. */
static int order_terms(const sg_polynomial *polynomial, int *order)
{
    const sg_basis *basis = &polynomial->basis;
    int count = 0, positive = 0;
    for (int degree = degree_of(basis->power[basis->count - 1]); degree >= 0; degree--)
        for (int term = 0; term < basis->count; term++)
            if (polynomial->coefficient[term] && degree_of(basis->power[term]) == degree)
                order[count++] = term;
    while (positive < count && polynomial->coefficient[order[positive]] < 0)
        positive++;
    if (positive < count) {
        int first = order[positive];
        memmove(order + 1, order, (size_t)positive * sizeof *order);
        order[0] = first;
    }
    return count;
}

void sg_polynomial_write(const sg_polynomial *polynomial, const char *const *names, sg_buffer *text)
{
    int order[SG_MOST_MONOMIALS], count = order_terms(polynomial, order);
    bool has_divisor = polynomial->basis.divisor.operation != SG_FORM_ALONE;
    bool is_enclosed = count > 1 && (has_divisor || polynomial->denominator > 1);
    sg_buffer_print(text, "%s", count == 0 ? "0" : is_enclosed ? "(" : "");
    for (int i = 0; i < count; i++)
        write_term(polynomial, order[i], i == 0, names, text);
    sg_buffer_print(text, "%s", is_enclosed ? ")" : "");
    if (polynomial->denominator > 1)
        sg_buffer_print(text, " // %" PRId64, polynomial->denominator);
    if (has_divisor) {
        sg_buffer_print(text, " // ");
        sg_quantity_write(&polynomial->basis.divisor, true, names, text);
    }
}
