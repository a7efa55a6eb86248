/* --select: a sequence made of a table.
 *
 * A term is a Grundy value; or 0 for P and 1 for N; or any other value as its table holds it. */
#pragma once

#include "engine/game/game.h"
#include "engine/period/period.h"
#include "engine/table/reader.h"

typedef enum {
    SG_SELECT_ALL,           /* of a game on one heap */
    SG_SELECT_ROW,           /* the last heap varies, and `row` gives the others */
    SG_SELECT_COLUMN,        /* the first heap varies, and `row` gives the others */
    SG_SELECT_DIAGONAL,      /* all heaps are equal */
    SG_SELECT_ANTIDIAGONALS, /* (0,0), (0,1), (1,0), (0,2)..., as far as they are complete */
    /* On one heap, the heaps of that value. On two, for each x the least y that gives it. */
    SG_SELECT_P_POSITIONS,
    SG_SELECT_VALUE,
} sg_selection_kind;

typedef struct {
    sg_selection_kind kind;
    bool outcomes; /* read Grundy values as 0 and 1 */
    uint64_t value;
    int fixed, fixed_after; /* numbers in `row`: heaps before the one that varies, or after it */
    int64_t row[SG_MAX_AXES];
    int stored_column; /* that the terms are read from; heaps are listed only by the first */
} sg_selection;

typedef struct {
    sg_sequence sequence; /* the largest number of its width stands for "no such position" */
    uint64_t first;       /* the index of the first term */
    uint64_t next_least;  /* what the table shows the term after the last, if any, to be at least */
    const sg_column *column; /* that the terms come from; NULL if they are heaps */
} sg_selected;

/* A NULL text selects all. */
sg_status sg_selection_parse(const char *text, bool outcomes, sg_selection *selection,
                             sg_error *error);

static inline bool sg_selection_fixes_heaps(const sg_selection *selection)
{
    return selection->kind == SG_SELECT_ROW || selection->kind == SG_SELECT_COLUMN;
}

static inline bool sg_selection_lists_heaps(const sg_selection *selection)
{
    return selection->kind >= SG_SELECT_P_POSITIONS;
}

/* Whether a term's index is the size of a heap, and not a mere count. */
bool sg_selection_goes_by_heap(const sg_selection *selection, const sg_game *game);

/* Bounds whose table shows the terms up to index `last`, and lists heaps up to `largest`. */
sg_bounds sg_selection_bounds(const sg_selection *selection, const sg_game *game, int64_t last,
                              int64_t largest);

/* Collective, with an agreed status. Every rank gets the whole sequence, in the arena. */
sg_status sg_select(const sg_selection *selection, const sg_game *game, const sg_space *space,
                    const sg_reader *reader, const sg_team *team, sg_arena *arena,
                    sg_selected *selected, sg_error *error);

typedef struct {
    int64_t (*at)[2]; /* in no particular order */
    uint64_t count;
    int64_t most[2]; /* the table's bounds */
} sg_pairs;

/* Likewise collective. The P-positions of a box or of multisets of two heaps, the latter in both
 * orders. */
sg_status sg_select_p_pairs(const sg_game *game, const sg_space *space, const sg_reader *reader,
                            const sg_team *team, sg_arena *arena, sg_pairs *pairs, sg_error *error);

/* The term of this index. Past the last it follows from `period`, if that is not NULL and is proved
 * on these terms. SG_ABSENT if it is unknown, is no position, or does not fit in 63 bits. */
uint64_t sg_selected_term(const sg_selected *selected, const sg_period *period, uint64_t index);
