/* A table of what play can reach takes two passes over the options, one to lay it out and one to
 * solve it, and both on one thread. Where the options are costly, all threads list them first. */
#pragma once

#include "engine/solvers/solver.h"

/* Replaces the request's game, which has a start, by one that replays its options from memory, as
 * far as a quarter of the request's memory and 256 MiB allow. Adds what that takes to `bytes`. */
sg_status sg_replay_options(sg_request *request, const sg_team *team, sg_arena *arena,
                            uint64_t *bytes, sg_error *error);
