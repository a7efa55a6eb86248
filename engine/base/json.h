/* JSON values that an arena owns, and counts in JSON. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/buffer.h"
#include "engine/base/integer.h"

#include <jansson.h>

/* Drops the reference when the arena is released. NULL counts as a failed allocation. */
sg_status sg_json_own(json_t *value, sg_arena *arena, sg_error *error);

/* Adds the value's text, as sg_buffer_print does. The flags are those of json_dumps. */
void sg_json_print(sg_buffer *text, const json_t *value, size_t flags);

/* A field's text or NULL, and its integer or 0. */
const char *sg_json_text_at(const json_t *object, const char *key);
json_int_t sg_json_integer_at(const json_t *object, const char *key);

json_t *sg_json_integers(const int64_t *numbers, int count);

/* Bytes for each integer of a result: the program reads the result again in order to print it. */
enum { SG_JSON_INTEGER_BYTES = 96 };

/* Charges the quota, for the rest of the request, for a value that joins a long list in its result.
 */
sg_status sg_json_charge(json_t *value, sg_error *error);

/* An integer, or past 2^63, where JSON readers stop being exact, its decimal string. */
json_t *sg_json_count(sg_uint128 count);
void sg_json_set_count(json_t *object, const char *key, sg_uint128 count);

/* Likewise a - b, which may be negative. */
json_t *sg_json_difference(sg_uint128 a, sg_uint128 b);
