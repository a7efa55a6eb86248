/* Finding wins: the finished positions first, and then a level at a time. */
#include "engine/base/bits.h"
#include "engine/solvers/graph/cat_mouse/board.h"

#include <string.h>

static sg_panel view(const sg_board *board, int player, uint64_t own)
{
    const sg_mover *mover = &board->mover[player];
    sg_panel panel = {.moves = mover->moves,
                      .mover_is_winner = player == (int)board->at.winner,
                      .first_column = sg_board_panel(board, own) * SG_PANEL,
                      .rows = board->vertices,
                      .ahead = sg_board_wins(board, player, !player, own),
                      .won = sg_board_wins(board, player, player, own),
                      .pending = mover->pending + own * board->tiles,
                      .fresh = mover->fresh + own * board->tiles,
                      .stamp = sg_board_stamp(board, player, player, own)};
    for (uint64_t w = 0, column = panel.first_column; w < SG_LINE_WORDS; w++, column += 64)
        panel.in_play.word[w] =
            column < board->vertices ? sg_low_bits(board->vertices - column) : 0;
    if (panel.first_column == 0 && !sg_plays_on_hole(board->rules, !player))
        sg_bit_clear(panel.in_play.word, 0);
    return panel;
}

static void win_position(const sg_panel *panel, uint64_t row, uint64_t column)
{
    uint64_t bit = column - panel->first_column;
    if (bit < SG_PANEL) {
        sg_bit_set(panel->won[row].word, bit);
        sg_bit_set(panel->fresh[row / SG_TILE].word, bit);
    }
}

/* Every position of the row that is in play, but for the meeting. */
static void win_row(const sg_panel *panel, uint64_t row)
{
    sg_line line = panel->in_play;
    if (row - panel->first_column < SG_PANEL)
        sg_bit_clear(line.word, row - panel->first_column);
    for (int w = 0; w < SG_LINE_WORDS; w++) {
        panel->won[row].word[w] |= line.word[w];
        panel->fresh[row / SG_TILE].word[w] |= line.word[w];
    }
}

static void seed_ends(const sg_board *board, int player, const sg_panel *panel)
{
    const sg_cat_mouse *rules = board->rules;
    if (rules->cat_enters_hole && rules->winner_on_hole == (int)board->at.winner)
        win_position(panel, 0, 0);
    if (board->at.winner == SG_CAT) {
        uint64_t end = sg_min(panel->first_column + SG_PANEL, board->vertices);
        for (uint64_t v = sg_max(panel->first_column, 1); v < end; v++)
            win_position(panel, v, v);
    } else if (player == SG_MOUSE) {
        win_row(panel, 0);
    } else if (panel->first_column == 0) {
        for (uint64_t cat = 1; cat < board->vertices; cat++)
            win_position(panel, cat, 0);
    }
}

static void seed_stuck(const sg_board *board, int player, const sg_panel *panel)
{
    for (uint64_t v = !sg_plays_on_hole(board->rules, player); v < board->vertices; v++)
        if (!sg_bit_test(board->mover[player].movable, v))
            win_row(panel, v);
}

typedef struct {
    const sg_board *board;
    uint64_t first;
} seeding;

static sg_status seed_panel(void *context, uint64_t index, int thread, sg_error *error)
{
    (void)thread, (void)error;
    const seeding *s = context;
    const sg_board *board = s->board;
    uint64_t own = s->first + index;
    for (int player = 0; player < 2; player++)
        for (int to_move = 0; to_move < 2; to_move++)
            memset(sg_board_wins(board, player, to_move, own), 0, board->rows * sizeof(sg_line));
    for (int player = 0; player < 2; player++) {
        sg_panel panel = view(board, player, own);
        seed_ends(board, player, &panel);
        if (board->rules->stuck == SG_STUCK_LOSES && !panel.mover_is_winner)
            seed_stuck(board, player, &panel);
        sg_board_note(board, player, SG_HAS_FRESH, own);
    }
    return SG_OK;
}

void sg_board_seed(const sg_board *board, uint64_t first, uint64_t end)
{
    sg_error unused;
    sg_team_for(board->team, end - first, seed_panel, &(seeding){board, first}, &unused);
}

static void sweep_tiles(const sg_board *board, int player, uint64_t own, uint64_t first,
                        uint64_t end)
{
    sg_panel panel = view(board, player, own);
    if (board->kernel->advance(&panel, first, end))
        sg_board_note(board, player, SG_HAS_FRESH, own);
}

/* If both players move on each level, from the wins of the level before, a level is a depth. When
 * depths are not wanted they take turns, which reaches the same wins in about half the sweeps. */
void sg_board_sweep(const sg_board *board, uint64_t first, uint64_t end)
{
    for (int player = 0; player < 2; player++)
        if (board->plan->request.depth || (player == (int)board->at.winner) == board->at.level % 2)
            sg_board_work(board, player, SG_HAS_PENDING, first, end, sweep_tiles);
}
