/* Buffers between ranks: sizes first, so that all can agree that there is room, then the bytes in
 * bounded rounds. */
#include "engine/base/integer.h"
#include "engine/parallel/mpi/communicator.h"

typedef struct {
    const sg_buffer *outgoing;
    int stride, receivers;
    uint64_t *send_size, *receive_size; /* by rank */
    int *count, *offset;                /* the same for MPI_Allgatherv */
    MPI_Request *requests;
} routing;

static const sg_buffer *bound_for(const routing *route, int rank)
{
    return &route->outgoing[(ptrdiff_t)rank * route->stride];
}

static sg_status prepare(const sg_team *team, routing *route, sg_arena *arena, sg_error *error)
{
    uint64_t ranks = (uint64_t)team->ranks;
    SG_NEW(arena, route->send_size, ranks, error);
    SG_NEW(arena, route->receive_size, ranks, error);
    SG_NEW(arena, route->count, ranks, error);
    SG_NEW(arena, route->offset, ranks, error);
    SG_NEW(arena, route->requests, 2 * ranks, error);
    for (int r = 0; r < route->receivers; r++) {
        SG_TRY(sg_buffer_status(bound_for(route, r), error));
        route->send_size[r] = bound_for(route, r)->size;
    }
    return SG_OK;
}

/* Moves the bytes from `done` on of every message, as far as a round goes. False if none is left.
 */
static bool move_round(const sg_team *team, const routing *route, char *incoming, uint64_t done)
{
    int pending = 0;
    for (int r = 0; r < team->ranks; incoming += route->receive_size[r++]) {
        if (route->receive_size[r] > done)
            MPI_Irecv(incoming + done,
                      (int)sg_min(team->round_bytes, route->receive_size[r] - done), MPI_BYTE, r, 0,
                      sg_communicator(team), &route->requests[pending++]);
        if (route->send_size[r] > done)
            MPI_Isend((const char *)bound_for(route, r)->data + done,
                      (int)sg_min(team->round_bytes, route->send_size[r] - done), MPI_BYTE, r, 0,
                      sg_communicator(team), &route->requests[pending++]);
    }
    MPI_Waitall(pending, route->requests, MPI_STATUSES_IGNORE);
    return pending > 0;
}

/* Where all are sent the same, a rank needs about log R messages, and not one for each other. */
static void move_to_all(const sg_team *team, const routing *route, void *incoming)
{
    for (int r = 0, offset = 0; r < team->ranks; offset += route->count[r++]) {
        route->count[r] = (int)route->receive_size[r];
        route->offset[r] = offset;
    }
    MPI_Allgatherv(route->outgoing->data, route->count[team->rank], MPI_BYTE, incoming,
                   route->count, route->offset, MPI_BYTE, sg_communicator(team));
}

static sg_status deliver(const sg_team *team, const routing *route, sg_buffer *incoming,
                         sg_error *error)
{
    bool same_to_all = route->stride == 0 && route->receivers == team->ranks;
    (same_to_all ? MPI_Allgather : MPI_Alltoall)(route->send_size, 1, MPI_UINT64_T,
                                                 route->receive_size, 1, MPI_UINT64_T,
                                                 sg_communicator(team));
    uint64_t total = 0;
    for (int r = 0; r < team->ranks; r++)
        total = sg_size_add(total, route->receive_size[r]);
    sg_buffer_extend(incoming, total);
    SG_TRY(sg_team_agree(team, sg_buffer_status(incoming, error), error));
    if (same_to_all && total <= team->round_bytes)
        move_to_all(team, route, incoming->data);
    else
        for (uint64_t done = 0; move_round(team, route, incoming->data, done);)
            done += team->round_bytes;
    return SG_OK;
}

sg_status sg_ranks_exchange(const sg_team *team, const sg_buffer *outgoing, int stride,
                            int receivers, sg_buffer *incoming, sg_error *error)
{
    if (team->ranks == 1)
        return sg_send_to_self(outgoing, incoming, error);
    incoming->size = 0;
    routing route = {.outgoing = outgoing, .stride = stride, .receivers = receivers};
    SG_SCOPED_ARENA arena = {0};
    SG_TRY(sg_team_agree(team, prepare(team, &route, &arena, error), error));
    return deliver(team, &route, incoming, error);
}
