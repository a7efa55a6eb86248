#include "analysis/answer.h"

#include "analysis/placement.h"

typedef struct {
    sg_team team;
    sg_arena arena;
    sg_placement_run placement_run;
    sg_plan plan;
    sg_summary summary;
} solo_run;

static sg_status place(solo_run *s, const sg_request *request, sg_answer *answer, sg_error *error)
{
    SG_TRY(sg_placement_open(&s->placement_run, request, &s->team, &s->arena, error));
    SG_TRY(sg_drive(&s->placement_run.plan, &s->team, NULL, NULL, NULL, error));
    *answer = s->placement_run.answer;
    return SG_OK;
}

static sg_status start(solo_run *s, const sg_request *request, sg_answer *answer, sg_error *error)
{
    const sg_totals *totals = &s->summary.totals;
    sg_request limited = *request;
    limited.memory = s->placement_run.memory;
    SG_TRY(sg_plan_request(&limited, &s->team, &s->arena, &s->plan, error));
    SG_TRY(sg_plan_fits(&s->plan, s->placement_run.memory, error));
    SG_TRY(sg_summary_open(&s->summary, &s->plan, &s->team, &s->arena, error));
    if (!totals->watch)
        return sg_fail(error, SG_BAD_INPUT, "%.200s has no start in its table",
                       request->game->canonical);
    SG_TRY(sg_drive(&s->plan, &s->team, &totals->sink, NULL, NULL, error));
    *answer = (sg_answer){totals->sums.watched[0], request->depth ? totals->sums.watched[1] : 0};
    if (answer->value == sg_values_of(request->game)->no_position)
        return sg_fail(error, SG_BAD_INPUT, "the start of %.200s is not a position",
                       request->game->canonical);
    answer->value ^= s->plan.layout.column[0].role == SG_P_POSITIONS;
    return SG_OK;
}

sg_status sg_answer_alone(const sg_request *request, uint64_t memory, sg_answer *answer,
                          sg_error *error)
{
    solo_run s = {.team = sg_team_solo(), .placement_run.memory = memory};
    sg_status status =
        (sg_game_placement(request->game) ? place : start)(&s, request, answer, error);
    sg_arena_release(&s.arena);
    return status;
}
