#include "engine/solvers/lattice/row_period/strip.h"

#include "engine/base/bits.h"
#include "engine/base/vector.h"

enum { LARGEST_NUMBER = 1 << 20 };

/* Adds a move between rows, and returns how many options it can give. */
static uint64_t add_move(sg_strip *s, bool is_ray, uint64_t a, uint64_t b)
{
    uint64_t options = is_ray ? (s->rows - 1) / a : 1;
    sg_strip_move move = {a, b, s->set_count, sg_power_of_two_above(options * b)};
    s->reach = sg_max(s->reach, options * b);
    if (is_ray) {
        s->ray[s->rays++] = move;
        s->set_count += a * move.ring;
    } else {
        s->step[s->steps++] = move;
    }
    return options;
}

bool sg_strip_lay_out(sg_strip *s, const sg_lattice *lattice, uint64_t last_row)
{
    *s = (sg_strip){.rows = last_row + 1, .set_count = last_row + 1, .reach = 1};
    if (lattice->dimensions != 2 || last_row > LARGEST_NUMBER)
        return false;
    bool has_unit_ray = false;
    uint64_t window = 0;
    for (const sg_lattice_move *m = lattice->move; m < lattice->move + lattice->moves; m++) {
        uint64_t a = (uint64_t)m->by[0], b = (uint64_t)m->by[1];
        if (a > LARGEST_NUMBER || b > LARGEST_NUMBER || sg_has_offset(m))
            return false;
        has_unit_ray |= m->is_ray && a == 0 && b == 1;
        if (a > 0 && a <= last_row)
            window += last_row + add_move(s, m->is_ray, a, b);
    }
    s->ring = sg_power_of_two_above(s->reach);
    /* The window slides by whole words, and only every 64 columns. */
    s->words = sg_words_for(window) + 3;
    return has_unit_ray;
}

uint64_t sg_strip_bytes(const sg_strip *s)
{
    uint64_t sets = sg_size_mul(s->set_count + s->rows, s->words * sizeof(uint64_t));
    uint64_t row = 2 * s->ring * sizeof(uint32_t) + (uint64_t)s->rays * sizeof *s->lines;
    return sg_size_add(sets, sg_size_mul(s->rows, row));
}

sg_status sg_strip_open(sg_strip *s, sg_arena *arena, sg_error *error)
{
    SG_NEW(arena, s->now.sets, sg_size_mul(s->set_count, s->words), error);
    SG_NEW(arena, s->kept.sets, s->rows * s->words, error);
    SG_NEW(arena, s->now.values, s->ring * s->rows, error);
    SG_NEW(arena, s->kept.values, s->ring * s->rows, error);
    SG_NEW(arena, s->stepped, s->words, error);
    SG_NEW(arena, s->first_open, s->rows, error);
    SG_NEW(arena, s->lines, s->rows * (uint64_t)s->rays, error);
    struct sg_strip_line *line = s->lines;
    for (uint64_t x = 0; x < s->rows; x++)
        for (const sg_strip_move *ray = s->ray; ray < s->ray + s->rays; ray++)
            *line++ = (struct sg_strip_line){ray->first_set + x % ray->a * ray->ring,
                                             x / ray->a * ray->b};
    return SG_OK;
}

static uint32_t *column_of(const sg_strip *s, const sg_strip_state *state, uint64_t y)
{
    return state->values + (y & (s->ring - 1)) * s->rows;
}

SG_INLINE uint64_t *line_through(const sg_strip *s, int r, int rays, uint64_t x)
{
    const struct sg_strip_line *line = &s->lines[x * (uint64_t)rays + (uint64_t)r];
    uint64_t turn = (s->now.columns - line->lag) & (s->ray[r].ring - 1);
    return s->now.sets + (line->first_set + turn) * s->words;
}

static void gather_steps(const sg_strip *s, uint64_t x)
{
    memset(s->stepped, 0, s->words * sizeof *s->stepped);
    for (const sg_strip_move *step = s->step; step < s->step + s->steps; step++) {
        if (step->a > x || step->b > s->now.columns)
            continue;
        uint64_t value = column_of(s, &s->now, s->now.columns - step->b)[x - step->a];
        if (value >= s->now.base)
            sg_bit_set(s->stepped, value - s->now.base);
    }
}

