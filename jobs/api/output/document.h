/* A text or a picture that an operation writes to -o. Like a result file it is complete or absent,
 * is never an input, and replaces another only with --force. A file that has the very same bytes is
 * left as it is, so a job can be run again.
 *
 * The functions are collective and return a status on which all ranks agree. What is not committed
 * vanishes when the call ends. */
#pragma once

#include "jobs/api/call/call.h"

#include <stdio.h>

extern const sprague_parameter sg_document_parameters[];

typedef struct {
    const char *path; /* NULL without -o */
    FILE *stream;     /* on rank 0 alone; without -o, it leads to the listener */

    sg_call *call;
    struct sg_draft *draft;
} sg_document;

sg_status sg_document_prepare(sg_document *document, sg_call *call, sg_error *error);

sg_status sg_document_begin(sg_document *document, sg_error *error);

/* Notices any write to the stream that failed. */
sg_status sg_document_commit(const sg_document *document, sg_error *error);
