#include "engine/graph/names.h"

#include "engine/base/integer.h"
#include "engine/base/quota.h"
#include "engine/base/sort.h"
#include "engine/graph/graph.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *sg_names_at(const sg_names *names, uint32_t number)
{
    return (const char *)names->text.data + ((const uint64_t *)names->starts.data)[number];
}

/* The slot that holds the name, or the empty one where it belongs. */
static uint32_t *slot_of(const sg_names *names, sg_span name)
{
    uint32_t *slots = names->slots.data;
    uint64_t mask = names->slots.size / sizeof *slots - 1;
    uint64_t i = sg_hash_bytes(0, name.at, sg_span_size(name)) & mask;
    while (slots[i] && !sg_span_equal(sg_span_of(sg_names_at(names, slots[i] - 1)), name))
        i = (i + 1) & mask;
    return &slots[i];
}

bool sg_names_find(const sg_names *names, sg_span name, uint32_t *number)
{
    uint32_t slot = names->count > 0 ? *slot_of(names, name) : 0;
    *number = slot - 1;
    return slot != 0;
}

static sg_status double_slots(sg_names *names, sg_error *error)
{
    if (!sg_buffer_extend(&names->slots, sg_max(names->slots.size, 64)))
        return sg_no_memory(error);
    memset(names->slots.data, 0, names->slots.size);
    for (uint32_t number = 0; number < names->count; number++) {
        SG_TRY(sg_tick(number, names->count, "names to index", error));
        *slot_of(names, sg_span_of(sg_names_at(names, number))) = number + 1;
    }
    return SG_OK;
}

static sg_status check_name(sg_span name, sg_error *error)
{
    if (name.at == name.end)
        return sg_fail(error, SG_BAD_INPUT, "a vertex has an empty name");
    if (sg_span_size(name) > SG_MAX_NAME_BYTES)
        return sg_fail(error, SG_BAD_INPUT, "the name '%s' is longer than the limit of %d bytes",
                       sg_span_excerpt(name).text, SG_MAX_NAME_BYTES);
    for (const char *at = name.at; at < name.end; at++)
        if (iscntrl((unsigned char)*at))
            return sg_fail(error, SG_BAD_INPUT, "the name '%s' has a control character",
                           sg_span_excerpt(name).text);
    if (!sg_span_is_utf8(name))
        return sg_fail(error, SG_BAD_INPUT, "the name '%s' is not UTF-8; save the file as UTF-8",
                       sg_span_excerpt(name).text);
    return SG_OK;
}

sg_status sg_names_add(sg_names *names, sg_span name, uint32_t *number, sg_error *error)
{
    if (sg_names_find(names, name, number))
        return SG_OK;
    SG_TRY(check_name(name, error));
    SG_TRY(sg_tick(names->count, 0, "vertices", error));
    if (names->count == SG_MAX_VERTICES)
        return sg_fail(error, SG_BAD_INPUT, "more than the limit of %d vertices", SG_MAX_VERTICES);
    if (names->count >= names->slots.size / sizeof(uint32_t) / 2)
        SG_TRY(double_slots(names, error));

    SG_TRY(sg_buffer_put(&names->starts, &names->text.size, sizeof names->text.size, error));
    sg_buffer_append(&names->text, name.at, sg_span_size(name));
    SG_TRY(sg_buffer_put(&names->text, "", 1, error));
    *number = names->count++;
    *slot_of(names, name) = *number + 1;
    return SG_OK;
}

static int compare_bytes(const void *a, const void *b, void *names)
{
    return strcmp(sg_names_at(names, *(const uint32_t *)a),
                  sg_names_at(names, *(const uint32_t *)b));
}

/* Integers of any length. Two spellings of one value, like 7 and 007, go by bytes. */
static int compare_values(const void *a, const void *b, void *names)
{
    const char *x = sg_names_at(names, *(const uint32_t *)a);
    const char *y = sg_names_at(names, *(const uint32_t *)b);
    if ((*x == '-') != (*y == '-'))
        return *x == '-' ? -1 : 1;
    int sign = *x == '-' ? -1 : 1;
    x += strspn(x, "-0");
    y += strspn(y, "-0");
    int longer = (int)strlen(x) - (int)strlen(y);
    int larger = longer != 0 ? longer : strcmp(x, y);
    return larger != 0 ? sign * larger : compare_bytes(a, b, names);
}

static int compare_reals(const void *a, const void *b, void *names)
{
    double x = strtod(sg_names_at(names, *(const uint32_t *)a), NULL);
    double y = strtod(sg_names_at(names, *(const uint32_t *)b), NULL);
    return x != y ? (x > y) - (x < y) : compare_bytes(a, b, names);
}

sg_status sg_names_sort(const sg_names *names, uint32_t *order, sg_error *error)
{
    bool integers = true, whole = true;
    for (uint32_t number = 0; number < names->count; number++) {
        order[number] = number;
        sg_span name = sg_span_of(sg_names_at(names, number));
        bool integer = (integers || whole) && sg_span_is_integer(name);
        integers &= integer;
        whole = whole && (integer || sg_span_is_whole_real(name));
    }
    return sg_sort(order, names->count, sizeof *order,
                   integers ? compare_values
                   : whole  ? compare_reals
                            : compare_bytes,
                   (void *)names, error);
}

void sg_names_release(sg_names *names)
{
    sg_buffer_release(&names->text);
    sg_buffer_release(&names->starts);
    sg_buffer_release(&names->slots);
    names->count = 0;
}
