#include "analysis/check/scope.h"

#include "engine/game/values/values.h"

#include <inttypes.h>
#include <string.h>

enum { G, P, OUTCOME, DEPTH, N, X, Y, Z, H, S, GRUNDY, IS_P, TESTS };

/* The value that a cell of the first column stands for. */
static uint64_t value_held(const sg_claim *claim, uint64_t cell)
{
    return claim->values->role == SG_P_POSITIONS ? cell != 1 : cell;
}

static bool is_p(const sg_claim *claim, const int64_t *position, uint64_t value)
{
    const sg_value_kind *kind = sg_values_of(claim->game);
    value = value_held(claim, value);
    return kind->has_p_positions ? value == 0 : kind->format->is_p(claim->game, position, value);
}

const char *sg_claim_outcome(const sg_claim *claim, uint64_t value)
{
    return sg_outcome_name(claim->game, value_held(claim, value));
}

/* Numbers that are not simply the coordinates, and strings, are the game's to read. */
static sg_status read_positions(sg_scope *scope, const sg_value *arguments, sg_error *error)
{
    const sg_game *game = scope->claim->game;
    scope->parts.size = 0;
    if (!arguments->text && arguments->length == (uint64_t)game->dimensions)
        return sg_buffer_put(&scope->parts, arguments->list, arguments->length * sizeof(int64_t),
                             error);
    scope->printed.size = 0;
    sg_buffer_print(&scope->printed, "%s", arguments->text ? arguments->text : "");
    for (uint64_t i = 0; i < arguments->length && !arguments->text; i++)
        sg_buffer_print(&scope->printed, "%s%" PRId64, i > 0 ? "," : "", arguments->list[i]);
    return sg_game_parse(game, sg_buffer_text(&scope->printed), &scope->parts, error);
}

static sg_status refuse_position(const sg_game *game, const int64_t *position, const char *why,
                                 sg_error *error)
{
    sg_error_set(error, "it looks up ");
    for (int i = 0; i < game->dimensions; i++) {
        sg_error before = *error;
        sg_error_set(error, "%.300s%s%" PRId64, before.text, i > 0 ? "," : "", position[i]);
    }
    sg_error before = *error;
    return sg_fail(error, SG_BAD_INPUT, "%.330s, which %s", before.text, why);
}

/* Gives the value as the table would hold it. */
static sg_status read_value(sg_scope *scope, const int64_t *position, uint64_t *value,
                            sg_error *error)
{
    const sg_claim *claim = scope->claim;
    int64_t cell[SG_MAX_AXES];
    bool beyond = claim->game->dimensions == 1 && position[0] >= 0;
    bool inside = sg_space_cell(claim->space, position, cell);
    if ((inside || (beyond && claim->period)) && !sg_game_has(claim->game, position))
        return refuse_position(claim->game, position, "is not a position of the game", error);
    if (inside)
        return claim->reader->read(claim->reader->state, 0, cell, scope->thread, value, error);
    if (!beyond || !claim->period) {
        scope->went_outside = beyond;
        return refuse_position(claim->game, position,
                               beyond
                                   ? "is outside the table, and no period is proved; leave such "
                                     "positions out with --where"
                                   : "is outside the table; leave such positions out with --where",
                               error);
    }
    *value = sg_selected_term(claim->heaps, claim->period, (uint64_t)position[0]);
    if (*value == SG_ABSENT)
        return refuse_position(claim->game, position, "has no value that fits in 63 bits", error);
    if (claim->values->role == SG_P_POSITIONS)
        *value = !*value;
    return SG_OK;
}

/* Text may stand for a sum of positions, whose Grundy value is the XOR of theirs. */
static sg_status look_up(sg_scope *scope, const sg_value *arguments, uint64_t *total,
                         sg_error *error)
{
    const sg_game *game = scope->claim->game;
    SG_TRY(read_positions(scope, arguments, error));
    const int64_t *parts = scope->parts.data;
    uint64_t size = (uint64_t)game->dimensions, count = scope->parts.size / sizeof *parts / size;
    if (count != 1 && (scope->claim->values->role != SG_GRUNDY || sg_why_no_sums(game)))
        return sg_fail(error, SG_BAD_INPUT,
                       "it looks up a sum, whose value the table does not give");
    *total = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t value = 0;
        SG_TRY(read_value(scope, parts + i * size, &value, error));
        *total ^= value;
    }
    return SG_OK;
}

