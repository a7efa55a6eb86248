#include "analysis/plot/embedding.h"
#include "analysis/plot/kinds.h"
#include "analysis/plot/picture.h"
#include "analysis/plot/play.h"
#include "engine/store/file_table.h"
#include "games/title.h"
#include "jobs/api/input/sequence.h"
#include "jobs/api/input/stored.h"
#include "jobs/api/output/document.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* A longer sequence of one heap is streamed, and has only the period that its file states. */
enum { MOST_TERMS_HELD = 1 << 24 };

/* A larger pursuit is drawn on its graph only on request. */
enum { MOST_VERTICES_UNASKED = 100, MOST_POSITIONS_UNASKED = 1 << 25 };

enum { LONGEST_TEXT = 1000 };

static const char *const kinds[] = {
    [SG_PLOT_SEQUENCE] = "sequence", [SG_PLOT_GRUNDY] = "grundy",
    [SG_PLOT_SCORE] = "score",       [SG_PLOT_P_POSITIONS] = "p-positions",
    [SG_PLOT_OUTCOME] = "outcome",   [SG_PLOT_DEPTH] = "depth",
    [SG_PLOT_PLAY] = "play",         [SG_PLOT_SWEEP] = "sweep",
    [SG_PLOT_HEAT_MAP] = "heat-map"};

static sg_status choose_format(const char *path, sg_picture_format *format, sg_error *error)
{
    static const char *const endings[] = {[SG_PNG] = ".png", [SG_SVG] = ".svg", [SG_PDF] = ".pdf"};
    const char *ending = path ? strrchr(path, '.') : NULL;
    for (*format = SG_PNG; ending && *format <= SG_PDF; ++*format)
        if (strcasecmp(ending, endings[*format]) == 0)
            return SG_OK;
    return sg_fail(error, SG_BAD_INPUT, "name the picture with -o FILE.png, FILE.svg or FILE.pdf");
}

static sg_status parse_kind(const char *name, sg_plot_kind *kind, sg_error *error)
{
    for (*kind = SG_PLOT_SEQUENCE; *kind < SG_COUNT_OF(kinds); ++*kind)
        if (!name || strcmp(name, kinds[*kind]) == 0)
            return SG_OK;
    return sg_fail(
        error, SG_BAD_INPUT,
        "--kind takes sequence, grundy, score, p-positions, outcome, depth, play, sweep or "
        "heat-map, not '%.60s'",
        name);
}

/* The row that a file from `period --row` is about, unless --select asks for more; or -1. */
static int64_t stated_row(const sg_call *call, const sg_subject *subject)
{
    json_t *row = sg_result_stated(subject->file, "row");
    return json_is_integer(row) && !sg_call_text(call, "select") ? json_integer_value(row) : -1;
}

/* Two variables make a map, and so do more if --range has an interval for each. One or two
 * intervals bound the axes of dots, unless a map is asked for. */
static sg_plot_kind kind_for_sweep(const sg_layout *layout, const sg_range *range)
{
    int variables = 0, integers = 0;
    for (const sg_column *c = layout->column; c < layout->column + layout->columns; c++)
        if (strstr(c->name, "/variables/"))
            variables++, integers += c->shape.axes == 1;
    bool is_map = variables >= 2 && range->count == (variables == 2 ? 0 : variables);
    return is_map && integers == variables ? SG_PLOT_HEAT_MAP : SG_PLOT_SWEEP;
}

/* Enough cops win from everywhere, which makes a map of their outcomes blank. */
static sg_plot_kind kind_for_pursuit(const sg_call *call, const sg_subject *subject)
{
    uint32_t most = sg_game_placement(subject->game) ? SG_MOST_EMBEDDED : MOST_VERTICES_UNASKED;
    bool is_small =
        subject->game->graph->vertices <= most && subject->space.count <= MOST_POSITIONS_UNASKED;
    if (sg_call_text(call, "start") ||
        (is_small && !sg_call_text(call, "range") && !sg_call_text(call, "pixels")))
        return SG_PLOT_PLAY;
    bool has_depths = sg_layout_find(subject->reader->layout, SG_DEPTH) >= 0;
    return has_depths && sg_game_placement(subject->game) ? SG_PLOT_DEPTH : SG_PLOT_OUTCOME;
}

