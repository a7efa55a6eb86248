#include "jobs/api/input/request.h"

#include "engine/base/number.h"
#include "engine/game/modifiers.h"
#include "games/catalogue.h"
#include "jobs/api/input/defined_game.h"
#include "jobs/api/input/script_input.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

const sprague_parameter sg_modifier_parameters[] = {
    {"misere", SPRAGUE_SWITCH, .help = "misère play: whoever has no move wins"},
    {"pass", SPRAGUE_SWITCH, .help = "allow one pass a game, though not at a terminal position"},
    {"forbid", SPRAGUE_TEXT, "POSITION", .help = "no move may enter this position; may be repeated",
     .repeats = true},
    {"terminal", SPRAGUE_TEXT, "EXPR",
     .help = "positions where this is true have no moves, as in 'x+y <= 5'"},
    {"blocking", SPRAGUE_TEXT, "K",
     .help =
         "before each move the opponent may block K - 1 options, so a win needs K winning moves"},
    {"weights", SPRAGUE_TEXT, "W[,W...]|file",
     .help = "for Nim on a graph: one weight for all, one each in index order, or 'file' for the "
             "graph's own"},
    {0},
};

sg_status sg_call_specification(sg_call *call, const char *operand, const char **specification,
                                sg_error *error)
{
    operand = sg_without_folders(operand);
    sg_buffer *text;
    SG_TRY(sg_buffers_new(&text, 1, &call->arena, error));
    const char *modifiers = sg_modifiers_of(operand), *weights = sg_call_text(call, "weights");
    sg_buffer_print(text, "%.*s", (int)(modifiers - operand), operand);
    if (weights)
        sg_buffer_print(text,
                        strchr(weights, ',') && *weights != '(' ? "%cweights=(%s)" : "%cweights=%s",
                        strchr(sg_buffer_text(text), ':') ? ',' : ':', weights);
    sg_buffer_print(text, "%s", modifiers);
    const sg_setting *given;
    for (const sprague_parameter *p = sg_modifier_parameters; p->name; p++)
        for (int i = 0;
             strcmp(p->name, "weights") != 0 && (given = sg_call_setting(call, p->name, i)); i++)
            sg_buffer_print(text, " --%s%s%s", p->name, p->type == SPRAGUE_SWITCH ? "" : "=",
                            given->text);
    *specification = sg_buffer_text(text);
    return sg_buffer_status(text, error);
}

static sg_status open_game(sg_call *call, const char *specification, const sg_game_input *input,
                           const sg_game **opened, sg_error *error)
{
    sg_game *game;
    SG_NEW(&call->arena, game, 1, error);
    SG_TRY(sg_call_specification(call, specification, &specification, error));
    SG_TRY(sg_game_open(specification, input, &call->arena, game, error));
    json_object_set_new(call->result, "game", json_string(game->canonical));
    *opened = game;
    return SG_OK;
}

static bool is_modified(const sg_call *call, const char *specification)
{
    for (const sprague_parameter *p = sg_modifier_parameters; p->name; p++)
        if (sg_call_text(call, p->name))
            return true;
    return *sg_modifiers_of(specification) != 0;
}

/* Collective. A graph is worth building if that is quick, if the table may fit, or if only the
 * graph can tell what an existing output holds. */
static uint64_t most_vertices(const sg_call *call, const sg_family *family)
{
    enum { QUICKLY_BUILT = 1 << 20 };
    const char *output = sg_call_text(call, "output");
    uint64_t may_reuse = output && !sg_call_text(call, "force") && access(output, F_OK) == 0;
    sg_team_broadcast(&call->team, 0, &may_reuse, sizeof may_reuse);
    double pairs = 8 * (double)call->memory * call->team.ranks / family->bits_per_pair;
    return may_reuse ? 0 : sg_max((uint64_t)sqrt(pairs) + 1, QUICKLY_BUILT);
}

static sg_graph_options wanted_by(const sg_call *call, const char *specification, bool is_solved)
{
    const sg_family *family;
    if (sg_catalogue_find(specification, &family, &(sg_error){0}) != SG_OK)
        return (sg_graph_options){0};
    bool may_outline = is_solved && family->bits_per_pair > 0 && !sg_call_text(call, "validate") &&
                       !is_modified(call, specification);
    return (sg_graph_options){.loops = family->graph == SG_GRAPH_WITH_LOOPS,
                              .most_vertices = may_outline ? most_vertices(call, family) : 0};
}

sg_status sg_call_games(sg_call *call, const char *specification, const sg_game **game,
                        sg_graph_stream **several, sg_error *error)
{
    SG_TRY(sg_call_script(call, specification, error));
    sg_game_input input = {.script = call->script, .callbacks = sg_call_callbacks(call)};
    sg_graph_options wanted = wanted_by(call, specification, several != NULL);
    SG_TRY(sg_call_graphs(call, wanted, &input.graph, several, error));
    if (several && *several)
        return SG_OK;
    return sg_team_agree(&call->team, open_game(call, specification, &input, game, error), error);
}

static sg_status read_bounds(const char *text, sg_bounds *bounds, sg_error *error)
{
    SG_TRY(sg_prefixed(sg_parse_list(text, SG_MAX_AXES, bounds->to, &bounds->count, error), error,
                       "--to: "));
    for (int i = 0; i < bounds->count; i++)
        if (bounds->to[i] < 0)
            return sg_fail(error, SG_BAD_INPUT, "--to must not be negative");
    return SG_OK;
}

sg_status sg_call_request(const sg_call *call, const sg_game *game, sg_request *request,
                          sg_error *error)
{
    *request = (sg_request){.game = game,
                            .outcomes = sg_call_text(call, "outcomes") != NULL,
                            .depth = sg_call_text(call, "depth") != NULL,
                            .kernel = call->kernel};
    const char *to = sg_call_text(call, "to");
    return to ? read_bounds(to, &request->bounds, error) : SG_OK;
}