static sg_status look_up_number(void *context, const sg_value *arguments, int64_t *result,
                                sg_error *error)
{
    sg_scope *scope = context;
    uint64_t value;
    SG_TRY(look_up(scope, arguments, &value, error));
    *result = (int64_t)(value - sg_values_of(scope->claim->game)->zero);
    return SG_OK;
}

static sg_status look_up_outcome(void *context, const sg_value *arguments, int64_t *result,
                                 sg_error *error)
{
    sg_scope *scope = context;
    uint64_t value;
    SG_TRY(look_up(scope, arguments, &value, error));
    *result = is_p(scope->claim, scope->parts.data, value);
    return SG_OK;
}

static sg_status test_value(void *context, const sg_value *arguments, int64_t *result,
                            sg_error *error)
{
    const struct sg_scope_test *test = context;
    uint64_t value;
    SG_TRY(look_up(test->scope, arguments, &value, error));
    *result = value == test->value;
    return SG_OK;
}

static const char *why_no_number(const sg_claim *claim)
{
    if (!sg_values_of(claim->game)->symbol)
        return "this game has no Grundy values; use P, is_p or outcome";
    return claim->values && claim->values->role == SG_P_POSITIONS
               ? "the table has only outcomes; use P or is_p, or solve without --outcomes"
               : NULL;
}

void sg_scope_list_names(sg_scope *scope, sg_name *names)
{
    const sg_claim *claim = scope->claim;
    int dimensions = claim->game->dimensions;
    bool one_heap = dimensions == 1 || !claim->space || claim->space->heaps == 1;
    bool lacks_depth = claim->reader && sg_layout_find(claim->reader->layout, SG_DEPTH) < 0;
    const sg_value_kind *kind = sg_values_of(claim->game);
    if (claim->values)
        kind->format->list_outcomes(claim->game, scope->outcomes);
    const char *too_few = "a position has fewer coordinates";
    const sg_name all[SG_SCOPE_NAMES] = {
        [G] = {kind->symbol ? kind->symbol : "G", .refusal = why_no_number(claim)},
        [P] = {"P", .type = SG_TYPE_BOOLEAN},
        [OUTCOME] = {"outcome", .type = SG_TYPE_STRING, .words = scope->outcomes},
        [DEPTH] = {"depth", .refusal = lacks_depth ? "the table was solved without --depth" : NULL,
                   .is_optional = true},
        [N] = {"n", .refusal = one_heap ? NULL : "there are several heaps; use x, y, z or h[i]"},
        [X] = {.name = "x"},
        [Y] = {"y", .refusal = dimensions < 2 ? too_few : NULL},
        [Z] = {"z", .refusal = dimensions < 3 ? too_few : NULL},
        [H] = {"h", .type = SG_TYPE_LIST},
        [S] = {"s", .type = SG_TYPE_STRING},
        [GRUNDY] = {kind->look_up ? kind->look_up : "grundy", SG_TYPE_INTEGER, look_up_number,
                    scope, .refusal = why_no_number(claim)},
        [IS_P] = {"is_p", SG_TYPE_BOOLEAN, look_up_outcome, .context = scope},
    };
    memcpy(names, all, sizeof all);
    for (int i = 0; i < SG_MAX_TESTS; i++) {
        const char *name = kind->tests[i].name;
        scope->tests[i] = (struct sg_scope_test){scope, kind->tests[i].value};
        names[TESTS + i] =
            (sg_name){name ? name : "", SG_TYPE_BOOLEAN, test_value, .context = &scope->tests[i]};
    }
}

