#include "engine/solvers/lattice/p_positions/marks.h"

#include "engine/base/bits.h"

/* If y rises by at most r for each token that the other heaps lose, play from the box stays within
 * this width. What the margin's far cells wrongly hold is never an option of the box. */
static bool widen(sg_marks *m, const sg_lattice *lattice)
{
    uint64_t rise = 0, tokens = 0;
    for (const sg_lattice_move *move = lattice->move; move < lattice->move + lattice->moves;
         move++) {
        uint64_t lost = 0;
        for (int i = 0; i < m->axes; i++) {
            if (move->by[i] < 0 || sg_has_offset(move))
                return false;
            lost = sg_size_add(lost, (uint64_t)move->by[i]);
        }
        if (move->by[m->axes] < 0 && lost > 0)
            rise = sg_max(rise, sg_divide_up(sg_magnitude(move->by[m->axes]), lost));
    }
    for (int i = 0; i < m->axes; i++)
        tokens += m->extent[i] - 1;
    m->width = sg_size_add(m->shown, sg_size_mul(rise, tokens));
    return true;
}

/* False if the move is too long for the box. */
static bool cross(const sg_marks *m, const sg_lattice_move *move, sg_crossing *crossing)
{
    *crossing = (sg_crossing){.by_y = move->by[m->axes]};
    for (int i = 0; i < m->axes; i++) {
        crossing->by[i] = (uint64_t)move->by[i];
        if (crossing->by[i] >= m->extent[i])
            return false;
        crossing->rows_back = crossing->rows_back * m->extent[i] + crossing->by[i];
    }
    return sg_magnitude(crossing->by_y) < m->width;
}

static void add_ray(sg_marks *m, sg_crossing ray)
{
    uint64_t longest = UINT64_MAX;
    for (int i = 0; i < m->axes; i++)
        if (ray.by[i] > 0)
            longest = sg_min(longest, (m->extent[i] - 1) / ray.by[i]);
    uint64_t drift = sg_size_mul(longest, sg_magnitude(ray.by_y));
    uint64_t marks = sg_size_mul(m->line_words, 64);
    ray.group = sg_size_add(m->width, drift);
    for (int i = 0; i < m->axes; i++) {
        ray.face[i] = marks + (ray.by_y > 0 ? drift : 0);
        marks = sg_size_add(marks, sg_size_mul(m->rows / m->extent[i] * ray.by[i], ray.group));
    }
    ray.central_run = (sg_indices){ray.face[0], ray.face[0]};
    /* The spare words end every run of full ones, and every window. */
    m->line_words = sg_words_for(marks) + 2;
    m->ray[m->rays++] = ray;
}

static void add_move(sg_marks *m, const sg_lattice_move *move)
{
    sg_crossing crossing;
    if (!cross(m, move, &crossing))
        return;
    if (!move->is_ray) {
        m->step[m->steps++] = crossing;
        while (m->recent_rows <= crossing.rows_back)
            m->recent_rows = sg_max(2 * m->recent_rows, 1);
    } else if (crossing.rows_back > 0) {
        add_ray(m, crossing);
    } else {
        m->most_in_row = sg_min(m->most_in_row, (uint64_t)crossing.by_y);
        if (crossing.by_y > 1)
            m->inner_ray[m->inner_rays++].by_y = (uint64_t)crossing.by_y;
    }
}

bool sg_marks_lay_out(sg_marks *m, const sg_lattice *lattice, const sg_shape *box)
{
    int axes = lattice->dimensions - 1;
    *m = (sg_marks){.axes = axes, .rows = 1, .shown = box->extent[axes], .most_in_row = UINT64_MAX};
    for (int i = 0; i < axes; i++) {
        m->extent[i] = box->extent[i];
        m->rows *= box->extent[i];
    }
    if (axes == 0 || !widen(m, lattice))
        return false;
    for (int i = 0; i < lattice->moves; i++)
        add_move(m, &lattice->move[i]);
    m->first_recent = m->line_words;
    for (sg_inner_ray *ray = m->inner_ray; ray < m->inner_ray + m->inner_rays; ray++) {
        ray->first_word = m->first_recent;
        m->first_recent += sg_words_for(ray->by_y);
    }
    m->words = sg_size_add(m->first_recent, sg_size_mul(m->recent_rows, sg_words_for(m->width)));
    return true;
}

uint64_t sg_marks_bytes(const sg_marks *m)
{
    return sg_size_add(sg_size_mul(m->words, sizeof *m->word),
                       sg_size_add(sg_size_mul(m->line_words, sizeof *m->full_run),
                                   sg_size_mul(m->recent_rows, sizeof *m->written)));
}

sg_status sg_marks_open(sg_marks *m, sg_arena *arena, sg_error *error)
{
    SG_NEW(arena, m->word, m->words, error);
    SG_NEW(arena, m->full_run, m->line_words, error);
    SG_NEW(arena, m->written, m->recent_rows, error);
    return SG_OK;
}
