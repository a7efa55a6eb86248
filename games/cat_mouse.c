/* Cat & Mouse. */
#include "engine/solvers/graph/cat_mouse/cat_mouse.h"
#include "games/catalogue.h"
#include "games/shared/vertex_names.h"

#include <string.h>

/* The coordinates of a position. */
enum { TURN, MOUSE, CAT, COORDINATES };

static int mover(const sg_game *game, const int64_t *position)
{
    (void)game;
    return (int)position[TURN];
}

static bool exists(const sg_game *game, const int64_t *position)
{
    const sg_cat_mouse *rules = game->rules;
    return rules->cat_enters_hole || position[CAT] != rules->hole;
}

static void cat_mouse_options(const sg_game *game, const int64_t *from, sg_options *options)
{
    const sg_cat_mouse *rules = game->rules;
    bool home = from[MOUSE] == rules->hole, caught = from[MOUSE] == from[CAT];
    if (home || caught) {
        int winner = !caught ? SG_MOUSE : !home ? SG_CAT : rules->winner_on_hole;
        options->verdict = winner == from[TURN] ? SG_MOVER_WINS : SG_MOVER_LOSES;
        return;
    }

    const sg_graph *graph = rules->graph;
    int token = from[TURN] == SG_MOUSE ? MOUSE : CAT;
    bool stuck = true;
    for (uint64_t arc = graph->first[from[token]]; arc < graph->first[from[token] + 1]; arc++) {
        int64_t to[] = {!from[TURN], from[MOUSE], from[CAT]};
        to[token] = graph->to[arc];
        if (exists(game, to)) {
            sg_option(options, to);
            stuck = false;
        }
    }
    if (stuck && rules->stuck == SG_STUCK_PASSES)
        sg_option(options, (int64_t[]){!from[TURN], from[MOUSE], from[CAT]});
    if (stuck && rules->stuck == SG_STUCK_DRAWS)
        options->verdict = SG_DRAWN;
}

static sg_status lay_out(const sg_game *game, const sg_bounds *bounds, sg_arena *arena,
                         sg_space *space, sg_error *error)
{
    (void)arena;
    if (bounds->count > 0)
        return sg_fail(error, SG_BAD_INPUT, "cat-mouse is solved on the whole graph; drop --to");
    const sg_cat_mouse *rules = game->rules;
    uint64_t n = rules->graph->vertices;
    SG_TRY(sg_space_box(space, COORDINATES, (uint64_t[]){2, n, n}, error));
    space->holes = rules->cat_enters_hole ? 0 : 2 * n;
    return SG_OK;
}

static sg_status parse(const sg_game *game, const char *text, sg_buffer *parts, sg_error *error)
{
    size_t mouse_length = sg_vertex_text_length(text);
    const char *cat = text + mouse_length + (text[mouse_length] == ',');
    size_t cat_length = sg_vertex_text_length(cat);
    const char *turn = cat[cat_length] ? cat + cat_length + 1 : "mouse";
    turn += strspn(turn, " \t");
    if (mouse_length == 0 || cat_length == 0 ||
        (strcmp(turn, "mouse") != 0 && strcmp(turn, "cat") != 0))
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.60s': a position is MOUSE,CAT, or MOUSE,CAT,cat with the cat to move",
                       text);
    uint32_t vertex[2];
    SG_TRY(sg_vertex_parse(game->graph, text, mouse_length, &vertex[0], error));
    SG_TRY(sg_vertex_parse(game->graph, cat, cat_length, &vertex[1], error));
    int64_t position[] = {strcmp(turn, "cat") == 0, vertex[0], vertex[1]};
    if (!exists(game, position))
        return sg_fail(error, SG_BAD_INPUT,
                       "'%.60s': the cat cannot be on the hole without cat-enters-hole=yes", text);
    return sg_buffer_put(parts, position, sizeof position, error);
}

static void print(const sg_game *game, const int64_t *position, sg_buffer *text)
{
    sg_vertex_print(game->graph, (uint32_t)position[MOUSE], text);
    sg_buffer_print(text, ",");
    sg_vertex_print(game->graph, (uint32_t)position[CAT], text);
    sg_buffer_print(text, "%s", position[TURN] == SG_CAT ? ",cat" : "");
}

