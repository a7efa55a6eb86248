#include "analysis/plot/play.h"

#include "analysis/json.h"
#include "analysis/plot/embedding.h"
#include "analysis/query/moves.h"
#include "engine/base/intern_table.h"
#include "engine/game/spec.h"
#include "games/shared/vertex_names.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_DRAWN_PLIES = 20 };

/* A position lists the first player's pieces in order, and not each where it was. They are told
 * apart by a matching of the old vertices with the new ones, each the same or a neighbour. */
typedef struct {
    const sg_graph *graph;
    const uint32_t *before, *after;
    int count, came_from[SG_MOST_PIECES];
    bool is_tried[SG_MOST_PIECES];
} matching;

static bool is_within_a_move(const sg_graph *graph, uint32_t from, uint32_t to)
{
    for (uint64_t arc = graph->first[from]; arc < graph->first[from + 1]; arc++)
        if (graph->to[arc] == to)
            return true;
    return from == to;
}

/* NOLINTNEXTLINE(misc-no-recursion): an augmenting path, of at most all the pieces */
static bool match(matching *m, int piece)
{
    for (int i = 0; i < m->count; i++) {
        if (m->is_tried[i] || !is_within_a_move(m->graph, m->before[piece], m->after[i]))
            continue;
        m->is_tried[i] = true;
        if (m->came_from[i] < 0 || match(m, m->came_from[i])) {
            m->came_from[i] = piece;
            return true;
        }
    }
    return false;
}

static void keep_identities(const sg_play *play, uint32_t *vertices)
{
    uint32_t after[SG_MOST_PIECES];
    matching m = {play->graph, vertices - play->pieces, after, .count = play->pieces - 1};
    bool stays[SG_MOST_PIECES] = {0};
    memcpy(after, vertices, (size_t)m.count * sizeof *after);
    for (int i = 0; i < m.count; i++) {
        m.came_from[i] = -1;
        for (int piece = 0; piece < m.count && m.came_from[i] < 0; piece++)
            if (!stays[piece] && m.before[piece] == after[i])
                stays[piece] = true, m.came_from[i] = piece;
    }
    for (int piece = 0; piece < m.count; piece++) {
        memset(m.is_tried, 0, sizeof m.is_tried);
        if (!stays[piece] && !match(&m, piece))
            return;
    }
    for (int i = 0; i < m.count; i++)
        vertices[m.came_from[i]] = after[i];
}

/* How far the first player's pieces are from the second's, in the drawing. */
static double separation(const sg_play *play, const sg_game *game, const int64_t *position)
{
    uint32_t vertices[SG_MOST_PIECES];
    int last = sg_pursuit_pieces(game, position, vertices) - 1;
    const double *second = play->at[vertices[last]];
    double sum = 0;
    for (int i = 0; i < last; i++)
        sum += hypot(play->at[vertices[i]][0] - second[0], play->at[vertices[i]][1] - second[1]);
    return sum;
}

/* Every move that keeps a draw is optimal. To make the line a chase, the pursuer takes the one that
 * comes nearest, and the other player the one that gets farthest. */
static const sg_listed_move *drawing_move(const sg_play *play, const sg_move_list *moves,
                                          const int64_t *from)
{
    const sg_game *game = moves->source->game;
    int pursuer = game->play.players->second_wins_draws ? 0 : 1;
    double sign = sg_game_mover(game, from) == pursuer ? 1 : -1, least = INFINITY;
    const sg_listed_move *best = NULL;
    for (const sg_listed_move *move = moves->move; move < moves->move + moves->count; move++)
        if (move->entry.value == SG_DRAW && sign * separation(play, game, move->to) < least)
            least = sign * separation(play, game, move->to), best = move;
    return best;
}

static sg_status add_position(sg_play *play, const sg_game *game, const int64_t *position,
                              sg_buffer *vertices, json_t *line, sg_error *error)
{
    uint32_t pieces[SG_MOST_PIECES];
    play->pieces = sg_pursuit_pieces(game, position, pieces);
    SG_TRY(sg_buffer_put(vertices, pieces, (uint64_t)play->pieces * sizeof *pieces, error));
    play->vertices = vertices->data;
    if (play->plies > 0)
        keep_identities(play, play->vertices + play->plies * (uint64_t)play->pieces);
    json_array_append_new(line, sg_json_position(game, position));
    return SG_OK;
}

