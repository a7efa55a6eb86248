/* Static scheduling. Neighbouring items cost about the same, so ranks take short chunks in turn. */
#include "engine/parallel/team.h"

#include "engine/base/integer.h"

#include <string.h>

enum { CHUNKS_PER_THREAD = 16, LONGEST_CHUNK = 2048 };

typedef struct {
    sg_loop loop;
    uint64_t rank, ranks, length;
} schedule;

static sg_status run_chunk(void *context, uint64_t turn, int thread, sg_error *error)
{
    const schedule *s = context;
    uint64_t first = s->loop.first + (turn * s->ranks + s->rank) * s->length;
    uint64_t end = sg_min(first + s->length, s->loop.end);
    return first < end ? s->loop.work(s->loop.context, first, end, thread, error) : SG_OK;
}

sg_status(sg_team_for_static)(const sg_team *team, sg_loop loop, uint64_t *results, sg_error *error)
{
    uint64_t count = loop.end - loop.first, ranks = (uint64_t)team->ranks;
    /* Ranks may differ in their threads, and must cut the same chunks. */
    uint64_t threads = sg_team_max(team, (uint64_t)team->threads);
    uint64_t length = sg_min(count / (CHUNKS_PER_THREAD * ranks * threads) + 1, LONGEST_CHUNK);
    if (results && ranks > 1)
        memset(results, 0, count * sizeof *results);
    sg_status status = sg_team_for(team, sg_divide_up(count, length * ranks), run_chunk,
                                   &(schedule){loop, (uint64_t)team->rank, ranks, length}, error);
    SG_TRY(sg_team_agree(team, status, error));
    if (results)
        sg_team_reduce(team, SG_OR, results, count);
    return SG_OK;
}
