/* JSON values that an arena owns. */
#pragma once

#include "engine/base/arena.h"

#include <jansson.h>

/* Drops the reference when the arena is released. NULL counts as a failed allocation. */
sg_status sg_json_own(json_t *value, sg_arena *arena, sg_error *error);