/* The counts of moves are arguments, so that they are constants for Wythoff's game. */
SG_INLINE bool solve_column(const sg_strip *restrict s, int rays, int steps)
{
    uint32_t *column = column_of(s, &s->now, s->now.columns);
    uint64_t *row = s->now.sets, *line[SG_LATTICE_MOVES];
    for (uint64_t x = 0; x < s->rows; x++, row += s->words) {
        for (int r = 0; r < rays; r++)
            line[r] = line_through(s, r, rays, x);
        if (steps > 0)
            gather_steps(s, x);
        uint64_t w = s->first_open[x], seen;
        for (;; w++) {
            if (w == s->words)
                return false;
            seen = row[w] | (steps > 0 ? s->stepped[w] : 0);
            for (int r = 0; r < rays; r++)
                seen |= line[r][w];
            if (seen != UINT64_MAX)
                break;
        }
        uint64_t mex = ~seen & (seen + 1);
        row[w] |= mex;
        for (int r = 0; r < rays; r++)
            line[r][w] |= mex;
        column[x] = (uint32_t)(s->now.base + 64 * w + sg_lowest_bit(mex));
    }
    return true;
}

/* Drops the words that are full in every row. */
static void slide(sg_strip *s)
{
    uint64_t full = s->words;
    for (uint64_t x = 0; x < s->rows; x++) {
        s->first_open[x] = (uint32_t)(sg_mex(s->now.sets + x * s->words, s->words) / 64);
        full = sg_min(full, s->first_open[x]);
    }
    for (uint64_t x = 0; x < s->rows; x++)
        s->first_open[x] -= (uint32_t)full;
    for (uint64_t i = 0, *set = s->now.sets; i < s->set_count; i++, set += s->words)
        for (uint64_t w = 0; w < s->words; w++)
            set[w] = w + full < s->words ? set[w + full] : 0;
    s->now.base += 64 * full;
}

bool sg_strip_advance(sg_strip *s, uint32_t *value)
{
    for (int r = 0; r < s->rays; r++)
        for (uint64_t x = 0; x < s->ray[r].a; x++)
            memset(line_through(s, r, s->rays, x), 0, s->words * sizeof(uint64_t));
    if (!(s->rays == 2 && s->steps == 0 ? solve_column(s, 2, 0)
                                        : solve_column(s, s->rays, s->steps)))
        return false;
    *value = column_of(s, &s->now, s->now.columns)[s->rows - 1];
    if (++s->now.columns % 64 == 0)
        slide(s);
    return true;
}

void sg_strip_keep(sg_strip *s)
{
    s->kept.columns = s->now.columns;
    s->kept.base = s->now.base;
    memcpy(s->kept.sets, s->now.sets, s->rows * s->words * sizeof(uint64_t));
    memcpy(s->kept.values, s->now.values, s->ring * s->rows * sizeof(uint32_t));
}

static bool row_has(const sg_strip *s, const sg_strip_state *state, uint64_t x, int64_t value)
{
    int64_t bit = value - (int64_t)state->base;
    return bit < 0 || ((uint64_t)bit / 64 < s->words &&
                       sg_bit_test(state->sets + x * s->words, (uint64_t)bit));
}

/* The sets of the other lines follow from the latest `reach` columns, and need no comparing. */
bool sg_strip_recurs(const sg_strip *s)
{
    uint64_t shift = s->now.columns - s->kept.columns;
    for (uint64_t back = 1; back <= s->reach; back++) {
        const uint32_t *now = column_of(s, &s->now, s->now.columns - back);
        const uint32_t *then = column_of(s, &s->kept, s->kept.columns - back);
        for (uint64_t x = s->rows; x-- > 0;)
            if (now[x] != then[x] + shift)
                return false;
    }
    uint64_t first = sg_min(s->now.base, s->kept.base + shift);
    uint64_t end = sg_max(s->now.base, s->kept.base + shift) + 64 * s->words;
    for (uint64_t x = s->rows; x-- > 0;)
        for (int64_t value = (int64_t)first; value < (int64_t)end; value++)
            if (row_has(s, &s->now, x, value) != row_has(s, &s->kept, x, value - (int64_t)shift))
                return false;
    return true;
}

void sg_strip_serialize(sg_strip *s, sg_archive *archive)
{
    uint64_t set = s->words * sizeof(uint64_t), values = s->ring * s->rows * sizeof(uint32_t);
    sg_archive_common(archive, "strip/columns", &s->now.columns, sizeof s->now.columns);
    sg_archive_common(archive, "strip/base", &s->now.base, sizeof s->now.base);
    sg_archive_common(archive, "strip/sets", s->now.sets, s->set_count * set);
    sg_archive_common(archive, "strip/values", s->now.values, values);
    sg_archive_common(archive, "strip/kept_columns", &s->kept.columns, sizeof s->kept.columns);
    sg_archive_common(archive, "strip/kept_base", &s->kept.base, sizeof s->kept.base);
    sg_archive_common(archive, "strip/kept_sets", s->kept.sets, s->rows * set);
    sg_archive_common(archive, "strip/kept_values", s->kept.values, values);
}
