/* A result file, open for reading. Each rank opens the file itself. */
#pragma once

#include "engine/graph/graph.h"
#include "engine/store/record.h"
#include "engine/table/reader.h"

typedef struct {
    json_t *record;     /* record.h */
    const char *game;   /* canonical; NULL if the command had none */
    const char *script; /* the text of a user's game, or NULL */
    sg_request request; /* its game and kernel are the caller's to fill in */
    sg_layout layout;
    unsigned bits[SG_MAX_COLUMNS]; /* of a stored value */
    sg_reader reader;
    struct sg_hdf *file;
} sg_result;

/* Reads the description, and no values. The result, the path and the team must last as long as the
 * arena. A foreign or newer file is SG_BAD_INPUT. */
sg_status sg_result_open(sg_result *result, const char *path, const sg_team *team, sg_arena *arena,
                         sg_error *error);

/* Collective, unlike the rest. Refuses ranks that have found different tables at the same path. */
sg_status sg_result_agree(const sg_result *result, const sg_team *team, sg_error *error);

/* The graph that the game was played on, or NULL. */
sg_status sg_result_graph(const sg_result *result, sg_arena *arena, const sg_graph **stored,
                          sg_error *error);

/* Whether the period's attributes agree with the record and, unless `space` is NULL or a box,
 * /positions and /p_positions with that space. SG_DAMAGED if not. */
sg_status sg_result_check_copies(const sg_result *result, const sg_space *space, sg_arena *arena,
                                 sg_error *error);

/* Reads the whole of such a dataset of int64, as /positions is. */
sg_status sg_result_matrix(const sg_result *result, const char *name, sg_shape shape,
                           sg_arena *arena, int64_t **entries, sg_error *error);

/* Whether this command wrote the file. */
bool sg_result_is_from(const sg_result *result, const char *command);

/* A field of the result that the file states, or NULL. */
static inline json_t *sg_result_stated(const sg_result *result, const char *field)
{
    return json_object_get(json_object_get(result->record, "result"), field);
}
