/* A declared move as a union of cases, each a system of linear inequalities.
 *
 * `or`, ~=, abs, min and max split a move into cases, which may overlap. A quotient by a constant
 * is one more variable. What is still not linear becomes an atom: a term whose value is computed.
 * A variable that an equation gives, or that has few values beside another, is substituted. */
#pragma once

#include "engine/game/moves.h"

enum { SG_MOST_TERMS = 112, SG_MOST_INEQUALITIES = 320 };

/* constant + the sum of of[i] x term i. No number in it is INT64_MIN. */
typedef struct {
    int64_t constant, of[SG_MOST_TERMS];
} sg_form;

typedef struct {
    enum { SG_TERM_COORDINATE, SG_TERM_VARIABLE, SG_TERM_ATOM, SG_TERM_SUBSTITUTED } kind;
    const sg_node *node; /* of an atom or a quotient */
    uint64_t needs;      /* the terms that an atom is computed from */
} sg_term;

typedef struct {
    const sg_move *move;
    int dimensions;
    int terms; /* the first are the variables of the move's trees, in their order */
    sg_term term[SG_MOST_TERMS];
    sg_form target[SG_MAX_COORDINATES];
    int count;
    sg_form inequality[SG_MOST_INEQUALITIES]; /* each is at least 0, as every target is */
} sg_case;

/* Calls `take` with each case, which it may change, until that fails. */
sg_status sg_move_cases(const sg_move *move, int dimensions,
                        sg_status (*take)(void *context, sg_case *, sg_error *), void *context,
                        sg_error *error);

/* Adds a multiple of `more`. False if that overflows. */
bool sg_form_add(sg_form *form, int64_t factor, const sg_form *more, int terms);

/* Adds the inequality, or tightens one with the same terms. False if there is no room. */
bool sg_case_require(sg_case *c, sg_form form);

/* The variables that some atom is computed from. */
uint64_t sg_case_needed(const sg_case *c);

/* Whether an inequality, or a pair of them, evidently cannot hold. */
bool sg_case_is_contradictory(const sg_case *c);
