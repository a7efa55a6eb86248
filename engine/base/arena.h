/* An arena owns allocations that end together, so that an error path frees nothing piecemeal.
 * A zeroed sg_arena is empty. One thread at a time may use it, and that thread's quota pays. */
#pragma once

#include "engine/base/status.h"

typedef struct {
    struct sg_holding *latest;
} sg_arena;

/* Zeroed room for count items, aligned to 64 bytes, with huge pages requested when it is large.
 * On failure: NULL, and a message for SG_NO_MEMORY. */
void *sg_arena_take(sg_arena *arena, uint64_t count, uint64_t size, sg_error *error);

/* Points `pointer` at `count` zeroed items of its type, or returns SG_NO_MEMORY from the caller. */
#define SG_NEW(arena, pointer, count, error)                                            \
    do {                                                                                \
        (pointer) = sg_arena_take(arena, count, sizeof(__typeof__(*(pointer))), error); \
        if (!(pointer))                                                                 \
            return SG_NO_MEMORY;                                                        \
    } while (0)

/* A formatted string that the arena owns, or NULL as for sg_arena_take. */
char *sg_arena_print(sg_arena *arena, sg_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Points `pointer` at such a string, or returns SG_NO_MEMORY from the caller. */
#define SG_NEW_TEXT(arena, pointer, error, ...) \
    SG_TRY(((pointer) = sg_arena_print(arena, error, __VA_ARGS__)) ? SG_OK : SG_NO_MEMORY)

/* Has release(object) called when the arena is released, or at once if this fails. */
sg_status sg_arena_defer(sg_arena *arena, void (*release)(void *), void *object, sg_error *error);

/* Charges the quota, until the arena is released, for memory that another library takes. */
sg_status sg_arena_charge(sg_arena *arena, uint64_t bytes, sg_error *error);

/* Releases `inner`, which may be released and refilled meanwhile, with the arena. */
sg_status sg_arena_own(sg_arena *inner, sg_arena *arena, sg_error *error);

/* Releases everything, latest first. The arena is then empty and may be used again. */
void sg_arena_release(sg_arena *arena);

/* The type of a local arena that is released at the end of its block, unless a Lua error leaves
 * that. Declare it after any local that it owns. */
#define SG_SCOPED_ARENA __attribute__((cleanup(sg_arena_release))) sg_arena
