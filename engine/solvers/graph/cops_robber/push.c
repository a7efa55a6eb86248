/* The finished rows, as outcomes and depths. */
#include "engine/base/bits.h"
#include "engine/solvers/graph/cops_robber/state.h"

enum { DEPTHS_AT_ONCE = 1 << 16 };

uint64_t sg_cops_depth_rows(const sg_cops_robber *s)
{
    return s->plan->request.depth ? sg_divide_up(DEPTHS_AT_ONCE, s->vertices) : 0;
}

/* A win in round t > 0 takes 2t plies with the robber to move, and one fewer with the cops. */
static void assemble_depths(const sg_cops_robber *s, const sg_cops_rows *rows, int side,
                            uint64_t row, uint32_t *depths)
{
    const uint64_t *won = rows->won[side] + row * s->words;
    for (uint64_t v = 0; v < s->vertices; v++)
        depths[v] = 0;
    for (uint64_t digit = 0; digit < s->at.digits; digit++) {
        const uint64_t *bits = s->digit[digit][side] + (rows->own_first + row) * s->words;
        for (uint64_t v = 0; v < s->vertices; v++)
            depths[v] |= (uint32_t)sg_bit_test(bits, v) << (digit + 1);
    }
    for (uint64_t v = 0; v < s->vertices; v++)
        depths[v] =
            sg_bit_test(won, v) ? depths[v] - (depths[v] && side == SG_COPS_MOVE) : UINT32_MAX;
}

static sg_status push_side(const sg_run *run, const sg_cops_rows *rows, int side, int thread,
                           sg_error *error)
{
    const sg_cops_robber *s = run->state;
    uint64_t n = s->vertices, first = (uint64_t)side * sg_cops_all_rows(s) + rows->first;
    for (uint64_t row = 0; row < rows->count; row += SG_PANEL) {
        sg_block block = {.encoding = SG_PLANES,
                          .origin = {side, (int64_t)(rows->first + row), 0},
                          .shape = {3, {1, sg_min(SG_PANEL, rows->count - row), n}},
                          .stride = {0, s->words},
                          .plane = {rows->won[side] + row * s->words, s->zeros}};
        SG_TRY(sg_sink_push(run->sinks, &block, thread, error));
    }
    uint32_t *depths = s->scratch[thread].depths;
    for (uint64_t row = 0, most = sg_cops_depth_rows(s); most > 0 && row < rows->count;
         row += most) {
        uint64_t count = sg_min(most, rows->count - row);
        for (uint64_t i = 0; i < count; i++)
            assemble_depths(s, rows, side, row + i, depths + i * n);
        SG_TRY(sg_sink_push_range(run->sinks, &s->plan->layout, 1, (first + row) * n, count * n,
                                  depths, sizeof *depths, thread, error));
    }
    return SG_OK;
}

sg_status sg_cops_push(const sg_run *run, const sg_cops_rows *rows, int thread, sg_error *error)
{
    SG_TRY(push_side(run, rows, SG_COPS_MOVE, thread, error));
    return push_side(run, rows, SG_ROBBER_MOVES, thread, error);
}
