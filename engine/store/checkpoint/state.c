#include "engine/store/checkpoint/state.h"

#include "engine/base/integer.h"
#include "engine/store/disk.h"

#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SLICE = 1 << 18 }; /* stays in the cache between its CRC and its write */

typedef struct {
    uint64_t array, offset, size, place;
} stored_range;

static uint64_t array_named(const char *name)
{
    return sg_hash_bytes(0, name, strlen(name));
}

typedef struct {
    const char *folder, *path;
    sg_manifest_entry *file;
    FILE *stream;
    sg_buffer ranges, *attached;
} writer;

static sg_status put(writer *to, const void *bytes, uint64_t size, sg_error *error)
{
    for (uint64_t done = 0; done < size; done += SLICE) {
        const char *slice = (const char *)bytes + done;
        size_t length = sg_min(SLICE, size - done);
        to->file->crc = libdeflate_crc32(to->file->crc, slice, length);
        if (fwrite(slice, 1, length, to->stream) != length)
            return sg_disk_failure("write", to->path, error);
    }
    to->file->size += size;
    return SG_OK;
}

static sg_status write_range(sg_archive *archive, const char *name, uint64_t offset, void *bytes,
                             uint64_t size)
{
    writer *to = archive->store;
    stored_range range = {array_named(name), offset, size, to->file->size};
    uint64_t count = to->ranges.size / sizeof range;
    stored_range *last = count > 0 ? (stored_range *)to->ranges.data + count - 1 : NULL;
    if (last && last->array == range.array && last->offset + last->size == offset)
        last->size += size;
    else
        sg_buffer_append(&to->ranges, &range, sizeof range);
    return put(to, bytes, size, &archive->error);
}

static sg_status attach(sg_archive *archive, const char *name, uint64_t size)
{
    const writer *to = archive->store;
    sg_manifest_entry *file = to->attached->data;
    uint64_t count = to->attached->size / sizeof *file, i = 0;
    while (i < count && strcmp(file[i].name, name) != 0)
        i++;
    if (i == count) {
        sg_manifest_entry added = {0};
        snprintf(added.name, sizeof added.name, "%s", name);
        sg_buffer_append(to->attached, &added, sizeof added);
    }
    SG_TRY(sg_buffer_status(to->attached, &archive->error));
    file = to->attached->data;
    return sg_folder_extend_crc(to->folder, &file[i], size, &archive->error);
}

static sg_status write_index(writer *to, sg_error *error)
{
    uint64_t count = to->ranges.size / sizeof(stored_range);
    SG_TRY(sg_buffer_status(&to->ranges, error));
    SG_TRY(put(to, to->ranges.data, to->ranges.size, error));
    SG_TRY(put(to, &count, sizeof count, error));
    if (fflush(to->stream) != 0 || fsync(fileno(to->stream)) != 0)
        return sg_disk_failure("write", to->path, error);
    return SG_OK;
}

sg_status sg_state_save(sg_run *run, const char *folder, sg_manifest_entry *file,
                        sg_buffer *attached, sg_error *error)
{
    sg_folder_path path = sg_folder_join(folder, file->name);
    writer to = {folder, path.text, file, fopen(path.text, "wbe"), .attached = attached};
    sg_archive archive = {
        .rank = run->team->rank, .move = write_range, .attach = attach, .store = &to};
    if (!to.stream)
        archive.status = sg_disk_failure("write", to.path, &archive.error);
    sg_status status = sg_run_serialize(run, &archive, error);
    if (status == SG_OK)
        status = write_index(&to, error);
    if (to.stream && fclose(to.stream) != 0 && status == SG_OK)
        status = sg_disk_failure("write", to.path, error);
    sg_buffer_release(&to.ranges);
    return sg_team_agree(run->team, status, error);
}

typedef struct {
    uint64_t array, offset, size, place;
    uint64_t file; /* its number in the manifest */
} located_range;

typedef struct {
    sg_folder_reader folder;
    const sg_manifest_entry *files;
    sg_buffer ranges;
} reader;

