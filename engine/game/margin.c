/* The region is the points of a larger box whose weight is within a budget, in lexicographic order.
 *
 * Let ways(i, b) count the choices of the coordinates from i on that weigh at most b, and let
 * sums(i, b) = ways(i + 1, b) + ways(i + 1, b - w) + ... for the weight w of coordinate i. Those
 * choices in which coordinate i is below c then number sums(i, b) - sums(i, b - cw). */
#include "engine/game/spaces.h"

#include "engine/base/quota.h"

#define LARGEST_BUDGET (UINT64_C(1) << 27)

typedef struct {
    sg_space space;
    uint64_t budget, weight[SG_MAX_AXES], extent[SG_MAX_AXES];
    uint64_t *sums[SG_MAX_AXES];
} region;

static uint64_t ways_below(const region *r, int i, uint64_t budget, uint64_t c)
{
    const uint64_t *sums = r->sums[i];
    if (r->weight[i] == 0)
        return sg_size_mul(sums[budget], c);
    uint64_t spent = c * r->weight[i];
    return sums[budget] - (spent > budget ? 0 : sums[budget - spent]);
}

static uint64_t rank_in_region(const sg_space *space, const int64_t *position)
{
    const region *r = space->data;
    uint64_t index = 0, budget = r->budget;
    for (int i = 0; i < space->dimensions; i++) {
        uint64_t c = (uint64_t)position[i];
        if (c >= r->extent[i] || c * r->weight[i] > budget)
            return SG_OUTSIDE;
        index += ways_below(r, i, budget, c);
        budget -= c * r->weight[i];
    }
    return index;
}

static void unrank_in_region(const sg_space *space, uint64_t index, int64_t *position)
{
    const region *r = space->data;
    uint64_t budget = r->budget;
    for (int i = 0; i < space->dimensions; i++) {
        uint64_t c = 0;
        for (uint64_t span = r->extent[i]; span > 1; span -= span / 2)
            c += ways_below(r, i, budget, c + span / 2) <= index ? span / 2 : 0;
        position[i] = (int64_t)c;
        index -= ways_below(r, i, budget, c);
        budget -= c * r->weight[i];
    }
}

static sg_status too_wide(sg_error *error)
{
    return sg_fail(error, SG_BAD_INPUT,
                   "moves raise a heap so far that the margin is too wide; lower the bound");
}

static sg_status count_ways(region *r, int dimensions, sg_arena *arena, sg_error *error)
{
    for (int i = dimensions - 1; i >= 0; i--) {
        SG_NEW(arena, r->sums[i], r->budget + 1, error);
        for (uint64_t b = 0, w = r->weight[i]; b <= r->budget; b++) {
            SG_TRY(sg_tick(b, r->budget, "sizes of the margin", error));
            uint64_t ways = i + 1 < dimensions ? ways_below(r, i + 1, b, r->extent[i + 1]) : 1;
            r->sums[i][b] = sg_size_add(ways, w > 0 && w <= b ? r->sums[i][b - w] : 0);
        }
        if (r->sums[i][r->budget] == SG_TOO_LARGE)
            return too_wide(error);
    }
    return sg_space_set_count(&r->space, ways_below(r, 0, r->budget, r->extent[0]), error);
}

sg_status sg_space_add_margin(sg_space *box, const uint64_t *weight, unsigned raised,
                              sg_arena *arena, sg_error *error)
{
    region *r;
    SG_NEW(arena, r, 1, error);
    r->space = (sg_space){.dimensions = box->dimensions,
                          .rank = rank_in_region,
                          .unrank = unrank_in_region,
                          .data = r};
    for (int i = 0; i < box->dimensions; i++)
        r->budget = sg_size_add(r->budget, sg_size_mul(weight[i], box->shape.extent[i] - 1));
    if (r->budget > LARGEST_BUDGET)
        return too_wide(error);
    for (int i = 0; i < box->dimensions; i++) {
        r->weight[i] = weight[i];
        r->extent[i] =
            raised >> i & 1 && weight[i] > 0 ? r->budget / weight[i] + 1 : box->shape.extent[i];
    }
    box->region = &r->space;
    box->bytes = (r->budget + 1) * (uint64_t)box->dimensions * sizeof(uint64_t);
    return count_ways(r, box->dimensions, arena, error);
}
