/* A plain mex has a short path of its own. A visit only lists its option's index; the values are
 * then fetched in a tight loop, where their cache misses overlap. Each value met is stamped with a
 * number that is new for every position, so nothing is ever cleared. Depths and blocking go through
 * the evaluator. */
#include "engine/solvers/generic/general/worker.h"

#include "engine/base/bits.h"
#include "engine/game/values/evaluator.h"
#include "engine/solvers/generic/general/entries.h"

#include <string.h>

enum { LIST = 256, GROUP = 8 };

struct sg_worker {
    sg_options options; /* first, so that a visit finds its worker */
    sg_space space;     /* a copy, which saves a visit one load */
    uint64_t stride[SG_MAX_AXES];
    uint64_t listed, list[LIST + GROUP];
    uint64_t *stamps, stamp; /* by value plus 1; the first stands for an option without a value */
    bool has_option;
    sg_buffer room; /* of the stamps */
    const sg_known *known;
    sg_evaluator *evaluator;
};

/* All loads of a group come before its stores, whose addresses they might have to wait for. */
static inline __attribute__((always_inline)) void stamp_groups(const sg_worker *w, unsigned width)
{
    const void *codes = w->known->value.codes;
    uint64_t *stamps = w->stamps, stamp = w->stamp;
    for (const uint64_t *next = w->list, *end = next + w->listed; next < end; next += GROUP) {
        uint64_t code[GROUP];
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++)
            code[i] = sg_integer_at(codes, width, next[i]);
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++)
            stamps[code[i]] = stamp;
    }
}

static __attribute__((noinline)) void stamp_listed(sg_worker *w)
{
    for (uint64_t i = 0, *end = w->list + w->listed, any = w->list[0]; i < GROUP; i++)
        end[i] = any;
    if (w->known->value.width == 1)
        stamp_groups(w, 1);
    else if (w->known->value.width == 2)
        stamp_groups(w, 2);
    else
        stamp_groups(w, 4);
    w->has_option |= w->listed > 0;
    w->listed = 0;
}

static sg_status look_up(void *context, const int64_t *position, sg_entry *entry, sg_error *error)
{
    const sg_known *known = context;
    uint64_t index = known->space->rank(known->space, position);
    entry->value = index == SG_OUTSIDE ? SG_ABSENT : sg_narrow_at(&known->value, index);
    if (entry->value == SG_ABSENT)
        return sg_refuse_option(known->game, known->space, position, error);
    if (known->depth.codes)
        entry->depth = sg_narrow_at(&known->depth, index);
    return SG_OK;
}

/* Takes any option at once, a sum or a faulty one too. */
static __attribute__((noinline)) void visit_any(sg_options *options, const int64_t *parts,
                                                int count)
{
    sg_worker *w = (sg_worker *)options;
    sg_entry part;
    uint64_t sum = 0;
    for (int i = 0; i < count; i++, parts += w->space.dimensions) {
        if (options->status == SG_OK)
            options->status = look_up((void *)w->known, parts, &part, options->error);
        if (options->status != SG_OK)
            return;
        sum ^= part.value;
    }
    w->stamps[sum + 1] = w->stamp;
    w->has_option = true;
}

static inline __attribute__((always_inline)) uint64_t
rank_in_box(const sg_worker *w, const int64_t *position, int dimensions)
{
    uint64_t index = 0;
#pragma GCC unroll 8
    for (int i = 0; i < dimensions; i++) {
        if (__builtin_expect((uint64_t)position[i] >= w->space.shape.extent[i], 0))
            return SG_OUTSIDE;
        index += (uint64_t)position[i] * (i + 1 < dimensions ? w->stride[i] : 1);
    }
    return index;
}

/* In a box of that many dimensions, or with 0 in any space. */
#define VISITOR(box)                                                              \
    static void visit_##box(sg_options *options, const int64_t *parts, int count) \
    {                                                                             \
        sg_worker *w = (sg_worker *)options;                                      \
        uint64_t index = count != 1 ? SG_OUTSIDE                                  \
                         : (box)    ? rank_in_box(w, parts, box)                  \
                                    : w->space.rank(&w->space, parts);               \
        if (__builtin_expect(index == SG_OUTSIDE, 0)) {                           \
            visit_any(options, parts, count);                                     \
            return;                                                               \
        }                                                                         \
        w->list[w->listed] = index;                                               \
        if (++w->listed == LIST)                                                  \
            stamp_listed(w);                                                      \
    }
#define EVERY_BOX(BOX) BOX(0) BOX(1) BOX(2) BOX(3) BOX(4) BOX(5) BOX(6) BOX(7) BOX(8)
#define NAME(box) visit_##box,

EVERY_BOX(VISITOR)

