/* The folder of --certificate. A file in it is replaced only with --force, or by the same bytes. */
#pragma once

#include "analysis/certificate/files.h"
#include "jobs/api/call/call.h"

#define SG_CERTIFICATE_PARAMETER                                                            \
    {                                                                                       \
        "certificate", SPRAGUE_TEXT, "DIR",                                                 \
            .help = "write a folder that states the theorem, and checks it without sprague" \
    }

/* Collective. Before the work: whether the folder can be written, if one is asked for. */
sg_status sg_certificate_prepare(sg_call *call, sg_error *error);

/* On one rank. Notices a buffer that failed to grow. `check` is made executable. */
sg_status sg_certificate_write(sg_call *call, const sg_buffer *files, sg_error *error);

/* On one rank. The text of a file in a certificate's folder. */
sg_status sg_certificate_read(const char *folder, sg_certificate_file file, sg_buffer *text,
                              sg_error *error);