static bool answer_small(const sg_game *game, uint32_t vertices, const uint64_t *neighbours,
                         sg_answer *answer)
{
    return sg_small_cat_mouse(game->rules, vertices, neighbours,
                              (uint32_t)game->domain.start[MOUSE],
                              (uint32_t)game->domain.start[CAT], answer);
}

/* `vertex` comes in as the default. */
static sg_status take_vertex(const sg_opening *opening, const char *key, uint32_t *vertex)
{
    const sg_graph *graph = opening->input->graph;
    const char *text = sg_spec_take(opening->spec, key);
    if (sg_graph_is_outline(graph))
        return SG_OK;
    if (text)
        SG_TRY(sg_prefixed(sg_vertex_parse(graph, text, strlen(text), vertex, opening->error),
                           opening->error, "cat-mouse: %s: ", key));
    if (*vertex >= graph->vertices)
        return sg_fail(opening->error, SG_BAD_INPUT,
                       "cat-mouse starts on the first 3 vertices, but the graph has %u; "
                       "use a larger graph or give %s=V",
                       graph->vertices, key);
    sg_spec_write(opening->spec, "%s=", key);
    sg_vertex_print(graph, *vertex, opening->spec->canonical);
    return SG_OK;
}

static sg_status open_cat_mouse(const sg_opening *opening, sg_game *game)
{
    static const sg_players players = {mover, .names = {"mouse", "cat"}};
    sg_spec *spec = opening->spec;
    sg_error *error = opening->error;
    uint32_t hole = 0, mouse = 1, cat = 2;
    int stuck, enters, winner_on_hole;
    SG_TRY(take_vertex(opening, "hole", &hole));
    SG_TRY(take_vertex(opening, "mouse", &mouse));
    SG_TRY(take_vertex(opening, "cat", &cat));
    SG_TRY(sg_spec_choice(spec, "stuck", "loses|passes|draws", &stuck, error));
    SG_TRY(sg_spec_choice(spec, "cat-enters-hole", "no|yes", &enters, error));
    SG_TRY(sg_spec_choice(spec, "meeting-on-hole", "mouse|cat", &winner_on_hole, error));
    if (cat == hole && !enters)
        return sg_fail(error, SG_BAD_INPUT,
                       "cat-mouse: the cat would start on the hole, '%.60s'; "
                       "give another cat=V, or cat-enters-hole=yes",
                       opening->input->graph->labels[hole]);

    sg_cat_mouse *rules;
    int64_t *start;
    SG_NEW(opening->arena, rules, 1, error);
    SG_NEW(opening->arena, start, COORDINATES, error);
    *rules =
        (sg_cat_mouse){opening->input->graph, hole, (sg_stuck_rule)stuck, enters, winner_on_hole};
    memcpy(start, (int64_t[]){SG_MOUSE, mouse, cat}, COORDINATES * sizeof *start);
    *game = (sg_game){
        .rules = rules,
        .dimensions = COORDINATES,
        .options = cat_mouse_options,
        .domain = {SG_ON_GRAPH, .lay_out = lay_out, .exists = exists, .start = start},
        .play = {&sg_draw_values, .players = &players},
        .notation = {.parse = parse, .print = print},
        .fast = {.answer_small = answer_small, .methods = {{&sg_cat_mouse_solver, rules}}}};
    return SG_OK;
}

const sg_family sg_cat_mouse_families[] = {
    {
        .name = "cat-mouse",
        .title = "Cat and Mouse[, hole at $hole]",
        .synopsis = "cat-mouse[:hole=V,mouse=V,cat=V,stuck=loses|passes|draws,"
                    "cat-enters-hole=no|yes,meeting-on-hole=mouse|cat]",
        .summary = "a mouse runs for its hole on a graph, and a cat chases it",
        .rules = "The mouse and the cat take turns to follow one edge, the mouse first. The mouse "
                 "wins on reaching the hole, the cat when both are on one vertex, and endless play "
                 "is a draw. hole, mouse and cat name vertices, by default the first three. stuck "
                 "is the fate of a player with no move. If the cat may enter the hole, "
                 "meeting-on-hole names the winner when both are there.",
        .position = "MOUSE,CAT with the mouse to move, or MOUSE,CAT,cat",
        .example = "solve cat-mouse --graph grid:20x20",
        .source = "LeetCode problem 913",
        .graph = SG_GRAPH_WITHOUT_LOOPS,
        .open = open_cat_mouse,
        .bits_per_pair = 6,
    },
    {0},
};
