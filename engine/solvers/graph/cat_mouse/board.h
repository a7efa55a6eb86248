/* The state of the solver, shared by the files of this folder.
 *
 * Each player's wins are found in turn, as a least fixed point. With a row for each vertex of the
 * mover, a row of wins is the OR of the rows that the winner can move to, or the AND of those that
 * the loser can. So the wins are held twice, once with each player's vertices as the rows: a sweep
 * finds new wins in one form, and they are then transposed into the other.
 *
 * Vertices are numbered by their distance to the hole, which is vertex 0, so that the wins of one
 * level share few tiles. Panels are dealt to the ranks in rotation; "own" numbers those of this
 * rank, and every array of panels below holds only them. */
#pragma once

#include "engine/solvers/graph/cat_mouse/cat_mouse.h"
#include "engine/solvers/graph/cat_mouse/kernel.h"

#include <stdatomic.h>

typedef enum { SG_SEEDING, SG_TRANSPOSING, SG_SWEEPING, SG_PUSHING, SG_PUSHED } sg_stage;

/* What waits to be done in a panel, so that a thin level never looks at the others. */
typedef enum { SG_HAS_PENDING, SG_HAS_FRESH, SG_HAS_CHANGED, SG_WORKLISTS } sg_worklist;

/* What belongs to the matrices whose rows are one player's vertices. */
typedef struct {
    sg_arcs moves, origins;    /* a pass is a loop; a vertex where no game goes on has no moves */
    uint64_t *movable;         /* the set of vertices with a move */
    uint64_t *pending;         /* as in sg_panel */
    sg_line *fresh;            /* likewise */
    _Atomic uint64_t *changed; /* the set of rows in which `ahead` has gained */
    atomic_bool *worklist[SG_WORKLISTS];
} sg_mover;

typedef struct {
    const sg_cat_mouse *rules;
    const sg_plan *plan;
    const sg_team *team;
    const sg_cat_mouse_kernel *kernel;
    sg_arena *arena;
    sg_order order;
    uint64_t vertices, panels, own_panels;
    uint64_t rows, tiles; /* in a panel; the rows are padded to a whole number of panels */
    uint64_t slice_work;  /* a thread's part of a slice, in lines read or positions pushed */

    sg_mover mover[2];
    sg_line *by_mouse[2];             /* [to move], for the player whose wins are being found */
    sg_line *by_cat[2][2];            /* [winner][to move], kept to the end */
    sg_line *depth[SG_DEPTH_BITS][2]; /* [digit][to move], laid out as by_cat */

    uint64_t *listed;               /* room for a list of own panels */
    sg_buffer *outgoing, *incoming; /* tiles for each rank, and from all */
    char *scratch;                  /* where threads assemble rows of the table */

    struct {
        uint64_t stage, winner, level;
        uint64_t panel; /* the first that the stage has yet to do */
        uint64_t depth_digits, levels_done, slices_done;
    } at;
} sg_board;

/* An own panel of the present winner's wins with `to_move` to move and a row for each vertex of
 * `player`. */
static inline sg_line *sg_board_wins(const sg_board *board, int player, int to_move, uint64_t own)
{
    sg_line *const *pair = player == SG_MOUSE ? board->by_mouse : board->by_cat[board->at.winner];
    return pair[to_move] + own * board->rows;
}

static inline uint64_t sg_board_panel(const sg_board *board, uint64_t own)
{
    return own * (uint64_t)board->team->ranks + (uint64_t)board->team->rank;
}

/* How many of the panels before this one are this rank's. */
static inline uint64_t sg_board_own_before(const sg_board *board, uint64_t panel)
{
    const sg_team *team = board->team;
    return (panel + (uint64_t)(team->ranks - 1 - team->rank)) / (uint64_t)team->ranks;
}

/* Whether the game can be unfinished while this player is on the hole. */
static inline bool sg_plays_on_hole(const sg_cat_mouse *rules, int player)
{
    return player == SG_CAT && rules->cat_enters_hole;
}

static inline void sg_board_note(const sg_board *board, int player, sg_worklist worklist,
                                 uint64_t own)
{
    atomic_bool *noted = &board->mover[player].worklist[worklist][own];
    if (!atomic_load_explicit(noted, memory_order_relaxed))
        atomic_store_explicit(noted, true, memory_order_relaxed);
}

/* board.c */

uint64_t sg_board_bytes(const sg_plan *plan, const sg_team *team);

sg_status sg_board_open(sg_run *run, sg_error *error);

/* Makes room for at.depth_digits digits. */
sg_status sg_board_widen(sg_board *board, sg_error *error);

/* The stamp for wins of this level with `to_move` to move, in matrices whose rows are `player`'s.
 */
sg_stamp sg_board_stamp(const sg_board *board, int player, int to_move, uint64_t own);

/* Works, on all threads, on those of the own panels first..end-1 that are on the list. A panel
 * may be cut into ranges of tiles, at multiples of SG_LINE_WORDS. */
typedef void sg_panel_work(const sg_board *, int player, uint64_t own, uint64_t first_tile,
                           uint64_t end_tile);
void sg_board_work(const sg_board *board, int player, sg_worklist worklist, uint64_t first,
                   uint64_t end, sg_panel_work *work);

/* sweep.c; both take the own panels first..end-1. */

/* Starts the search for a player's wins from the finished positions. */
void sg_board_seed(const sg_board *board, uint64_t first, uint64_t end);

void sg_board_sweep(const sg_board *board, uint64_t first, uint64_t end);

/* transpose.c */

uint64_t sg_transposing_bytes(const sg_team *team);

/* Collective. Hands the fresh wins to the other mover, and says whether any row is now pending. */
sg_status sg_board_transpose(const sg_board *board, bool *pending, sg_error *error);

/* push.c */

uint64_t sg_pushing_bytes(const sg_board *board);

/* Pushes the rows of the table whose mouse is in the own panels first..end-1. */
sg_status sg_board_push(sg_board *board, uint64_t first, uint64_t end, const sg_sink *sinks,
                        sg_error *error);
