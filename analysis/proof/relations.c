/* The automata of the basic relations, found by following every letter from the first state. */
#include "analysis/proof/automaton.h"

#include "engine/base/integer.h"
#include "engine/base/intern_table.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CARRIES = 1 << 15, MOST_ENTRIES = 1 << 24, NONE = -1 };

/* An equation is first read from the most significant digits. Its carry is (w(0), ..., w(m-1)),
 * where w(n) is what the digits so far are worth if n more follow. A column whose weighted digits
 * add up to d makes that w(n + 1) + d U(n), and the equation holds if w(0) ends as 0.
 *
 * All n digits to come are worth at most D x 2 U(n), if D bounds a column. So a carry with
 * w(n) > 2 D U(n) for each n < m, and hence by the recurrence for every n, is never made up. The
 * others are finitely many. Read from the other end, a state is the set of carries that the digits
 * so far would complete. */
typedef struct {
    int64_t least, most; /* sums of a column */
    sg_intern_table carries;
    int64_t *before; /* by carry and sum: the one carry that leads to it, or NONE */
} equation;

typedef struct {
    sg_relation relation;
    const int64_t *number;
    const sg_automaton *automaton;
    uint64_t length; /* of a state, as a tuple */
    uint8_t digits[SG_MOST_PLACES + 1];
    int digit_count;
    equation equation;
} machine;

static sg_status too_many_states(sg_error *error)
{
    return sg_fail(error, SG_NO_MEMORY, "a coefficient is too large for an automaton");
}

static bool carry_on(const sg_numeration *n, const equation *e, const int64_t *w, int64_t sum,
                     int64_t *next)
{
    int64_t beyond = 0;
    bool too_high = true, too_low = true;
    for (int i = 0; i < n->order; i++)
        beyond += n->coefficient[i] * w[n->order - 1 - i];
    for (int i = 0; i < n->order; i++) {
        next[i] = (i + 1 < n->order ? w[i + 1] : beyond) + sum * n->first[i];
        too_high = too_high && next[i] > -2 * e->least * n->first[i];
        too_low = too_low && next[i] < -2 * e->most * n->first[i];
    }
    return !too_high && !too_low;
}

static sg_status find_carries(machine *m, sg_arena *arena, sg_error *error)
{
    const sg_numeration *n = m->automaton->numeration;
    equation *e = &m->equation;
    for (int i = 0; i < m->automaton->arity; i++) {
        if (sg_magnitude(m->number[i]) > MOST_CARRIES)
            return too_many_states(error);
        *(m->number[i] < 0 ? &e->least : &e->most) += m->number[i] * n->largest_digit;
    }
    uint64_t sums = (uint64_t)(e->most - e->least + 1), number;
    int64_t next[SG_LONGEST_RECURRENCE] = {0};
    SG_TRY(sg_intern_table_open(&e->carries, (uint64_t)n->order, arena, error));
    SG_TRY(sg_intern_table_enter(&e->carries, next, &number, error));
    for (int pass = 0; pass < 2; pass++) {
        for (uint64_t from = 0; from < e->carries.count; from++)
            for (int64_t sum = e->least; sum <= e->most; sum++) {
                if (!carry_on(n, e, sg_intern_table_at(&e->carries, from), sum, next))
                    continue;
                SG_TRY(sg_intern_table_enter(&e->carries, next, &number, error));
                if (e->carries.count > MOST_CARRIES || e->carries.count * sums > MOST_ENTRIES)
                    return too_many_states(error);
                if (pass == 1)
                    e->before[number * sums + (uint64_t)(sum - e->least)] = (int64_t)from;
            }
        if (pass == 0) {
            SG_NEW(arena, e->before, e->carries.count * sums, error);
            memset(e->before, NONE, e->carries.count * sums * sizeof *e->before);
        }
    }
    m->length = 0;
    for (uint64_t carry = 0; carry < e->carries.count; carry++)
        m->length += sg_intern_table_at(&e->carries, carry)[0] == 0;
    return SG_OK;
}

static bool step_equation(const machine *m, int64_t *set, int64_t sum)
{
    const equation *e = &m->equation;
    uint64_t kept = 0;
    for (uint64_t i = 0; i < m->length && set[i] != NONE; i++) {
        int64_t earlier = e->before[set[i] * (e->most - e->least + 1) + sum - e->least];
        set[i] = NONE;
        if (earlier != NONE)
            set[kept++] = earlier;
    }
    qsort(set, kept, sizeof *set, sg_ascending);
    return kept > 0;
}

/* The state of a greedy word is its latest digits, the highest first. */
static bool step_greedy(const sg_numeration *n, int64_t *latest, int digit)
{
    memmove(latest + 1, latest, (SG_LONGEST_RECURRENCE - 1) * sizeof *latest);
    latest[0] = digit;
    int i = 0;
    while (i + 1 < n->order && latest[i] == n->coefficient[i])
        i++;
    bool is_greedy = latest[i] < n->coefficient[i];
    for (i = n->order - 1; i < SG_LONGEST_RECURRENCE; i++)
        latest[i] = 0;
    return is_greedy;
}

