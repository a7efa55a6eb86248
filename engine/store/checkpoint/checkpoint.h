/* Checkpoints of the runs of one command, in a folder that all ranks share.
 *
 * Each rank writes its own state file. The manifest, which names them all, is renamed into place
 * last, and the generation before is kept. Every function here but the last is collective and
 * returns a status on which all ranks agree. */
#pragma once

#include "engine/solvers/driver.h"
#include "engine/store/checkpoint/folder.h"
#include "engine/store/disk.h"

typedef struct sg_checkpoint {
    const char *folder;
    const sg_team *team;
    sg_lock lock;
    sg_generation latest; /* that the folder has of the present stage */
    uint64_t sound;       /* the generation last restored or saved; 0 if none */
    sg_buffer attached;   /* the sg_manifest_entry of each part that this rank answers for */
    uint64_t bytes;       /* of the state last restored or saved */
    json_t *progress;     /* for the next manifest, or NULL: see standing.h */
} sg_checkpoint;

/* Makes the folder if need be, and keeps other runs out of it for as long as the arena lasts. */
sg_status sg_checkpoint_open(sg_checkpoint *checkpoint, const char *folder, const sg_team *team,
                             sg_arena *arena, sg_error *error);

/* Begins the next stage with a run just opened, restoring its latest sound checkpoint if there is
 * one. `request` is an object of all that decides the result: a folder with another is refused.
 * `damage` gets a line for each checkpoint that was passed over. */
sg_status sg_checkpoint_restore(sg_checkpoint *checkpoint, const json_t *request, sg_run *run,
                                sg_buffer *damage, sg_error *error);

sg_status sg_checkpoint_save(sg_checkpoint *checkpoint, json_t *request, sg_run *run,
                             sg_error *error);

/* On one rank: clears the folder, unless what it holds may be the work of another request. */
void sg_checkpoint_discard(const sg_checkpoint *checkpoint, const json_t *request);
