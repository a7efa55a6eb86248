/* The beams of a game on two heaps: the half-lines from the origin along which its P-positions lie.
 *
 * The P-positions of the outer half of the table are sorted by direction, and parted wherever two
 * neighbours differ by more than 1 / (2 sqrt r) at the distance r. Far out, that is more than the
 * 1 / r that parts the points near one line, and less than the angle between two lines. */
#pragma once

#include "analysis/select.h"

#include <jansson.h>

/* Adds `beams` to `result`, the steepest first, and if there are none the `reason`. */
sg_status sg_guess_beams(const sg_pairs *pairs, sg_arena *arena, json_t *result, sg_error *error);
