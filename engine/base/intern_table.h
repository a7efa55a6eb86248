/* An intern table numbers distinct tuples of integers from 0, in the order of their entry. */
#pragma once

#include "engine/base/buffer.h"

#define SG_UNLISTED UINT64_MAX

typedef struct {
    uint64_t length; /* of a tuple */
    uint64_t count;  /* below 2^32 - 1 */
    sg_buffer tuples;
    sg_buffer slots; /* a hash table of uint32: a tuple's number plus 1, or 0 */
} sg_intern_table;

/* The table must last until the arena is released. */
sg_status sg_intern_table_open(sg_intern_table *list, uint64_t length, sg_arena *arena,
                               sg_error *error);

/* The tuple's number, or SG_UNLISTED. Any thread may ask while none enters. */
uint64_t sg_intern_table_find(const sg_intern_table *list, const int64_t *tuple);

/* Gives the tuple's number, which is new if the tuple is. Earlier tuples may move. */
sg_status sg_intern_table_enter(sg_intern_table *list, const int64_t *tuple, uint64_t *number,
                                sg_error *error);

static inline const int64_t *sg_intern_table_at(const sg_intern_table *list, uint64_t number)
{
    return (const int64_t *)list->tuples.data + number * list->length;
}
