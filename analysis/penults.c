#include "analysis/penults.h"

#include "engine/base/bits.h"

#include <stdio.h>
#include <string.h>

enum { TOKEN_COUNTS = 64 };

typedef struct {
    sg_sink sink;
    const sg_game *game;
    const sg_team *team;
    uint64_t value_of_p;
    _Atomic uint64_t boards[TOKEN_COUNTS];
} sg_penults;

/* Every penult is a P-position, so only those are tried. */
static sg_status take_run(void *context, const int64_t *cell, const uint64_t *values,
                          uint64_t count, sg_error *error)
{
    (void)error;
    sg_penults *p = context;
    for (uint64_t i = 0, board = (uint64_t)*cell; i < count; i++, board++)
        if (values[i] == p->value_of_p && p->game->findings.is_penult(p->game, board))
            p->boards[sg_popcount(board)]++;
    return SG_OK;
}

static sg_status accept(void *state, const sg_block *block, int thread, sg_error *error)
{
    (void)thread;
    return block->column == 0 ? sg_block_sparse_runs(block, take_run, state, error) : SG_OK;
}

static sg_status merge_team(void *state, sg_error *error)
{
    (void)error;
    sg_penults *p = state;
    sg_team_reduce(p->team, SG_SUM, (uint64_t *)p->boards, TOKEN_COUNTS);
    return SG_OK;
}

/* Rank 0 carries on with the counts so far, and the others from nothing. */
static void serialize(void *state, sg_archive *archive)
{
    sg_penults *p = state;
    if (!archive->restoring)
        merge_team(p, NULL);
    if (p->team->rank == 0)
        sg_archive_range(archive, "penults/boards", 0, (void *)p->boards, sizeof p->boards);
    else
        memset((void *)p->boards, 0, sizeof p->boards);
}

static void report(const void *state, json_t *result)
{
    const sg_penults *penults = state;
    json_t *counts = json_object();
    for (int tokens = 0; tokens < TOKEN_COUNTS; tokens++) {
        char key[12];
        snprintf(key, sizeof key, "%d", tokens);
        if (penults->boards[tokens] > 0)
            json_object_set_new(counts, key, json_integer((json_int_t)penults->boards[tokens]));
    }
    json_object_set_new(result, "penults", counts);
}

sg_status sg_penults_open(const sg_plan *plan, const sg_team *team, sg_sink **chain,
                          sg_arena *arena, sg_error *error)
{
    const sg_game *game = plan->request.game;
    if (!game->findings.is_penult)
        return SG_OK;
    sg_penults *p;
    SG_NEW(arena, p, 1, error);
    *p = (sg_penults){{accept, serialize, merge_team, .state = p, .next = *chain, .report = report},
                      game,
                      team,
                      .value_of_p = plan->layout.column[0].role == SG_P_POSITIONS};
    *chain = &p->sink;
    return SG_OK;
}
