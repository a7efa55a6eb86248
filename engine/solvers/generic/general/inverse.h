/* The moves of a game turned round: for each position that a rank owns, those that move to it.
 *
 * It is made in steps. One pass over all options counts the moves into each position, and a second
 * stores them. */
#pragma once

#include "engine/game/values/values.h"
#include "engine/solvers/generic/general/narrow.h"
#include "engine/solvers/generic/general/router.h"
#include "engine/solvers/solver.h"

#include <stdatomic.h>

/* The bits of a position's state: its outcome (values.h), SG_DRAW until it is decided; whether the
 * second player moves; and whether it is decided, at an even or an odd depth, but has yet to send
 * its outcome to those that move to it. */
enum { SG_OUTCOME_BITS = 3, SG_SECOND_MOVES = 4, SG_DUE_AT_EVEN = 8, SG_DUE_AT_ODD = 16 };

/* The arrays cover the range that `router` owns. */
typedef struct {
    const sg_game *game;
    const sg_space *space;
    sg_arena *arena;
    sg_router router;
    struct sg_lister **listers;

    _Atomic uint8_t *state;
    _Atomic uint32_t *open_moves; /* not yet known to lose; 0 once the position is decided */
    _Atomic uint64_t *unstored;   /* moves into the position; free for other use when ready */
    uint64_t *first;              /* of the moves into the position, numbered over all ranks */
    void *sources;                /* of the moves from first[0] on */
    unsigned width;
    struct {
        uint64_t counted, stored;
    } at;
} sg_inverse;

/* Without its moves. */
#define SG_INVERSE_BYTES (sizeof(uint8_t) + sizeof(uint32_t) + 2 * sizeof(uint64_t))

/* The inverse must last until the arena is released. It is the context of its router. */
sg_status sg_inverse_open(sg_inverse *inverse, const sg_plan *plan, const sg_team *team,
                          sg_arena *arena, sg_error *error);

/* Collective. Goes through about that many positions. */
sg_status sg_inverse_step(sg_inverse *inverse, uint64_t positions, sg_error *error);

void sg_inverse_serialize(sg_inverse *inverse, sg_archive *archive);

static inline bool sg_inverse_is_ready(const sg_inverse *inverse)
{
    return inverse->at.stored == inverse->space->count;
}

/* The outcome of a position in this state if its mover wins, or if they lose. */
static inline unsigned sg_outcome_for(unsigned state, bool mover_wins)
{
    return mover_wins == !(state & SG_SECOND_MOVES) ? SG_FIRST_WINS : SG_SECOND_WINS;
}
