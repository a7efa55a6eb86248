#include "analysis/guess/cases.h"

#include "engine/base/bits.h"
#include "engine/base/sort.h"

#include <string.h>

enum {
    HIGHEST_DEGREE = 6,
    HIGHEST_DEGREE_WITH_EXTRA = 2,
    LARGEST_MODULUS = 64,
    LARGEST_MODULUS_IN_A_REGION = 6,
    MOST_REGIONS = 3,
    MOST_EXCEPTIONS = 12,
    SPARE_IN_A_CASE = 2, /* points that confirm a polynomial, beyond those that determine it */
    SPARE_IN_ALL = 4,    /* the same for a formula, and one more for each unit of its cost */
    MOST_WORK = 400000000,
};

typedef struct {
    const sg_family *family;
    sg_buffer bases, forms, regions; /* the candidates, simplest first */
    uint64_t work;
    /* Room for the points of a residue class, and for those in and outside each nested region. */
    const sg_point **in_class, **in_region, **outside[MOST_REGIONS];
    sg_polynomial *of_class;
    sg_cases *trial, *inner, *rest; /* one of the first, and one of the others for each depth */
} search;

#define ITEMS(buffer, type) ((buffer).size / sizeof(type))

static void add_basis(search *s, sg_basis basis, int degree)
{
    if (sg_basis_fill(&basis, s->family->variables, degree))
        sg_buffer_append(&s->bases, &basis, sizeof basis);
}

static void add_bases_of_pair(search *s, int u, int v, int degree)
{
    sg_linear_form left = sg_form_of(u, 1, 0), right = sg_form_of(v, 1, 0);
    sg_quantity gcd = {left, SG_FORM_GCD, right}, remainder = {left, SG_FORM_REMAINDER, right};
    if (u > v && s->family->least[u] >= 1) {
        gcd = (sg_quantity){right, SG_FORM_GCD, left}; /* which the other order has listed alone */
    } else {
        add_basis(s, (sg_basis){.extra = gcd}, degree);
        add_basis(s, (sg_basis){.divisor = gcd}, degree);
    }
    add_basis(s, (sg_basis){.extra = remainder}, degree);
    add_basis(s, (sg_basis){.extra = {left, SG_FORM_QUOTIENT, right}}, degree);
    add_basis(s, (sg_basis){.extra = remainder, .divisor = gcd}, degree);
}

static void list_bases(search *s)
{
    const sg_family *family = s->family;
    for (int degree = 0; degree <= (family->are_codes ? 0 : HIGHEST_DEGREE); degree++) {
        add_basis(s, (sg_basis){0}, degree);
        for (int u = 0; u < family->variables; u++)
            for (int v = 0; v < family->variables; v++)
                if (u != v && family->least[v] >= 1 && degree >= 1 &&
                    degree <= HIGHEST_DEGREE_WITH_EXTRA)
                    add_bases_of_pair(s, u, v, degree);
    }
}

static void add_region(search *s, sg_relation region)
{
    sg_buffer_append(&s->regions, &region, sizeof region);
    region.is_negated = true;
    sg_buffer_append(&s->regions, &region, sizeof region);
}

static void add_regions_of_pair(search *s, int u, int v)
{
    sg_linear_form left = sg_form_of(u, 1, 0), once = sg_form_of(v, 1, 0);
    sg_linear_form twice = sg_form_of(v, 2, 0);
    if (u < v)
        add_region(s, (sg_relation){{.left = left}, SG_IS_EQUAL, .right = once});
    add_region(s, (sg_relation){{.left = left}, SG_IS_BELOW, .right = once});
    add_region(s, (sg_relation){{.left = left}, SG_IS_EQUAL, .right = sg_form_of(v, 1, 1)});
    add_region(s, (sg_relation){{.left = left}, SG_IS_EQUAL, .right = twice});
    add_region(s, (sg_relation){{.left = left}, SG_IS_BELOW, .right = twice});
    for (int w = v + 1; w < s->family->variables; w++) {
        sg_linear_form sum = once;
        sum.times[w] = 1;
        if (w != u)
            add_region(s, (sg_relation){{.left = left}, SG_IS_EQUAL, .right = sum});
    }
    if (s->family->least[v] < 1)
        return;
    add_region(s, (sg_relation){{left, SG_FORM_REMAINDER, once}, .relation = SG_IS_EQUAL});
    add_region(s, (sg_relation){{left, SG_FORM_REMAINDER, twice}, .relation = SG_IS_EQUAL});
    add_region(s, (sg_relation){{left, SG_FORM_REMAINDER, twice}, SG_IS_EQUAL, .right = once});
    add_region(s, (sg_relation){{left, SG_FORM_REMAINDER, twice}, SG_IS_BELOW, .right = once});
    if (u < v)
        add_region(s, (sg_relation){{left, SG_FORM_GCD, once}, SG_IS_EQUAL, .right = {.plus = 1}});
}

