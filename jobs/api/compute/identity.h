/* All that decides a call's result, as a JSON object, so that saved work is never taken for
 * another's. How the work is done (threads, kernel, limits) is left out. */
#pragma once

#include "engine/game/game.h"
#include "jobs/api/call/call.h"

/* The canonical name of the open game, which may be NULL, and the digest of a graph that has been
 * read stand for the words that gave them. Any other file that the call names counts by its
 * contents. The call's arena owns the result. */
sg_status sg_call_identity(sg_call *call, const sg_game *game, json_t **identity, sg_error *error);
