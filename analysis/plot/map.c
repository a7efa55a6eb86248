#include "analysis/plot/kinds.h"

#include "analysis/pursuit.h"
#include "engine/game/values/values.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    sg_plot *plot;
    int column;
    bool is_pursuit;  /* a position is a turn and two vertices */
    int across, up;   /* the coordinates drawn */
    int shaded;       /* the first other one that varies, or -1 */
    uint64_t p_value; /* what the column holds at a P-position */
} map;

static sg_status find_column(map *m, sg_error *error)
{
    const sg_layout *layout = m->plot->reader->layout;
    sg_plot_kind kind = m->plot->kind;
    sg_role role = layout->column[0].role;
    bool is_signed = sg_column_zero(layout->column) > 0;
    m->column = kind == SG_PLOT_DEPTH ? sg_layout_find(layout, SG_DEPTH) : 0;
    m->p_value = role == SG_P_POSITIONS;
    if (m->column < 0)
        return sg_fail(error, SG_BAD_INPUT, "the file has no depths; solve with --depth");
    if ((kind == SG_PLOT_SCORE) != is_signed)
        return sg_fail(error, SG_BAD_INPUT, "the file has %s scores; drop --kind",
                       is_signed ? "only" : "no");
    if (kind == SG_PLOT_GRUNDY && role != SG_GRUNDY)
        return sg_fail(error, SG_BAD_INPUT, "the file has outcomes only; drop --kind");
    if (kind == SG_PLOT_P_POSITIONS && role == SG_OUTCOME)
        return sg_fail(error, SG_BAD_INPUT, "a game with draws needs --kind outcome");
    if (kind == SG_PLOT_OUTCOME && !layout->column[0].codes[0])
        return sg_fail(error, SG_BAD_INPUT, "a game without draws needs --kind p-positions");
    return SG_OK;
}

/* One interval is for every heap. Unless the range says otherwise, the first player is to move and
 * a pass is available. */
static sg_status complete_range(const map *m, sg_error *error)
{
    sg_range *range = &m->plot->range;
    const sg_space *space = m->plot->space;
    int last = space->dimensions - 1;
    if (range->count > space->dimensions)
        return sg_fail(error, SG_BAD_INPUT, "--range has %d intervals for %d coordinates",
                       range->count, space->dimensions);
    for (int i = 1; range->count == 1 && i < (m->is_pursuit ? 2 : space->heaps); i++) {
        range->first[i] = range->first[0];
        range->last[i] = range->last[0];
    }
    if (m->is_pursuit && range->count > last && range->first[0] != range->last[0])
        return sg_fail(error, SG_BAD_INPUT, "the first of three intervals is the turn: 0 or 1");
    if (m->is_pursuit && range->count <= last) {
        memmove(range->first + 1, range->first, 2 * sizeof *range->first);
        memmove(range->last + 1, range->last, 2 * sizeof *range->last);
        range->first[0] = range->last[0] = 0;
    }
    if (sg_game_has_pass(m->plot->game) && range->count <= last)
        range->first[last] = range->last[last] = 1;
    for (int i = 0; space->is_box && i <= last; i++)
        SG_TRY(sg_range_clip(range, i, 0, (int64_t)space->shape.extent[i] - 1, error));
    return SG_OK;
}

static sg_status choose_coordinates(map *m, sg_error *error)
{
    const sg_range *range = &m->plot->range;
    int varying[SG_MAX_AXES], count = 0;
    for (int i = 0; i < m->plot->space->dimensions; i++)
        if (range->first[i] < range->last[i])
            varying[count++] = i;
    if (count < 2)
        return sg_fail(error, SG_BAD_INPUT,
                       "a map needs two coordinates that vary; widen --range, or draw a sequence "
                       "with --select");
    if (count > 2 && m->plot->kind != SG_PLOT_P_POSITIONS)
        return sg_fail(error, SG_BAD_INPUT,
                       "%d coordinates vary; fix all but two, as in --range %.*s..,..", count,
                       2 * (varying[count - 1] - 1), "1,1,1,1,1,1,1,1,1,1,1,1,1,1,");
    m->across = varying[count - 2];
    m->up = varying[count - 1];
    m->shaded = count > 2 ? varying[0] : -1;
    return SG_OK;
}

