/* An archive holds the state of a computation between two steps, as named global arrays of bytes.
 *
 * One function both saves and restores, by naming each piece of its state to the archive. A run
 * may be restored on other ranks, threads and kernels than saved it, so the arrays hold
 * mathematical state by global offset, never one rank's or one kernel's layout.
 *
 * The first failure is kept in the archive and later calls do nothing, so that every rank still
 * reaches the same collective calls. */
#pragma once

#include "engine/base/buffer.h"

#include <stdbool.h>

typedef struct sg_archive {
    bool restoring;
    int rank;
    sg_status status;
    sg_error error, latest;
    /* Stores or fetches the bytes; fetching any that no rank stored is an error. */
    sg_status (*move)(struct sg_archive *, const char *name, uint64_t offset, void *bytes,
                      uint64_t size);
    /* Optional: the state also rests on the first `size` bytes of this file beside it. */
    sg_status (*attach)(struct sg_archive *, const char *file, uint64_t size);
    void *store;
} sg_archive;

/* Bytes offset..offset+size-1 of the array `name`. Each byte is saved by one rank, and restored by
 * any that needs it. Main thread only. Returns whether the archive is still sound. */
bool sg_archive_range(sg_archive *archive, const char *name, uint64_t offset, void *bytes,
                      uint64_t size);

/* State that is the same on every rank: rank 0 saves it and all restore it. */
bool sg_archive_common(sg_archive *archive, const char *name, void *bytes, uint64_t size);

/* The same for a buffer of this size, to which restoring first pads it. */
bool sg_archive_buffer(sg_archive *archive, const char *name, sg_buffer *buffer, uint64_t size);

/* The same for a buffer of any size, which is saved as `size_name`. */
bool sg_archive_sized(sg_archive *archive, const char *size_name, const char *name,
                      sg_buffer *buffer);

/* Keeps a failure met on the way, such as an allocation's. Returns as those above. */
bool sg_archive_note(sg_archive *archive, sg_status status, const sg_error *error);

/* Calls function(..., error), and notes its status. */
#define SG_ARCHIVE_CALL(archive, function, ...) \
    sg_archive_note(archive, function(__VA_ARGS__, &(archive)->latest), &(archive)->latest)