static inline __attribute__((always_inline)) void
stamp_run(const sg_worker *w, unsigned width, uint64_t index, uint64_t stride, uint64_t count)
{
    const void *codes = w->known->value.codes;
    uint64_t *stamps = w->stamps, stamp = w->stamp;
    for (; count >= GROUP; count -= GROUP) {
        uint64_t code[GROUP];
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++, index += stride)
            code[i] = sg_integer_at(codes, width, index);
#pragma GCC unroll 8
        for (int i = 0; i < GROUP; i++)
            stamps[code[i]] = stamp;
    }
    for (; count > 0; count--, index += stride)
        stamps[sg_integer_at(codes, width, index)] = stamp;
}

/* A run whose ends are in a box lies in it, at evenly spaced indices. */
static bool visit_run(sg_options *options, const int64_t *first, const int64_t *step,
                      uint64_t count)
{
    sg_worker *w = (sg_worker *)options;
    uint64_t index = 0, stride = 0;
    for (int i = 0; i < w->space.dimensions; i++) {
        uint64_t last = (uint64_t)first[i] + (count - 1) * (uint64_t)step[i];
        if (sg_max((uint64_t)first[i], last) >= w->space.shape.extent[i])
            return false;
        index += (uint64_t)first[i] * w->stride[i];
        stride += (uint64_t)step[i] * w->stride[i];
    }
    if (w->known->value.width == 1)
        stamp_run(w, 1, index, stride, count);
    else if (w->known->value.width == 2)
        stamp_run(w, 2, index, stride, count);
    else
        stamp_run(w, 4, index, stride, count);
    w->has_option = true;
    return true;
}

sg_status sg_worker_open(const sg_known *known, sg_arena *arena, sg_worker **worker,
                         sg_error *error)
{
    static void (*const visitors[])(sg_options *, const int64_t *, int) = {EVERY_BOX(NAME)};
    const sg_game *game = known->game;
    size_t box = known->space->is_box ? (size_t)known->space->dimensions : 0;
    sg_worker *w;
    SG_NEW(arena, w, 1, error);
    *w = (sg_worker){.options.visit = visitors[box < SG_COUNT_OF(visitors) ? box : 0],
                     .space = *known->space,
                     .known = known};
    *worker = w;
    w->options.visit_run = visit_run;
    w->options.run_taker = box ? &w->options : NULL;
    for (uint64_t axis = box, stride = 1; axis-- > 0; stride *= w->space.shape.extent[axis])
        w->stride[axis] = stride;
    if (!sg_values_of(game)->is_grundy || known->depth.codes)
        return sg_evaluator_open(game, look_up, (void *)known, arena, &w->evaluator, error);
    SG_TRY(sg_buffers_own(arena, error, &w->room));
    return sg_game_open_scratch(game, arena, &w->options.scratch, error);
}

sg_status sg_worker_refresh(sg_worker *worker, sg_error *error)
{
    /* No XOR of values reaches the next power of two, so no mex exceeds it. The least size keeps
     * other threads' writes off these cache lines. */
    enum { LEAST_STAMPS = 255 };
    uint64_t stamps = sg_power_of_two_above(worker->known->value.largest | LEAST_STAMPS) + 2;
    uint64_t bytes = stamps * sizeof *worker->stamps;
    if (worker->evaluator || bytes <= worker->room.size)
        return SG_OK;
    sg_buffer_extend(&worker->room, bytes - worker->room.size);
    SG_TRY(sg_buffer_status(&worker->room, error));
    worker->stamps = memset(worker->room.data, 0, bytes);
    return SG_OK;
}

/* Some option has no value; a second listing says which. */
static void name_the_fault(sg_worker *w, const int64_t *position)
{
    sg_options quick = w->options;
    w->options = (sg_options){visit_any, quick.scratch, .error = quick.error};
    w->known->game->options(w->known->game, position, &w->options);
    if (w->options.status == SG_OK)
        w->options.status =
            sg_fail(quick.error, SG_BAD_INPUT, "its options change from one call to the next");
    w->options.visit = quick.visit;
}

sg_status sg_worker_solve(sg_worker *worker, const int64_t *position, sg_entry *entry,
                          sg_error *error)
{
    if (worker->evaluator)
        return sg_evaluate_position(worker->evaluator, position, entry, error);
    const sg_game *game = worker->known->game;
    worker->stamp++;
    worker->has_option = false;
    worker->options.status = SG_OK;
    worker->options.error = error;
    game->options(game, position, &worker->options);
    stamp_listed(worker);
    if (worker->stamps[0] == worker->stamp)
        name_the_fault(worker, position);
    SG_TRY(sg_blamed(worker->options.status, game, position, error));
    uint64_t mex = 0;
    while (worker->stamps[mex + 1] == worker->stamp)
        mex++;
    *entry = (sg_entry){worker->has_option ? mex : game->play.terminal_value, 0};
    return SG_OK;
}
