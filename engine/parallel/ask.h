/* Questions about data that is divided among the ranks. Threads gather a batch of them, each for
 * the rank that owns its answer, and one exchange answers them all. The caller bounds the batch. */
#pragma once

#include "engine/parallel/team.h"

/* Answers `count` questions in order. Called on their owner, by several threads at once. */
typedef void sg_answerer(const void *context, const void *questions, uint64_t count, void *answers);

typedef struct {
    const sg_team *team;
    sg_buffer **questions; /* by thread, then by owner, which may be this rank */
    const char ***answers; /* likewise: in the order of the questions, until the next batch */
    sg_buffer *outgoing, *incoming, *pieces;
} sg_asking;

/* Not collective. */
sg_status sg_asking_open(sg_asking *asking, const sg_team *team, sg_arena *arena, sg_error *error);

/* Collective, with an agreed status. Has the questions answered, and empties their buffers. The two
 * sizes are in bytes and the same on every rank. An array of either is aligned for its items. */
sg_status sg_ask_owners(sg_asking *asking, uint64_t question_size, uint64_t answer_size,
                        sg_answerer *answer, const void *context, sg_error *error);
