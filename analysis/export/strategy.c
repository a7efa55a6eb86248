#include "analysis/export/strategy.h"

#include "analysis/export/escape.h"
#include "analysis/pursuit.h"
#include "analysis/query/moves.h"
#include "engine/base/intern_table.h"
#include "engine/base/quota.h"
#include "engine/graph/graph.h"

#include <inttypes.h>

enum { MOST_POSITIONS = 100000 };

typedef struct {
    const sg_value_source *source;
    const sg_game *game;
    sg_move_list *moves;
    sg_intern_table nodes; /* a position, and then whether the strategist is to move */
    sg_buffer text, label;
    bool has_end; /* a move ends the game and leaves no position */
} walk;

sg_status sg_strategy_check(const sg_game *game, sg_error *error)
{
    const sg_value_kind *kind = sg_values_of(game);
    if (game->splits || !(kind->is_grundy || kind->loops))
        return sg_fail(
            error, SG_BAD_INPUT,
            "no strategy is exported for a game %s; 'sprague query' gives the best moves",
            game->splits ? "that splits into sums" : "with blocking, scores or partizan moves");
    return SG_OK;
}

static sg_status enter(walk *w, const int64_t *position, bool is_ours, uint64_t *node,
                       sg_error *error)
{
    int64_t tuple[SG_MAX_COORDINATES + 1];
    sg_position_copy(tuple, position, w->game->dimensions, false);
    tuple[w->game->dimensions] = is_ours;
    SG_TRY(sg_intern_table_enter(&w->nodes, tuple, node, error));
    if (w->nodes.count > MOST_POSITIONS)
        return sg_fail(error, SG_BAD_INPUT,
                       "the strategy has over %d positions; give a later one with --start",
                       MOST_POSITIONS);
    return SG_OK;
}

static void write_label(walk *w, const int64_t *position)
{
    const sg_game *game = w->game;
    uint32_t pieces[SG_MOST_PIECES];
    int count =
        sg_is_pursuit(game, w->source->space) ? sg_pursuit_pieces(game, position, pieces) : 0;
    w->label.size = 0;
    if (count == 0)
        sg_game_print(game, position, &w->label);
    for (int i = 0; i < count; i++) {
        if (i == 0 || i == count - 1)
            sg_buffer_print(&w->label, "%s%s: ", i > 0 ? "\n" : "",
                            game->play.players->names[i > 0]);
        sg_buffer_print(&w->label, "%s%s", game->graph->labels[pieces[i]],
                        i < count - 2 ? ", " : "");
    }
    sg_escape_dot(w->label.size > 0 ? sg_buffer_text(&w->label) : "", &w->text);
}

/* Among the moves that were found, one that wins or else keeps the draw. */
static const sg_listed_move *choose(const walk *w, const int64_t *from, sg_entry entry)
{
    if (sg_value_source_has_depths(w->source))
        return sg_optimal_move(w->moves, from, entry);
    for (uint64_t i = 0; i < w->moves->count; i++)
        if (w->moves->move[i].entry.value == sg_winning_option(w->game, from))
            return &w->moves->move[i];
    return NULL;
}

static sg_status write_node(walk *w, uint64_t node, sg_error *error)
{
    const sg_game *game = w->game;
    int64_t at[SG_MAX_COORDINATES + 1];
    sg_entry entry;
    sg_position_copy(at, sg_intern_table_at(&w->nodes, node), game->dimensions + 1, false);
    bool is_ours = at[game->dimensions];
    SG_TRY(sg_value_source_sum(w->source, at, 1, &entry, error));
    SG_TRY(sg_find_moves(w->moves, at, SG_ANY_VALUE, 0, error));
    uint64_t count = w->moves->count;
    sg_buffer_print(&w->text, "  %" PRIu64 " [label=\"", node);
    write_label(w, at);
    sg_buffer_print(&w->text, "\"%s%s];\n", is_ours ? ", style=\"rounded,filled\"" : "",
                    count == 0 ? ", peripheries=2" : "");
    const sg_listed_move *move = is_ours ? choose(w, at, entry) : w->moves->move;
    if (count > 0 && !move)
        return sg_fail(error, SG_DAMAGED, "the table contradicts itself; try 'sprague verify'");
    for (uint64_t i = 0, next; i < (is_ours ? count > 0 : count); i++) {
        const char *style = is_ours ? " [penwidth=2]" : "";
        if (move[i].count == 0) {
            sg_buffer_print(&w->text, "  %" PRIu64 " -> end%s;\n", node, style);
            w->has_end = true;
            continue;
        }
        bool moves_again =
            game->play.players && sg_game_mover(game, move[i].to) == sg_game_mover(game, at);
        SG_TRY(enter(w, move[i].to, is_ours == moves_again, &next, error));
        sg_buffer_print(&w->text, "  %" PRIu64 " -> %" PRIu64 "%s;\n", node, next, style);
    }
    return sg_buffer_status(&w->text, error);
}

