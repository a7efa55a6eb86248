/* Text of the form A or A..B, which both a variable's range and a game's argument may have. */
#pragma once

#include "engine/base/arena.h"

#include <string.h>

typedef struct {
    const char *end[2]; /* the same text twice, if there is one end */
    int ends;
} sg_ends;

/* The length of the text up to its end, or to a comma or closing parenthesis outside any that it
 * opens. */
static inline size_t sg_argument_length(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || !strchr(",)", text[length])); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

static inline sg_status sg_ends_split(const char *text, sg_arena *arena, sg_ends *span,
                                      sg_error *error)
{
    char *copy;
    SG_NEW_TEXT(arena, copy, error, "%s", text);
    char *dots = strstr(copy, "..");
    *span = (sg_ends){{copy, dots ? dots + 2 : copy}, dots ? 2 : 1};
    if (dots)
        *dots = '\0';
    return SG_OK;
}
