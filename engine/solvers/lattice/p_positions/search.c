/* Finding the P-positions in the usual rows, where a cell is P unless an option is, and no ray has
 * an offset. */
#include "engine/solvers/lattice/p_positions/rows.h"

/* Where to go on after the window at y. */
SG_INLINE uint64_t leap(const sg_marks *m, const uint64_t *first, uint64_t y, sizes n)
{
    y += 64;
    for (int r = 0; r < n.rays && y < m->width; r++)
        y = pass_marks(m, first[r], y);
    return y;
}

/* Takes in the set marks on either side, as far as the end of a word. A loop over them would end
 * at random, and mispredictions then cost more than the rest of a row. */
SG_INLINE void lengthen_run(const uint64_t *word, sg_indices *run)
{
    run->end += sg_lowest_bit(~(word[run->end / 64] >> run->end % 64) | UINT64_C(1) << 63);
    if (run->first > 0) {
        uint64_t last = run->first - 1;
        run->first -= 63 - sg_highest_bit(~(word[last / 64] << (63 - last % 64)) | 1);
    }
}

/* Where to begin a row. With two heaps, the marks around that of the corner often form one long
 * run, and a P-position lies at the end of such a run. */
SG_INLINE uint64_t pass_central_runs(sg_marks *m, const uint64_t *first, sizes n)
{
    uint64_t y = 0;
    for (int r = 0; r < n.rays; r++) {
        sg_indices *run = &m->ray[r].central_run;
        lengthen_run(m->word, run);
        uint64_t left = run->end - (first[r] + y);
        y += left <= run->end - run->first ? left : 0;
    }
    return y;
}

/* Whether a step, or a ray within the row, leads to a P-position. */
SG_INLINE bool wins_nearby(const sg_marks *m, const place *at, uint64_t y, sizes n)
{
    for (const sg_crossing *step = m->step; step < m->step + n.steps; step++) {
        uint64_t to = y - (uint64_t)step->by_y;
        bool legal = to < m->width;
        for (int i = 0; i < n.axes; i++)
            legal &= at->x[i] >= step->by[i];
        if (legal && sg_bit_test(recent_row(m, at->row - step->rows_back), to))
            return true;
    }
    for (const sg_inner_ray *ray = m->inner_ray; ray < m->inner_ray + n.inner_rays; ray++)
        if (sg_bit_test(m->word + ray->first_word, y % ray->by_y))
            return true;
    return false;
}

SG_INLINE void mark(const sg_marks *m, const uint64_t *first, uint64_t y, sizes n)
{
    for (int r = 0; r < n.rays; r++)
        sg_bit_set(m->word, first[r] + y);
    for (const sg_inner_ray *ray = m->inner_ray; ray < m->inner_ray + n.inner_rays; ray++)
        sg_bit_set(m->word + ray->first_word, y % ray->by_y);
}

SG_INLINE void try_window(const sg_marks *m, const uint64_t *first, place *at, int64_t **list,
                          sizes n)
{
    uint64_t unmarked = sg_low_bits(m->width - at->y);
    for (int r = 0; r < n.rays; r++)
        unmarked &= ~window_at(m->word, first[r] + at->y);
    for (; unmarked; unmarked &= unmarked - 1) {
        uint64_t y = at->y + sg_lowest_bit(unmarked);
        if (wins_nearby(m, at, y, n))
            continue;
        mark(m, first, y, n);
        note_p_position(m, at, y, list, n);
        if (at->found_in_row == m->most_in_row) {
            at->y = m->width;
            return;
        }
    }
    at->y = leap(m, first, at->y, n);
}

SG_INLINE uint64_t advance(sg_marks *restrict m, uint64_t work, sg_p_list *p_list, sizes n)
{
    place at = m->at;
    int64_t *list = p_list->list, *full = list + (ptrdiff_t)SG_P_LIST_LENGTH * (n.axes + 1);
    open_list(m, p_list);
    while (at.row < m->usual_end && work > 0 && list < full) {
        uint64_t first[SG_LATTICE_MOVES];
        for (int r = 0; r < n.rays; r++)
            first[r] = first_mark(m, &m->ray[r], at.x, n.axes);
        if (n.axes == 1 && at.y == 0) {
            at.y = pass_central_runs(m, first, n);
            work -= at.y >= m->width;
        }
        for (; at.y < m->width && work > 0 && list < full; work--)
            try_window(m, first, &at, &list, n);
        if (at.y >= m->width)
            begin_next_row(m, &at, n);
    }
    m->at = at;
    close_list(m, list, p_list);
    return work;
}

/* Two rays cross a row in games such as Wythoff's and Maharaja Nim, and unrolling pays there. */
uint64_t sg_marks_advance(sg_marks *m, uint64_t work, sg_p_list *p_list)
{
    if (m->axes > 1)
        return advance(m, work, p_list, (sizes){m->axes, m->rays, m->steps, m->inner_rays});
    if (m->rays != 2 || m->inner_rays > 0)
        return advance(m, work, p_list, (sizes){1, m->rays, m->steps, m->inner_rays});
    return m->steps > 0 ? advance(m, work, p_list, (sizes){1, 2, m->steps, 0})
                        : advance(m, work, p_list, (sizes){1, 2, 0, 0});
}
