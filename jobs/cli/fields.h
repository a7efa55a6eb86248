/* The fields of a result, for reading. */
#pragma once

#include <jansson.h>

/* One field a line, with nested objects indented and lists of objects as tables. */
void print_fields(json_t *object);

/* A value as print_fields shows it, which the caller frees. */
char *value_text(json_t *value);
