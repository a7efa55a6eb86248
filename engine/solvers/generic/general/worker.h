/* One thread's means of solving a position from the values of lower levels. */
#pragma once

#include "engine/game/values/values.h"
#include "engine/solvers/generic/general/narrow.h"

/* What is known so far. Nothing of the level in hand is set until all of it is solved. */
typedef struct {
    const sg_game *game;
    const sg_space *space;
    sg_narrow value, depth; /* the latter only if depths are wanted */
} sg_known;

typedef struct sg_worker sg_worker;

sg_status sg_worker_open(const sg_known *known, sg_arena *arena, sg_worker **worker,
                         sg_error *error);

/* Call this whenever `known` may have changed. */
sg_status sg_worker_refresh(sg_worker *worker, sg_error *error);

/* An error names the position. */
sg_status sg_worker_solve(sg_worker *worker, const int64_t *position, sg_entry *entry,
                          sg_error *error);
