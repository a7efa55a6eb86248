/* Progress on standard error: a line that updates itself on a terminal, and in a log a plain line
 * at lengthening intervals. A short run shows nothing. A zeroed meter is ready. */
#pragma once

#include <sprague.h>

typedef struct {
    bool is_running, on_terminal, line_is_open;
    double began, due;
    /* The first report in this unit, from which the rate is measured: a restored run does not begin
     * at 0. */
    char unit[32];
    uint64_t first_done;
    double first_seen;
} progress_meter;

void meter_update(progress_meter *meter, const sprague_event *progress);

/* Clears the terminal's line. */
void meter_clear(progress_meter *meter);
