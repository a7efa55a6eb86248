#include "engine/table/share.h"

#include "engine/base/interval.h"

#include <string.h>

enum { ARRAY_PIECE = 1 << 15, SOURCE_PIECE = 1 << 13 };

typedef struct {
    sg_share share;
    sg_indices own;   /* this rank's cells, counted from the share's first */
    const void *data; /* the array, or the source's context */
    sg_cell_source *source;
    int column;
    unsigned width;
    sg_interpretation meaning;
} pieces;

static sg_status push_pieces(pieces p, uint64_t size, sg_task *push, sg_error *error)
{
    const sg_team *team = p.share.team;
    p.own = sg_indices_share((sg_indices){0, p.share.count}, team->rank, team->ranks);
    return sg_team_for(team, sg_divide_up(p.own.end - p.own.first, size), push, &p, error);
}

/* A loop for each width, so that the compiler vectorises it. */
static void mark_zeros(const void *values, unsigned width, uint64_t count,
                       uint8_t *restrict is_zero)
{
    for (uint64_t i = 0; width == 1 && i < count; i++)
        is_zero[i] = ((const uint8_t *)values)[i] == 0;
    for (uint64_t i = 0; width == 2 && i < count; i++)
        is_zero[i] = ((const uint16_t *)values)[i] == 0;
    for (uint64_t i = 0; width == 4 && i < count; i++)
        is_zero[i] = ((const uint32_t *)values)[i] == 0;
}

static sg_status push_from_array(void *context, uint64_t piece, int thread, sg_error *error)
{
    const pieces *p = context;
    unsigned width = p->width;
    uint64_t begin = p->own.first + piece * ARRAY_PIECE,
             count = sg_min(ARRAY_PIECE, p->own.end - begin);
    const void *values = (const char *)p->data + begin * width;
    uint8_t is_p[ARRAY_PIECE];
    uint32_t wide[ARRAY_PIECE];
    if (p->meaning == SG_AS_OUTCOMES) {
        mark_zeros(values, width, count, is_p);
        values = is_p;
        width = sizeof *is_p;
    } else if (p->meaning == SG_AS_NUMBERS && width < sizeof *wide &&
               memmem(values, count * width, "\xff\xff", width)) {
        for (uint64_t i = 0; i < count; i++)
            wide[i] = (uint32_t)sg_integer_at(values, width, i);
        values = wide;
        width = sizeof *wide;
    }
    SG_TRY(sg_still_wanted(error));
    return sg_sink_push_range(p->share.sinks, p->share.layout, p->column, p->share.first + begin,
                              count, values, width, thread, error);
}

sg_status sg_share_push_array(sg_share share, int column, const void *values, unsigned width,
                              sg_interpretation meaning, sg_error *error)
{
    pieces p = {share, .data = values, .column = column, .width = width, .meaning = meaning};
    return push_pieces(p, ARRAY_PIECE, push_from_array, error);
}

static sg_status push_from_source(void *context, uint64_t piece, int thread, sg_error *error)
{
    const pieces *p = context;
    uint64_t begin = p->own.first + piece * SOURCE_PIECE,
             count = sg_min(SOURCE_PIECE, p->own.end - begin);
    uint32_t values[2][SOURCE_PIECE];
    p->source(p->data, p->share.first + begin, count, (uint32_t *[]){values[0], values[1]});
    for (int column = 0; column < p->share.layout->columns; column++)
        SG_TRY(sg_sink_push_range(p->share.sinks, p->share.layout, column, p->share.first + begin,
                                  count, values[column], sizeof(uint32_t), thread, error));
    return SG_OK;
}

sg_status sg_share_push(sg_share share, sg_cell_source *source, const void *context,
                        sg_error *error)
{
    pieces p = {share, .data = context, .source = source};
    return push_pieces(p, SOURCE_PIECE, push_from_source, error);
}
