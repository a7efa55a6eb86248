/* The search is sequential, so rank 0 does it, with its threads for the tables of the monoid. */
#include "engine/solvers/heap/quotient/quotient.h"

#include "engine/period/theorems.h"
#include "engine/solvers/heap/quotient/elements.h"
#include "engine/solvers/heap/quotient/fit.h"
#include "engine/solvers/heap/quotient/recursion.h"

#include <string.h>

typedef struct {
    sg_quotient_search *search;
    const sg_team *team;
    struct {
        uint32_t order, heaps;
        uint32_t is_growing; /* the next heap has not fitted, and the diagram is to reach it */
        sg_recursion recursion;
    } at;
    bool is_finished;
    sg_quotient quotient;
    sg_arena monoid_arena;
    sg_diagram diagram;
    sg_fit fit; /* without a quotient until it is needed */
    sg_arena fit_arena;
    sg_buffer options;
} solver;

/* Guy and Smith's bounds hold for quotients too. The first period that they prove is the least. */
static void seek_period(const sg_code *code, sg_quotient *q)
{
    const sg_theorem *theorem =
        sg_code_bits(code) & SG_UNEQUAL ? &sg_unequal_theorem : &sg_octal_theorem;
    sg_period proof;
    if (sg_sequence_prove(&(sg_sequence){q->image, sizeof *q->image, .length = q->heaps}, theorem,
                          code, &proof)) {
        q->period = (uint32_t)proof.period;
        q->preperiod = (uint32_t)proof.preperiod;
    }
}

/* The next heap has its image. */
static void add_heap(solver *s)
{
    sg_quotient *q = &s->quotient;
    q->orders[q->heaps++] = (uint16_t)q->order;
    seek_period(s->search->code, q);
    s->is_finished = q->period > 0 || q->heaps > s->search->last_heap;
}

static sg_status try_next_heap(solver *s, sg_error *error)
{
    sg_quotient *q = &s->quotient;
    uint32_t image;
    if (!s->fit.quotient)
        SG_TRY(sg_fit_open(&s->fit, q, s->search->code, s->team, &s->fit_arena, error));
    SG_TRY(sg_fit_next_heap(&s->fit, s->search->code, &image, error));
    s->at.is_growing = image == q->order;
    if (s->at.is_growing) {
        sg_arena_release(&s->fit_arena);
        s->fit.quotient = NULL;
    } else {
        q->image[q->heaps] = (uint16_t)image;
        add_heap(s);
    }
    return SG_OK;
}

static sg_status add_level(solver *s, sg_error *error)
{
    uint32_t heap = s->diagram.level[s->diagram.top]->at.heap;
    do
        SG_TRY(sg_list_heap_options(s->search->code, ++heap, &s->options, error));
    while (s->options.size == 0);
    SG_TRY(sg_diagram_add_level(&s->diagram, s->search->code, heap, error));
    return sg_recursion_begin(&s->at.recursion, &s->diagram, error);
}

static sg_status take_larger_quotient(solver *s, sg_error *error)
{
    sg_quotient larger = s->quotient;
    SG_SCOPED_ARENA arena = {0};
    larger.heaps++;
    SG_TRY(sg_diagram_quotient(&s->diagram, s->at.recursion.p_positions, s->search->largest_order,
                               s->team, &arena, &larger, error));
    if ((s->is_finished = larger.order > s->search->largest_order))
        return SG_OK;
    sg_arena former = s->monoid_arena;
    s->monoid_arena = arena;
    arena = former;
    larger.heaps--;
    s->quotient = larger;
    s->at.is_growing = false;
    add_heap(s);
    return SG_OK;
}

/* Different slices of a level come from distinguishable sums, and so do different classes. So the
 * order is at least the number of either. */
static sg_status advance(solver *s, sg_error *error)
{
    if (!s->at.is_growing)
        return try_next_heap(s, error);
    if ((s->is_finished = s->diagram.largest > s->search->largest_order))
        return SG_OK;
    if (s->at.recursion.level > 0)
        return sg_recursion_advance(&s->at.recursion, &s->diagram, error);
    bool is_reached = s->diagram.level[s->diagram.top]->at.heap == s->quotient.heaps;
    return is_reached ? take_larger_quotient(s, error) : add_level(s, error);
}

