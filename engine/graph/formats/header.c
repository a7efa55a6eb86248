/* A row is a header when its two names never recur as vertices, and either they are the usual
 * names of such columns or it has words where all later rows have numbers. */
#include "engine/graph/formats/header.h"

#include "engine/base/integer.h"

#include <ctype.h>
#include <string.h>

/* Best first, in lower case and without punctuation. */
static const char *const end_names[][2] = {
    {"source", "target"},
    {"sourceid", "targetid"},
    {"sourcenode", "targetnode"},
    {"from", "to"},
    {"fromid", "toid"},
    {"fromnode", "tonode"},
    {"fromnodeid", "tonodeid"},
    {"src", "dst"},
    {"src", "dest"},
    {"src", "trg"},
    {"source", "destination"},
    {"origin", "destination"},
    {"id1", "id2"},
    {"node1", "node2"},
    {"vertex1", "vertex2"},
};

static bool is_called(sg_span cell, const char *name)
{
    for (; cell.at < cell.end; cell.at++)
        if (!sg_span_opens(cell, " _-.") && (!*name || tolower((unsigned char)*cell.at) != *name++))
            return false;
    return *name == '\0';
}

static int column_called(const sg_text_row *row, const char *name)
{
    for (int column = 0; column < row->count; column++)
        if (is_called(row->cells[column], name))
            return column;
    return -1;
}

bool sg_find_ends(const sg_text_row *row, sg_columns *columns)
{
    for (size_t i = 0; i < SG_COUNT_OF(end_names); i++) {
        int from = column_called(row, end_names[i][0]), to = column_called(row, end_names[i][1]);
        if (from >= 0 && to >= 0) {
            columns->from = from;
            columns->to = to;
            return true;
        }
    }
    return false;
}

typedef struct {
    bool recurs, numeric_ends, numeric_third;
    bool lettered; /* a name like V3 or X3 occurs */
    int width;     /* of the last; 0 if there is none */
} later_rows;

static bool is_lettered(sg_span name)
{
    return sg_span_opens(name, "VX") && sg_span_is_integer((sg_span){name.at + 1, name.end});
}

/* Compares a would-be header with the rows after it. An exact copy of it is no recurrence. */
static sg_status survey(sg_reading *in, const sg_text_row *header, const sg_columns *columns,
                        later_rows *later)
{
    sg_text_row *row;
    SG_TRY(sg_new_row(in, header->separator, &row));
    sg_span a = sg_cell(header, columns->from), b = sg_cell(header, columns->to);
    sg_reading rest = *in;
    *later = (later_rows){.numeric_ends = true, .numeric_third = true};
    while (!later->recurs) {
        sg_status status = sg_next_row(&rest.lines, row, in->error);
        if (status != SG_OK)
            in->lines = rest.lines;
        if (status != SG_OK || row->count == 0)
            return status;
        sg_span from = sg_cell(row, columns->from), to = sg_cell(row, columns->to);
        if (sg_span_equal(from, a) && sg_span_equal(to, b))
            continue;
        later->width = row->count;
        later->recurs = sg_span_equal(from, a) || sg_span_equal(from, b) || sg_span_equal(to, a) ||
                        sg_span_equal(to, b);
        later->lettered |= is_lettered(from) || is_lettered(to);
        later->numeric_ends &= sg_is_number(from) && sg_is_number(to);
        later->numeric_third &= sg_is_number(sg_cell(row, 2));
    }
    return SG_OK;
}

static sg_status keep(sg_reading *in, sg_span cell, sg_span *copy)
{
    char *text;
    SG_NEW(&in->scratch, text, sg_span_size(cell), in->error);
    memcpy(text, cell.at, sg_span_size(cell));
    *copy = (sg_span){text, text + sg_span_size(cell)};
    return SG_OK;
}

static sg_status adopt(sg_reading *in, const sg_text_row *header, sg_columns *columns)
{
    static const char *const weight_names[] = {"weight", "value", "cost", "length"};
    columns->named = header->count;
    columns->type = column_called(header, "type");
    columns->weight = -1;
    for (size_t i = 0; i < SG_COUNT_OF(weight_names) && columns->weight < 0; i++)
        columns->weight = column_called(header, weight_names[i]);
    SG_TRY(keep(in, header->cells[columns->from], &columns->from_name));
    return keep(in, header->cells[columns->to], &columns->to_name);
}

/* The first row, taken for a title, must not be an edge between vertices that recur. */
static sg_status check_title(sg_reading *in, sg_lines start, sg_text_row *row,
                             const sg_columns *columns)
{
    sg_lines body = in->lines;
    later_rows later = {0};
    in->lines = start;
    SG_TRY(sg_next_row(&in->lines, row, in->error));
    if (in->lines.number < body.number && row->count == columns->named)
        SG_TRY(survey(in, row, columns, &later));
    in->lines = body;
    if (later.recurs)
        return sg_refuse(in,
                         "this looks like a header, but edges come before it; move it to the top");
    return SG_OK;
}

