/* Outcomes where a player may forbid fewer than `play.blocking` of the opponent's options: 0 for P,
 * when fewer than so many options are P, and 1 for N. */
#include "engine/game/values/evaluator.h"

static void visit(sg_options *options, const int64_t *parts, int count)
{
    sg_entry option;
    if (sg_look_up_option((sg_evaluator *)options, parts, count, &option))
        sg_count_option((sg_evaluator *)options, option);
}

static sg_status evaluate(sg_evaluator *evaluator, sg_entry *entry)
{
    SG_TRY(sg_visit_options(evaluator));
    const struct sg_option_counts *found = &evaluator->found;
    *entry = (sg_entry){found->winning >= evaluator->game->play.blocking, sg_depth_of(found)};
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
