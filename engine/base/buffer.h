/* A growing array of bytes, or of text. A zeroed sg_buffer is empty.
 *
 * A failure to grow is remembered and later additions are dropped, so a loop may add freely and
 * ask sg_buffer_status once at its end. */
#pragma once

#include "engine/base/arena.h"

#include <stdbool.h>

typedef struct {
    void *data;
    uint64_t size, capacity; /* in bytes; set size to 0 to reuse the room */
    bool failed;
} sg_buffer;

/* Adds `size` undefined bytes and points to them; NULL on failure. Earlier bytes may move. */
void *sg_buffer_extend(sg_buffer *buffer, uint64_t size);

void sg_buffer_append(sg_buffer *buffer, const void *bytes, uint64_t size);

/* The same, followed by sg_buffer_status. */
sg_status sg_buffer_put(sg_buffer *buffer, const void *bytes, uint64_t size, sg_error *error);

/* Adds zeros until it has this size at least. */
sg_status sg_buffer_pad(sg_buffer *buffer, uint64_t size, sg_error *error);

/* Adds formatted text, and keeps a terminator after it that `size` does not count. */
void sg_buffer_print(sg_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* What sg_buffer_print has gathered. */
const char *sg_buffer_text(const sg_buffer *buffer);

sg_status sg_buffer_status(const sg_buffer *buffer, sg_error *error);

void sg_buffer_release(sg_buffer *buffer);

/* The type of a local buffer that is released at the end of its block, as SG_SCOPED_ARENA is. */
#define SG_SCOPED_BUFFER __attribute__((cleanup(sg_buffer_release))) sg_buffer

/* Releases the buffer with the arena. The sg_buffer itself must last until then. */
sg_status sg_buffer_own(sg_buffer *buffer, sg_arena *arena, sg_error *error);

/* Makes `count` empty buffers, which the arena owns. */
sg_status sg_buffers_new(sg_buffer **buffers, uint64_t count, sg_arena *arena, sg_error *error);
