/* A pursuit on a graph of at most 64 vertices, where the runner's vertices are the bits of one word
 * and nothing is allocated. Level d adds the wins of depth d, until one of them is the start. */
#include "engine/base/bits.h"
#include "engine/game/rule.h"
#include "engine/graph/records.h"
#include "engine/solvers/graph/cat_mouse/cat_mouse.h"

/* By the player to move and the chaser's vertex. */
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
    uint64_t goal = UINT64_C(1) << rules->goal;
    SG_FOR_BITS (chaser, board->stands[SG_CHASER]) {
        uint64_t met = UINT64_C(1) << chaser, open = board->stands[SG_RUNNER] & ~goal & ~met;
        uint64_t stuck[] = {board->stuck[SG_RUNNER], board->stuck[SG_CHASER] & met ? open : 0};
        uint64_t ended[] = {goal & ~met, met & ~goal};
        ended[rules->winner_on_goal] |= goal & met;
        for (int mover = 0; mover < 2; mover++) {
            board->unfinished.row[mover][chaser] = open & ~stuck[mover];
            won[mover].row[mover][chaser] = ended[mover];
            won[!mover].row[mover][chaser] =
                ended[!mover] | (rules->stuck == SG_STUCK_LOSES ? open & stuck[mover] : 0);
        }
    }
}

/* The loser's move is the winner's with all sets complemented. Returns whether any win is new. */
static bool add_level(const small_board *board, int winner, positions *won)
{
    uint64_t gain[2][SG_SMALL_VERTICES], any = 0;
    uint64_t flip[] = {winner == SG_RUNNER ? 0 : UINT64_MAX, winner == SG_CHASER ? 0 : UINT64_MAX};
    SG_FOR_BITS (chaser, board->stands[SG_CHASER]) {
        uint64_t wanted = won->row[SG_CHASER][chaser] ^ flip[SG_RUNNER], content[] = {0, 0};
        SG_FOR_BITS (runner, board->unfinished.row[SG_RUNNER][chaser])
            content[SG_RUNNER] |= (uint64_t)((board->moves[SG_RUNNER][runner] & wanted) != 0)
                                  << runner;
        SG_FOR_BITS (to, board->moves[SG_CHASER][chaser])
            content[SG_CHASER] |= won->row[SG_RUNNER][to] ^ flip[SG_CHASER];
        for (int mover = 0; mover < 2; mover++)
            gain[mover][chaser] = (content[mover] ^ flip[mover]) &
                                  board->unfinished.row[mover][chaser] & ~won->row[mover][chaser];
    }
    SG_FOR_BITS (chaser, board->stands[SG_CHASER])
        for (int mover = 0; mover < 2; mover++) {
            won->row[mover][chaser] |= gain[mover][chaser];
            any |= gain[mover][chaser];
        }
    return any != 0;
}

bool sg_small_cat_mouse(const sg_cat_mouse *rules, uint32_t vertices, const uint64_t *neighbours,
                        uint32_t runner, uint32_t chaser, sg_answer *answer)
{
    if (rules->goal >= vertices || runner >= vertices || chaser >= vertices)
        return false;
    small_board board;
    positions won[2];
    board.stands[SG_RUNNER] = board.stands[SG_CHASER] = sg_low_bits(vertices);
    if (!rules->chaser_enters_goal)
        sg_bit_clear(&board.stands[SG_CHASER], rules->goal);
    list_moves(&board, rules, neighbours, SG_RUNNER);
    list_moves(&board, rules, neighbours, SG_CHASER);
    seed(&board, rules, won);
    for (int winner = 0; winner < 2; winner++) {
        *answer = (sg_answer){SG_FIRST_WINS + (uint64_t)winner, 0};
        for (bool gained = true; gained; answer->length++) {
            if (won[winner].row[SG_RUNNER][chaser] >> runner & 1)
                return true;
            gained = add_level(&board, winner, &won[winner]);
        }
    }
    *answer = (sg_answer){SG_DRAW, SG_ABSENT};
    return true;
}
