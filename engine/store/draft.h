/* A file that takes its name only when it is complete, and never that of a file it has not seen. */
#pragma once

#include "engine/store/disk.h"

#include <stdbool.h>
#include <sys/stat.h>

typedef struct sg_draft {
    const char *name;      /* as the user gave it */
    const char *path;      /* the same with links followed */
    const char *temporary; /* the file to write, which the arena removes */
    const char *folder;
    bool replaces; /* `path` was there at the start */
    struct stat replaced;
    sg_lock lock;
} sg_draft;

/* Looks at what has the name now, and leaves it alone. The draft must last as long as the arena. */
sg_status sg_draft_open(sg_draft *draft, const char *name, sg_arena *arena, sg_error *error);

/* Makes the temporary file, and keeps other runs from this output. */
sg_status sg_draft_begin(sg_draft *draft, sg_arena *arena, sg_error *error);

/* For an output that stays as it is: removes what a killed run left beside it, if that can be done.
 */
void sg_draft_remove_leftovers(sg_draft draft);

/* The draft takes the permissions of a file that it replaces. Fails if that file cannot be
 * replaced, or has appeared or changed meanwhile; the message then says where the draft has been
 * kept. */
sg_status sg_draft_publish(sg_draft *draft, sg_error *error);
