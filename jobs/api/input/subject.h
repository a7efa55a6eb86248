/* What a GAME-or-FILE operand names: a game, and a table of it once there is one. Every function
 * here that takes a call is collective and returns a status on which all ranks agree.
 *
 * A subject must stay where it is until the call ends. */
#pragma once

#include "engine/period/period.h"
#include "engine/store/result.h"
#include "jobs/api/call/call.h"

typedef struct {
    const sg_game *game;   /* NULL for a file whose rows are whole games, such as a sweep's */
    const sg_result *file; /* NULL if the operand is a game */
    sg_request request;    /* the file's, or else what the parameters ask */

    sg_plan *plan;       /* from sg_subject_plan, until it is solved */
    bool stays_whole;    /* on every rank, so that any thread may read it at any time */
    bool is_partitioned; /* as planned; see engine/table/partitioned.h for how to read it then */

    /* From a file, or after sg_subject_solve. */
    const sg_reader *reader; /* NULL until then; it has the layout */
    sg_space space;          /* if there is a game */
} sg_subject;

/* Whether an operand is to be taken for a file: it is not a game, and exists or ends in .h5. */
bool sg_names_a_file(const char *operand);

/* Refuses a graph or a modifier, for this reason, where the operand is not a game. */
sg_status sg_call_refuse_rules(const sg_call *call, const char *reason, sg_error *error);

/* Opens either kind, and names the game and any graph in the call's result. A file's game is
 * reopened from what the file stores, and none of its values are read. */
sg_status sg_subject_open(sg_subject *subject, sg_call *call, const char *operand, sg_error *error);

sg_status sg_subject_open_file(sg_subject *subject, sg_call *call, const char *path,
                               sg_error *error);

/* Reopens the game of an open file, if it has positions. Not collective. */
sg_status sg_subject_of_file(sg_subject *subject, const sg_result *file, sg_arena *arena,
                             sg_error *error);

/* Whether it is a file whose game was defined by callbacks, so that nothing can list its options.
 */
bool sg_subject_lacks_rules(const sg_subject *subject);

/* Plans the solving of the subject's request. */
sg_status sg_subject_plan(sg_subject *subject, sg_call *call, sg_error *error);

/* Whether there is the memory to solve it as planned. */
bool sg_subject_fits(const sg_subject *subject, const sg_call *call);

/* Solves it, planned or not, into a table in memory: every rank's, or else divided among them. One
 * too large for that is refused with the advice to use a file. */
sg_status sg_subject_solve(sg_subject *subject, sg_call *call, sg_error *error);

/* The period that a file states, of whatever sequence, or else none. */
sg_period sg_stated_period(const sg_result *file);

/* The same if it is of the table's one heap, which must then be long enough for it. */
sg_status sg_stored_period(const sg_subject *subject, sg_period *period, sg_error *error);
