
#include "jobs/cli/cli.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const double terminal_interval = 0.5, first_log_line = 10, longest_log_interval = 600;

static void describe(const progress_meter *meter, const sprague_event *progress, double now)
{
    if (progress->total == 0)
        fprintf(stderr, "%" PRIu64 " %s", progress->done, progress->text);
    else
        fprintf(stderr, "%.0f%% of %" PRIu64 " %s",
                100 * (double)progress->done / (double)progress->total, progress->total,
                progress->text);
    fprintf(stderr, " after %s", duration_text(now - meter->began).text);
    if (progress->total > progress->done && progress->done > meter->first_done) {
        double each = (now - meter->first_seen) / (double)(progress->done - meter->first_done);
        fprintf(stderr, ", about %s left",
                duration_text(each * (double)(progress->total - progress->done)).text);
    }
}

void meter_update(progress_meter *meter, const sprague_event *progress)
{
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    if (!meter->is_running) {
        *meter = (progress_meter){true, isatty(STDERR_FILENO), .began = now};
        meter->due = now + (meter->on_terminal ? terminal_interval : first_log_line);
    }
    char unit[sizeof meter->unit]; /* without what is said of the item in hand */
    snprintf(unit, sizeof unit, "%.*s", (int)strcspn(progress->text, ","), progress->text);
    bool goes_on = strcmp(meter->unit, unit) == 0 && progress->done >= meter->last_done;
    meter->last_done = progress->done;
    if (!goes_on) {
        memcpy(meter->unit, unit, sizeof unit);
        meter->first_done = progress->done;
        meter->first_seen = now;
    }
    if (now < meter->due)
        return;
    meter_clear(meter);
    describe(meter, progress, now);
    meter->line_is_open = meter->on_terminal;
    if (!meter->on_terminal)
        fputc('\n', stderr);
    meter->due = now + (meter->on_terminal ? terminal_interval
                                           : fmin(now - meter->began, longest_log_interval));
}

void meter_clear(progress_meter *meter)
{
    if (meter->line_is_open)
        fputs("\r\033[K", stderr);
    meter->line_is_open = false;
}
