/* With the heaps ascending and h(i) the room above heap i, the tuples that come later in
 * lexicographic order number the sum over i of C(h(i) + k - 1, k), where k heaps remain from i on:
 * those that agree before i and have all of their last k heaps larger than heap i. */
#include "engine/game/spaces.h"

#include <inttypes.h>

typedef struct {
    uint64_t most, sizes;
    uint64_t *later; /* [i * sizes + h]: the term above */
} multisets;

/* Sorts by a fixed network of exchanges, which needs no branch. */
static inline __attribute__((always_inline)) uint64_t rank_of(const sg_space *space,
                                                              const int64_t *heap, int heaps)
{
    const multisets *m = space->data;
    uint64_t room[SG_MAX_COORDINATES], later = 0;
    room[0] = m->most - (uint64_t)heap[0];
#pragma GCC unroll 6
    for (int i = 1; i < heaps; i++) {
        uint64_t carried = m->most - (uint64_t)heap[i];
#pragma GCC unroll 6
        for (int j = 0; j < i; j++) {
            uint64_t smaller = sg_min(room[j], carried);
            room[j] ^= carried ^ smaller;
            carried = smaller;
        }
        room[i] = carried;
    }
    if (room[0] >= m->sizes)
        return SG_OUTSIDE;
    const uint64_t *term = m->later;
#pragma GCC unroll 6
    for (int i = 0; i < heaps; i++, term += m->sizes)
        later += term[room[i]];
    return space->count - 1 - later;
}

#define RANKER(name, heaps)                                          \
    static uint64_t name(const sg_space *space, const int64_t *heap) \
    {                                                                \
        return rank_of(space, heap, heaps);                          \
    }

RANKER(rank_any, space->dimensions)
RANKER(rank_2, 2)
RANKER(rank_3, 3)
RANKER(rank_4, 4)
RANKER(rank_5, 5)
RANKER(rank_6, 6)

static void unrank_multiset(const sg_space *space, uint64_t index, int64_t *heap)
{
    const multisets *m = space->data;
    const uint64_t *term = m->later;
    uint64_t later = space->count - 1 - index;
    for (int i = 0; i + 1 < space->dimensions; i++, term += m->sizes) {
        uint64_t room = 0;
        for (uint64_t span = m->sizes; span > 1; span -= span / 2)
            room += term[room + span / 2] <= later ? span / 2 : 0;
        later -= term[room];
        heap[i] = (int64_t)(m->most - room);
    }
    heap[space->dimensions - 1] = (int64_t)(m->most - later);
}

/* Pascal's rule, from the last heap back. */
static void fill_terms(multisets *m, int heaps)
{
    for (int i = heaps - 1; i >= 0; i--) {
        uint64_t *term = m->later + (uint64_t)i * m->sizes;
        for (uint64_t room = 1; room < m->sizes; room++)
            term[room] = term[room - 1] + (i == heaps - 1 ? 1 : term[m->sizes + room]);
    }
}

/* C(sizes + heaps - 1, heaps), or SG_TOO_LARGE. */
static uint64_t count_multisets(uint64_t sizes, int heaps)
{
    sg_uint128 count = 1;
    for (unsigned k = 1; k <= (unsigned)heaps && count <= INT64_MAX; k++)
        count = count * (sizes + k - 1) / k;
    return count <= INT64_MAX ? (uint64_t)count : SG_TOO_LARGE;
}

sg_status sg_check_multiset_bounds(int64_t least, const sg_bounds *bounds, sg_error *error)
{
    if (bounds->count == 0)
        return sg_fail(error, SG_BAD_INPUT, "this game needs a bound; add --to N");
    for (int i = 1; i < bounds->count; i++)
        if (bounds->to[i] != bounds->to[0])
            return sg_fail(error, SG_BAD_INPUT,
                           "the heaps of this game have no order, so --to takes one number");
    if (bounds->to[0] < least || bounds->to[0] > SG_LARGEST_HEAP)
        return sg_fail(error, SG_BAD_INPUT,
                       "the largest heap of this game must be from %" PRId64 " to 2^24", least);
    return SG_OK;
}

sg_status sg_space_multisets(sg_space *space, int heaps, int64_t least, const sg_bounds *bounds,
                             sg_arena *arena, sg_error *error)
{
    static uint64_t (*const rankers[])(const sg_space *, const int64_t *) = {
        rank_any, rank_any, rank_2, rank_3, rank_4, rank_5, rank_6};
    SG_TRY(sg_check_multiset_bounds(least, bounds, error));
    multisets *m;
    SG_NEW(arena, m, 1, error);
    *m = (multisets){.most = (uint64_t)bounds->to[0],
                     .sizes = (uint64_t)(bounds->to[0] - least) + 1};

    *space = (sg_space){.dimensions = heaps,
                        .heaps = heaps,
                        .is_sorted = true,
                        .rank = (size_t)heaps < SG_COUNT_OF(rankers) ? rankers[heaps] : rank_any,
                        .unrank = unrank_multiset,
                        .data = m};
    SG_TRY(sg_space_set_count(space, count_multisets(m->sizes, heaps), error));
    SG_NEW(arena, m->later, (uint64_t)heaps * m->sizes, error);
    fill_terms(m, heaps);
    return SG_OK;
}

static sg_status lay_out(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                         sg_space *space, sg_error *error)
{
    return sg_space_multisets(space, game->dimensions, 0, bounds, arena, error);
}

sg_status sg_lay_out_positive_multisets(const sg_game *game, const sg_bounds *bounds,
                                        sg_arena *arena, sg_space *space, sg_error *error)
{
    return sg_space_multisets(space, game->dimensions, 1, bounds, arena, error);
}

sg_game sg_multiset_game(int64_t heaps,
                         void (*options)(const sg_game *, const int64_t *, sg_options *),
                         const void *rules)
{
    return (sg_game){
        .rules = rules,
        .dimensions = (int)heaps,
        .options = options,
        .domain = {SG_MULTISETS, .lay_out = lay_out, .level = sg_level_total, .symmetric = true}};
}
