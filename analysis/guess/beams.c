#include "analysis/guess/beams.h"

#include "analysis/guess/algebraic.h"
#include "engine/base/json.h"

#include <math.h>
#include <stdlib.h>

enum {
    FEWEST_POINTS = 8, /* of a beam, in the outer half */
    PARTS = 3,         /* of a beam, whose slopes show how well the whole's is known */
};

#define WIDEST_BEAM 0.05 /* as a difference of directions */
#define LEAST_SHARE 0.9  /* of the outer P-positions, that the beams must hold */
#define FIT_FROM 0.0625  /* nearer the origin, a point may belong to any beam */

typedef struct {
    double x, y;
    double direction; /* x / (x + y) */
    double reach;     /* 0 at the origin, and 1 at the edge of the table */
} point;

/* The points whose directions are nearer to one group of outer points than to any other. */
typedef struct {
    point *points;
    uint64_t count, outer;
    double first, last; /* directions of the outer points */
} cluster;

static int compare_reals(double a, double b)
{
    return (a > b) - (a < b);
}

static int by_direction(const void *left, const void *right)
{
    return compare_reals(((const point *)left)->direction, ((const point *)right)->direction);
}

static int by_x(const void *left, const void *right)
{
    const point *a = left, *b = right;
    return a->x != b->x ? compare_reals(a->x, b->x) : compare_reals(a->y, b->y);
}

static bool is_outer(const point *p)
{
    return p->reach > 0.5;
}

/* The cluster that begins at `from`. It has outer points if any are left. */
static cluster next_cluster(point *from, const point *end, double gap)
{
    cluster c = {.points = from};
    const point *p = from;
    for (; p < end && !(c.outer > 0 && is_outer(p) && p->direction - c.last > gap); p++)
        if (is_outer(p)) {
            c.first = c.outer++ == 0 ? p->direction : c.first;
            c.last = p->direction;
        }
    double border = p < end ? (c.last + p->direction) / 2 : 1;
    while (from + c.count < p && from[c.count].direction <= border)
        c.count++;
    return c;
}

static double weight_of(uint64_t i, uint64_t count)
{
    return ((double)i + 0.5) * ((double)(count - i) - 0.5);
}

/* By least squares, with weights that fall to 0 at both ends, so that it matters little where in
 * their pattern the points stop. NaN if they have a single x. */
static double slope_of(const point *points, uint64_t count)
{
    double x = 0, y = 0, xx = 0, xy = 0, total = 0;
    if (points[0].x == points[count - 1].x)
        return NAN;
    for (uint64_t i = 0; i < count; i++) {
        x += weight_of(i, count) * points[i].x;
        y += weight_of(i, count) * points[i].y;
        total += weight_of(i, count);
    }
    for (uint64_t i = 0; i < count; i++) {
        double across = points[i].x - x / total;
        xx += weight_of(i, count) * across * across;
        xy += weight_of(i, count) * across * (points[i].y - y / total);
    }
    return xy / xx;
}

/* The slope of points in order of x, and its error: the most by which a part's slope differs. NaN
 * if a part has none. Unless they lie on one line, integer points fix a slope no better than to
 * about one unit in their number times their length. */
static double measure_slope(const point *points, uint64_t count, double *error)
{
    double slope = slope_of(points, count);
    *error = 0;
    for (int part = 0; part < PARTS; part++) {
        uint64_t start = sg_share_start(count, part, PARTS);
        double own = slope_of(points + start, sg_share_start(count, part + 1, PARTS) - start);
        if (isnan(own))
            return own;
        *error = fmax(*error, fabs(own - slope));
    }
    bool are_collinear = true;
    for (const point *p = points; p < points + count; p++)
        are_collinear = are_collinear && fabs(p->y - points->y - slope * (p->x - points->x)) < 1e-3;
    if (!are_collinear)
        *error = fmax(*error, 2 / ((double)count * (points[count - 1].x - points->x)));
    *error = fmax(*error, 1e-11); /* the rounding of the sums */
    return slope;
}

static double discrepancy_within(const cluster *c, double slope, double reach)
{
    double largest = 0;
    for (const point *p = c->points; p < c->points + c->count; p++)
        if (p->reach <= reach)
            largest = fmax(largest, fabs(p->y - slope * p->x));
    return largest;
}

/* Along a line of bounded discrepancy the error of a slope falls with the square of the length, so
 * the whole is up to 9 times as exact as a third: nearly so for a Beatty sequence, and less for a
 * rougher one. And measured from the true slope, the discrepancy does not grow with the table. */
