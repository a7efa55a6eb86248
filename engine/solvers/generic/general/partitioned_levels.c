/* Levels where each rank holds and solves only its own positions, and asks the others for the
 * entries of their options. */
#include "engine/solvers/generic/general/levels.h"

#define NO_FAULT UINT64_MAX

static bool has_levels(const sg_levels *s)
{
    return s->known.game->domain.level != NULL;
}

static uint64_t index_of_item(const sg_levels *s, uint64_t item)
{
    return sg_cyclic_index(&s->cyclic, s->cyclic.rank,
                           ((const uint64_t *)s->places.data)[s->batch + item]);
}

static void position_of_item(const void *context, uint64_t item, int64_t *position)
{
    const sg_levels *s = context;
    s->known.space->unrank(s->known.space, index_of_item(s, item), position);
}

static sg_status address(const void *context, const int64_t *position, uint64_t *place,
                         uint64_t *owner, sg_error *error)
{
    const sg_levels *s = context;
    const sg_cyclic cyclic = s->cyclic;
    uint64_t index = s->known.space->rank(s->known.space, position);
    if (index == SG_OUTSIDE)
        return sg_refuse_option(s->known.game, s->known.space, position, error);
    *place = sg_cyclic_place(&cyclic, index);
    *owner = sg_cyclic_owner(&cyclic, index);
    return SG_OK;
}

static void answer(const void *context, const void *questions, uint64_t count, void *answers)
{
    const sg_known known = ((const sg_levels *)context)->known;
    uint32_t *next = answers;
    for (const uint64_t *place = questions, *end = place + count; place < end; place++) {
        *next++ = (uint32_t)sg_narrow_at(&known.value, *place);
        if (known.depth.codes)
            *next++ = (uint32_t)sg_narrow_at(&known.depth, *place);
    }
}

static sg_status conclude(void *context, uint64_t item, int lane, sg_entry entry,
                          sg_unsolved unsolved, sg_error *error)
{
    (void)lane;
    sg_levels *s = context;
    if (unsolved.question) {
        const sg_space *space = s->known.space;
        int64_t position[SG_MAX_COORDINATES];
        space->unrank(space, sg_cyclic_index(&s->cyclic, unsolved.owner, *unsolved.question),
                      position);
        sg_status status = sg_refuse_option(s->known.game, space, position, error);
        position_of_item(s, item, position);
        return sg_blamed(status, s->known.game, position, error);
    }
    uint64_t *result = (uint64_t *)s->results.data + s->batch + item;
    SG_TRY(sg_levels_result(s, entry, result, error));
    return has_levels(s) ? SG_OK
                         : sg_levels_store(s, (uint64_t *)s->places.data + item, result, 1, error);
}

sg_status sg_partitioned_levels_open(sg_levels *s, sg_arena *arena, sg_error *error)
{
    sg_remote_terms terms = {s->known.game,
                             s,
                             position_of_item,
                             address,
                             answer,
                             conclude,
                             .question_words = 1,
                             .has_depths = s->plan->request.depth,
                             .is_in_order = !has_levels(s)};
    return sg_remote_open(&s->remote, terms, s->team, arena, error);
}

/* Collective. `status` is this rank's so far. A faulty position's order is its index plus 1. */
static sg_status solve_batch(sg_levels *s, sg_status status, sg_error *error)
{
    if (status != SG_OK) {
        sg_remote_solve(&s->remote, 0, &(sg_error){0});
        return status;
    }
    status = sg_remote_solve(&s->remote, sg_levels_in_hand(s) - s->batch, error);
    if (status != SG_OK && error->order > 0)
        error->order = index_of_item(s, error->order - 1) + 1;
    return status;
}

