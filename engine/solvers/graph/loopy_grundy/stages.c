/* The values are given in rising order (Fraenkel and Yesha, 1986). While m is being given, a vertex
 * is covered once an option of it has m, and a candidate if it has options of every smaller value.
 * An uncovered candidate gets m when all its options without a value are covered. It waits on one
 * of them at a time, so covering a vertex wakes only those that wait on its bucket.
 *
 * A stage first covers, and only then wakes, so the order within either half does not matter.
 * Value 0 is the ordinary retrograde analysis, and so gives the depths too. */
#include "engine/base/bits.h"
#include "engine/solvers/graph/loopy_grundy/state.h"

#include <string.h>

enum { PIECE = 1 << 11, FOUND_AT_ONCE = 256, AHEAD = 8, EXCHANGE_COST = 256 };

/* One thread's part of a loop over vertices, with those that it has found for a list. */
typedef struct {
    sg_labelling *l;
    bool is_alone; /* no other thread is at work, so that nothing need be atomic */
    sg_vertex_list *list;
    uint32_t count, found[FOUND_AT_ONCE];
} worker;

typedef void visitor(worker *w, const uint32_t *vertices, uint64_t count);

static void hand_in(worker *w)
{
    if (w->count > 0)
        memcpy(w->list->vertex + atomic_fetch_add(&w->list->count, w->count), w->found,
               w->count * sizeof *w->found);
    w->count = 0;
}

static void add_found(worker *w, uint32_t place)
{
    w->found[w->count++] = place;
    if (w->count == FOUND_AT_ONCE)
        hand_in(w);
}

typedef struct {
    sg_labelling *l;
    const uint32_t *vertices;
    uint64_t count;
    visitor *visit;
    sg_vertex_list *list;
} loop;

static sg_status visit_piece(void *context, uint64_t piece, int thread, sg_error *error)
{
    (void)thread, (void)error;
    const loop *all = context;
    worker w;
    w.l = all->l;
    w.is_alone = all->l->team.threads == 1 || all->count <= PIECE;
    w.list = all->list;
    w.count = 0;
    all->visit(&w, all->vertices + piece * PIECE, sg_min(PIECE, all->count - piece * PIECE));
    hand_in(&w);
    return SG_OK;
}

static void visit_all(loop all)
{
    sg_team_for(&all.l->team, sg_divide_up(all.count, PIECE), visit_piece, &all, NULL);
}

static bool has(const _Atomic uint64_t *set, uint64_t v)
{
    return atomic_load_explicit(&set[v / 64], memory_order_relaxed) >> v % 64 & 1;
}

/* False if it was there already. */
static bool insert(const worker *w, _Atomic uint64_t *set, uint64_t v)
{
    uint64_t bit = UINT64_C(1) << v % 64;
    uint64_t word = atomic_load_explicit(&set[v / 64], memory_order_relaxed);
    if (word & bit)
        return false;
    if (!w->is_alone)
        return !(atomic_fetch_or_explicit(&set[v / 64], bit, memory_order_relaxed) & bit);
    atomic_store_explicit(&set[v / 64], word | bit, memory_order_relaxed);
    return true;
}

static void add_waiter(const worker *w, uint32_t option, uint32_t waiter)
{
    _Atomic uint32_t *first = &w->l->first_waiter[option >> w->l->shift];
    uint32_t next = atomic_load_explicit(first, memory_order_relaxed);
    do
        w->l->candidate[waiter].next_waiter = next;
    while (!w->is_alone && !atomic_compare_exchange_weak(first, &next, waiter));
    if (w->is_alone)
        atomic_store_explicit(first, waiter, memory_order_relaxed);
}

/* Empties the list of the option's bucket, and returns its first. */
static uint32_t take_waiters(const worker *w, uint32_t option)
{
    _Atomic uint32_t *first = &w->l->first_waiter[option >> w->l->shift];
    uint32_t waiter = atomic_load_explicit(first, memory_order_relaxed);
    if (!w->is_alone && waiter != SG_UNLABELLED)
        return atomic_exchange(first, SG_UNLABELLED);
    if (w->is_alone)
        atomic_store_explicit(first, SG_UNLABELLED, memory_order_relaxed);
    return waiter;
}

