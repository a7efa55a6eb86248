/* How far the run in a checkpoint folder has come. It can be asked while the run goes on.
 *
 * A run's progress is a JSON object. Each manifest has that of its moment, unless the first release
 * wrote it, and a run that holds the lock keeps its latest in the lock's file. */
#pragma once

#include "engine/store/checkpoint/checkpoint.h"

#include <time.h>

typedef struct {
    bool is_running;
    bool is_damaged;     /* it has manifests, but none that is sound */
    json_t *request;     /* of the latest checkpoint, or NULL */
    time_t saved;        /* when that was written */
    json_t *progress;    /* or NULL */
    uint64_t steps_done; /* of a job */
} sg_standing;

/* On rank 0. Leaves this for others to see, or with NULL nothing. A failure only hides it. */
void sg_standing_post(const sg_checkpoint *checkpoint, const json_t *progress);

/* Reads manifests and no state, and changes nothing. The arena owns the result. */
sg_status sg_standing_read(const char *folder, sg_arena *arena, sg_standing *standing,
                           sg_error *error);
