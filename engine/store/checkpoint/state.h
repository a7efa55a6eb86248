/* A state file holds the ranges of arrays that one rank saved: their bytes, then for each range
 * four words (the hash of the array's name, the offset in the array, the size, and the offset in
 * the file), then the number of ranges. Words are little-endian. */
#pragma once

#include "engine/solvers/driver.h"
#include "engine/store/checkpoint/folder.h"

/* Collective, with an agreed status. Puts this rank's state on the disk, in the file that `file`
 * names and then describes. `attached` has an entry for each other file that the state rests on,
 * and is brought up to date. */
sg_status sg_state_save(sg_run *run, const char *folder, sg_manifest_entry *file,
                        sg_buffer *attached, sg_error *error);

/* Likewise. Restores the run from the state files among these entries, whose CRCs have been
 * checked. */
sg_status sg_state_restore(sg_run *run, const char *folder, const sg_buffer *files,
                           sg_error *error);
