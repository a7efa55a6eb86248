#include "engine/store/draft.h"

#include "engine/base/integer.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static sg_status follow_links(sg_draft *draft, sg_arena *arena, sg_error *error)
{
    char *real = realpath(draft->name, NULL);
    if (!real)
        return sg_disk_unwritable(draft->name, error);
    draft->path = real;
    SG_TRY(sg_arena_defer(arena, free, real, error));
    if (stat(real, &draft->replaced) != 0 || !S_ISREG(draft->replaced.st_mode))
        return sg_fail(error, SG_BAD_INPUT, "cannot write %.300s: it is not a regular file",
                       draft->name);
    return SG_OK;
}

sg_status sg_draft_open(sg_draft *draft, const char *name, sg_arena *arena, sg_error *error)
{
    *draft = (sg_draft){.name = name, .path = name};
    draft->replaces = lstat(name, &draft->replaced) == 0;
    if (draft->replaces)
        SG_TRY(follow_links(draft, arena, error));
    else if (errno != ENOENT)
        return sg_disk_unwritable(draft->name, error);
    draft->folder = sg_folder_of(draft->path, arena, error);
    return draft->folder ? SG_OK : SG_NO_MEMORY;
}

/* Named after the output, so that a rival finds it. */
static char *sibling(const sg_draft *draft, uint64_t run, const char *ending, sg_arena *arena,
                     sg_error *error)
{
    const char *base = basename(draft->path);
    return sg_arena_print(arena, error, "%s/sprague-%016" PRIx64 ".%s", draft->folder,
                          sg_hash_bytes(0, base, strlen(base)) ^ run, ending);
}

static void remove_file(void *path)
{
    unlink(path);
}

/* The lock is not on the temporary file, which HDF5 may lock too, and which a lock on an SMB mount
 * would close to other descriptors. Each run has a temporary file of its own, so that two never
 * write into one even where locks do not work. The lock file holds its number, by which the next
 * run removes what a killed one left. */
sg_status sg_draft_begin(sg_draft *draft, sg_arena *arena, sg_error *error)
{
    if (draft->replaces && access(draft->path, W_OK) != 0)
        return sg_disk_unwritable(draft->name, error);
    const char *lock = sibling(draft, 0, "lock", arena, error);
    if (!lock)
        return SG_NO_MEMORY;
    SG_TRY(sg_lock_take(&draft->lock, lock, draft->name, arena, error));

    uint64_t killed = 0, run = sg_unique_number();
    if (pread(draft->lock.descriptor, &killed, sizeof killed, 0) < 0)
        return sg_disk_failure("write", draft->name, error);
    const char *left = sibling(draft, killed, "tmp", arena, error);
    char *own = sibling(draft, run, "tmp", arena, error);
    if (!left || !own)
        return SG_NO_MEMORY;
    unlink(left);
    if (pwrite(draft->lock.descriptor, &run, sizeof run, 0) != sizeof run)
        return sg_disk_failure("write", draft->name, error);
    int descriptor = open(own, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return sg_disk_unwritable(draft->name, error);
    close(descriptor);
    draft->temporary = own;
    return sg_arena_defer(arena, remove_file, own, error);
}

void sg_draft_remove_leftovers(sg_draft draft)
{
    sg_error error;
    SG_SCOPED_ARENA arena = {0};
    const char *lock = sibling(&draft, 0, "lock", &arena, &error);
    if (lock && access(lock, F_OK) == 0)
        sg_draft_begin(&draft, &arena, &error);
}

static bool is_unchanged(const struct stat *then, const struct stat *now)
{
    return then->st_dev == now->st_dev && then->st_ino == now->st_ino &&
           then->st_size == now->st_size && then->st_mtim.tv_sec == now->st_mtim.tv_sec &&
           then->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

/* Fails with EEXIST rather than replace a file that was not there at the start. */
static bool take_name(const sg_draft *draft)
{
    struct stat now;
    bool present = lstat(draft->path, &now) == 0;
    if (present && !(draft->replaces && is_unchanged(&draft->replaced, &now))) {
        errno = EEXIST;
        return false;
    }
    unsigned flags = present ? 0 : RENAME_NOREPLACE; /* which NFS refuses as invalid */
    return renameat2(AT_FDCWD, draft->temporary, AT_FDCWD, draft->path, flags) == 0 ||
           (errno == EINVAL && rename(draft->temporary, draft->path) == 0);
}

/* The work is done, so a draft that cannot have its name gets another. errno says why it cannot. */
static sg_status set_aside(const sg_draft *draft, sg_error *error)
{
    int cause = errno;
    char kept[PATH_MAX];
    const char *ending = strrchr(basename(draft->path), '.');
    snprintf(kept, sizeof kept, "%s/sprague-%016" PRIx64 "%.16s", draft->folder, sg_unique_number(),
             ending ? ending : "");
    if (rename(draft->temporary, kept) != 0)
        return sg_disk_failure("write", draft->name, error);
    if (cause != EEXIST)
        return sg_fail(error, SG_SYSTEM, "cannot write %.150s: %s; the result is in %.200s",
                       draft->name, strerror(cause), kept);
    return sg_fail(error, SG_BAD_INPUT,
                   "%.150s appeared or changed during the run and is left alone; the result is "
                   "in %.200s",
                   draft->name, kept);
}

sg_status sg_draft_publish(sg_draft *draft, sg_error *error)
{
    if (!sg_disk_sync(draft->temporary))
        return sg_disk_failure("write", draft->name, error);
    if (draft->replaces) /* some file systems have no permissions, and refuse */
        chmod(draft->temporary, draft->replaced.st_mode & ACCESSPERMS);
    if (!take_name(draft))
        return set_aside(draft, error);
    sg_disk_sync(draft->folder); /* the file is whole whether or not this succeeds */
    return SG_OK;
}
