/* A case of a move is a set of vectors if it subtracts from the position something that depends on
 * one variable at most, and asks nothing of the position but that no heap become negative. */
#include "games/shared/vectors.h"

#include "engine/expression/code.h"
#include "engine/game/moves/growth.h"
#include "engine/solvers/lattice/lattice.h"

#include <string.h>

enum { LONGEST_RANGE = 1 << 20, LARGEST_ENTRY = INT32_MAX };

typedef struct {
    uint64_t most;
    sg_buffer *vectors;
    const sg_case *c;
    int variable;        /* or -1 */
    int64_t first, last; /* INT64_MAX if the heaps alone bound it */
    sg_buffer *atoms;
} finder;

static bool has_terms(const sg_case *c, const sg_form *form, unsigned kind)
{
    for (int i = 0; i < c->terms; i++)
        if (form->of[i] != 0 && c->term[i].kind == kind)
            return true;
    return false;
}

static int64_t slope(const finder *f, const sg_form *form)
{
    return f->variable < 0 ? 0 : form->of[f->variable];
}

/* With every coordinate at 0. */
static bool compute(const sg_case *c, const sg_form *form, const int64_t *value, int64_t *result)
{
    int64_t product;
    *result = form->constant;
    for (int i = c->dimensions; i < c->terms; i++)
        if (__builtin_mul_overflow(form->of[i], value[i], &product) ||
            __builtin_add_overflow(*result, product, result))
            return false;
    return *result != INT64_MIN;
}

static bool translates(finder *f)
{
    const sg_case *c = f->c;
    uint64_t coordinates = (UINT64_C(1) << c->dimensions) - 1;
    for (int i = c->dimensions; i < c->terms; i++) {
        bool is_variable = c->term[i].kind == SG_TERM_VARIABLE;
        if (c->term[i].needs & coordinates || (is_variable && f->variable >= 0))
            return false;
        f->variable = is_variable ? i : f->variable;
        if (c->term[i].kind == SG_TERM_ATOM)
            sg_code_append(f->atoms, c->term[i].node, i);
    }
    for (int i = 0; i < c->dimensions; i++)
        for (int j = 0; j < c->dimensions; j++)
            if (c->target[i].of[j] != (i == j))
                return false;
    return true;
}

static void find_range(finder *f)
{
    const sg_case *c = f->c;
    f->first = f->variable < 0 ? 0 : -INT64_MAX;
    f->last = f->variable < 0 ? 0 : INT64_MAX;
    for (const sg_form *form = c->inequality; form < c->inequality + c->count; form++) {
        if (has_terms(c, form, SG_TERM_COORDINATE) || has_terms(c, form, SG_TERM_ATOM))
            continue;
        /* The form is reduced, so its slope is 1, -1 or 0. */
        if (slope(f, form) > 0 && -form->constant > f->first)
            f->first = -form->constant;
        if (slope(f, form) < 0 && form->constant < f->last)
            f->last = form->constant;
    }
}

/* Whether the inequality holds, at this value and along a ray after it, wherever some heap of the
 * option is not negative. */
static bool follows_from_a_heap(const finder *f, const sg_form *form, const int64_t *value)
{
    const sg_case *c = f->c;
    for (int i = 0; i < c->dimensions; i++) {
        sg_form excess = *form;
        int64_t amount;
        if (sg_form_add(&excess, -1, &c->target[i], c->terms) &&
            !has_terms(c, &excess, SG_TERM_COORDINATE) && compute(c, &excess, value, &amount) &&
            amount >= 0 && (f->last < INT64_MAX || slope(f, &excess) >= 0))
            return true;
    }
    return false;
}

/* The step at this value of the variable, or the ray that begins there. */
static sg_status add_vector(const finder *f, int64_t at)
{
    const sg_case *c = f->c;
    int64_t value[SG_REGISTERS] = {0}, amount;
    value[f->variable < 0 ? SG_FIRST_SPARE : f->variable] = at;
    if (!sg_code_run(f->atoms->data, f->atoms->size, value))
        return SG_CUT_SHORT;
    bool is_free = true;
    for (const sg_form *form = c->inequality; form < c->inequality + c->count; form++) {
        if (has_terms(c, form, SG_TERM_COORDINATE))
            is_free = is_free && follows_from_a_heap(f, form, value);
        else if (!compute(c, form, value, &amount))
            return SG_CUT_SHORT;
        else if (amount < 0)
            return SG_OK;
    }
    sg_lattice_move move = {.is_ray = f->last == INT64_MAX};
    int64_t first[SG_LATTICE_DIMENSIONS] = {0};
    bool moves = false;
    for (int i = 0; i < c->dimensions; i++) {
        if (!compute(c, &c->target[i], value, &amount))
            return SG_CUT_SHORT;
        first[i] = -amount;
        move.by[i] = move.is_ray ? -slope(f, &c->target[i]) : first[i];
        is_free &= sg_max(sg_magnitude(amount), sg_magnitude(move.by[i])) <= LARGEST_ENTRY;
        moves |= amount != 0;
    }
    if (memcmp(first, move.by, sizeof first) != 0)
        memcpy(move.offset, first, sizeof first);
    sg_buffer_append(f->vectors, &move, sizeof move);
    return is_free && moves && f->vectors->size / sizeof move <= f->most ? SG_OK : SG_CUT_SHORT;
}

static sg_status add_case(void *context, sg_case *c, sg_error *error)
{
    finder *f = context;
    if (sg_case_is_contradictory(c))
        return SG_OK;
    f->c = c;
    f->variable = -1;
    f->atoms->size = 0;
    if (!translates(f))
        return SG_CUT_SHORT;
    SG_TRY(sg_buffer_status(f->atoms, error));
    int stated = c->count;
    sg_case_bound_growth(c);
    find_range(f);
    c->count = stated;
    if (f->first == -INT64_MAX)
        return SG_CUT_SHORT;
    if (f->last == INT64_MAX)
        return f->atoms->size > 0 ? SG_CUT_SHORT : add_vector(f, f->first);
    if (f->first <= f->last && (uint64_t)f->last - (uint64_t)f->first > LONGEST_RANGE)
        return SG_CUT_SHORT;
    for (int64_t at = f->first; at <= f->last; at++)
        SG_TRY(add_vector(f, at));
    return SG_OK;
}

sg_status sg_moves_as_vectors(const sg_moves *moves, uint64_t most, sg_buffer *vectors,
                              sg_error *error)
{
    SG_SCOPED_BUFFER atoms = {0};
    finder f = {most, vectors, .atoms = &atoms};
    if (moves->dimensions > SG_LATTICE_DIMENSIONS)
        return SG_CUT_SHORT;
    for (const sg_move *move = moves->first; move; move = move->next)
        SG_TRY(sg_move_cases(move, moves->dimensions, add_case, &f, error));
    return sg_buffer_status(vectors, error);
}
