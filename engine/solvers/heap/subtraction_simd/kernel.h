/* Solving a group of games: extend all their sequences, look for each one's period, and repeat. */
#pragma once

#include "engine/solvers/heap/subtraction_simd/fill.h"
#include "engine/solvers/heap/subtraction_simd/narrow.h"
#include "engine/solvers/heap/subtraction_simd/proof.h"
#include "engine/solvers/heap/subtraction_simd/sums.h"

/* Sets of few moves are searched in full once their sequences are this many windows long. */
enum { PATIENCE = 256 };

/* A period is answered only if its proof is within the bound. */
SG_INLINE void answer(const sg_lane_table *table, const sg_lane_group *group, int moves, int lane,
                      int64_t period, int64_t preperiod)
{
    if ((uint64_t)(preperiod + period) + group->move[moves - 1][lane] <= table->heaps)
        *group->answer[lane] = (sg_cycle){(uint64_t)period, (uint64_t)preperiod};
}

/* How much later than value 0 the value 1 settles, if that counts. */
SG_INLINE int64_t lag_of(const sg_lane_table *table, const sg_lane_group *group, int lane)
{
    return table->outcomes ? 0 : (int64_t)group->move[0][lane];
}

/* Answers the unsolved lanes that have the sum of these two moves as a period, and gives them. All
 * periods of a sequence have the same preperiod. */
SG_INLINE uint64_t try_sum(const sg_lane_table *table, const sg_lane_group *group, int moves,
                           sequence s, int first, int second, uint64_t unsolved)
{
    sg_vector x = sg_load(group->move[first]), y = sg_load(group->move[second]);
    trial t = {(const sg_vector *)table->rows,   s.planes,       s.rows, s.window,
               (int64_t)(x[0] / 64 + y[0] / 64), x % 64 + y % 64};
    uint64_t solved = unsolved & lanes_at_zero(changes_in_window(&t));
    if (solved == 0)
        return 0;
    last_change last[FEW_MOVES - 1];
    find_last_changes(&t, solved, last);
    for (uint64_t left = solved; left != 0; left &= left - 1) {
        int lane = (int)sg_lowest_bit(left);
        int64_t sum = (int64_t)(group->move[first][lane] + group->move[second][lane]),
                preperiod = 0;
        for (int plane = 0; plane < s.planes; plane++) {
            int64_t settled =
                heap_after(&last[plane], lane) - sum + (plane ? 0 : lag_of(table, group, lane));
            preperiod = settled > preperiod ? settled : preperiod;
        }
        s.words = table->rows + lane;
        answer(table, group, moves, lane, least_period(&s, table, sum), preperiod);
    }
    return solved;
}

SG_INLINE uint64_t try_sums(const sg_lane_table *table, const sg_lane_group *group, int moves,
                            sequence s, uint64_t unsolved)
{
    const int pairs[][2] = {{0, moves - 1}, {moves / 2, moves - 1}, {0, moves / 2}};
    uint64_t left = unsolved;
    for (size_t i = 0; i < SG_COUNT_OF(pairs) && left != 0; i++)
        left ^= try_sum(table, group, moves, s, pairs[i][0], pairs[i][1], left);
    return unsolved ^ left;
}

/* Likewise, trying every distance in the lanes where that is due. */
SG_INLINE uint64_t search(const sg_lane_table *table, const sg_lane_group *group, int moves,
                          bool overshoots, sequence s, uint64_t unsolved)
{
    uint64_t solved = 0;
    if (!overshoots && moves <= FEW_MOVES && s.rows <= PATIENCE * s.window)
        unsolved &= sg_equal_words(sg_load(group->move[0]) + sg_load(group->move[moves / 2]),
                                   sg_load(group->move[moves - 1]));
    for (; unsolved != 0; unsolved &= unsolved - 1) {
        int lane = (int)sg_lowest_bit(unsolved);
        s.words = table->rows + lane;
        int64_t period = search_period(&s);
        if (period == 0)
            continue;
        answer(table, group, moves, lane, period,
               overshoots ? least_sink_preperiod(&s, period)
                          : least_preperiod(&s, period, lag_of(table, group, lane)));
        solved |= UINT64_C(1) << lane;
    }
    return solved;
}

SG_INLINE void solve_sized(const sg_lane_table *table, const sg_lane_group *group, int moves,
                           int planes, bool overshoots)
{
    recurrence rule;
    prepare_recurrence(group, moves, planes, &rule);
    int64_t window = (int64_t)(group->move[moves - 1][0] / 64 + 1);
    /* A spare row stays after the last, because reading heaps at an offset touches it. */
    int64_t most_rows = (int64_t)sg_min(table->words / SG_VECTOR_WORDS / (uint64_t)planes - 1,
                                        table->heaps / 64 + 2 * (uint64_t)window + 1);
    for (int64_t i = 1; overshoots && i <= window * planes; i++)
        ((sg_vector *)table->rows)[-i] = (sg_vector){0} - (uint64_t)(i % planes == 0);
    int64_t filled = 0, next_search = 0;
    uint64_t unsolved = sg_low_bits((uint64_t)group->games);
    for (int64_t rows = 5 * window; unsolved != 0 && filled < most_rows;
         rows += rows / 4 + 2 * window) {
        rows = rows < most_rows ? rows : most_rows;
        fill_rows(&rule, moves, planes, overshoots, (sg_vector *)table->rows, filled, rows);
        filled = rows;
        sequence s = {table->rows, planes, rows, window};
        if (!overshoots && moves <= FEW_MOVES)
            unsolved ^= try_sums(table, group, moves, s, unsolved);
        if (rows >= next_search || rows == most_rows) {
            unsolved ^= search(table, group, moves, overshoots, s, unsolved);
            next_search = 2 * rows;
        }
    }
}

/* Three moves are the smallest case that is not solved in closed form, and the most studied. */
static inline void solve_group(const sg_lane_table *table, const sg_lane_group *group)
{
    if (table->overshoots)
        solve_sized(table, group, group->moves, table->outcomes ? 1 : group->moves, true);
    else if (table->outcomes || group->moves <= 2)
        solve_sized(table, group, group->moves, 1, false);
    else if (group->moves == 3)
        solve_sized(table, group, 3, 2, false);
    else
        solve_sized(table, group, group->moves, group->moves - 1, false);
}