/* The forms whose residues are tried, and the regions, which one variable alone has no use for. */
static void list_relations(search *s)
{
    int variables = s->family->variables;
    for (int u = 0; u < variables; u++) {
        sg_linear_form form = sg_form_of(u, 1, 0);
        sg_buffer_append(&s->forms, &form, sizeof form);
    }
    for (int u = 0; u < variables; u++)
        for (int v = 0; v < variables; v++) {
            if (u == v)
                continue;
            sg_linear_form form = sg_form_of(u, 1, 0);
            form.times[v] = u < v ? 1 : -1;
            sg_buffer_append(&s->forms, &form, sizeof form);
            add_regions_of_pair(s, u, v);
        }
    for (int u = 0; variables > 1 && u < variables; u++) {
        sg_linear_form form = sg_form_of(u, 1, 0);
        add_region(
            s, (sg_relation){{.left = form}, SG_IS_EQUAL, .right = {.plus = s->family->least[u]}});
        for (int modulus = 2; modulus <= 3; modulus++)
            for (int residue = 0; residue < modulus - 1; residue++)
                add_region(s, (sg_relation){{form, SG_FORM_REMAINDER, {.plus = modulus}},
                                            SG_IS_EQUAL,
                                            .right = {.plus = residue}});
    }
}

static sg_points restrict_to(search *s, sg_points points, const sg_relation *relation,
                             const sg_point **room)
{
    sg_points kept = {room, 0, points.result};
    for (uint64_t i = 0; i < points.count; i++)
        if (sg_relation_holds(relation, points.at[i]))
            room[kept.count++] = points.at[i];
    s->work += 4 * points.count;
    return kept;
}

/* The number of exceptions, or -1 if the polynomial is wrong or too little confirms it. Only the
 * points that are larger than every exception confirm. */
static int count_exceptions(search *s, const sg_polynomial *polynomial, int rank, sg_points points)
{
    int exceptions = 0;
    uint64_t confirming = 0, held_back = 0;
    for (uint64_t i = 0; i < points.count; i++) {
        s->work += 8;
        if (!sg_polynomial_gives(polynomial, points.at[i], points.result)) {
            if (!points.at[i]->may_be_exception || ++exceptions > MOST_EXCEPTIONS)
                return -1;
        } else if (exceptions == 0) {
            confirming++;
            held_back += points.at[i]->is_held_back;
        }
    }
    return held_back > 0 && confirming >= (uint64_t)rank + SPARE_IN_A_CASE ? exceptions : -1;
}

typedef struct {
    int rank, exceptions; /* the rank is 0 if nothing fits */
} fitting;

static fitting fit_in(search *s, const sg_basis *basis, sg_points points, sg_polynomial *polynomial)
{
    int rank = sg_polynomial_fit(basis, points, polynomial, &s->work);
    int exceptions = rank > 0 ? count_exceptions(s, polynomial, rank, points) : -1;
    return exceptions < 0 ? (fitting){0} : (fitting){rank, exceptions};
}

static fitting fit_simplest(search *s, sg_points points, sg_polynomial *polynomial)
{
    const sg_basis *bases = s->bases.data;
    fitting fit = {0};
    for (uint64_t i = 0; i < ITEMS(s->bases, sg_basis) && !fit.rank && s->work < MOST_WORK; i++)
        fit = fit_in(s, &bases[i], points, polynomial);
    return fit;
}

static void keep_if_simpler(const sg_cases *cases, sg_cases *best)
{
    if (cases->count > 0 && (best->count == 0 || cases->cost < best->cost))
        *best = *cases;
}

static void keep_polynomial(search *s, const sg_polynomial *polynomial, fitting fit, sg_cases *best)
{
    if (fit.rank == 0)
        return;
    s->trial->count = 1;
    s->trial->cost = sg_polynomial_cost(polynomial) + fit.exceptions;
    s->trial->parameters = (uint64_t)fit.rank;
    s->trial->at[0] = (sg_case){.polynomial = *polynomial};
    keep_if_simpler(s->trial, best);
}

/* The classes, among those given, on which a polynomial is right wherever their own is. As it is
 * rounded down, (n + 1) // 2 serves for the even n too. */
static uint64_t classes_served(search *s, const sg_polynomial *polynomial, sg_points points,
                               const sg_quantity *remainder, uint64_t classes)
{
    for (uint64_t i = 0; i < points.count; i++) {
        int64_t own = sg_quantity_at(remainder, points.at[i]);
        if (classes >> own & 1 && !sg_polynomial_gives(polynomial, points.at[i], points.result) &&
            sg_polynomial_gives(&s->of_class[own], points.at[i], points.result))
            classes &= ~(UINT64_C(1) << own);
    }
    s->work += 8 * points.count;
    return classes;
}

