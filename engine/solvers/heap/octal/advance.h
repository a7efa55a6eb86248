/* Lengthening the sequence. Every rank holds all of it, and they divide the confirming. */
#pragma once

#include "engine/parallel/team.h"
#include "engine/solvers/heap/octal/confirm.h"
#include "engine/solvers/heap/octal/filter.h"
#include "engine/solvers/heap/octal/guess.h"

/* The last three are opened in the arena when first needed. */
typedef struct {
    sg_heaps *heaps;
    const sg_team *team;
    sg_arena *arena;
    sg_guesser *guesser;
    sg_confirmer **confirmers;
    sg_filter *filter;
} sg_advancer;

/* Collective, with an agreed status. Adds at least one heap, and none from `end` on, unless it
 * rewinds. It spends from the budget, of which a guessed heap takes 1. */
sg_status sg_advance(sg_advancer *advancer, uint64_t end, uint64_t *budget, sg_error *error);