static bool recognise_slope(const cluster *c, double slope, double *error, sg_algebraic *number)
{
    if (!sg_algebraic_recognise(slope, *error / 2, number) &&
        !sg_algebraic_recognise(slope, *error / 6, number))
        return false;
    /* Up to x, all slopes within 1 / (q x) of p / q give the same pattern, however exact it looks.
     * Only the axes and the diagonal are taken at their word. */
    if (number->degree == 1 && number->coefficient[1] > 1) {
        sg_algebraic again;
        double width = 1 / ((double)number->coefficient[1] * c->points[c->count - 1].x);
        *error = fmax(*error, width);
        if (!sg_algebraic_recognise(number->root, width, &again))
            return false;
    }
    return discrepancy_within(c, number->root, 1) <=
           1.5 * discrepancy_within(c, number->root, 0.25) + 1;
}

/* The reciprocal of a root has the same coefficients in the other order. */
static json_t *list_coefficients(const sg_algebraic *number, bool of_reciprocal)
{
    json_t *list = json_array();
    int64_t sign = of_reciprocal && number->coefficient[0] < 0 ? -1 : 1;
    for (int i = 0; i <= number->degree; i++)
        json_array_append_new(
            list, json_integer(sign * number->coefficient[of_reciprocal ? i : number->degree - i]));
    return list;
}

/* NULL unless the cluster is a beam. A steep one is mirrored first, so that the slope to be found
 * is at most 1, and a symmetric table gives symmetric answers. */
static json_t *describe_beam(const cluster *c, double gap)
{
    if (c->outer < FEWEST_POINTS || c->last - c->first > fmin(WIDEST_BEAM, 4 * gap))
        return NULL;
    bool is_steep = c->first + c->last < 1;
    for (point *p = c->points; is_steep && p < c->points + c->count; p++)
        *p = (point){p->y, p->x, p->direction, p->reach};
    qsort(c->points, c->count, sizeof *c->points, by_x);
    uint64_t start = 0;
    while (c->points[start].reach < FIT_FROM)
        start++;
    /* It must cross the table. */
    if (c->points[start].reach > 0.4 || c->points[c->count - 1].reach < 0.75)
        return NULL;
    double error, slope = measure_slope(c->points + start, c->count - start, &error);
    if (isnan(slope) || error > WIDEST_BEAM)
        return NULL;
    sg_algebraic number;
    if (recognise_slope(c, slope, &error, &number)) {
        double discrepancy = discrepancy_within(c, number.root, 1);
        if (is_steep && number.root == 0)
            return json_pack("{sn sI sf}", "slope", "positions", (json_int_t)c->count,
                             "discrepancy", discrepancy);
        return json_pack("{sf sI so sf}", "slope", is_steep ? 1 / number.root : number.root,
                         "positions", (json_int_t)c->count, "slope_polynomial",
                         list_coefficients(&number, is_steep), "discrepancy",
                         is_steep ? discrepancy / number.root : discrepancy);
    }
    /* So near an axis, a curve such as y = x^2 would pass for a line. */
    if (slope < gap + error)
        return NULL;
    return json_pack("{sf sI sf}", "slope", is_steep ? 1 / slope : slope, "positions",
                     (json_int_t)c->count, "slope_error",
                     is_steep ? error / (slope * (slope - error)) : error);
}

sg_status sg_guess_beams(const sg_pairs *pairs, sg_arena *arena, json_t *result, sg_error *error)
{
    point *points, *end;
    SG_NEW(arena, points, pairs->count + 1, error);
    end = points;
    uint64_t outer = 0, in_beams = 0;
    double nearest = INFINITY;
    for (uint64_t i = 0; i < pairs->count; i++) {
        double x = (double)pairs->at[i][0], y = (double)pairs->at[i][1];
        if (x + y == 0)
            continue;
        *end =
            (point){x, y, x / (x + y),
                    fmax(x / fmax((double)pairs->most[0], 1), y / fmax((double)pairs->most[1], 1))};
        outer += is_outer(end);
        nearest = is_outer(end) ? fmin(nearest, x + y) : nearest;
        end++;
    }
    qsort(points, (size_t)(end - points), sizeof *points, by_direction);

    json_t *beams = json_array();
    SG_TRY(sg_json_own(beams, arena, error));
    double gap = 0.5 / sqrt(nearest);
    for (point *from = points; from < end;) {
        cluster c = next_cluster(from, end, gap);
        from += c.count;
        if (json_array_append_new(beams, describe_beam(&c, gap)) == 0)
            in_beams += c.outer;
    }
    if ((double)in_beams < LEAST_SHARE * (double)outer)
        json_array_clear(beams);
    sg_json_set_count(result, "p_positions", pairs->count);
    json_object_set(result, "beams", beams);
    if (json_array_size(beams) == 0)
        json_object_set_new(
            result, "reason",
            json_string(outer < UINT64_C(2) * FEWEST_POINTS
                            ? "the outer half of the table has too few P-positions"
                            : "the P-positions do not lie along a few lines from the origin"));
    return SG_OK;
}
