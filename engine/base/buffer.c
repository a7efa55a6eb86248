#include "engine/base/buffer.h"

#include "engine/base/integer.h"
#include "engine/base/quota.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* A large buffer is mapped, so that growing copies nothing. It can then grow by little at a time,
 * and is charged for little that it does not use. */
enum { LEAST_MAPPED = 2 << 20 };

/* The quota never cuts short a name or a message. */
enum { MOST_UNREFUSED = 1 << 16 };

static void give_back(const sg_buffer *buffer)
{
    if (buffer->capacity >= LEAST_MAPPED)
        munmap(buffer->data, buffer->capacity);
    else
        free(buffer->data);
}

static void *reallocate(const sg_buffer *buffer, uint64_t capacity)
{
    bool is_mapped = buffer->capacity >= LEAST_MAPPED, maps = capacity >= LEAST_MAPPED;
    if (!is_mapped && !maps)
        return realloc(buffer->data, capacity);
    void *data = !maps       ? malloc(capacity)
                 : is_mapped ? mremap(buffer->data, buffer->capacity, capacity, MREMAP_MAYMOVE)
                             : mmap(NULL, capacity, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (!data || (maps && data == MAP_FAILED))
        return NULL;
    if (is_mapped != maps && buffer->data) {
        memcpy(data, buffer->data, sg_min(buffer->capacity, capacity));
        give_back(buffer);
    }
    return data;
}

sg_status sg_buffer_resize(sg_buffer *buffer, uint64_t capacity, sg_error *error)
{
    uint64_t had = buffer->capacity, more = capacity - sg_min(had, capacity);
    if (!sg_quota_charge(more))
        return sg_no_memory(error);
    void *data = reallocate(buffer, capacity);
    sg_quota_refund(data ? had + more - capacity : more);
    if (!data)
        return sg_no_memory(error);
    if (capacity >= LEAST_MAPPED)
        madvise(data, capacity, MADV_HUGEPAGE);
    else if (had == 0)
        memset(data, 0, capacity);
    buffer->data = data;
    buffer->capacity = capacity;
    return SG_OK;
}

static bool grow(sg_buffer *buffer, uint64_t needed)
{
    uint64_t had = buffer->capacity, ample = had < LEAST_MAPPED ? had + 64 : had / 8;
    uint64_t more = sg_max(needed - sg_min(had, needed), sg_min(ample, sg_quota_left() / 4 + 64));
    if (more <= MOST_UNREFUSED && had + more <= MOST_UNREFUSED)
        sg_quota_overdraw(more);
    else if (!sg_quota_charge(more))
        return false;
    void *data = more <= PTRDIFF_MAX - had ? reallocate(buffer, had + more) : NULL;
    if (!data) {
        sg_quota_refund(more);
        return false;
    }
    buffer->data = data;
    buffer->capacity = had + more;
    return true;
}

void *sg_buffer_extend(sg_buffer *buffer, uint64_t size)
{
    if (buffer->failed)
        return NULL;
    uint64_t needed = sg_size_add(buffer->size, size);
    if ((needed > buffer->capacity || !buffer->data) && !grow(buffer, needed)) {
        buffer->failed = true;
        return NULL;
    }
    buffer->size = needed;
    return (char *)buffer->data + needed - size;
}

void sg_buffer_append(sg_buffer *buffer, const void *bytes, uint64_t size)
{
    void *room = sg_buffer_extend(buffer, size);
    if (room && size > 0)
        memcpy(room, bytes, size);
}

sg_status sg_buffer_put(sg_buffer *buffer, const void *bytes, uint64_t size, sg_error *error)
{
    sg_buffer_append(buffer, bytes, size);
    return sg_buffer_status(buffer, error);
}

sg_status sg_buffer_pad(sg_buffer *buffer, uint64_t size, sg_error *error)
{
    uint64_t more = size > buffer->size ? size - buffer->size : 0;
    void *room = sg_buffer_extend(buffer, more);
    if (room)
        memset(room, 0, more);
    return sg_buffer_status(buffer, error);
}

void sg_buffer_vprint(sg_buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);

    char *room = sg_buffer_extend(buffer, size);
    if (!room)
        return;
    vsnprintf(room, size, format, arguments);
    buffer->size--;
}

void sg_buffer_print(sg_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sg_buffer_vprint(buffer, format, arguments);
    va_end(arguments);
}

int sg_buffer_read(sg_buffer *buffer, FILE *stream, uint64_t most)
{
    if (!stream)
        return errno;
    char piece[BUFSIZ];
    for (size_t size; !buffer->failed && buffer->size <= most &&
                      (size = fread(piece, 1, sizeof piece, stream)) > 0;)
        sg_buffer_append(buffer, piece, size);
    int fault = ferror(stream) ? errno : 0;
    fclose(stream);
    sg_buffer_print(buffer, "%s", "");
    return fault;
}

const char *sg_buffer_text(const sg_buffer *buffer)
{
    return buffer->size > 0 ? buffer->data : "";
}

sg_status sg_buffer_status(const sg_buffer *buffer, sg_error *error)
{
    return buffer->failed ? sg_no_memory(error) : SG_OK;
}

void sg_buffer_release(sg_buffer *buffer)
{
    give_back(buffer);
    sg_quota_refund(buffer->capacity);
    *buffer = (sg_buffer){0};
}

static void release_owned(void *buffer)
{
    sg_buffer_release(buffer);
}

sg_status sg_buffer_own_each(sg_buffer *const *buffers, sg_arena *arena, sg_error *error)
{
    for (; *buffers; buffers++)
        SG_TRY(sg_arena_defer(arena, release_owned, *buffers, error));
    return SG_OK;
}

sg_status sg_buffers_new(sg_buffer **buffers, uint64_t count, sg_arena *arena, sg_error *error)
{
    SG_NEW(arena, *buffers, count, error);
    for (uint64_t i = 0; i < count; i++)
        SG_TRY(sg_arena_defer(arena, release_owned, &(*buffers)[i], error));
    return SG_OK;
}
