/* A call is one command line being carried out. Every rank runs it; rank 0 prints.
 *
 * A command adds what it finds to `result`, which is printed at the end, as JSON or for reading. */
#pragma once

#include "engine/base/cpu.h"
#include "engine/parallel/team.h"

#include <jansson.h>

enum {
    SG_EXIT_DONE = 0,
    SG_EXIT_REFUTED = 1,
    SG_EXIT_BAD_INPUT = 2,
    SG_EXIT_UNDECIDED = 3,
    SG_EXIT_SYSTEM = 4,
    SG_EXIT_STOPPED = 75,
};

typedef struct {
    const char *name;  /* NULL ends a list */
    const char *value; /* what --help calls its value; NULL for a switch */
    const char *help;
    char letter;
    bool repeats;
} sg_flag;

typedef struct sg_call sg_call;

enum { SG_MAX_FLAG_LISTS = 8 };

typedef struct {
    const char *name;
    const char *operands; /* as --help shows them */
    const char *summary;
    const char *details; /* optional paragraphs and examples */
    int least_operands, most_operands;
    const sg_flag *flags[SG_MAX_FLAG_LISTS]; /* beside those that every command takes */
    /* Collective; the ranks must agree on any failure that a collective call follows. */
    sg_status (*run)(sg_call *, sg_error *);
    /* Optional: prints the result for reading, where a list of its fields would not do. */
    void (*show)(const sg_call *);
} sg_command;

typedef struct {
    const sg_flag *flag;
    const char *value;
} sg_given_flag;

struct sg_call {
    const sg_command *command;
    const char *line; /* the command line, quoted as for a shell */
    char **operands;
    int operand_count;
    sg_given_flag *given;
    int given_count;

    sg_team team;
    sg_kernel kernel;
    double began;
    sg_arena arena; /* lasts until the result has been printed */

    uint64_t held_bytes;              /* of tables in memory, beside a solver's own state */
    double deadline;                  /* on the clock of sg_seconds */
    struct sg_checkpoint *checkpoint; /* NULL without --checkpoint */
    json_t *identity;                 /* of its checkpoints */

    json_t *rehearsal; /* NULL unless the call is only being checked (rehearsal.h) */

    const char *script;           /* the text of the first operand, if that is a user's game */
    const struct sg_graph *graph; /* the one that its result describes, or NULL */
    json_t *result;
    int exit_code; /* a command that ran to its end sets it when that is not SG_EXIT_DONE */
};

/* The command at this place in the list, or NULL past its end. */
const sg_command *sg_command_at(int place);

extern const sg_flag sg_common_flags[];

/* Reads a command line, words[0] being the command's name. End the call whatever this returns. */
sg_status sg_call_parse(sg_call *call, const sg_team *team, int count, char **words,
                        sg_error *error);

/* Collective. Refuses ranks that were given different commands, which could not keep in step. */
sg_status sg_call_check_ranks(const sg_call *call, sg_error *error);

/* Collective. Runs the command, or with --validate rehearses it, and adds `seconds` to its result.
 */
sg_status sg_call_run(sg_call *call, sg_error *error);

void sg_call_end(sg_call *call);

/* The value of a flag, "" for a switch, or NULL if it was not given. */
const char *sg_call_flag(const sg_call *call, const char *name);

/* The same for the flag's occurrence number `which`, from 0. */
const char *sg_call_flag_at(const sg_call *call, const char *name, int which);

/* Leaves `value` alone if the flag was not given. */
sg_status sg_call_integer(const sg_call *call, const char *name, int64_t least, int64_t most,
                          int64_t *value, sg_error *error);

/* A line on standard error, from rank 0, unless --quiet. */
void sg_call_say(const sg_call *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Collective. Hands every rank the text that rank 0 has read, or the failure of any rank. */
sg_status sg_call_share(const sg_call *call, sg_status status, sg_buffer *text, sg_error *error);

int sg_exit_code_for(sg_status status);
