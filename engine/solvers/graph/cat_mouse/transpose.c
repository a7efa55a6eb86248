/* Between two sweeps, each tile that has gained is transposed into the matrix that the other mover
 * reads, on the rank that owns that part of it. The rows with a move to a changed row then become
 * pending. */
#include "engine/base/bits.h"
#include "engine/solvers/graph/cat_mouse/board.h"

#include <string.h>

enum { ROUND_BYTES = 2 << 20, MESSAGES_A_TASK = 32 };

/* Which tile of a mover's wins. */
typedef struct {
    uint64_t player, panel, tile;
} address;

typedef struct {
    address from;
    sg_line fresh, lines[SG_TILE];
} message;

static uint64_t bytes_to_a_rank(const sg_team *team)
{
    return sg_max(ROUND_BYTES / sizeof(message) / (uint64_t)team->ranks, SG_LINE_WORDS) *
           sizeof(message);
}

uint64_t sg_transposing_bytes(const sg_team *team)
{
    return 2 * (uint64_t)(team->ranks - 1) * bytes_to_a_rank(team);
}

static bool is_empty(const sg_line *line)
{
    uint64_t bits = 0;
    for (int w = 0; w < SG_LINE_WORDS; w++)
        bits |= line->word[w];
    return bits == 0;
}

/* Only this tile writes its word of the lines that it lands in. */
static void receive_tile(const sg_board *board, address from, const sg_line *fresh,
                         const sg_line *lines)
{
    int to_move = (int)from.player, reader = !to_move;
    uint64_t own = from.tile / SG_LINE_WORDS / (uint64_t)board->team->ranks;
    uint64_t word = from.tile % SG_LINE_WORDS;
    sg_line *ahead = sg_board_wins(board, reader, to_move, own);
    _Alignas(sizeof(sg_line)) sg_line turned[SG_TILE];
    board->kernel->transpose(lines, fresh, turned);

    if (board->at.depth_digits > 0) {
        sg_stamp stamp = sg_board_stamp(board, reader, to_move, own);
        for (int i = 0; i < stamp.count; i++)
            for (uint64_t w = 0; w < SG_LINE_WORDS; w++)
                for (uint64_t left = fresh->word[w]; left; left &= left - 1) {
                    uint64_t c = sg_lowest_bit(left), row = from.panel * SG_PANEL + w * 64 + c;
                    stamp.digit[i][row].word[word] |= turned[c].word[w] & ~ahead[row].word[word];
                }
    }
    for (uint64_t w = 0; w < SG_LINE_WORDS; w++) {
        uint64_t tile = from.panel * SG_LINE_WORDS + w, columns = fresh->word[w];
        _Atomic uint64_t *changed = &board->mover[reader].changed[own * board->tiles + tile];
        if (columns & ~atomic_load_explicit(changed, memory_order_relaxed))
            atomic_fetch_or_explicit(changed, columns, memory_order_relaxed);
        for (sg_line *rows = ahead + tile * SG_TILE; columns; columns &= columns - 1)
            rows[sg_lowest_bit(columns)].word[word] = turned[sg_lowest_bit(columns)].word[w];
    }
    sg_board_note(board, reader, SG_HAS_CHANGED, own);
}

/* The tiles that are still fresh when those for other ranks have gone. */
static void receive_own_tiles(const sg_board *board, int player, uint64_t own, uint64_t first,
                              uint64_t end)
{
    sg_line *fresh = board->mover[player].fresh + own * board->tiles;
    const sg_line *won = sg_board_wins(board, player, player, own);
    for (uint64_t tile = first; tile < end; tile++)
        if (!is_empty(&fresh[tile])) {
            receive_tile(board, (address){(uint64_t)player, sg_board_panel(board, own), tile},
                         &fresh[tile], won + tile * SG_TILE);
            fresh[tile] = (sg_line){0};
        }
}

/* Packs the fresh tiles of a panel that other ranks need, from `tile` on. False if a buffer fills.
 */
