/* A request may be validated before its inputs can be read: an earlier step of its job writes them,
 * or they are pipes, which can be read only once. Preparing then ends with SG_DEFERRED. */
#pragma once

#include "jobs/api/call/call.h"

/* Notes the file, if any, that a validated step writes. */
void sg_input_await(json_t *awaited, const sg_call *step);

bool sg_input_is_awaited(const sg_call *call, const char *path);

/* Whether it is awaited from a step that may write a sweep or a census. */
bool sg_input_may_hold_games(const sg_call *call, const char *path);

/* Collective. Before an input is read. */
sg_status sg_input_require(const sg_call *call, const char *path, sg_error *error);
