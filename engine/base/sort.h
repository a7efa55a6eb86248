/* Sorting within a quota. qsort takes as much memory again unasked, and cannot be stopped. */
#pragma once

#include "engine/base/status.h"

typedef int sg_comparison(const void *left, const void *right, void *context);

/* Equal items end in no particular order. After a failure the items are not to be used. */
sg_status sg_sort(void *items, uint64_t count, size_t size, sg_comparison *compare, void *context,
                  sg_error *error);
