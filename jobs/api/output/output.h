/* The result file of an operation: -o and --force.
 *
 * An operation calls sg_output_prepare as it prepares, and sg_output_table as it executes. It is
 * not executed at all if the file holds its result already. Whatever is not committed vanishes when
 * the call ends. These functions are collective and return an agreed status; without -o or a kept
 * table they do nothing. */
#pragma once

#include "jobs/api/call/call.h"

#include <sys/stat.h>

extern const sprague_parameter sg_output_parameters[];

typedef struct sg_output {
    const char *path;
    bool reused; /* the file had the answer: the call's result and exit code are filled in */
    const sg_game *game;
    const sg_game *unstated; /* as in sg_contents */
    const sg_space *space;
    json_t *request;
    struct sg_draft *draft; /* on rank 0 */
    struct sg_writer *writer;
} sg_output;

/* Once the call's result names the game. Two requests are the same when they agree in the
 * operation, that name, `request` (its kernel apart; its game may be NULL) and `asked`: NULL or an
 * object, whose reference is taken, of all else that decides the result. */
sg_status sg_output_prepare(sg_call *call, const sg_request *request, json_t *asked,
                            sg_error *error);

/* Whether the folder of any kind of output can be written. */
sg_status sg_output_check_folder(sg_call *call, sg_error *error);

static inline bool sg_output_is_reused(const sg_call *call)
{
    return call->output && call->output->reused;
}

/* Keeps other runs from the file. */
sg_status sg_output_begin(sg_call *call, sg_error *error);

/* Whether the table has anywhere to go. */
bool sg_output_wants_table(const sg_call *call);

/* Adds the writer of the plan's table, or else the sink of a kept table, to the end of the chain,
 * at any time before the first block. `space` is NULL if the cells are not positions. It and the
 * plan must last until the commit. */
sg_status sg_output_table(sg_call *call, const sg_plan *plan, const sg_space *space, sg_sink *chain,
                          sg_error *error);

/* Stores the table with the call's result and exit code, and gives the file its name. The result's
 * `checksum`, and a period's fields, also become attributes. */
sg_status sg_output_commit(sg_call *call, sg_error *error);

/* Fails if the file that the draft would replace is one of the call's inputs. Not collective. */
sg_status sg_output_spare_inputs(const sg_call *call, const struct sg_draft *draft,
                                 sg_error *error);

bool sg_names_this_file(const char *word, const struct stat *file);
