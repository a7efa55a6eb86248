#include "games/shared/graph_nim.h"

#include "engine/base/bits.h"
#include "engine/base/number.h"
#include "games/shared/vertex_names.h"

#include <inttypes.h>
#include <string.h>

/* The digits of an index are the token, the weights that are not tied, and its first group. */
static uint64_t rank(const sg_space *space, const int64_t *position)
{
    const sg_game *game = space->data;
    const sg_graph_nim *nim = game->rules;
    uint64_t index = (uint64_t)position[0];
    if (index >= game->graph->vertices)
        return SG_OUTSIDE;
    uint64_t origin = UINT64_C(1) << nim->group[index];
    for (int i = 0; i < nim->count; i++) {
        uint64_t weight = (uint64_t)position[1 + i], most = (uint64_t)nim->start[1 + i];
        if (weight > most)
            return SG_OUTSIDE;
        origin ^= nim->ends[i] & (weight - 1);
        if (!(nim->tied >> i & 1))
            index = index * (most + 1) + weight;
    }
    return origin & (origin - 1) ? SG_OUTSIDE
                                 : index * (uint64_t)nim->groups + sg_lowest_bit(origin);
}

static void unrank(const sg_space *space, uint64_t index, int64_t *position)
{
    const sg_graph_nim *nim = ((const sg_game *)space->data)->rules;
    uint64_t odd = UINT64_C(1) << index % (uint64_t)nim->groups;
    index /= (uint64_t)nim->groups;
    for (int i = nim->count; i-- > 0;) {
        if (nim->tied >> i & 1)
            continue;
        uint64_t most = (uint64_t)nim->start[1 + i];
        uint64_t rest = most == 1 ? index >> 1 : index / (most + 1);
        uint64_t weight = index - rest * (most + 1);
        position[1 + i] = (int64_t)weight;
        odd ^= nim->ends[i] & (weight - 1);
        index = rest;
    }
    position[0] = (int64_t)index;
    odd ^= UINT64_C(1) << nim->group[index];
    SG_FOR_BITS (i, nim->tied)
        position[1 + i] = !__builtin_parityll(odd & nim->side[i]);
}

static sg_status lay_out(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                         sg_space *space, sg_error *error)
{
    (void)arena;
    const sg_graph_nim *nim = game->rules;
    if (bounds->count > 0)
        return sg_fail(error, SG_BAD_INPUT, "the weights bound this game; drop --to");
    *space =
        (sg_space){.dimensions = game->dimensions, .rank = rank, .unrank = unrank, .data = game};
    uint64_t count = game->graph->vertices * (uint64_t)nim->groups;
    SG_FOR_BITS (i, sg_low_bits((uint64_t)nim->count) & ~nim->tied)
        count = sg_size_mul(count, (uint64_t)nim->start[1 + i] + 1);
    if (count > INT64_MAX / 2)
        return sg_fail(error, SG_BAD_INPUT,
                       "the table would have 2^62 positions or more; choose a smaller graph or "
                       "lower weights");
    return sg_space_set_count(space, count, error);
}

static uint64_t total_weight(const sg_game *game, const int64_t *position)
{
    return sg_level_total(game, position) - (uint64_t)position[0];
}

static sg_status parse(const sg_game *game, const char *text, sg_buffer *parts, sg_error *error)
{
    const sg_graph_nim *nim = game->rules;
    int64_t position[SG_MAX_COORDINATES];
    size_t length = sg_vertex_text_length(text);
    uint32_t token;
    int count = nim->count;
    SG_TRY(sg_vertex_parse(game->graph, text, length, &token, error));
    memcpy(position, nim->start, sizeof nim->start);
    position[0] = token;
    if (text[length])
        SG_TRY(
            sg_parse_list(text + length + 1, SG_MAX_COORDINATES - 1, position + 1, &count, error));
    if (count != nim->count)
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.60s': give the token's vertex alone, or with all %d weights after it",
                       text, nim->count);
    for (int i = 1; i <= count; i++)
        if (position[i] < 0 || position[i] > nim->start[i])
            return sg_fail(error, SG_BAD_INPUT,
                           "'%.60s': weight number %d must be from 0 to %" PRId64
                           ", where --weights starts it",
                           text, i, nim->start[i]);
    return sg_buffer_put(parts, position, (size_t)game->dimensions * sizeof *position, error);
}

