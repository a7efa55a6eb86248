/* Outcomes where a player may forbid fewer than `play.blocking` of the opponent's options: 0 for P,
 * when fewer than so many options are P, and 1 for N. */
#include "engine/game/values/evaluator.h"

#include <stdlib.h>

/* `seen` lists the options that are P, since a game may give one of them several times. */
static void visit(sg_options *options, const int64_t *parts, int count)
{
    sg_evaluator *evaluator = (sg_evaluator *)options;
    const sg_game *game = evaluator->game;
    sg_entry option;
    if (!sg_look_up_option(evaluator, parts, count, &option))
        return;
    sg_count_option(evaluator, option);
    if (option.value != 0 || count != 1)
        return;
    int64_t position[SG_MAX_COORDINATES];
    sg_position_copy(position, parts, game->dimensions, false);
    if (game->domain.kind == SG_MULTISETS)
        sg_position_copy(position, parts, sg_game_without_pass(game)->dimensions, true);
    sg_buffer_append(&evaluator->seen, position, (size_t)game->dimensions * sizeof *position);
}

static int in_order(const void *a, const void *b, void *dimensions)
{
    return sg_position_order(a, b, *(const int *)dimensions);
}

static uint64_t count_repeats(const sg_evaluator *evaluator)
{
    int dimensions = evaluator->game->dimensions;
    uint64_t bytes = (uint64_t)dimensions * sizeof(int64_t), repeats = 0;
    char *listed = evaluator->seen.data;
    if (evaluator->seen.size > bytes)
        qsort_r(listed, evaluator->seen.size / bytes, bytes, in_order, &dimensions);
    for (uint64_t at = bytes; at < evaluator->seen.size; at += bytes)
        repeats += in_order(listed + at - bytes, listed + at, &dimensions) == 0;
    return repeats;
}

static sg_status evaluate(sg_evaluator *evaluator, sg_entry *entry)
{
    SG_TRY(sg_visit_options(evaluator));
    const struct sg_option_counts *found = &evaluator->found;
    uint64_t enough = evaluator->game->play.blocking;
    bool wins = found->winning >= enough && found->winning - count_repeats(evaluator) >= enough;
    *entry = (sg_entry){wins, sg_depth_of(found)};
    return SG_OK;
}

const sg_value_kind sg_blocking_values = {
    .evaluate = evaluate,
    .visit = visit,
    .format = &sg_impartial_format,
    .no_position = SG_ABSENT,
    .has_p_positions = true,
    .no_sums = "its moves can be blocked",
    .no_depths = "its moves can be blocked",
    .no_misere = "blocking can leave a player without a move anywhere"};
