#include "engine/parallel/team.h"

#include "engine/base/integer.h"
#include "engine/base/number.h"
#include "engine/parallel/launch.h"
#include "engine/parallel/node.h"

#include <mpi.h>
#include <omp.h>
#include <stdlib.h>

/* MPI counts are ints, and messages above 2 GB are reported to fail even with valid counts. */
enum { LARGEST_ROUND = 1 << 28 };

sg_team sg_team_solo(void)
{
    return (sg_team){.ranks = 1, .threads = 1, .ranks_on_node = 1, .round_bytes = LARGEST_ROUND};
}

/* Collective. Returns the number of ranks on this node. */
static int survey_node(const sg_team *team, sg_node *node)
{
    sg_node_read(node);
    if (team->ranks == 1)
        return 1;
    MPI_Comm neighbours;
    int ranks;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &neighbours);
    MPI_Comm_size(neighbours, &ranks);
    MPI_Allreduce(MPI_IN_PLACE, node->sharers, SG_MOST_CPUS, MPI_INT, MPI_SUM, neighbours);
    MPI_Comm_free(&neighbours);
    return ranks;
}

static void join_ranks(sg_team *team)
{
    int provided = MPI_THREAD_SINGLE;
    sg_node node;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &team->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &team->ranks);
    team->uses_mpi = true;
    team->ranks_on_node = survey_node(team, &node);
    if (!getenv("OMP_NUM_THREADS"))
        team->threads = sg_node_share(&node);
}

sg_status sg_team_start(sg_team *team, sg_error *error)
{
    *team = sg_team_solo();
    team->threads = omp_get_max_threads();
    sg_launch launch = sg_launch_read();
    if (launch.several_tasks && !launch.independent)
        join_ranks(team);

    const char *round = getenv("SPRAGUE_ROUND_BYTES");
    int64_t bytes = LARGEST_ROUND;
    sg_status status =
        round ? sg_parse_within("SPRAGUE_ROUND_BYTES", round, 8, LARGEST_ROUND, &bytes, error)
              : SG_OK;
    SG_TRY(sg_team_agree(team, status, error));
    sg_team_broadcast(team, 0, &bytes, sizeof bytes);
    team->round_bytes = (uint64_t)bytes;
    return SG_OK;
}

const char *sg_team_complaint(const sg_team *team, bool threads_chosen)
{
    sg_launch launch = sg_launch_read();
    if (!launch.by_launcher || launch.independent)
        return NULL;
    if (team->ranks == 1 && launch.surely_several)
        return "this is one of several copies that MPI has not joined, and each will do all the "
               "work; use the mpirun of the MPI that sprague was built with, or srun --mpi=pmix, "
               "or set SPRAGUE_INDEPENDENT=1 if each has work of its own";

    sg_node node;
    survey_node(team, &node);
    uint64_t pinned =
        sg_node_is_pinned(&node, launch.cpus_given, threads_chosen ? team->threads : 0);
    sg_team_reduce(team, SG_OR, &pinned, 1);
    return pinned ? "the launcher has pinned all of a rank's threads to one core; give mpirun "
                    "--bind-to none, or srun --cpus-per-task"
                  : NULL;
}

void sg_team_finish(const sg_team *team)
{
    if (team->uses_mpi)
        MPI_Finalize();
}

/* Some MPI libraries compare unsigned words as signed, so extremes travel with the top bit
 * flipped, as signed words. */
static void flip_top_bits(uint64_t *values, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        values[i] ^= UINT64_C(1) << 63;
}

void sg_team_reduce(const sg_team *team, sg_reduce_by how, uint64_t *values, uint64_t count)
{
    if (team->ranks == 1)
        return;
    const MPI_Op operations[] = {MPI_SUM, MPI_MIN, MPI_MAX, MPI_BOR};
    bool ordered = how == SG_MIN || how == SG_MAX;
    uint64_t round = team->round_bytes / sizeof *values;
    flip_top_bits(values, ordered ? count : 0);
    for (uint64_t done = 0; done < count; done += round)
        MPI_Allreduce(MPI_IN_PLACE, values + done, (int)sg_min(round, count - done),
                      ordered ? MPI_INT64_T : MPI_UINT64_T, operations[how], MPI_COMM_WORLD);
    flip_top_bits(values, ordered ? count : 0);
}

void sg_team_broadcast(const sg_team *team, int root, void *bytes, uint64_t size)
{
    for (uint64_t done = 0; team->ranks > 1 && done < size; done += team->round_bytes)
        MPI_Bcast((char *)bytes + done, (int)sg_min(team->round_bytes, size - done), MPI_BYTE, root,
                  MPI_COMM_WORLD);
}

bool sg_team_is_unanimous(const sg_team *team, uint64_t word)
{
    uint64_t bits[] = {word, ~word};
    sg_team_reduce(team, SG_OR, bits, 2);
    return (bits[0] & bits[1]) == 0;
}

sg_status sg_team_first_failure(const sg_team *team, sg_status status, sg_error *error)
{
    if (team->ranks == 1)
        return status;
    uint64_t own = status == SG_OK ? UINT64_MAX : sg_min(error->order, UINT64_MAX - 1), least = own;
    sg_team_reduce(team, SG_MIN, &least, 1);
    if (least == UINT64_MAX)
        return status;

    uint64_t reporter = own == least ? (uint64_t)team->rank : UINT64_MAX;
    sg_team_reduce(team, SG_MIN, &reporter, 1);
    sg_team_broadcast(team, (int)reporter, &status, sizeof status);
    sg_team_broadcast(team, (int)reporter, error, sizeof *error);
    return status;
}