/* Makes a case for each set of classes that one polynomial serves. The largest set comes last,
 * where it need not be named. */
static bool join_classes(search *s, sg_points points, const sg_quantity *remainder,
                         uint64_t classes, sg_cases *cases)
{
    uint64_t served[LARGEST_MODULUS] = {0};
    SG_FOR_BITS (own, classes)
        served[own] = classes_served(s, &s->of_class[own], points, remainder, classes);
    for (; classes; cases->count++) {
        if (cases->count == SG_MOST_CASES)
            return false;
        int widest = 0;
        for (int i = 0; i < LARGEST_MODULUS; i++)
            if (sg_popcount(served[i] & classes) >= sg_popcount(served[widest] & classes))
                widest = i;
        memmove(cases->at + 1, cases->at, (size_t)cases->count * sizeof *cases->at);
        cases->at[0] = (sg_case){.polynomial = s->of_class[widest]};
        if (cases->count > 0)
            cases->at[0].residues =
                (sg_relation){*remainder, SG_IS_AMONG, .among = served[widest] & classes};
        cases->cost += sg_polynomial_cost(&s->of_class[widest]) +
                       (int)sg_popcount(cases->at[0].residues.among);
        classes &= ~served[widest];
    }
    return true;
}

/* Every class that has points must have a polynomial. */
static void try_classes(search *s, sg_points points, sg_quantity remainder, sg_cases *best)
{
    sg_cases *cases = s->trial;
    uint64_t classes = 0;
    cases->count = cases->cost = 0;
    cases->parameters = 0;
    for (int64_t residue = 0; residue < remainder.right.plus; residue++) {
        sg_relation relation = {remainder, SG_IS_EQUAL, .right = {.plus = residue}};
        sg_points members = restrict_to(s, points, &relation, s->in_class);
        if (members.count == 0)
            continue;
        fitting fit = fit_simplest(s, members, &s->of_class[residue]);
        if (fit.rank == 0)
            return;
        classes |= UINT64_C(1) << residue;
        cases->cost += fit.exceptions;
        cases->parameters += (uint64_t)fit.rank;
    }
    if (!join_classes(s, points, &remainder, classes, cases))
        return;
    keep_if_simpler(cases, best);
    /* The classes may differ by no more than the remainder itself, as in (n + 1) % 3. */
    for (; !s->family->are_codes && remainder.left.plus < remainder.right.plus;
         remainder.left.plus++) {
        sg_basis basis = {.extra = remainder};
        sg_polynomial polynomial;
        if (sg_basis_fill(&basis, s->family->variables, 1))
            keep_polynomial(s, &polynomial, fit_in(s, &basis, points, &polynomial), best);
    }
}

static void find_by_residues(search *s, sg_points points, int largest_modulus, sg_cases *best)
{
    const sg_linear_form *forms = s->forms.data;
    sg_polynomial polynomial;
    fitting fit = fit_simplest(s, points, &polynomial);
    best->count = 0;
    keep_polynomial(s, &polynomial, fit, best);
    for (int modulus = 2; modulus <= largest_modulus && best->count == 0; modulus++)
        for (uint64_t i = 0; i < ITEMS(s->forms, sg_linear_form) && s->work < MOST_WORK; i++)
            try_classes(s, points, (sg_quantity){forms[i], SG_FORM_REMAINDER, {.plus = modulus}},
                        best);
}

/* Seeks a formula with at most `regions` regions. */
/* NOLINTNEXTLINE(misc-no-recursion): at most MOST_REGIONS deep */
static void find_by_regions(search *s, sg_points points, int regions, sg_cases *best)
{
    const sg_relation *listed = s->regions.data;
    for (uint64_t i = 0; regions > 0 && i < ITEMS(s->regions, sg_relation); i++) {
        if (s->work >= MOST_WORK)
            return;
        sg_cases *inner = &s->inner[regions - 1], *rest = &s->rest[regions - 1];
        sg_points inside = restrict_to(s, points, &listed[i], s->in_region);
        if (inside.count == 0 || inside.count == points.count)
            continue;
        find_by_residues(s, inside, LARGEST_MODULUS_IN_A_REGION, inner);
        if (inner->count == 0 || (best->count > 0 && inner->cost + 2 >= best->cost))
            continue;
        /* The list has each region beside its complement. */
        sg_points outside = restrict_to(s, points, &listed[i ^ 1], s->outside[regions - 1]);
        find_by_residues(s, outside, LARGEST_MODULUS_IN_A_REGION, rest);
        if (rest->count == 0)
            find_by_regions(s, outside, regions - 1, rest);
        if (rest->count == 0 || inner->count + rest->count > SG_MOST_CASES)
            continue;
        for (int k = 0; k < inner->count; k++)
            inner->at[k].region = listed[i];
        memcpy(inner->at + inner->count, rest->at, (size_t)rest->count * sizeof *rest->at);
        inner->cost += inner->count + rest->cost;
        inner->count += rest->count;
        inner->parameters += rest->parameters;
        keep_if_simpler(inner, best);
    }
}

