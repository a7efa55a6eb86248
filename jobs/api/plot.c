#include "analysis/plot/kinds.h"
#include "analysis/plot/picture.h"
#include "engine/store/file_table.h"
#include "jobs/api/input/sequence.h"
#include "jobs/api/output/document.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* A longer sequence of one heap is streamed, and has only the period that its file states. */
enum { MOST_TERMS_HELD = 1 << 24 };

static const char *const kinds[] = {[SG_PLOT_SEQUENCE] = "sequence",
                                    [SG_PLOT_GRUNDY] = "grundy",
                                    [SG_PLOT_P_POSITIONS] = "p-positions",
                                    [SG_PLOT_OUTCOME] = "outcome",
                                    [SG_PLOT_DEPTH] = "depth",
                                    [SG_PLOT_SWEEP] = "sweep"};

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
        "--kind takes sequence, grundy, p-positions, outcome, depth or sweep, not '%.60s'", name);
}

/* The row that a file from `period --row` is about, unless --select asks for more; or -1. */
static int64_t stated_row(const sg_call *call, const sg_subject *subject)
{
    json_t *row = sg_result_stated(subject->file, "row");
    return json_is_integer(row) && !sg_call_text(call, "select") ? json_integer_value(row) : -1;
}

static sg_plot_kind usual_kind(const sg_call *call, const sg_subject *subject)
{
    if (!subject->game)
        return SG_PLOT_SWEEP;
    sg_role role = subject->reader->layout->column[0].role;
    if (sg_call_text(call, "select") || stated_row(call, subject) >= 0 ||
        sg_game_is_on_one_heap(subject->game, &subject->space))
        return SG_PLOT_SEQUENCE;
    if (role == SG_OUTCOME)
        return SG_PLOT_OUTCOME;
    return role == SG_GRUNDY && subject->space.heaps == 2 ? SG_PLOT_GRUNDY : SG_PLOT_P_POSITIONS;
}

static sg_status choose_kind(const sg_call *call, const sg_subject *subject, sg_plot_kind *kind,
                             sg_error *error)
{
    const sg_layout *layout = subject->reader->layout;
    if (!subject->game &&
        (layout->columns == 0 || strncmp(layout->column[0].name, "sweep/", strlen("sweep/")) != 0))
        return sg_fail(error, SG_BAD_INPUT,
                       "only a table of positions or a sweep has a picture; list this file with "
                       "'sprague export --format csv'");
    if (!sg_call_text(call, "kind"))
        *kind = usual_kind(call, subject);
    if ((*kind == SG_PLOT_SWEEP) != !subject->game)
        return sg_fail(error, SG_BAD_INPUT, "the file is %sa sweep; drop --kind",
                       subject->game ? "not " : "");
    if (*kind != SG_PLOT_SEQUENCE && sg_call_text(call, "select"))
        return sg_fail(error, SG_BAD_INPUT,
                       "a picture of the kind '%s' is no sequence; drop --select", kinds[*kind]);
    return SG_OK;
}

static sg_status plot_stated_row(sg_call *call, sg_subject *subject, sg_plot *plot, sg_error *error)
{
    sg_selection row = {SG_SELECT_ROW, .fixed = 1, .row = {stated_row(call, subject)}};
    sg_selected terms;
    sg_period period = sg_stated_period(subject->file);
    SG_TRY(sg_subject_sequence(subject, call, &row, &terms, error));
    return sg_plot_sequence(plot, &row, &terms, &period, error);
}

static sg_status plot_sequence(sg_call *call, sg_subject *subject, sg_plot *plot, sg_error *error)
{
    sg_selection selection;
    sg_selected terms;
    sg_period period = {0};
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

static sg_status plot_sweep(const sg_subject *subject, sg_plot *plot, sg_error *error)
{
    json_int_t undecided = 0;
    const char *generator = NULL, *sequence = "";
    json_unpack(json_object_get(subject->file->record, "result"), "{s?I s?s s?s}", "undecided",
                &undecided, "generator", &generator, "sequence", &sequence);
    SG_SCOPED_BUFFER note = {0};
    if (strcmp(sequence, "outcome") == 0)
        sg_buffer_print(&note, "P/N sequences of ");
    sg_buffer_print(&note, "%" PRIu64 " games", subject->reader->layout->column[0].shape.extent[0]);
    if (generator)
        sg_buffer_print(&note, " on %.60s", generator);
    if (undecided > 0)
        sg_buffer_print(&note, ", %lld of them undecided", undecided);
    snprintf(plot->figure.note, SG_LABEL_BYTES, "%s", sg_buffer_text(&note));
    return sg_plot_sweep(plot, error);
}

static sg_status make_figure(sg_call *call, sg_subject *subject, sg_plot *plot, sg_error *error)
{
    const char *selected = sg_call_text(call, "select"), *game = subject->file->game;
    char row[32];
    bool is_row = plot->kind == SG_PLOT_SEQUENCE && stated_row(call, subject) >= 0;
    snprintf(row, sizeof row, "row=%" PRId64, stated_row(call, subject));
    selected = is_row ? row : selected;
    plot->figure.title = sg_arena_print(&call->arena, error, "%s%s%s", game ? game : "",
                                        selected ? ", " : "", selected ? selected : "");
    SG_TRY(sg_team_agree(&call->team, plot->figure.title ? SG_OK : SG_NO_MEMORY, error));
    if (is_row)
        return plot_stated_row(call, subject, plot, error);
    if (plot->kind == SG_PLOT_SEQUENCE)
        return plot_sequence(call, subject, plot, error);
    return plot->kind == SG_PLOT_SWEEP ? plot_sweep(subject, plot, error)
                                       : sg_plot_map(plot, error);
}

static void report(sg_call *call, const sg_plot *plot)
{
    json_object_set_new(call->result, "kind", json_string(kinds[plot->kind]));
    for (int i = 0; i < 2; i++) {
        const sg_axis *axis = &plot->figure.axis[i];
        json_object_set_new(call->result, i ? "y_axis" : "x_axis",
                            json_pack("{sI sI sI}", "first", (json_int_t)axis->first, "last",
                                      (json_int_t)axis->last, "step", (json_int_t)axis->step));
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
    SG_TRY(sg_call_selection(call, &(sg_selection){0}, error));
    SG_TRY(sg_range_parse(sg_call_text(call, "range"), &d->plot.range, error));
    SG_TRY(sg_subject_open_file(subject, call, call->operands[0], error));
    d->plot.game = subject->game;
    d->plot.reader = subject->reader;
    SG_TRY(choose_kind(call, subject, &d->plot.kind, error));
    if (!sg_call_text(call, "select"))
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
     .help = "sequence, grundy, p-positions, outcome, depth or sweep (default: by the file)"},
    {"range", SPRAGUE_TEXT, "A..B[,A..B]",
     .help = "the part to draw: an interval or a number for each coordinate, or one for all"},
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
