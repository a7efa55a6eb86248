/* A sweep's variables: nested ranges, the first outermost. Each choice of values is a game, and
 * games are numbered from 0 in the order of the loops. */
#pragma once

#include "analysis/sweep/arithmetic.h"
#include "analysis/sweep/subsets.h"
#include "engine/base/buffer.h"
#include "engine/base/integer.h"

/* A subset or a code is a list, and its value is its rank among those of its range. */
typedef enum { SG_INTEGER, SG_SUBSET, SG_DIGITS } sg_variable_kind;

typedef struct {
    sg_variable_kind kind;
    sg_arithmetic bound[3]; /* the first, the last, and perhaps the size of a subset */
    int bounds;
    const int64_t *listed; /* instead of bounds: an integer's values, in the order given */
    int64_t length;
    int64_t least, most; /* no value, or no member of a subset, lies outside */
} sg_variable;

static inline uint64_t sg_variable_span(const sg_variable *variable)
{
    return variable->least > variable->most
               ? 0
               : sg_size_add((uint64_t)variable->most - (uint64_t)variable->least, 1);
}

/* The ? of a game. Together they are the innermost variable, `code`. */
typedef struct {
    int places;
    unsigned radix;
} sg_digits;

typedef struct {
    sg_vocabulary scope;
    sg_variable variable[SG_MAX_VARIABLES];
    sg_digits digits;
    const sg_binomials *binomials;
    /* No range from this one on uses a variable from this one on. For each choice of the outer
     * variables the rest therefore fill a box, which is measured and not walked. */
    int outer;
    uint64_t games; /* below 2^63 */
    /* Evenly spaced boxes, to walk from: for each its first game, and then the outer counters. */
    const int64_t *waypoints;
    uint64_t waypoint_count;
} sg_ranges;

typedef struct {
    int64_t value[SG_MAX_VARIABLES];
    sg_subsets subsets[SG_MAX_VARIABLES]; /* among which a subset has its rank */
} sg_choice;

/* Reads words such as b=2..c-1, n=5, k=2,3,5 or S=subsets(1..n), and counts the games. Every bound
 * is evaluated on the way, so none can fail later. */
sg_status sg_ranges_open(const char *const *words, int count, sg_digits digits, sg_arena *arena,
                         sg_ranges *ranges, sg_error *error);

/* Lists a subset's members or a code's digits, at most SG_MOST_MEMBERS, and returns their number.
 */
int sg_ranges_members(const sg_ranges *ranges, const sg_choice *choice, int place,
                      int64_t *members);

/* Puts "with c=3, b=2: " before the message in `error`, for the first `count` variables. */
void sg_ranges_blame(const sg_ranges *ranges, const sg_choice *choice, int count, sg_error *error);

/* A place in the loops. To begin, set `ranges` and zero the rest. */
typedef struct {
    const sg_ranges *ranges;
    uint64_t game;
    sg_choice at;

    /* Each loop's counter and its ends. It is the variable's value, or its place in a list. */
    int64_t counter[SG_MAX_VARIABLES], first[SG_MAX_VARIABLES], last[SG_MAX_VARIABLES];
    uint64_t box_start, box_size; /* in games */
    uint64_t walked;              /* choices of outer variables, met or to come */
    bool begun;
} sg_cursor;

static inline void sg_cursor_set(sg_cursor *cursor, int level, int64_t counter)
{
    const int64_t *listed = cursor->ranges->variable[level].listed;
    cursor->counter[level] = counter;
    cursor->at.value[level] = listed ? listed[counter] : counter;
}

/* Sets the values to those of a game. Going far walks the outer variables from a waypoint. */
void sg_cursor_seek(sg_cursor *cursor, uint64_t game);

/* The number of the game whose variables are as in a choice from other ranges of them, if there is
 * one. Use such a cursor for nothing else. Going back walks from the first game. */
bool sg_cursor_find(sg_cursor *cursor, const sg_ranges *other, const sg_choice *choice,
                    uint64_t *game);

/* As sg_cursor_seek, and quicker for a game that is close ahead. */
static inline void sg_cursor_move(sg_cursor *cursor, uint64_t game)
{
    int innermost = cursor->ranges->scope.count - 1;
    uint64_t ahead = game - cursor->game;
    if (!cursor->begun || innermost < 0 ||
        ahead > (uint64_t)(cursor->last[innermost] - cursor->counter[innermost])) {
        sg_cursor_seek(cursor, game);
        return;
    }
    sg_cursor_set(cursor, innermost, cursor->counter[innermost] + (int64_t)ahead);
    cursor->game = game;
}
