#include "analysis/sweep/measure.h"

#include "analysis/answer.h"
#include "engine/game/placement.h"
#include "engine/game/values/values.h"
#include "engine/solvers/driver.h"
#include "engine/solvers/period_search.h"
#include "engine/table/totals.h"

#include <string.h>

/* A game's own default bound suits a single search, and would let one game stall a sweep. Where
 * it depends on the game's cost, the first game says nothing of the others. */
enum { LARGEST_DEFAULT_BOUND = 100000000, CAUTIOUS_BOUND = 100000 };

static sg_status plan_first_period(sg_request *request, const char **codes, uint64_t *bound,
                                   sg_error *error)
{
    const sg_game *game = request->game;
    const sg_value_format *format = sg_values_of(game)->format;
    if (game->domain.kind == SG_ON_GRAPH)
        return sg_fail(error, SG_BAD_INPUT,
                       "a game on a graph has no period; add --measure grundy, outcome or "
                       "p_positions");
    if (format->outcome_sets)
        memcpy((void *)codes, (const void *)format->outcome_sets, SG_MAX_CODES * sizeof *codes);
    SG_TRY(sg_request_settle_outcomes(request, error));
    request->outcomes |= format->column(game, false).role == SG_P_POSITIONS;
    if (game->period.choose_bound && request->bounds.count == 0)
        request->bounds = (sg_bounds){1, {CAUTIOUS_BOUND}};
    sg_team solo = sg_team_solo();
    sg_plan search;
    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_period_plan(request, &solo, &arena, &(sg_period){0}, &search, error));
    *bound = (uint64_t)search.request.bounds.to[0];
    return SG_OK;
}

static sg_status prepare_period(sg_request *request, const char **codes, sg_error *error)
{
    if (request->bounds.count > 1)
        return sg_fail(error, SG_BAD_INPUT, "a sweep of periods takes one number for --to");
    uint64_t own = LARGEST_DEFAULT_BOUND;
    if (request->game)
        SG_TRY(plan_first_period(request, codes, &own, error));
    if (request->bounds.count == 0)
        request->bounds = (sg_bounds){1, {(int64_t)sg_min(own, LARGEST_DEFAULT_BOUND)}};
    return SG_OK;
}

static sg_status take_period(const sg_request *request, sg_results *results, sg_error *error)
{
    sg_period found;
    SG_TRY(sg_period_find(request, &found, error));
    *results = (sg_results){{found.period, found.preperiod, found.saltus}, found.status};
    if (sg_values_of(request->game)->format->outcome_sets) {
        results->value[SG_CLASS_RESULT] = found.codes - 1;
        found.status =
            found.codes ? found.status : SG_PERIOD_NONE; /* no heap in it is a position */
    }
    if (found.status == SG_PERIOD_NONE)
        *results = (sg_results){{SG_ABSENT, SG_ABSENT, SG_ABSENT}, SG_PERIOD_NONE};
    return SG_OK;
}

/* A game's table, solved and summed up. */
typedef struct {
    sg_role role;
    sg_tally tally;
    uint64_t start; /* the value there, if it was wanted */
} solution;

/* A game without a start is taken from the far corner of its table, if that is a box of heaps or
 * of masks. */
static sg_status find_start(const sg_plan *plan, int64_t *cell, sg_error *error)
{
    const sg_game *game = plan->request.game;
    if (game->domain.start && sg_space_cell(&plan->space, game->domain.start, cell))
        return SG_OK;
    if (game->domain.start || !plan->space.is_box || game->domain.kind == SG_STATES ||
        game->domain.kind == SG_ON_GRAPH)
        return sg_fail(error, SG_BAD_INPUT, "%.200s has no starting position in its table; try %s",
                       game->canonical,
                       !sg_values_of(game)->has_p_positions ? "'sprague query'"
                                                            : "--measure p_positions");
    sg_shape_cell(&plan->space.shape, plan->space.count - 1, cell);
    sg_game_set_outset(game, cell);
    return SG_OK;
}