/* Several cops share a coordinate, which then numbers their placements. */
static bool is_vertex(const map *m, int i)
{
    return m->is_pursuit && m->plot->space->shape.extent[i] == m->plot->game->graph->vertices;
}

static void name_coordinate(const map *m, int i, char *name)
{
    const sg_space *space = m->plot->space;
    if (m->is_pursuit)
        snprintf(name, SG_LABEL_BYTES,
                 is_vertex(m, i) ? "vertex of the %s" : "placement of the %s (index)",
                 m->plot->game->play.players->names[i == 2]);
    else if (i >= space->heaps)
        snprintf(name, SG_LABEL_BYTES, "%s", sg_game_has_pass(m->plot->game) ? "pass" : "turn");
    else if (space->heaps <= 3)
        snprintf(name, SG_LABEL_BYTES, "%c", "xyz"[i]);
    else
        snprintf(name, SG_LABEL_BYTES, "h%d", i + 1);
}

/* Says what the coordinates that are not drawn are held to. */
static void write_note(const map *m)
{
    const sg_range *range = &m->plot->range;
    SG_SCOPED_BUFFER note = {0};
    if (m->is_pursuit)
        sg_buffer_print(&note, ", %s to move, on a graph of %" PRIu32 " vertices",
                        m->plot->game->play.players->names[range->first[0]],
                        m->plot->game->graph->vertices);
    else if (m->plot->kind == SG_PLOT_P_POSITIONS)
        sg_buffer_print(&note, ", P-positions");
    if (m->plot->space->is_sorted && m->plot->space->heaps > 2)
        sg_buffer_print(&note, ", heaps ascending");
    for (int i = m->is_pursuit; i < m->plot->space->dimensions; i++) {
        char name[SG_LABEL_BYTES];
        if (i == m->across || i == m->up || (range->first[i] == 0 && range->last[i] == INT64_MAX))
            continue;
        name_coordinate(m, i, name);
        sg_buffer_print(&note, ", %s = %" PRId64, name, range->first[i]);
        if (range->first[i] < range->last[i])
            sg_buffer_print(&note, "..%.0" PRId64, range->last[i] < INT64_MAX ? range->last[i] : 0);
    }
    if (note.size > 0)
        snprintf(m->plot->figure.note, SG_LABEL_BYTES, "%s", sg_buffer_text(&note) + 2);
}

static void describe(const map *m)
{
    sg_plot *plot = m->plot;
    sg_figure *figure = &plot->figure;
    figure->is_map = true;
    figure->points = "positions";
    for (int i = 0; i < 2; i++) {
        int coordinate = i ? m->up : m->across;
        figure->axis[i] =
            (sg_axis){.first = plot->range.first[coordinate],
                      .last = plot->range.last[coordinate],
                      .names = is_vertex(m, coordinate) ? plot->game->graph->labels : NULL};
        name_coordinate(m, coordinate, figure->axis[i].label);
    }
    write_note(m);
    const sg_column *values = &plot->reader->layout->column[m->column];
    figure->zero = sg_column_zero(values);
    figure->style = SG_SHADES;
    figure->blank = "no position";
    if (plot->kind == SG_PLOT_OUTCOME) {
        figure->style = SG_MIXTURE;
        for (int i = 0; i < (values->role == SG_OUTCOME ? SG_NO_POSITION : SG_MAX_OUTCOMES); i++)
            figure->classes[i] = values->codes[i];
    } else if (plot->kind == SG_PLOT_P_POSITIONS && m->shaded < 0) {
        figure->style = SG_DOTS;
        figure->blank = NULL;
    } else if (plot->kind == SG_PLOT_P_POSITIONS) {
        char name[SG_LABEL_BYTES];
        name_coordinate(m, m->shaded, name);
        snprintf(figure->scale, SG_LABEL_BYTES, "largest %.40s", name);
        figure->blank = "no P-position";
    } else {
        snprintf(figure->scale, SG_LABEL_BYTES, "%s",
                 values->role == SG_GRUNDY ? "Grundy value" : values->name);
        if (sg_values_of(plot->game)->loops)
            figure->blank = "draw or no position";
    }
}

