/* By Ville's theorem of the alternative, either some moves add up to a vector that lowers no heap,
 * and can be repeated for ever, or there are weights w >= 0 with w.v > 0 for every move v.
 *
 * The simplex method decides which. It maximises the sum of gain(v) x(v) over x >= 0, where no
 * entry of the sum of x(v) v may exceed 1. That is unbounded in the first case; in the second its
 * dual solution is a lightest w with w.v >= gain(v). Pivots are exact (Edmonds), and chosen so as
 * not to cycle (Bland). */
#include "games/shared/weights.h"

__extension__ typedef __int128 wide;

enum {
    HEAPS = SG_LATTICE_DIMENSIONS,
    LIMITS = 2 * SG_LATTICE_MOVES + 2 * HEAPS,
    HEAVIEST = 1 << 24
};

/* The columns are a slack for each heap, the vectors, and LIMITS. Row HEAPS is the objective. */
typedef struct {
    wide entry[HEAPS + 1][LIMITS + 1], denominator;
    int basic[HEAPS], columns;
    bool overflowed;
} tableau;

static tableau slack_tableau(void)
{
    tableau t = {.denominator = 1, .columns = HEAPS};
    for (int i = 0; i < HEAPS; i++) {
        t.entry[i][i] = t.entry[i][LIMITS] = 1;
        t.basic[i] = i;
    }
    return t;
}

static void add_vector(tableau *t, const int64_t *vector, int gain)
{
    for (int i = 0; i < HEAPS; i++)
        t->entry[i][t->columns] = vector[i];
    t->entry[HEAPS][t->columns++] = -gain;
}

/* The determinant of the entry (row, column) and the pivot (at, entering). */
static wide minor_of(tableau *t, int row, int column, int at, int entering)
{
    wide kept, lost, minor;
    t->overflowed |= __builtin_mul_overflow(t->entry[row][column], t->entry[at][entering], &kept);
    t->overflowed |= __builtin_mul_overflow(t->entry[row][entering], t->entry[at][column], &lost);
    t->overflowed |= __builtin_sub_overflow(kept, lost, &minor);
    return minor;
}

/* The row that limits a column most tightly, or -1. */
static int leaving_row(tableau *t, int entering)
{
    int best = -1;
    for (int row = 0; row < HEAPS; row++) {
        if (t->entry[row][entering] <= 0)
            continue;
        wide looser = best < 0 ? -1 : minor_of(t, row, LIMITS, best, entering);
        if (looser < 0 || (looser == 0 && t->basic[row] < t->basic[best]))
            best = row;
    }
    return best;
}

static void pivot(tableau *t, int at, int entering)
{
    for (int row = 0; row <= HEAPS; row++) {
        if (row == at)
            continue;
        for (int column = 0; column <= LIMITS; column++)
            if (column != entering)
                t->entry[row][column] = minor_of(t, row, column, at, entering) / t->denominator;
        t->entry[row][entering] = 0;
    }
    t->denominator = t->entry[at][entering];
    t->basic[at] = entering;
}

/* False if the objective is unbounded. */
static bool maximise(tableau *t)
{
    while (!t->overflowed) {
        int entering = 0;
        while (entering < t->columns && t->entry[HEAPS][entering] >= 0)
            entering++;
        if (entering == t->columns)
            break;
        int row = leaving_row(t, entering);
        if (row < 0)
            return false;
        pivot(t, row, entering);
    }
    return true;
}

static sg_status lightest_weights(tableau *t, uint64_t *weight, sg_error *error)
{
    if (!maximise(t))
        return sg_fail(error, SG_BAD_INPUT,
                       "these vectors allow endless play, since some of them together lower no "
                       "heap; drop or change one");
    uint64_t divisor = 0;
    bool too_large = t->overflowed;
    for (int i = 0; i < HEAPS; i++) {
        too_large = too_large || t->entry[HEAPS][i] > UINT64_MAX;
        weight[i] = (uint64_t)t->entry[HEAPS][i];
        divisor = sg_gcd(divisor, weight[i]);
    }
    for (int i = 0; i < HEAPS && divisor > 0; i++) {
        weight[i] /= divisor;
        too_large = too_large || weight[i] > HEAVIEST;
    }
    if (too_large)
        return sg_fail(error, SG_BAD_INPUT,
                       "these vectors raise heaps too far for a margin; use smaller entries");
    return SG_OK;
}

sg_status sg_weigh_heaps(const sg_lattice *lattice, sg_weights *weights, sg_error *error)
{
    *weights = (sg_weights){0};
    tableau falling = slack_tableau(), bounding = slack_tableau();
    for (const sg_lattice_move *m = lattice->move; m < lattice->move + lattice->moves; m++) {
        add_vector(&falling, m->by, 1);
        add_vector(&bounding, m->by, 0);
        if (sg_has_offset(m)) {
            add_vector(&falling, m->offset, 1);
            add_vector(&bounding, m->offset, 0);
        }
        for (int i = 0; i < HEAPS; i++)
            weights->raised |= (unsigned)(m->by[i] < 0 || m->offset[i] < 0) << i;
    }
    if (!weights->raised)
        return SG_OK;
    for (int i = 0; i < HEAPS; i++) {
        int64_t unit[HEAPS] = {0};
        unit[i] = 1;
        add_vector(&bounding, unit, (int)(weights->raised >> i & 1));
    }
    SG_TRY(lightest_weights(&falling, weights->falling, error));
    return lightest_weights(&bounding, weights->bounding, error);
}
