#include "analysis/answer.h"

#include "analysis/placement.h"

static sg_status place(const sg_request *request, sg_answer *answer, sg_error *error)
{
    sg_team team = sg_team_solo();
    sg_placement_run run = {0};
    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_placement_open(&run, request, &team, &arena, error));
    SG_TRY(sg_drive(&run.plan, &team, NULL, NULL, NULL, error));
    *answer = run.answer;
    return SG_OK;
}

sg_status sg_answer_alone(const sg_request *request, sg_answer *answer, sg_error *error)
{
    if (sg_game_placement(request->game))
        return place(request, answer, error);
    sg_team team = sg_team_solo();
    sg_plan plan;
    sg_summary summary = {0};
    SG_SCOPED_ARENA arena = {0};
    const sg_totals *totals = &summary.totals;
    SG_TRY(sg_plan_request(request, &team, &arena, &plan, error));
    SG_TRY(sg_plan_fits(&plan, sg_quota_left(), error));
    SG_TRY(sg_summary_open(&summary, &plan, (sg_counting){0}, &team, &arena, error));
    if (!totals->watch)
        return sg_fail(error, SG_BAD_INPUT, "%.200s has no start in its table",
                       request->game->canonical);
    SG_TRY(sg_drive(&plan, &team, &totals->sink, NULL, NULL, error));
    *answer = (sg_answer){totals->sums.watched[0], request->depth ? totals->sums.watched[1] : 0};
    if (answer->value == sg_values_of(request->game)->no_position)
        return sg_fail(error, SG_BAD_INPUT, "the start of %.200s is not a position",
                       request->game->canonical);
    answer->value ^= plan.layout.column[0].role == SG_P_POSITIONS;
    return SG_OK;
}