static bool pack_panel(const sg_board *board, int player, uint64_t own, uint64_t *tile)
{
    const sg_team *team = board->team;
    sg_line *fresh = board->mover[player].fresh + own * board->tiles;
    const sg_line *won = sg_board_wins(board, player, player, own);
    for (; *tile < board->tiles; ++*tile) {
        int owner = (int)(*tile / SG_LINE_WORDS % (uint64_t)team->ranks);
        if (owner == team->rank || is_empty(&fresh[*tile]))
            continue;
        sg_buffer *buffer = &board->outgoing[owner];
        message *packed =
            buffer->size < bytes_to_a_rank(team) ? sg_buffer_extend(buffer, sizeof *packed) : NULL;
        if (!packed)
            return false;
        packed->from = (address){(uint64_t)player, sg_board_panel(board, own), *tile};
        packed->fresh = fresh[*tile];
        memcpy(packed->lines, won + *tile * SG_TILE, sizeof packed->lines);
        fresh[*tile] = (sg_line){0};
    }
    return true;
}

static sg_status receive_messages(void *context, uint64_t task, int thread, sg_error *error)
{
    (void)thread, (void)error;
    const sg_board *board = *(const sg_board **)context;
    const message *messages = board->incoming->data;
    uint64_t end = sg_min((task + 1) * MESSAGES_A_TASK, board->incoming->size / sizeof *messages);
    for (uint64_t i = task * MESSAGES_A_TASK; i < end; i++)
        receive_tile(board, messages[i].from, &messages[i].fresh, messages[i].lines);
    return SG_OK;
}

/* In rounds, so that the buffers stay small however thick the level is. */
static sg_status exchange_tiles(const sg_board *board, sg_error *error)
{
    const sg_team *team = board->team;
    for (uint64_t next = 0, tile = 0, more = 1; more;) {
        for (; next < 2 * board->own_panels; next++, tile = 0) {
            int player = (int)(next % 2);
            if (board->mover[player].worklist[SG_HAS_FRESH][next / 2] &&
                !pack_panel(board, player, next / 2, &tile))
                break;
        }
        more = sg_team_any(team, next < 2 * board->own_panels);
        SG_TRY(sg_team_exchange(team, board->outgoing, board->incoming, error));
        sg_team_for(team, sg_divide_up(board->incoming->size, MESSAGES_A_TASK * sizeof(message)),
                    receive_messages, &board, error);
    }
    return SG_OK;
}

/* Once a good part of the rows has changed, finding their origins costs more than it saves. */
static void make_pending(const sg_board *board, int player, uint64_t own, uint64_t first,
                         uint64_t end)
{
    const sg_mover *mover = &board->mover[player];
    _Atomic uint64_t *changed = mover->changed + own * board->tiles;
    uint64_t *pending = mover->pending + own * board->tiles, count = 0;
    for (uint64_t tile = first; tile < end; tile++)
        count += changed[tile] ? sg_popcount(changed[tile]) : 0;
    bool everywhere = count > board->vertices / 4;

    for (uint64_t tile = first; tile < end; tile++) {
        for (uint64_t rows = everywhere ? 0 : changed[tile]; rows; rows &= rows - 1) {
            const uint64_t *arcs = mover->origins.first + tile * SG_TILE + sg_lowest_bit(rows);
            for (uint64_t arc = arcs[0], last = arcs[1]; arc < last; arc++)
                sg_bit_set(pending, mover->origins.to[arc]);
        }
        atomic_store_explicit(&changed[tile], 0, memory_order_relaxed);
    }
    if (everywhere)
        memcpy(pending, mover->movable, board->tiles * sizeof *pending);
    sg_board_note(board, player, SG_HAS_PENDING, own);
}

sg_status sg_board_transpose(const sg_board *board, bool *pending, sg_error *error)
{
    if (board->team->ranks > 1)
        SG_TRY(exchange_tiles(board, error));
    uint64_t any = 0;
    for (int player = 0; player < 2; player++) {
        sg_board_work(board, !player, SG_HAS_FRESH, 0, board->own_panels, receive_own_tiles);
        sg_board_work(board, player, SG_HAS_CHANGED, 0, board->own_panels, make_pending);
        for (uint64_t own = 0; own < board->own_panels; own++)
            any |= board->mover[player].worklist[SG_HAS_PENDING][own];
    }
    *pending = sg_team_any(board->team, any);
    return SG_OK;
}
