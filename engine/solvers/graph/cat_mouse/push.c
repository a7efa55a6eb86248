/* From the finished matrices to the table. A panel whose rows are the cat's vertices holds whole
 * rows of the table for 512 of the mouse's. Reading its lines in the table's order and transposing
 * them undoes the renumbering, with no exchange between ranks. */
#include "engine/base/bits.h"
#include "engine/solvers/graph/cat_mouse/board.h"

#include <string.h>

/* A thread's scratch holds bit planes of SG_PANEL rows: the two players' wins and the digits of the
 * depth. After them comes room for SG_TILE rows of depths as integers. */
typedef struct {
    const sg_board *board;
    const sg_sink *sinks;
    uint64_t first;
    bool any_order; /* the cat's vertices may then stay renumbered */
} pushing;

/* An odd number of lines, so that the rows of a plane do not compete for one set of the cache. */
static uint64_t row_words(const sg_board *board)
{
    return (board->panels | 1) * SG_LINE_WORDS;
}

static uint64_t plane_words(const sg_board *board)
{
    return SG_PANEL * row_words(board);
}

/* The largest value of the width is left for draws. */
static unsigned depth_width(const sg_board *board)
{
    return board->at.depth_digits < 8 ? 1 : board->at.depth_digits < 16 ? 2 : 4;
}

static uint64_t scratch_bytes(const sg_board *board)
{
    uint64_t integers = board->plan->request.depth ? SG_TILE * board->rows * depth_width(board) : 0;
    return (2 + board->at.depth_digits) * plane_words(board) * sizeof(uint64_t) + integers;
}

/* Few enough that the scratch stays small beside the matrices. */
static int pushing_threads(const sg_board *board)
{
    return (int)sg_min((uint64_t)board->team->threads, board->own_panels / 2 + 1);
}

uint64_t sg_pushing_bytes(const sg_board *board)
{
    return (uint64_t)pushing_threads(board) * scratch_bytes(board);
}

static void transpose_panel(const pushing *d, const sg_line *panel, uint64_t *plane)
{
    const sg_board *board = d->board;
    uint64_t stride = row_words(board);
    _Alignas(sizeof(sg_line)) sg_line gathered[SG_TILE] = {0}, turned[SG_TILE], all;
    memset(&all, 0xff, sizeof all);
    for (uint64_t tile = 0; tile < sg_words_for(board->vertices); tile++) {
        uint64_t first = tile * SG_TILE;
        for (uint64_t r = 0; !d->any_order && r < SG_TILE; r++)
            gathered[r] =
                first + r < board->vertices ? panel[board->order.place[first + r]] : (sg_line){0};
        board->kernel->transpose(d->any_order ? panel + first : gathered, &all, turned);
        for (uint64_t w = 0; w < SG_LINE_WORDS; w++)
            for (uint64_t c = 0; c < 64; c++)
                plane[(w * 64 + c) * stride + tile] = turned[c].word[w];
    }
}

/* A block of whole rows, the mouse's vertices being renumbered. */
static sg_block rows_of_table(const pushing *d, int to_move, uint64_t mouse, uint64_t count)
{
    const uint32_t *vertex = d->board->order.vertex;
    return (sg_block){.origin = {to_move, (int64_t)mouse, 0},
                      .shape = {3, {1, count, d->board->vertices}},
                      .renumber = {NULL, vertex, d->any_order ? vertex : NULL}};
}

/* A sink that minds the order gets the rows one by one, each under its own number. */
static sg_status push_rows(const sg_sink *sink, const sg_block *block, int thread, sg_error *error)
{
    if (sink->takes_any_order)
        return sink->accept(sink->state, block, thread, error);
    sg_block row = *block;
    row.renumber[1] = NULL;
    row.shape.extent[1] = 1;
    for (uint64_t i = 0, start = 0; i < block->shape.extent[1]; i++, start += block->stride[1]) {
        row.origin[1] = sg_block_coordinate(block, 1, i);
        if (block->encoding == SG_INTEGERS)
            row.values = (const char *)block->values + start * block->width;
        else
            for (int bit = 0; bit < 2; bit++)
                row.plane[bit] = block->plane[bit] + start;
        SG_TRY(sink->accept(sink->state, &row, thread, error));
    }
    return SG_OK;
}

static sg_status push(const pushing *d, const sg_block *block, int thread, sg_error *error)
{
    for (const sg_sink *sink = d->sinks; sink; sink = sink->next)
        SG_TRY(push_rows(sink, block, thread, error));
    return SG_OK;
}