static sg_status compile(sg_scope *scope, sg_script *script, const char *text,
                         sg_expression **expression, sg_error *error)
{
    sg_name names[SG_SCOPE_NAMES];
    if (!text)
        return SG_OK;
    sg_scope_list_names(scope, names);
    SG_TRY(sg_expression_compile(script, text, SG_TYPE_BOOLEAN, names, SG_SCOPE_NAMES, expression,
                                 error));
    for (int i = 0; i < SG_SCOPE_NAMES; i++)
        scope->used |= (unsigned)sg_expression_uses(*expression, i) << i;
    return SG_OK;
}

sg_status sg_scope_open(sg_scope *scope, const sg_claim *claim, int thread, sg_arena *arena,
                        sg_error *error)
{
    sg_script *script;
    *scope = (sg_scope){.claim = claim, .thread = thread};
    scope->names[H] =
        (sg_value){.list = scope->position, .length = (uint64_t)claim->game->dimensions};
    SG_TRY(sg_buffers_own(arena, error, &scope->written, &scope->printed, &scope->parts));
    SG_TRY(sg_script_open(arena, &script, error));
    SG_TRY(sg_prefixed(compile(scope, script, claim->where, &scope->where, error), error,
                       "--where: "));
    return sg_prefixed(compile(scope, script, claim->text, &scope->text, error), error,
                       "--claim: ");
}

bool sg_scope_uses_depth(const sg_scope *scope)
{
    return scope->used >> DEPTH & 1;
}

bool sg_scope_looks_up(const sg_scope *scope)
{
    return scope->used >> GRUNDY != 0;
}

static sg_status describe(sg_scope *scope, const int64_t *cell, sg_error *error)
{
    const sg_claim *claim = scope->claim;
    sg_value *names = scope->names;
    names[G].integer = (int64_t)(scope->value - sg_values_of(claim->game)->zero);
    names[N].integer = names[X].integer = scope->position[0];
    names[Y].integer = scope->position[1];
    names[Z].integer = scope->position[2];
    if (scope->used >> OUTCOME & 1) {
        const char *outcome = sg_claim_outcome(claim, scope->value);
        names[OUTCOME] = (sg_value){.text = outcome, .length = strlen(outcome)};
    }
    if (scope->used >> S & 1) {
        scope->written.size = 0;
        sg_buffer_print(&scope->written, "%s", "");
        sg_game_print(claim->game, scope->position, &scope->written);
        SG_TRY(sg_buffer_status(&scope->written, error));
        names[S] = (sg_value){.text = scope->written.data, .length = scope->written.size};
    }
    if (sg_scope_uses_depth(scope)) {
        SG_TRY(claim->reader->read(claim->reader->state,
                                   sg_layout_find(claim->reader->layout, SG_DEPTH), cell,
                                   scope->thread, &scope->depth, error));
        names[DEPTH] =
            (sg_value){.integer = (int64_t)scope->depth, .is_nil = scope->depth == SG_ABSENT};
    }
    return SG_OK;
}

sg_status sg_scope_try(sg_scope *scope, const int64_t *cell, uint64_t value, sg_truth *truth,
                       sg_error *error)
{
    const sg_claim *claim = scope->claim;
    *truth = SG_NOT_COVERED;
    if (value >= sg_values_of(claim->game)->no_position)
        return SG_OK;
    sg_space_position(claim->space, cell, scope->position);
    scope->names[P].integer = is_p(claim, scope->position, value);
    if ((claim->p_only && !scope->names[P].integer) || !sg_game_has(claim->game, scope->position) ||
        (claim->within && claim->within->rank(claim->within, scope->position) == SG_OUTSIDE))
        return SG_OK;
    scope->value = value;
    scope->went_outside = false;
    SG_TRY(describe(scope, cell, error));
    int64_t result = true;
    if (scope->where)
        SG_TRY(sg_prefixed(sg_expression_evaluate(scope->where, scope->names, &result, error),
                           error, "--where: "));
    if (!result)
        return SG_OK;
    if (scope->text)
        SG_TRY(sg_prefixed(sg_expression_evaluate(scope->text, scope->names, &result, error), error,
                           "--claim: "));
    *truth = result ? SG_TRUE : SG_FALSE;
    return SG_OK;
}
