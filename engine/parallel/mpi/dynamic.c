/* Dynamic scheduling. Rank 0 assigns chunks of consecutive indices, and answers requests between
 * its own tasks. The other ranks ask for a chunk before they begin on the one they have, so they
 * seldom wait for it. Chunks shrink with what is left, so that the ranks end together. */
#include "engine/base/integer.h"
#include "engine/parallel/mpi/communicator.h"

/* A request is the asking rank's number of threads, or 0 once it has failed. */
enum { REQUEST_TAG = 101, CHUNK_TAG, CHUNKS_IN_A_SHARE = 3 };

typedef struct {
    uint64_t first, count;
} chunk;

typedef struct {
    const sg_team *team;
    sg_task *task;
    void *context;
    chunk current;
    chunk unassigned; /* on rank 0 */
    int workers;      /* other ranks that have not yet been told that nothing is left */
} schedule;

static chunk next_chunk(schedule *s, uint64_t at_least)
{
    uint64_t size = s->unassigned.count / (CHUNKS_IN_A_SHARE * (uint64_t)s->team->ranks);
    chunk next = {s->unassigned.first, sg_min(sg_max(size, at_least), s->unassigned.count)};
    s->unassigned.first += next.count;
    s->unassigned.count -= next.count;
    return next;
}

static void answer_request(schedule *s)
{
    uint64_t threads;
    MPI_Status from;
    MPI_Recv(&threads, 1, MPI_UINT64_T, MPI_ANY_SOURCE, REQUEST_TAG, sg_communicator(s->team),
             &from);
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
    while (thread == 0 && s->team->rank == 0 && request_waits(s->team))
        answer_request(s);
    return s->task(s->context, s->current.first + index, thread, error);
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
        MPI_Irecv(&next, sizeof next, MPI_BYTE, 0, CHUNK_TAG, sg_communicator(s->team),
                  &requests[0]);
        MPI_Isend(&threads, 1, MPI_UINT64_T, 0, REQUEST_TAG, sg_communicator(s->team),
                  &requests[1]);
        if (status == SG_OK)
            status = sg_team_for(s->team, s->current.count, run_task, s, error);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
        s->current = next;
    } while (s->current.count > 0);
    return status;
}

sg_status(sg_team_for_dynamic)(const sg_team *team, uint64_t count, sg_task *task, void *context,
                               sg_error *error)
{
    if (team->ranks == 1)
        return sg_team_for(team, count, task, context, error);

    sg_check_call_site(team);
    /* Every rank can work out the first chunks for itself. */
    schedule s = {team, task, context, .unassigned = {0, count}, .workers = team->ranks - 1};
    for (int rank = 0; rank < team->ranks; rank++) {
        chunk first = next_chunk(&s, 1);
        if (rank == team->rank)
            s.current = first;
    }
    return team->rank == 0 ? run_as_manager(&s, error) : run_as_worker(&s, error);
}
