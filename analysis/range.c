#include "analysis/range.h"

#include "engine/base/number.h"

#include <inttypes.h>
#include <string.h>

static sg_status parse_interval(const char *text, size_t length, int64_t *first, int64_t *last,
                                sg_error *error)
{
    const char *dots = memmem(text, length, "..", 2), *end = text + length;
    if (dots != text)
        SG_TRY(sg_parse_integer(text, dots ? (size_t)(dots - text) : length, first, error));
    if (!dots)
        *last = *first;
    else if (dots + 2 < end)
        SG_TRY(sg_parse_integer(dots + 2, (size_t)(end - dots - 2), last, error));
    if (*first < 0 || *first > *last)
        return sg_fail(error, SG_BAD_INPUT, "an interval needs 0 <= A <= B");
    return SG_OK;
}

sg_status sg_range_parse(const char *text, sg_range *range, sg_error *error)
{
    *range = (sg_range){0};
    for (int i = 0; i < SG_MAX_AXES; i++)
        range->last[i] = INT64_MAX;
    for (const char *at = text; at; range->count++) {
        int axis = range->count;
        if (axis == SG_MAX_AXES)
            return sg_fail(error, SG_BAD_INPUT, "--range takes at most %d intervals", SG_MAX_AXES);
        size_t length = strcspn(at, ",");
        SG_TRY(
            sg_prefixed(parse_interval(at, length, &range->first[axis], &range->last[axis], error),
                        error, "--range takes A..B[,A..B], not '%.60s': ", text));
        at = at[length] ? at + length + 1 : NULL;
    }
    return SG_OK;
}

sg_status sg_range_clip(sg_range *range, int axis, int64_t least, int64_t most, sg_error *error)
{
    int64_t *first = &range->first[axis], *last = &range->last[axis];
    *first = *first > least ? *first : least;
    *last = *last < most ? *last : most;
    if (*first > *last)
        return sg_fail(error, SG_BAD_INPUT,
                       "interval %d of --range lies outside the file's %" PRId64 "..%" PRId64,
                       axis + 1, least, most);
    return SG_OK;
}