/* Looks through the opening rows for the usual names. */
static sg_status find_usual_header(sg_reading *in, bool edges_assumed, sg_text_row *row,
                                   sg_columns *columns)
{
    sg_lines start = in->lines;
    sg_columns found = *columns;
    later_rows later;
    bool named = false, edges_above = false;
    for (int i = 0; i < SG_OPENING_ROWS && !named && !edges_above; i++) {
        SG_TRY(sg_next_row(&in->lines, row, in->error));
        named = sg_find_ends(row, &found);
        edges_above = sg_is_number(sg_cell(row, 0)) && sg_is_number(sg_cell(row, 1));
    }
    if (!named)
        return SG_OK;
    SG_TRY(survey(in, row, &found, &later));
    if (later.recurs && !edges_assumed)
        return sg_refuse(in, "this looks like a header, but its names are also vertices; if it is "
                             "an edge add --graph-format edge-list, and if not put # before it");
    if (later.recurs)
        return SG_OK;
    *columns = found;
    columns->certain = true;
    SG_TRY(adopt(in, row, columns));
    return check_title(in, start, row, columns);
}

/* Like user1 and user2, or u and v. */
static bool are_twins(sg_span a, sg_span b)
{
    return sg_span_size(a) > 0 && sg_span_size(b) > 0 &&
           sg_span_equal((sg_span){a.at, a.end - 1}, (sg_span){b.at, b.end - 1});
}

/* pandas calls unnamed columns 0 and 1. */
static bool numbers_its_columns(const sg_text_row *row)
{
    return row->separator != ' ' && sg_span_is(sg_cell(row, 0), "0") &&
           sg_span_is(sg_cell(row, 1), "1");
}

static sg_status check_ends(sg_reading *in, const sg_text_row *row, const sg_columns *columns)
{
    if (row->count > columns->to + 1 && columns->weight != columns->to + 1 &&
        !are_twins(row->cells[columns->from], row->cells[columns->to]))
        return sg_refuse(in, "which columns are the ends of an edge? Name them Source and Target");
    return SG_OK;
}

static sg_status find_other_header(sg_reading *in, sg_text_row *row, sg_columns *columns)
{
    later_rows later;
    SG_TRY(sg_first_row(&in->lines, row, in->error));
    if (row->count > 2 && row->count < 5 && sg_span_size(row->cells[0]) == 0) {
        *columns = (sg_columns){.from = 1, .to = 2, .indexed = true};
        SG_TRY(adopt(in, row, columns));
        return check_ends(in, row, columns);
    }
    bool numbered = numbers_its_columns(row);
    if (row->count < 2 ||
        (!numbered && (sg_is_number(row->cells[0]) || sg_is_number(row->cells[1]))))
        return SG_OK;
    SG_TRY(survey(in, row, columns, &later));
    bool words_over_numbers = later.numeric_ends || (later.numeric_third && row->count > 2 &&
                                                     !sg_is_number(row->cells[2]));
    bool from_r = is_lettered(row->cells[0]) && is_lettered(row->cells[1]) && !later.lettered &&
                  row->cells[0].at[1] == '1' && row->cells[1].at[1] == '2';
    if (later.recurs || (later.width == 0 && !(from_r && row->quoted)))
        return SG_OK;
    if (numbered || !(words_over_numbers || from_r))
        return sg_refuse(in, "this could be a header or an edge; if it is an edge add "
                             "--graph-format edge-list, and if not name the columns Source and "
                             "Target or put # before it");
    SG_TRY(adopt(in, row, columns));
    bool title = row->separator == ' ' && row->count != later.width && !row->quoted;
    return title ? SG_OK : check_ends(in, row, columns);
}

/* R's write.table puts a name before each row, and no heading above it. */
static sg_status find_row_names(sg_reading *in, sg_text_row *row, sg_columns *columns)
{
    sg_lines rest = in->lines;
    uint64_t rows = 0, last = 0;
    bool title = !columns->certain && !are_twins(columns->from_name, columns->to_name);
    for (; sg_next_row(&rest, row, in->error) == SG_OK && row->count > 0; rows++) {
        uint64_t number = sg_cell_count(row, 0);
        if (row->count != columns->named + 1)
            return SG_OK;
        if (rows == 0 && row->quoted && number != SG_TOO_LARGE) {
            columns->named++, columns->from++, columns->to++;
            columns->weight += columns->weight >= 0;
            columns->type += columns->type >= 0;
            return SG_OK;
        }
        if (!row->quoted && (number <= last || number == SG_TOO_LARGE))
            return SG_OK;
        last = number;
    }
    if (rows == 0 || title || in->chosen)
        return SG_OK;
    return sg_refuse(in, "the rows have one more cell than this header; if the first is R's row "
                         "name, save with row.names=FALSE, and if it is a vertex add "
                         "--graph-format edge-list");
}

sg_status sg_find_columns(sg_reading *in, bool edges_assumed, sg_text_row *row, sg_columns *columns)
{
    sg_lines start = in->lines;
    *columns = (sg_columns){.to = 1, .weight = 2, .type = -1};
    SG_TRY(find_usual_header(in, edges_assumed, row, columns));
    if (!columns->named) {
        in->lines = start;
        SG_TRY(sg_first_row(&(sg_lines){start.rest, start.number}, row, in->error));
        if (!edges_assumed || sg_span_size(sg_cell(row, 0)) == 0)
            SG_TRY(find_other_header(in, row, columns));
    }
    if (columns->named)
        return find_row_names(in, row, columns);
    in->lines = start;
    return SG_OK;
}
