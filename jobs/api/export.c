#include "analysis/export/export.h"

#include "analysis/export/strategy.h"
#include "games/title.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/sequence.h"
#include "jobs/api/input/stored.h"
#include "jobs/api/output/document.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* A longer table of one heap is not taken into memory to look for its period. */
enum { MOST_TERMS_SEARCHED = 1 << 24 };

static const char *const layouts[] = {[SG_AS_LIST] = "list",
                                      [SG_AS_GRID] = "grid",
                                      [SG_AS_PAIRS] = "pairs",
                                      [SG_AS_PIECES] = "pieces"};

static sg_status read_heap(const void *source, uint64_t heap, uint64_t *term, sg_error *error)
{
    const sg_export *job = source;
    int64_t position[SG_MAX_AXES] = {(int64_t)heap}, cell[SG_MAX_AXES];
    sg_game_set_outset(job->game, position);
    *term = SG_ABSENT;
    if (!sg_space_cell(job->space, position, cell))
        return SG_OK;
    return sg_export_read(job, job->column, cell, term, error);
}

static sg_status read_selected(const void *source, uint64_t index, uint64_t *term, sg_error *error)
{
    (void)error;
    const sg_selected *selected = source;
    *term = sg_selected_term(selected, NULL, index);
    if (selected->column && selected->column->role == SG_OUTCOME && *term == SG_NO_POSITION)
        *term = SG_ABSENT;
    return SG_OK;
}

/* Its terms stay in the file. */
static sg_status open_heap(sg_subject *subject, sg_call *call, const sg_export *job,
                           sg_export_terms *terms, sg_error *error)
{
    int64_t least[SG_MAX_AXES];
    subject->space.unrank(&subject->space, 0, least);
    terms->first = (uint64_t)least[0];
    terms->count = subject->space.count / sg_game_layers(subject->game);
    terms->read = read_heap;
    terms->source = job;
    if (job->column > 0)
        return SG_OK;
    SG_TRY(sg_stored_period(subject, &terms->period, error));
    if (terms->period.status != SG_PERIOD_NONE || terms->count > MOST_TERMS_SEARCHED)
        return SG_OK;
    return sg_subject_period(subject, call, &(sg_selection){0}, &(sg_selected){0}, &terms->period,
                             error);
}

static sg_status open_selection(sg_subject *subject, sg_call *call, const sg_export *job,
                                sg_selected *selected, sg_export_terms *terms, sg_error *error)
{
    sg_selection selection;
    SG_TRY(sg_call_selection(call, &selection, error));
    selection.stored_column = job->column;
    bool lists_heaps = sg_selection_lists_heaps(&selection);
    if (lists_heaps && job->column > 0)
        return sg_fail(error, SG_BAD_INPUT, "that selection is of positions; drop --column");
    if (lists_heaps || job->column > 0 || selection.kind == SG_SELECT_ANTIDIAGONALS)
        SG_TRY(sg_subject_sequence(subject, call, &selection, selected, error));
    else
        SG_TRY(sg_subject_period(subject, call, &selection, selected, &terms->period, error));
    if (lists_heaps) {
        terms->index = sg_game_is_on_one_heap(subject->game, &subject->space) ? "index" : "x";
        terms->name = sg_game_is_on_one_heap(subject->game, &subject->space) ? "n" : "y";
    }
    terms->column = selected->column;
    terms->first = selected->first;
    terms->count = selected->sequence.length;
    terms->read = read_selected;
    terms->source = selected;
    return SG_OK;
}

static sg_status write_sequence(sg_subject *subject, sg_call *call, const sg_export *job,
                                sg_error *error)
{
    const sg_column *column = &job->file->layout.column[job->column];
    sg_selected selected;
    sg_export_terms terms = {"n", sg_export_column_name(column), .column = column};
    if (sg_game_is_on_one_heap(job->game, job->space) && !sg_call_text(call, "select"))
        SG_TRY(open_heap(subject, call, job, &terms, error));
    else
        SG_TRY(open_selection(subject, call, job, &selected, &terms, error));
    return sg_export_sequence(job, &terms, error);
}

static const char *title_of(sg_call *call, const sg_export *job, sg_error *error)
{
    const char *select = sg_call_text(call, "select");
    const char *checksum = json_string_value(sg_result_stated(job->file, "checksum"));
    const sg_column *column = &job->file->layout.column[job->column];
    const char *where = job->formulas->where;
    bool is_replaced = job->sheet->format == SG_BFILE && job->formulas->count > 0;
    return sg_arena_print(&call->arena, error, "%s: %s%s%s%s%s (sprague, table checksum %s)",
                          job->file->game ? job->file->game : "",
                          is_replaced ? job->formulas->texts[0] : sg_export_column_name(column),
                          select ? ", " : "", select ? select : "", where ? ", where " : "",
                          where ? where : "", checksum ? checksum : "none");
}

