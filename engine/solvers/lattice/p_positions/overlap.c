/* Two moves overlap if p + su = q + tv for some integers s, t >= 0. A step has the direction 0. */
#include "engine/solvers/lattice/p_positions/overlap.h"

enum { HEAPS = SG_LATTICE_DIMENSIONS, LARGEST_ENTRY = 1 << 30 };

__extension__ typedef __int128 wide;

static int64_t minor_of(const int64_t *a, const int64_t *b, int i, int j)
{
    return a[i] * b[j] - a[j] * b[i];
}

/* Whether su - tv = d can be solved, where u and v point the same way or are 0. */
static bool meet_on_a_line(const int64_t *u, const int64_t *v, const int64_t *d)
{
    int64_t line[HEAPS];
    int i = -1;
    bool apart = false;
    for (int k = 0; k < HEAPS; k++) {
        line[k] = u[k] + v[k];
        i = line[k] > 0 ? k : i;
        apart |= d[k] != 0;
    }
    if (i < 0)
        return !apart;
    for (int k = 0; k < HEAPS; k++)
        if ((wide)d[k] * line[i] != (wide)d[i] * line[k])
            return false;
    return sg_magnitude(d[i]) % sg_gcd((uint64_t)u[i], (uint64_t)v[i]) == 0 &&
           (d[i] <= 0 || u[i] > 0) && (d[i] >= 0 || v[i] > 0);
}

/* By Cramer's rule on two heaps. A quotient that is not whole fails the check. */
static bool meet(const int64_t *u, const int64_t *v, const int64_t *d)
{
    for (int i = 0; i < HEAPS; i++)
        for (int j = 0; j < i; j++) {
            int64_t determinant = minor_of(u, v, i, j);
            if (determinant == 0)
                continue;
            wide s = minor_of(d, v, i, j) / determinant, t = minor_of(d, u, i, j) / determinant;
            bool solves = s >= 0 && t >= 0;
            for (int k = 0; k < HEAPS; k++)
                solves &= s * u[k] - t * v[k] == d[k];
            return solves;
        }
    return meet_on_a_line(u, v, d);
}

bool sg_moves_may_overlap(const sg_lattice *lattice)
{
    static const int64_t none[HEAPS] = {0};
    for (const sg_lattice_move *a = lattice->move; a < lattice->move + lattice->moves; a++) {
        for (int i = 0; i < HEAPS; i++)
            if (sg_max(sg_magnitude(a->by[i]), sg_magnitude(a->offset[i])) > LARGEST_ENTRY)
                return true;
        for (const sg_lattice_move *b = lattice->move; b < a; b++) {
            int64_t d[HEAPS];
            for (int i = 0; i < HEAPS; i++)
                d[i] = sg_first_vector(b)[i] - sg_first_vector(a)[i];
            if (meet(a->is_ray ? a->by : none, b->is_ray ? b->by : none, d))
                return true;
        }
    }
    return false;
}
