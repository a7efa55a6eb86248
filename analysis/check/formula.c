#include "analysis/check/formula.h"

#include "analysis/json.h"
#include "engine/game/values/values.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define NOWHERE UINT64_MAX

typedef struct {
    uint64_t checked;
    /* The first position that is false or raises an error. */
    uint64_t index, value, depth;
    uint64_t status, outside;
    sg_error error;
} tally;

/* The index comes first, so that sg_ascending sorts these. */
typedef struct {
    uint64_t index, value, depth;
} failure;

/* A list of counterexamples goes past the first fault, and ends before the first error. */
enum { FIRST_FAULT, FIRST_ERROR, TALLIES };

typedef struct {
    _Alignas(64) sg_formula_check *check;
    sg_scope scope;
    tally tally[TALLIES];
    sg_buffer failures;
} lane;

struct sg_formula_check {
    sg_sink sink;
    const sg_claim *claim;
    const sg_team *team;
    lane *lanes;             /* one for each thread */
    _Atomic uint64_t cutoff; /* no index from this one on needs looking at */
    tally total[TALLIES];
    sg_buffer failures;
};

/* Sorts the failures, and keeps the first `wanted` of those before the index `end`. Returns the
 * index past which no other could be among them. */
static uint64_t keep_first(sg_buffer *failures, uint64_t wanted, uint64_t end)
{
    failure *list = failures->data;
    uint64_t count = failures->size / sizeof *list, kept = 0;
    if (count > 1)
        qsort(list, count, sizeof *list, sg_ascending);
    while (kept < sg_min(count, wanted) && list[kept].index < end)
        kept++;
    failures->size = kept * sizeof *list;
    return kept == wanted ? list[kept - 1].index : end;
}

static void note_fault(lane *l, uint64_t index, sg_status status, const sg_error *error)
{
    uint64_t wanted = l->check->claim->failures;
    for (tally *t = l->tally; t <= l->tally + (status == SG_OK ? FIRST_FAULT : FIRST_ERROR); t++)
        if (index < t->index)
            *t = (tally){t->checked,
                         index,
                         l->scope.value,
                         l->scope.depth,
                         status,
                         l->scope.went_outside,
                         status == SG_OK ? (sg_error){0} : *error};
    if (status == SG_OK && wanted > 0) {
        sg_buffer_append(&l->failures, &(failure){index, l->scope.value, l->scope.depth},
                         sizeof(failure));
        if (l->failures.size < 2 * wanted * sizeof(failure))
            return;
        index = keep_first(&l->failures, wanted, NOWHERE);
    }
    sg_atomic_lower(&l->check->cutoff, index);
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
            l->tally->checked += truth == SG_TRUE;
    }
    return l->failures.failed ? sg_buffer_status(&l->failures, error) : SG_OK;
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

static void merge_tally(sg_formula_check *check, int which)
{
    const sg_team *team = check->team;
    tally *total = &check->total[which];
    uint64_t checked = 0;
    *total = check->lanes[0].tally[which];
    for (const lane *l = check->lanes; l < check->lanes + team->threads; l++) {
        checked += l->tally[which].checked;
        if (l->tally[which].index < total->index)
            *total = l->tally[which];
    }
    uint64_t index = sg_team_min(team, total->index);
    uint64_t owner = sg_team_min(team, index == total->index ? (uint64_t)team->rank : NOWHERE);
    sg_team_broadcast(team, (int)owner, total, sizeof *total);
    total->checked = sg_team_sum(team, checked);
}

static sg_status merge(void *state, sg_error *error)
{
    sg_formula_check *check = state;
    uint64_t wanted = check->claim->failures;
    merge_tally(check, FIRST_FAULT);
    if (wanted == 0)
        return SG_OK;
    merge_tally(check, FIRST_ERROR);
    sg_buffer *own = &check->lanes[0].failures;
    for (lane *l = check->lanes + 1; l < check->lanes + check->team->threads; l++) {
        if (l->failures.size > 0)
            sg_buffer_append(own, l->failures.data, l->failures.size);
        l->failures.size = 0;
    }
    keep_first(own, wanted, NOWHERE);
    SG_TRY(sg_team_share(check->team, own, &check->failures, error));
    keep_first(&check->failures, wanted, check->total[FIRST_ERROR].index);
    return SG_OK;
}

static void serialize_failures(sg_formula_check *check, sg_archive *archive)
{
    sg_buffer *failures = archive->restoring ? &check->lanes[0].failures : &check->failures;
    sg_archive_common(archive, "claim/error", &check->total[FIRST_ERROR], sizeof(tally));
    sg_archive_sized(archive, "claim/failure-bytes", "claim/failures", failures);
    if (!archive->restoring)
        return;
    check->cutoff = keep_first(failures, check->claim->failures, check->total[FIRST_ERROR].index);
    if (check->team->rank != 0)
        failures->size = 0;
}

