#include "engine/graph/text.h"

#include "engine/base/integer.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

sg_excerpt sg_span_excerpt(sg_span span)
{
    sg_excerpt excerpt = {{0}};
    size_t used = 0;
    for (; span.at < span.end && used + sizeof "\\xff..." < sizeof excerpt.text; span.at++) {
        unsigned char c = *span.at == '\t' ? ' ' : (unsigned char)*span.at;
        used += (size_t)snprintf(excerpt.text + used, sizeof excerpt.text - used,
                                 isprint(c) ? "%c" : "\\x%02x", c);
    }
    if (span.at < span.end)
        memcpy(excerpt.text + used, "...", sizeof "...");
    return excerpt;
}

sg_span sg_span_of(const char *text)
{
    return (sg_span){text, text + strlen(text)};
}

sg_span sg_span_trim(sg_span span)
{
    while (span.at < span.end && sg_is_blank(*span.at))
        span.at++;
    while (span.at < span.end && sg_is_blank(span.end[-1]))
        span.end--;
    return span;
}

bool sg_span_equal(sg_span a, sg_span b)
{
    return sg_span_size(a) == sg_span_size(b) && memcmp(a.at, b.at, sg_span_size(a)) == 0;
}

bool sg_span_is(sg_span span, const char *word)
{
    return sg_span_skip(&span, word) && span.at == span.end;
}

bool sg_span_skip(sg_span *span, const char *prefix)
{
    size_t size = strlen(prefix);
    if (sg_span_size(*span) < size || strncasecmp(span->at, prefix, size) != 0)
        return false;
    span->at += size;
    return true;
}

bool sg_span_seek(sg_span *span, const char *text)
{
    for (sg_span rest = *span; rest.at < rest.end; rest.at++)
        if (sg_span_skip(&rest, text)) {
            *span = rest;
            return true;
        }
    return false;
}

bool sg_span_opens(sg_span span, const char *any_of)
{
    for (; span.at < span.end && *any_of; any_of++)
        if (*span.at == *any_of)
            return true;
    return false;
}

bool sg_span_is_integer(sg_span span)
{
    uint64_t magnitude;
    span.at += sg_span_opens(span, "-");
    return sg_span_count(span, &magnitude);
}

bool sg_span_count(sg_span span, uint64_t *count)
{
    uint64_t value = 0;
    for (const char *at = span.at; at < span.end; at++) {
        if (*at < '0' || *at > '9')
            return false;
        value = sg_size_add(sg_size_mul(value, 10), (uint64_t)(*at - '0'));
    }
    *count = value;
    return span.at < span.end;
}

bool sg_span_real(sg_span span, double *value)
{
    char copy[64], *end;
    size_t size = sg_span_size(span);
    if (size >= sizeof copy || !sg_span_opens(span, "0123456789+-."))
        return false;
    memcpy(copy, span.at, size);
    copy[size] = '\0';
    *value = strtod(copy, &end);
    return end == copy + size;
}

bool sg_span_is_whole_real(sg_span span)
{
    double value;
    return memchr(span.at, '.', sg_span_size(span)) && sg_span_real(span, &value) &&
           value > -1e18 && value < 1e18 && value == (double)(int64_t)value;
}

sg_span sg_next_word(sg_span *rest)
{
    while (rest->at < rest->end && sg_is_blank(*rest->at))
        rest->at++;
    const char *start = rest->at;
    while (rest->at < rest->end && !sg_is_blank(*rest->at))
        rest->at++;
    return (sg_span){start, rest->at};
}

uint64_t sg_count_words(sg_span text)
{
    uint64_t count = 0;
    while (sg_span_size(sg_next_word(&text)) > 0)
        count++;
    return count;
}

bool sg_next_line(sg_lines *lines, sg_span *line)
{
    const char *at = lines->rest.at, *end = lines->rest.end;
    if (at == end)
        return false;
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    *line = (sg_span){lines->rest.at, at};
    at += at < end && *at == '\r';
    at += at < end && *at == '\n';
    lines->rest.at = at;
    lines->number++;
    return true;
}

bool sg_next_content(sg_lines *lines, const char *comments, sg_span *line)
{
    while (sg_next_line(lines, line)) {
        *line = sg_span_trim(*line);
        if (line->at < line->end && !sg_span_opens(*line, comments))
            return true;
    }
    return false;
}

sg_span sg_first_content(sg_span text, const char *comments)
{
    sg_span line;
    return sg_next_content(&(sg_lines){text, 0}, comments, &line) ? line : sg_span_of("");
}

bool sg_span_is_utf8(sg_span span)
{
    json_t *text = json_stringn(span.at, sg_span_size(span));
    json_decref(text);
    return text != NULL;
}
