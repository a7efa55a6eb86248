/* Finding the P-positions, row by row. */
#include "engine/base/bits.h"
#include "engine/base/vector.h"
#include "engine/solvers/lattice/p_positions/marks.h"

typedef struct sg_marks_place place;

/* These are apart from the marks so that a caller can make them constants. */
typedef struct {
    int axes, rays, steps, inner_rays;
} sizes;

/* The mark of the line through the row's cell y = 0. */
SG_INLINE uint64_t first_mark(const sg_marks *m, const sg_crossing *ray, const uint64_t *x,
                              int axes)
{
    uint64_t travelled = UINT64_MAX, group = 0;
    int face = 0;
    for (int i = 0; i < axes; i++) {
        uint64_t by = ray->by[i], room = by == 1 ? x[i] : by == 0 ? UINT64_MAX : x[i] / by;
        face = room < travelled ? i : face;
        travelled = sg_min(travelled, room);
    }
    for (int i = 0; i < axes; i++)
        group = group * (i == face ? ray->by[i] : m->extent[i]) + x[i] - travelled * ray->by[i];
    return ray->face[face] + group * ray->group - travelled * (uint64_t)ray->by_y;
}

SG_INLINE uint64_t window_at(const uint64_t *word, uint64_t mark)
{
    return (uint64_t)(((sg_uint128)word[mark / 64 + 1] << 64 | word[mark / 64]) >> mark % 64);
}

/* The first word after this full one that is not. The way there is shortened for the next time. */
SG_INLINE uint64_t pass_full_words(const sg_marks *m, uint64_t full)
{
    uint64_t next = full + 1 + m->full_run[full], end = next;
    if (m->word[end] != UINT64_MAX)
        return end;
    while (m->word[end] == UINT64_MAX)
        end += 1 + (uint64_t)m->full_run[end];
    for (; full < end; full = next) {
        next = full + 1 + m->full_run[full];
        m->full_run[full] = (uint32_t)sg_min(end - full - 1, UINT32_MAX);
    }
    return end;
}

/* Where to go on after the window at y. */
SG_INLINE uint64_t leap(const sg_marks *m, const uint64_t *first, uint64_t y, sizes n)
{
    y += 64;
    for (int r = 0; r < n.rays && y < m->width; r++)
        if (m->word[(first[r] + y) / 64] == UINT64_MAX)
            y = 64 * pass_full_words(m, (first[r] + y) / 64) - first[r];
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

SG_INLINE uint64_t *recent_row(const sg_marks *m, uint64_t row)
{
    return m->word + m->first_recent + (row & (m->recent_rows - 1)) * sg_words_for(m->width);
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

SG_INLINE void mark(const sg_marks *m, const uint64_t *first, place *at, uint64_t y, sizes n)
{
    for (int r = 0; r < n.rays; r++)
        sg_bit_set(m->word, first[r] + y);
    for (const sg_inner_ray *ray = m->inner_ray; ray < m->inner_ray + n.inner_rays; ray++)
        sg_bit_set(m->word + ray->first_word, y % ray->by_y);
    if (n.steps > 0) {
        sg_indices *written = &m->written[at->row & (m->recent_rows - 1)];
        written->first = at->found_in_row == 0 ? y / 64 : written->first;
        written->end = y / 64 + 1;
        sg_bit_set(recent_row(m, at->row), y);
    }
    at->found_in_row++;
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
        mark(m, first, at, y, n);
        for (int i = 0; i < n.axes; i++)
            (*list)[i] = (int64_t)at->x[i];
        (*list)[n.axes] = (int64_t)y;
        *list += y < m->shown ? n.axes + 1 : 0;
        if (at->found_in_row == m->most_in_row) {
            at->y = m->width;
            return;
        }
    }
    at->y = leap(m, first, at->y, n);
}

SG_INLINE void begin_next_row(const sg_marks *m, place *at, sizes n)
{
    at->row++;
    at->y = at->found_in_row = 0;
    for (int i = n.axes - 1; ++at->x[i] == m->extent[i] && i > 0; i--)
        at->x[i] = 0;
    if (n.inner_rays > 0)
        memset(m->word + m->line_words, 0, (m->first_recent - m->line_words) * sizeof *m->word);
    if (n.steps > 0) {
        sg_indices *old = &m->written[at->row & (m->recent_rows - 1)];
        memset(recent_row(m, at->row) + old->first, 0, (old->end - old->first) * sizeof *m->word);
        *old = (sg_indices){0};
    }
}

static uint64_t cells_done(const sg_marks *m)
{
    return m->at.row * m->shown + sg_min(m->at.y, m->shown);
}

SG_INLINE uint64_t advance(sg_marks *restrict m, uint64_t work, sg_p_list *p_list, sizes n)
{
    place at = m->at;
    int64_t *list = p_list->list, *full = list + (ptrdiff_t)SG_P_LIST_LENGTH * (n.axes + 1);
    p_list->first = cells_done(m);
    while (at.row < m->rows && work > 0 && list < full) {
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
    p_list->cells = cells_done(m) - p_list->first;
    p_list->listed = (uint64_t)((list - p_list->list) / (n.axes + 1));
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