/* For a game whose players choose the start. */
static sg_status take_placement(const sg_request *request, sg_results *results, sg_error *error)
{
    sg_answer answer;
    SG_TRY(sg_answer_alone(request, &answer, error));
    results->value[0] = answer.value;
    if (sg_game_placement(request->game)->series)
        results->value[1] = answer.length;
    return SG_OK;
}

static sg_status solve(const sg_request *request, bool wants_start, solution *solved,
                       sg_error *error)
{
    sg_team solo = sg_team_solo();
    sg_plan plan;
    sg_totals totals;
    int64_t cell[SG_MAX_AXES];
    SG_SCOPED_ARENA arena = {0};
    if (request->outcomes && !sg_values_of(request->game)->has_p_positions)
        return sg_fail(error, SG_BAD_INPUT,
                       "this game allows draws, and the sweep's first does not; sweep them apart");
    SG_TRY(sg_plan_request(request, &solo, &arena, &plan, error));
    if (wants_start)
        SG_TRY(find_start(&plan, cell, error));
    SG_TRY(sg_totals_open(&totals, &plan.layout, wants_start ? cell : NULL, &solo, &arena, error));
    SG_TRY(sg_drive(&plan, &solo, &totals.sink, NULL, NULL, error));
    *solved = (solution){plan.layout.column[0].role, totals.sums.tally[0], totals.sums.watched[0]};
    if (solved->start == SG_ABSENT)
        return sg_fail(error, SG_BAD_INPUT, "the far corner of the table is not a position");
    return SG_OK;
}

static sg_status prepare_grundy(sg_request *request, const char **codes, sg_error *error)
{
    (void)codes;
    if (request->outcomes)
        return sg_fail(error, SG_BAD_INPUT, "--outcomes finds no Grundy values; drop it");
    if (request->game && !sg_values_of(request->game)->is_grundy)
        return sg_fail(error, SG_BAD_INPUT, "%.200s has no Grundy values; try --measure outcome",
                       request->game->canonical);
    return SG_OK;
}

/* The Grundy value or the score of the start. */
static sg_status take_number(const sg_request *request, sg_results *results, sg_error *error)
{
    solution solved;
    SG_TRY(solve(request, true, &solved, error));
    if (solved.role != SG_GRUNDY && solved.role != SG_SCORE)
        return sg_fail(error, SG_BAD_INPUT, "this game has no Grundy values");
    results->value[0] = solved.start;
    return SG_OK;
}

static sg_status prepare_score(sg_request *request, const char **codes, sg_error *error)
{
    (void)codes;
    if (request->game && sg_values_of(request->game)->zero == 0)
        return sg_fail(error, SG_BAD_INPUT, "%.200s has no scores; try --measure outcome",
                       request->game->canonical);
    return request->game ? sg_request_settle_outcomes(request, error) : SG_OK;
}

/* The place of a value's outcome among those that its kind lists. */
static uint64_t code_of_outcome(const sg_game *game, uint64_t value)
{
    const char *names[SG_MAX_OUTCOMES] = {0};
    uint64_t code = 0;
    sg_values_of(game)->format->list_outcomes(game, names);
    while (code + 1 < SG_MAX_OUTCOMES && strcmp(names[code], sg_outcome_name(game, value)) != 0)
        code++;
    return code;
}

static sg_status prepare_outcome(sg_request *request, const char **codes, sg_error *error)
{
    sg_team solo = sg_team_solo();
    sg_plan plan;
    SG_SCOPED_ARENA arena = {0};
    request->outcomes = !request->game || sg_values_of(request->game)->has_p_positions;
    codes[0] = "P";
    codes[1] = "N";
    if (request->outcomes)
        return SG_OK;
    SG_TRY(sg_plan_request(request, &solo, &arena, &plan, error));
    for (uint64_t code = 0;
         code < sg_min(sg_values_of(request->game)->no_position, SG_MAX_OUTCOMES); code++)
        codes[code] = plan.layout.column[0].codes[code];
    if (!codes[0])
        sg_values_of(request->game)->format->list_outcomes(request->game, codes);
    return SG_OK;
}