static int by_array_and_offset(const void *left, const void *right)
{
    const located_range *a = left, *b = right;
    return 2 * sg_compare(a->array, b->array) + sg_compare(a->offset, b->offset);
}

static int holds_the_byte(const void *key, const void *element)
{
    const located_range *byte = key, *range = element;
    bool inside = byte->array == range->array && byte->offset - range->offset < range->size;
    return inside ? 0 : by_array_and_offset(key, element);
}

static sg_status fetch(sg_archive *archive, const char *name, uint64_t offset, void *bytes,
                       uint64_t size)
{
    reader *from = archive->store;
    const sg_buffer *ranges = &from->ranges;
    located_range next = {.array = array_named(name), .offset = offset};
    while (next.offset < offset + size) {
        const located_range *range =
            bsearch(&next, ranges->data, ranges->size / sizeof next, sizeof next, holds_the_byte);
        if (!range)
            return sg_fail(&archive->error, SG_DAMAGED, "the checkpoint lacks part of '%s'", name);
        uint64_t length = sg_min(offset + size, range->offset + range->size) - next.offset;
        SG_TRY(sg_folder_read(&from->folder, &from->files[range->file],
                              range->place + (next.offset - range->offset),
                              (char *)bytes + (next.offset - offset), length, &archive->error));
        next.offset += length;
    }
    return SG_OK;
}

static sg_status refuse_file(const reader *from, uint64_t file, sg_error *error)
{
    return sg_fail(error, SG_DAMAGED, "%.300s/%s is not a state file", from->folder.folder,
                   from->files[file].name);
}

static sg_status index_ranges(reader *from, uint64_t file, sg_buffer *ranges, sg_error *error)
{
    const sg_manifest_entry *entry = &from->files[file];
    uint64_t count, size = entry->size;
    if (size < sizeof count)
        return refuse_file(from, file, error);
    size -= sizeof count;
    SG_TRY(sg_folder_read(&from->folder, entry, size, &count, sizeof count, error));
    if (count > size / sizeof(stored_range))
        return refuse_file(from, file, error);
    size -= count * sizeof(stored_range);
    SG_SCOPED_ARENA arena = {0};
    stored_range *stored;
    SG_NEW(&arena, stored, count, error);
    SG_TRY(sg_folder_read(&from->folder, entry, size, stored, count * sizeof *stored, error));
    for (const stored_range *each = stored; each < stored + count; each++) {
        if (sg_size_add(each->place, each->size) > size)
            return refuse_file(from, file, error);
        located_range range = {each->array, each->offset, each->size, each->place, file};
        sg_buffer_append(ranges, &range, sizeof range);
    }
    return SG_OK;
}

/* Collective, with an agreed status. Each rank lists the ranges in a share of the files. */
static sg_status index_files(reader *from, uint64_t count, const sg_team *team, sg_error *error)
{
    SG_SCOPED_BUFFER own = {0};
    sg_status status = SG_OK;
    for (uint64_t file = 0, states = 0; file < count && status == SG_OK; file++)
        if (from->files[file].is_state && states++ % (uint64_t)team->ranks == (uint64_t)team->rank)
            status = index_ranges(from, file, &own, error);
    SG_TRY(sg_team_agree(team, status, error));
    SG_TRY(sg_team_share(team, &own, &from->ranges, error));
    qsort(from->ranges.data, from->ranges.size / sizeof(located_range), sizeof(located_range),
          by_array_and_offset);
    return SG_OK;
}

sg_status sg_state_restore(sg_run *run, const char *folder, const sg_buffer *files, sg_error *error)
{
    reader from = {.folder.folder = folder, .files = files->data};
    sg_archive archive = {
        .restoring = true, .rank = run->team->rank, .move = fetch, .store = &from};
    sg_status status = index_files(&from, files->size / sizeof *from.files, run->team, error);
    if (status == SG_OK)
        status = sg_run_serialize(run, &archive, error);
    sg_folder_reader_close(&from.folder);
    sg_buffer_release(&from.ranges);
    return status;
}
