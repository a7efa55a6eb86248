#include "engine/graph/formats/rows.h"

#include "engine/base/integer.h"

#include <ctype.h>
#include <string.h>

/* The first of the characters that is outside quotes and brackets, or else the end. Brackets keep
 * together NetworkX's names, like (0, 1), and its attributes, like {'weight': 2}. */
static const char *find_outside(sg_span text, const char *any_of)
{
    int64_t depth = 0;
    for (bool quoted = false; text.at < text.end; text.at++) {
        char c = *text.at;
        if (c == '"')
            quoted = !quoted;
        else if (!quoted && (c == '(' || c == '{'))
            depth++;
        else if (!quoted && (c == ')' || c == '}'))
            depth -= depth > 0;
        else if (!quoted && depth == 0 && sg_span_opens(text, any_of))
            break;
    }
    return text.at;
}

/* Whether the separator occurs, and not after two numbers with only blanks between them. */
static bool separates(sg_span line, char separator)
{
    sg_span cell = {line.at, find_outside(line, (char[]){separator, '\0'})};
    bool found = cell.end < line.end;
    sg_span first = sg_next_word(&cell), second = sg_next_word(&cell);
    return found && !(sg_span_is_integer(first) && sg_span_is_integer(second));
}

/* 0 unless the line is Excel's "sep=;", perhaps in quotes or padded like a row. */
static char declared_separator(sg_span line)
{
    sg_span_skip(&line, "\"");
    if (!sg_span_skip(&line, "sep=") || line.at == line.end)
        return 0;
    char separator = *line.at;
    while (sg_span_opens(line, (char[]){separator, '"', ' ', '\0'}))
        line.at++;
    return (char)(line.at == line.end && separator != '"' ? separator : 0);
}

char sg_separator_of(sg_span text)
{
    sg_span first;
    if (sg_next_line(&(sg_lines){text, 0}, &first) && declared_separator(first))
        return declared_separator(first);
    char best = ' ';
    int most = 0;
    for (const char *separator = "\t;,|"; *separator; separator++) {
        sg_lines lines = {text, 0};
        sg_span line;
        int rows = 0, separated = 0;
        bool last = false;
        for (; rows < SG_OPENING_ROWS && sg_next_content(&lines, "#%", &line); rows++) {
            last = separates(line, *separator);
            separated += last;
        }
        if (separated > most && (last || 2 * separated > rows)) {
            best = *separator;
            most = separated;
        }
    }
    return best;
}

/* Takes a cell that opens with a quote. It may run over the end of its line, which then moves. */
static sg_status take_quoted(sg_lines *lines, sg_span *line, sg_span *cell, sg_error *error)
{
    uint64_t opened = lines->number;
    cell->at = ++line->at;
    for (;;) {
        const char *quote = memchr(line->at, '"', sg_span_size(*line));
        if (quote) {
            cell->end = quote;
            line->at = quote + 1;
            if (!sg_span_skip(line, "\""))
                return SG_OK;
        } else if (!sg_next_line(lines, line)) {
            lines->number = opened;
            return sg_fail(error, SG_BAD_INPUT, "a quote is never closed");
        }
    }
}

static sg_status undouble_quotes(sg_text_row *row, sg_error *error)
{
    sg_span all = {row->cells[0].at, row->cells[row->count - 1].end};
    row->unquoted.size = 0;
    char *out = sg_buffer_extend(&row->unquoted, sg_span_size(all));
    if (!out)
        return sg_buffer_status(&row->unquoted, error);
    for (int i = 0; i < row->count; i++) {
        const char *start = out;
        bool quoted = i == 0 ? row->quoted : row->cells[i].at[-1] == '"';
        for (const char *at = row->cells[i].at; at < row->cells[i].end; at++) {
            *out++ = *at;
            at += quoted && *at == '"';
        }
        row->cells[i] = (sg_span){start, out};
    }
    return SG_OK;
}

static void skip_padding(sg_span *line, char separator)
{
    while (line->at < line->end && sg_is_blank(*line->at) &&
           (separator != '\t' || *line->at == ' '))
        line->at++;
}

static sg_span take_plain(sg_span *line, char separator)
{
    const char *start = line->at, *end;
    if (sg_span_opens(*line, "({"))
        end = find_outside(*line, separator == ' ' ? " \t" : (char[]){separator, '\0'});
    else if (separator != ' ')
        end = memchr(start, separator, sg_span_size(*line));
    else
        return sg_next_word(line);
    line->at = end ? end : line->end;
    return sg_span_trim((sg_span){start, line->at});
}

sg_status sg_new_row(sg_reading *in, char separator, sg_text_row **row)
{
    SG_NEW(&in->scratch, *row, 1, in->error);
    (*row)->separator = separator;
    return sg_buffers_own(&in->scratch, in->error, &(*row)->room, &(*row)->unquoted);
}

static sg_status widen(sg_text_row *row, sg_error *error)
{
    if (row->room.size / sizeof(sg_span) > SG_MAX_VERTICES)
        return sg_fail(error, SG_BAD_INPUT, "more than the limit of %d columns", SG_MAX_VERTICES);
    sg_buffer_extend(&row->room, sizeof(sg_span));
    row->cells = row->room.data;
    return sg_buffer_status(&row->room, error);
}