/* A label needs a caption, and the usual one says what the table holds. */
static sg_status give_caption(sg_call *call, const sg_export *job, const char *game,
                              sg_error *error)
{
    const sg_layout *layout = &job->file->layout;
    const char *select = sg_call_text(call, "select");
    const sg_column *column = &layout->column[job->column];
    const char *what = job->layout == SG_AS_PAIRS || column->role == SG_P_POSITIONS ? "P-positions"
                       : column->role == SG_GRUNDY ? "Grundy values"
                                                   : sg_export_column_name(column);
    char words[SG_HEADING_BYTES];
    snprintf(words, sizeof words, "%s", strcmp(what, "p_positions") == 0 ? "P-positions" : what);
    for (char *at = words; (at = strchr(at, '_'));)
        *at = ' ';
    what = job->layout == SG_AS_GRID && job->formulas->count > 0 ? job->formulas->texts[0] : words;
    job->sheet->caption = sg_arena_print(&call->arena, error, "%s: %s%s%s.", game, what,
                                         select ? ", " : "", select ? select : "");
    return job->sheet->caption ? SG_OK : SG_NO_MEMORY;
}

static sg_status write_strategy(sg_call *call, const sg_subject *subject, const char *title,
                                sg_sheet *sheet, sg_error *error)
{
    if (!subject->game)
        return sg_fail(error, SG_BAD_INPUT,
                       "the rows of that file are whole games, and have no strategy");
    sg_value_source source;
    int64_t start[SG_MAX_COORDINATES];
    SG_TRY(sg_strategy_check(subject->game, error));
    SG_TRY(sg_subject_open_play(subject, call, &source, error));
    SG_TRY(sg_call_start(call, &source, start, error));
    sg_strategy strategy = {&source, title, start,
                            !sg_call_text(call, "start") && !subject->game->domain.start};
    SG_TRY(sg_strategy_write(&strategy, sheet->stream, &sheet->lines, &call->arena, error));
    sheet->lines++; /* as if there were a heading */
    return SG_OK;
}

static sg_status write_rows(sg_call *call, sg_subject *subject, const sg_export *job,
                            sg_error *error)
{
    bool selects = sg_call_text(call, "select") != NULL;
    if (!job->game && selects)
        return sg_fail(error, SG_BAD_INPUT, "the rows of that file are whole games; drop --select");
    if (job->layout >= SG_AS_PAIRS && (!job->game || selects))
        return sg_fail(error, SG_BAD_INPUT, "--layout %s is for a whole table of positions",
                       layouts[job->layout]);
    if (!job->game)
        return sg_export_games(job, error);
    if (job->layout == SG_AS_PAIRS)
        return sg_export_pairs(job, error);
    if (selects || job->sheet->format == SG_BFILE ||
        (sg_export_spreads(job) && !sg_formulas_are_given(job->formulas) &&
         sg_game_is_on_one_heap(subject->game, &subject->space) &&
         (job->is_one_column || job->file->layout.columns == 1)))
        return write_sequence(subject, call, job, error);
    return sg_export_positions(job, error);
}

static sg_status write_table(sg_call *call, sg_export job, sg_error *error)
{
    sg_subject *subject;
    SG_NEW(&call->arena, subject, 1, error);
    SG_TRY(sg_subject_open_file(subject, call, call->operands[0], error));
    job.file = subject->file;
    job.game = subject->game;
    job.space = &subject->space;
    job.arena = &call->arena;
    job.team = &call->team;
    job.cut_at = &(int64_t){-1};
    SG_TRY(sg_buffers_new(&job.remark, 1, &call->arena, error));
    if (job.file->layout.columns == 0)
        return sg_fail(error, SG_BAD_INPUT, "%.300s holds no table", call->operands[0]);
    SG_TRY(sg_call_column(call, &job.file->layout, &job.column, error));
    job.is_one_column = sg_call_text(call, "column") != NULL;
    job.sheet->title = title_of(call, &job, error);
    if (!job.sheet->title)
        return SG_NO_MEMORY;
    const char *game = job.game ? job.game->canonical : job.file->game;
    SG_TRY(sg_game_title(game, job.file->script, &call->arena, &game, error));
    if (job.sheet->format == SG_DOT)
        return write_strategy(call, subject, game, job.sheet, error);
    if (job.sheet->label && !job.sheet->caption)
        SG_TRY(give_caption(call, &job, game, error));
    SG_TRY(write_rows(call, subject, &job, error));
    if (job.remark->size > 0)
        sg_call_say(call, "%s", sg_buffer_text(job.remark));
    if (*job.cut_at >= 0)
        sg_call_say(call,
                    "--range stops at %" PRId64 ", where the table ends; for more, store a larger "
                    "table, or a sequence with its proved period.",
                    *job.cut_at);
    return sg_sheet_finish(job.sheet, error);
}

