/* A state file holds the ranges of arrays that one rank saved: their bytes, then for each range
 * four words (the hash of the array's name, the offset in the array, the size, and the offset in
 * the file), then the number of ranges. Words are little-endian. */
#pragma once

#include "engine/base/archive.h"
#include "engine/parallel/team.h"
#include "engine/store/checkpoint/folder.h"

#include <stdio.h>

typedef struct {
    sg_manifest_entry file;
    sg_folder_path path;
    FILE *stream;
    sg_buffer ranges;
} sg_state_writer;

/* Close the writer whatever this returns. */
sg_status sg_state_create(sg_state_writer *writer, const char *folder, sg_manifest_entry file,
                          sg_error *error);

sg_status sg_state_write(sg_state_writer *writer, const char *name, uint64_t offset,
                         const void *bytes, uint64_t size, sg_error *error);

/* Passes on an earlier failure, or else puts the file on the disk; `file` then describes it. */
sg_status sg_state_close(sg_state_writer *writer, sg_status so_far, sg_error *error);

/* Collective, with an agreed status. An archive that restores from the state files among these,
 * whose CRCs have been checked. They and the folder must outlast it. */
sg_status sg_state_open(sg_archive *archive, const char *folder, const sg_manifest_entry *files,
                        uint64_t count, const sg_team *team, sg_arena *arena, sg_error *error);
