/* A game that the caller defines by declarations and callbacks. Together they make a script, which
 * then goes wherever a script from a file would. */
#pragma once

#include "games/callback.h"
#include "jobs/api/call/call.h"

/* Appends that script, if the specification names the call's game. */
sg_status sg_defined_script(const sg_call *call, const char *specification, sg_buffer *script,
                            sg_error *error);

/* NULL if the call has none. */
sg_callbacks *sg_call_callbacks(const sg_call *call);

/* Collective. The agreed status, unless a callback has failed, or a limit has struck, where a game
 * cannot report it. */
sg_status sg_call_check_callbacks(const sg_call *call, sg_status status, sg_error *error);
