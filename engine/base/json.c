#include "engine/base/json.h"

#include "engine/base/quota.h"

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

static int append(const char *bytes, size_t size, void *text)
{
    sg_buffer_append(text, bytes, size);
    return ((sg_buffer *)text)->failed;
}

void sg_json_print(sg_buffer *text, const json_t *value, size_t flags)
{
    text->failed |= json_dump_callback(value, append, text, flags) != 0;
    sg_buffer_print(text, "%s", "");
}

const char *sg_json_text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

json_int_t sg_json_integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

json_t *sg_json_integers(const int64_t *numbers, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_integer(numbers[i]));
    return list;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as a result is nested */
static uint64_t bytes_of(json_t *value)
{
    enum { TEXT_BYTES = 80, LIST_BYTES = 160, OBJECT_BYTES = 360, KEY_BYTES = 160 };
    uint64_t bytes = SG_JSON_INTEGER_BYTES;
    const char *key;
    json_t *item;
    size_t i;
    if (json_is_string(value))
        return bytes + TEXT_BYTES + 3 * json_string_length(value);
    json_array_foreach (value, i, item)
        bytes += bytes_of(item);
    json_object_foreach (value, key, item)
        bytes += KEY_BYTES + bytes_of(item);
    return bytes + (json_is_array(value) ? LIST_BYTES : json_is_object(value) ? OBJECT_BYTES : 0);
}

sg_status sg_json_charge(json_t *value, sg_error *error)
{
    if (!sg_quota_charge(bytes_of(value)))
        return sg_fail(error, SG_NO_MEMORY, "out of memory for so long a result");
    return sg_still_wanted(error);
}

json_t *sg_json_difference(sg_uint128 a, sg_uint128 b)
{
    sg_uint128 count = a < b ? b - a : a - b;
    if (count <= INT64_MAX)
        return json_integer(a < b ? -(json_int_t)count : (json_int_t)count);
    char digits[40], *first = digits + sizeof digits;
    for (; count > 0; count /= 10)
        *--first = (char)('0' + count % 10);
    if (a < b)
        *--first = '-';
    return json_stringn(first, (size_t)(digits + sizeof digits - first));
}

json_t *sg_json_count(sg_uint128 count)
{
    return sg_json_difference(count, 0);
}

void sg_json_set_count(json_t *object, const char *key, sg_uint128 count)
{
    json_object_set_new(object, key, sg_json_count(count));
}
