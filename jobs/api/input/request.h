/* The game that a call names, and what it asks about it. */
#pragma once

#include "jobs/api/call/call.h"
#include "jobs/api/input/graph_input.h"

/* The modifiers and --weights, for every operation that takes a game. */
extern const sprague_parameter sg_modifier_parameters[];

/* The operand, with --weights as its argument `weights`, followed by the modifiers that the
 * parameters give (engine/game/modifiers.h). */
sg_status sg_call_specification(sg_call *call, const char *operand, const char **specification,
                                sg_error *error);

/* Collective. Opens the game with whatever the parameters hand it, in the call's arena, and names
 * it in the result. A file of several graphs sets *several, and opens no game; without `several`
 * it is refused. With `several`, a graph on which the game's table cannot fit may be an outline. */
sg_status sg_call_games(sg_call *call, const char *specification, const sg_game **game,
                        sg_graph_stream **several, sg_error *error);

/* Reads --to, --outcomes and --depth, as far as the operation takes them. */
sg_status sg_call_request(const sg_call *call, const sg_game *game, sg_request *request,
                          sg_error *error);
