/* Lines, words and numbers of a text in memory, which need not end in a terminator. */
#pragma once

#include "engine/base/status.h"

#include <stdbool.h>

typedef struct {
    const char *at, *end;
} sg_span;

static inline size_t sg_span_size(sg_span span)
{
    return (size_t)(span.end - span.at);
}

static inline bool sg_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* The start of a span, fit to stand in a message whatever bytes it holds. */
typedef struct {
    char text[64];
} sg_excerpt;
sg_excerpt sg_span_excerpt(sg_span span);

sg_span sg_span_of(const char *text);
sg_span sg_span_trim(sg_span span);
bool sg_span_equal(sg_span a, sg_span b);
bool sg_span_is_utf8(sg_span span);

/* These three ignore letter case. The last two move the span past the text if they find it. */
bool sg_span_is(sg_span span, const char *word);
bool sg_span_skip(sg_span *span, const char *prefix);
bool sg_span_seek(sg_span *span, const char *text);

/* Whether the span begins with one of the characters. */
bool sg_span_opens(sg_span span, const char *any_of);

/* Digits, perhaps after a minus sign. */
bool sg_span_is_integer(sg_span span);

/* Digits alone; a number too large for 64 bits becomes SG_TOO_LARGE. */
bool sg_span_count(sg_span span, uint64_t *count);

bool sg_span_real(sg_span span, double *value);

/* An integer written with a point: 2.0, or 2.000e+00. */
bool sg_span_is_whole_real(sg_span span);

/* Takes the next run of characters between blanks. It is empty at the end. */
sg_span sg_next_word(sg_span *rest);

uint64_t sg_count_words(sg_span text);

typedef struct {
    sg_span rest;
    uint64_t number; /* of the line last taken, from 1 */
} sg_lines;

/* Takes the next line, less its LF, CRLF or CR. */
bool sg_next_line(sg_lines *lines, sg_span *line);

/* Takes and trims the next line that is not blank and opens with none of the `comments`. */
bool sg_next_content(sg_lines *lines, const char *comments, sg_span *line);

/* The first such line of a text; empty if there is none. */
sg_span sg_first_content(sg_span text, const char *comments);
