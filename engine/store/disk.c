#include "engine/store/disk.h"

#include "engine/base/integer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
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