/* Text comes in one order, so one thread of one rank reads and writes it all. */
static sg_status write_alone(const sg_call *call, const sg_export *job, sg_error *error)
{
    sg_call alone = *call;
    alone.team = sg_team_solo();
    alone.arena = (sg_arena){0};
    sg_status status = write_table(&alone, *job, error);
    if (status == SG_OK)
        sg_json_set_count(call->result, "rows", job->sheet->lines - 1);
    sg_sheet_release(job->sheet);
    sg_arena_release(&alone.arena);
    return status;
}

static sg_status read_layout(const sg_call *call, sg_export *job, sg_error *error)
{
    const char *name = sg_call_text(call, "layout");
    for (sg_export_layout i = SG_AS_LIST; name && i < SG_COUNT_OF(layouts); i++)
        job->layout = strcmp(name, layouts[i]) == 0 ? i : job->layout;
    if (name && job->layout == SG_USUAL_LAYOUT)
        return sg_fail(error, SG_BAD_INPUT,
                       "--layout takes list, grid, pairs or pieces, not '%.60s'", name);
    return SG_OK;
}

static sg_status check_formats(const sg_call *call, sg_sheet_format format, sg_error *error)
{
    enum { LATEX = 1 << SG_LATEX, PAGES = LATEX | 1 << SG_MARKDOWN, DOT = 1 << SG_DOT };
    static const struct {
        const char *name;
        unsigned formats;
    } flags[] = {{"offset", 1 << SG_BFILE},
                 {"start", DOT},
                 {"caption", PAGES},
                 {"latex-caption", LATEX},
                 {"label", LATEX},
                 {"math", LATEX},
                 {"layout", PAGES | 1 << SG_CSV},
                 {"range", DOT - 1},
                 {"column", DOT - 1},
                 {"select", DOT - 1},
                 {"where", DOT - 1},
                 {"expr", DOT - 1}};
    for (size_t i = 0; i < SG_COUNT_OF(flags); i++)
        if (sg_call_text(call, flags[i].name) && !(flags[i].formats >> format & 1))
            return sg_fail(error, SG_BAD_INPUT,
                           "--%s is not for --format %s; drop it, or use --format %s",
                           flags[i].name, sg_call_text(call, "format"),
                           sg_sheet_format_name((sg_sheet_format)__builtin_ctz(flags[i].formats)));
    return SG_OK;
}

/* Without any of these options, LaTeX is what the first release wrote. */
static sg_status read_caption(const sg_call *call, sg_sheet *sheet, sg_error *error)
{
    const char *latex = sg_call_text(call, "latex-caption"), *text = sg_call_text(call, "caption");
    sheet->caption = latex ? latex : text;
    sheet->caption_is_latex = latex != NULL;
    sheet->label = sg_call_text(call, "label");
    sheet->is_mathematical =
        sheet->format == SG_LATEX && (sheet->caption || sheet->label ||
                                      sg_call_text(call, "math") || sg_call_text(call, "layout"));
    if (latex && text)
        return sg_fail(error, SG_BAD_INPUT, "give --caption or --latex-caption, and not both");
    for (const char *at = sheet->label; at && (*at || at == sheet->label); at++)
        if (!*at || !(isalnum((unsigned char)*at) || strchr(":-_./+", *at)))
            return sg_fail(error, SG_BAD_INPUT,
                           "--label takes letters, digits and :-_./+, as in tab:kayles");
    return SG_OK;
}

