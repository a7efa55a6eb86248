#include "games/shared/states.h"

#include "engine/base/number.h"
#include "engine/game/heap_rules.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static void list_options(const sg_game *game, const int64_t *position, sg_options *options)
{
    const sg_subtraction *rules = game->rules;
    int64_t heap = position[0], state = position[1];
    for (uint32_t i = rules->first[state]; heap > 0 && i < rules->first[state + 1]; i++) {
        const sg_transition *move = &rules->transition[i];
        if (move->take <= heap)
            sg_option(options, (int64_t[]){heap - move->take, move->to});
        else if (rules->overshoots)
            sg_option(options, (int64_t[]){0, move->to});
    }
}

static sg_status lay_out(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                         sg_space *space, sg_error *error)
{
    (void)arena;
    if (bounds->count > 1)
        return sg_fail(error, SG_BAD_INPUT,
                       "a table holds every state, so --to takes one number: the largest heap");
    SG_TRY(sg_space_bounded_box(space, 1, bounds, error));
    SG_TRY(sg_space_box(space, 2, (uint64_t[]){space->count, game->domain.states}, error));
    space->heaps = 1;
    return SG_OK;
}

static sg_status parse_state(const sg_subtraction *rules, const char *text, int64_t *state,
                             sg_error *error)
{
    text += strspn(text, " ");
    if (!rules->names || isdigit((unsigned char)*text))
        return sg_parse_within("the state", text, 0, rules->states - 1, state, error);
    for (*state = 0; *state < rules->states; ++*state)
        if (strcmp(text, rules->names[*state]) == 0)
            return SG_OK;
    return sg_fail(error, SG_BAD_INPUT,
                   "'%.60s' is not in game.states; write a position like 17,%s", text,
                   rules->names[1]);
}

/* HEAP or HEAP,STATE. */
static sg_status parse(const sg_game *game, const char *text, sg_buffer *parts, sg_error *error)
{
    int64_t position[2] = {0};
    size_t length = strcspn(text, ",");
    SG_TRY(sg_parse_integer(text, length, position, error));
    if (position[0] < 0)
        return sg_fail(error, SG_BAD_INPUT, "'%.60s': a heap cannot be negative", text);
    if (text[length])
        SG_TRY(parse_state(game->rules, text + length + 1, &position[1], error));
    return sg_buffer_put(parts, position, sizeof position, error);
}

static void print(const sg_game *game, const int64_t *position, sg_buffer *text)
{
    const sg_subtraction *rules = game->rules;
    sg_buffer_print(text, "%" PRId64 ",", position[0]);
    if ((uint64_t)position[1] < rules->states)
        sg_buffer_print(text, "%s", rules->names[position[1]]);
    else
        sg_buffer_print(text, "%" PRId64, position[1]);
}

void sg_states_equip(sg_game *game)
{
    const sg_subtraction *rules = game->rules;
    game->dimensions = 2;
    game->options = list_options;
    game->declare = NULL;
    game->domain = (sg_domain){SG_HEAPS, lay_out, .states = rules->states};
    game->notation = (sg_notation){parse, .print = rules->names ? print : NULL};
}