static bool is_in_range(const sg_range *range, const int64_t *position, int coordinates)
{
    for (int i = 0; i < coordinates; i++)
        if (position[i] < range->first[i] || position[i] > range->last[i])
            return false;
    return true;
}

static void add_position(const map *m, const int64_t *position, uint64_t value)
{
    if (!is_in_range(&m->plot->range, position, m->plot->space->dimensions))
        return;
    if (m->plot->kind == SG_PLOT_P_POSITIONS)
        value = m->shaded < 0 ? 0 : (uint64_t)position[m->shaded];
    const sg_players *players = m->plot->game->play.players;
    if (m->plot->kind == SG_PLOT_OUTCOME && players && players->second_wins_draws &&
        value == SG_DRAW)
        value = SG_SECOND_WINS; /* the same name, so the same colour */
    sg_figure_add(&m->plot->figure, position[m->across], position[m->up], value);
}

static sg_status add_run(void *context, const int64_t *cell, const uint64_t *values, uint64_t count,
                         sg_error *error)
{
    (void)error;
    const map *m = context;
    const sg_space *space = m->plot->space;
    int last = space->shape.axes - 1;
    int64_t position[SG_MAX_COORDINATES];
    memcpy(position, cell, (size_t)space->shape.axes * sizeof *cell);
    if (space->is_box && !is_in_range(&m->plot->range, position, last))
        return SG_OK;
    /* Until there are bins the axes are being measured, by every position. */
    bool wants_all = m->plot->kind != SG_PLOT_P_POSITIONS || !m->plot->figure.bins;
    for (uint64_t i = 0; i < count; i++) {
        if (!wants_all && values[i] != m->p_value)
            continue;
        position[last] = cell[last] + (int64_t)i;
        if (!space->is_box)
            space->unrank(space, (uint64_t)position[0], position);
        add_position(m, position, values[i]);
        if (space->is_sorted && space->heaps == 2 && position[0] != position[1])
            add_position(m,
                         (int64_t[SG_MAX_AXES]){position[1], position[0],
                                                space->dimensions > 2 ? position[2] : 0},
                         values[i]);
    }
    return SG_OK;
}

static sg_status add_block(void *state, const sg_block *block, int thread, sg_error *error)
{
    (void)thread;
    const map *m = state;
    return block->column == m->column ? sg_block_sparse_runs(block, add_run, state, error) : SG_OK;
}

static sg_status add_table(void *context, sg_error *error)
{
    const sg_reader *reader = ((const map *)context)->plot->reader;
    return reader->replay(reader->state, &(sg_sink){.accept = add_block, .state = context}, error);
}

sg_status sg_plot_map(sg_plot *plot, sg_error *error)
{
    const sg_space *space = plot->space;
    map m = {.plot = plot, .is_pursuit = sg_is_pursuit(plot->game, space)};
    if (sg_game_is_on_one_heap(plot->game, space))
        return sg_fail(error, SG_BAD_INPUT, "one heap makes a sequence, not a map; drop --kind");
    if (!m.is_pursuit && (plot->game->domain.kind == SG_ON_GRAPH || space->heaps < 2 ||
                          space->dimensions > SG_MAX_AXES))
        return sg_fail(error, SG_BAD_INPUT,
                       "only games of up to %d heaps, or of two tokens on a graph, have a picture; "
                       "list this table with 'sprague export --format csv'",
                       SG_MAX_AXES);
    SG_TRY(find_column(&m, error));
    SG_TRY(complete_range(&m, error));
    SG_TRY(choose_coordinates(&m, error));
    describe(&m);
    if (!space->is_box)
        SG_TRY(sg_figure_fit(&plot->figure, add_table, &m, plot->team, error));
    return sg_figure_fill(&plot->figure, add_table, &m, plot->team, plot->arena, error);
}