static void print(const sg_game *game, const int64_t *position, sg_buffer *text)
{
    sg_vertex_print(game->graph, (uint32_t)position[0], text);
    for (int i = 1; i < game->dimensions; i++)
        sg_buffer_print(text, ",%" PRId64, position[i]);
}

sg_status sg_graph_nim_admit(const sg_opening *opening, const char *things, uint64_t count)
{
    uint32_t vertices = opening->input->graph->vertices;
    bool has_room = vertices <= SG_MAX_WEIGHTS;
    if (has_room && count <= SG_MAX_WEIGHTS)
        return SG_OK;
    return sg_fail(opening->error, SG_BAD_INPUT,
                   "%s takes at most %d %s, not %" PRIu64 "; choose a smaller graph",
                   opening->spec->name, SG_MAX_WEIGHTS, has_room ? things : "vertices",
                   has_room ? count : vertices);
}

static sg_status take_own(const int32_t *own, int count, const char *things, int64_t *weight,
                          sg_error *error)
{
    if (!own)
        return sg_fail(error, SG_BAD_INPUT, "the graph has no weights on its %s; give numbers",
                       things);
    for (int i = 0; i < count; i++)
        if ((weight[i] = own[i]) == SG_NO_WEIGHT)
            return sg_fail(error, SG_BAD_INPUT,
                           "not all of the graph's %s have one whole weight from 0 to 2^31 - 1; "
                           "mend the file, or give numbers",
                           things);
    return SG_OK;
}

static sg_status take_list(const char *text, int count, const char *things, int64_t *weight,
                           sg_error *error)
{
    int64_t list[SG_MAX_COORDINATES];
    int given;
    SG_TRY(sg_parse_list(text, SG_MAX_COORDINATES, list, &given, error));
    if (given != 1 && given != count)
        return sg_fail(error, SG_BAD_INPUT,
                       "there are %d for %d %s; give one for each, or one for all", given, count,
                       things);
    for (int i = 0; i < given; i++)
        if (list[i] < 0 || list[i] > INT32_MAX)
            return sg_fail(error, SG_BAD_INPUT, "each must be from 0 to 2^31 - 1");
    /* Even with nothing to weigh, the weight for all goes into the specification. */
    for (int i = 0; i < count || i == 0; i++)
        weight[i] = list[given == 1 ? 0 : i];
    return SG_OK;
}

/* Always as numbers, so that equal games have equal specifications. */
static void write_weights(sg_spec *spec, const int64_t *weight, int count)
{
    bool differ =
        count > 0 && memcmp(weight, weight + 1, (size_t)(count - 1) * sizeof *weight) != 0;
    sg_spec_write(spec, "weights=%s%" PRId64, differ ? "(" : "", *weight);
    for (int i = 1; differ && i < count; i++)
        sg_buffer_print(spec->canonical, ",%" PRId64 "%s", weight[i], i + 1 < count ? "" : ")");
}

sg_status sg_graph_nim_open(const sg_opening *opening, const char *things, const int32_t *own,
                            sg_graph_nim *nim, sg_game *game)
{
    sg_error *error = opening->error;
    int64_t *weight = nim->start + 1;
    const char *text = sg_spec_take(opening->spec, "weights");
    if (!text && own)
        return sg_fail(error, SG_BAD_INPUT,
                       "the graph has weights on its %s; add --weights file to use them, or "
                       "--weights 1",
                       things);
    sg_status status = text && strcmp(text, "file") == 0
                           ? take_own(own, nim->count, things, weight, error)
                           : take_list(text ? text : "1", nim->count, things, weight, error);
    SG_TRY(sg_prefixed(status, error, "%s: weights: ", opening->spec->name));
    nim->groups = 1;
    *game = (sg_game){
        .rules = nim,
        .dimensions = 1 + nim->count,
        .domain = {SG_ON_GRAPH, .lay_out = lay_out, .level = total_weight, .start = nim->start},
        .notation = {.parse = parse, .print = print}};
    write_weights(opening->spec, weight, nim->count);
    return SG_OK;
}
