/* The functions that every expression and script has. Each takes integers and gives an integer,
 * exactly: where Lua's operators would wrap or round, it fails. */
#pragma once

#include "engine/base/status.h"

#include <limits.h>

/* As `most`: any number of integers, and a list among them stands for its items. */
enum { SG_ANY_NUMBER = INT_MAX };

typedef struct {
    const char *name;
    int least, most; /* arguments */
    /* May reorder the arguments. Returns NULL, or what is wrong, as in "overflows 64 bits". */
    const char *(*compute)(int64_t *arguments, int count, int64_t *result);
} sg_helper;

/* Up to one without a name. */
extern const sg_helper sg_helpers[];

/* Refuses a wrong number of arguments. */
sg_status sg_helper_takes(const sg_helper *helper, int count, sg_error *error);

/* Words what `compute` returned. */
sg_status sg_helper_fail(const sg_helper *helper, const int64_t *arguments, const char *fault,
                         sg_error *error);

static inline sg_status sg_helper_call(const sg_helper *helper, int64_t *arguments, int count,
                                       int64_t *result, sg_error *error)
{
    if (count < helper->least || count > helper->most)
        return sg_helper_takes(helper, count, error);
    const char *fault = helper->compute(arguments, count, result);
    return fault ? sg_helper_fail(helper, arguments, fault, error) : SG_OK;
}