static unsigned relation_variables(const sg_relation *relation)
{
    return sg_quantity_variables(&relation->left) |
           sg_quantity_variables(&(sg_quantity){.left = relation->right});
}

/* Whether enough points confirm the formula, above all its exceptions. Points that differ only in
 * variables that it ignores count once, unless it is a constant. */
static bool is_confirmed(const sg_cases *cases, sg_points points, uint64_t *keys)
{
    unsigned used = 0;
    for (const sg_case *c = cases->at; c < cases->at + cases->count; c++)
        used |= sg_polynomial_variables(&c->polynomial) | relation_variables(&c->region) |
                relation_variables(&c->residues);
    uint64_t count = 0, exceptions = 0;
    for (uint64_t i = 0; i < points.count; i++) {
        exceptions += !sg_cases_give(cases, points.at[i], points.result);
        if (exceptions > 0)
            continue;
        keys[count] = 0;
        for (int v = 0; v < SG_GUESS_VARIABLES; v++)
            if (!used || used >> v & 1)
                keys[count] = sg_hash_word(keys[count], (uint64_t)points.at[i]->variable[v]);
        count++;
    }
    uint64_t distinct = sg_sort_distinct(keys, count, sizeof *keys, sg_ascending);
    return exceptions <= MOST_EXCEPTIONS &&
           distinct >= cases->parameters + (uint64_t)cases->cost + SPARE_IN_ALL;
}

static sg_status open_search(search *s, uint64_t points, sg_arena *arena, sg_error *error)
{
    SG_TRY(sg_buffers_own(arena, error, &s->bases, &s->forms, &s->regions));
    list_bases(s);
    list_relations(s);
    if (s->bases.failed || s->forms.failed || s->regions.failed)
        return sg_no_memory(error);
    SG_NEW(arena, s->in_class, points, error);
    SG_NEW(arena, s->in_region, points, error);
    for (int i = 0; i < MOST_REGIONS; i++)
        SG_NEW(arena, s->outside[i], points, error);
    SG_NEW(arena, s->of_class, LARGEST_MODULUS, error);
    SG_NEW(arena, s->trial, 1, error);
    SG_NEW(arena, s->inner, MOST_REGIONS, error);
    SG_NEW(arena, s->rest, MOST_REGIONS, error);
    return SG_OK;
}

sg_status sg_cases_find(const sg_family *family, sg_points points, sg_cases *cases, sg_error *error)
{
    search s = {.family = family};
    SG_SCOPED_ARENA arena = {0};
    uint64_t *keys;
    SG_TRY(open_search(&s, points.count, &arena, error));
    SG_NEW(&arena, keys, points.count, error);
    find_by_residues(&s, points, LARGEST_MODULUS_IN_A_REGION, cases);
    if (cases->count == 0)
        find_by_regions(&s, points, 1, cases);
    if (cases->count == 0)
        find_by_residues(&s, points, LARGEST_MODULUS, cases);
    for (int regions = 2; regions <= MOST_REGIONS && cases->count == 0; regions++)
        find_by_regions(&s, points, regions, cases);
    if (cases->count > 0 && !is_confirmed(cases, points, keys))
        cases->count = 0;
    return SG_OK;
}

bool sg_cases_give(const sg_cases *cases, const sg_point *point, int result)
{
    const sg_case *c = cases->at;
    while (!sg_relation_holds(&c->region, point) || !sg_relation_holds(&c->residues, point))
        c++;
    return sg_polynomial_gives(&c->polynomial, point, result);
}

void sg_cases_write(const sg_cases *cases, const char *const *names, const char *const *codes,
                    sg_buffer *text)
{
    sg_buffer_print(text, "%s", cases->count > 1 ? "(" : "");
    for (const sg_case *c = cases->at; c < cases->at + cases->count; c++) {
        const sg_relation *relations[] = {&c->region, &c->residues};
        sg_buffer_print(text, "%s", c > cases->at ? " or " : "");
        for (size_t i = 0; i < SG_COUNT_OF(relations); i++)
            if (relations[i]->relation != SG_IS_ANYTHING) {
                sg_relation_write(relations[i], names, text);
                sg_buffer_print(text, " and ");
            }
        if (codes)
            sg_buffer_print(text, "\"%s\"", codes[c->polynomial.coefficient[0]]);
        else
            sg_polynomial_write(&c->polynomial, names, text);
    }
    sg_buffer_print(text, "%s", cases->count > 1 ? ")" : "");
}
