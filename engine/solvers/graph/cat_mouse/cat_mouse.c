/* The order of the work. For each player: seed and transpose, then sweep and transpose until no row
 * is pending. Then push. Each stage but transposing goes through the panels a slice at a time, and
 * a run can be saved after any slice. */
#include "engine/solvers/graph/cat_mouse/board.h"

#include <stdio.h>

static bool plan_cat_mouse(sg_plan *plan, const sg_team *team)
{
    plan->bytes_per_rank = sg_board_bytes(plan, team);
    plan->bytes_may_grow = plan->request.depth;
    return true;
}

/* Collective. Where the next slice ends. */
static uint64_t slice_end(const sg_board *board)
{
    const sg_team *team = board->team;
    uint64_t arcs = board->rules->graph->first[board->vertices], threads = (uint64_t)team->threads;
    /* Seeding writes four lines for each row, and on pages that are yet to be touched. */
    uint64_t work =
        board->at.stage == SG_SEEDING ? 8 * sizeof(sg_line) * board->rows : arcs + 16 * board->rows;
    uint64_t each = board->at.stage == SG_PUSHING
                        ? threads * sg_divide_up(board->slice_work, 2 * SG_PANEL * board->rows)
                        : sg_divide_up(threads * board->slice_work, work);
    return sg_team_min(team, sg_min(board->at.panel + each * (uint64_t)team->ranks, board->panels));
}

static sg_status do_slice(sg_board *board, const sg_sink *sinks, sg_error *error)
{
    sg_stage stage = (sg_stage)board->at.stage;
    uint64_t next = slice_end(board);
    uint64_t first = sg_board_own_before(board, board->at.panel);
    uint64_t end = sg_board_own_before(board, next);
    board->at.panel = next % board->panels;
    if (next == board->panels)
        board->at.stage = stage == SG_PUSHING ? SG_PUSHED : SG_TRANSPOSING;

    if (stage == SG_PUSHING)
        return sg_board_push(board, first, end, sinks, error);
    (stage == SG_SEEDING ? sg_board_seed : sg_board_sweep)(board, first, end);
    return SG_OK;
}

static sg_status end_level(sg_board *board, sg_error *error)
{
    bool pending;
    SG_TRY(sg_board_transpose(board, &pending, error));
    board->at.levels_done++;
    if (pending) {
        board->at.stage = SG_SWEEPING;
        board->at.level++;
        if (board->plan->request.depth && board->at.level >> board->at.depth_digits)
            board->at.depth_digits++;
        return sg_board_widen(board, error);
    }
    board->at.stage = board->at.winner == SG_MOUSE ? SG_SEEDING : SG_PUSHING;
    board->at.winner = SG_CAT;
    board->at.level = 0;
    return SG_OK;
}

/* The first steps are a slice each, so that even a small run can be stopped and resumed. */
static sg_status step_cat_mouse(sg_run *run, sg_error *error)
{
    sg_board *board = run->state;
    uint64_t last = board->at.slices_done + board->at.slices_done / 4;
    /* A sink may hold what it is given until the step ends, so a step pushes one slice at most. */
    do {
        sg_status status = board->at.stage == SG_TRANSPOSING ? end_level(board, error)
                                                             : do_slice(board, run->sinks, error);
        SG_TRY(sg_team_agree(board->team, status, error));
        board->at.slices_done++;
    } while (board->at.stage < SG_PUSHING && board->at.slices_done <= last &&
             !sg_step_is_late_anywhere(run));
    bool finished = board->at.stage == SG_PUSHED;
    uint64_t pushed = finished ? board->vertices : board->at.panel * SG_PANEL;
    run->progress = board->at.stage < SG_PUSHING
                        ? (sg_progress){board->at.levels_done, 0, "levels", false}
                        : (sg_progress){2 * pushed, 2 * board->vertices, "rows", finished};
    return SG_OK;
}

/* An array with `bytes` for each panel, which the archive holds in the order of all the panels. */
static void serialize_panels(const sg_board *board, sg_archive *archive, const char *what,
                             uint64_t number, void *array, uint64_t bytes)
{
    char name[48];
    snprintf(name, sizeof name, "pursuit/%s/%u", what, (unsigned)number);
    for (uint64_t own = 0; own < board->own_panels; own++)
        sg_archive_range(archive, name, sg_board_panel(board, own) * bytes,
                         (char *)array + own * bytes, bytes);
}

static void serialize_search(const sg_board *board, sg_archive *archive, uint64_t player)
{
    const sg_mover *mover = &board->mover[player];
    serialize_panels(board, archive, "by-runner", player, board->by_mouse[player],
                     board->rows * sizeof(sg_line));
    serialize_panels(board, archive, "pending", player, mover->pending,
                     board->tiles * sizeof *mover->pending);
    serialize_panels(board, archive, "fresh", player, mover->fresh,
                     board->tiles * sizeof *mover->fresh);
    for (uint64_t own = 0; archive->restoring && own < board->own_panels; own++) {
        sg_board_note(board, (int)player, SG_HAS_PENDING, own);
        sg_board_note(board, (int)player, SG_HAS_FRESH, own);
    }
}

static void serialize_cat_mouse(void *state, sg_archive *archive)
{
    sg_board *board = state;
    if (!sg_archive_common(archive, "pursuit/at", &board->at, sizeof board->at) ||
        !SG_ARCHIVE_CALL(archive, sg_board_widen, board))
        return;
    uint64_t bytes = board->rows * sizeof(sg_line);
    for (uint64_t player = 0; player < 2; player++) {
        if (board->at.stage < SG_PUSHING)
            serialize_search(board, archive, player);
        for (uint64_t winner = 0; winner <= board->at.winner; winner++)
            serialize_panels(board, archive, "by-chaser", 2 * winner + player,
                             board->by_cat[winner][player], bytes);
        for (uint64_t digit = 0; digit < board->at.depth_digits; digit++)
            serialize_panels(board, archive, "depth", 2 * digit + player,
                             board->depth[digit][player], bytes);
    }
}

const sg_solver sg_cat_mouse_solver = {"pursuit", plan_cat_mouse, sg_board_open, step_cat_mouse,
                                       .serialize = serialize_cat_mouse};
