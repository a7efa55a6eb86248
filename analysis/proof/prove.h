/* The search for a proof: the claim's own formula is tried as the candidate, and then automata that
 * are learned from ever larger tables. All on one rank. */
#pragma once

#include "analysis/check/verdict.h"
#include "analysis/proof/mona.h"
#include "engine/base/cpu.h"
#include "engine/parallel/team.h"

typedef struct {
    sg_conjecture *conjecture; /* which is left with the last candidate */
    const char *numeration;    /* the name of the one to use, or NULL */
    sg_team team;
    sg_kernel kernel;
    sg_proof_limits limits;
    bool only_guesses; /* without MONA: the first candidate is left undecided */
    void (*say)(void *context, const char *note);
    void *context;

    sg_finding finding;
    bool has_candidate;
    sg_numeration used;
    const char *counterexample[SG_MOST_PROVED_HEAPS]; /* in decimal */
    sg_error reason;                                  /* why it is undecided */
} sg_proof;

/* A lack of memory for the proof leaves it undecided, but one of time is SG_STOPPED. */
sg_status sg_prove(sg_proof *proof, sg_arena *arena, sg_error *error);
