/* A reader gives random access to a finished table, in a file or in memory. */
#pragma once

#include "engine/table/sink.h"

typedef struct {
    const sg_layout *layout;
    /* The value of a cell inside the column. Any of the team's threads may ask. */
    sg_status (*read)(void *state, int column, const int64_t *cell, int thread, uint64_t *value,
                      sg_error *);
    /* Pushes this rank's share of the table into the chain, on its threads. The caller agrees on
     * the status and finishes the sinks. */
    sg_status (*replay)(void *state, const sg_sink *chain, sg_error *);
    void *state;
    void (*serve)(void *state); /* of a partitioned table: see sg_reader_serve */
} sg_reader;

/* Collective. Follows the reading of a table that may be partitioned, before any other collective
 * call: this rank answers the others' look-ups until they too have finished. */
static inline void sg_reader_serve(const sg_reader *reader)
{
    if (reader && reader->serve)
        reader->serve(reader->state);
}
