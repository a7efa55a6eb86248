/* How long a run has left, if it goes on as it has lately: over the last quarter to half of its
 * time in this process. */
#pragma once

#include "engine/solvers/solver.h"

typedef struct {
    sg_progress progress;
    double began, now;
    struct {
        uint64_t done;
        double time;
    } older, newer;
} sg_pace;

/* After each step, to a pace that begins zeroed. The first, and any with another unit or total,
 * only begins the measuring. */
void sg_pace_note(sg_pace *pace, sg_progress progress, double now);

/* NAN if that is unknown. */
double sg_pace_seconds_left(const sg_pace *pace);
