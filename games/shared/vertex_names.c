#include "games/shared/vertex_names.h"

#include "engine/base/bits.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t sg_vertex_text_length(const char *list)
{
    size_t length = 0;
    for (int nesting = 0; list[length] && (list[length] != ',' || nesting > 0); length++)
        nesting += (list[length] == '(') - (list[length] == ')');
    return length;
}

static bool is_escape(const char *text)
{
    return text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]) &&
           strncmp(text, "%00", 3) != 0;
}

static void unescape(const char *text, char *name)
{
    for (; *text; text += is_escape(text) ? 3 : 1)
        *name++ =
            (char)(is_escape(text) ? strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : *text);
    *name = '\0';
}

sg_status sg_vertex_parse(const sg_graph *graph, const char *text, size_t length, uint32_t *vertex,
                          sg_error *error)
{
    for (; length > 0 && isblank((unsigned char)*text); length--)
        text++;
    while (length > 0 && isblank((unsigned char)text[length - 1]))
        length--;
    char typed[3 * SG_MAX_NAME_BYTES + 1], name[sizeof typed];
    if (length >= sizeof typed)
        return sg_fail(error, SG_BAD_INPUT, "'%.60s...' is too long to name a vertex", text);
    snprintf(typed, sizeof typed, "%.*s", (int)length, text);
    unescape(typed, name);
    /* Names taken from URLs have escapes of their own, and may be typed as they stand. */
    if (sg_graph_find(graph, name, vertex, error) == SG_OK)
        return SG_OK;
    return sg_graph_find(graph, typed, vertex, error);
}

static bool reads_back(const char *name)
{
    int nesting = 0;
    for (const char *at = name; *at; at++) {
        nesting += (*at == '(') - (*at == ')');
        bool at_an_end = at == name || !at[1];
        if (nesting < 0 || (*at == ',' && nesting == 0) || is_escape(at) ||
            (at_an_end && isblank((unsigned char)*at)) || (at == name && *at == '='))
            return false;
    }
    return nesting == 0;
}

void sg_vertex_print(const sg_graph *graph, uint32_t vertex, sg_buffer *text)
{
    const char *name = graph->labels[vertex];
    if (reads_back(name)) {
        sg_buffer_print(text, "%s", name);
        return;
    }
    for (const char *at = name; *at; at++)
        if (strchr(at == name || !at[1] ? "%,()= \t" : "%,()", *at))
            sg_buffer_print(text, "%%%02X", (unsigned)*at);
        else
            sg_buffer_print(text, "%c", *at);
}

static sg_status read_set(const sg_game *game, const char *text, const char *end, uint64_t *set,
                          sg_error *error)
{
    memset(set, 0, (size_t)game->dimensions * sizeof *set);
    for (const char *name = text; end > text && name <= end;) {
        size_t length = sg_min(sg_vertex_text_length(name), (size_t)(end - name));
        uint32_t v;
        SG_TRY(sg_vertex_parse(game->graph, name, length, &v, error));
        if (sg_bit_test(set, v))
            return sg_fail(error, SG_BAD_INPUT, "vertex '%.60s' is selected twice; list it once",
                           game->graph->labels[v]);
        sg_bit_set(set, v);
        name += length + 1;
    }
    return SG_OK;
}

/* Parentheses may enclose the list, unless they belong to the names. */
static sg_status parse_set(const sg_game *game, const char *text, sg_buffer *parts, sg_error *error)
{
    const char *end = text + strlen(text);
    uint64_t set[SG_MAX_COORDINATES];
    sg_status status = read_set(game, text, end, set, error);
    if (status != SG_OK && *text == '(' && end[-1] == ')' && !text[sg_vertex_text_length(text)])
        status = read_set(game, text + 1, end - 1, set, error);
    SG_TRY(status);
    return sg_buffer_put(parts, set, (size_t)game->dimensions * sizeof *set, error);
}

static void print_set(const sg_game *game, const int64_t *position, sg_buffer *text)
{
    bool is_first = true;
    for (int i = 0; i < game->dimensions; i++)
        SG_FOR_BITS (v, (uint64_t)position[i]) {
            if (!is_first)
                sg_buffer_print(text, ",");
            sg_vertex_print(game->graph, 64 * (uint32_t)i + (uint32_t)v, text);
            is_first = false;
        }
}

const sg_notation sg_vertex_set_notation = {parse_set, print_set, .is_list = true};
