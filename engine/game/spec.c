#include "engine/game/spec.h"

#include "engine/base/number.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    for (char *end = text + strlen(text); end > text && isblank((unsigned char)end[-1]);)
        *--end = '\0';
    return text;
}

/* A key is a word; "a==b" and "x<=y" are values. */
static sg_argument split_key(char *text)
{
    char *end = text;
    while (isalnum((unsigned char)*end) || *end == '-' || *end == '_')
        end++;
    char *equals = end + strspn(end, " \t");
    if (!isalpha((unsigned char)*text) || equals[0] != '=' || equals[1] == '=')
        return (sg_argument){.value = text};
    *end = '\0';
    return (sg_argument){.key = text, .value = trimmed(equals + 1)};
}

static sg_status split_arguments(char *list, sg_spec *spec, sg_error *error)
{
    int nesting = 0;
    for (char *at = list, *begin = list; begin; at++) {
        nesting += (*at == '(') - (*at == ')');
        if (nesting < 0 || (nesting > 0 && *at == '\0'))
            return sg_fail(error, SG_BAD_INPUT, "%s: the parentheses do not match", spec->name);
        if (*at != '\0' && (*at != ',' || nesting > 0))
            continue;
        char *next = *at == '\0' ? NULL : at + 1;
        *at = '\0';
        sg_argument argument = split_key(trimmed(begin));
        if (*argument.value == '\0')
            return sg_fail(error, SG_BAD_INPUT, "%s: argument %d has no value", spec->name,
                           spec->count + 1);
        spec->arguments[spec->count++] = argument;
        begin = next;
    }
    return SG_OK;
}

sg_status sg_spec_parse(const char *text, sg_arena *arena, sg_spec *spec, sg_error *error)
{
    *spec = (sg_spec){0};
    SG_TRY(sg_buffers_new(&spec->canonical, 1, arena, error));
    SG_TRY(sg_buffers_new(&spec->keys, 1, arena, error));
    SG_NEW(arena, spec->arguments, strlen(text) / 2 + 1, error);
    char *copy;
    SG_NEW_TEXT(arena, copy, error, "%s", text);
    char *colon = strchr(copy, ':');
    if (colon)
        *colon = '\0';
    spec->name = trimmed(copy);
    return colon ? split_arguments(colon + 1, spec, error) : SG_OK;
}

static bool same_key(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool was_asked_for(const sg_spec *spec, const char *key)
{
    const char *keys = sg_buffer_text(spec->keys);
    size_t length = strlen(key);
    for (const char *at = keys; (at = strstr(at, key)); at++)
        if (at > keys && at[-1] == ' ' && at[length] == '=')
            return true;
    return false;
}

const char *sg_spec_take(sg_spec *spec, const char *key)
{
    if (key && !was_asked_for(spec, key))
        sg_buffer_print(spec->keys, " %s=", key);
    for (sg_argument *a = spec->arguments; a < spec->arguments + spec->count; a++)
        if (!a->taken && same_key(a->key, key)) {
            a->taken = true;
            return a->value;
        }
    return NULL;
}

void sg_spec_write(sg_spec *spec, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    sg_buffer_print(spec->canonical, spec->canonical->size == 0 ? ":" : ",");
    sg_buffer_vprint(spec->canonical, format, values);
    va_end(values);
}

static sg_status read_integer(sg_spec *spec, const char *key, const char *text, int64_t least,
                              int64_t most, int64_t *value, sg_error *error)
{
    if (text)
        SG_TRY(sg_prefixed(sg_parse_within(key, text, least, most, value, error), error,
                           "%s: ", spec->name));
    sg_spec_write(spec, "%s=%" PRId64, key, *value);
    return SG_OK;
}

sg_status sg_spec_integer(sg_spec *spec, const char *key, int64_t fallback, int64_t least,
                          int64_t most, int64_t *value, sg_error *error)
{
    const char *text = sg_spec_take(spec, key);
    *value = fallback;
    if (!text && fallback == SG_REQUIRED)
        return sg_fail(error, SG_BAD_INPUT, "%s needs the argument %s=N", spec->name, key);
    if (!text && (fallback < least || fallback > most))
        return sg_fail(error, SG_BAD_INPUT,
                       "%s: the default %s=%" PRId64 " does not suit the other arguments; give %s "
                       "from %" PRId64 " to %" PRId64,
                       spec->name, key, fallback, key, least, most);
    return read_integer(spec, key, text, least, most, value, error);
}

sg_status sg_spec_optional_integer(sg_spec *spec, const char *key, int64_t least, int64_t most,
                                   int64_t *value, sg_error *error)
{
    const char *text = sg_spec_take(spec, key);
    return text ? read_integer(spec, key, text, least, most, value, error) : SG_OK;
}

sg_status sg_spec_choice(sg_spec *spec, const char *key, const char *choices, int *choice,
                         sg_error *error)
{
    const char *text = sg_spec_take(spec, key);
    *choice = 0;
    for (const char *at = choices; *at; ++*choice) {
        size_t length = strcspn(at, "|");
        if (!text || (strlen(text) == length && strncmp(at, text, length) == 0)) {
            sg_spec_write(spec, "%s=%.*s", key, (int)length, at);
            return SG_OK;
        }
        at += length + (at[length] == '|');
    }
    return sg_fail(error, SG_BAD_INPUT, "%s: %s must be one of %s, not '%s'", spec->name, key,
                   choices, text);
}

static sg_status refuse(const sg_spec *spec, const sg_argument *argument, sg_error *error)
{
    if (argument->key && was_asked_for(spec, argument->key))
        return sg_fail(error, SG_BAD_INPUT, "%s: %s is given twice", spec->name, argument->key);
    return sg_fail(error, SG_BAD_INPUT, "%s does not take the argument '%.60s'%s%s", spec->name,
                   argument->key ? argument->key : argument->value,
                   spec->keys->size > 0 ? "; it takes" : "", sg_buffer_text(spec->keys));
}

sg_status sg_spec_finish(const sg_spec *spec, sg_arena *arena, const char **canonical,
                         sg_error *error)
{
    for (int i = 0; i < spec->count; i++)
        if (!spec->arguments[i].taken)
            return refuse(spec, &spec->arguments[i], error);
    SG_TRY(sg_buffer_status(spec->canonical, error));
    *canonical = sg_arena_print(arena, error, "%s%s", spec->name, sg_buffer_text(spec->canonical));
    return *canonical ? SG_OK : SG_NO_MEMORY;
}
