/* Terms as people have them: an OEIS b-file or entry, or a list pasted from a page or a program. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/graph/text.h"

typedef struct {
    const int64_t *values;
    uint64_t count; /* at least 1 */
    bool indexed;   /* the text gave indices, which run on from `first` */
    int64_t first;
    bool outcomes; /* some were written as P or N */
} sg_terms;

/* The letters P and N are read as 0 and 1. Messages name the file and the line. */
sg_status sg_terms_parse(sg_span text, const char *file, sg_arena *arena, sg_terms *terms,
                         sg_error *error);
