#include "engine/store/checkpoint/folder.h"

#include "engine/store/disk.h"
#include "engine/store/record.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHECKPOINT_FORMAT = 1 };

#define NUMBERED "^sprague-([0-9]+)-([0-9]+)"
static const char manifests[] = NUMBERED "\\.manifest$";
static const char generations_files[] = NUMBERED "(\\.manifest|\\.new|-[0-9]+\\.state)$";
static const char parts[] = "^sprague-[0-9a-f]{16}\\.part$";

sg_folder_path sg_folder_join(const char *folder, const char *name)
{
    sg_folder_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

static sg_manifest_entry numbered(sg_generation which, const char *ending)
{
    sg_manifest_entry file = {0};
    snprintf(file.name, sizeof file.name, "sprague-%" PRIu64 "-%" PRIu64 "%s", which.stage,
             which.generation, ending);
    return file;
}

sg_folder_path sg_folder_manifest(const char *folder, sg_generation which)
{
    return sg_folder_join(folder, numbered(which, ".manifest").name);
}

sg_manifest_entry sg_folder_state_file(sg_generation which, int rank)
{
    char ending[24];
    snprintf(ending, sizeof ending, "-%d.state", rank);
    sg_manifest_entry file = numbered(which, ending);
    file.is_state = true;
    return file;
}

typedef void file_visitor(const char *path, sg_generation which, void *context);

static bool for_each_file(const char *folder, const char *pattern, file_visitor *visit,
                          void *context)
{
    regex_t ours;
    if (regcomp(&ours, pattern, REG_EXTENDED) != 0)
        return false;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        regmatch_t found[3];
        const char *name = entry->d_name;
        if (regexec(&ours, name, 3, found, 0) != 0)
            continue;
        sg_generation which = {0};
        if (found[1].rm_so >= 0)
            which = (sg_generation){strtoull(name + found[1].rm_so, NULL, 10),
                                    strtoull(name + found[2].rm_so, NULL, 10)};
        visit(sg_folder_join(folder, name).text, which, context);
    }
    regfree(&ours);
    return listing && closedir(listing) == 0;
}

static void note_generation(const char *path, sg_generation which, void *generations)
{
    (void)path;
    sg_buffer_append(generations, &which, sizeof which);
}

static int latest_first(const void *left, const void *right)
{
    const sg_generation *a = left, *b = right;
    return (a->generation < b->generation) - (a->generation > b->generation);
}

sg_status sg_folder_list(const char *folder, sg_buffer *generations, sg_error *error)
{
    if (!for_each_file(folder, manifests, note_generation, generations))
        return sg_disk_failure("list", folder, error);
    if (generations->size > 0)
        qsort(generations->data, generations->size / sizeof(sg_generation), sizeof(sg_generation),
              latest_first);
    return sg_buffer_status(generations, error);
}

/* `kept` is NULL, or two generations of the one stage to be pruned. */
static void remove_unless_kept(const char *path, sg_generation which, void *kept)
{
    const sg_generation *two = kept;
    if (!two || (which.stage == two[0].stage && which.generation != two[0].generation &&
                 which.generation != two[1].generation))
        unlink(path);
}

void sg_folder_prune(const char *folder, sg_generation latest, uint64_t also_kept)
{
    sg_generation kept[] = {latest, {latest.stage, also_kept}};
    for_each_file(folder, manifests, remove_unless_kept, kept);
    for_each_file(folder, generations_files, remove_unless_kept, kept);
}

void sg_folder_clear(const char *folder)
{
    for_each_file(folder, manifests, remove_unless_kept, NULL);
    for_each_file(folder, generations_files, remove_unless_kept, NULL);
    for_each_file(folder, parts, remove_unless_kept, NULL);
}

/* The CRC-32 of the manifest's compact text, or -1. */
static json_int_t crc_of(const json_t *manifest)
{
    char *text = json_dumps(manifest, JSON_COMPACT);
    json_int_t crc = text ? (json_int_t)libdeflate_crc32(0, text, strlen(text)) : -1;
    free(text);
    return crc;
}

