/* What the two searches for P-positions share. */
#pragma once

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

/* Goes on from y past any full words of the marks that begin at `first`. */
SG_INLINE uint64_t pass_marks(const sg_marks *m, uint64_t first, uint64_t y)
{
    uint64_t word = (first + y) / 64;
    return m->word[word] == UINT64_MAX ? 64 * pass_full_words(m, word) - first : y;
}

SG_INLINE uint64_t *recent_row(const sg_marks *m, uint64_t row)
{
    return m->word + m->first_recent + (row & (m->recent_rows - 1)) * sg_words_for(m->width);
}

/* Keeps it among the recent rows, and lists it unless it is in the margin. */
SG_INLINE void note_p_position(const sg_marks *m, place *at, uint64_t y, int64_t **list, sizes n)
{
    if (n.steps > 0) {
        sg_indices *written = &m->written[at->row & (m->recent_rows - 1)];
        written->first = at->found_in_row == 0 ? y / 64 : written->first;
        written->end = y / 64 + 1;
        sg_bit_set(recent_row(m, at->row), y);
    }
    at->found_in_row++;
    for (int i = 0; i < n.axes; i++)
        (*list)[i] = (int64_t)at->x[i];
    (*list)[n.axes] = (int64_t)y;
    *list += y < m->shown ? n.axes + 1 : 0;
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

static inline uint64_t cells_done(const sg_marks *m)
{
    return m->at.row * m->shown + sg_min(m->at.y, m->shown);
}

static inline void open_list(const sg_marks *m, sg_p_list *p_list)
{
    p_list->first = cells_done(m);
    p_list->ends_forbidden = false;
}

static inline void close_list(const sg_marks *m, const int64_t *end, sg_p_list *p_list)
{
    p_list->cells = cells_done(m) - p_list->first - p_list->ends_forbidden;
    p_list->listed = (uint64_t)((end - p_list->list) / (m->axes + 1));
}
