#include "games/title.h"

#include "engine/game/modifiers.h"
#include "games/catalogue.h"
#include "games/scripted.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_TITLE = 120 };

#define KEY_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* Writes the values of a key, which for "*" are those without one. False if there are none. */
static bool write_values(sg_spec *spec, const char *key, size_t length, sg_buffer *title)
{
    int count = 0;
    for (sg_argument *a = spec->arguments; a < spec->arguments + spec->count; a++)
        if (a->key ? strlen(a->key) == length && strncmp(a->key, key, length) == 0 : *key == '*') {
            sg_buffer_print(title, "%s%s", count++ > 0 ? ", " : "", a->value);
            a->taken = true;
        }
    return count > 0;
}

/* The pattern ends with the last word of its line. Brackets around a key mark an optional part. */
static void fill_pattern(const char *pattern, const char *synopsis, sg_spec *spec, sg_buffer *title)
{
    uint64_t part = 0; /* where the latest bracket opened */
    bool is_optional = false, is_missing = false;
    for (const char *at = pattern; !strchr("\r\n", at[strspn(at, " \t")]); at++) {
        size_t length = *at != '$' ? 0 : at[1] == '*' ? 1 : strspn(at + 1, KEY_LETTERS);
        if (*at == '[' && at[strcspn(at, "$]\r\n")] == '$') {
            part = title->size;
            is_optional = true, is_missing = false;
        } else if (*at == ']' && is_optional) {
            title->size = is_missing ? part : title->size;
            is_optional = false;
        } else if (length == 0) {
            sg_buffer_print(title, "%c", *at);
        } else if (!write_values(spec, at + 1, length, title)) {
            /* A sweep's specification leaves out the defaults. */
            int size = (int)length + 1;
            const char *usual = sg_synopsis_value(synopsis, at + 1, length, &size);
            sg_buffer_print(title, "%.*s", size, usual ? usual : at);
            is_missing = true;
        }
        at += length;
    }
}

/* From "games/lua/put-or-take.lua", "Put or take". */
static void write_name(const char *name, sg_buffer *title)
{
    const char *slash = strrchr(name, '/'), *first = slash ? slash + 1 : name;
    for (const char *at = first; *at && *at != '(' && strcasecmp(at, ".lua") != 0; at++)
        sg_buffer_print(title, "%c",
                        strchr("-_", *at) ? ' '
                        : at == first     ? toupper((unsigned char)*at)
                                          : *at);
}

/* A vertex (V) says where play starts, and `s=s` only that a sweep varies s. */
static void write_other_arguments(const char *synopsis, const sg_spec *spec, sg_buffer *title)
{
    for (const sg_argument *a = spec->arguments; a < spec->arguments + spec->count; a++) {
        int length = 0;
        const char *usual =
            a->key ? sg_synopsis_value(synopsis, a->key, strlen(a->key), &length) : NULL;
        bool is_usual = usual && (*usual == 'V' || (strlen(a->value) == (size_t)length &&
                                                    strncmp(a->value, usual, (size_t)length) == 0));
        if (!a->taken && !is_usual && !(a->key && strcmp(a->key, a->value) == 0))
            sg_buffer_print(title, ", %s%s%s", a->key ? a->key : "", a->key ? " = " : "", a->value);
    }
}

static void write_modifiers(const char *at, sg_buffer *title)
{
    static const char *const words[][3] = {{" --misere", "misère play", ""},
                                           {" --pass", "with a pass", ""},
                                           {" --forbid=", "without (", ")"},
                                           {" --terminal=", "ending where ", ""},
                                           {" --blocking=", "blocking number ", ""}};
    for (const char *end; *at; at = end) {
        end = sg_modifiers_of(at + 1);
        for (size_t i = 0; i < SG_COUNT_OF(words); i++) {
            size_t length = strlen(words[i][0]);
            if (strncmp(at, words[i][0], length) == 0)
                sg_buffer_print(title, ", %s%.*s%s", words[i][1], (int)(end - at - (long)length),
                                at + length, words[i][2]);
        }
    }
}

static const char *pattern_in_script(const char *script)
{
    static const char mark[] = "-- title:";
    for (const char *at = script; at && (at = strstr(at, mark)); at++)
        if (at == script || at[-1] == '\n')
            return at + strlen(mark) + strspn(at + strlen(mark), " \t");
    return NULL;
}

static sg_status write_game(const char *specification, const char *script, sg_arena *arena,
                            sg_buffer *title, sg_error *error)
{
    const sg_family *family, *alias;
    sg_spec spec;
    SG_TRY(sg_catalogue_find(specification, &family, error));
    SG_TRY(sg_spec_parse(specification, arena, &spec, error));
    for (int place = 0; (alias = sg_catalogue_at(place)); place++)
        if (alias->alias_of && strcmp(alias->alias_of, specification) == 0)
            family = alias, spec = (sg_spec){.name = alias->name};
    const char *pattern = family == &sg_scripted_family ? pattern_in_script(script) : family->title;
    if (pattern)
        fill_pattern(pattern, family->synopsis, &spec, title);
    else
        write_name(spec.name, title);
    write_other_arguments(family->synopsis, &spec, title);
    return SG_OK;
}

sg_status sg_game_title(const char *specification, const char *script, sg_arena *arena,
                        const char **title, sg_error *error)
{
    SG_SCOPED_BUFFER text = {0};
    for (const char *at = specification; at && *at && text.size <= LONGEST_TITLE;
         at += *at == ';') {
        char *game;
        SG_NEW_TEXT(arena, game, error, "%.*s", (int)strcspn(at, ";"), at);
        at += strlen(game);
        const char *modifiers = sg_modifiers_of(game);
        const char *plain = sg_arena_print(arena, error, "%.*s", (int)(modifiers - game), game);
        /* What is no specification, as with a semicolon in a path, has to stand for itself. */
        if (!plain || write_game(plain, script, arena, &text, error) != SG_OK)
            sg_buffer_print(&text, "%s", plain ? plain : game);
        write_modifiers(modifiers, &text);
        sg_buffer_print(&text, "%s", *at ? "; " : "");
    }
    SG_TRY(sg_buffer_status(&text, error));
    const char *whole = sg_buffer_text(&text);
    uint64_t length = sg_min(text.size, LONGEST_TITLE);
    while (length < text.size && length > 0 && whole[length] != ' ')
        length--;
    *title = sg_arena_print(arena, error, "%.*s%s", (int)length, whole,
                            length < text.size ? " ..." : "");
    return *title ? SG_OK : SG_NO_MEMORY;
}
