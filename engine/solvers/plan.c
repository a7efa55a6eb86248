#include "engine/solvers/solver.h"

#include "engine/base/number.h"
#include "engine/game/rule.h"
#include "engine/solvers/generic/general/general.h"

static sg_column value_column(const sg_request *request)
{
    const sg_game *game = request->game;
    if (game->rule == SG_RULE_DRAWS) {
        sg_column column = {.name = "outcome", .role = SG_OUTCOME};
        for (uint64_t code = 0; code <= SG_NO_POSITION; code++)
            column.codes[code] = sg_outcome_name(game, code);
        return column;
    }
    if (request->outcomes || game->rule == SG_RULE_BLOCKING)
        return (sg_column){.name = "p_positions", .role = SG_P_POSITIONS};
    return (sg_column){.name = "grundy", .role = SG_GRUNDY};
}

static sg_status lay_out_columns(sg_plan *plan, sg_error *error)
{
    const sg_game *game = plan->request.game;
    sg_layout *layout = &plan->layout;
    layout->column[layout->columns++] = value_column(&plan->request);
    if (plan->request.depth) {
        if (game->splits || game->rule == SG_RULE_BLOCKING)
            return sg_fail(error, SG_BAD_INPUT,
                           "%s has no table of depths, because %s; drop --depth", game->canonical,
                           game->splits ? "the depth of a sum does not follow from its parts'"
                                        : "its moves can be blocked");
        layout->column[layout->columns++] = (sg_column){.name = "depth", .role = SG_DEPTH};
    }
    if (game->generalised_values) {
        layout->column[layout->columns++] = (sg_column){.name = "grundy", .role = SG_OTHER};
        layout->column[layout->columns++] = (sg_column){.name = "stage", .role = SG_OTHER};
    }
    for (int i = 0; i < layout->columns; i++)
        layout->column[i].shape = plan->space.shape;
    return SG_OK;
}

static bool accepts(sg_method method, const sg_team *team, sg_plan *plan)
{
    sg_plan offer = *plan;
    offer.solver = method.solver;
    offer.parameters = method.parameters;
    if (!method.solver || !method.solver->plan(&offer, team))
        return false;
    *plan = offer;
    return true;
}

sg_status sg_plan_request(const sg_request *request, const sg_team *team, sg_arena *arena,
                          sg_plan *plan, sg_error *error)
{
    const sg_game *game = request->game;
    *plan = (sg_plan){.request = *request};
    SG_TRY(sg_game_lay_out(game, &request->bounds, arena, &plan->space, error));
    SG_TRY(lay_out_columns(plan, error));

    bool chosen = game->generalised_values && accepts(game->methods[0], team, plan);
    for (int i = 0; i < SG_MAX_METHODS && request->kernel != SG_KERNEL_PLAIN && !chosen; i++)
        chosen = accepts(game->methods[i], team, plan);
    if (!chosen && request->kernel != SG_KERNEL_PLAIN)
        chosen = accepts((sg_method){&sg_level_solver, NULL}, team, plan) ||
                 accepts((sg_method){&sg_retrograde_solver, NULL}, team, plan);
    if (!chosen)
        accepts((sg_method){&sg_plain_solver, NULL}, team, plan);
    if (plan->bytes_per_rank > INT64_MAX)
        return sg_fail(error, SG_BAD_INPUT,
                       "this table would need 2^63 bytes of memory or more; lower the bound");
    return SG_OK;
}

sg_status sg_plan_fits(const sg_plan *plan, uint64_t bytes, sg_error *error)
{
    if (plan->bytes_per_rank <= bytes)
        return SG_OK;
    return sg_fail(error, SG_NO_MEMORY, "%.200s needs %s of memory, and can have %s",
                   plan->request.game->canonical, sg_size_text(plan->bytes_per_rank).text,
                   sg_size_text(bytes).text);
}
