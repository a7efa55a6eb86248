#include "engine/store/lock.h"

#include "engine/store/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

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
