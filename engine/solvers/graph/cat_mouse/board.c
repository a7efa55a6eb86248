/* The memory of the solver, each player's moves, and the sharing of work among threads. */
#include "engine/solvers/graph/cat_mouse/board.h"

#include "engine/base/bits.h"
#include "engine/base/interval.h"

enum { MATRICES = 6, PIECES_A_THREAD = 4, ABOUT_A_SECOND = 1 << 28 };

static sg_board measure(const sg_plan *plan, const sg_team *team)
{
    const sg_cat_mouse *rules = plan->parameters;
    sg_board board = {.rules = rules, .plan = plan, .team = team};
    board.vertices = rules->graph->vertices;
    board.panels = sg_divide_up(board.vertices, SG_PANEL);
    board.own_panels = sg_board_own_before(&board, board.panels);
    board.rows = board.panels * SG_PANEL;
    board.tiles = board.rows / SG_TILE;
    return board;
}

uint64_t sg_board_bytes(const sg_plan *plan, const sg_team *team)
{
    sg_team first_rank = *team;
    first_rank.rank = 0;
    sg_board board = measure(plan, &first_rank);
    board.at.depth_digits = plan->request.depth;
    uint64_t n = board.vertices, arcs = sg_graph_arcs(board.rules->graph);
    uint64_t panel = (MATRICES + 2 * board.at.depth_digits) * board.rows * sizeof(sg_line) +
                     2 * board.tiles * (sizeof(sg_line) + 2 * sizeof(uint64_t));
    uint64_t lists = 4 * (arcs * sizeof(uint32_t) + n * sizeof(uint64_t));
    uint64_t buffers = sg_transposing_bytes(team) + sg_pushing_bytes(&board);
    return sg_size_add(sg_size_mul(board.own_panels, panel),
                       lists + 2 * n * sizeof(uint32_t) + buffers);
}

/* A player's moves between renumbered vertices, in no particular order. */
static sg_status list_moves(const sg_board *board, int player, sg_arena *arena, sg_arcs *moves,
                            sg_error *error)
{
    const sg_cat_mouse *rules = board->rules;
    const sg_graph *graph = rules->graph;
    bool may_enter_hole = player == SG_MOUSE || rules->cat_enters_hole;
    uint64_t *first, count = 0;
    uint32_t *to;
    SG_NEW(arena, first, board->vertices + 1, error);
    SG_NEW(arena, to, graph->first[graph->vertices] + board->vertices, error);
    for (uint32_t from = !sg_plays_on_hole(rules, player); from < board->vertices; from++) {
        uint32_t v = board->order.vertex[from];
        for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++)
            if (may_enter_hole || graph->to[arc] != rules->hole)
                to[count++] = board->order.place[graph->to[arc]];
        if (count == first[from] && rules->stuck == SG_STUCK_PASSES)
            to[count++] = from;
        first[from + 1] = count;
    }
    *moves = (sg_arcs){first, to};
    return SG_OK;
}

/* Reversing twice sorts the moves, so that a row tries first those towards the hole, which most
 * often settle it. */
static sg_status open_moves(sg_board *board, int player, sg_error *error)
{
    sg_mover *mover = &board->mover[player];
    uint32_t n = board->rules->graph->vertices;
    SG_SCOPED_ARENA scratch = {0};
    sg_arcs unsorted;
    SG_TRY(list_moves(board, player, &scratch, &unsorted, error));
    SG_TRY(sg_arcs_reverse(unsorted, n, board->arena, &mover->origins, error));
    sg_arena_release(&scratch); /* before the moves take as much again */
    SG_TRY(sg_arcs_reverse(mover->origins, n, board->arena, &mover->moves, error));
    SG_NEW(board->arena, mover->movable, board->tiles, error);
    for (uint32_t v = 0; v < n; v++)
        if (mover->moves.first[v] < mover->moves.first[v + 1])
            sg_bit_set(mover->movable, v);
    return SG_OK;
}