static sg_plot_kind usual_kind(const sg_call *call, const sg_subject *subject,
                               const sg_range *range)
{
    if (!subject->game)
        return kind_for_sweep(subject->reader->layout, range);
    const sg_column *values = subject->reader->layout->column;
    if (sg_call_text(call, "select") || stated_row(call, subject) >= 0 ||
        sg_game_is_on_one_heap(subject->game, &subject->space))
        return SG_PLOT_SEQUENCE;
    if (sg_is_pursuit(subject->game, &subject->space))
        return kind_for_pursuit(call, subject);
    if (values->codes[0])
        return SG_PLOT_OUTCOME;
    if (sg_column_zero(values) > 0)
        return SG_PLOT_SCORE;
    return values->role == SG_GRUNDY && subject->space.heaps == 2 ? SG_PLOT_GRUNDY
                                                                  : SG_PLOT_P_POSITIONS;
}

static sg_status check_play(const sg_call *call, const sg_subject *subject, sg_error *error)
{
    if (!sg_is_pursuit(subject->game, &subject->space))
        return sg_fail(error, SG_BAD_INPUT,
                       "only a pursuit is drawn on its graph; "
                       "for the play of other games, try 'sprague export --format dot'");
    if (subject->game->graph->vertices > SG_MOST_EMBEDDED)
        return sg_fail(error, SG_BAD_INPUT,
                       "a graph of over %d vertices is not drawn; try --kind outcome or depth",
                       SG_MOST_EMBEDDED);
    if (sg_call_text(call, "range") || sg_call_text(call, "pixels"))
        return sg_fail(error, SG_BAD_INPUT,
                       "a line of play takes neither --range nor --pixels; choose it with --start");
    return SG_OK;
}

static sg_status choose_kind(const sg_call *call, const sg_subject *subject, sg_plot *plot,
                             sg_error *error)
{
    sg_plot_kind *kind = &plot->kind;
    const sg_layout *layout = subject->reader->layout;
    if (!subject->game &&
        (layout->columns == 0 || strncmp(layout->column[0].name, "sweep/", strlen("sweep/")) != 0))
        return sg_fail(error, SG_BAD_INPUT,
                       "only a table of positions or a sweep has a picture; list this file with "
                       "'sprague export --format csv'");
    if (!sg_call_text(call, "kind"))
        *kind = usual_kind(call, subject, &plot->range);
    if ((*kind >= SG_PLOT_SWEEP) != !subject->game)
        return sg_fail(error, SG_BAD_INPUT, "the file is %sa sweep; drop --kind",
                       subject->game ? "not " : "");
    if (*kind != SG_PLOT_SEQUENCE && sg_call_text(call, "select"))
        return sg_fail(error, SG_BAD_INPUT,
                       "a picture of the kind '%s' is no sequence; drop --select", kinds[*kind]);
    if (subject->game && sg_call_text(call, "column"))
        return sg_fail(error, SG_BAD_INPUT, "--column is for a sweep; choose with --kind");
    if (*kind != SG_PLOT_PLAY && sg_call_text(call, "start"))
        return sg_fail(error, SG_BAD_INPUT, "--start is for a pursuit's line of play; drop it");
    return *kind == SG_PLOT_PLAY ? check_play(call, subject, error) : SG_OK;
}

