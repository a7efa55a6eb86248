/* A set of vertex names, numbered in the order of their arrival. A zeroed sg_names is empty. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/graph/text.h"

typedef struct {
    uint32_t count;
    sg_buffer text;   /* the names, each with a terminator */
    sg_buffer starts; /* where each begins */
    sg_buffer slots;  /* open addressing: a name's number plus 1, or 0 */
} sg_names;

/* The number of a name, which is added if it is new. Refuses a name that is empty, too long, not
 * UTF-8, or has a control character: names end up in JSON, HDF5 and terminals. */
sg_status sg_names_add(sg_names *names, sg_span name, uint32_t *number, sg_error *error);

bool sg_names_find(const sg_names *names, sg_span name, uint32_t *number);

const char *sg_names_at(const sg_names *names, uint32_t number);

/* Fills `order` with the numbers, sorted by value if every name is an integer, even one written
 * as 2.0, else by bytes. */
sg_status sg_names_sort(const sg_names *names, uint32_t *order, sg_error *error);

void sg_names_release(sg_names *names);