sg_status sg_split_row(sg_lines *lines, sg_span line, char separator, sg_text_row *row,
                       sg_error *error)
{
    bool any_quoted = false;
    row->count = 0;
    row->padded = 1;
    for (int i = 0; skip_padding(&line, separator), line.at < line.end; i++) {
        if ((uint64_t)i == row->room.size / sizeof(sg_span))
            SG_TRY(widen(row, error));
        bool quoted = *line.at == '"';
        any_quoted |= quoted;
        row->quoted = i == 0 ? quoted : row->quoted;
        if (quoted)
            SG_TRY(take_quoted(lines, &line, &row->cells[i], error));
        else
            row->cells[i] = take_plain(&line, separator);
        if (sg_span_size(row->cells[i]) > 0)
            row->count = i + 1;
        if (separator != ' ')
            skip_padding(&line, separator);
        if (line.at == line.end)
            break;
        if (separator == ' ' ? !sg_is_blank(*line.at) : *line.at != separator)
            return sg_fail(error, SG_BAD_INPUT, "'%s' follows a closing quote",
                           sg_span_excerpt(line).text);
        line.at++;
        row->padded++;
    }
    row->padded = separator == ' ' ? row->count : row->padded;
    return any_quoted && row->count > 0 ? undouble_quotes(row, error) : SG_OK;
}

sg_status sg_next_row(sg_lines *lines, sg_text_row *row, sg_error *error)
{
    char separator = row->separator;
    sg_span line;
    row->count = 0;
    row->doubtful_comment = row->lone_mark = 0;
    while (row->count == 0 && sg_next_line(lines, &line)) {
        sg_span content = sg_span_trim(line);
        if (lines->number == 1 && declared_separator(line))
            continue;
        if (sg_span_opens(content, "#%")) {
            row->tight_comments |= sg_span_size(content) > 1 && !sg_is_blank(content.at[1]);
            if (separator != ' ' && separates(content, separator) &&
                isalpha((unsigned char)content.at[1]))
                row->doubtful_comment = lines->number;
            if (sg_span_is(content, "#"))
                row->lone_mark = lines->number;
            continue;
        }
        /* Typed lists mix tabs with spaces. */
        bool blanks = separator == '\t' && !separates(content, '\t') &&
                      sg_span_is_integer(sg_next_word(&content));
        SG_TRY(sg_split_row(lines, line, blanks ? ' ' : separator, row, error));
    }
    return SG_OK;
}

sg_status sg_first_row(sg_lines *lines, sg_text_row *row, sg_error *error)
{
    do
        SG_TRY(sg_next_row(lines, row, error));
    while (row->count == 1 && !sg_is_number(row->cells[0]));
    return SG_OK;
}

sg_span sg_cell(const sg_text_row *row, int column)
{
    return column >= 0 && column < row->count ? row->cells[column] : sg_span_of("");
}

uint64_t sg_cell_count(const sg_text_row *row, int column)
{
    uint64_t number;
    return sg_span_count(sg_cell(row, column), &number) ? number : SG_TOO_LARGE;
}

bool sg_is_number(sg_span cell)
{
    return sg_span_is_integer(cell) || sg_span_real(cell, &(double){0});
}

int32_t sg_weight_in(sg_span cell)
{
    if (sg_span_opens(cell, "{") && sg_span_seek(&cell, "'weight':")) {
        cell = sg_next_word(&cell);
        cell.end -= cell.at < cell.end;
    }
    return sg_weight_of(cell);
}

sg_status sg_refuse_comment(sg_reading *in, uint64_t line)
{
    in->lines.number = line;
    return sg_refuse(in, "this could be a comment or an edge; put a blank after a comment's mark, "
                         "or quotes around a name");
}

/* "#a b" is an edge struck out if a is a vertex, and "#version 2" is a remark. */
static bool could_be_row(const sg_names *ids, const sg_text_row *row)
{
    uint32_t v;
    sg_span first = row->cells[0], bare = {first.at + 1, first.end}, second = sg_cell(row, 1);
    if (sg_names_find(ids, first, &v))
        return true;
    if (bare.at == bare.end || !isalpha((unsigned char)*bare.at) || sg_names_find(ids, bare, &v))
        return false;
    bool spreadsheet_error = sg_span_is(first, "#N/A") || first.end[-1] == '!';
    if (row->separator == ' ' && sg_is_number(second))
        return spreadsheet_error;
    return sg_names_find(ids, second, &v) || (spreadsheet_error && sg_is_number(second));
}

sg_status sg_check_comments(sg_reading *in, sg_lines start, sg_text_row *row)
{
    for (sg_span line; row->tight_comments && sg_next_content(&start, "", &line);) {
        sg_lines none = {sg_span_of(""), 0};
        if (sg_span_opens(line, "#%") && sg_span_size(line) > 1 && !sg_is_blank(line.at[1]) &&
            sg_split_row(&none, line, row->separator, row, in->error) == SG_OK && row->count > 1 &&
            could_be_row(&in->builder->ids, row))
            return sg_refuse_comment(in, start.number);
    }
    return SG_OK;
}