static sg_status take_outcome(const sg_request *request, sg_results *results, sg_error *error)
{
    if (sg_game_placement(request->game))
        return take_placement(request, results, error);
    if (!request->outcomes && sg_values_of(request->game)->has_p_positions)
        return sg_fail(
            error, SG_BAD_INPUT,
            "the sweep's first game allows draws, and this one does not; sweep them apart");
    solution solved;
    SG_TRY(solve(request, true, &solved, error));
    if (solved.start == sg_values_of(request->game)->no_position)
        return sg_fail(error, SG_BAD_INPUT, "the far corner of the table is not a position");
    if (!request->outcomes && solved.role != SG_OUTCOME)
        solved.start = code_of_outcome(request->game, solved.start);
    bool first_player_wins = (solved.start == 0) == (solved.role == SG_P_POSITIONS);
    results->value[0] = request->outcomes ? first_player_wins : solved.start;
    return SG_OK;
}

static sg_status prepare_count(sg_request *request, const char **codes, sg_error *error)
{
    (void)codes;
    request->outcomes = true;
    if (request->game && !sg_values_of(request->game)->has_p_positions)
        return sg_fail(error, SG_BAD_INPUT,
                       "P-positions are counted where the outcomes are P and N alone, which is not "
                       "so in %.200s; try --measure outcome",
                       request->game->canonical);
    return SG_OK;
}

static sg_status take_count(const sg_request *request, sg_results *results, sg_error *error)
{
    solution solved;
    SG_TRY(solve(request, false, &solved, error));
    results->value[0] =
        solved.role == SG_GRUNDY ? solved.tally.count[0] : (uint64_t)solved.tally.sum;
    return SG_OK;
}

static sg_status prepare_cops(sg_request *request, const char **codes, sg_error *error)
{
    (void)codes;
    const sg_game *game = request->game;
    if (game && !(sg_game_placement(game) && sg_game_placement(game)->series))
        return sg_fail(error, SG_BAD_INPUT, "--measure cop_number is for 'cops', without k");
    return SG_OK;
}

static sg_status check_chase(const sg_game *game, sg_error *error)
{
    if (game && !sg_game_placement(game))
        return sg_fail(error, SG_BAD_INPUT, "--measure capture_time is for 'cops', as in cops:k=2");
    return SG_OK;
}

static sg_status prepare_time(sg_request *request, const char **codes, sg_error *error)
{
    (void)codes;
    return check_chase(request->game, error);
}

static sg_status take_time(const sg_request *request, sg_results *results, sg_error *error)
{
    sg_answer answer;
    SG_TRY(check_chase(request->game, error));
    SG_TRY(sg_answer_alone(request, &answer, error));
    results->value[0] = answer.length;
    return SG_OK;
}

/* The first two are the forms of one. */
static const sg_measure measures[] = {
    {{"period", "preperiod", "saltus"}, 3, true, false, prepare_period, .take = take_period},
    {{"period", "preperiod", SG_PERIOD_OUTCOMES},
     3,
     true,
     false,
     prepare_period,
     take_period,
     .is_classified = true},
    {{"score"}, 1, false, false, prepare_score, take_number, .zero = SG_SCORE_ZERO},
    {{"grundy"}, 1, false, false, prepare_grundy, .take = take_number},
    {{"outcome"}, 1, false, true, prepare_outcome, .take = take_outcome},
    {{"p_positions"}, 1, false, false, prepare_count, .take = take_count},
    {{"cop_number", "capture_time"}, 2, false, false, prepare_cops, .take = take_placement},
    {{"capture_time"}, 1, false, false, prepare_time, .take = take_time},
};

const sg_measure *sg_measure_classified(const sg_measure *measure, bool is_classified)
{
    return measure->is_period ? &measures[is_classified] : measure;
}

sg_status sg_measure_find(const char *name, const sg_measure **measure, sg_error *error)
{
    for (*measure = measures; *measure < measures + SG_COUNT_OF(measures); ++*measure)
        if (strcmp(name, (*measure)->result[0]) == 0)
            return SG_OK;
    return sg_fail(error, SG_BAD_INPUT,
                   "--measure must be period, grundy, score, outcome, p_positions, cop_number or "
                   "capture_time, not '%.60s'",
                   name);
}

bool sg_measure_is_optional(const char *name)
{
    return strcmp(name, "capture_time") == 0;
}
