/* For each a and b at most one c is P: the least for which none of these options is.
 *
 *   (a', b, c) with a' < a        (a, b', c) and (b', b', c) with c <= b' < b
 *   (a, b', b') and (b', b', b') with b' < c
 *
 * The first kind is a set of c for each b, the second a set that grows with b, and the third a
 * limit on c. Every rank finds all P-positions, and they take turns at pushing them. */
#include "engine/solvers/lattice/chomp3/chomp3.h"

#include "engine/base/bits.h"

#include <string.h>

typedef struct {
    const sg_plan *plan;
    const sg_team *team;
    uint64_t sizes, words; /* lengths from 0, and the words of a set of them */
    uint64_t *by_b, *shorter;
    uint64_t *square; /* the c that makes (b, b, c) P, or more than b */
    int64_t *list;
    struct {
        uint64_t a, index;
    } at;
} chomp3;

static bool plan_chomp3(sg_plan *plan, const sg_team *team)
{
    (void)team;
    uint64_t sizes = (uint64_t)plan->request.bounds.to[0] + 1;
    plan->bytes_per_rank = ((sizes + 1) * sg_words_for(sizes) + 2 * sizes) * sizeof(uint64_t);
    return plan->layout.columns == 1 && plan->layout.column[0].role == SG_P_POSITIONS;
}

static sg_status open_chomp3(sg_run *run, sg_error *error)
{
    uint64_t sizes = (uint64_t)run->plan->request.bounds.to[0] + 1;
    chomp3 *s;
    SG_NEW(run->arena, s, 1, error);
    *s = (chomp3){run->plan, run->team, sizes, sg_words_for(sizes), .at.a = 1};
    run->state = s;
    SG_NEW(run->arena, s->by_b, sizes * s->words, error);
    SG_NEW(run->arena, s->shorter, s->words, error);
    SG_NEW(run->arena, s->square, sizes, error);
    SG_NEW(run->arena, s->list, sizes, error);
    s->square[0] = SG_ABSENT;
    return SG_OK;
}

/* The least c up to `most` in neither set, or SG_ABSENT. */
static uint64_t least_outside(const uint64_t *one, const uint64_t *other, uint64_t most)
{
    for (uint64_t w = 0; w <= most / 64; w++)
        if (~(one[w] | other[w])) {
            uint64_t c = 64 * w + sg_lowest_bit(~(one[w] | other[w]));
            return c <= most ? c : SG_ABSENT;
        }
    return SG_ABSENT;
}

/* Lists the P-positions with the next a, and returns their number. */
static uint64_t solve_layer(chomp3 *s)
{
    uint64_t a = s->at.a++, listed = 0, limit = a;
    memset(s->shorter, 0, s->words * sizeof *s->shorter);
    for (uint64_t b = 0; b <= a; s->at.index += ++b) {
        uint64_t *longer = s->by_b + b * s->words;
        uint64_t c = least_outside(longer, s->shorter, sg_min(b, limit));
        if (c <= b) {
            s->list[listed++] = (int64_t)(s->at.index + c);
            sg_bit_set(longer, c);
            sg_bit_set(s->shorter, c);
        }
        if (b == a)
            s->square[b] = c;
        if (s->square[b] <= b)
            sg_bit_set(s->shorter, s->square[b]);
        if (c == b || s->square[b] == b)
            limit = sg_min(limit, b);
    }
    return listed;
}

static sg_status step_chomp3(sg_run *run, sg_error *error)
{
    chomp3 *s = run->state;
    sg_status status = SG_OK;
    for (uint64_t i = 0; i < run->budget && s->at.a < s->sizes && status == SG_OK; i++) {
        uint64_t first = s->at.index, listed = solve_layer(s);
        if (s->at.a % (uint64_t)s->team->ranks == (uint64_t)s->team->rank)
            status = sg_sink_push_list(run->sinks, &s->plan->layout, 0, first, s->at.index - first,
                                       s->list, listed, 0, error);
    }
    run->progress =
        (sg_progress){s->at.index, s->plan->space.count, "positions", s->at.a == s->sizes};
    return status;
}

static void serialize_chomp3(void *state, sg_archive *archive)
{
    chomp3 *s = state;
    sg_archive_common(archive, "staircase/at", &s->at, sizeof s->at);
    sg_archive_common(archive, "staircase/square", s->square, s->sizes * sizeof *s->square);
    sg_archive_common(archive, "staircase/by_b", s->by_b, s->sizes * s->words * sizeof *s->by_b);
}

const sg_solver sg_chomp3_solver = {"staircase", plan_chomp3,      open_chomp3,
                                    step_chomp3, serialize_chomp3, .first_budget = 1};
