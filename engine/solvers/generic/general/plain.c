/* A game that ends is solved in one pass, each position after its options. Where play can loop,
 * pass d decides the positions of depth d, and those that no pass decides are draws. */
#include "engine/base/sort.h"
#include "engine/game/values/evaluator.h"
#include "engine/solvers/generic/general/entries.h"
#include "engine/solvers/generic/general/general.h"

#define NONE UINT32_MAX

typedef struct {
    uint64_t level, index;
} place;

typedef struct {
    const sg_plan *plan;
    const sg_game *game;
    const sg_space *space;
    sg_evaluator *evaluator;
    place *order;    /* ascending */
    uint64_t *level; /* by index */
    place current;
    uint32_t *value, *depth;
    struct {
        uint64_t pass, next, decided_in_pass, pushed;
    } at;
} plain;

static bool loops(const sg_game *game)
{
    return sg_values_of(game)->loops;
}

static bool has_levels(const sg_game *game)
{
    return game->domain.level && !loops(game);
}

static bool plan_plain(sg_plan *plan, const sg_team *team)
{
    (void)team;
    uint64_t each = 2 * sizeof(uint32_t) +
                    (has_levels(plan->request.game) ? sizeof(place) + sizeof(uint64_t) : 0);
    plan->bytes_per_rank = sg_size_mul(sg_space_region(&plan->space)->count, each);
    return true;
}

static sg_entry entry_at(const void *state, uint64_t index)
{
    const plain *p = state;
    uint64_t no_position = sg_values_of(p->game)->no_position;
    return (sg_entry){p->value[index] == NONE ? no_position : p->value[index],
                      p->depth[index] == NONE ? SG_ABSENT : p->depth[index]};
}

static sg_status look_up(void *context, const int64_t *position, sg_entry *entry, sg_error *error)
{
    const plain *p = context;
    uint64_t index = p->space->rank(p->space, position);
    if (index == SG_OUTSIDE || p->value[index] == NONE ||
        (!loops(p->game) && (p->level ? p->level[index] : index) >= p->current.level))
        return sg_refuse_option(p->game, p->space, position, error);
    *entry = entry_at(p, index);
    return SG_OK;
}

static int by_level(const void *left, const void *right, void *context)
{
    (void)context;
    const place *a = left, *b = right;
    return 2 * sg_compare(a->level, b->level) + sg_compare(a->index, b->index);
}

static sg_status open_plain(sg_run *run, sg_error *error)
{
    const sg_game *game = run->plan->request.game;
    const sg_space *space = sg_space_region(&run->plan->space);
    plain *p;
    SG_NEW(run->arena, p, 1, error);
    *p = (plain){.plan = run->plan, .game = game, .space = space};
    run->state = p;
    SG_NEW(run->arena, p->value, space->count, error);
    SG_NEW(run->arena, p->depth, space->count, error);
    if (has_levels(game)) {
        SG_NEW(run->arena, p->order, space->count, error);
        SG_NEW(run->arena, p->level, space->count, error);
    }
    for (uint64_t index = 0; index < space->count; index++) {
        SG_TRY(sg_tick(index, space->count, "positions to list", error));
        int64_t position[SG_MAX_COORDINATES];
        space->unrank(space, index, position);
        bool exists = sg_game_has(game, position);
        p->value[index] = exists ? 0 : NONE;
        p->depth[index] = NONE;
        if (p->order) {
            p->level[index] = exists ? game->domain.level(game, position) : 0;
            p->order[index] = (place){p->level[index], index};
        }
    }
    if (p->order)
        SG_TRY(sg_sort(p->order, space->count, sizeof *p->order, by_level, NULL, error));
    SG_TRY(sg_evaluator_open(game, look_up, p, run->arena, &p->evaluator, error));
    sg_evaluator_be_plain(p->evaluator);
    return SG_OK;
}

static sg_status solve_current(plain *p, sg_error *error)
{
    uint64_t index = p->current.index;
    if (p->value[index] != 0)
        return SG_OK;
    int64_t position[SG_MAX_COORDINATES];
    sg_entry entry;
    p->space->unrank(p->space, index, position);
    SG_TRY(sg_evaluate_position(p->evaluator, position, &entry, error));
    if (loops(p->game) && entry.depth > p->at.pass)
        return SG_OK;
    SG_TRY(sg_check_narrow(sg_max(entry.value, p->plan->request.depth ? entry.depth : 0), error));
    p->value[index] = (uint32_t)entry.value;
    p->depth[index] = (uint32_t)entry.depth;
    p->at.decided_in_pass++;
    return SG_OK;
}

/* No position has depth 0 in a game whose last move leaves none. */
static bool pass_remains(plain *p)
{
    if (p->at.next == p->space->count && loops(p->game) &&
        (p->at.decided_in_pass > 0 || p->at.pass == 0)) {
        p->at.pass++;
        p->at.next = p->at.decided_in_pass = 0;
    }
    return p->at.next < p->space->count;
}

static sg_status solve_some(plain *p, const sg_run *run, sg_error *error)
{
    for (uint64_t left = run->budget; left > 0 && pass_remains(p); left--, p->at.next++) {
        SG_TRY(sg_still_wanted(error));
        p->current = p->order ? p->order[p->at.next] : (place){p->at.next, p->at.next};
        SG_TRY(solve_current(p, error));
    }
    return SG_OK;
}

static sg_status step_plain(sg_run *run, sg_error *error)
{
    plain *p = run->state;
    sg_entries table = {p->plan, entry_at, p};
    sg_status status = pass_remains(p)
                           ? solve_some(p, run, error)
                           : sg_step_push(run, sg_entry_source, &table, &p->at.pushed, error);
    run->progress = loops(p->game) ? (sg_progress){p->at.pass, 0, "levels", false}
                                   : (sg_progress){p->at.next, p->space->count, "positions", false};
    run->progress.finished = p->at.pushed == p->plan->space.count;
    return status;
}

static void serialize_plain(void *state, sg_archive *archive)
{
    plain *p = state;
    sg_archive_common(archive, "plain/at", &p->at, sizeof p->at);
    sg_archive_common(archive, "plain/value", p->value, p->space->count * sizeof *p->value);
    sg_archive_common(archive, "plain/depth", p->depth, p->space->count * sizeof *p->depth);
}

const sg_solver sg_plain_solver = {"plain",    plan_plain,      open_plain,
                                   step_plain, serialize_plain, .first_budget = 64};
