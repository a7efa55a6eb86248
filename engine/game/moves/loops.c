/* Each case of a move is a nest of loops. Fourier-Motzkin elimination, from the innermost variable
 * outwards, gives each its bounds in terms of those outside it. Where the target is affine in the
 * innermost, that loop is one run of options, or else is tested many values at a time.
 *
 * All arithmetic is checked. Where it fails, the plain twin takes over the loops within, and so
 * decides whether the failure matters. */
#include "engine/game/moves/loops.h"

#include "engine/expression/code.h"
#include "engine/expression/enclosure.h"
#include "engine/game/moves/growth.h"
#include "engine/game/moves/plain.h"

_Static_assert((int)SG_MOST_TERMS <= (int)SG_FIRST_SPARE, "term i is register i");

/* A form without its zeros. As a bound it says that sum + own x variable >= 0. */
typedef struct sum {
    struct sum *next;
    int64_t constant, own;
    bool ends_loop; /* as a test: once false, it stays so */
    int count;
    struct {
        int64_t factor, term;
    } of[];
} sum;

/* The outermost has no variable, and runs once. */
typedef struct loop {
    int variable;
    uint64_t fixed; /* the move's variables that have a value in here */
    sum *bounds, *tests;
    sg_buffer atoms;
    bool is_run, has_lanes;
    uint64_t inputs;            /* the terms that its atoms are computed from */
    bool varies[SG_MOST_TERMS]; /* the variable, and those atoms */
    struct loop *inner;
} loop;

struct sg_loops {
    const sg_move *move;
    int dimensions;
    loop outermost;
    sum *targets;
    int64_t *step; /* of the targets, as the innermost variable rises */
    struct sg_loops *next;
};

/* Small records are cut from larger allocations. */
typedef struct {
    sg_arena *arena;
    char *room;
    uint64_t left;
    sg_loops *first;
} builder;

static void *take(builder *b, uint64_t size, sg_error *error)
{
    enum { BLOCK = 4096 };
    if (size > b->left) {
        b->room = sg_arena_take(b->arena, BLOCK, 1, error);
        b->left = b->room ? BLOCK : 0;
    }
    if (size > b->left)
        return NULL;
    b->left -= size;
    return b->room + b->left;
}

/* Puts the form first in the list. `variable` is its own, or -1. */
static sg_status prepend(builder *b, const sg_case *c, const sg_form *form, int variable,
                         sum **list, sg_error *error)
{
    uint64_t count = 0;
    for (int i = 0; i < c->terms; i++)
        count += form->of[i] != 0;
    sum *s = take(b, sizeof *s + count * sizeof *s->of, error);
    if (!s)
        return SG_NO_MEMORY;
    *s = (sum){*list, form->constant, .own = variable < 0 ? 0 : form->of[variable]};
    for (int i = 0; i < c->terms; i++)
        if (form->of[i] != 0 && i != variable) {
            s->of[s->count].factor = form->of[i];
            s->of[s->count++].term = i;
        }
    *list = s;
    return SG_OK;
}

/* With the variable -1, every atom that is left. */
static bool is_atom_of(const sg_term *term, int variable)
{
    return term->kind == SG_TERM_ATOM &&
           (variable < 0 || (variable < SG_MAX_NAMES && term->needs >> variable & 1));
}

static bool has_atom_of(const sg_case *c, const sg_form *form, int variable)
{
    for (int i = 0; i < c->terms; i++)
        if (form->of[i] != 0 && is_atom_of(&c->term[i], variable))
            return true;
    return false;
}

/* 1 for a lower bound of the variable, -1 for an upper bound, and otherwise 0. */
static int side_of(const sg_case *c, const sg_form *form, int variable)
{
    int64_t own = form->of[variable];
    return own == 0 || has_atom_of(c, form, variable) ? 0 : own > 0 ? 1 : -1;
}

static bool is_bounded(const sg_case *c, int variable)
{
    bool below = false, above = false;
    for (const sg_form *form = c->inequality; form < c->inequality + c->count; form++) {
        below |= side_of(c, form, variable) > 0;
        above |= side_of(c, form, variable) < 0;
    }
    return below && above;
}

/* The innermost of the variables that are left: best one that no atom needs, and then no quotient.
 * It is -1 if none is left, or if those are unbounded. */
