/* Finite automata that read tuples of numbers, a column of digits at a time, from the least
 * significant. A letter has operand i's digit in its bits from i x numeration->bits. State 0 is the
 * initial one. Zeros after the last digits never change the answer. */
#pragma once

#include "analysis/proof/numeration.h"

#include <jansson.h>

enum { SG_MOST_LETTER_BITS = 12 };

typedef struct {
    const sg_numeration *numeration;
    int arity;
    uint32_t states;
    const uint32_t *next; /* by state, then by letter */
    const bool *accepts;
} sg_automaton;

static inline uint32_t sg_automaton_letters(const sg_automaton *automaton)
{
    return 1U << (automaton->arity * automaton->numeration->bits);
}

static inline uint32_t sg_automaton_next(const sg_automaton *automaton, uint32_t state,
                                         uint32_t letter)
{
    return automaton->next[(uint64_t)state * sg_automaton_letters(automaton) + letter];
}

static inline int sg_letter_digit(const sg_numeration *numeration, uint32_t letter, int operand)
{
    return (int)(letter >> (operand * numeration->bits)) & ((1 << numeration->bits) - 1);
}

/* The relations from which all others are defined. */
typedef enum {
    SG_GREEDY,     /* (a): its digits are those of a number */
    SG_CONSTANT,   /* (a): it is number[0] */
    SG_EQUATION,   /* (a, b, ...): the sum of number[i] x operand i is 0 */
    SG_SHIFT,      /* (a, b): b has a's digits, one place up */
    SG_BITWISE,    /* (a, b, c): c's bit is bit 2a + b of the truth table number[0] */
    SG_LOWEST_BIT, /* (a, b): b is the lowest bit of a, which is not 0 */
    SG_POWER,      /* (a): it is 2^k, with k = number[1] modulo number[0] */
} sg_relation;

/* The caller sets the numeration and the arity. Too many states are SG_NO_MEMORY. */
sg_status sg_automaton_of(sg_relation relation, const int64_t *number, sg_automaton *automaton,
                          sg_arena *arena, sg_error *error);

/* MONA's external format, with the operands in this order, and their bits named t0, t1, ... */
sg_status sg_automaton_write_mona(const sg_automaton *automaton, const int *order, sg_buffer *text,
                                  sg_error *error);

/* These two leave out the state from which nothing is accepted. */
void sg_automaton_write_dot(const sg_automaton *automaton, sg_buffer *text);
void sg_automaton_write_walnut(const sg_automaton *automaton, sg_buffer *text);

/* The number of states that those two write. */
uint32_t sg_automaton_live_states(const sg_automaton *automaton);

/* {"accepts": [...], "next": [[...], ...]}, and back. Reading needs the numeration and the arity.
 */
json_t *sg_automaton_json(const sg_automaton *automaton);
sg_status sg_automaton_read(json_t *json, sg_automaton *automaton, sg_arena *arena,
                            sg_error *error);
