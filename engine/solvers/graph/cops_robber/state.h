/* The state of the solver: for each side to move, a bit matrix of the cops' wins, with a row for
 * each multiset and a column for each vertex of the robber.
 *
 * A band is the multisets whose largest member lies in some range. It is the unit of work, and
 * bands go to the ranks in rotation. A rank keeps its own bands only, except of the matrix with the
 * robber to move, which the cops' move reads all over. */
#pragma once

#include "engine/solvers/graph/cat_mouse/kernel.h"
#include "engine/solvers/graph/cops_robber/cops_robber.h"

enum { SG_ROUND_DIGITS = 31 };

typedef struct {
    uint32_t least, end;  /* the range of the largest member */
    uint64_t first, rows; /* its multisets */
    uint64_t own_first;   /* where they begin among the rows of its rank */
} sg_cops_band;

/* What a stage has done with a band. SG_WINS_EVERYWHERE + s says that multiset s, and none before
 * it in the band, has come to win against every vertex. */
enum { SG_WAITING, SG_UNCHANGED, SG_GAINED, SG_WINS_EVERYWHERE };

typedef struct {
    uint64_t *partial; /* rows for the multisets of each size below the full one */
    sg_line *lines;    /* one for each column */
    uint32_t *depths;
} sg_cops_scratch;

typedef struct {
    const sg_plan *plan;
    const sg_multisets *multisets;
    const sg_team *team;
    sg_arena *arena;
    const sg_cat_mouse_kernel *kernel;
    uint64_t vertices, words; /* in a row */
    uint64_t bands, own_rows;
    sg_cops_band *band;
    uint64_t *mark, *earlier_mark; /* by band; the latter as the step began */

    uint64_t *won[2];
    uint64_t *digit[SG_ROUND_DIGITS][2]; /* with --depth: of the round in which each was won */
    uint64_t *zeros;                     /* SG_PANEL rows */
    sg_cops_scratch *scratch;            /* by thread */

    struct {
        uint64_t round, digits;
        uint64_t stage; /* the side to move, or after the last round PUSHING */
        uint64_t best_multiset, best_round;
    } at;
} sg_cops_robber;

/* Where the band begins in the matrix of this side's wins. */
static inline uint64_t *sg_band_wins(const sg_cops_robber *s, const sg_cops_band *band, int side)
{
    return s->won[side] + (side == SG_COPS_MOVE ? band->own_first : band->first) * s->words;
}

/* Each adds this round's wins to a band, and returns its mark. */
uint64_t sg_move_cops(const sg_cops_robber *s, const sg_cops_band *band,
                      const sg_cops_scratch *scratch);
uint64_t sg_move_robber(const sg_cops_robber *s, const sg_cops_band *band,
                        const sg_cops_scratch *scratch);
