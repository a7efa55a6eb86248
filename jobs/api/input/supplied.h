/* Files that the caller has handed over in memory. */
#pragma once

#include "engine/graph/source.h"
#include "jobs/api/call/call.h"

#include <stdio.h>

typedef struct sg_supplied {
    struct sg_supplied *earlier;
    const char *name;
    char *bytes;
    size_t size;
    bool is_read;
} sg_supplied;

/* The one of this name, or NULL. */
sg_supplied *sg_call_supplied(const sg_call *call, const char *path);

/* Both open that one, or else the file at the path: as sg_source_open and as fopen do. */
sg_status sg_call_open_source(sg_call *call, const char *path, sg_source **source, sg_error *error);
FILE *sg_call_open_stream(const sg_call *call, const char *path);

/* Collective, once the call is prepared. Refuses a file that nothing has read, since a file on the
 * disk may have been taken for it. */
sg_status sg_call_check_supplied(const sg_call *call, sg_error *error);