static sg_status read_parameters(const sg_call *call, sg_export *job, sg_error *error)
{
    const char *format = sg_call_text(call, "format");
    if (!format)
        return sg_fail(error, SG_BAD_INPUT, "add --format csv, bfile, latex, markdown or dot");
    SG_TRY(sg_sheet_parse_format(format, &job->sheet->format, error));
    if (sg_call_text(call, "json") && !sg_call_text(call, "output"))
        return sg_fail(error, SG_BAD_INPUT,
                       "with --json, standard output holds one JSON object; add -o FILE");
    job->renumbers = sg_call_text(call, "offset") != NULL;
    SG_TRY(check_formats(call, job->sheet->format, error));
    SG_TRY(read_layout(call, job, error));
    SG_TRY(read_caption(call, job->sheet, error));
    job->offset = sg_call_integer(call, "offset", 0);
    return sg_range_parse(sg_call_text(call, "range"), &job->range, error);
}

static sg_status read_formulas(sg_call *call, const sg_export *job, sg_error *error)
{
    const char **texts;
    int count = 0;
    SG_NEW(&call->arena, texts, (uint64_t)call->setting_count, error);
    for (const sg_setting *given; (given = sg_call_setting(call, "expr", count)); count++)
        texts[count] = given->text;
    *job->formulas = (sg_formulas){sg_call_text(call, "where"), texts, .count = count};
    if (count > 1 && job->sheet->format == SG_BFILE)
        return sg_fail(error, SG_BAD_INPUT, "a b-file has one column of terms; give one --expr");
    return SG_OK;
}

typedef struct {
    sg_export job;
    sg_formulas formulas;
    sg_sheet sheet;
    sg_document document;
} exporting;

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    exporting *e = state;
    e->job = (sg_export){.formulas = &e->formulas, .sheet = &e->sheet};
    SG_TRY(read_parameters(call, &e->job, error));
    SG_TRY(sg_team_agree(&call->team, read_formulas(call, &e->job, error), error));
    SG_TRY(sg_document_prepare(&e->document, call, error));
    return sg_input_require(call, call->operands[0], error);
}

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    exporting *e = state;
    SG_TRY(sg_document_begin(&e->document, error));
    e->sheet.stream = e->document.stream;
    json_object_set_new(call->result, "format", json_string(sg_call_text(call, "format")));
    sg_status status = call->team.rank == 0 ? write_alone(call, &e->job, error) : SG_OK;
    SG_TRY(sg_team_agree(&call->team, status, error));
    return sg_document_commit(&e->document, error);
}

static const sprague_parameter parameters[] = {
    {"format", SPRAGUE_TEXT, "NAME",
     .help = "csv, bfile (for the OEIS), latex, markdown, or dot for a winning strategy"},
    {"layout", SPRAGUE_TEXT, "NAME",
     .help = "list; grid, of two heaps or two variables; pairs, as n, a_n, b_n; or pieces, a "
             "column for each cop"},
    {"caption", SPRAGUE_TEXT, "TEXT", .help = "a caption for a table in LaTeX or Markdown"},
    {"latex-caption", SPRAGUE_TEXT, "TEXT", .help = "one in LaTeX, which is written as it is"},
    {"label", SPRAGUE_TEXT, "NAME", .help = "a LaTeX label, as in tab:kayles"},
    {"math", SPRAGUE_SWITCH,
     .help = "set numbers as mathematics, as a caption, a label or a layout also does"},
    {"start", SPRAGUE_TEXT, "POSITION", .help = "where a strategy begins"},
    {"range", SPRAGUE_TEXT, "A..B[,A..B]",
     .help = "only these heaps, vertices, terms or rows; one interval is for every coordinate"},
    {"column", SPRAGUE_TEXT, "NAME", .help = "only this stored column, such as depth"},
    {"where", SPRAGUE_TEXT, "EXPR", .help = "only the rows for which this is true"},
    {"expr", SPRAGUE_TEXT, "EXPR", .repeats = true,
     .help = "add a column with this number or condition; in a b-file, it gives the terms"},
    {"offset", SPRAGUE_INTEGER, "N", .least = -INT64_MAX, .most = INT64_MAX,
     .help = "the index of a b-file's first term"},
    {0},
};

const sg_operation sg_export_operation = {
    .about = {.name = "export",
              .operands = "FILE.h5",
              .summary = "write a stored table as CSV, an OEIS b-file, LaTeX, Markdown or DOT",
              .details = "Without -o the text goes to standard output.\n\n"
                         "example: sprague export kayles.h5 --format latex -o kayles.tex",
              .least_operands = 1,
              .most_operands = 1},
    .parameters = {parameters, sg_select_parameters, sg_document_parameters},
    .state_size = sizeof(exporting),
    .prepare = prepare,
    .execute = execute,
};
