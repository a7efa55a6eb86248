#include "engine/base/json.h"

static void release_json(void *value)
{
    json_decref(value);
}

sg_status sg_json_own(json_t *value, sg_arena *arena, sg_error *error)
{
    if (!value)
        return sg_no_memory(error);
    return sg_arena_defer(arena, release_json, value, error);
}
