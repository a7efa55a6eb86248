#include "engine/parallel/team.h"

#include "engine/base/integer.h"
#include "engine/base/number.h"
#include "engine/parallel/launch.h"
#include "engine/parallel/ranks.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* MPI counts are ints, and messages above 2 GB are reported to fail even with valid counts. */
enum { LARGEST_ROUND = 1 << 28 };

sg_team sg_team_solo(void)
{
    return (sg_team){.ranks = 1, .threads = 1, .ranks_on_node = 1, .round_bytes = LARGEST_ROUND};
}

sg_team sg_team_local(void)
{
    sg_team team = sg_team_solo();
    team.threads = omp_get_max_threads();
    return team;
}

/* Collective, once the team has its ranks. */
static sg_status configure(sg_team *team, sg_error *error)
{
    if (team->uses_mpi) {
        sg_node node;
        team->ranks_on_node = sg_ranks_survey(team, &node);
        team->threads = omp_get_max_threads();
        if (!getenv("OMP_NUM_THREADS") && sg_node_share(&node) < team->threads)
            team->threads = sg_node_share(&node);
    }
    const char *round = getenv("SPRAGUE_ROUND_BYTES");
    int64_t bytes = LARGEST_ROUND;
    sg_status status =
        round ? sg_parse_within("SPRAGUE_ROUND_BYTES", round, 8, LARGEST_ROUND, &bytes, error)
              : SG_OK;
    SG_TRY(sg_team_agree(team, status, error));
    sg_team_broadcast(team, 0, &bytes, sizeof bytes);
    team->round_bytes = (uint64_t)bytes;
    const char *partition = getenv("SPRAGUE_PARTITION");
    team->always_partitions = partition && strcmp(partition, "1") == 0;
    sg_team_broadcast(team, 0, &team->always_partitions, sizeof team->always_partitions);
    return SG_OK;
}

sg_status sg_team_join(sg_team *team, int communicator, sg_error *error)
{
    SG_TRY(sg_ranks_join(team, communicator, error));
    return configure(team, error);
}

sg_status sg_team_start(sg_team *team, sg_error *error)
{
    *team = sg_team_local();
    sg_launch launch = sg_launch_read();
    if (launch.several_tasks && !launch.independent)
        SG_TRY(sg_ranks_join_world(team, error));
    return configure(team, error);
}

const char *(sg_team_complaint)(const sg_team *team, bool threads_chosen)
{
    sg_launch launch = sg_launch_read();
    if (!launch.by_launcher || launch.independent)
        return NULL;
    if (!team->uses_mpi && launch.surely_several)
        return "this is one of several copies of a sprague built without MPI, and each will do all "
               "the work; build it with MPI, or set SPRAGUE_INDEPENDENT=1 if each has work of its "
               "own";
    if (team->ranks == 1 && launch.surely_several)
        return "this is one of several copies that MPI has not joined, and each will do all the "
               "work; use the mpirun of the MPI that sprague was built with, or srun --mpi=pmix, "
               "or set SPRAGUE_INDEPENDENT=1 if each has work of its own";

    sg_node node;
    sg_ranks_survey(team, &node);
    bool pinned = sg_team_any(
        team, sg_node_is_pinned(&node, launch.cpus_given, threads_chosen ? team->threads : 0));
    return pinned ? "the launcher has pinned all of a rank's threads to one core; give mpirun "
                    "--bind-to none, or srun --cpus-per-task"
                  : NULL;
}

bool(sg_team_is_unanimous)(const sg_team *team, uint64_t word)
{
    uint64_t bits[] = {word, ~word};
    sg_team_reduce(team, SG_OR, bits, 2);
    return (bits[0] & bits[1]) == 0;
}

sg_status sg_team_first_failure(const sg_team *team, sg_status status, sg_error *error)
{
    if (team->ranks == 1)
        return status;
    uint64_t own = status == SG_OK ? UINT64_MAX : sg_min(error->order, UINT64_MAX - 1);
    uint64_t least = sg_team_min(team, own);
    if (least == UINT64_MAX)
        return status;

    uint64_t reporter = sg_team_min(team, own == least ? (uint64_t)team->rank : UINT64_MAX);
    sg_team_broadcast(team, (int)reporter, &status, sizeof status);
    sg_team_broadcast(team, (int)reporter, error, sizeof *error);
    return status;
}

sg_status(sg_team_broadcast_buffer)(const sg_team *team, int root, sg_buffer *buffer,
                                    sg_error *error)
{
    uint64_t size = buffer->size;
    sg_team_broadcast(team, root, &size, sizeof size);
    if (team->rank != root) {
        buffer->size = 0;
        sg_buffer_extend(buffer, size);
    }
    SG_TRY(sg_team_agree(team, sg_buffer_status(buffer, error), error));
    sg_team_broadcast(team, root, buffer->data, size);
    return SG_OK;
}

sg_status(sg_team_share)(const sg_team *team, const sg_buffer *mine, sg_buffer *all,
                         sg_error *error)
{
    return sg_ranks_exchange(team, mine, 0, team->ranks, all, error);
}

sg_status(sg_team_gather)(const sg_team *team, const sg_buffer *mine, sg_buffer *all,
                          sg_error *error)
{
    return sg_ranks_exchange(team, mine, 0, 1, all, error);
}

sg_status(sg_team_exchange)(const sg_team *team, sg_buffer *outgoing, sg_buffer *incoming,
                            sg_error *error)
{
    sg_status status = sg_ranks_exchange(team, outgoing, 1, team->ranks, incoming, error);
    for (int rank = 0; rank < team->ranks; rank++)
        outgoing[rank].size = 0;
    return status;
}
