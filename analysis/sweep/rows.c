#include "analysis/sweep/rows.h"

#include "engine/base/bits.h"

#include <string.h>

/* A little more than a chunk, so that the columns of one row fall in different cache sets. */
enum { ROOM = SG_LARGEST_CHUNK + 8, MOST_FLAG_WORDS = SG_MOST_ELEMENTS / 64 };

static sg_variable_kind kind_of(const sg_sweep *sweep, int column)
{
    int variable = column - sweep->first_variable;
    return variable < 0 ? SG_INTEGER : sweep->ranges.variable[variable].kind;
}

static uint64_t words_in_a_row(const sg_sweep *sweep, int column)
{
    uint64_t width = sg_max(sweep->plan.layout.column[column].shape.extent[1], 1);
    return kind_of(sweep, column) == SG_SUBSET ? sg_words_for(width) : width;
}

uint64_t sg_sweep_rows_bytes(const sg_sweep *sweep)
{
    uint64_t words = MOST_FLAG_WORDS;
    for (int column = 0; column < sweep->plan.layout.columns; column++)
        words += words_in_a_row(sweep, column);
    return words * ROOM * sizeof(uint64_t);
}

sg_status sg_sweep_rows_open(sg_sweep_rows *rows, const sg_sweep *sweep, sg_arena *arena,
                             sg_error *error)
{
    uint64_t *words;
    SG_NEW(arena, words, sg_sweep_rows_bytes(sweep) / sizeof *words, error);
    rows->sweep = sweep;
    for (int column = 0; column < sweep->plan.layout.columns; column++) {
        rows->cells[column] = words;
        words += words_in_a_row(sweep, column) * ROOM;
    }
    rows->zeros = words;
    return SG_OK;
}

void sg_sweep_rows_set_list(sg_sweep_rows *rows, uint64_t row, const sg_choice *choice,
                            int variable)
{
    const sg_ranges *ranges = &rows->sweep->ranges;
    int column = rows->sweep->first_variable + variable;
    uint64_t words = words_in_a_row(rows->sweep, column),
             *cells = rows->cells[column] + row * words;
    if (ranges->variable[variable].kind == SG_DIGITS) {
        sg_ranges_members(ranges, choice, variable, (int64_t *)cells);
        return;
    }
    const sg_subsets *subsets = &choice->subsets[variable];
    int64_t least = ranges->variable[variable].least, members[SG_MOST_MEMBERS];
    if (words == 1 && subsets->size == SG_ANY_SIZE && subsets->least == least) {
        *cells = (uint64_t)choice->value[variable];
        return;
    }
    memset(cells, 0, words * sizeof *cells);
    for (int i = sg_ranges_members(ranges, choice, variable, members); i > 0; i--)
        sg_bit_set(cells, (uint64_t)(members[i - 1] - least));
}

sg_status sg_sweep_rows_push(const sg_sweep_rows *rows, const sg_batch_chunk *chunk, uint64_t count,
                             sg_error *error)
{
    const sg_layout *layout = &rows->sweep->plan.layout;
    for (int column = 0; column < layout->columns; column++) {
        sg_block block = {.column = column,
                          .origin = {(int64_t)chunk->first},
                          .shape = layout->column[column].shape,
                          .stride = {words_in_a_row(rows->sweep, column), 1},
                          .values = rows->cells[column],
                          .width = sizeof(uint64_t),
                          .plane = {rows->cells[column], rows->zeros}};
        block.encoding = kind_of(rows->sweep, column) == SG_SUBSET ? SG_PLANES : SG_INTEGERS;
        block.shape.extent[0] = count;
        SG_TRY(sg_sink_push(chunk->sinks, &block, chunk->thread, error));
    }
    return SG_OK;
}
