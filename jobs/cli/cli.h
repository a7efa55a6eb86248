/* What the files of the program share: all that it prints. */
#pragma once

#include <jansson.h>
#include <sprague.h>

enum { EXIT_BAD_INPUT = 2, EXIT_SYSTEM = 4 };

/* Gives the pointer back, or ends the program for want of memory if it is NULL. */
void *required(void *allocated);

typedef struct {
    char text[40];
} short_text;

/* 0.42 s, 3 min 20 s, 2 h 5 min */
short_text duration_text(double seconds);

/* Finishes a line that has reached `column` with the text, folded to begin at `margin`. */
void print_wrapped(const char *text, int column, int margin);

/* One field a line, with nested objects indented and lists of objects as tables. */
void print_fields(json_t *object);

/* A value as print_fields shows it, which the caller frees. */
char *value_text(json_t *value);

/* As JSON if the request asks for that, and else for reading. */
void report_result(const sprague_request *request);

/* The pages of --help and --version, on standard output. */
void help_program(void);
void help_command(const sprague_operation *operation);
void help_version(void);

/* Progress on standard error: a line that updates itself on a terminal, and in a log a plain line
 * at lengthening intervals. A short run shows nothing. A zeroed meter is ready. */
typedef struct {
    bool is_running, on_terminal, line_is_open;
    double began, due;
    /* The first report in this unit, from which the rate is measured: a restored run does not begin
     * at 0. */
    char unit[32];
    uint64_t first_done, last_done;
    double first_seen;
} progress_meter;

void meter_update(progress_meter *meter, const sprague_event *progress);

/* Clears the terminal's line. */
void meter_clear(progress_meter *meter);
