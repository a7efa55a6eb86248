#include "analysis/guess/beams.h"
#include "analysis/guess/sweep.h"
#include "engine/game/values/values.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/subject.h"

#include <string.h>

enum { MOST_P_POSITIONS = 1 << 23 };

static sg_status check_table(const sg_subject *subject, sg_error *error)
{
    const sg_space *space = &subject->space;
    if (subject->game->graph || space->heaps != 2 || !(space->is_box || space->is_sorted) ||
        !sg_values_of(subject->game)->has_p_positions)
        return sg_fail(error, SG_BAD_INPUT,
                       "guess takes a sweep, or the P-positions of a game on two heaps, and this "
                       "file holds a table of %.200s%s",
                       subject->game->canonical,
                       space->heaps == 1 && !subject->game->graph ? "; try 'sprague period'" : "");
    if (json_integer_value(sg_result_stated(subject->file, "p_positions")) > MOST_P_POSITIONS)
        return sg_fail(error, SG_BAD_INPUT,
                       "guess takes at most %d P-positions; solve the game with a smaller --to",
                       MOST_P_POSITIONS);
    return SG_OK;
}

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    sg_subject *subject = state;
    if (!sg_names_a_file(call->operands[0]) && !sg_input_is_awaited(call, call->operands[0]))
        return sg_fail(error, SG_BAD_INPUT,
                       "guess reads a result file, and '%.200s' is none; make one with "
                       "'sprague sweep ... -o FILE.h5' or 'sprague solve ... -o FILE.h5'",
                       call->operands[0]);
    SG_TRY(sg_subject_open_file(subject, call, call->operands[0], error));
    if (subject->game)
        return check_table(subject, error);
    if (subject->file->layout.columns == 0)
        return sg_fail(error, SG_BAD_INPUT, "%.300s holds no table", call->operands[0]);
    if (strncmp(subject->file->layout.column[0].name, "sweep/", strlen("sweep/")) != 0)
        return sg_fail(error, SG_BAD_INPUT,
                       "guess takes a sweep, or the P-positions of a game on two heaps, and this "
                       "file holds a census of graphs");
    return sg_guess_sweep_check(subject->file, error);
}

static sg_status guess_sweep(sg_call *call, const sg_result *file, sg_error *error)
{
    static const char *const scope[] = {"ranges", "generator", "where", "sequence"};
    for (size_t i = 0; i < SG_COUNT_OF(scope); i++)
        json_object_set(call->result, scope[i], sg_result_stated(file, scope[i]));
    return sg_guess_sweep(file, &call->arena, call->result, error);
}

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    const sg_subject *subject = state;
    sg_pairs pairs;
    sg_status status = SG_OK;
    json_object_set_new(call->result, "status", json_null()); /* keeps its place */
    if (subject->game)
        SG_TRY(sg_select_p_pairs(subject->game, &subject->space, subject->reader, &call->team,
                                 &call->arena, &pairs, error));
    if (call->team.rank == 0)
        status = subject->game ? sg_guess_beams(&pairs, &call->arena, call->result, error)
                               : guess_sweep(call, subject->file, error);
    SG_TRY(sg_team_agree(&call->team, status, error));
    bool is_none = sg_team_any(&call->team, json_object_get(call->result, "reason") != NULL);
    json_object_set_new(call->result, "status", json_string(is_none ? "none" : "conjecture"));
    call->exit_code = is_none ? SG_EXIT_UNDECIDED : SG_EXIT_DONE;
    return SG_OK;
}

const sg_operation sg_guess_operation = {
    .about =
        {.name = "guess",
         .operands = "FILE.h5",
         .summary = "conjecture a formula for a sweep, or the beams of a game on two heaps",
         .details =
             "The file is a stored sweep, or a table on two heaps. A beam is a line from the "
             "origin\n"
             "along which P-positions lie. The status is conjecture, or none with exit code 3.\n\n"
             "example: sprague guess wythoff.h5",
         .least_operands = 1,
         .most_operands = 1},
    .state_size = sizeof(sg_subject),
    .prepare = prepare,
    .execute = execute,
};
