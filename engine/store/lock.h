/* A file that keeps other runs from an output or a checkpoint folder. The lock is by flock, which
 * unlike fcntl also keeps out the other contexts of this process. */
#pragma once

#include "engine/base/arena.h"

typedef struct {
    const char *path;
    int descriptor;
} sg_lock;

/* Makes the file at `path`, or takes over one that a killed run left, and keeps other runs from it.
 * Releasing the arena, which the lock must outlast, removes the file. `name` is for messages. On a
 * file system without locks nobody is kept out. */
sg_status sg_lock_take(sg_lock *lock, const char *path, const char *name, sg_arena *arena,
                       sg_error *error);
