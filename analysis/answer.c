#include "analysis/answer.h"

#include "analysis/placement.h"

typedef struct {
    sg_team team;
    sg_arena arena;
    sg_placing placing;
    sg_plan plan;
    sg_summary summary;
} solo_run;

static sg_status place(solo_run *s, const sg_request *request, sg_answer *answer, sg_error *error)
{
    SG_TRY(sg_placing_open(&s->placing, request, &s->team, &s->arena, error));
    SG_TRY(sg_drive(&s->placing.plan, &s->team, NULL, NULL, NULL, error));
    *answer = s->placing.answer;
    return SG_OK;
}

static sg_status start(solo_run *s, const sg_request *request, sg_answer *answer, sg_error *error)
{
    const sg_totals *totals = &s->summary.totals;
    SG_TRY(sg_plan_request(request, &s->team, &s->arena, &s->plan, error));
    SG_TRY(sg_plan_fits(&s->plan, s->placing.memory, error));
    SG_TRY(sg_summary_open(&s->summary, &s->plan, &s->team, &s->arena, error));
    SG_TRY(sg_drive(&s->plan, &s->team, &totals->sink, NULL, NULL, error));
    *answer = (sg_answer){totals->sums.watched[0], request->depth ? totals->sums.watched[1] : 0};
    return SG_OK;
}

sg_status sg_answer_alone(const sg_request *request, uint64_t memory, sg_answer *answer,
                          sg_error *error)
{
    solo_run s = {.team = sg_team_solo(), .placing.memory = memory};
    sg_status status =
        (sg_game_placement(request->game) ? place : start)(&s, request, answer, error);
    sg_arena_release(&s.arena);
    return status;
}