static sg_status plot_sequence(sg_call *call, sg_subject *subject, sg_plot *plot, sg_error *error)
{
    sg_selection selection;
    sg_selected terms;
    sg_period period = {0};
    if (stated_row(call, subject) >= 0) {
        selection = (sg_selection){SG_SELECT_ROW, .fixed = 1, .row = {stated_row(call, subject)}};
        period = sg_stated_period(subject->file);
        SG_TRY(sg_subject_sequence(subject, call, &selection, &terms, error));
        return sg_plot_sequence(plot, &selection, &terms, &period, error);
    }
    const sg_space *space = &subject->space;
    SG_TRY(sg_call_selection(call, &selection, error));
    bool is_whole = selection.kind == SG_SELECT_ALL &&
                    sg_game_is_on_one_heap(subject->game, space) && space->is_box;
    if (is_whole)
        SG_TRY(sg_stored_period(subject, &period, error));
    if (is_whole && (period.status != SG_PERIOD_NONE || space->count > MOST_TERMS_HELD))
        return sg_plot_sequence(plot, &selection, NULL, &period, error);
    SG_TRY(sg_subject_period(subject, call, &selection, &terms, &period, error));
    return sg_plot_sequence(plot, &selection, &terms, &period, error);
}

static sg_status plot_play(sg_call *call, const sg_subject *subject, sg_plot *plot, sg_error *error)
{
    sg_value_source source;
    int64_t start[SG_MAX_COORDINATES];
    SG_TRY(sg_subject_open_play(subject, call, &source, error));
    SG_TRY(sg_team_agree(&call->team, sg_call_start(call, &source, start, error), error));
    sg_status status =
        sg_plot_play(&plot->figure, &source, start, call->result, &call->arena, error);
    return sg_team_agree(&call->team, status, error);
}

static sg_status open_sweep(sg_call *call, const sg_result *file, const sg_plot *plot,
                            sg_game_rows *rows, int *column, sg_sweep_grid *grid, sg_error *error)
{
    SG_TRY(sg_game_rows_open(rows, file, &call->arena, error));
    SG_TRY(sg_call_column(call, &file->layout, column, error));
    if (*column >= rows->variables)
        return sg_fail(error, SG_BAD_INPUT, "--column takes a result, and not a variable");
    return grid ? sg_sweep_grid_open(grid, rows, &plot->range, &call->arena, error) : SG_OK;
}

static sg_status plot_sweep(sg_call *call, const sg_subject *subject, sg_plot *plot,
                            sg_error *error)
{
    sg_game_rows rows;
    sg_sweep_grid sides = {0}, *grid = plot->kind == SG_PLOT_HEAT_MAP ? &sides : NULL;
    int column = 0;
    SG_TRY(sg_team_agree(
        &call->team, open_sweep(call, subject->file, plot, &rows, &column, grid, error), error));
    json_int_t undecided = 0;
    const char *generator = NULL, *sequence = "";
    json_unpack(json_object_get(subject->file->record, "result"), "{s?I s?s s?s}", "undecided",
                &undecided, "generator", &generator, "sequence", &sequence);
    SG_SCOPED_BUFFER note = {0};
    bool is_whole = !grid || plot->range.count == 0;
    if (strcmp(sequence, "outcome") == 0)
        sg_buffer_print(&note, "outcome sequences of ");
    if (is_whole)
        sg_buffer_print(&note, "%" PRIu64 " ", subject->reader->layout->column[0].shape.extent[0]);
    sg_buffer_print(&note, "games%s%s", grid && *grid->fixed ? " with" : "",
                    grid && *grid->fixed ? grid->fixed + 1 : "");
    if (generator)
        sg_buffer_print(&note, " on %.60s", generator);
    if (undecided > 0 && is_whole)
        sg_buffer_print(&note, ", %lld of them undecided", undecided);
    snprintf(plot->figure.note, SG_LABEL_BYTES, "%s", sg_buffer_text(&note));
    return sg_plot_sweep(plot, &rows, column, grid, error);
}

/* From "row=3", "row 3". */
static sg_status entitle(sg_call *call, const sg_subject *subject, sg_plot *plot, sg_error *error)
{
    char row[32] = "";
    if (plot->kind == SG_PLOT_SEQUENCE && stated_row(call, subject) >= 0)
        snprintf(row, sizeof row, "row=%" PRId64, stated_row(call, subject));
    const char *selected = sg_call_text(call, "select") ? sg_call_text(call, "select") : row;
    const char *game = subject->game ? subject->game->canonical : subject->file->game;
    SG_TRY(sg_game_title(game, subject->file->script, &call->arena, &game, error));
    char *title;
    SG_NEW_TEXT(&call->arena, title, error, "%s%s%s", game, *selected ? ", " : "", selected);
    for (char *at = title + strlen(game); *at; at++)
        if (*at == '=' || strncmp(at, "p-", 2) == 0)
            *at = *at == '=' ? ' ' : 'P';
    plot->figure.title = title;
    return SG_OK;
}

