#include "engine/store/checkpoint/state.h"

#include "engine/base/integer.h"
#include "engine/store/disk.h"

#include <libdeflate.h>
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

sg_status sg_state_create(sg_state_writer *writer, const char *folder, sg_manifest_entry file,
                          sg_error *error)
{
    *writer = (sg_state_writer){.file = file, .path = sg_folder_join(folder, file.name)};
    writer->stream = fopen(writer->path.text, "wbe");
    return writer->stream ? SG_OK : sg_disk_failure("write", writer->path.text, error);
}

static sg_status put(sg_state_writer *writer, const void *bytes, uint64_t size, sg_error *error)
{
    for (uint64_t done = 0; done < size; done += SLICE) {
        const char *slice = (const char *)bytes + done;
        size_t length = sg_min(SLICE, size - done);
        writer->file.crc = libdeflate_crc32(writer->file.crc, slice, length);
        if (fwrite(slice, 1, length, writer->stream) != length)
            return sg_disk_failure("write", writer->path.text, error);
    }
    writer->file.size += size;
    return SG_OK;
}

sg_status sg_state_write(sg_state_writer *writer, const char *name, uint64_t offset,
                         const void *bytes, uint64_t size, sg_error *error)
{
    stored_range range = {array_named(name), offset, size, writer->file.size};
    uint64_t count = writer->ranges.size / sizeof range;
    stored_range *last = count > 0 ? (stored_range *)writer->ranges.data + count - 1 : NULL;
    if (last && last->array == range.array && last->offset + last->size == offset)
        last->size += size;
    else
        sg_buffer_append(&writer->ranges, &range, sizeof range);
    return put(writer, bytes, size, error);
}

static sg_status write_index(sg_state_writer *writer, sg_error *error)
{
    uint64_t count = writer->ranges.size / sizeof(stored_range);
    SG_TRY(sg_buffer_status(&writer->ranges, error));
    SG_TRY(put(writer, writer->ranges.data, writer->ranges.size, error));
    SG_TRY(put(writer, &count, sizeof count, error));
    if (fflush(writer->stream) != 0 || fsync(fileno(writer->stream)) != 0)
        return sg_disk_failure("write", writer->path.text, error);
    return SG_OK;
}

sg_status sg_state_close(sg_state_writer *writer, sg_status so_far, sg_error *error)
{
    sg_status status = so_far == SG_OK ? write_index(writer, error) : so_far;
    if (writer->stream && fclose(writer->stream) != 0 && status == SG_OK)
        status = sg_disk_failure("write", writer->path.text, error);
    sg_buffer_release(&writer->ranges);
    return status;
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

static void close_reader(void *object)
{
    reader *from = object;
    sg_folder_reader_close(&from->folder);
    sg_buffer_release(&from->ranges);
}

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

/* Lists the ranges in this rank's share of the files. */
static sg_status index_share(reader *from, uint64_t count, const sg_team *team, sg_buffer *ranges,
                             sg_arena *arena, sg_error *error)
{
    SG_TRY(sg_arena_defer(arena, close_reader, from, error));
    for (uint64_t file = 0, states = 0; file < count; file++)
        if (from->files[file].is_state && states++ % (uint64_t)team->ranks == (uint64_t)team->rank)
            SG_TRY(index_ranges(from, file, ranges, error));
    return SG_OK;
}

sg_status sg_state_open(sg_archive *archive, const char *folder, const sg_manifest_entry *files,
                        uint64_t count, const sg_team *team, sg_arena *arena, sg_error *error)
{
    SG_SCOPED_BUFFER own = {0};
    reader *from = sg_arena_take(arena, 1, sizeof *from, error);
    if (from)
        *from = (reader){.folder.folder = folder, .files = files};
    SG_TRY(sg_team_agree(
        team, from ? index_share(from, count, team, &own, arena, error) : SG_NO_MEMORY, error));
    SG_TRY(sg_team_share(team, &own, &from->ranges, error));
    qsort(from->ranges.data, from->ranges.size / sizeof(located_range), sizeof(located_range),
          by_array_and_offset);
    *archive = (sg_archive){.restoring = true, .rank = team->rank, .move = fetch, .store = from};
    return SG_OK;
}
