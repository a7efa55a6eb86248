/* Files that must be new, files that must survive a crash, and locks. */
#pragma once

#include "engine/base/arena.h"

#include <stdbool.h>

/* "cannot VERB PATH: " and what errno says. */
sg_status sg_disk_failure(const char *verb, const char *path, sg_error *error);

/* The folder that a path lies in, or NULL as for sg_arena_take. */
const char *sg_folder_of(const char *path, sg_arena *arena, sg_error *error);

/* A number for a name that no other thread or process will choose. */
uint64_t sg_unique_number(void);

/* Waits until a file or a folder is on the disk. False, with errno set, on failure. */
bool sg_disk_sync(const char *path);

/* Makes the folders that lead to a file. A failure shows when the file is written. */
void sg_disk_make_folders(const char *path);

/* A full disk is the system's failure, and a wrong path the command line's. */
sg_status sg_disk_unwritable(const char *path, sg_error *error);

/* A file that keeps other runs from an output or a checkpoint folder. The lock is by flock, which
 * unlike fcntl also keeps out the other contexts of this process. */

typedef struct {
    const char *path;
    int descriptor;
} sg_lock;

/* Makes the file at `path`, or takes over one that a killed run left, and keeps other runs from it.
 * Releasing the arena, which the lock must outlast, removes the file. `name` is for messages. On a
 * file system without locks nobody is kept out. */
sg_status sg_lock_take(sg_lock *lock, const char *path, const char *name, sg_arena *arena,
                       sg_error *error);
