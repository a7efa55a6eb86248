/* What a team needs of MPI, for this folder alone. The folder mpi/ defines it, along with
 * sg_team_finish, sg_team_reduce, sg_team_sum_below, sg_team_broadcast and sg_team_for_dynamic. In
 * a build without MPI, without_mpi.c does. All of it is collective. */
#pragma once

#include "engine/parallel/node.h"
#include "engine/parallel/team.h"

/* Both set the team's communicator, rank and ranks, or fail and leave it as it was. */
sg_status sg_ranks_join(sg_team *team, int communicator, sg_error *error);
sg_status sg_ranks_join_world(sg_team *team, sg_error *error);

/* Reads this rank's node, and returns the number of the team's ranks on it. */
int sg_ranks_survey(const sg_team *team, sg_node *node);

/* Each rank below `receivers` is sent outgoing[rank * stride]. */
sg_status sg_ranks_exchange(const sg_team *team, const sg_buffer *outgoing, int stride,
                            int receivers, sg_buffer *incoming, sg_error *error);

/* What that comes to on one rank. */
static inline sg_status sg_send_to_self(const sg_buffer *outgoing, sg_buffer *incoming,
                                        sg_error *error)
{
    incoming->size = 0;
    SG_TRY(sg_buffer_status(outgoing, error));
    return sg_buffer_put(incoming, outgoing->data, outgoing->size, error);
}
