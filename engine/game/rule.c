#include "engine/game/rule.h"

#include "engine/base/bits.h"

#include <string.h>

const char *sg_outcome_name(const sg_game *game, uint64_t outcome)
{
    if (outcome == SG_NO_POSITION)
        return "no such position";
    if (outcome == SG_DRAW && !game->second_wins_draws)
        return "draw";
    if (outcome == SG_FIRST_WINS)
        return game->mover ? game->players[0] : "win";
    return game->mover ? game->players[1] : "loss";
}

/* The options of one position, by what they give the player who chooses them. */
typedef struct {
    uint64_t winning, drawing, losing;
    uint64_t quickest_win, slowest_loss;
} survey;

struct sg_evaluator {
    sg_options options; /* first, so that a visit finds its judge */
    const sg_game *game;
    sg_lookup *lookup;
    void *context;
    sg_buffer seen;    /* the bit set of the options' values */
    uint64_t good_end; /* the value of an option that wins for the mover */
    survey found;
};

/* The buffer remembers a failure to grow. */
static void mark_seen(sg_buffer *seen, uint64_t value, sg_error *error)
{
    uint64_t needed = (value / 64 + 1) * sizeof(uint64_t);
    if (needed <= seen->size || sg_buffer_pad(seen, needed, error) == SG_OK)
        sg_bit_set(seen->data, value);
}

static void visit(sg_options *options, const int64_t *parts, int count)
{
    sg_evaluator *evaluator = (sg_evaluator *)options;
    const sg_game *game = evaluator->game;
    sg_entry option = {count == 0 ? sg_value_of_nothing(game) : 0, 0}, part = {0};
    for (int i = 0; i < count && options->status == SG_OK; i++, parts += game->dimensions) {
        options->status = evaluator->lookup(evaluator->context, parts, &part, options->error);
        option = (sg_entry){option.value ^ part.value, part.depth};
    }
    if (options->status != SG_OK)
        return;

    survey *found = &evaluator->found;
    if (option.value == evaluator->good_end) {
        found->winning++;
        found->quickest_win = sg_min(found->quickest_win, option.depth);
    } else if (game->rule == SG_RULE_DRAWS && option.value == SG_DRAW) {
        found->drawing++;
    } else {
        found->losing++;
        found->slowest_loss = sg_max(found->slowest_loss, option.depth);
    }
    if (game->rule == SG_RULE_MEX)
        mark_seen(&evaluator->seen, option.value, options->error);
}

sg_status sg_evaluator_open(const sg_game *game, sg_lookup *lookup, void *context, sg_arena *arena,
                            sg_evaluator **evaluator, sg_error *error)
{
    SG_NEW(arena, *evaluator, 1, error);
    **evaluator =
        (sg_evaluator){.options.visit = visit, .game = game, .lookup = lookup, .context = context};
    if (game->open_scratch)
        SG_TRY(game->open_scratch(game, arena, &(*evaluator)->options.scratch, error));
    return sg_buffer_own(&(*evaluator)->seen, arena, error);
}

static uint64_t depth_of(const survey *found)
{
    if (found->winning > 0)
        return sg_size_add(found->quickest_win, 1);
    return found->losing > 0 ? sg_size_add(found->slowest_loss, 1) : 0;
}

static sg_entry entry_with_draws(const sg_evaluator *evaluator, uint64_t win)
{
    const survey *found = &evaluator->found;
    sg_verdict verdict = evaluator->options.verdict;
    if (verdict == SG_UNFINISHED)
        verdict = found->winning ? SG_MOVER_WINS : found->drawing ? SG_DRAWN : SG_MOVER_LOSES;
    if (verdict == SG_DRAWN)
        return (sg_entry){SG_DRAW, SG_ABSENT};
    uint64_t loss = SG_FIRST_WINS + SG_SECOND_WINS - win;
    return (sg_entry){verdict == SG_MOVER_WINS ? win : loss, depth_of(found)};
}

sg_status sg_evaluate_position(sg_evaluator *evaluator, const int64_t *position, sg_entry *entry,
                               sg_error *error)
{
    const sg_game *game = evaluator->game;
    uint64_t win = SG_FIRST_WINS + (uint64_t)(game->mover ? game->mover(game, position) : 0);
    evaluator->good_end = game->rule != SG_RULE_DRAWS ? 0 : game->mover ? win : SG_SECOND_WINS;
    evaluator->found = (survey){.quickest_win = UINT64_MAX};
    evaluator->seen.size = 0;
    evaluator->options.verdict = SG_UNFINISHED;
    evaluator->options.status = SG_OK;
    evaluator->options.error = error;

    game->options(game, position, &evaluator->options);
    if (evaluator->options.status != SG_OK) {
        sg_game_blame(game, position, error);
        return evaluator->options.status;
    }

    const survey *found = &evaluator->found;
    if (game->rule == SG_RULE_DRAWS)
        *entry = entry_with_draws(evaluator, win);
    else if (found->winning + found->losing == 0)
        *entry = (sg_entry){game->terminal_value, 0};
    else if (game->rule == SG_RULE_BLOCKING)
        *entry = (sg_entry){found->winning >= game->blocking, depth_of(found)};
    else
        *entry =
            (sg_entry){sg_mex(evaluator->seen.data, evaluator->seen.size / 8), depth_of(found)};
    return sg_buffer_status(&evaluator->seen, error);
}
