/* Let R(p, E) be the set of the values at p and at all that lowering the heaps of the edge E
 * reaches from it. The options of p by E have the union of R(p - 1 on heap i, E) over i in E. So a
 * position costs a few unions, however many options it has, and only one face of the box is kept.
 *
 * A position's state is a set for each edge, end to end. For outcomes each set is a single bit,
 * which says that it has a P-position. Every rank does all of the work, and pushes its share. */
#include "engine/solvers/lattice/hypergraph/hypergraph.h"

#include "engine/base/bits.h"
#include "engine/game/modifiers.h"

enum { CELLS_AT_ONCE = 1 << 16, FIRST_BUDGET = 256 };

typedef struct {
    const sg_shape *box;
    uint64_t edges, face; /* the latter in positions */
    uint64_t set_words;   /* 0 for outcomes */
    uint64_t words;       /* of a state */
    uint64_t stride[SG_MAX_AXES];
    uint64_t *masks; /* by heap: all ones in the sets of its edges */
    uint64_t *states, *seen;
    uint32_t *values;
    uint64_t next;
} solver;

static solver outline(const sg_plan *plan)
{
    const sg_shape *box = &plan->space.shape;
    solver s = {box, (uint64_t)((const sg_hypergraph *)plan->parameters)->edges,
                .face = plan->space.count / box->extent[0]};
    uint64_t tokens = 0; /* no value exceeds their number, or 1 */
    for (int i = 0; i < box->axes; i++)
        tokens += box->extent[i] - 1;
    s.set_words = plan->layout.column[0].role == SG_GRUNDY ? sg_words_for(tokens + 2) : 0;
    s.words = sg_max(sg_size_mul(s.edges, s.set_words), 1);
    return s;
}

/* Many small heaps have few options, and a face is then much of the box. */
static bool plan_hypergraph(sg_plan *plan, const sg_team *team)
{
    enum { MOST_BYTES_A_POSITION = 16, SLIGHT_BYTES = 64 << 20 };
    (void)team;
    const sg_modified *m = plan->request.game->play.modified;
    if (plan->layout.columns != 1 ||
        (m && (m->pass || m->terminal || m->blocking || m->forbidden.count > 0)))
        return false;
    solver s = outline(plan);
    plan->bytes_per_rank =
        sg_size_mul(sg_size_mul(s.face + SG_MAX_AXES, s.words), sizeof(uint64_t));
    return s.set_words < UINT32_MAX / 64 &&
           plan->bytes_per_rank <=
               sg_size_add(sg_size_mul(plan->space.count, MOST_BYTES_A_POSITION), SLIGHT_BYTES);
}

static sg_status open_hypergraph(sg_run *run, sg_error *error)
{
    const sg_hypergraph *hypergraph = run->plan->parameters;
    solver *s;
    SG_NEW(run->arena, s, 1, error);
    *s = outline(run->plan);
    run->state = s;
    SG_NEW(run->arena, s->masks, (uint64_t)s->box->axes * s->words, error);
    SG_NEW(run->arena, s->states, s->face * s->words, error);
    SG_NEW(run->arena, s->seen, s->set_words, error);
    SG_NEW(run->arena, s->values, sg_min(CELLS_AT_ONCE, run->plan->space.count), error);
    for (uint64_t heap = (uint64_t)s->box->axes, stride = 1; heap-- > 0;) {
        uint64_t *mask = s->masks + heap * s->words, bits = sg_max(64 * s->set_words, 1);
        s->stride[heap] = stride;
        stride *= s->box->extent[heap];
        for (uint64_t bit = 0; bit < s->edges * bits; bit++)
            if (hypergraph->edge[bit / bits] >> heap & 1)
                sg_bit_set(mask, bit);
    }
    return SG_OK;
}

/* Turns the state of the position with one token fewer in the first heap into the sets of this
 * one's options. */
static inline void unite_options(const solver *s, const int64_t *position, uint64_t *restrict own,
                                 uint64_t words)
{
    for (uint64_t w = 0; w < words; w++)
        own[w] &= s->masks[w];
    for (int heap = 1; heap < s->box->axes; heap++) {
        if (position[heap] == 0)
            continue;
        const uint64_t *below = own - s->stride[heap] * words;
        const uint64_t *mask = s->masks + (uint64_t)heap * words;
        for (uint64_t w = 0; w < words; w++)
            own[w] |= below[w] & mask[w];
    }
}

static uint32_t take_outcome(const solver *s, const int64_t *position, uint64_t *own, bool ends_won)
{
    unite_options(s, position, own, 1);
    if (*own != 0 || ends_won)
        return 1;
    *own = UINT64_MAX;
    return 0;
}

static uint32_t take_value(const solver *s, const int64_t *position, uint64_t *own, bool ends_won)
{
    unite_options(s, position, own, s->words);
    for (uint64_t w = 0; w < s->set_words; w++) {
        s->seen[w] = 0;
        for (uint64_t edge = 0; edge < s->edges; edge++)
            s->seen[w] |= own[edge * s->set_words + w];
    }
    uint64_t value = ends_won ? 1 : sg_mex(s->seen, s->set_words);
    for (uint64_t edge = 0; edge < s->edges; edge++)
        sg_bit_set(own + edge * s->set_words, value);
    return (uint32_t)value;
}

/* Every heap is in some edge, so only the first position has no move. */
static sg_status step_hypergraph(sg_run *run, sg_error *error)
{
    solver *s = run->state;
    uint64_t total = run->plan->space.count, end = sg_min(s->next + run->budget, total);
    bool is_misere = run->plan->request.game->play.terminal_value != 0;
    int64_t position[SG_MAX_AXES];
    sg_shape_cell(s->box, s->next, position);
    for (uint64_t place = s->next % s->face; s->next < end;) {
        uint64_t first = s->next, count = sg_min(CELLS_AT_ONCE, end - first);
        for (uint64_t i = 0; i < count; i++, s->next++) {
            uint64_t *own = s->states + place * s->words;
            s->values[i] = s->set_words > 0
                               ? take_value(s, position, own, is_misere && s->next == 0)
                               : take_outcome(s, position, own, is_misere && s->next == 0);
            sg_shape_advance(s->box, position);
            place = place + 1 < s->face ? place + 1 : 0;
        }
        SG_TRY(sg_share_push_array(sg_run_cells(run, first, count), 0, s->values, sizeof *s->values,
                                   s->set_words > 0 ? SG_AS_STORED : SG_AS_OUTCOMES, error));
    }
    run->progress = (sg_progress){s->next, total, "positions", s->next == total};
    return SG_OK;
}

static void serialize_hypergraph(void *state, sg_archive *archive)
{
    solver *s = state;
    sg_archive_common(archive, "hypergraph/at", &s->next, sizeof s->next);
    sg_archive_common(archive, "hypergraph/sets", s->states,
                      s->face * s->words * sizeof *s->states);
}

const sg_solver sg_hypergraph_solver = {"hypergraph",         plan_hypergraph,
                                        open_hypergraph,      step_hypergraph,
                                        serialize_hypergraph, .first_budget = FIRST_BUDGET,
                                        .takes_over = true};
