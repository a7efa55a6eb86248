/* Dynamic scheduling. A manager assigns chunks of consecutive turns, and answers requests between
 * its own tasks. The other ranks ask for a chunk before they begin on the one they have, so they
 * seldom wait for it. Chunks shrink with what is left, so that the ranks end together.
 *
 * So that no manager's work grows with the team, the ranks form groups, each managed by its first.
 * Index i belongs to the group of rank i mod R, and a group's turns are its indices in order. */
#include "engine/base/interval.h"
#include "engine/parallel/mpi/communicator.h"

/* A request is the asking rank's number of threads, or 0 once it has failed. */
enum { REQUEST_TAG = 101, CHUNK_TAG, CHUNKS_IN_A_SHARE = 3, LARGEST_GROUP = 16 };

typedef struct {
    uint64_t first, count;
} chunk;

typedef struct {
    const sg_team *team;
    sg_task *task;
    void *context;
    uint64_t manager, members; /* of this rank's group */
    chunk current;
    chunk unassigned; /* on the manager */
    int workers;      /* other ranks that have not yet been told that nothing is left */
} schedule;

static chunk next_chunk(schedule *s, uint64_t at_least)
{
    uint64_t size = s->unassigned.count / (CHUNKS_IN_A_SHARE * s->members);
    chunk next = {s->unassigned.first, sg_min(sg_max(size, at_least), s->unassigned.count)};
    s->unassigned.first += next.count;
    s->unassigned.count -= next.count;
    return next;
}

/* MPICH 5.0 over UCX can miss a message that has arrived if it is received from MPI_ANY_SOURCE. */
static void answer_request(schedule *s)
{
    uint64_t threads;
    MPI_Status from;
    MPI_Probe(MPI_ANY_SOURCE, REQUEST_TAG, sg_communicator(s->team), &from);
    MPI_Recv(&threads, 1, MPI_UINT64_T, from.MPI_SOURCE, REQUEST_TAG, sg_communicator(s->team),
             MPI_STATUS_IGNORE);
    if (threads == 0)
        s->unassigned.count = 0;
    chunk assigned = next_chunk(s, threads);
    s->workers -= assigned.count == 0;
    MPI_Send(&assigned, sizeof assigned, MPI_BYTE, from.MPI_SOURCE, CHUNK_TAG,
             sg_communicator(s->team));
}

static bool request_waits(const sg_team *team)
{
    int waits;
    MPI_Iprobe(MPI_ANY_SOURCE, REQUEST_TAG, sg_communicator(team), &waits, MPI_STATUS_IGNORE);
    return waits;
}

static sg_status run_task(void *context, uint64_t index, int thread, sg_error *error)
{
    schedule *s = context;
    while (thread == 0 && (uint64_t)s->team->rank == s->manager && request_waits(s->team))
        answer_request(s);
    uint64_t turn = s->current.first + index;
    index = turn / s->members * (uint64_t)s->team->ranks + s->manager + turn % s->members;
    return s->task(s->context, index, thread, error);
}

static sg_status run_as_manager(schedule *s, sg_error *error)
{
    sg_status status;
    do {
        status = sg_team_for(s->team, s->current.count, run_task, s, error);
        s->current = next_chunk(s, (uint64_t)s->team->threads);
    } while (status == SG_OK && s->current.count > 0);
    s->unassigned.count = 0;
    while (s->workers > 0)
        answer_request(s);
    return status;
}

static sg_status run_as_worker(schedule *s, sg_error *error)
{
    sg_status status = SG_OK;
    do {
        chunk next;
        uint64_t threads = status == SG_OK ? (uint64_t)s->team->threads : 0;
        MPI_Request requests[2];
        MPI_Irecv(&next, sizeof next, MPI_BYTE, (int)s->manager, CHUNK_TAG,
                  sg_communicator(s->team), &requests[0]);
        MPI_Isend(&threads, 1, MPI_UINT64_T, (int)s->manager, REQUEST_TAG, sg_communicator(s->team),
                  &requests[1]);
        if (status == SG_OK)
            status = sg_team_for(s->team, s->current.count, run_task, s, error);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
        s->current = next;
    } while (s->current.count > 0);
    return status;
}

static sg_indices own_group(const sg_team *team)
{
    sg_indices all = {0, (uint64_t)team->ranks}, group = {0, 0};
    int groups = (int)sg_divide_up(all.end, LARGEST_GROUP);
    for (int which = 0; group.end <= (uint64_t)team->rank; which++)
        group = sg_indices_share(all, which, groups);
    return group;
}

sg_status(sg_team_for_dynamic)(const sg_team *team, uint64_t count, sg_task *task, void *context,
                               sg_error *error)
{
    if (team->ranks == 1)
        return sg_team_for(team, count, task, context, error);

    sg_check_call_site(team);
    sg_indices group = own_group(team);
    uint64_t ranks = (uint64_t)team->ranks, members = group.end - group.first;
    uint64_t rest = sg_max(count % ranks, group.first) - group.first;
    schedule s = {team,
                  task,
                  context,
                  group.first,
                  members,
                  .unassigned = {0, count / ranks * members + sg_min(rest, members)},
                  .workers = (int)members - 1};
    /* Every rank can work out the first chunks for itself. */
    for (uint64_t rank = group.first; rank < group.end; rank++) {
        chunk first = next_chunk(&s, 1);
        if (rank == (uint64_t)team->rank)
            s.current = first;
    }
    return (uint64_t)team->rank == s.manager ? run_as_manager(&s, error) : run_as_worker(&s, error);
}