static sg_status open_matrices(sg_board *board, int player, sg_error *error)
{
    sg_mover *mover = &board->mover[player];
    uint64_t tiles = board->own_panels * board->tiles;
    SG_NEW(board->arena, board->by_mouse[player], tiles * SG_TILE, error);
    for (int winner = 0; winner < 2; winner++)
        SG_NEW(board->arena, board->by_cat[winner][player], tiles * SG_TILE, error);
    SG_NEW(board->arena, mover->pending, tiles, error);
    SG_NEW(board->arena, mover->fresh, tiles, error);
    SG_NEW(board->arena, mover->changed, tiles, error);
    for (int worklist = 0; worklist < SG_WORKLISTS; worklist++)
        SG_NEW(board->arena, mover->worklist[worklist], board->own_panels, error);
    return SG_OK;
}

sg_status sg_board_open(sg_run *run, sg_error *error)
{
    sg_board *board;
    SG_NEW(run->arena, board, 1, error);
    run->state = board;
    *board = measure(run->plan, run->team);
    board->arena = run->arena;
    board->slice_work = ABOUT_A_SECOND;
    board->kernel = SG_KERNEL_PICK(sg_cat_mouse, run->plan->request.kernel);
    SG_TRY(sg_order_towards(board->rules->graph, board->rules->hole, run->arena, &board->order,
                            error));
    for (int player = 0; player < 2; player++) {
        SG_TRY(open_moves(board, player, error));
        SG_TRY(open_matrices(board, player, error));
    }
    SG_NEW(run->arena, board->listed, board->own_panels, error);
    SG_TRY(sg_buffers_new(&board->outgoing, (uint64_t)run->team->ranks + 1, run->arena, error));
    board->incoming = &board->outgoing[run->team->ranks];
    return SG_OK;
}

sg_status sg_board_widen(sg_board *board, sg_error *error)
{
    if (board->at.depth_digits > SG_DEPTH_BITS)
        return sg_fail(error, SG_BAD_INPUT, "a depth needs over %d bits; drop --depth",
                       SG_DEPTH_BITS);
    for (uint64_t digit = 0; digit < board->at.depth_digits; digit++)
        for (int to_move = 0; to_move < 2; to_move++)
            if (!board->depth[digit][to_move])
                SG_NEW(board->arena, board->depth[digit][to_move], board->own_panels * board->rows,
                       error);
    return SG_OK;
}

sg_stamp sg_board_stamp(const sg_board *board, int player, int to_move, uint64_t own)
{
    sg_stamp stamp = {0};
    for (uint64_t digit = 0; player == SG_CAT && digit < board->at.depth_digits; digit++)
        if (board->at.level >> digit & 1)
            stamp.digit[stamp.count++] = board->depth[digit][to_move] + own * board->rows;
    return stamp;
}

typedef struct {
    const sg_board *board;
    int player, pieces;
    sg_panel_work *work;
} panel_loop;

static sg_status work_on_piece(void *context, uint64_t index, int thread, sg_error *error)
{
    (void)thread, (void)error;
    const panel_loop *s = context;
    sg_indices part = sg_indices_share((sg_indices){0, s->board->panels},
                                       (int)(index % (uint64_t)s->pieces), s->pieces);
    s->work(s->board, s->player, s->board->listed[index / (uint64_t)s->pieces],
            SG_LINE_WORDS * part.first, SG_LINE_WORDS * part.end);
    return SG_OK;
}

void sg_board_work(const sg_board *board, int player, sg_worklist worklist, uint64_t first,
                   uint64_t end, sg_panel_work *work)
{
    atomic_bool *noted = board->mover[player].worklist[worklist];
    uint64_t count = 0, threads = (uint64_t)board->team->threads;
    for (uint64_t own = first; own < end; own++)
        if (noted[own]) {
            atomic_store_explicit(&noted[own], false, memory_order_relaxed);
            board->listed[count++] = own;
        }
    if (count == 0)
        return;
    /* A changed row makes rows pending anywhere in its panel, so those panels are not cut.
     */
    uint64_t pieces = threads == 1 || worklist == SG_HAS_CHANGED
                          ? 1
                          : sg_min(board->panels, sg_divide_up(PIECES_A_THREAD * threads, count));
    sg_error unused;
    sg_team_for(board->team, count * pieces, work_on_piece,
                &(panel_loop){board, player, (int)pieces, work}, &unused);
}
