#include "engine/store/parts.h"

#include "engine/base/integer.h"
#include "engine/store/codec.h"
#include "engine/store/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Threads take turns to write to one file, so each gathers this much first. */
enum { WRITE_BYTES = 1 << 17 };

typedef struct {
    char text[PATH_MAX + 32];
} part_path;

static part_path path_of(const sg_parts *parts, uint64_t number)
{
    part_path path;
    snprintf(path.text, sizeof path.text, "%s/sprague-%016" PRIx64 ".part", parts->folder, number);
    return path;
}

static void close_part(void *object)
{
    const sg_parts *parts = object;
    close(parts->descriptor);
    if (parts->in_checkpoint && !parts->is_saved)
        unlink(path_of(parts, parts->number).text);
}

sg_status sg_parts_open(sg_parts *parts, const char *output, const char *checkpoint,
                        const sg_team *team, sg_arena *arena, sg_error *error)
{
    bool in_memory = !output;
    output = in_memory ? "a file in memory" : output;
    *parts = (sg_parts){.team = team,
                        .folder = checkpoint ? checkpoint : sg_folder_of(output, arena, error),
                        .output = output,
                        .in_checkpoint = checkpoint != NULL,
                        .in_memory = in_memory,
                        .number = sg_unique_number()};
    if (!parts->folder)
        return SG_NO_MEMORY;
    SG_TRY(sg_buffers_new(&parts->pieces, (uint64_t)team->threads, arena, error));
    SG_TRY(sg_buffers_new(&parts->waiting, (uint64_t)team->threads, arena, error));

    part_path path = path_of(parts, parts->number);
    parts->descriptor = in_memory ? memfd_create("part", MFD_CLOEXEC)
                                  : open(path.text, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (parts->descriptor < 0)
        return sg_disk_failure("write in the folder", parts->folder, error);
    if (!parts->in_checkpoint && !in_memory)
        unlink(path.text);
    return sg_arena_defer(arena, close_part, parts, error);
}

static uint64_t size_of(const sg_piece *piece)
{
    return (uint64_t)piece->size + piece->mask_size;
}

/* Writes the bytes of a thread's latest pieces, and tells those pieces where they are. */
static sg_status write_waiting(sg_parts *parts, int thread, sg_error *error)
{
    sg_buffer *waiting = &parts->waiting[thread], *pieces = &parts->pieces[thread];
    SG_TRY(sg_buffer_status(waiting, error));
    SG_TRY(sg_buffer_status(pieces, error));
    uint64_t size = waiting->size, offset = atomic_fetch_add(&parts->end, size);
    if (parts->in_memory) /* with its copy in the finished file */
        SG_TRY(sg_quota_expect(2 * (offset + size), error));
    for (uint64_t i = pieces->size / sizeof(sg_piece); waiting->size > 0; i--) {
        sg_piece *piece = (sg_piece *)pieces->data + i - 1;
        waiting->size -= size_of(piece);
        piece->offset = offset + waiting->size;
    }
    for (uint64_t done = 0; done < size;) {
        ssize_t written = pwrite(parts->descriptor, (const char *)waiting->data + done, size - done,
                                 (off_t)(offset + done));
        if (written <= 0)
            return sg_disk_failure("write", parts->output, error);
        done += (uint64_t)written;
    }
    return SG_OK;
}

sg_status sg_parts_append(sg_parts *parts, sg_piece piece, const void *bytes, int thread,
                          sg_error *error)
{
    piece.part = parts->number;
    sg_buffer_append(&parts->waiting[thread], bytes, size_of(&piece));
    sg_buffer_append(&parts->pieces[thread], &piece, sizeof piece);
    if (parts->waiting[thread].size >= WRITE_BYTES)
        return write_waiting(parts, thread, error);
    SG_TRY(sg_buffer_status(&parts->waiting[thread], error));
    return sg_buffer_status(&parts->pieces[thread], error);
}

static int compare_pieces(const void *left, const void *right)
{
    const sg_piece *a = left, *b = right;
    return a->column != b->column ? a->column - b->column : sg_compare(a->key, b->key);
}

sg_status sg_parts_index(sg_parts *parts, sg_error *error)
{
    sg_buffer *all = parts->pieces;
    for (int thread = 0; thread < parts->team->threads; thread++)
        SG_TRY(write_waiting(parts, thread, error));
    for (int thread = 1; thread < parts->team->threads; thread++) {
        sg_buffer_append(all, parts->pieces[thread].data, parts->pieces[thread].size);
        sg_buffer_release(&parts->pieces[thread]);
    }
    if (all->size > 0)
        qsort(all->data, all->size / sizeof(sg_piece), sizeof(sg_piece), compare_pieces);
    return sg_buffer_status(all, error);
}

static bool read_piece(int descriptor, const sg_piece *piece, void *bytes)
{
    errno = 0;
    return pread(descriptor, bytes, size_of(piece), (off_t)piece->offset) ==
           (ssize_t)size_of(piece);
}

sg_status sg_parts_read(const sg_parts *parts, const sg_piece *piece, void *bytes, sg_error *error)
{
    if (piece->part == parts->number)
        return read_piece(parts->descriptor, piece, bytes)
                   ? SG_OK
                   : sg_disk_failure("write", parts->output, error);

    part_path path = path_of(parts, piece->part);
    int descriptor = open(path.text, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return sg_disk_failure("read", path.text, error);
    bool whole = read_piece(descriptor, piece, bytes);
    close(descriptor);
    if (!whole || sg_check_encoded(bytes, piece->size, error) != SG_OK)
        return sg_fail(error, SG_DAMAGED, "%.300s is damaged; start the run afresh", path.text);
    return SG_OK;
}

static sg_status sync_part(sg_parts *parts, sg_error *error)
{
    if (!parts->in_checkpoint)
        return sg_fail(error, SG_SYSTEM,
                       "internal error, please report it: the parts have no checkpoint folder");
    SG_TRY(sg_parts_index(parts, error));
    if (fsync(parts->descriptor) != 0 || !sg_disk_sync(parts->folder))
        return sg_disk_failure("write in the folder", parts->folder, error);
    parts->is_saved = true;
    return SG_OK;
}

static void save(sg_parts *parts, sg_archive *archive)
{
    if (SG_ARCHIVE_CALL(archive, sync_part, parts) && archive->attach)
        archive->status =
            archive->attach(archive, basename(path_of(parts, parts->number).text), parts->end);

    uint64_t total = parts->pieces->size / sizeof(sg_piece);
    uint64_t first = sg_team_sum_below(parts->team, total);
    total = sg_team_sum(parts->team, total);
    sg_archive_common(archive, "parts/count", &total, sizeof total);
    sg_archive_range(archive, "parts/index", first * sizeof(sg_piece), parts->pieces->data,
                     parts->pieces->size);
}

static void restore(sg_parts *parts, sg_archive *archive)
{
    const sg_team *team = parts->team;
    uint64_t total = 0;
    sg_archive_common(archive, "parts/count", &total, sizeof total);
    uint64_t first = sg_share_start(total, team->rank, team->ranks);
    uint64_t count = sg_share_start(total, team->rank + 1, team->ranks) - first;
    uint64_t size = sg_size_mul(count, sizeof(sg_piece));
    void *room = sg_buffer_extend(parts->pieces, size);
    SG_ARCHIVE_CALL(archive, sg_buffer_status, parts->pieces);
    sg_archive_range(archive, "parts/index", first * sizeof(sg_piece), room, size);
}

void sg_parts_serialize(sg_parts *parts, sg_archive *archive)
{
    if (archive->restoring)
        restore(parts, archive);
    else
        save(parts, archive);
}
