#include "engine/solvers/generic/general/router.h"

#include "engine/base/integer.h"

enum { PIECE = 1 << 13 };

sg_status sg_router_open(sg_router *router, uint64_t positions, void *context, const sg_team *team,
                         sg_arena *arena, sg_error *error)
{
    uint64_t span = sg_divide_up(positions, (uint64_t)team->ranks);
    uint64_t first = sg_min(span * (uint64_t)team->rank, positions);
    *router = (sg_router){team, span, first, sg_min(span, positions - first), .context = context};
    SG_NEW(arena, router->outgoing, (uint64_t)team->threads, error);
    for (int thread = 0; thread < team->threads; thread++)
        SG_TRY(sg_buffers_new(&router->outgoing[thread], (uint64_t)team->ranks, arena, error));
    return sg_buffers_own(arena, error, &router->incoming);
}

static sg_status receive_piece(void *context, uint64_t piece, int thread, sg_error *error)
{
    (void)thread, (void)error;
    const sg_router *router = context;
    const uint64_t *word = router->incoming.data;
    uint64_t end = sg_min((piece + 1) * PIECE, router->incoming.size / sizeof *word);
    for (uint64_t i = piece * PIECE; i < end; i += 2)
        router->receive(router->context, word[i] - router->first, word[i + 1]);
    return SG_OK;
}

sg_status sg_router_flush(sg_router *router, sg_error *error)
{
    const sg_team *team = router->team;
    if (team->ranks == 1)
        return SG_OK;
    sg_buffer *joined = router->outgoing[0];
    for (int thread = 1; thread < team->threads; thread++)
        for (int rank = 0; rank < team->ranks; rank++) {
            sg_buffer *own = &router->outgoing[thread][rank];
            sg_buffer_append(&joined[rank], own->data, own->size);
            joined[rank].failed |= own->failed;
            own->size = 0;
        }
    SG_TRY(sg_team_exchange(team, joined, &router->incoming, error));
    return sg_team_for(team, sg_divide_up(router->incoming.size, PIECE * sizeof(uint64_t)),
                       receive_piece, router, error);
}
