/* libsprague: exhaustive solving of combinatorial games.
 *
 *     sprague_context *context = sprague_context_new();
 *     sprague_request *request = sprague_request_new(context, "period");
 *     sprague_add_operand(request, "subtraction:2,5,7");
 *     int64_t period;
 *     if (sprague_execute(request) != SPRAGUE_OK)
 *         puts(sprague_error(context));
 *     else if (sprague_result_integer(request, "period", &period))
 *         ...
 *     sprague_request_free(request);
 *     sprague_context_free(context);
 *
 * The operations, their parameters and the fields of their results are the commands, options and
 * JSON fields of the manual. The library never prints, exits or handles a signal. One thread at a
 * time may use a context and what belongs to it, and different contexts may work at once.
 *
 * Strings are copied on the way in. Those that come out last as long as their owner. A structure
 * that the library hands out may gain members at its end, and an enumeration may gain values. */
#ifndef SPRAGUE_H
#define SPRAGUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sprague_context sprague_context;
typedef struct sprague_request sprague_request;

/* No status is a mathematical result: a refuted claim is SPRAGUE_OK, and says so in its result. */
typedef enum {
    SPRAGUE_OK,
    SPRAGUE_BAD_INPUT, /* the request, a game or a file is wrong, or past a stated limit */
    SPRAGUE_DAMAGED,   /* a stored table or checkpoint is not what was written */
    SPRAGUE_NO_MEMORY,
    SPRAGUE_SYSTEM,    /* the disk or another part of the system failed */
    SPRAGUE_STOPPED,   /* the work is in a checkpoint, and the same request continues it */
    SPRAGUE_CANCELLED, /* without a checkpoint, so the work is lost */
} sprague_status;

/* ---- This build ---- */

const char *sprague_version(void);

/* The commit that it was built from, or "". */
const char *sprague_commit(void);

/* The kernels that this processor can run, from place 0; NULL past the last. */
const char *sprague_kernel_at(int place);

typedef struct {
    const char *name;
    const char *operands; /* as in "GAME [VAR=RANGE...]" */
    const char *summary;
    const char *details; /* paragraphs and examples, or NULL */
    int least_operands, most_operands;
} sprague_operation;

typedef enum {
    SPRAGUE_SWITCH, /* given or not, with no value */
    SPRAGUE_TEXT,
    SPRAGUE_INTEGER,  /* 1000000, 1e6 or 2^20 */
    SPRAGUE_SIZE,     /* 16G */
    SPRAGUE_DURATION, /* 90s, 15m or 1-12:00:00 */
} sprague_type;

typedef struct {
    const char *name;
    sprague_type type;
    const char *placeholder; /* for its value, as in "N[,N...]" */
    const char *help;
    char letter; /* of its short form on a command line, or 0 */
    bool repeats;
    int64_t least, most; /* of an integer */
} sprague_parameter;

/* Both count from 0, and give NULL past the last. */
const sprague_operation *sprague_operation_at(int place);
const sprague_parameter *sprague_parameter_at(const sprague_operation *operation, int place);

/* ---- Contexts ---- */

/* This process alone, with the threads that OpenMP would use. NULL if memory is short. */
sprague_context *sprague_context_new(void);

/* After its requests. Collective, if it has several ranks. */
void sprague_context_free(sprague_context *context);

/* Collective. Makes the context work on the ranks of a communicator, given as
 * MPI_Comm_c2f(communicator), of which it keeps a duplicate. Only the calling thread calls MPI.
 * Every rank must then make the same requests, in the same order, and gets the same results. */
sprague_status sprague_context_join(sprague_context *context, int communicator);

/* For a program that does not start MPI itself: whether mpirun or srun made this process one of
 * several tasks; and, if so, starting MPI and joining them all. Freeing the context ends MPI. */
bool sprague_is_launched(void);
sprague_status sprague_context_join_launch(sprague_context *context);

int sprague_context_rank(const sprague_context *context);

/* Sets threads, kernel, memory, checkpoint, checkpoint-every or time-limit for every later request
 * that does not set it itself. NULL takes a setting back. */
sprague_status sprague_context_set(sprague_context *context, const char *name, const char *value);

/* What to change, after a failure of anything that belongs to the context. It writes a parameter as
 * --name. */
const char *sprague_error(const sprague_context *context);

/* Ends the running request, or else the next, after its current step: with SPRAGUE_STOPPED if it
 * has a checkpoint. Any one rank may ask, from any thread or from a signal handler. */
void sprague_cancel(sprague_context *context);

typedef enum {
    SPRAGUE_NOTE,         /* `text` is a remark on the work */
    SPRAGUE_WARNING,      /* `text` tells of something amiss that did not end it */
    SPRAGUE_PROGRESS,     /* `done` of `total`, which is 0 if unknown; `text` is their unit */
    SPRAGUE_PROGRESS_END, /* that count is over; a request may have several */
    SPRAGUE_EXPORTED,     /* `text` is the next `size` bytes of an export that has no output */
    SPRAGUE_STEP_BEGINS,  /* `request` is a step of a job */
    SPRAGUE_STEP_ENDED,   /* the same, with its result */
} sprague_event_kind;

typedef struct {
    sprague_event_kind kind;
    const sprague_request *request;
    const char *text;
    size_t size;
    uint64_t done, total;
} sprague_event;

/* The listener is called on the thread that made the request, on every rank; notes, warnings and
 * exports come on rank 0 only. An event lasts until it returns. */
typedef void sprague_listener(void *data, const sprague_event *event);
void sprague_context_listen(sprague_context *context, sprague_listener *listener, void *data);

/* ---- Requests ---- */

/* A mistake in making a request is kept, and reported when it is prepared. So is a lack of memory
 * here: every function takes the NULL that these two may return. */
sprague_request *sprague_request_new(sprague_context *context, const char *operation);

/* From the words of a command line, the operation first: {"solve", "wythoff", "--to", "100"}. */
sprague_request *sprague_request_parse(sprague_context *context, int count,
                                       const char *const *words);

void sprague_request_free(sprague_request *request);

void sprague_add_operand(sprague_request *request, const char *operand);

/* A switch takes "". A value replaces an earlier one unless the parameter repeats; NULL unsets. */
void sprague_set(sprague_request *request, const char *name, const char *value);
void sprague_set_integer(sprague_request *request, const char *name, int64_t value);

/* A parameter's value, or NULL. */
const char *sprague_get(const sprague_request *request, const char *name);

/* NULL if the request is mistaken. */
const sprague_operation *sprague_request_operation(const sprague_request *request);

/* Once it is prepared: a command line for the same request, quoted as for a shell. */
const char *sprague_request_line(const sprague_request *request);

/* Collective. Checks the request, reads its inputs and plans the work. It writes nothing. */
sprague_status sprague_prepare(sprague_request *request);

/* Collective. Does the work, once, and prepares it first if need be. */
sprague_status sprague_execute(sprague_request *request);

/* ---- Results: after SPRAGUE_OK or SPRAGUE_STOPPED ---- */

/* That of the command line: 0 done, 1 refuted, 3 undecided, 75 stopped; after a failure 2 or 4. */
int sprague_exit_code(const sprague_request *request);

/* The whole result as one JSON object, or NULL. */
const char *sprague_result_json(const sprague_request *request);

/* A field, named as in "period", "least.period" or "winning_moves.0.from". False or NULL if there
 * is none of that type. A count of 2^63 or more is a text. */
bool sprague_result_integer(const sprague_request *request, const char *field, int64_t *value);
const char *sprague_result_text(const sprague_request *request, const char *field);

#ifdef __cplusplus
}
#endif

#endif
