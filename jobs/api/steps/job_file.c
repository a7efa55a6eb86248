#include "jobs/api/steps/job_file.h"

#include "engine/graph/text.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_JOB = 1 << 20 };

sg_status sg_job_load(const char *path, sg_buffer *text, sg_error *error)
{
    int failure = sg_buffer_read(text, fopen(path, "rb"), LARGEST_JOB);
    SG_TRY(sg_buffer_status(text, error));
    if (failure)
        return sg_fail(error, SG_BAD_INPUT, "cannot read %s: %s", path, strerror(failure));
    if (text->size > LARGEST_JOB)
        return sg_fail(error, SG_BAD_INPUT, "%s is over 1 MiB; split it into several jobs", path);
    if (memchr(text->data, '\0', text->size))
        return sg_fail(error, SG_BAD_INPUT, "%s is not plain text; save it as UTF-8", path);
    return SG_OK;
}

typedef struct {
    sg_span rest;
    int line;
    char *out; /* where the next letter of a word goes */
} scanner;

static bool at_line_end(const scanner *s)
{
    return s->rest.at == s->rest.end || *s->rest.at == '\n' || *s->rest.at == '\r';
}

static void pass_line_end(scanner *s)
{
    sg_span_skip(&s->rest, "\r");
    sg_span_skip(&s->rest, "\n");
    s->line++;
}

/* A backslash with nothing after it on its line. */
static bool skip_continuation(scanner *s)
{
    scanner ahead = *s;
    if (!sg_span_skip(&ahead.rest, "\\"))
        return false;
    while (sg_span_skip(&ahead.rest, " ") || sg_span_skip(&ahead.rest, "\t"))
        continue;
    if (!at_line_end(&ahead))
        return false;
    pass_line_end(&ahead);
    *s = ahead;
    return true;
}

static bool skip_gap(scanner *s)
{
    return sg_span_skip(&s->rest, " ") || sg_span_skip(&s->rest, "\t") ||
           sg_span_skip(&s->rest, "\u00a0") || skip_continuation(s);
}

static sg_status read_quoted(scanner *s, const char *quote, sg_error *error)
{
    while (!sg_span_skip(&s->rest, quote)) {
        if (at_line_end(s))
            return sg_fail(error, SG_BAD_INPUT, "the quote %s is not closed on its line", quote);
        if (skip_continuation(s)) {
            while (skip_gap(s))
                continue;
            continue;
        }
        if (*quote == '"' && (sg_span_skip(&s->rest, "\\\"") || sg_span_skip(&s->rest, "\\\\")))
            s->rest.at--;
        *s->out++ = *s->rest.at++;
    }
    return SG_OK;
}

static sg_status read_word(scanner *s, sg_error *error)
{
    while (!at_line_end(s) && !skip_gap(s)) {
        if (sg_span_skip(&s->rest, "'") || sg_span_skip(&s->rest, "\"")) {
            SG_TRY(read_quoted(s, s->rest.at[-1] == '"' ? "\"" : "'", error));
        } else if (sg_span_skip(&s->rest, "\u2018") || sg_span_skip(&s->rest, "\u201c")) {
            return sg_fail(error, SG_BAD_INPUT, "replace the curly quotes with straight ones");
        } else if (strchr("|;&<>`$", *s->rest.at)) {
            return sg_fail(error, SG_BAD_INPUT,
                           "a job runs no shell, so '%c' must be inside quotes; -o names an output",
                           *s->rest.at);
        } else {
            sg_span_skip(&s->rest, "\\");
            *s->out++ = *s->rest.at++;
        }
    }
    *s->out++ = '\0';
    return SG_OK;
}

static sg_status read_step(scanner *s, sg_job_step *step, sg_error *error)
{
    step->line = s->line;
    while (!at_line_end(s)) {
        if (sg_span_skip(&s->rest, "#")) {
            while (!at_line_end(s))
                s->rest.at++;
        } else if (!skip_gap(s)) {
            step->words[step->count++] = s->out;
            SG_TRY(read_word(s, error));
        }
    }
    pass_line_end(s);
    if (step->count > 1 && strcmp(step->words[0], "sprague") == 0) {
        step->words++;
        step->count--;
    }
    return SG_OK;
}

sg_status sg_job_parse(const char *path, const sg_buffer *text, sg_arena *arena, sg_job *job,
                       sg_error *error)
{
    scanner s = {{text->data, (const char *)text->data + text->size}, 1, NULL};
    uint64_t most_words = text->size / 2 + 2;
    char **words;
    *job = (sg_job){0};
    SG_NEW(arena, s.out, text->size + 1, error);
    SG_NEW(arena, words, most_words, error);
    SG_NEW(arena, job->steps, most_words, error);
    sg_span_skip(&s.rest, "\ufeff");
    while (s.rest.at < s.rest.end) {
        sg_job_step step = {.words = words};
        SG_TRY(sg_prefixed(read_step(&s, &step, error), error, "%s:%d: ", path, s.line));
        words = step.words + step.count;
        if (step.count > 0)
            job->steps[job->count++] = step;
    }
    if (job->count == 0)
        return sg_fail(error, SG_BAD_INPUT, "%s has no commands", path);
    return SG_OK;
}