sg_status sg_manifest_write(const char *folder, sg_generation which, json_t *manifest,
                            sg_error *error)
{
    sg_folder_path draft = sg_folder_join(folder, numbered(which, ".new").name);
    sg_folder_path path = sg_folder_manifest(folder, which);
    json_object_set_new(manifest, "format", json_integer(CHECKPOINT_FORMAT));
    json_t *with_crc = json_pack("{sO sI}", "checkpoint", manifest, "crc32", crc_of(manifest));
    bool written = json_dump_file(with_crc, draft.text, JSON_INDENT(1)) == 0 &&
                   sg_disk_sync(draft.text) && sg_disk_sync(folder) &&
                   rename(draft.text, path.text) == 0 && sg_disk_sync(folder);
    sg_status status = written ? SG_OK : sg_disk_failure("write", path.text, error);
    json_decref(with_crc);
    return status;
}

sg_status sg_manifest_read(const char *folder, sg_generation which, sg_arena *arena,
                           json_t **manifest, sg_error *error)
{
    sg_folder_path path = sg_folder_manifest(folder, which);
    if (access(path.text, R_OK) != 0)
        return sg_disk_failure("read", path.text, error);
    json_t *with_crc = json_load_file(path.text, 0, NULL);
    if (with_crc)
        SG_TRY(sg_json_own(with_crc, arena, error));
    *manifest = json_object_get(with_crc, "checkpoint");
    if (!*manifest || crc_of(*manifest) != json_integer_value(json_object_get(with_crc, "crc32")))
        return sg_fail(error, SG_DAMAGED, "%.300s is damaged", path.text);
    json_int_t format = json_integer_value(json_object_get(*manifest, "format"));
    if (format != CHECKPOINT_FORMAT)
        return sg_fail(error, SG_BAD_INPUT,
                       "%.300s has checkpoint format %" JSON_INTEGER_FORMAT "; use a newer sprague",
                       path.text, format);
    return SG_OK;
}

typedef struct {
    void *start;
    size_t size;
} view;

static void close_view(void *object)
{
    const view *mapped = object;
    munmap(mapped->start, mapped->size);
}

sg_status sg_folder_map(const char *folder, const sg_manifest_entry *file, sg_arena *arena,
                        const char **bytes, sg_error *error)
{
    view *mapped;
    struct stat found;
    sg_folder_path path = sg_folder_join(folder, file->name);
    SG_NEW(arena, mapped, 1, error);
    int descriptor = open(path.text, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 && errno == ENOENT)
        return sg_fail(error, SG_DAMAGED, "%.300s is missing", path.text);
    if (descriptor < 0)
        return sg_disk_failure("read", path.text, error);
    bool whole = fstat(descriptor, &found) == 0 && (uint64_t)found.st_size >= file->size;
    mapped->size = file->size > 0 ? file->size : 1;
    mapped->start = mmap(NULL, mapped->size, PROT_READ, MAP_SHARED, descriptor, 0);
    sg_status status = mapped->start == MAP_FAILED
                           ? sg_disk_failure("read", path.text, error)
                           : sg_arena_defer(arena, close_view, mapped, error);
    close(descriptor);
    *bytes = mapped->start;
    SG_TRY(status);
    return whole ? SG_OK : sg_fail(error, SG_DAMAGED, "%.300s is cut short", path.text);
}

sg_status sg_folder_extend_crc(const char *folder, sg_manifest_entry *file, uint64_t size,
                               sg_error *error)
{
    SG_SCOPED_ARENA arena = {0};
    const char *bytes = NULL;
    uint64_t from = file->size;
    file->size = size;
    SG_TRY(sg_folder_map(folder, file, &arena, &bytes, error));
    file->crc = libdeflate_crc32(file->crc, bytes + from, size - from);
    return SG_OK;
}
