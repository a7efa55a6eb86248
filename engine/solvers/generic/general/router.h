/* Messages about positions, each of which one rank owns. A rank owns one range of indices. */
#pragma once

#include "engine/base/archive.h"
#include "engine/parallel/team.h"

/* Called on the owner, by several threads at once. `place` counts from its first position. */
typedef void sg_receiver(void *context, uint64_t place, uint64_t word);

typedef struct {
    const sg_team *team;
    uint64_t span, first, count; /* every rank's share at most, and this rank's range */
    void *context;
    sg_receiver *receive;
    sg_buffer **outgoing; /* by thread, then by rank */
    sg_buffer incoming;
} sg_router;

/* The router must last until the arena is released. */
sg_status sg_router_open(sg_router *router, uint64_t positions, void *context, const sg_team *team,
                         sg_arena *arena, sg_error *error);

/* One to this rank arrives at once, and the others with the next flush. */
static inline void sg_router_send(const sg_router *router, int thread, uint64_t index,
                                  uint64_t word)
{
    if (index - router->first < router->count)
        router->receive(router->context, index - router->first, word);
    else
        sg_buffer_append(&router->outgoing[thread][index / router->span], (uint64_t[]){index, word},
                         2 * sizeof word);
}

/* Collective, with an agreed status. */
sg_status sg_router_flush(sg_router *router, sg_error *error);

/* Saves or restores an array with an item of `size` bytes for each position owned. */
static inline void sg_router_serialize(const sg_router *router, const char *name, void *items,
                                       uint64_t size, sg_archive *archive)
{
    sg_archive_range(archive, name, router->first * size, items, router->count * size);
}
