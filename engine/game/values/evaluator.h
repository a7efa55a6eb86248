/* Applies the definition: a position's entry from those of its options. */
#pragma once

#include "engine/game/values/values.h"

/* What is known of an option. Leaving `depth` alone is allowed where depths are not wanted. */
typedef sg_status sg_lookup(void *context, const int64_t *position, sg_entry *, sg_error *);

/* One thread's. */
struct sg_evaluator {
    sg_options options; /* first, so that a visit finds the rest */
    const sg_game *game;
    void (*list)(const sg_game *, const int64_t *position, sg_options *);
    sg_lookup *lookup;
    void *context;
    uint64_t of_nothing;
    const int64_t *position; /* in hand */
                             /* The rest is the kind's, and begins empty at each position. */
    uint64_t goal;           /* the value of an option that wins for the mover */
    struct sg_option_counts {
        uint64_t winning, drawing, losing; /* for the player who chooses them */
        uint64_t quickest_win, slowest_loss;
    } found;
    uint64_t so_far; /* for a value that is built up one option at a time */
    sg_buffer seen;  /* a record of the options' values */
};

sg_status sg_evaluator_open(const sg_game *game, sg_lookup *lookup, void *context, sg_arena *arena,
                            sg_evaluator **evaluator, sg_error *error);

/* Has the options listed by their plain twin, if they have one. */
static inline void sg_evaluator_be_plain(sg_evaluator *evaluator)
{
    if (evaluator->game->plain_options)
        evaluator->list = evaluator->game->plain_options;
}

/* An error names the position. */
sg_status sg_evaluate_position(sg_evaluator *evaluator, const int64_t *position, sg_entry *entry,
                               sg_error *error);

/* The rest is for the kinds of value. */

static inline sg_status sg_visit_options(sg_evaluator *evaluator)
{
    evaluator->list(evaluator->game, evaluator->position, &evaluator->options);
    return evaluator->options.status;
}

/* The entry of an option. False if that or an earlier one has failed. */
static inline bool sg_look_up_option(sg_evaluator *evaluator, const int64_t *parts, int count,
                                     sg_entry *option)
{
    sg_options *options = &evaluator->options;
    sg_entry part = {0};
    *option = (sg_entry){count == 0 ? evaluator->of_nothing : 0, 0};
    for (int i = 0; i < count && options->status == SG_OK;
         i++, parts += evaluator->game->dimensions) {
        options->status = evaluator->lookup(evaluator->context, parts, &part, options->error);
        *option = (sg_entry){option->value ^ part.value, part.depth};
    }
    return options->status == SG_OK;
}

/* Counts an option that does not draw. */
static inline void sg_count_option(sg_evaluator *evaluator, sg_entry option)
{
    struct sg_option_counts *found = &evaluator->found;
    if (option.value == evaluator->goal) {
        found->winning++;
        found->quickest_win = sg_min(found->quickest_win, option.depth);
    } else {
        found->losing++;
        found->slowest_loss = sg_max(found->slowest_loss, option.depth);
    }
}

static inline uint64_t sg_depth_of(const struct sg_option_counts *found)
{
    if (found->winning > 0)
        return sg_size_add(found->quickest_win, 1);
    return found->losing > 0 ? sg_size_add(found->slowest_loss, 1) : 0;
}
