/* Memory that takes no more than it says. Where it is large it is mapped, so that growing copies
 * nothing, and what is given up goes back to the system at once. A zeroed sg_room is empty. */
#pragma once

#include "engine/base/arena.h"

typedef struct {
    void *data;
    uint64_t capacity; /* in bytes */
    uint64_t size;     /* those in use, for its user to count */
} sg_room;

/* Keeps the bytes that fit. An empty room is filled with zeros. */
sg_status sg_room_resize(sg_room *room, uint64_t capacity, sg_error *error);

void sg_room_release(sg_room *room);

/* Releases the room with the arena. The sg_room itself must last until then. */
sg_status sg_room_own(sg_room *room, sg_arena *arena, sg_error *error);
