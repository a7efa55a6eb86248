#include "engine/solvers/lattice/grundy_2d/quadrant.h"

enum { LARGEST_ENTRY = 64 };

static void add_moves(sg_quadrant *quadrant, const sg_lattice *lattice, bool rays)
{
    for (const sg_lattice_move *m = lattice->move; m < lattice->move + lattice->moves; m++) {
        if (m->is_ray != rays)
            continue;
        int64_t a = m->by[quadrant->turned], b = m->by[!quadrant->turned];
        quadrant->move[quadrant->moves++] =
            (sg_heading){a, b, quadrant->tracks, (int)(a + b), rays};
        quadrant->tracks += (int)(a + b);
    }
}

const sg_heading *sg_quadrant_mirror(const sg_quadrant *quadrant, const sg_heading *move)
{
    for (const sg_heading *other = quadrant->move; other < quadrant->move + quadrant->moves;
         other++)
        if (other->a == move->b && other->b == move->a && other->is_ray == move->is_ray)
            return other;
    return NULL;
}

bool sg_quadrant_arrange(sg_quadrant *quadrant, const sg_lattice *lattice, const sg_shape *box)
{
    if (lattice->dimensions != 2 || sg_size_add(box->extent[0], box->extent[1]) > INT32_MAX)
        return false;
    for (int i = 0; i < lattice->moves; i++)
        for (int axis = 0; axis < 2; axis++)
            if (lattice->move[i].by[axis] < 0 || lattice->move[i].by[axis] > LARGEST_ENTRY ||
                sg_has_offset(&lattice->move[i]))
                return false;
    bool turned = box->extent[1] > box->extent[0];
    *quadrant = (sg_quadrant){.length = (int64_t)box->extent[turned],
                              .width = (int64_t)box->extent[!turned],
                              .turned = turned};
    add_moves(quadrant, lattice, true);
    quadrant->rays = quadrant->moves;
    add_moves(quadrant, lattice, false);
    quadrant->folded = quadrant->length == quadrant->width;
    for (int m = 0; m < quadrant->moves; m++)
        quadrant->folded &= sg_quadrant_mirror(quadrant, &quadrant->move[m]) != NULL;
    return true;
}

/* A value is at most x + y, which every move lowers, and at most the number of options.
 *
 * With the ray (1,0) a column holds each value at most once. Suppose that the first x cells of
 * column y lack v. At most v of them are smaller. Each of the others has an option of value v in
 * one of the y columns before, and each of the m moves that change y leads to that option from one
 * cell at most. So x <= v + my. */
sg_interval sg_quadrant_values(const sg_quadrant *quadrant, sg_interval rows)
{
    int64_t crossing = 0, shortest_along = 0;
    for (const sg_heading *move = quadrant->move; move < quadrant->move + quadrant->moves; move++) {
        crossing += move->b > 0;
        if (move->is_ray && move->b == 0 && (shortest_along == 0 || move->a < shortest_along))
            shortest_along = move->a;
    }
    sg_interval values = {0, rows.end + quadrant->width};
    if (shortest_along == 0)
        return sg_interval_within(
            values, (sg_interval){0, crossing * quadrant->width + quadrant->moves + 1});
    if (shortest_along == 1 && rows.first > crossing * quadrant->width)
        values.first = rows.first - crossing * quadrant->width;
    return values;
}

/* A line's number is (bx - ay + ac) / s, for any of its cells. */
sg_interval sg_lines_across(const sg_heading *move, int c, sg_patch patch)
{
    int64_t least = move->b * patch.x.first - move->a * (patch.y.end - 1 - c);
    int64_t most = move->b * (patch.x.end - 1) - move->a * (patch.y.first - c);
    return (sg_interval){-sg_floor_quotient(-least, move->tracks),
                         sg_floor_quotient(most, move->tracks) + 1};
}
