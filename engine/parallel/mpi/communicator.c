/* A team talks on a duplicate of the communicator that it is given, so that its messages never meet
 * those of the host or of another team. */
#include "engine/parallel/mpi/communicator.h"

#include "engine/base/integer.h"

static bool mpi_is_running(void)
{
    int started, ended;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    return started && !ended;
}

static void free_communicator(const sg_team *team)
{
    if (team->uses_mpi)
        MPI_Comm_free(&(MPI_Comm){sg_communicator(team)});
}

sg_status sg_ranks_join(sg_team *team, int communicator, sg_error *error)
{
    if (!mpi_is_running())
        return sg_fail(error, SG_BAD_INPUT,
                       "MPI is not initialized; join a communicator after MPI_Init_thread and "
                       "before MPI_Finalize");
    MPI_Comm given = MPI_Comm_f2c(communicator), own;
    if (!given || given == MPI_COMM_NULL)
        return sg_fail(error, SG_BAD_INPUT,
                       "the communicator is null; give MPI_Comm_c2f of one that has this rank");
    int has_two_groups;
    if (MPI_Comm_test_inter(given, &has_two_groups) != MPI_SUCCESS || has_two_groups)
        return sg_fail(error, SG_BAD_INPUT, "the communicator must be an intracommunicator");
    if (MPI_Comm_dup(given, &own) != MPI_SUCCESS)
        return sg_fail(error, SG_SYSTEM, "MPI cannot duplicate the communicator");
    /* It inherits the host's handler, under which a lost message might pass for a value. */
    MPI_Comm_set_errhandler(own, MPI_ERRORS_ARE_FATAL);
    free_communicator(team);
    team->uses_mpi = true;
    team->communicator = MPI_Comm_c2f(own);
    MPI_Comm_rank(own, &team->rank);
    MPI_Comm_size(own, &team->ranks);
    return SG_OK;
}

sg_status sg_ranks_join_world(sg_team *team, sg_error *error)
{
    int started, provided;
    MPI_Initialized(&started);
    if (!started)
        team->ends_mpi = MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided) == MPI_SUCCESS;
    return sg_ranks_join(team, mpi_is_running() ? MPI_Comm_c2f(MPI_COMM_WORLD) : 0, error);
}

void(sg_team_finish)(const sg_team *team)
{
    if (!team->uses_mpi || !mpi_is_running())
        return;
    sg_check_call_site(team);
    free_communicator(team);
    if (team->ends_mpi)
        MPI_Finalize();
}

int sg_ranks_survey(const sg_team *team, sg_node *node)
{
    sg_node_read(node);
    if (team->ranks == 1)
        return 1;
    sg_check_call_site(SG_HERE(team));
    MPI_Comm neighbours;
    int ranks;
    MPI_Comm_split_type(sg_communicator(team), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &neighbours);
    MPI_Comm_size(neighbours, &ranks);
    MPI_Allreduce(MPI_IN_PLACE, node->sharers, SG_MOST_CPUS, MPI_INT, MPI_SUM, neighbours);
    MPI_Comm_free(&neighbours);
    return ranks;
}

/* Some MPI libraries compare unsigned words as signed, so extremes travel with the top bit
 * flipped, as signed words. */
static void flip_top_bits(uint64_t *values, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        values[i] ^= UINT64_C(1) << 63;
}

void(sg_team_reduce)(const sg_team *team, sg_reduce_by how, uint64_t *values, uint64_t count)
{
    if (team->ranks == 1)
        return;
    sg_check_call_site(team);
    const MPI_Op operations[] = {MPI_SUM, MPI_MIN, MPI_MAX, MPI_BOR};
    bool ordered = how == SG_MIN || how == SG_MAX;
    uint64_t round = team->round_bytes / sizeof *values;
    flip_top_bits(values, ordered ? count : 0);
    for (uint64_t done = 0; done < count; done += round)
        MPI_Allreduce(MPI_IN_PLACE, values + done, (int)sg_min(round, count - done),
                      ordered ? MPI_INT64_T : MPI_UINT64_T, operations[how], sg_communicator(team));
    flip_top_bits(values, ordered ? count : 0);
}

uint64_t(sg_team_sum_below)(const sg_team *team, uint64_t value)
{
    if (team->ranks == 1)
        return 0;
    sg_check_call_site(team);
    uint64_t sum;
    MPI_Scan(&value, &sum, 1, MPI_UINT64_T, MPI_SUM, sg_communicator(team));
    return sum - value;
}

void(sg_team_broadcast)(const sg_team *team, int root, void *bytes, uint64_t size)
{
    sg_check_call_site(team);
    for (uint64_t done = 0; team->ranks > 1 && done < size; done += team->round_bytes)
        MPI_Bcast((char *)bytes + done, (int)sg_min(team->round_bytes, size - done), MPI_BYTE, root,
                  sg_communicator(team));
}
