#include "engine/game/values/evaluator.h"

sg_status sg_evaluator_open(const sg_game *game, sg_lookup *lookup, void *context, sg_arena *arena,
                            sg_evaluator **evaluator, sg_error *error)
{
    SG_NEW(arena, *evaluator, 1, error);
    **evaluator = (sg_evaluator){.options.visit = sg_values_of(game)->visit,
                                 .game = game,
                                 .list = game->options,
                                 .lookup = lookup,
                                 .context = context,
                                 .of_nothing = sg_value_of_nothing(game)};
    SG_TRY(sg_game_open_scratch(game, arena, &(*evaluator)->options.scratch, error));
    return sg_buffers_own(arena, error, &(*evaluator)->seen);
}

sg_status sg_evaluate_position(sg_evaluator *evaluator, const int64_t *position, sg_entry *entry,
                               sg_error *error)
{
    evaluator->found = (struct sg_option_counts){.quickest_win = UINT64_MAX};
    evaluator->position = position;
    evaluator->goal = evaluator->so_far = evaluator->seen.size = 0;
    evaluator->options.verdict = SG_UNFINISHED;
    evaluator->options.status = SG_OK;
    evaluator->options.label = 0;
    evaluator->options.error = error;
    sg_status status = sg_values_of(evaluator->game)->evaluate(evaluator, entry);
    SG_TRY(sg_blamed(status, evaluator->game, position, error));
    return sg_buffer_status(&evaluator->seen, error);
}
