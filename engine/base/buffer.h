/* A growing array of bytes, or of text. A zeroed sg_buffer is empty.
 *
 * A failure to grow is remembered and later additions are dropped, so a loop may add freely and
 * ask sg_buffer_status once at its end. */
#pragma once

#include "engine/base/arena.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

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

/* For a user that accounts for every byte, and counts `size` itself: sets the capacity, which is
 * not 0, exactly. Keeps the bytes that fit; a buffer that had no capacity is filled with zeros. */
sg_status sg_buffer_resize(sg_buffer *buffer, uint64_t capacity, sg_error *error);

/* Adds formatted text, and keeps a terminator after it that `size` does not count. */
void sg_buffer_print(sg_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void sg_buffer_vprint(sg_buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Adds a stream's bytes, until there are more than `most`, and closes it. Returns an errno, which
 * is that of opening it if the stream is NULL. */
int sg_buffer_read(sg_buffer *buffer, FILE *stream, uint64_t most);

/* What sg_buffer_print has gathered. */
const char *sg_buffer_text(const sg_buffer *buffer);

sg_status sg_buffer_status(const sg_buffer *buffer, sg_error *error);

void sg_buffer_release(sg_buffer *buffer);

/* The type of a local buffer that is released at the end of its block, as SG_SCOPED_ARENA is. */
#define SG_SCOPED_BUFFER __attribute__((cleanup(sg_buffer_release))) sg_buffer

/* Releases the buffers with the arena. Each sg_buffer itself must last until then. */
sg_status sg_buffer_own_each(sg_buffer *const *buffers, sg_arena *arena, sg_error *error);
#define sg_buffers_own(arena, error, ...) \
    sg_buffer_own_each((sg_buffer *[]){__VA_ARGS__, NULL}, arena, error)

/* Makes `count` empty buffers, which the arena owns. */
sg_status sg_buffers_new(sg_buffer **buffers, uint64_t count, sg_arena *arena, sg_error *error);
