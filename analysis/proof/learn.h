/* Guessing an automaton for a set of tuples, of which all are known whose entries have few digits.
 *
 * Two prefixes are taken for one state when the same digits complete both to members, as far as the
 * table can tell (Trakhtenbrot and Barzdin). States are made breadth first, from the members that
 * are one digit short of the longest, and the guess must then fit the whole table. It needs no
 * trust, since a proof follows. */
#pragma once

#include "analysis/proof/automaton.h"

enum { SG_MOST_LEARNED_BITS = 8 /* of a letter */, SG_MOST_MEMBERS_LEARNED = 1 << 23 };

/* Tuples of int64, among them all whose entries have at most `digits` digits. The operands in the
 * mask, such as the parameters of a family whose heaps are far larger, have `fewer` digits less. */
typedef struct {
    const sg_buffer *members;
    int digits, fewer;
    unsigned short_operands;
} sg_sample;

/* The caller sets the numeration and the arity. Without a guess that fits, the automaton has no
 * states. */
sg_status sg_learn(const sg_sample *sample, sg_automaton *automaton, sg_arena *arena,
                   sg_error *error);
