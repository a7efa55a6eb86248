#include "analysis/export/export.h"

#include "analysis/sweep/ranges.h"
#include "analysis/sweep/terms.h"
#include "engine/store/file_table.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const sg_export *job;
    int variables; /* the first column that is one; the results come before */
    int status;    /* the column that says how much is known of a period, or -1 */
    sg_variable_kind kind[SG_MAX_COLUMNS];
    int64_t least[SG_MAX_COLUMNS]; /* the member that a subset's first flag stands for */
    sg_buffer text;
} game_list;

static sg_status classify(game_list *games, sg_arena *arena, sg_error *error)
{
    const sg_layout *layout = &games->job->file->layout;
    for (; games->variables < layout->columns; games->variables++) {
        const char *name = layout->column[games->variables].name;
        if (strstr(name, "/variables/"))
            break;
        if (strcmp(name, "sweep/status") == 0)
            games->status = games->variables;
    }
    for (int column = games->variables; column < layout->columns; column++) {
        if (layout->column[column].shape.axes == 1)
            continue;
        sg_sweep_terms terms;
        sg_ranges ranges;
        SG_TRY(sg_sweep_terms_read(games->job->file, arena, &terms, error));
        SG_TRY(
            sg_ranges_open(terms.ranges, terms.range_count, (sg_digits){0}, arena, &ranges, error));
        int variable = column - games->variables;
        games->kind[column] = variable < ranges.scope.count ? SG_SUBSET : SG_DIGITS;
        games->least[column] = variable < ranges.scope.count ? ranges.variable[variable].least : 0;
    }
    return SG_OK;
}

static sg_status read_cell(const game_list *games, int column, int64_t row, int64_t place,
                           uint64_t *value, sg_error *error)
{
    const sg_reader *reader = &games->job->file->reader;
    return reader->read(reader->state, column, (int64_t[]){row, place}, 0, value, error);
}

/* An observed period is shown only beside the status that says so. */
static sg_status read_result(const game_list *games, int column, int64_t row, uint64_t *value,
                             sg_error *error)
{
    const sg_export *job = games->job;
    uint64_t status = SG_PERIOD_PROVED;
    if (column < games->status)
        SG_TRY(read_cell(games, games->status, row, 0, &status, error));
    bool shows_status = job->column < 0 && job->sheet->format != SG_BFILE;
    *value = SG_ABSENT;
    if (status < (shows_status ? SG_PERIOD_OBSERVED : SG_PERIOD_PROVED))
        return SG_OK;
    return read_cell(games, column, row, 0, value, error);
}

static sg_status write_variable(game_list *games, int column, int64_t row, sg_error *error)
{
    uint64_t value;
    sg_buffer *text = &games->text;
    if (games->kind[column] == SG_INTEGER) {
        SG_TRY(read_cell(games, column, row, 0, &value, error));
        sg_sheet_integer(games->job->sheet, (int64_t)value);
        return SG_OK;
    }
    bool is_subset = games->kind[column] == SG_SUBSET;
    int64_t width = (int64_t)games->job->file->layout.column[column].shape.extent[1];
    text->size = 0;
    sg_buffer_print(text, "%s", is_subset ? "{" : "");
    for (int64_t place = 0; place < width; place++) {
        SG_TRY(read_cell(games, column, row, place, &value, error));
        if (!is_subset)
            sg_buffer_print(text, "%" PRIx64, value);
        else if (value)
            sg_buffer_print(text, "%s%" PRId64, text->size > 1 ? "," : "",
                            games->least[column] + place);
    }
    sg_buffer_print(text, "%s", is_subset ? "}" : "");
    sg_sheet_text(games->job->sheet, sg_buffer_text(text));
    return sg_buffer_status(text, error);
}

static sg_status write_games(game_list *games, sg_error *error)
{
    const sg_export *job = games->job;
    const sg_column *columns = job->file->layout.column;
    int count = job->file->layout.columns;
    int from = job->column < 0 ? 0 : job->column,
        end = job->column < 0 ? games->variables : from + 1;
    int64_t first = 0, last = (int64_t)columns->shape.extent[0] - 1;
    if (job->range.count > 1)
        return sg_fail(error, SG_BAD_INPUT, "--range takes one part here: the rows, from 0");
    if (job->range.count == 1)
        SG_TRY(sg_export_interval(job, 0, first, last, &first, &last, error));
    if (games->variables == count)
        sg_sheet_heading(job->sheet, true, "index");
    for (int c = games->variables; c < count; c++)
        sg_sheet_heading(job->sheet, games->kind[c] == SG_INTEGER, "%s",
                         sg_export_column_name(&columns[c]));
    for (int c = from; c < end; c++)
        sg_sheet_heading(job->sheet, !columns[c].codes[0], "%s",
                         sg_export_column_name(&columns[c]));
    SG_TRY(sg_sheet_end_row(job->sheet, error));

    for (int64_t row = first; row <= last; row++) {
        if (games->variables == count)
            sg_sheet_integer(job->sheet, row);
        for (int c = games->variables; c < count; c++)
            SG_TRY(write_variable(games, c, row, error));
        for (int c = from; c < end; c++) {
            uint64_t value;
            SG_TRY(read_result(games, c, row, &value, error));
            sg_sheet_value(job->sheet, value, columns[c].codes);
        }
        SG_TRY(sg_sheet_end_row(job->sheet, error));
    }
    return SG_OK;
}

static sg_status read_term(const void *source, uint64_t index, uint64_t *term, sg_error *error)
{
    const game_list *games = source;
    int column = games->job->column;
    return read_result(games, column < 0 ? 0 : column, (int64_t)index, term, error);
}

sg_status sg_export_games(const sg_export *job, sg_arena *arena, sg_error *error)
{
    game_list games = {job, .status = -1};
    SG_TRY(classify(&games, arena, error));
    if (job->column >= games.variables)
        return sg_fail(error, SG_BAD_INPUT, "--column takes a result, and not a variable");
    sg_file_table_read_in_order(&job->file->reader);
    if (job->sheet->format == SG_BFILE) {
        const sg_column *column = &job->file->layout.column[job->column < 0 ? 0 : job->column];
        sg_export_terms terms = {.index = "index",
                                 .name = sg_export_column_name(column),
                                 .codes = column->codes,
                                 .count = column->shape.extent[0],
                                 .read = read_term,
                                 .source = &games};
        return sg_export_sequence(job, &terms, error);
    }
    sg_status status = write_games(&games, error);
    sg_buffer_release(&games.text);
    return status;
}
