/* The game on a graph of at most 64 vertices, where the mouse's vertices are the bits of one word
 * and nothing is allocated. Level d adds the wins of depth d, until one of them is the start. */
#include "engine/base/bits.h"
#include "engine/game/values/values.h"
#include "engine/graph/records.h"
#include "engine/solvers/graph/cat_mouse/cat_mouse.h"

/* By the player to move and the cat's vertex. */
typedef struct {
    uint64_t row[2][SG_SMALL_VERTICES];
} positions;

typedef struct {
    uint64_t stands[2];                   /* the vertices open to each player */
    uint64_t moves[2][SG_SMALL_VERTICES]; /* by player and vertex */
    uint64_t stuck[2];                    /* the vertices with no move, not even a pass */
    positions unfinished;
} small_board;

static void list_moves(small_board *board, const sg_cat_mouse *rules, const uint64_t *neighbours,
                       int player)
{
    board->stuck[player] = 0;
    SG_FOR_BITS (v, board->stands[player]) {
        uint64_t moves = neighbours[v] & board->stands[player];
        if (!moves && rules->stuck == SG_STUCK_PASSES)
            moves = UINT64_C(1) << v;
        board->moves[player][v] = moves;
        board->stuck[player] |= (uint64_t)!moves << v;
    }
}

static void seed(small_board *board, const sg_cat_mouse *rules, positions *won)
{
    uint64_t hole = UINT64_C(1) << rules->hole;
    SG_FOR_BITS (cat, board->stands[SG_CAT]) {
        uint64_t met = UINT64_C(1) << cat, open = board->stands[SG_MOUSE] & ~hole & ~met;
        uint64_t stuck[] = {board->stuck[SG_MOUSE], board->stuck[SG_CAT] & met ? open : 0};
        uint64_t ended[] = {hole & ~met, met & ~hole};
        ended[rules->winner_on_hole] |= hole & met;
        for (int mover = 0; mover < 2; mover++) {
            board->unfinished.row[mover][cat] = open & ~stuck[mover];
            won[mover].row[mover][cat] = ended[mover];
            won[!mover].row[mover][cat] =
                ended[!mover] | (rules->stuck == SG_STUCK_LOSES ? open & stuck[mover] : 0);
        }
    }
}

/* The loser's move is the winner's with all sets complemented. Returns whether any win is new. */
static bool add_level(const small_board *board, int winner, positions *won)
{
    uint64_t gain[2][SG_SMALL_VERTICES], any = 0;
    uint64_t flip[] = {winner == SG_MOUSE ? 0 : UINT64_MAX, winner == SG_CAT ? 0 : UINT64_MAX};
    SG_FOR_BITS (cat, board->stands[SG_CAT]) {
        uint64_t wanted = won->row[SG_CAT][cat] ^ flip[SG_MOUSE], content[] = {0, 0};
        SG_FOR_BITS (mouse, board->unfinished.row[SG_MOUSE][cat])
            content[SG_MOUSE] |= (uint64_t)((board->moves[SG_MOUSE][mouse] & wanted) != 0) << mouse;
        SG_FOR_BITS (to, board->moves[SG_CAT][cat])
            content[SG_CAT] |= won->row[SG_MOUSE][to] ^ flip[SG_CAT];
        for (int mover = 0; mover < 2; mover++)
            gain[mover][cat] = (content[mover] ^ flip[mover]) & board->unfinished.row[mover][cat] &
                               ~won->row[mover][cat];
    }
    SG_FOR_BITS (cat, board->stands[SG_CAT])
        for (int mover = 0; mover < 2; mover++) {
            won->row[mover][cat] |= gain[mover][cat];
            any |= gain[mover][cat];
        }
    return any != 0;
}

bool sg_small_cat_mouse(const sg_cat_mouse *rules, uint32_t vertices, const uint64_t *neighbours,
                        uint32_t mouse, uint32_t cat, sg_answer *answer)
{
    if (rules->hole >= vertices || mouse >= vertices || cat >= vertices)
        return false;
    small_board board;
    positions won[2];
    board.stands[SG_MOUSE] = board.stands[SG_CAT] = sg_low_bits(vertices);
    if (!rules->cat_enters_hole)
        sg_bit_clear(&board.stands[SG_CAT], rules->hole);
    list_moves(&board, rules, neighbours, SG_MOUSE);
    list_moves(&board, rules, neighbours, SG_CAT);
    seed(&board, rules, won);
    for (int winner = 0; winner < 2; winner++) {
        *answer = (sg_answer){SG_FIRST_WINS + (uint64_t)winner, 0};
        for (bool gained = true; gained; answer->length++) {
            if (won[winner].row[SG_MOUSE][cat] >> mouse & 1)
                return true;
            gained = add_level(&board, winner, &won[winner]);
        }
    }
    *answer = (sg_answer){SG_DRAW, SG_ABSENT};
    return true;
}
