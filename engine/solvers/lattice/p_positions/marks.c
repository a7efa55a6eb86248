#include "engine/solvers/lattice/p_positions/marks.h"

#include "engine/base/bits.h"
#include "engine/game/modifiers.h"
#include "engine/solvers/lattice/p_positions/overlap.h"

/* Raises `rise` to what y gains for each token that the other heaps lose. */
static bool note_rise(const int64_t *by, int axes, uint64_t *rise)
{
    uint64_t lost = 0;
    for (int i = 0; i < axes; i++) {
        if (by[i] < 0)
            return false;
        lost = sg_size_add(lost, (uint64_t)by[i]);
    }
    if (by[axes] < 0 && lost > 0)
        *rise = sg_max(*rise, sg_divide_up(sg_magnitude(by[axes]), lost));
    return true;
}

/* If y rises by at most r for each token that the other heaps lose, play from the box stays within
 * this width. What the margin's far cells wrongly hold is never an option of the box. */
static bool widen(sg_marks *m, const sg_lattice *lattice)
{
    uint64_t rise = 0, tokens = 0;
    for (const sg_lattice_move *move = lattice->move; move < lattice->move + lattice->moves; move++)
        if (!note_rise(move->by, m->axes, &rise) || !note_rise(move->offset, m->axes, &rise) ||
            sg_turns_back(move, m->axes))
            return false;
    for (int i = 0; i < m->axes; i++)
        tokens += m->extent[i] - 1;
    m->width = sg_size_add(m->shown, sg_size_mul(rise, tokens));
    return true;
}

/* False if the vector is too long for the box. */
static bool cross(const sg_marks *m, const int64_t *by, sg_crossing *crossing)
{
    *crossing = (sg_crossing){.by_y = by[m->axes]};
    for (int i = 0; i < m->axes; i++) {
        crossing->by[i] = (uint64_t)by[i];
        if (crossing->by[i] >= m->extent[i])
            return false;
        crossing->rows_back = crossing->rows_back * m->extent[i] + crossing->by[i];
    }
    return sg_magnitude(crossing->by_y) < m->width;
}

/* Returns its number. Rays of one direction share their lines. */
static int add_ray(sg_marks *m, sg_crossing ray)
{
    for (int r = 0; r < m->rays; r++)
        if (m->ray[r].rows_back == ray.rows_back && m->ray[r].by_y == ray.by_y)
            return r;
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
    m->ray[m->rays] = ray;
    return m->rays++;
}

static void add_row_ray(sg_marks *m, sg_row_ray ray)
{
    ray.first_residue = m->residues;
    m->row_ray[m->row_rays++] = ray;
    m->residues = sg_size_add(m->residues, ray.by_y + 2);
    m->most_in_row = sg_min(m->most_in_row, ray.by_y);
    if (ray.by_y > 1)
        m->inner_ray[m->inner_rays++].by_y = ray.by_y;
}

static void add_move(sg_marks *m, const sg_lattice_move *move)
{
    sg_crossing first, direction;
    if (!cross(m, sg_first_vector(move), &first))
        return;
    bool is_ray = move->is_ray && cross(m, move->by, &direction), has_offset = sg_has_offset(move);
    while ((!is_ray || has_offset) && m->recent_rows <= first.rows_back)
        m->recent_rows = sg_max(2 * m->recent_rows, 1);
    m->counts_everywhere |= is_ray && has_offset;
    if (!is_ray)
        m->step[m->steps++] = first;
    else if (direction.rows_back > 0)
        m->feeder[m->feeders++] =
            (sg_feeder){has_offset ? first : (sg_crossing){.rows_back = 0}, add_ray(m, direction)};
    else
        add_row_ray(m, (sg_row_ray){(uint64_t)direction.by_y, 0, has_offset, first});
}

/* Counts on lines can be added only if no option lies on two of them. */
static bool suits_rules(const sg_marks *m)
{
    const sg_modified *rules = m->game->play.modified;
    return !sg_game_has_pass(m->game) && !(rules ? &rules->base : m->game)->domain.exists &&
           (m->enough == 1 || !sg_moves_may_overlap(m->lattice));
}

static void add_planes(sg_marks *m)
{
    m->counts_everywhere |= m->enough > 1;
    m->may_count = m->counts_everywhere || m->game->play.modified;
    m->usual_end = m->may_count ? 0 : m->rows;
    m->residues = m->may_count ? m->residues : 0;
    m->planes = sg_min(m->enough, SG_MOST_PLANES);
    m->plane_words = m->line_words;
    m->line_words = sg_size_mul(m->planes, m->plane_words);
    m->counts = m->enough > 1 ? sg_size_mul(m->plane_words, 64) : 0;
}

bool sg_marks_lay_out(sg_marks *m, const sg_plan *plan)
{
    const sg_lattice *lattice = plan->parameters;
    const sg_shape *box = &plan->space.shape;
    int axes = lattice->dimensions - 1;
    *m = (sg_marks){plan->request.game,
                    lattice,
                    axes,
                    .rows = 1,
                    .shown = box->extent[axes],
                    .most_in_row = UINT64_MAX,
                    .enough = sg_max(plan->request.game->play.blocking, 1)};
    for (int i = 0; i < axes; i++) {
        m->extent[i] = box->extent[i];
        m->rows *= box->extent[i];
    }
    if (axes == 0 || !suits_rules(m) || !widen(m, lattice))
        return false;
    for (int i = 0; i < lattice->moves; i++)
        add_move(m, &lattice->move[i]);
    add_planes(m);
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
    uint64_t counting = sg_size_add(sg_size_mul(m->counts, sizeof *m->count),
                                    sg_size_mul(m->residues, sizeof *m->residue));
    return sg_size_add(sg_size_add(counting, sg_size_mul(m->words, sizeof *m->word)),
                       sg_size_add(sg_size_mul(m->line_words, sizeof *m->full_run),
                                   sg_size_mul(m->recent_rows, sizeof *m->written)));
}

sg_status sg_marks_open(sg_marks *m, sg_arena *arena, sg_error *error)
{
    SG_NEW(arena, m->word, m->words, error);
    SG_NEW(arena, m->full_run, m->line_words, error);
    SG_NEW(arena, m->written, m->recent_rows, error);
    SG_NEW(arena, m->residue, m->residues, error);
    if (m->counts > 0)
        SG_NEW(arena, m->count, m->counts, error);
    return SG_OK;
}