static sg_status make_figure(sg_call *call, sg_subject *subject, sg_plot *plot, sg_error *error)
{
    SG_TRY(sg_team_agree(&call->team, entitle(call, subject, plot, error), error));
    if (plot->kind == SG_PLOT_SEQUENCE)
        return plot_sequence(call, subject, plot, error);
    if (plot->kind == SG_PLOT_PLAY)
        return plot_play(call, subject, plot, error);
    if (plot->kind == SG_PLOT_OUTCOME && sg_game_placement(subject->game) &&
        !sg_call_text(call, "kind"))
        sg_call_say(call, "enough cops win everywhere; --kind play says more, and so does a table "
                          "from 'solve --depth'");
    return subject->game ? sg_plot_map(plot, error) : plot_sweep(call, subject, plot, error);
}

static sg_status read_text(const sg_call *call, const char *name, const char **text,
                           sg_error *error)
{
    *text = sg_call_text(call, name);
    json_t *checked = json_string(*text ? *text : "");
    bool is_sound = checked && json_string_length(checked) <= LONGEST_TEXT;
    json_decref(checked);
    return is_sound ? SG_OK
                    : sg_fail(error, SG_BAD_INPUT, "--%s takes up to %d bytes of UTF-8", name,
                              LONGEST_TEXT);
}

static sg_status read_appearance(const sg_call *call, sg_appearance *appearance, sg_error *error)
{
    const char *size = sg_call_text(call, "size"), *colours = sg_call_text(call, "colours");
    *appearance =
        (sg_appearance){.pixels_per_point = (double)sg_call_integer(call, "dpi", SG_USUAL_DPI) / 72,
                        .is_serif = sg_call_text(call, "serif"),
                        .lacks_legend = sg_call_text(call, "no-legend"),
                        .keeps_every_cell = sg_call_text(call, "pixels")};
    SG_TRY(read_text(call, "title", &appearance->title, error));
    SG_TRY(read_text(call, "subtitle", &appearance->subtitle, error));
    SG_TRY(read_text(call, "xlabel", &appearance->label[0], error));
    SG_TRY(read_text(call, "ylabel", &appearance->label[1], error));
    SG_TRY(read_text(call, "bar-label", &appearance->scale, error));
    if (size)
        SG_TRY(sg_appearance_parse_size(appearance, size, error));
    return colours ? sg_appearance_parse_colours(appearance, colours, error) : SG_OK;
}

static void report(sg_call *call, const sg_plot *plot)
{
    json_object_set_new(call->result, "kind", json_string(kinds[plot->kind]));
    const char *title = plot->figure.appearance.title;
    json_object_set_new(call->result, "title", json_string(title ? title : plot->figure.title));
    for (int i = 0; i < 2; i++) {
        const sg_axis *axis = &plot->figure.axis[i];
        json_int_t first = axis->numbers ? axis->numbers[axis->first] : axis->first;
        json_int_t last = axis->numbers ? axis->numbers[axis->last] : axis->last;
        json_object_set_new(
            call->result, i ? "y_axis" : "x_axis",
            json_pack("{sI sI sI}", "first", first, "last", last, "step", (json_int_t)axis->step));
    }
}

#ifdef SG_HAS_CAIRO
static sg_picture_writer *const write_picture = sg_picture_write;
#else
static sg_picture_writer *const write_picture = NULL;
#endif

