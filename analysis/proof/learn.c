#include "analysis/proof/learn.h"

#include "engine/base/integer.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES = 2000, DEAD = MOST_STATES };

/* The words that begin alike lie together. signature[h] sums up the ways to go on for h letters. */
typedef struct {
    uint64_t first, end;
    int depth;
    uint64_t signature[SG_MOST_PLACES];
} prefix;

typedef struct {
    const sg_sample *sample;
    size_t digits;
    uint32_t short_bits; /* of a letter */
    uint8_t *words;      /* sorted, `digits` letters each */
    uint64_t count;
    prefix *state;
    uint32_t states, letters, *next;
} learner;

static int compare_words(const void *a, const void *b, void *digits)
{
    return memcmp(a, b, *(const size_t *)digits);
}

static void spell(learner *l, const sg_automaton *automaton)
{
    const sg_buffer *members = l->sample->members;
    int64_t places[SG_MOST_PLACES];
    uint8_t digits[SG_MOST_PLACES];
    sg_numeration_places(automaton->numeration, places);
    const int64_t *tuple = members->data, *end = tuple + members->size / sizeof *tuple;
    for (; tuple < end; tuple += automaton->arity) {
        uint8_t *word = memset(l->words + l->count * l->digits, 0, l->digits);
        int i = 0;
        for (; i < automaton->arity &&
               tuple[i] < places[l->sample->digits -
                                 (l->sample->short_operands >> i & 1 ? l->sample->fewer : 0)];
             i++) {
            sg_greedy_digits(places, (int)l->digits, tuple[i], digits);
            for (size_t place = 0; place < l->digits; place++)
                word[place] |= (uint8_t)(digits[place] << (i * automaton->numeration->bits));
        }
        l->count += i == automaton->arity;
    }
    qsort_r(l->words, l->count, l->digits, compare_words, &l->digits);
}

/* Returns the longest continuation that training can see, or -1 if it sees none. */
static int sign(const learner *l, prefix *p)
{
    int horizon = (int)l->digits - 1 - p->depth;
    bool seen = false;
    for (uint64_t i = p->first; i < p->end; i++) {
        const uint8_t *rest = l->words + i * l->digits + p->depth;
        int length = horizon + 1;
        while (length > 0 && rest[length - 1] == 0)
            length--;
        int size = length; /* a short operand's digits count as if they were that much higher */
        while (size > 0 && !(rest[size - 1] & l->short_bits))
            size--;
        size = size > 0 && size + l->sample->fewer > length ? size + l->sample->fewer : length;
        if (size <= horizon)
            p->signature[size] += sg_hash_bytes(1, rest, (size_t)length);
        seen = seen || size <= horizon;
    }
    for (int h = 1; h <= horizon; h++)
        p->signature[h] += p->signature[h - 1];
    return seen ? horizon : -1;
}

/* False if the states are too many, or too deep for the table. */
static bool follow(learner *l, uint32_t from)
{
    const prefix *parent = &l->state[from];
    if (parent->depth + 1 + l->sample->fewer >= l->sample->digits)
        return false;
    uint64_t at = parent->first;
    for (uint32_t letter = 0; letter < l->letters; letter++) {
        prefix child = {at, at, .depth = parent->depth + 1};
        while (child.end < parent->end &&
               l->words[child.end * l->digits + (size_t)parent->depth] == letter)
            child.end++;
        at = child.end;
        int horizon = sign(l, &child);
        uint32_t to = horizon < 0 ? DEAD : 0;
        while (to < l->states && l->state[to].signature[horizon] != child.signature[horizon])
            to++;
        if (to == l->states && to + 1 == MOST_STATES)
            return false;
        if (to == l->states)
            l->state[l->states++] = child;
        l->next[from * l->letters + letter] = to;
    }
    return true;
}

/* It accepts every word, no more words than there are, and the same after any trailing zeros. */
static bool fits(const learner *l, const sg_automaton *a)
{
    for (uint64_t i = 0; i < l->count; i++) {
        uint32_t state = 0;
        for (size_t place = 0; place < l->digits; place++)
            state = sg_automaton_next(a, state, l->words[i * l->digits + place]);
        if (!a->accepts[state])
            return false;
    }
    uint64_t ways[2][MOST_STATES] = {{0}}; /* to an accepting state, by the letters left */
    for (uint32_t state = 0; state < a->states; state++) {
        ways[0][state] = a->accepts[state];
        if (a->accepts[state] != a->accepts[sg_automaton_next(a, state, 0)])
            return false;
    }
    for (size_t left = 1; left <= l->digits; left++)
        for (uint32_t state = 0; state < a->states; state++) {
            uint64_t sum = 0;
            for (uint32_t letter = 0; letter < l->letters; letter++)
                if (left > (size_t)l->sample->fewer || !(letter & l->short_bits))
                    sum =
                        sg_size_add(sum, ways[(left - 1) % 2][sg_automaton_next(a, state, letter)]);
            ways[left % 2][state] = sum;
        }
    return ways[l->digits % 2][0] == l->count;
}

sg_status sg_learn(const sg_sample *sample, sg_automaton *automaton, sg_arena *arena,
                   sg_error *error)
{
    SG_SCOPED_ARENA scratch = {0};
    learner *l =
        &(learner){sample, (size_t)sample->digits, .letters = sg_automaton_letters(automaton)};
    for (int bit = 0, bits = automaton->numeration->bits; bit < automaton->arity * bits; bit++)
        l->short_bits |= (sample->short_operands >> (bit / bits) & 1) << bit;
    automaton->states = 0;
    uint64_t count = l->sample->members->size / sizeof(int64_t) / (uint64_t)automaton->arity;
    SG_NEW(&scratch, l->words, sg_size_mul(count + 1, l->digits), error);
    SG_NEW(&scratch, l->state, MOST_STATES, error);
    SG_NEW(&scratch, l->next, (uint64_t)MOST_STATES * l->letters, error);
    spell(l, automaton);
    l->state[l->states++] = (prefix){.end = l->count};
    sign(l, l->state);
    for (uint32_t from = 0; from < l->states; from++)
        if (!follow(l, from))
            return SG_OK;

    uint32_t *next, dead = l->states;
    bool *accepts;
    SG_NEW(arena, next, (uint64_t)(dead + 1) * l->letters, error);
    SG_NEW(arena, accepts, dead + 1, error);
    for (uint32_t i = 0; i < (dead + 1) * l->letters; i++)
        next[i] = i >= dead * l->letters || l->next[i] == DEAD ? dead : l->next[i];
    for (uint32_t state = 0; state < dead; state++)
        accepts[state] = l->state[state].signature[0] != 0;
    *automaton = (sg_automaton){automaton->numeration, automaton->arity, dead + 1, next, accepts};
    if (!fits(l, automaton))
        automaton->states = 0;
    return SG_OK;
}