/* Collective. */
static sg_status hand_over(solver *s, sg_error *error)
{
    sg_quotient_search *search = s->search;
    sg_quotient *q = &search->quotient;
    *q = s->quotient;
    sg_team_broadcast(s->team, 0, q, offsetof(sg_quotient, product));
    sg_arena_release(&search->arena);
    sg_status status = SG_OK;
    if (s->team->rank == 0) {
        search->arena = s->monoid_arena;
        s->monoid_arena = (sg_arena){0};
    } else {
        status = sg_quotient_make_monoid(q, &search->arena, error);
    }
    if (status == SG_OK)
        status = sg_quotient_make_heaps(q, q->heaps, &search->arena, error);
    SG_TRY(sg_team_agree(s->team, status, error));
    uint64_t by_heap = q->heaps * sizeof(uint16_t);
    sg_team_broadcast(s->team, 0, q->product, sizeof(uint16_t) * q->order * q->order);
    sg_team_broadcast(s->team, 0, q->is_p, q->order);
    sg_team_broadcast(s->team, 0, memcpy(q->image, s->quotient.image, by_heap), by_heap);
    sg_team_broadcast(s->team, 0, memcpy(q->orders, s->quotient.orders, by_heap), by_heap);
    return SG_OK;
}

static sg_status step(sg_run *run, sg_error *error)
{
    solver *s = run->state;
    sg_status status = SG_OK;
    for (uint64_t i = 0; s->team->rank == 0 && status == SG_OK && !s->is_finished &&
                         i < run->budget && (i == 0 || !sg_step_is_late(run));
         i++)
        status = advance(s, error);
    SG_TRY(sg_team_agree(s->team, status, error));
    uint64_t at[] = {s->is_finished, s->at.is_growing, s->diagram.largest, s->quotient.heaps - 1};
    sg_team_broadcast(s->team, 0, at, sizeof at);
    uint64_t most = s->search->largest_order;
    run->progress = at[1] ? (sg_progress){sg_min(at[2], most), most, "elements", at[0]}
                          : (sg_progress){at[3], s->search->last_heap, "heaps", at[0]};
    return at[0] ? hand_over(s, error) : SG_OK;
}

/* Heap 0 alone has the trivial quotient. */
static sg_status open_solver(sg_run *run, sg_error *error)
{
    solver *s;
    SG_NEW(run->arena, s, 1, error);
    *s = (solver){run->plan->state, run->team, .quotient.order = 1};
    run->state = s;
    SG_TRY(sg_arena_own(&s->monoid_arena, run->arena, error));
    SG_TRY(sg_arena_own(&s->fit_arena, run->arena, error));
    SG_TRY(sg_buffers_own(run->arena, error, &s->options));
    SG_TRY(sg_quotient_make_monoid(&s->quotient, &s->monoid_arena, error));
    SG_TRY(sg_quotient_make_heaps(&s->quotient, s->search->last_heap + UINT64_C(1), run->arena,
                                  error));
    add_heap(s);
    return sg_diagram_open(&s->diagram, run->arena, error);
}

/* The tables of the fit follow from the quotient, and are made again. */
static void serialize(void *state, sg_archive *archive)
{
    solver *s = state;
    sg_quotient *q = &s->quotient;
    s->at.order = q->order;
    s->at.heaps = q->heaps;
    if (s->team->rank != 0 || !sg_archive_common(archive, "quotient/at", &s->at, sizeof s->at))
        return;
    q->order = s->at.order;
    q->heaps = s->at.heaps;
    if (archive->restoring)
        archive->status = sg_quotient_make_monoid(q, &s->monoid_arena, &archive->error);
    sg_archive_common(archive, "quotient/product", q->product,
                      sizeof(uint16_t) * q->order * q->order);
    sg_archive_common(archive, "quotient/is_p", q->is_p, q->order);
    sg_archive_common(archive, "quotient/image", q->image, q->heaps * sizeof(uint16_t));
    sg_archive_common(archive, "quotient/orders", q->orders, q->heaps * sizeof(uint16_t));
    sg_diagram_serialize(&s->diagram, archive);
}

sg_plan sg_quotient_plan(const sg_game *game, sg_quotient_search *search)
{
    static const sg_solver quotient_solver = {"quotient", .open = open_solver, .step = step,
                                              .serialize = serialize, .first_budget = 16};
    return (sg_plan){.request = {game, .bounds = {1, {search->last_heap}}},
                     .solver = &quotient_solver,
                     .state = search,
                     .bytes_per_rank = 2 * sizeof(uint16_t) * search->last_heap,
                     .bytes_may_grow = true};
}