typedef struct {
    sg_subject subject;
    sg_plot plot;
    sg_picture_format format;
    sg_document document;
} drawing;

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    if (!write_picture)
        return sg_fail(error, SG_SYSTEM,
                       "this build cannot draw; install cairo 1.16 or later (libcairo2-dev on "
                       "Debian), and run jobs/setup or cmake again");
    drawing *d = state;
    sg_subject *subject = &d->subject;
    d->plot = (sg_plot){.space = &subject->space, .team = &call->team, .arena = &call->arena};
    SG_TRY(choose_format(sg_call_text(call, "output"), &d->format, error));
    SG_TRY(parse_kind(sg_call_text(call, "kind"), &d->plot.kind, error));
    SG_TRY(read_appearance(call, &d->plot.figure.appearance, error));
    SG_TRY(sg_call_selection(call, &(sg_selection){0}, error));
    SG_TRY(sg_range_parse(sg_call_text(call, "range"), &d->plot.range, error));
    SG_TRY(sg_subject_open_file(subject, call, call->operands[0], error));
    d->plot.game = subject->game;
    d->plot.reader = subject->reader;
    SG_TRY(choose_kind(call, subject, &d->plot, error));
    if (!sg_call_text(call, "select") && d->plot.kind != SG_PLOT_PLAY)
        sg_file_table_read_in_order(subject->reader);
    return sg_document_prepare(&d->document, call, error);
}

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    drawing *d = state;
    SG_TRY(sg_document_begin(&d->document, error));
    SG_TRY(make_figure(call, &d->subject, &d->plot, error));
    report(call, &d->plot);
    FILE *stream = d->document.stream;
    sg_status status = stream ? write_picture(&d->plot.figure, d->format, stream, error) : SG_OK;
    SG_TRY(sg_team_agree(&call->team, status, error));
    return sg_document_commit(&d->document, error);
}

static const sprague_parameter parameters[] = {
    {"kind", SPRAGUE_TEXT, "KIND",
     .help = "sequence, grundy, score, p-positions, outcome, depth, play, sweep or heat-map "
             "(default: by the file)"},
    {"range", SPRAGUE_TEXT, "A..B[,A..B]",
     .help = "the part to draw: an interval or a number for each coordinate, or one for all"},
    {"column", SPRAGUE_TEXT, "NAME", .help = "the result of a sweep to draw, such as preperiod"},
    {"start", SPRAGUE_TEXT, "POSITION", .help = "where a pursuit's line of play begins"},
    {"title", SPRAGUE_TEXT, "TEXT",
     .help = "instead of the game's name; an empty text leaves it out"},
    {"subtitle", SPRAGUE_TEXT, "TEXT", .help = "instead of the line under the title"},
    {"xlabel", SPRAGUE_TEXT, "TEXT", .help = "the label of the horizontal axis"},
    {"ylabel", SPRAGUE_TEXT, "TEXT", .help = "the label of the vertical axis"},
    {"bar-label", SPRAGUE_TEXT, "TEXT", .help = "the label of the colour bar"},
    {"no-legend", SPRAGUE_SWITCH, .help = "leave out the legend and the colour bar"},
    {"size", SPRAGUE_TEXT, "W[xH]UNIT",
     .help = "of the whole picture, as in 8.5cm, 5x3in or 900x600px"},
    {"dpi", SPRAGUE_INTEGER, "N", .least = 72, .most = 2400,
     .help = "pixels to the inch (default: 216)"},
    {"colours", SPRAGUE_TEXT, "NAME|LIST",
     .help = "viridis, magma, red-blue or grey; or a list, as in black,orange,#336699"},
    {"serif", SPRAGUE_SWITCH, .help = "set the text in a serif font"},
    {"pixels", SPRAGUE_SWITCH,
     .help = "one pixel a cell, however many; a PNG is then those pixels alone"},
    {0},
};

const sg_operation sg_plot_operation = {
    .about =
        {.name = "plot",
         .operands = "FILE.h5 -o FILE.png|.svg|.pdf",
         .summary = "draw a stored table or sweep",
         .details =
             "example: sprague plot wythoff.h5 --kind p-positions --range 0..99,0..99 -o beams.pdf",
         .least_operands = 1,
         .most_operands = 1},
    .parameters = {parameters, sg_select_parameters, sg_document_parameters},
    .state_size = sizeof(drawing),
    .prepare = prepare,
    .execute = execute,
};
