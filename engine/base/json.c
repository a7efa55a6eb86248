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

json_t *sg_json_count(sg_uint128 count)
{
    if (count <= INT64_MAX)
        return json_integer((json_int_t)count);
    char digits[40], *first = digits + sizeof digits;
    for (; count > 0; count /= 10)
        *--first = (char)('0' + count % 10);
    return json_stringn(first, (size_t)(digits + sizeof digits - first));
}

void sg_json_set_count(json_t *object, const char *key, sg_uint128 count)
{
    json_object_set_new(object, key, sg_json_count(count));
}