/* False if nothing can be accepted after these digits. `sum` is an equation's. */
static bool step(const machine *m, int64_t *state, const int *d, int64_t sum)
{
    int64_t was = state[0];
    switch (m->relation) {
    case SG_GREEDY:
        return step_greedy(m->automaton->numeration, state, d[0]);
    case SG_CONSTANT: /* the digits that have been read */
        state[0] += was < m->digit_count;
        return d[0] == m->digits[was];
    case SG_EQUATION:
        return step_equation(m, state, sum);
    case SG_SHIFT: /* the digit that is owed */
        state[0] = d[0];
        return d[1] == was;
    case SG_BITWISE:
        return d[2] == (m->number[0] >> (2 * d[0] + d[1]) & 1);
    case SG_LOWEST_BIT: /* whether it has passed */
        state[0] |= d[0];
        return d[1] == (d[0] && !was);
    default: /* whether the bit has passed, and until then the place */
        state[0] |= d[0];
        bool is_right = !d[0] || (!was && state[1] == m->number[1]);
        state[1] = state[0] ? 0 : (state[1] + 1) % m->number[0];
        return is_right;
    }
}

static bool accepts(const machine *m, const int64_t *state)
{
    switch (m->relation) {
    case SG_GREEDY:
    case SG_BITWISE:
        return state[0] != NONE;
    case SG_CONSTANT:
        return state[0] == m->digit_count;
    case SG_EQUATION: /* the carry before any digit has the number 0 */
    case SG_SHIFT:
        return state[0] == 0;
    default:
        return state[0] == 1;
    }
}

static sg_status begin(machine *m, int64_t **state, sg_arena *arena, sg_error *error)
{
    const sg_numeration *n = m->automaton->numeration;
    if (m->relation == SG_EQUATION)
        SG_TRY(find_carries(m, arena, error));
    SG_NEW(arena, *state, m->length, error);
    for (uint64_t carry = 0, i = 0; carry < m->equation.carries.count; carry++)
        if (sg_intern_table_at(&m->equation.carries, carry)[0] == 0)
            (*state)[i++] = (int64_t)carry;
    if (m->relation == SG_GREEDY)
        (*state)[0] = n->below;
    if (m->relation == SG_CONSTANT) {
        int64_t places[SG_MOST_PLACES];
        m->digit_count = sg_numeration_places(n, places);
        sg_greedy_digits(places, m->digit_count, m->number[0], m->digits);
        while (m->digit_count > 0 && m->digits[m->digit_count - 1] == 0)
            m->digit_count--;
    }
    return SG_OK;
}

/* Appends a state's row of transitions. Letters with one sum are alike in an equation. */
static sg_status follow(const machine *m, sg_intern_table *states, uint64_t from, int64_t *state,
                        uint64_t *by_sum, uint32_t *row, sg_error *error)
{
    const sg_automaton *a = m->automaton;
    const equation *e = &m->equation;
    memset(by_sum, NONE, (size_t)(e->most - e->least + 1) * sizeof *by_sum);
    for (uint32_t letter = 0; letter < sg_automaton_letters(a); letter++) {
        int digits[SG_MOST_LETTER_BITS] = {0};
        int64_t sum = 0;
        bool lives = sg_intern_table_at(states, from)[0] != NONE;
        for (int i = 0; i < a->arity; i++) {
            digits[i] = sg_letter_digit(a->numeration, letter, i);
            lives = lives && digits[i] <= a->numeration->largest_digit;
            sum += m->relation == SG_EQUATION ? m->number[i] * digits[i] : 0;
        }
        uint64_t to = SG_UNLISTED;
        uint64_t *known = lives && m->relation == SG_EQUATION ? &by_sum[sum - e->least] : &to;
        if (*known == SG_UNLISTED) {
            memcpy(state, sg_intern_table_at(states, from), m->length * sizeof *state);
            if (!lives || !step(m, state, digits, sum))
                memset(state, NONE, m->length * sizeof *state);
            SG_TRY(sg_intern_table_enter(states, state, known, error));
        }
        row[letter] = (uint32_t)*known;
    }
    return SG_OK;
}

sg_status sg_automaton_of(sg_relation relation, const int64_t *number, sg_automaton *automaton,
                          sg_arena *arena, sg_error *error)
{
    machine *m;
    sg_intern_table *states;
    sg_buffer *next;
    SG_NEW(arena, m, 1, error);
    SG_NEW(arena, states, 1, error);
    *m = (machine){relation, number, automaton, .length = SG_LONGEST_RECURRENCE};
    int64_t *state;
    uint64_t *by_sum, first, letters = sg_automaton_letters(automaton);
    SG_TRY(begin(m, &state, arena, error));
    SG_NEW(arena, by_sum, (uint64_t)(m->equation.most - m->equation.least + 1), error);
    SG_TRY(sg_buffers_new(&next, 1, arena, error));
    SG_TRY(sg_intern_table_open(states, m->length, arena, error));
    SG_TRY(sg_intern_table_enter(states, state, &first, error));
    for (uint64_t from = 0; from < states->count; from++) {
        if (states->count * sg_max(letters, m->length) > MOST_ENTRIES)
            return too_many_states(error);
        uint32_t *row = sg_buffer_extend(next, letters * sizeof *row);
        if (!row)
            return sg_no_memory(error);
        SG_TRY(follow(m, states, from, state, by_sum, row, error));
    }
    bool *accepting;
    SG_NEW(arena, accepting, states->count, error);
    for (uint64_t i = 0; i < states->count; i++)
        accepting[i] = accepts(m, sg_intern_table_at(states, i));
    automaton->states = (uint32_t)states->count;
    automaton->next = next->data;
    automaton->accepts = accepting;
    return SG_OK;
}
