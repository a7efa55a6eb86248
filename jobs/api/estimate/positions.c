#include "jobs/api/estimate/positions.h"

#include "engine/base/number.h"
#include "engine/solvers/generic/general/general.h"

#include <math.h>

enum { POSITIONS_TO_A_CHECK = 16 };

static const double sampled_seconds = 0.1, most_seconds = 0.5;

typedef struct {
    sg_options options; /* first, so that a visit finds the rest */
    const sg_space *space;
    uint16_t visits;
} ranker;

static void rank_option(sg_options *options, const int64_t *parts, int count)
{
    ranker *r = (ranker *)options;
    const sg_space *space = r->space;
    if (++r->visits == 0 && options->status == SG_OK)
        options->status = sg_still_wanted(options->error);
    for (int i = 0; i < count; i++, parts += space->dimensions)
        space->rank(space, parts);
}

/* A position is unranked to be counted, to be placed, and to be solved. */
static sg_status try_position(const sg_game *game, ranker *r, uint64_t index)
{
    int64_t position[SG_MAX_COORDINATES];
    for (int pass = game->domain.level ? 0 : 2; pass < 3; pass++)
        r->space->unrank(r->space, index, position);
    if (sg_game_has(game, position))
        game->options(game, position, &r->options);
    return r->options.status;
}

static double seconds_on_one_thread(const sg_plan *plan)
{
    const sg_game *game = plan->request.game;
    sg_error error;
    SG_SCOPED_ARENA arena = {0};
    ranker r = {{.visit = rank_option, .error = &error}, sg_space_region(&plan->space), 0};
    if (sg_game_open_scratch(game, &arena, &r.options.scratch, &error) != SG_OK)
        return NAN;
    uint64_t tried = 0;
    double began = sg_seconds(), seconds = 0;
    while (seconds < sampled_seconds) {
        if (try_position(game, &r, sg_mix(++tried) % r.space->count) != SG_OK)
            return NAN;
        if (tried < POSITIONS_TO_A_CHECK || tried % POSITIONS_TO_A_CHECK == 0)
            seconds = sg_seconds() - began;
    }
    return seconds / (double)tried * (double)r.space->count;
}

double sg_seconds_from_positions(const sg_call *call)
{
    const sg_plan *plan = call->plan;
    if (plan->solver != &sg_level_solver || plan->space.count == 0)
        return NAN;
    uint64_t workers = sg_team_workers(&call->team);
    sg_quota brief = {sg_quota_left(), .stop = sg_seconds() + most_seconds};
    SG_USE_QUOTA((sg_quota_use){.quota = &brief});
    double seconds = seconds_on_one_thread(plan);
    sg_team_broadcast(&call->team, 0, &seconds, sizeof seconds);
    return plan->request.game->domain.level ? seconds / (double)workers : seconds;
}

double sg_most_growth(const sg_plan *plan)
{
    enum { BYTES_A_POSITION = 24 }; /* its value, its depth, and its result while that is aside */
    return plan->solver == &sg_level_solver
               ? BYTES_A_POSITION * (double)sg_space_region(&plan->space)->count
               : INFINITY;
}
