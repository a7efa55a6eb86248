/* Finding the P-positions in any row: with offsets, with blocking, and among exceptions. A cell is
 * P when fewer than `enough` of its options are. */
#include "engine/solvers/lattice/p_positions/exceptions.h"
#include "engine/solvers/lattice/p_positions/rows.h"

typedef struct {
    sg_marks *m;
    uint64_t first[SG_LATTICE_MOVES]; /* the mark of each ray at y = 0 */
    int64_t *list;
} search;

static sizes sizes_of(const sg_marks *m)
{
    return (sizes){m->axes, m->rays, m->recent_rows > 0, 0};
}

static uint64_t count_on_line(const sg_marks *m, uint64_t mark)
{
    return m->count ? m->count[mark] : sg_bit_test(m->word, mark);
}

static void add_to_line(const sg_marks *m, uint64_t mark)
{
    uint64_t before = count_on_line(m, mark);
    if (before < m->planes)
        sg_bit_set(m->word + before * m->plane_words, mark);
    if (m->count && before < m->enough)
        m->count[mark]++;
}

static void add_to_residue(const sg_marks *m, const sg_row_ray *ray, uint64_t y)
{
    uint64_t *residue = m->residue + ray->first_residue;
    residue[ray->by_y] += ++residue[y % ray->by_y] == m->enough;
}

static bool reaches_back(const sg_marks *m, const sg_crossing *vector)
{
    for (int i = 0; i < m->axes; i++)
        if (m->at.x[i] < vector->by[i])
            return false;
    return true;
}

/* The first P-position from y on, and before `end`, in the row to which the vector leads. */
static uint64_t next_behind(const sg_marks *m, const sg_crossing *vector, uint64_t y, uint64_t end)
{
    uint64_t row = m->at.row - vector->rows_back;
    const uint64_t *word = recent_row(m, row);
    sg_indices written = m->written[row & (m->recent_rows - 1)];
    for (y = sg_max(y, 64 * written.first); y < sg_min(end, 64 * written.end); y += 64 - y % 64)
        if (word[y / 64] >> y % 64)
            return sg_min(y + sg_lowest_bit(word[y / 64] >> y % 64), end);
    return end;
}

/* As a row begins, each offset carries the P-positions of an earlier row on to their lines. */
static void feed_lines(const search *s)
{
    const sg_marks *m = s->m;
    for (const sg_feeder *f = m->feeder; f < m->feeder + m->feeders; f++) {
        if (f->offset.rows_back == 0 || !reaches_back(m, &f->offset))
            continue;
        for (uint64_t y = 0; (y = next_behind(m, &f->offset, y, m->width)) < m->width; y++)
            if (y + (uint64_t)f->offset.by_y < m->width)
                add_to_line(m, s->first[f->ray] + y + (uint64_t)f->offset.by_y);
    }
}

/* Brings the rays within the row up to the cell at y. */
static void feed_residues(const sg_marks *m, uint64_t y)
{
    for (const sg_row_ray *ray = m->row_ray; ray < m->row_ray + m->row_rays; ray++) {
        int64_t last = (int64_t)y - ray->offset.by_y;
        if (!ray->has_offset || last < 0 || !reaches_back(m, &ray->offset))
            continue;
        uint64_t *next = &m->residue[ray->first_residue + ray->by_y + 1], end = (uint64_t)last + 1;
        for (; (*next = next_behind(m, &ray->offset, *next, end)) < end; ++*next)
            add_to_residue(m, ray, *next + (uint64_t)ray->offset.by_y);
    }
}

/* How many more options that are P make any later cell of the row N. */
static uint64_t still_needed(const sg_marks *m)
{
    uint64_t needed = m->enough;
    for (const sg_row_ray *ray = m->row_ray; ray < m->row_ray + m->row_rays; ray++) {
        const uint64_t *residue = m->residue + ray->first_residue;
        if (residue[ray->by_y] == ray->by_y)
            return 0;
        needed -= ray->by_y == 1 ? sg_min(needed, *residue) : 0;
    }
    return needed;
}

static bool is_p(const search *s, uint64_t y)
{
    const sg_marks *m = s->m;
    uint64_t options = 0;
    for (int r = 0; r < m->rays; r++)
        options += count_on_line(m, s->first[r] + y);
    feed_residues(m, y);
    for (const sg_row_ray *ray = m->row_ray; ray < m->row_ray + m->row_rays; ray++)
        options += m->residue[ray->first_residue + (ray->by_y == 1 ? 0 : y % ray->by_y)];
    bool has_step = false;
    for (const sg_crossing *step = m->step; step < m->step + m->steps; step++) {
        uint64_t to = y - (uint64_t)step->by_y;
        bool legal = to < m->width && reaches_back(m, step);
        options += legal && sg_bit_test(recent_row(m, m->at.row - step->rows_back), to);
        has_step |= legal;
    }
    return options < m->enough && (m->game->play.terminal_value == 0 ||
                                   (has_step && !m->game->domain.exists) || sg_cell_has_move(m, y));
}

