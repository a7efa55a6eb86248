/* A sequence in memory as part of a table. */
#pragma once

#include "engine/parallel/team.h"
#include "engine/period/period.h"
#include "engine/table/sink.h"

/* Collective. Pushes the terms, which are not paired, as the whole table, and finishes the sinks.
 */
sg_status sg_sequence_replay(const sg_sequence *sequence, const sg_layout *layout,
                             const sg_sink *chain, const sg_team *team, sg_error *error);
