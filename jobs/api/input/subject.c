#include "jobs/api/input/subject.h"

#include "engine/base/number.h"
#include "engine/game/spaces.h"
#include "engine/store/hdf.h"
#include "engine/store/result.h"
#include "engine/table/local.h"
#include "engine/table/partitioned.h"
#include "games/callback.h"
#include "games/catalogue.h"
#include "games/scripted.h"
#include "jobs/api/compute/compute.h"
#include "jobs/api/compute/memory.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/graph_input.h"
#include "jobs/api/input/request.h"

#include <string.h>
#include <unistd.h>

static bool ends_with(const char *text, const char *ending)
{
    size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

bool sg_names_a_file(const char *operand)
{
    const sg_family *family;
    if (ends_with(operand, ".h5"))
        return true;
    return sg_script_path_length(operand) != strlen(operand) &&
           sg_catalogue_find(operand, &family, &(sg_error){0}) != SG_OK &&
           access(operand, F_OK) == 0;
}

/* Tables of positions have one of the roles of a game's values first. */
static bool holds_positions(const sg_result *file)
{
    return file->game && file->layout.columns > 0 && file->layout.column[0].role < SG_DEPTH &&
           !strchr(file->layout.column[0].name, '/');
}

bool sg_subject_lacks_rules(const sg_subject *subject)
{
    return subject->file && sg_uses_callbacks(subject->file->game, subject->file->script);
}

/* Answers game.exists from the file's /exists, once that has been read. */
typedef struct {
    sg_callbacks callbacks; /* first, so that they find the rest */
    const sg_space *space;
    int64_t *bits;
} stand_in;

static int64_t recall_existence(sg_callbacks *callbacks, sg_turn *turn)
{
    const stand_in *stored = (const stand_in *)callbacks;
    int64_t position[SG_MAX_COORDINATES] = {0}; /* any pass is spent */
    memcpy(position, turn->position, (size_t)turn->declared->dimensions * sizeof *position);
    uint64_t index = stored->bits ? stored->space->rank(stored->space, position) : SG_OUTSIDE;
    return index == SG_OUTSIDE || ((uint64_t)stored->bits[index / 64] >> index % 64 & 1);
}

static sg_status reopen_game(sg_subject *subject, sg_callbacks *callbacks, sg_arena *arena,
                             sg_error *error)
{
    sg_game *game;
    sg_game_input input = {.script = subject->file->script, .callbacks = callbacks};
    SG_NEW(arena, game, 1, error);
    SG_TRY(sg_result_graph(subject->file, arena, &input.graph, error));
    /* The table of a series of games is that of one of them. */
    const char *member = json_string_value(sg_result_stated(subject->file, "table"));
    SG_TRY(sg_game_open(member ? member : subject->file->game, &input, arena, game, error));
    subject->game = subject->request.game = game;
    return SG_OK;
}

static sg_bounds bounds_of(const sg_game *game, const sg_shape *box)
{
    sg_bounds bounds = {.count =
                            box->axes - (game->dimensions - sg_game_leading_coordinates(game))};
    for (int i = 0; i < bounds.count; i++)
        bounds.to[i] = (int64_t)box->extent[i] - 1;
    return bounds;
}

static sg_status recall_space(sg_subject *subject, sg_arena *arena, sg_error *error)
{
    int64_t *list;
    int dimensions = subject->game->dimensions;
    uint64_t count = sg_shape_cells(&subject->file->layout.column[0].shape);
    SG_TRY(sg_result_matrix(subject->file, "positions",
                            (sg_shape){2, {count, (uint64_t)dimensions}}, arena, &list, error));
    return sg_space_listed(&subject->space, list, count, dimensions, arena, error);
}

static sg_status lay_out_stored(sg_subject *subject, sg_arena *arena, sg_error *error)
{
    const sg_layout *layout = &subject->file->layout;
    sg_bounds *bounds = &subject->request.bounds;
    /* The bound of `period` is that of its search; it stores only the heaps that it needed. */
    if (sg_result_stated(subject->file, "computed"))
        *bounds = bounds_of(subject->game, &layout->column[0].shape);
    SG_TRY(sg_subject_lacks_rules(subject) && subject->game->domain.kind == SG_REACHABLE
               ? recall_space(subject, arena, error)
               : sg_game_lay_out(subject->game, bounds, arena, &subject->space, error));

    const sg_shape *expected = &subject->space.shape;
    bool fits = sg_values_fit(subject->game, layout->column[0].role);
    for (const sg_column *c = layout->column; c < layout->column + layout->columns; c++)
        fits = fits && c->shape.axes == expected->axes &&
               memcmp(c->shape.extent, expected->extent,
                      (size_t)expected->axes * sizeof *expected->extent) == 0;
    return fits ? SG_OK
                : sg_fail(error, SG_DAMAGED, "%.200s is damaged: its table is not one of %.200s",
                          subject->file->file->name, subject->game->canonical);
}

sg_status sg_subject_of_file(sg_subject *subject, const sg_result *file, sg_arena *arena,
                             sg_error *error)
{
    *subject = (sg_subject){.file = file, .request = file->request, .reader = &file->reader};
    if (!holds_positions(file))
        return SG_OK;
    stand_in *stored;
    SG_NEW(arena, stored, 1, error);
    *stored = (stand_in){{recall_existence, .lack_rules = true}, .space = &subject->space};
    SG_TRY(reopen_game(subject, &stored->callbacks, arena, error));
    SG_TRY(lay_out_stored(subject, arena, error));
    if (!sg_subject_lacks_rules(subject) || !subject->game->domain.exists)
        return SG_OK;
    return sg_result_matrix(file, "exists",
                            (sg_shape){2, {sg_divide_up(subject->space.count, 64), 1}}, arena,
                            &stored->bits, error);
}

sg_status sg_call_refuse_rules(const sg_call *call, const char *reason, sg_error *error)
{
    const sprague_parameter *const lists[] = {sg_graph_parameters, sg_modifier_parameters};
    for (size_t i = 0; i < SG_COUNT_OF(lists); i++)
        for (const sprague_parameter *p = lists[i]; p->name; p++)
            if (sg_call_text(call, p->name))
                return sg_fail(error, SG_BAD_INPUT, "%s; drop --%s", reason, p->name);
    return SG_OK;
}

static sg_status open_file(sg_subject *subject, sg_call *call, const char *path, sg_error *error)
{
    sg_result *file;
    SG_NEW(&call->arena, file, 1, error);
    SG_TRY(sg_result_open(file, path, &call->team, &call->arena, error));
    if (sg_result_is_from(file, "quotient"))
        return sg_fail(error, SG_BAD_INPUT,
                       "%.300s holds a misère quotient, which only info, verify and query --misere "
                       "take",
                       path);
    json_object_set_new(call->result, "game", file->game ? json_string(file->game) : json_null());
    SG_TRY(sg_subject_of_file(subject, file, &call->arena, error));
    subject->request.kernel = call->kernel;
    if (subject->game && subject->game->graph)
        sg_call_report_graph(call, subject->game->graph);
    return SG_OK;
}

sg_status sg_subject_open_file(sg_subject *subject, sg_call *call, const char *path,
                               sg_error *error)
{
    SG_TRY(sg_input_require(call, path, error));
    SG_TRY(sg_team_agree(&call->team, open_file(subject, call, path, error), error));
    return sg_result_agree(subject->file, &call->team, error);
}

sg_status sg_subject_open(sg_subject *subject, sg_call *call, const char *operand, sg_error *error)
{
    if (sg_team_any(&call->team, sg_names_a_file(operand) || sg_input_is_awaited(call, operand))) {
        SG_TRY(sg_call_refuse_rules(call, "a result file brings its own game", error));
        if (sg_call_text(call, "dry-run"))
            return sg_fail(error, SG_BAD_INPUT, "a result file is solved already; drop --dry-run");
        return sg_subject_open_file(subject, call, operand, error);
    }
    *subject = (sg_subject){0};
    SG_TRY(sg_call_games(call, operand, &subject->game, NULL, error));
    return sg_call_request(call, subject->game, &subject->request, error);
}

static uint64_t table_bytes(const sg_plan *plan)
{
    return sg_size_mul(plan->space.count, (uint64_t)plan->layout.columns * sizeof(uint32_t));
}

static uint64_t own_table_bytes(const sg_subject *subject, const sg_call *call)
{
    uint64_t whole = table_bytes(subject->plan);
    return subject->is_partitioned ? sg_partitioned_table_bytes(whole, call->team.ranks) : whole;
}

/* Collective. The table is divided before the solver's state is, since that slows it less. */
static void divide_memory(sg_subject *subject, const sg_call *call)
{
    const sg_team *team = &call->team;
    sg_plan *plan = subject->plan;
    if (team->ranks == 1)
        return;
    uint64_t whole = table_bytes(plan), memory = plan->request.memory;
    subject->is_partitioned =
        !subject->stays_whole && (team->always_partitions || whole > call->memory / 2 ||
                                  whole > sg_memory_left(call, plan) / 2);
    plan->request.memory = sg_max(memory - sg_min(own_table_bytes(subject, call), memory), 1);
    plan->solver->plan(plan, team);
}

sg_status sg_subject_plan(sg_subject *subject, sg_call *call, sg_error *error)
{
    subject->request.memory = sg_memory_spare(call);
    SG_NEW_AGREED(&call->team, &call->arena, subject->plan, 1, error);
    sg_plan *plan = subject->plan;
    sg_status status = sg_plan_request(&subject->request, &call->team, &call->arena, plan, error);
    SG_TRY(sg_team_agree(&call->team, status, error));
    call->plan = plan;
    divide_memory(subject, call);
    uint64_t bytes = own_table_bytes(subject, call);
    call->held_bytes = sg_size_add(call->held_bytes, bytes);
    if (sg_call_text(call, "dry-run")) /* the table may take half of the memory at most */
        call->held_bytes = sg_max(call->held_bytes, sg_size_mul(bytes, 2));
    uint64_t times = sg_call_text(call, "dry-run") ? 2 : 1;
    call->divisible.own = subject->stays_whole ? 0 : sg_size_mul(bytes, times);
    call->divisible.whole = subject->stays_whole ? 0 : sg_size_mul(table_bytes(plan), times);
    return SG_OK;
}

bool sg_subject_fits(const sg_subject *subject, const sg_call *call)
{
    return own_table_bytes(subject, call) <= call->memory / 2 &&
           sg_memory_check(call, subject->plan, &(sg_error){0}) == SG_OK;
}

static sg_status open_table(sg_subject *subject, sg_call *call, const sg_sink **sink,
                            sg_error *error)
{
    const sg_layout *layout = &subject->plan->layout;
    uint64_t bytes = own_table_bytes(subject, call);
    if (bytes > call->memory / 2)
        return sg_fail(error, SG_NO_MEMORY,
                       "the table would take %s%s, over half of the memory; ask for less, %sor "
                       "store it with 'sprague solve ... -o FILE.h5' and give that file",
                       sg_size_text(bytes).text, subject->is_partitioned ? " on each rank" : "",
                       subject->stays_whole ? "" : "use more ranks, ");
    if (subject->is_partitioned)
        return sg_partitioned_table_open(layout, &call->team, &call->arena, sink, &subject->reader,
                                         error);
    sg_local_table *table;
    SG_NEW(&call->arena, table, 1, error);
    *sink = &table->sink;
    subject->reader = &table->reader;
    return sg_local_table_open(table, layout, &call->team, &call->arena, error);
}

sg_status sg_subject_solve(sg_subject *subject, sg_call *call, sg_error *error)
{
    if (!subject->plan)
        SG_TRY(sg_subject_plan(subject, call, error));
    const sg_plan *plan = subject->plan;
    const sg_sink *sink = NULL;
    SG_TRY(sg_team_agree(&call->team, open_table(subject, call, &sink, error), error));
    subject->plan = NULL;
    subject->space = plan->space;
    return sg_compute(call, plan, sink, NULL, error);
}

sg_period sg_stated_period(const sg_result *file)
{
    const char *status;
    json_int_t length, start, saltus;
    json_t *result = json_object_get(file->record, "result");
    if (json_unpack(result, "{ss sI sI sI}", "status", &status, "period", &length, "preperiod",
                    &start, "saltus", &saltus) != 0)
        return (sg_period){0};
    bool proved = strcmp(status, sg_period_status_name(SG_PERIOD_PROVED)) == 0;
    return (sg_period){.status = proved ? SG_PERIOD_PROVED : SG_PERIOD_OBSERVED,
                       .period = (uint64_t)length,
                       .preperiod = (uint64_t)start,
                       .saltus = (uint64_t)saltus,
                       .theorem = sg_json_text_at(result, "theorem")};
}

sg_status sg_stored_period(const sg_subject *subject, sg_period *period, sg_error *error)
{
    bool has_one_heap = subject->game && subject->game->dimensions == 1;
    *period = has_one_heap ? sg_stated_period(subject->file) : (sg_period){0};
    if (period->status == SG_PERIOD_NONE)
        return SG_OK;
    period->computed = subject->space.count;
    if (period->period == 0 || period->saltus > INT64_MAX ||
        sg_size_add(period->preperiod, period->period) > period->computed)
        return sg_fail(error, SG_DAMAGED, "the period that the file states does not fit its table");
    return SG_OK;
}
