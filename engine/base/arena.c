#include "engine/base/arena.h"

#include "engine/base/integer.h"
#include "engine/base/number.h"
#include "engine/base/quota.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

enum { BYTES_BESIDE_BLOCK = 128 }; /* its holding, and what malloc adds to both */

typedef struct sg_holding {
    struct sg_holding *earlier;
    void (*release)(void *);
    void *object;
    uint64_t bytes; /* charged */
} sg_holding;

typedef struct {
    void *start;
    size_t size;
} mapping;

sg_status sg_arena_defer(sg_arena *arena, void (*release)(void *), void *object, sg_error *error)
{
    sg_holding *holding = malloc(sizeof *holding);
    if (!holding) {
        release(object);
        return sg_no_memory(error);
    }
    *holding = (sg_holding){arena->latest, release, object, 0};
    arena->latest = holding;
    return SG_OK;
}

static sg_status refuse(uint64_t bytes, sg_error *error)
{
    return sg_fail(error, SG_NO_MEMORY, "out of memory asking for %s", sg_size_text(bytes).text);
}

sg_status sg_arena_charge(sg_arena *arena, uint64_t bytes, sg_error *error)
{
    if (!arena->latest)
        SG_TRY(sg_arena_defer(arena, free, NULL, error));
    if (!sg_quota_charge(bytes))
        return refuse(bytes, error);
    arena->latest->bytes += bytes;
    return SG_OK;
}

static void *take_small(sg_arena *arena, size_t bytes, sg_error *error)
{
    void *room = NULL;
    if (posix_memalign(&room, CACHE_LINE, sg_max(bytes, 1)) != 0 ||
        sg_arena_defer(arena, free, room, error) != SG_OK)
        return NULL;
    return memset(room, 0, bytes);
}

static void unmap(void *object)
{
    const mapping *pages = object;
    munmap(pages->start, pages->size);
}

/* Fresh pages are zero, and cost nothing until they are touched. */
static void *take_pages(sg_arena *arena, size_t bytes, sg_error *error)
{
    mapping *pages = take_small(arena, sizeof *pages, error);
    if (!pages)
        return NULL;
    pages->size = sg_size_add(bytes, HUGE_PAGE);
    pages->start =
        mmap(NULL, pages->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages->start == MAP_FAILED || sg_arena_defer(arena, unmap, pages, error) != SG_OK)
        return NULL;
    char *aligned = (char *)pages->start + -(uintptr_t)pages->start % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    madvise(aligned, bytes, MADV_HUGEPAGE);
#endif
    return aligned;
}

void *sg_arena_take(sg_arena *arena, uint64_t count, uint64_t size, sg_error *error)
{
    uint64_t bytes = sg_size_mul(count, size);
    uint64_t charged = sg_size_add(bytes, BYTES_BESIDE_BLOCK);
    bool is_allowed = sg_quota_charge(charged);
    void *room =
        is_allowed ? (bytes < HUGE_PAGE ? take_small : take_pages)(arena, bytes, error) : NULL;
    if (room)
        arena->latest->bytes = charged;
    else
        refuse(bytes, error);
    if (!room && is_allowed)
        sg_quota_refund(charged);
    return room;
}

char *sg_arena_print(sg_arena *arena, sg_error *error, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        sg_error_set(error, "out of memory");
        return NULL;
    }
    return sg_arena_defer(arena, free, text, error) == SG_OK ? text : NULL;
}

void sg_arena_release(sg_arena *arena)
{
    while (arena->latest) {
        sg_holding holding = *arena->latest;
        free(arena->latest);
        arena->latest = holding.earlier;
        holding.release(holding.object);
        sg_quota_refund(holding.bytes);
    }
}

static void release_inner(void *inner)
{
    sg_arena_release(inner);
}

sg_status sg_arena_own(sg_arena *inner, sg_arena *arena, sg_error *error)
{
    return sg_arena_defer(arena, release_inner, inner, error);
}