/* To the end of the game, or in a draw to the first repetition. */
static sg_status follow_line(sg_play *play, sg_move_list *moves, const int64_t *at, sg_entry entry,
                             json_t *line, sg_arena *arena, sg_error *error)
{
    const sg_game *game = moves->source->game;
    sg_buffer *vertices;
    sg_intern_table *met;
    SG_TRY(sg_buffers_new(&vertices, 1, arena, error));
    SG_NEW(arena, met, 1, error);
    SG_TRY(sg_intern_table_open(met, (uint64_t)game->dimensions, arena, error));
    for (uint64_t number;; play->plies++) {
        SG_TRY(sg_intern_table_enter(met, at, &number, error));
        at = sg_intern_table_at(met, number);
        SG_TRY(add_position(play, game, at, vertices, line, error));
        SG_TRY(sg_find_moves(moves, at, SG_ANY_VALUE, 0, error));
        play->is_finished = moves->count == 0;
        play->ending = play->is_finished      ? "the end"
                       : number < play->plies ? "a repetition"
                                              : "and so on";
        bool is_drawn = entry.value == SG_DRAW;
        if (play->is_finished ||
            (is_drawn && (number < play->plies || play->plies == MOST_DRAWN_PLIES)))
            return SG_OK;
        const sg_listed_move *move =
            is_drawn ? drawing_move(play, moves, at) : sg_optimal_move(moves, at, entry);
        if (!move)
            return sg_fail(error, SG_DAMAGED, "the table contradicts itself; try 'sprague verify'");
        at = move->to;
        entry = move->entry;
    }
}

static sg_status find_hole(sg_play *play, const sg_game *game, sg_arena *arena, sg_error *error)
{
    sg_spec spec;
    SG_TRY(sg_spec_parse(game->canonical, arena, &spec, error));
    const char *hole = sg_spec_take(&spec, "hole");
    play->hole = game->graph->vertices;
    return hole ? sg_vertex_parse(game->graph, hole, strlen(hole), &play->hole, error) : SG_OK;
}

static void describe(sg_figure *figure, const sg_play *play, const char *winner)
{
    const char *ending = winner[strlen(winner) - 1] == 's' ? "" : "s";
    if (strcmp(winner, "draw") == 0)
        snprintf(figure->note, SG_LABEL_BYTES, "optimal play: a draw");
    else if (!play->is_finished)
        snprintf(figure->note, SG_LABEL_BYTES, "optimal play: the %s escape%s", winner, ending);
    else
        snprintf(figure->note, SG_LABEL_BYTES, "optimal play: the %s win%s at move %" PRIu64,
                 winner, ending, play->plies);
    for (int i = 0; i < 2; i++)
        figure->axis[i] = (sg_axis){.last = play->graph->vertices - 1, .step = 1};
    figure->play = play;
}

sg_status sg_plot_play(sg_figure *figure, const sg_value_source *source, const int64_t *start,
                       json_t *result, sg_arena *arena, sg_error *error)
{
    const sg_game *game = source->game;
    sg_play *play;
    sg_move_list *moves;
    sg_entry entry;
    SG_NEW(arena, play, 1, error);
    *play = (sg_play){game->graph, .names = game->play.players->names,
                      .first_mover = sg_game_mover(game, start)};
    SG_NEW(arena, play->at, game->graph->vertices, error);
    SG_TRY(sg_graph_embed(game->graph, play->at, error));
    SG_TRY(find_hole(play, game, arena, error));
    SG_TRY(sg_value_source_sum(source, start, 1, &entry, error));
    SG_TRY(sg_move_list_open(source, arena, &moves, error));
    json_object_set_new(result, "outcome", json_string(sg_outcome_name(game, entry.value)));
    json_object_set_new(result, "line", json_array());
    SG_TRY(follow_line(play, moves, start, entry, json_object_get(result, "line"), arena, error));
    describe(figure, play, sg_outcome_name(game, entry.value));
    return SG_OK;
}