static uint32_t *options_of(const sg_labelling *l, uint32_t place)
{
    return l->options + (l->graph->first[l->own.first + place] - l->graph->first[l->own.first]);
}

static void note_valued(worker *w, const uint32_t *vertices, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        insert(w, w->l->valued, vertices[i]);
}

static void note_covered(worker *w, const uint32_t *vertices, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        insert(w, w->l->covered, vertices[i]);
}

static void cover_tails(worker *w, const uint32_t *heads, uint64_t count)
{
    const sg_labelling *l = w->l;
    uint32_t low = (uint32_t)sg_low_bits(l->shift);
    note_valued(w, heads, count);
    for (uint64_t i = 0; i < count; i++) {
        if (i + 2 * AHEAD < count) {
            __builtin_prefetch(&l->first_inward[heads[i + 2 * AHEAD] >> l->shift]);
            __builtin_prefetch(&l->inward[l->first_inward[heads[i + AHEAD] >> l->shift]]);
        }
        const uint64_t *arcs = l->first_inward + (heads[i] >> l->shift);
        for (uint64_t arc = arcs[0], end = arcs[1]; arc < end; arc++) {
            uint32_t place = l->inward[arc] >> l->shift;
            if ((l->inward[arc] ^ heads[i]) & low || has(l->valued, l->own.first + place) ||
                !insert(w, l->covered, l->own.first + place))
                continue;
            add_found(w, place);
            /* A restored run covers again those whose depths it has. */
            if (l->at.value == 0 && (l->has_waiters || l->depth[place] == SG_UNLABELLED))
                l->depth[place] = 2 * l->next_stage - 1;
        }
    }
}

/* Has an uncovered candidate wait on its next uncovered option, or gives it the value. */
static void look_further(worker *w, uint32_t place)
{
    const sg_labelling *l = w->l;
    sg_candidate *own = &l->candidate[place];
    uint32_t *options = options_of(l, place);
    while (own->looked_at < own->live) {
        uint32_t option = options[own->looked_at];
        if (has(l->valued, option)) {
            options[own->looked_at] = options[--own->live];
        } else if (has(l->covered, option)) {
            own->looked_at++;
        } else {
            add_waiter(w, option, place);
            return;
        }
    }
    l->value[place] = (uint32_t)l->at.value;
    l->stage[place] = l->next_stage;
    if (l->at.value == 0)
        l->depth[place] = 2 * l->next_stage;
    add_found(w, place);
}

/* One that waits on another vertex of the bucket just waits again. The lists advance side by side,
 * so that their cache misses overlap. */
static void wake_waiters(worker *w, const uint32_t *options, uint64_t count)
{
    const sg_labelling *l = w->l;
    uint32_t waiters[PIECE];
    uint64_t lists = 0;
    for (uint64_t i = 0; i < count; i++) {
        waiters[lists] = take_waiters(w, options[i]);
        lists += waiters[lists] != SG_UNLABELLED;
    }
    for (uint64_t longer; lists > 0; lists = longer) {
        longer = 0;
        for (uint64_t i = 0; i < lists; i++) {
            if (i + 2 * AHEAD < lists) {
                __builtin_prefetch(&l->candidate[waiters[i + 2 * AHEAD]]);
                __builtin_prefetch(&l->graph->first[l->own.first + waiters[i + 2 * AHEAD]]);
                __builtin_prefetch(options_of(l, waiters[i + AHEAD]));
            }
            uint32_t waiter = waiters[i];
            waiters[longer] = l->candidate[waiter].next_waiter;
            longer += waiters[longer] != SG_UNLABELLED;
            if (!has(l->covered, l->own.first + waiter))
                look_further(w, waiter);
        }
    }
}

static void begin_looking(worker *w, const uint32_t *places, uint64_t count)
{
    const sg_labelling *l = w->l;
    for (uint64_t i = 0; i < count; i++) {
        l->candidate[places[i]].looked_at = 0;
        if (!has(l->valued, l->own.first + places[i]) && !has(l->covered, l->own.first + places[i]))
            look_further(w, places[i]);
    }
}