static int choose_variable(const sg_case *c)
{
    int best = -1, best_rank = 0, named = c->dimensions + c->move->variables;
    uint64_t needed = sg_case_needed(c);
    for (int i = 0; i < c->terms; i++) {
        int rank = i >= named ? 2 : needed >> i & 1 ? 1 : 3;
        if (c->term[i].kind == SG_TERM_VARIABLE && rank >= best_rank && is_bounded(c, i)) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

/* The sign that the form has at every position, whatever its variables: 1 for at least 0, -1 for
 * negative, or 0 if that is not evident. */
static int evident_sign(const sg_case *c, const sg_form *form)
{
    int sign = form->constant < 0 ? -1 : 1;
    for (int i = 0; i < c->terms; i++)
        if (form->of[i] != 0 && (i >= c->dimensions || (form->of[i] < 0) != (sign < 0)))
            return 0;
    return sign;
}

/* Adds what each lower bound and each upper bound imply together. Leaving one out loses no option.
 */
static void add_consequences(sg_case *c, int variable)
{
    const sg_form *end = c->inequality + c->count;
    for (const sg_form *low = c->inequality; low < end; low++)
        for (const sg_form *high = c->inequality; side_of(c, low, variable) > 0 && high < end;
             high++) {
            if (side_of(c, high, variable) >= 0)
                continue;
            sg_form both = {0};
            if (sg_form_add(&both, -high->of[variable], low, c->terms) &&
                sg_form_add(&both, low->of[variable], high, c->terms))
                sg_case_require(c, both);
        }
}

/* Moves into the loop the atoms and inequalities that need its variable. */
static sg_status fill_loop(builder *b, sg_case *c, loop *l, sg_error *error)
{
    int v = l->variable, kept = 0;
    bool *ends = (bool[SG_MOST_INEQUALITIES]){0};
    for (int i = 0; i < c->count && v >= 0; i++)
        ends[i] =
            has_atom_of(c, &c->inequality[i], v) && sg_case_only_falls(c, &c->inequality[i], v);
    for (int i = 0; i < c->count; i++) {
        const sg_form *form = &c->inequality[i];
        if (evident_sign(c, form) > 0)
            continue;
        if (v < 0 || has_atom_of(c, form, v)) {
            sum **place = &l->tests;
            while (*place && (*place)->ends_loop)
                place = &(*place)->next;
            SG_TRY(prepend(b, c, form, -1, place, error));
            (*place)->ends_loop = ends[i];
        } else if (form->of[v] != 0) {
            SG_TRY(prepend(b, c, form, v, &l->bounds, error));
        } else {
            c->inequality[kept++] = *form;
        }
    }
    c->count = kept;
    for (int i = 0; i < c->terms; i++) {
        if (is_atom_of(&c->term[i], v)) {
            sg_code_append(&l->atoms, c->term[i].node, i);
            l->inputs |= c->term[i].needs;
        }
        l->varies[i] = is_atom_of(&c->term[i], v) || i == v;
        if (l->varies[i])
            c->term[i] = (sg_term){.kind = SG_TERM_SUBSTITUTED};
    }
    l->is_run = v >= 0 && !l->inner && l->atoms.size == 0;
    l->has_lanes = !l->inner && l->tests && !l->tests->ends_loop;
    if (l->atoms.data)
        SG_TRY(sg_buffers_own(b->arena, error, &l->atoms));
    return sg_buffer_status(&l->atoms, error);
}

static sg_status refuse_unbounded(const sg_case *c, int term, sg_error *error)
{
    const sg_move *move = c->move;
    int named = c->dimensions + move->variables, place = term;
    /* A quotient stands in for a variable that was substituted. */
    if (term >= named)
        place =
            __builtin_ctzll(sg_node_variables(c->term[term].node) >> c->dimensions) + c->dimensions;
    const char *name = move->variable[place - c->dimensions];
    return sg_fail(error, SG_BAD_INPUT,
                   "%.40s has no evident bound; give it one in `where`, as in %.40s <= x, or if it "
                   "is meant as a constant, make it a parameter",
                   name, name);
}

static sg_status add_targets(builder *b, const sg_case *c, sg_loops *nest, sg_error *error)
{
    loop *innermost = &nest->outermost;
    for (; innermost->inner; innermost = innermost->inner) {
        int v = innermost->inner->variable;
        bool is_named = v < c->dimensions + c->move->variables;
        innermost->inner->fixed = innermost->fixed | (is_named ? UINT64_C(1) << v : 0);
    }
    nest->step = take(b, (uint64_t)c->dimensions * sizeof *nest->step, error);
    if (!nest->step)
        return SG_NO_MEMORY;
    for (int i = c->dimensions; i-- > 0;) {
        int v = innermost->variable;
        nest->step[i] = v < 0 ? 0 : c->target[i].of[v];
        for (int term = 0; term < c->terms; term++)
            innermost->has_lanes &= term == v || !innermost->varies[term] || !c->target[i].of[term];
        SG_TRY(prepend(b, c, &c->target[i], -1, &nest->targets, error));
    }
    return SG_OK;
}

static sg_status build_nest(void *context, sg_case *c, sg_error *error)
{
    builder *b = context;
    loop *inner = NULL;
    sg_case_bound_growth(c);
    for (int variable; (variable = choose_variable(c)) >= 0;) {
        loop *l = take(b, sizeof *l, error);
        if (!l)
            return SG_NO_MEMORY;
        *l = (loop){variable, .inner = inner};
        add_consequences(c, variable);
        SG_TRY(fill_loop(b, c, l, error));
        inner = l;
    }
    for (int i = 0; i < c->terms; i++)
        if (c->term[i].kind == SG_TERM_VARIABLE)
            return refuse_unbounded(c, i, error);
    for (int i = 0; i < c->count; i++)
        if (evident_sign(c, &c->inequality[i]) < 0)
            return SG_OK;
    sg_loops *nest = take(b, sizeof *nest, error);
    if (!nest)
        return SG_NO_MEMORY;
    *nest = (sg_loops){c->move, c->dimensions, {-1, .inner = inner}, .next = b->first};
    b->first = nest;
    SG_TRY(fill_loop(b, c, &nest->outermost, error));
    return add_targets(b, c, nest, error);
}

sg_status sg_loops_build(const sg_move *move, int dimensions, sg_arena *arena,
                         const sg_loops **loops, sg_error *error)
{
    builder b = {.arena = arena};
    SG_TRY(sg_move_cases(move, dimensions, build_nest, &b, error));
    *loops = b.first;
    return SG_OK;
}

typedef struct {
    const sg_loops *nest;
    sg_options *options;
    uint64_t turns;
    int64_t value[SG_REGISTERS];
} listing;

static inline bool compute(const sum *s, const int64_t *value, int64_t *result)
{
    int64_t total = s->constant, product;
    bool overflows = false;
    for (int i = 0; i < s->count; i++) {
        overflows |= __builtin_mul_overflow(s->of[i].factor, value[s->of[i].term], &product);
        overflows |= __builtin_add_overflow(total, product, &total);
    }
    *result = total;
    return !overflows && total != INT64_MIN;
}

static inline bool compute_target(const listing *at, int64_t *to)
{
    for (const sum *target = at->nest->targets; target; target = target->next)
        if (!compute(target, at->value, to++))
            return false;
    return true;
}

static inline bool compute_range(const loop *l, const int64_t *value, int64_t *first, int64_t *last)
{
    *first = -INT64_MAX;
    *last = INT64_MAX;
    for (const sum *bound = l->bounds; bound; bound = bound->next) {
        int64_t end, size = bound->own < 0 ? -bound->own : bound->own;
        if (!compute(bound, value, &end))
            return false;
        if (size > 1)
            end = sg_floor_quotient(end, size);
        if (bound->own > 0 && -end > *first)
            *first = -end;
        if (bound->own < 0 && end < *last)
            *last = end;
    }
    return true;
}

/* Gives the target at `first`. False unless all `count` from there on fit in 64 bits. */
static inline bool begin_run(listing *at, const loop *l, int64_t first, uint64_t count, int64_t *to)
{
    int64_t end;
    at->value[l->variable] = first;
    if (count > INT64_MAX || !compute_target(at, to))
        return false;
    for (int i = 0; i < at->nest->dimensions; i++)
        if (__builtin_mul_overflow(at->nest->step[i], (int64_t)count - (count > 0), &end) ||
            __builtin_add_overflow(to[i], end, &end))
            return false;
    return true;
}

static inline bool list_run(listing *at, const loop *l, int64_t first, int64_t last)
{
    int64_t to[SG_MAX_COORDINATES];
    uint64_t count = sg_min((uint64_t)last - (uint64_t)first + 1, at->turns);
    if (!begin_run(at, l, first, count, to))
        return false;
    at->turns -= count;
    sg_option_run(at->options, to, at->nest->step, at->nest->dimensions, count);
    return true;
}

/* Sets the sign bit in the lanes of `failed` where the test is false. */
static bool test_lanes(const listing *at, const loop *l, const sum *test, sg_lanes *column,
                       int count, int64_t *failed)
{
    sg_lanes slack;
    int64_t fixed = test->constant, product;
    bool overflows = false, is_first = true;
    for (int i = 0; i < test->count; i++)
        if (!l->varies[test->of[i].term])
            overflows |=
                __builtin_mul_overflow(test->of[i].factor, at->value[test->of[i].term], &product) ||
                __builtin_add_overflow(fixed, product, &fixed);
    for (int i = 0; i < test->count; i++) {
        if (!l->varies[test->of[i].term])
            continue;
        const int64_t factor = test->of[i].factor, *value = column[test->of[i].term];
        for (int lane = 0; lane < count; lane++)
            if (__builtin_mul_overflow(factor, value[lane], &product) ||
                __builtin_add_overflow(is_first ? fixed : slack[lane], product, &slack[lane]))
                return false;
        is_first = false;
    }
    for (int lane = 0; lane < count; lane++)
        failed[lane] |= is_first ? fixed : slack[lane];
    return !overflows;
}

/* Takes `count` turns of the innermost loop at once. False if arithmetic fails. */
__attribute__((noinline)) static bool list_lanes(listing *at, const loop *l, int64_t first,
                                                 int count)
{
    sg_lanes column[SG_REGISTERS], failed = {0};
    for (uint64_t rest = l->inputs; rest; rest &= rest - 1) {
        int term = __builtin_ctzll(rest);
        int64_t step = term == l->variable, start = step ? first : at->value[term];
        for (int lane = 0; lane < count; lane++)
            column[term][lane] = start + (lane & -step);
    }
    if (!sg_code_run_lanes(l->atoms.data, l->atoms.size, column, count))
        return false;
    for (const sum *test = l->tests; test; test = test->next)
        if (!test_lanes(at, l, test, column, count, failed))
            return false;
    uint64_t passed = 0;
    for (int lane = 0; lane < count; lane++)
        passed |= (~(uint64_t)failed[lane] >> 63) << lane;
    int64_t start[SG_MAX_COORDINATES], to[SG_MAX_COORDINATES];
    if (passed && !begin_run(at, l, first, (uint64_t)count, start))
        return false;
    for (; passed && at->options->status == SG_OK; passed &= passed - 1) {
        for (int i = 0; i < at->nest->dimensions; i++)
            to[i] = start[i] + __builtin_ctzll(passed) * at->nest->step[i];
        sg_option(at->options, to);
    }
    return true;
}

typedef enum { GO_ON, END_LOOP, FAILED } turn;

/* NOLINTBEGIN(misc-no-recursion): one call deep for each variable. */
static bool run_loop(listing *at, const loop *l);

static inline turn take_turn(listing *at, const loop *l)
{
    if (l->atoms.size > 0 && !sg_code_run(l->atoms.data, l->atoms.size, at->value))
        return FAILED;
    for (const sum *test = l->tests; test; test = test->next) {
        int64_t slack;
        if (!compute(test, at->value, &slack))
            return FAILED;
        if (slack < 0)
            return test->ends_loop ? END_LOOP : GO_ON;
    }
    if (l->inner)
        return run_loop(at, l->inner) ? GO_ON : FAILED;
    int64_t to[SG_MAX_COORDINATES];
    if (!compute_target(at, to))
        return FAILED;
    sg_option(at->options, to);
    return GO_ON;
}

static void hand_over(const listing *at, const loop *l)
{
    sg_move_options_plain(at->nest->move, at->nest->dimensions, at->value, l->fixed, at->options);
}

/* False if it cannot begin. */
static bool run_loop(listing *at, const loop *l)
{
    int64_t first, last;
    if (!compute_range(l, at->value, &first, &last))
        return false;
    if (first > last)
        return true;
    if (l->is_run)
        return list_run(at, l, first, last);
    while (l->has_lanes && at->turns > SG_LANES && at->options->status == SG_OK) {
        int count = (int)sg_min((uint64_t)last - (uint64_t)first, SG_LANES - 1) + 1;
        if (!list_lanes(at, l, first, count))
            break;
        at->turns -= (uint64_t)count;
        if (first + (count - 1) == last)
            return true;
        first += count;
    }
    for (int64_t v = first; at->turns > 0 && at->options->status == SG_OK; v++) {
        at->turns--;
        at->value[l->variable] = v;
        turn taken = take_turn(at, l);
        if (taken == FAILED)
            hand_over(at, l);
        if (taken == END_LOOP || v == last)
            break;
    }
    return true;
}
/* NOLINTEND(misc-no-recursion) */

void sg_loops_options(const sg_loops *loops, const int64_t *position, uint64_t turns,
                      sg_options *options)
{
    listing at;
    at.options = options;
    at.turns = turns;
    for (int i = 0; loops && i < loops->dimensions; i++)
        at.value[i] = position[i];
    for (at.nest = loops; at.nest && options->status == SG_OK; at.nest = at.nest->next)
        if (take_turn(&at, &at.nest->outermost) == FAILED)
            hand_over(&at, &at.nest->outermost);
    if (at.turns == 0 && options->status == SG_OK)
        options->status = SG_CUT_SHORT;
}