static void record(search *s, uint64_t y)
{
    sg_marks *m = s->m;
    for (const sg_feeder *f = m->feeder; f < m->feeder + m->feeders; f++)
        if (f->offset.rows_back == 0 && y + (uint64_t)f->offset.by_y < m->width)
            add_to_line(m, s->first[f->ray] + y + (uint64_t)f->offset.by_y);
    for (const sg_row_ray *ray = m->row_ray; ray < m->row_ray + m->row_rays; ray++)
        if (!ray->has_offset)
            add_to_residue(m, ray, y);
    note_p_position(m, &m->at, y, &s->list, sizes_of(m));
}

/* Of the 64 cells from y, those with at least `needed` P-positions on their lines. The counts are
 * added in unary: sum[j] has the cells with more than j. */
static uint64_t crowded_cells(const search *s, uint64_t y, uint64_t needed)
{
    const sg_marks *m = s->m;
    uint64_t sum[SG_MOST_PLANES] = {0}, line[SG_MOST_PLANES];
    for (int r = 0; r < m->rays; r++) {
        for (uint64_t j = 0; j < needed; j++)
            line[j] = window_at(m->word + j * m->plane_words, s->first[r] + y);
        for (uint64_t j = needed; j-- > 0;) {
            sum[j] |= line[j];
            for (uint64_t i = 0; i < j; i++)
                sum[j] |= sum[i] & line[j - 1 - i];
        }
    }
    return sum[needed - 1];
}

/* Returns where to go on. */
static uint64_t play_window(search *s, uint64_t y, uint64_t end)
{
    const sg_marks *m = s->m;
    feed_residues(m, y);
    uint64_t needed = still_needed(m);
    if (needed == 0)
        return end;
    uint64_t crowded = needed <= m->planes ? crowded_cells(s, y, needed) : 0;
    SG_FOR_BITS (cell, sg_low_bits(end - y) & ~crowded)
        if (is_p(s, y + cell)) {
            record(s, y + cell);
            if (still_needed(m) == 0)
                return end;
        }
    y += 64;
    for (int r = 0; r < m->rays && y < end && needed <= m->planes; r++)
        y = pass_marks(m, 64 * (needed - 1) * m->plane_words + s->first[r], y);
    return sg_min(y, end);
}

static uint64_t end_window(search *s, uint64_t y, uint64_t end)
{
    if (s->m->game->play.terminal_value != 0)
        return end;
    for (end = sg_min(end, y + 64); y < end; y++)
        record(s, y);
    return end;
}

static void find_lines(search *s)
{
    const sg_marks *m = s->m;
    for (int r = 0; r < m->rays; r++)
        s->first[r] = first_mark(m, &m->ray[r], m->at.x, m->axes);
}

static void go_to_next_row(search *s)
{
    sg_marks *m = s->m;
    begin_next_row(m, &m->at, sizes_of(m));
    memset(m->residue, 0, m->residues * sizeof *m->residue);
    if (m->at.row == m->rows)
        return;
    find_lines(s);
    feed_lines(s);
    if (!m->counts_everywhere)
        m->usual_end = sg_end_of_usual_rows(m);
}

sg_status sg_marks_count(sg_marks *m, uint64_t *work, sg_p_list *p_list, sg_error *error)
{
    search s = {m, .list = p_list->list};
    const int64_t *full = s.list + (ptrdiff_t)SG_P_LIST_LENGTH * (m->axes + 1);
    sg_stretch stretch = {0};
    find_lines(&s);
    open_list(m, p_list);
    for (; m->at.row < m->rows && m->at.row >= m->usual_end && *work > 0 && s.list < full &&
           !p_list->ends_forbidden;
         --*work) {
        if (m->at.y >= stretch.end)
            SG_TRY(sg_next_stretch(m, &stretch, error));
        if (stretch.kind == SG_FORBIDDEN_CELL)
            p_list->ends_forbidden = m->at.y++ < m->shown;
        else if (stretch.kind == SG_TERMINAL_CELLS)
            m->at.y = end_window(&s, m->at.y, stretch.end);
        else
            m->at.y = play_window(&s, m->at.y, stretch.end);
        if (m->at.y == m->width) {
            go_to_next_row(&s);
            stretch.end = 0;
        }
    }
    close_list(m, s.list, p_list);
    return SG_OK;
}