static void serialize(void *state, sg_archive *archive)
{
    sg_formula_check *check = state;
    if (!archive->restoring)
        SG_ARCHIVE_CALL(archive, merge, check);
    sg_archive_common(archive, "claim/tally", &check->total[FIRST_FAULT], sizeof(tally));
    if (check->claim->failures > 0)
        serialize_failures(check, archive);
    else if (archive->restoring)
        check->cutoff = check->total->index;
    for (int i = 0; archive->restoring && i < check->team->threads; i++) {
        memcpy(check->lanes[i].tally, check->total, sizeof check->total);
        check->lanes[i].tally->checked *= i == 0 && check->team->rank == 0;
    }
}

sg_status sg_formula_check_open(const sg_claim *claim, const sg_team *team, sg_arena *arena,
                                sg_formula_check **opened, sg_error *error)
{
    SG_NEW(arena, *opened, 1, error);
    sg_formula_check *check = *opened;
    check->sink = (sg_sink){accept, serialize, merge, .state = check};
    check->claim = claim;
    check->team = team;
    check->cutoff = NOWHERE;
    SG_TRY(sg_buffers_own(arena, error, &check->failures));
    SG_NEW(arena, check->lanes, (uint64_t)team->threads, error);
    for (int i = 0; i < team->threads; i++) {
        check->lanes[i].check = check;
        check->lanes[i].tally[FIRST_FAULT].index = check->lanes[i].tally[FIRST_ERROR].index =
            NOWHERE;
        SG_TRY(sg_buffers_own(arena, error, &check->lanes[i].failures));
        SG_TRY(sg_scope_open(&check->lanes[i].scope, claim, i, arena, error));
    }
    return SG_OK;
}

const sg_sink *sg_formula_check_sink(const sg_formula_check *check)
{
    return &check->sink;
}

/* The error that came before the list was full, or NULL. */
static const tally *interruption(const sg_formula_check *check)
{
    bool is_short = check->failures.size / sizeof(failure) < check->claim->failures;
    return is_short && check->total[FIRST_ERROR].index != NOWHERE ? &check->total[FIRST_ERROR]
                                                                  : NULL;
}

bool sg_formula_check_went_outside(const sg_formula_check *check)
{
    return (interruption(check) ? interruption(check) : check->total)->outside;
}

static sg_status blame(const sg_claim *claim, const tally *fault, sg_error *error)
{
    int64_t position[SG_MAX_COORDINATES];
    claim->space->unrank(claim->space, fault->index, position);
    *error = fault->error;
    return sg_blamed((sg_status)fault->status, claim->game, position, error);
}

sg_status sg_formula_check_interruption(const sg_formula_check *check, sg_error *error)
{
    return interruption(check) ? blame(check->claim, interruption(check), error) : SG_OK;
}

static json_t *position_json(const sg_game *game, const int64_t *position)
{
    return sg_game_prints_coordinates(game) ? sg_json_integers(position, game->dimensions)
                                            : sg_json_position(game, position);
}

static json_t *counterexample(const sg_formula_check *check, const failure *fault)
{
    const sg_claim *claim = check->claim;
    int64_t position[SG_MAX_COORDINATES];
    claim->space->unrank(claim->space, fault->index, position);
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
    const tally *total = check->total;
    if (total->index == NOWHERE) {
        *finding = total->checked > 0 ? SG_HOLDS : SG_UNDECIDED;
        sg_json_set_count(result, "checked", total->checked);
        sg_report_counterexamples(json_array(), claim->failures, result);
        return SG_OK;
    }
    if (total->status != SG_OK)
        return blame(claim, total, error);
    /* Threads run past a counterexample by varying amounts, so only its index can count those
     * before it, and only if none was passed over. */
    bool passes_over = claim->where || claim->p_only || claim->within || claim->game->domain.exists;
    *finding = SG_REFUTED;
    json_object_set_new(result, "checked",
                        passes_over ? json_null() : sg_json_count(total->index + 1));
    json_t *found = json_array();
    json_array_append_new(
        found, counterexample(check, &(failure){total->index, total->value, total->depth}));
    for (uint64_t i = 1; i < check->failures.size / sizeof(failure); i++)
        json_array_append_new(found,
                              counterexample(check, (const failure *)check->failures.data + i));
    sg_report_counterexamples(found, claim->failures, result);
    return SG_OK;
}
