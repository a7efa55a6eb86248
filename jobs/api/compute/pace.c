#include "jobs/api/compute/pace.h"

#include <math.h>
#include <string.h>

/* The first steps are too short to be typical. */
static const double least_seconds = 0.05;

void sg_pace_note(sg_pace *pace, sg_progress progress, double now)
{
    const sg_progress *last = &pace->progress;
    bool goes_on = last->unit && strcmp(last->unit, progress.unit) == 0 &&
                   last->total == progress.total && last->done <= progress.done;
    if (!goes_on || progress.done == 0)
        *pace = (sg_pace){progress, now, now, {progress.done, now}, {progress.done, now}};
    /* A mark moves only with the work, so that a pause never leaves the pace unknown. */
    if (pace->now - pace->newer.time >= fmax(least_seconds, (now - pace->began) / 4) &&
        last->done > pace->newer.done) {
        pace->older = pace->newer;
        pace->newer.done = last->done;
        pace->newer.time = pace->now;
    }
    pace->progress = progress;
    pace->now = now;
}

double sg_pace_seconds_left(const sg_pace *pace)
{
    const sg_progress *at = &pace->progress;
    double seconds = pace->now - pace->older.time;
    if (at->total < at->done || at->done == pace->older.done || seconds < least_seconds)
        return NAN;
    return seconds * (double)(at->total - at->done) / (double)(at->done - pace->older.done);
}
