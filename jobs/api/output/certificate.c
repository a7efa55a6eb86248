#include "jobs/api/output/certificate.h"

#include "engine/store/draft.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 28 };

static const char *const names[SG_CERTIFICATE_FILES] = {"claim.json",    "README.md",     "check",
                                                        "automaton.dot", "automaton.txt", "proved"};

/* The nearest folder that exists must be one that can be written. */
static sg_status look(sg_call *call, const char *path, sg_error *error)
{
    if (!*path)
        return sg_fail(error, SG_BAD_INPUT, "--certificate needs the name of a folder");
    struct stat about;
    const char *folder = path;
    while (stat(folder, &about) != 0 && errno == ENOENT && strcmp(folder, ".") != 0)
        if (!(folder = sg_folder_of(folder, &call->arena, error)))
            return SG_NO_MEMORY;
    if (stat(folder, &about) == 0 && !S_ISDIR(about.st_mode))
        return sg_fail(error, SG_BAD_INPUT, "%.300s is not a folder; choose another --certificate",
                       folder);
    return access(folder, W_OK) == 0 ? SG_OK : sg_disk_unwritable(path, error);
}

sg_status sg_certificate_prepare(sg_call *call, sg_error *error)
{
    const char *path = sg_call_text(call, "certificate");
    return sg_team_agree(&call->team,
                         path && call->team.rank == 0 ? look(call, path, error) : SG_OK, error);
}

sg_status sg_certificate_read(const char *folder, sg_certificate_file file, sg_buffer *text,
                              sg_error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, names[file]);
    int fault = sg_buffer_read(text, fopen(path, "re"), LARGEST_FILE);
    if (fault)
        return sg_fail(error, SG_BAD_INPUT, "cannot read %.300s: %s", path, strerror(fault));
    return sg_buffer_status(text, error);
}

static sg_status write_file(const char *path, const char *text, bool is_program, sg_arena *arena,
                            sg_error *error)
{
    sg_draft *draft;
    SG_NEW(arena, draft, 1, error);
    SG_TRY(sg_draft_open(draft, path, arena, error));
    SG_TRY(sg_draft_begin(draft, arena, error));
    FILE *file = fopen(draft->temporary, "we");
    bool written = file && fputs(text, file) >= 0;
    if (!file || fclose(file) != 0 || !written)
        return sg_disk_failure("write", path, error);
    SG_TRY(sg_draft_publish(draft, error));
    struct stat about; /* whoever may read it may run it */
    if (is_program &&
        (stat(path, &about) != 0 || chmod(path, about.st_mode | (about.st_mode & 0444) >> 2) != 0))
        return sg_disk_failure("write", path, error);
    return SG_OK;
}

/* The first pass only looks, so that a refusal leaves the folder as it was. */
static sg_status visit(const sg_call *call, sg_certificate_file file, const char *text, bool writes,
                       sg_error *error)
{
    SG_SCOPED_ARENA arena = {0};
    const char *folder = sg_call_text(call, "certificate");
    const char *path;
    SG_NEW_TEXT(&arena, path, error, "%s/%s", folder, names[file]);
    SG_SCOPED_BUFFER old = {0};
    bool is_same = sg_certificate_read(folder, file, &old, error) == SG_OK &&
                   strcmp(sg_buffer_text(&old), text) == 0;
    if (!is_same && access(path, F_OK) == 0 && !sg_call_text(call, "force"))
        return sg_fail(error, SG_BAD_INPUT,
                       "%.300s exists and holds something else; add --force to replace it", path);
    if (is_same || !writes)
        return SG_OK;
    sg_disk_make_folders(path);
    return write_file(path, text, file == SG_CHECK_FILE, &arena, error);
}

sg_status sg_certificate_write(sg_call *call, const sg_buffer *files, sg_error *error)
{
    SG_TRY(sg_quota_check(error));
    for (int writes = 0; writes <= 1; writes++)
        for (sg_certificate_file file = 0; file < SG_CERTIFICATE_FILES; file++) {
            SG_TRY(sg_buffer_status(&files[file], error));
            if (files[file].size > 0)
                SG_TRY(visit(call, file, sg_buffer_text(&files[file]), writes, error));
        }
    return SG_OK;
}