/* After a fault the level goes on until every rank has passed it, so that the first is named. */
static sg_status solve_by_level(sg_levels *s, uint64_t budget, sg_error *error)
{
    enum { LEVEL, FAULT, UNSPENT };
    uint64_t least[] = {sg_schedule_level(&s->schedule), NO_FAULT, budget};
    sg_team_reduce(s->team, SG_MIN, least, SG_COUNT_OF(least));
    sg_status status = SG_OK;
    bool has_passed = false;
    while (least[LEVEL] != SG_NO_LEVEL && (least[UNSPENT] > 0 || least[FAULT] != NO_FAULT)) {
        uint64_t level = least[LEVEL], most = s->remote.advisable;
        most = has_passed ? 0 : least[FAULT] == NO_FAULT ? sg_min(most, least[UNSPENT]) : most;
        if (status == SG_OK)
            status = sg_levels_take(s, level, most, error);
        status = solve_batch(s, status, error);
        uint64_t count = s->remote.count;
        has_passed |= status != SG_OK || (count > 0 && index_of_item(s, count - 1) >= least[FAULT]);
        least[LEVEL] = has_passed ? SG_NO_LEVEL : sg_schedule_level(&s->schedule);
        least[FAULT] = status == SG_OK ? NO_FAULT : error->order;
        least[UNSPENT] -= sg_min(count, least[UNSPENT]);
        sg_team_reduce(s->team, SG_MIN, least, SG_COUNT_OF(least));
        if (least[LEVEL] != level && least[FAULT] != NO_FAULT)
            break;
        if (least[LEVEL] != level)
            status = sg_levels_store_all(s, error);
    }
    return status;
}

/* Makes a batch of the next positions in a stretch of this rank's. */
static sg_status take_in_order(sg_levels *s, uint64_t most, sg_error *error)
{
    const sg_space *space = s->known.space;
    uint64_t end = sg_min((s->at.next | sg_low_bits(s->cyclic.shift)) + 1, space->count);
    int64_t position[SG_MAX_COORDINATES];
    for (end = sg_min(end, s->at.next + most); s->at.next < end; s->at.next++) {
        uint64_t place = sg_cyclic_place(&s->cyclic, s->at.next);
        space->unrank(space, s->at.next, position);
        if (sg_game_has(s->known.game, position))
            SG_TRY(sg_buffer_put(&s->places, &place, sizeof place, error));
    }
    return sg_buffer_pad(&s->results, s->places.size, error);
}

/* Each position may rest on the one before, so the ranks work in turn. */
static sg_status solve_in_order(sg_levels *s, uint64_t budget, sg_error *error)
{
    for (uint64_t stop = sg_min(s->at.next + budget, s->cyclic.count); s->at.next < stop;) {
        sg_status status = SG_OK;
        if (sg_cyclic_owner(&s->cyclic, s->at.next) == s->cyclic.rank)
            status = take_in_order(s, sg_min(s->remote.advisable, stop - s->at.next), error);
        status = solve_batch(s, status, error);
        s->places.size = s->results.size = 0;
        SG_TRY(sg_team_agree(s->team, status, error));
        s->at.next = sg_team_max(s->team, s->at.next);
    }
    return SG_OK;
}

sg_status sg_partitioned_levels_solve(sg_levels *s, uint64_t budget, sg_error *error)
{
    return (has_levels(s) ? solve_by_level : solve_in_order)(s, budget, error);
}

static uint64_t owner_of_cell(const sg_levels *s, uint64_t cell)
{
    return sg_cyclic_owner(&s->cyclic, sg_index_in_region(&s->plan->space, cell));
}

/* A step takes a stretch or more from every rank, so that all work. */
sg_status sg_partitioned_levels_push(sg_levels *s, const sg_run *run, const sg_entries *table,
                                     sg_error *error)
{
    enum { LEAST_CELLS = 1 << 23 };
    const sg_space *space = &s->plan->space;
    sg_team alone = sg_team_alone(s->team);
    uint64_t next = s->at.pushed, cells = sg_max(LEAST_CELLS, s->cyclic.ranks << s->cyclic.shift);
    uint64_t end = s->at.pushed =
        sg_min(next + (space->region ? LEAST_CELLS : cells), space->count);
    while (next < end) {
        uint64_t first = next, owner = owner_of_cell(s, first);
        next = space->region ? first + 1 : sg_min((first | sg_low_bits(s->cyclic.shift)) + 1, end);
        while (next < end && owner_of_cell(s, next) == owner)
            next++;
        if (owner == s->cyclic.rank)
            SG_TRY(
                sg_share_push((sg_share){&alone, run->sinks, &s->plan->layout, first, next - first},
                              sg_entry_source, table, error));
    }
    return SG_OK;
}
