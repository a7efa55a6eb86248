#include "engine/solvers/generic/search/room.h"

#include "engine/base/integer.h"
#include "engine/base/quota.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { LEAST_MAPPED = 1 << 17 };

void sg_room_release(sg_room *room)
{
    if (room->capacity >= LEAST_MAPPED)
        munmap(room->data, room->capacity);
    else
        free(room->data);
    sg_quota_refund(room->capacity);
    *room = (sg_room){0};
}

/* Fresh ones, or those of a room. */
static void *map_pages(const sg_room *old, uint64_t bytes)
{
    void *data =
        old ? mremap(old->data, old->capacity, bytes, MREMAP_MAYMOVE)
            : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED)
        return NULL;
    madvise(data, bytes, MADV_HUGEPAGE);
    return data;
}

sg_status sg_room_resize(sg_room *room, uint64_t capacity, sg_error *error)
{
    sg_room old = *room;
    bool moves_pages = old.capacity >= LEAST_MAPPED && capacity >= LEAST_MAPPED;
    uint64_t kept = moves_pages ? sg_min(old.capacity, capacity) : 0;
    if (!sg_quota_charge(capacity - kept))
        return sg_no_memory(error);
    void *data = capacity < LEAST_MAPPED ? calloc(capacity + 1, 1)
                                         : map_pages(moves_pages ? &old : NULL, capacity);
    sg_quota_refund(!data ? capacity - kept : moves_pages ? old.capacity - kept : 0);
    if (!data)
        return sg_no_memory(error);
    *room = (sg_room){data, capacity, old.size};
    if (!moves_pages && old.data) {
        memcpy(data, old.data, sg_min(old.capacity, capacity));
        sg_room_release(&old);
    }
    return SG_OK;
}

static void release_owned(void *room)
{
    sg_room_release(room);
}

sg_status sg_room_own(sg_room *room, sg_arena *arena, sg_error *error)
{
    return sg_arena_defer(arena, release_owned, room, error);
}