/* Byte i of the result is bit i of the lowest byte of `bits`. */
static uint64_t bits_to_bytes(uint64_t bits)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    return (((bits & 0xff) * ones & UINT64_C(0x8040201008040201)) + 0x7f * ones) >> 7 & ones;
}

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "depths are assembled byte by byte");

/* The depths of the 64 positions at this word of the scratch's planes. */
static void assemble_depths(const sg_board *board, const uint64_t *word, uint8_t *depths)
{
    uint64_t apart = plane_words(board), width = depth_width(board);
    uint64_t undecided = ~(word[0] | word[apart]);
    for (uint64_t byte = 0; byte < width; byte++) {
        uint64_t eights[8], end = sg_min(8 * byte + 8, board->at.depth_digits);
        for (int i = 0; i < 8; i++)
            eights[i] = 0xff * bits_to_bytes(undecided >> 8 * i);
        for (uint64_t digit = 8 * byte; digit < end; digit++)
            for (uint64_t i = 0, bits = word[(2 + digit) * apart]; bits && i < 8; i++)
                eights[i] |= bits_to_bytes(bits >> 8 * i) << digit % 8;
        if (width == 1)
            memcpy(depths, eights, sizeof eights);
        else
            for (uint64_t i = 0; i < 64; i++)
                depths[i * width + byte] = ((const uint8_t *)eights)[i];
    }
}

static sg_status push_depths(const pushing *d, const sg_block *outcomes, uint64_t *scratch,
                             int thread, sg_error *error)
{
    const sg_board *board = d->board;
    uint8_t *depths = (uint8_t *)(scratch + (2 + board->at.depth_digits) * plane_words(board));
    uint64_t rows = outcomes->shape.extent[1], width = depth_width(board);
    for (uint64_t first = 0; first < rows; first += SG_TILE) {
        uint64_t count = sg_min(SG_TILE, rows - first);
        for (uint64_t row = 0; row < count; row++)
            for (uint64_t w = 0; w < sg_words_for(board->vertices); w++)
                assemble_depths(board, scratch + (first + row) * row_words(board) + w,
                                depths + (row * board->rows + 64 * w) * width);
        sg_block block = rows_of_table(d, (int)outcomes->origin[0],
                                       (uint64_t)outcomes->origin[1] + first, count);
        block.column = 1;
        block.encoding = SG_INTEGERS;
        block.stride[1] = board->rows;
        block.stride[2] = 1;
        block.values = depths;
        block.width = (unsigned)width;
        SG_TRY(push(d, &block, thread, error));
    }
    return SG_OK;
}

static sg_status push_panel(void *context, uint64_t index, int thread, sg_error *error)
{
    const pushing *d = context;
    const sg_board *board = d->board;
    int to_move = (int)(index % 2);
    uint64_t own = d->first + index / 2, mouse = sg_board_panel(board, own) * SG_PANEL;
    uint64_t *scratch = (void *)(board->scratch + (uint64_t)thread * scratch_bytes(board));
    for (uint64_t i = 0; i < 2 + board->at.depth_digits; i++) {
        const sg_line *matrix = i < 2 ? board->by_cat[i][to_move] : board->depth[i - 2][to_move];
        transpose_panel(d, matrix + own * board->rows, scratch + i * plane_words(board));
    }

    /* The code of an outcome has the mouse's win as its low bit and the cat's as its high. */
    sg_block block = rows_of_table(d, to_move, mouse, sg_min(SG_PANEL, board->vertices - mouse));
    block.encoding = SG_PLANES;
    block.stride[1] = row_words(board);
    block.plane[0] = scratch;
    block.plane[1] = scratch + plane_words(board);
    if (board->plan->request.depth)
        SG_TRY(push_depths(d, &block, scratch, thread, error));
    /* Both bits together say that there is no such position. */
    for (uint64_t row = 0; !board->rules->cat_enters_hole && row < 2 * SG_PANEL; row++)
        sg_bit_set(scratch + row * row_words(board), d->any_order ? 0 : board->rules->hole);
    return push(d, &block, thread, error);
}

sg_status sg_board_push(sg_board *board, uint64_t first, uint64_t end, const sg_sink *sinks,
                        sg_error *error)
{
    if (first < end && !board->scratch)
        SG_NEW(board->arena, board->scratch, sg_pushing_bytes(board), error);
    sg_team team = *board->team;
    team.threads = pushing_threads(board);
    return sg_team_for(&team, 2 * (end - first), push_panel,
                       &(pushing){board, sinks, first, sg_sink_takes_any_order(sinks)}, error);
}