static void stop_waiting(worker *w, const uint32_t *places, uint64_t count)
{
    const sg_labelling *l = w->l;
    for (uint64_t i = 0; i < count; i++) {
        const sg_candidate *own = &l->candidate[places[i]];
        if (own->looked_at < own->live)
            take_waiters(w, options_of(l, places[i])[own->looked_at]);
    }
}

/* Collective. Every rank visits the vertices of every rank's list, which ends up empty. */
static sg_status announce(sg_labelling *l, sg_vertex_list *list, visitor *visit,
                          sg_vertex_list *found, sg_error *error)
{
    uint64_t count = list->count, longest = sg_team_max(&l->team, count);
    atomic_store_explicit(&list->count, 0, memory_order_relaxed);
    l->work += longest + (l->team.ranks > 1 ? EXCHANGE_COST : 1);
    if (l->team.ranks == 1) {
        visit_all((loop){l, list->vertex, count, visit, found});
        return SG_OK;
    }
    uint64_t each = sg_divide_up(SG_HEARD_AT_ONCE, (uint64_t)l->team.ranks);
    for (uint64_t i = 0; i < count; i++)
        list->vertex[i] += (uint32_t)l->own.first;
    for (uint64_t done = 0; done < longest; done += each) {
        uint64_t first = sg_min(done, count);
        sg_buffer own = {list->vertex + first, sg_min(each, count - first) * sizeof(uint32_t), 0,
                         false};
        SG_TRY(sg_team_share(&l->team, &own, &l->heard, error));
        loop all = {l, l->heard.data, l->heard.size / sizeof(uint32_t), visit, found};
        /* No waiter may join a list that another thread has just woken for good. */
        if (visit == wake_waiters)
            visit_all((loop){l, all.vertices, all.count, note_covered, NULL});
        visit_all(all);
    }
    return SG_OK;
}

/* Collective. A run may have been saved between any two stages. It goes on as if the vertices that
 * have the present value had all got it at the latest of them. */
static sg_status recall_values(sg_labelling *l, sg_error *error)
{
    uint64_t smaller = 0, present = 0, stages = 0;
    for (uint32_t place = 0; place < l->own.end - l->own.first; place++)
        if (l->value[place] < l->at.value) {
            l->newly_covered.vertex[smaller++] = place;
        } else if (l->value[place] == l->at.value) {
            l->newly_valued.vertex[present++] = place;
            stages = sg_max(stages, l->stage[place] + 1);
        }
    l->next_stage = (uint32_t)sg_team_max(&l->team, stages);
    l->newly_covered.count = smaller;
    l->newly_valued.count = present;
    l->has_sets = true;
    return announce(l, &l->newly_covered, note_valued, NULL, error);
}

/* Collective. Only the candidates that this value has covered can have a higher one. */
static void end_value(sg_labelling *l)
{
    uint32_t *places = l->candidates.vertex;
    uint64_t count = l->candidates.count, kept = 0;
    if (count < l->buckets / 16)
        visit_all((loop){l, places, count, stop_waiting, NULL});
    else
        memset((void *)l->first_waiter, 0xff, l->buckets * sizeof *l->first_waiter);
    for (uint64_t i = 0; i < count; i++) {
        places[kept] = places[i];
        kept += has(l->covered, l->own.first + places[i]);
    }
    memset((void *)l->covered, 0, sg_words_for(l->graph->vertices) * sizeof *l->covered);
    l->work += l->at.candidates + l->graph->vertices / 512;
    l->candidates.count = kept;
    l->at.candidates = sg_team_sum(&l->team, kept);
    l->at.value++;
    l->next_stage = 0;
    l->has_waiters = false;
}

sg_status sg_label_stage(sg_labelling *l, sg_error *error)
{
    if (!l->has_sets)
        SG_TRY(recall_values(l, error));
    SG_TRY(announce(l, &l->newly_valued, cover_tails, &l->newly_covered, error));
    SG_TRY(announce(l, &l->newly_covered, wake_waiters, &l->newly_valued, error));
    if (!l->has_waiters)
        visit_all(
            (loop){l, l->candidates.vertex, l->candidates.count, begin_looking, &l->newly_valued});
    l->has_waiters = true;
    l->next_stage++;
    if (!sg_team_any(&l->team, l->newly_valued.count))
        end_value(l);
    return SG_OK;
}
