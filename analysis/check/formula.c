#include "analysis/check/formula.h"

#include "analysis/json.h"
#include "engine/game/values/values.h"

#include <stdatomic.h>
#include <string.h>

#define NOWHERE UINT64_MAX

typedef struct {
    uint64_t checked;
    /* The first position that is false or raises an error. */
    uint64_t index, value, depth;
    uint64_t status, outside;
    sg_error error;
} tally;

typedef struct {
    _Alignas(64) sg_formula_check *check;
    sg_scope scope;
    tally tally;
} lane;

struct sg_formula_check {
    sg_sink sink;
    const sg_claim *claim;
    const sg_team *team;
    lane *lanes;             /* one for each thread */
    _Atomic uint64_t cutoff; /* an index at fault; no later one needs looking at */
    tally total;
};

static void note_fault(lane *l, uint64_t index, sg_status status, const sg_error *error)
{
    if (index < l->tally.index)
        l->tally = (tally){l->tally.checked,
                           index,
                           l->scope.value,
                           l->scope.depth,
                           status,
                           l->scope.went_outside,
                           status == SG_OK ? (sg_error){0} : *error};
    uint64_t cutoff = l->check->cutoff;
    while (index < cutoff && !atomic_compare_exchange_weak(&l->check->cutoff, &cutoff, index))
        continue;
}

static sg_status check_run(void *context, const int64_t *first, const uint64_t *values,
                           uint64_t count, sg_error *error)
{
    lane *l = context;
    const sg_shape *shape = &l->check->claim->space->shape;
    uint64_t index = sg_shape_index(shape, first);
    int64_t cell[SG_MAX_AXES];
    memcpy(cell, first, (size_t)shape->axes * sizeof *cell);
    for (uint64_t i = 0; i < count && index + i < l->check->cutoff; i++, cell[shape->axes - 1]++) {
        sg_truth truth;
        sg_status status = sg_scope_try(&l->scope, cell, values[i], &truth, error);
        if (status != SG_OK || truth == SG_FALSE)
            note_fault(l, index + i, status, error);
        else
            l->tally.checked += truth == SG_TRUE;
    }
    return SG_OK;
}

static sg_status accept(void *state, const sg_block *block, int thread, sg_error *error)
{
    sg_formula_check *check = state;
    if (block->column != 0 ||
        sg_shape_index(&check->claim->space->shape, block->origin) > check->cutoff)
        return SG_OK;
    return (check->claim->p_only ? sg_block_sparse_runs
                                 : sg_block_runs)(block, check_run, &check->lanes[thread], error);
}

static sg_status merge(void *state, sg_error *error)
{
    (void)error;
    sg_formula_check *check = state;
    const sg_team *team = check->team;
    uint64_t checked = 0;
    check->total = check->lanes[0].tally;
    for (const lane *l = check->lanes; l < check->lanes + team->threads; l++) {
        checked += l->tally.checked;
        if (l->tally.index < check->total.index)
            check->total = l->tally;
    }
    uint64_t index = check->total.index;
    sg_team_reduce(team, SG_MIN, &index, 1);
    uint64_t owner = index == check->total.index ? (uint64_t)team->rank : NOWHERE;
    sg_team_reduce(team, SG_MIN, &owner, 1);
    sg_team_broadcast(team, (int)owner, &check->total, sizeof check->total);
    sg_team_reduce(team, SG_SUM, &checked, 1);
    check->total.checked = checked;
    return SG_OK;
}

static void serialize(void *state, sg_archive *archive)
{
    sg_formula_check *check = state;
    if (!archive->restoring)
        merge(check, NULL);
    sg_archive_common(archive, "claim/tally", &check->total, sizeof check->total);
    if (!archive->restoring)
        return;
    for (int i = 0; i < check->team->threads; i++) {
        check->lanes[i].tally = check->total;
        check->lanes[i].tally.checked *= i == 0 && check->team->rank == 0;
    }
    check->cutoff = check->total.index;
}

sg_status sg_formula_check_open(const sg_claim *claim, const sg_team *team, sg_arena *arena,
                                sg_formula_check **opened, sg_error *error)
{
    SG_NEW(arena, *opened, 1, error);
    sg_formula_check *check = *opened;
    check->sink = (sg_sink){accept, serialize, merge, false, check, NULL};
    check->claim = claim;
    check->team = team;
    check->cutoff = NOWHERE;
    SG_NEW(arena, check->lanes, (uint64_t)team->threads, error);
    for (int i = 0; i < team->threads; i++) {
        check->lanes[i].check = check;
        check->lanes[i].tally.index = NOWHERE;
        SG_TRY(sg_scope_open(&check->lanes[i].scope, claim, i, arena, error));
    }
    return SG_OK;
}

const sg_sink *sg_formula_check_sink(const sg_formula_check *check)
{
    return &check->sink;
}

bool sg_formula_check_went_outside(const sg_formula_check *check)
{
    return check->total.outside;
}

static json_t *position_json(const sg_game *game, const int64_t *position)
{
    if (!sg_game_prints_coordinates(game))
        return sg_json_position(game, position);
    json_t *coordinates = json_array();
    for (int i = 0; i < game->dimensions; i++)
        json_array_append_new(coordinates, json_integer(position[i]));
    return coordinates;
}

static json_t *counterexample(const sg_formula_check *check, const int64_t *position)
{
    const sg_claim *claim = check->claim;
    const tally *fault = &check->total;
    json_t *found = json_pack("{so ss}", "position", position_json(claim->game, position),
                              "outcome", sg_claim_outcome(claim, fault->value));
    const char *field = sg_values_of(claim->game)->field;
    if (field && claim->values->role != SG_P_POSITIONS)
        json_object_set_new(found, field, sg_json_number(claim->game, fault->value));
    if (sg_scope_uses_depth(&check->lanes[0].scope))
        json_object_set_new(found, "depth", sg_json_value(fault->depth));
    return found;
}

sg_status sg_formula_check_report(const sg_formula_check *check, sg_finding *finding,
                                  json_t *result, sg_error *error)
{
    const sg_claim *claim = check->claim;
    const tally *total = &check->total;
    if (total->index == NOWHERE) {
        *finding = total->checked > 0 ? SG_HOLDS : SG_UNDECIDED;
        sg_json_set_count(result, "checked", total->checked);
        json_object_set_new(result, "counterexample", json_null());
        return SG_OK;
    }
    int64_t position[SG_MAX_COORDINATES];
    claim->space->unrank(claim->space, total->index, position);
    if (total->status != SG_OK) {
        *error = total->error;
        sg_game_blame(claim->game, position, error);
        return (sg_status)total->status;
    }
    /* Threads run past a counterexample by varying amounts, so only its index can count those
     * before it, and only if none was passed over. */
    bool passes_over = claim->where || claim->p_only || claim->within || claim->game->domain.exists;
    *finding = SG_REFUTED;
    json_object_set_new(result, "checked",
                        passes_over ? json_null() : sg_json_count(total->index + 1));
    json_object_set_new(result, "counterexample", counterexample(check, position));
    return SG_OK;
}
