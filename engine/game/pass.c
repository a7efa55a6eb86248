#include "engine/game/pass.h"

#include "engine/game/values/values.h"

#include <stdlib.h>
#include <string.h>

static uint64_t rank_with_pass(const sg_space *space, const int64_t *position)
{
    const sg_space *inner = space->data;
    uint64_t index = inner->rank(inner, position), pass = (uint64_t)position[inner->dimensions];
    return index == SG_OUTSIDE || pass > 1 ? SG_OUTSIDE : 2 * index + pass;
}

static void unrank_with_pass(const sg_space *space, uint64_t index, int64_t *position)
{
    const sg_space *inner = space->data;
    inner->unrank(inner, index / 2, position);
    position[inner->dimensions] = (int64_t)(index % 2);
}

static sg_status double_space(sg_space *space, sg_arena *arena, sg_error *error)
{
    sg_space *inner;
    SG_NEW(arena, inner, 1, error);
    *inner = *space;
    *space = (sg_space){.dimensions = inner->dimensions + 1,
                        .heaps = inner->heaps,
                        .is_box = inner->is_box && inner->shape.axes < SG_MAX_AXES,
                        .is_sorted = inner->is_sorted,
                        .rank = rank_with_pass,
                        .unrank = unrank_with_pass,
                        .data = inner};
    SG_TRY(sg_space_set_count(space, 2 * inner->count, error));
    if (space->is_box) {
        space->shape = inner->shape;
        space->shape.extent[space->shape.axes++] = 2;
    }
    return SG_OK;
}

sg_status sg_space_add_pass(sg_space *space, sg_arena *arena, sg_error *error)
{
    sg_space *region = NULL;
    if (space->region) {
        SG_NEW(arena, region, 1, error);
        *region = *space->region;
        SG_TRY(double_space(region, arena, error));
    }
    SG_TRY(double_space(space, arena, error));
    space->region = region;
    return SG_OK;
}

/* Cuts a final ",0" or ",1" off the text, inside any parentheses. Returns it, or -1. */
static int64_t cut_pass(char *text)
{
    char *comma = strrchr(text, ',');
    if (!comma)
        return -1;
    const char *digit = comma + 1 + strspn(comma + 1, " ");
    if ((*digit != '0' && *digit != '1') || digit[1 + strspn(digit + 1, " )")] != '\0')
        return -1;
    int64_t pass = *digit - '0';
    memmove(comma, digit + 1, strlen(digit + 1) + 1);
    return pass;
}

sg_status sg_parse_with_pass(const sg_game *game, const char *text, sg_buffer *parts,
                             sg_error *error)
{
    uint64_t before = parts->size;
    int64_t pass = 1;
    sg_status status = sg_game_parse(game->play.without_pass, text, parts, error);
    if (status == SG_BAD_INPUT) {
        char *shorter = strdup(text);
        parts->size = before;
        if (shorter && (pass = cut_pass(shorter)) >= 0 &&
            sg_game_parse(game->play.without_pass, shorter, parts, &(sg_error){0}) == SG_OK)
            status = SG_OK;
        free(shorter);
    }
    SG_TRY(status);
    if (parts->size - before != (uint64_t)game->play.without_pass->dimensions * sizeof pass)
        return sg_fail(error, SG_BAD_INPUT, "'%.60s' is a sum, which has no value because %s", text,
                       sg_why_no_sums(game));
    return sg_buffer_put(parts, &pass, sizeof pass, error);
}

/* Where a position is a list of any length, parentheses keep the pass from joining it. */
void sg_print_with_pass(const sg_game *game, const int64_t *position, sg_buffer *text)
{
    const sg_game *base = game->play.without_pass;
    sg_buffer_print(text, "%s", base->notation.is_list ? "(" : "");
    sg_game_print(base, position, text);
    sg_buffer_print(text, "%s,%d", base->notation.is_list ? ")" : "",
                    (int)position[game->dimensions - 1]);
}
