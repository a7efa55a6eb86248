/* Puts a result file together from a writer's parts and all that lies beside the table. */
#pragma once

#include "engine/game/game.h"
#include "engine/graph/graph.h"
#include "engine/store/writer.h"

#include <jansson.h>

typedef struct {
    const sg_space *space; /* may be NULL if it is a box */
    const sg_graph *graph; /* or NULL */
    json_t *attributes;    /* of the root */
    json_t *record;        /* record.h; its `columns` and `graph` are added here */
    /* A game whose rules the file will lack, or NULL. It then holds which points are positions. */
    const sg_game *unstated;
    uint64_t *size; /* optional: gets that of the file, on rank 0 */
} sg_contents;

/* Collective, with an agreed status. Rank 0 writes the file at `path`, and does not remove it on
 * failure. A cell that the writer has not received exactly once is a failure. Without a path
 * the file is made in memory and dropped. */
sg_status sg_compose(sg_writer *writer, const sg_contents *contents, const char *path,
                     sg_error *error);