/* The winning placement with every reply, or every placement with a reply that escapes. */
static sg_status write_choices(walk *w, const int64_t *best, bool first_wins, sg_error *error)
{
    const uint64_t *extent = w->source->space->shape.extent;
    sg_buffer_print(&w->text, "  start [shape=plaintext];\n");
    for (int64_t choice = 0; choice < (int64_t)extent[first_wins ? 2 : 1]; choice++) {
        int64_t at[SG_MAX_COORDINATES] = {0, first_wins ? best[1] : choice,
                                          first_wins ? choice : 0};
        for (sg_entry entry; !first_wins; at[2]++) {
            SG_TRY(sg_value_source_sum(w->source, at, 1, &entry, error));
            if (entry.value != SG_FIRST_WINS)
                break;
        }
        uint64_t node;
        SG_TRY(enter(w, at, first_wins, &node, error));
        sg_buffer_print(&w->text, "  start -> %" PRIu64 " [style=dashed];\n", node);
    }
    return SG_OK;
}

static sg_status begin(walk *w, const sg_strategy *strategy, sg_error *error)
{
    const sg_game *game = w->game;
    const sg_players *players = game->play.players;
    sg_entry entry;
    SG_TRY(sg_value_source_sum(w->source, strategy->start, 1, &entry, error));
    int mover = sg_game_mover(game, strategy->start);
    bool is_draw = sg_is_draw(game, entry.value) && !(players && players->second_wins_draws);
    bool is_ours = !sg_values_of(game)->format->is_p(game, strategy->start, entry.value);
    sg_buffer_print(&w->text, "digraph strategy {\n  label=\"");
    sg_escape_dot(strategy->title, &w->text);
    sg_buffer_print(&w->text,
                    "\\na %s strategy for the %s, to move at the shaded positions\";\n"
                    "  labelloc=t;\n  rankdir=LR;\n  node [shape=box, fillcolor=\"#cce3f0\"];\n",
                    is_draw ? "drawing" : "winning",
                    players   ? players->names[is_ours ? mover : !mover]
                    : is_ours ? "first player"
                              : "second player");
    return strategy->is_chosen ? write_choices(w, strategy->start, is_ours, error)
                               : enter(w, strategy->start, is_ours, &(uint64_t){0}, error);
}

sg_status sg_strategy_write(const sg_strategy *strategy, FILE *stream, uint64_t *count,
                            sg_arena *arena, sg_error *error)
{
    walk *w;
    SG_NEW(arena, w, 1, error);
    *w = (walk){strategy->source, .game = strategy->source->game};
    SG_TRY(sg_buffers_own(arena, error, &w->text, &w->label));
    SG_TRY(sg_intern_table_open(&w->nodes, (uint64_t)w->game->dimensions + 1, arena, error));
    SG_TRY(sg_move_list_open(w->source, arena, &w->moves, error));
    SG_TRY(begin(w, strategy, error));
    for (*count = 0; *count < w->nodes.count; ++*count) {
        SG_TRY(sg_still_wanted(error));
        SG_TRY(write_node(w, *count, error));
    }
    sg_buffer_print(&w->text, "%s}\n", w->has_end ? "  end [peripheries=2];\n" : "");
    SG_TRY(sg_buffer_status(w->label.failed ? &w->label : &w->text, error));
    fwrite(w->text.data, 1, w->text.size, stream);
    return SG_OK;
}
