#include "engine/store/disk.h"

#include "engine/base/integer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

sg_status sg_disk_failure(const char *verb, const char *path, sg_error *error)
{
    return sg_fail(error, SG_SYSTEM, "cannot %s %.300s: %s", verb, path,
                   strerror(errno ? errno : EIO));
}

const char *sg_folder_of(const char *path, sg_arena *arena, sg_error *error)
{
    const char *slash = strrchr(path, '/');
    return slash ? sg_arena_print(arena, error, "%.*s", (int)(slash - path) + (slash == path), path)
                 : ".";
}

uint64_t sg_unique_number(void)
{
    char host[256] = {0};
    struct timespec now;
    gethostname(host, sizeof host - 1);
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t thread = sg_hash_bytes((uint64_t)syscall(SYS_gettid), host, strlen(host));
    return sg_hash_word(sg_hash_word(thread, (uint64_t)now.tv_sec), (uint64_t)now.tv_nsec);
}

bool sg_disk_sync(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool synced = fsync(descriptor) == 0;
    return close(descriptor) == 0 && synced;
}

void sg_disk_make_folders(const char *path)
{
    char folder[PATH_MAX];
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
}

sg_status sg_disk_unwritable(const char *path, sg_error *error)
{
    bool system = errno == ENOSPC || errno == EDQUOT || errno == EIO;
    sg_disk_failure("write", path, error);
    return system ? SG_SYSTEM : SG_BAD_INPUT;
}

/* Removed before it is closed, so that only a lock's holder ever removes it. */
static void remove_locked(void *object)
{
    const sg_lock *lock = object;
    unlink(lock->path);
    close(lock->descriptor);
}

/* Its last holder may have removed the file between our opening and our locking it. */
static bool holds(const sg_lock *lock)
{
    struct stat opened, named;
    return (flock(lock->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
           fstat(lock->descriptor, &opened) == 0 && lstat(lock->path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

sg_status sg_lock_take(sg_lock *lock, const char *path, const char *name, sg_arena *arena,
                       sg_error *error)
{
    /* A killed process keeps its locks while the system takes back its memory. */
    for (int attempt = 0; attempt < 40; attempt++) {
        *lock = (sg_lock){path, open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666)};
        if (lock->descriptor < 0)
            return sg_disk_unwritable(name, error);
        if (holds(lock))
            return sg_arena_defer(arena, remove_locked, lock, error);
        close(lock->descriptor);
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    }
    return sg_fail(error, SG_BAD_INPUT,
                   "another run is using %.300s; wait for it or choose another", name);
}
