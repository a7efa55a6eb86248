#include "engine/solvers/generic/general/entries.h"
#include "engine/solvers/generic/misere/state.h"

#include <string.h>

/* Listing an option can be much slower than looking up a position, as in a script. */
enum { LISTING_WORK = 8 };

static sg_status enter_part(sg_misere_state *state, const int64_t *position, uint32_t *name,
                            sg_error *error)
{
    const sg_game *game = state->task->game;
    const sg_space *region = state->task->region;
    int64_t form[SG_MAX_COORDINATES];
    uint32_t words[2 * SG_MAX_COORDINATES];
    uint64_t length = 2 * (uint64_t)game->dimensions, known = state->parts.count;
    sg_position_copy(form, position, game->dimensions, game->domain.kind == SG_MULTISETS);
    if (game->domain.canonical && !region && state->uses_forms)
        SG_TRY(game->domain.canonical(game, position, form, error));
    memcpy(words, form, length * sizeof *words);
    SG_TRY(sg_list_enter_hashed(&state->parts, words, length,
                                sg_list_hash(&state->parts, words, length), name, error));
    if (state->parts.count == known)
        return SG_OK;
    bool is_outside = region && region->rank(region, position) == SG_OUTSIDE;
    return is_outside || !sg_game_has(game, position)
               ? sg_refuse_option(game, region, position, error)
               : SG_OK;
}

sg_status sg_misere_parts_enter(sg_misere_state *state, const int64_t *parts, uint64_t count,
                                sg_buffer *list, sg_error *error)
{
    sg_word_append(list, (uint32_t)count);
    for (uint64_t i = 0; i < count; i++, parts += state->task->game->dimensions) {
        uint32_t name;
        SG_TRY(enter_part(state, parts, &name, error));
        sg_word_append(list, name);
    }
    return sg_buffer_status(list, error);
}

static void visit(sg_options *options, const int64_t *parts, int count)
{
    sg_misere_state *state = (sg_misere_state *)options;
    state->work += LISTING_WORK;
    if (options->status == SG_OK)
        options->status = sg_tick(state->work / LISTING_WORK, 0, "moves tried", options->error);
    if (options->status == SG_OK)
        options->status =
            sg_misere_parts_enter(state, parts, (uint64_t)count, state->listed, options->error);
}

sg_status sg_misere_parts_open(sg_misere_state *state, uint64_t notes, sg_arena *arena,
                               sg_error *error)
{
    state->options.visit = visit;
    SG_TRY(sg_game_open_scratch(state->task->game, arena, &state->options.scratch, error));
    return sg_list_table_open(&state->parts, notes, arena, error);
}

static void read_part(const sg_misere_state *state, uint32_t part, int64_t *position)
{
    memcpy(position, sg_list_items(&state->parts, part),
           (size_t)state->task->game->dimensions * sizeof *position);
}

sg_status sg_misere_parts_list(sg_misere_state *state, uint32_t part, sg_buffer *list,
                               sg_error *error)
{
    int64_t position[SG_MAX_COORDINATES];
    read_part(state, part, position);
    state->listed = list;
    state->options.error = error;
    state->work += LISTING_WORK;
    state->list(state->task->game, position, &state->options);
    if (state->options.status == SG_BAD_INPUT)
        sg_game_blame(state->task->game, position, error);
    return state->options.status;
}

sg_status sg_misere_refuse_cycle(const sg_misere_state *state, uint32_t part, sg_error *error)
{
    int64_t position[SG_MAX_COORDINATES];
    read_part(state, part, position);
    sg_error_set(error, "play returns to it, but a game that splits must end");
    return sg_blamed(SG_BAD_INPUT, state->task->game, position, error);
}
