/* A job file: one command a line, split into words as a shell would, with nothing expanded. */
#pragma once

#include "engine/base/buffer.h"

typedef struct {
    int line; /* on which it begins */
    int count;
    char **words;
} sg_job_step;

typedef struct {
    int count;
    sg_job_step *steps;
} sg_job;

sg_status sg_job_load(const char *path, sg_buffer *text, sg_error *error);

/* Messages name `path` and the line. */
sg_status sg_job_parse(const char *path, const sg_buffer *text, sg_arena *arena, sg_job *job,
                       sg_error *error);
