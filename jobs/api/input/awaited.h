/* A request may be validated before its inputs can be read: an earlier step of its job writes them,
 * or they are pipes, which can be read only once. Preparing then ends with SG_DEFERRED. */
#pragma once

#include "jobs/api/call/call.h"

/* Notes that a validated step writes this file. */
void sg_input_await(json_t *awaited, const char *path);

bool sg_input_is_awaited(const sg_call *call, const char *path);

/* Collective. Before an input is read. */
sg_status sg_input_require(const sg_call *call, const char *path, sg_error *error);
