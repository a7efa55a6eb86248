/* Takes the place of the folder mpi/ in a build without MPI, where every team has one rank. */
#include "engine/parallel/ranks.h"

sg_status sg_ranks_join(sg_team *team, int communicator, sg_error *error)
{
    (void)team, (void)communicator;
    return sg_fail(error, SG_BAD_INPUT, "this sprague was built without MPI; use -DSPRAGUE_MPI=ON");
}

/* Each task of a launcher works alone, and sg_team_complaint says so. */
sg_status sg_ranks_join_world(sg_team *team, sg_error *error)
{
    (void)team, (void)error;
    return SG_OK;
}

int sg_ranks_survey(const sg_team *team, sg_node *node)
{
    sg_node_read(node);
    return team->ranks;
}

sg_status sg_ranks_exchange(const sg_team *team, const sg_buffer *outgoing, int stride,
                            int receivers, sg_buffer *incoming, sg_error *error)
{
    (void)team, (void)stride, (void)receivers;
    return sg_send_to_self(outgoing, incoming, error);
}

void(sg_team_finish)(const sg_team *team)
{
    (void)team;
}

void(sg_team_reduce)(const sg_team *team, sg_reduce_by how, uint64_t *values, uint64_t count)
{
    (void)team, (void)how, (void)values, (void)count;
}

uint64_t(sg_team_sum_below)(const sg_team *team, uint64_t value)
{
    (void)team, (void)value;
    return 0;
}

void(sg_team_broadcast)(const sg_team *team, int root, void *bytes, uint64_t size)
{
    (void)team, (void)root, (void)bytes, (void)size;
}

sg_status(sg_team_for_dynamic)(const sg_team *team, uint64_t count, sg_task *task, void *context,
                               sg_error *error)
{
    return sg_team_for(team, count, task, context, error);
}
