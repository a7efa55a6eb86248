/* One edge a row: SNAP's and NetworkX's lists with blanks between the names, and CSV files.
 *
 * Nearly any text splits into such rows, so a table fits only if its header names the ends, or else
 * if its rows have one width and its first two columns behave like vertices. */
#include "engine/base/integer.h"
#include "engine/graph/formats/header.h"

typedef struct {
    sg_reading *in;
    sg_text_row *row;
    sg_columns columns;
    sg_link_kind kind;
    uint64_t promised_vertices, promised_edges; /* by a SNAP comment */

    uint64_t rows, loops, first_line;
    int width, padded;   /* of the first row */
    uint64_t opening[3]; /* the first row as numbers; SG_TOO_LARGE for anything else */
    uint64_t largest;    /* of the later rows' ends, likewise */
    uint64_t short_line; /* of the first row that makes up its width with empty cells */
    bool attributes;     /* some row ends in another kind of thing than a vertex */

    /* Signs of other tables */
    bool only_bits, only_numbers, empty_diagonal[2]; /* a matrix, perhaps after the rows' names */
    bool fractions;                                  /* among the ends */
    uint64_t zero_pairs;
    bool only_tagged;    /* DIMACS */
    bool only_relations; /* SIF: a word between two integers */
    uint64_t words;
    bool counts_up; /* TGF: the first column, as in a list of vertices */

    uint64_t integer_ends,
        stray_line; /* the line of the first name that looks like a spoilt number */
    sg_excerpt stray;
} table;

/* SNAP and KONECT describe the graph in the comments above it. */
static sg_status read_comments(table *t)
{
    sg_lines lines = t->in->lines;
    sg_span line;
    while (sg_next_content(&lines, "", &line) && sg_span_opens(line, "#%")) {
        bool konect = *line.at++ == '%';
        sg_span rest = line, first = sg_next_word(&rest), second = sg_next_word(&rest);
        if (konect ? sg_span_is(first, "asym")
                   : sg_span_is(first, "directed") && sg_span_skip(&second, "graph"))
            t->kind = SG_ARC;
        if (konect && sg_span_is(first, "bip") && !t->in->chosen)
            return sg_refuse(t->in, "a KONECT 'bip' file numbers each side from 1; give the sides "
                                    "different names, and add --graph-format edge-list");
        if (sg_span_is(first, "nodes:") && sg_span_count(second, &t->promised_vertices) &&
            sg_span_seek(&line, "edges:"))
            sg_span_count(sg_next_word(&line), &t->promised_edges);
    }
    return SG_OK;
}

static bool is_zero(sg_span cell)
{
    double value;
    return sg_span_opens(cell, "0") && sg_span_real(cell, &value) && value == 0;
}

static void note_entries(table *t)
{
    const sg_text_row *row = t->row;
    for (int column = 1; (t->only_bits || t->only_numbers) && column < row->count; column++) {
        double value;
        bool number = sg_span_real(row->cells[column], &value);
        t->only_numbers &= number;
        t->only_bits &= number && (value == 0 || value == 1 || value == -1);
    }
    for (int left = 0; left < 2; left++)
        if (t->rows + (uint64_t)left <= (uint64_t)row->count)
            t->empty_diagonal[left] &= is_zero(row->cells[(int)t->rows + left - 1]);
}

static void note_shape(table *t, sg_span from, sg_span to)
{
    const sg_text_row *row = t->row;
    uint64_t first = sg_cell_count(row, 0), second = sg_cell_count(row, 1);
    if (t->rows++ == 0) {
        t->width = row->count;
        t->padded = row->padded;
        t->first_line = t->in->lines.number;
        t->only_numbers = t->width > 8;
        t->only_bits = t->width > 3;
        for (int column = 0; column < 3; column++)
            t->opening[column] = sg_cell_count(row, column);
    } else {
        t->largest = sg_max(t->largest, sg_max(first, second));
    }
    t->counts_up = t->counts_up && first == t->opening[0] + t->rows - 1;
    t->only_tagged = t->only_tagged && sg_span_size(row->cells[0]) == 1 &&
                     sg_span_opens(row->cells[0], "aAeEvV") && second != SG_TOO_LARGE &&
                     sg_cell_count(row, 2) != SG_TOO_LARGE;
    t->only_relations = t->only_relations && first != SG_TOO_LARGE && !sg_is_number(to) &&
                        sg_cell_count(row, 2) != SG_TOO_LARGE;
    t->words += t->only_relations && !sg_names_find(&t->in->builder->ids, to, &(uint32_t){0});
    t->zero_pairs += sg_span_equal(from, to) && is_zero(from);
    t->attributes =
        t->attributes ||
        (row->count > 2 && sg_is_number(from) != sg_is_number(row->cells[row->count - 1]));
    note_entries(t);
}

/* What spreadsheets, data frames and other notations leave among integers. */
static bool is_spoilt_number(sg_span name)
{
    static const char *const markers[] = {"nan",  "na",  "n/a",      "null",
                                          "none", "inf", "infinity", "total"};
    for (size_t i = 0; i < SG_COUNT_OF(markers); i++)
        if (sg_span_is(name, markers[i]))
            return true;
    return sg_span_real(name, &(double){0}) || sg_span_opens(name, "#-?<=>:") ||
           name.end[-1] == ':' || sg_count_words(name) > 1 ||
           sg_span_skip(&name, "\xef\xbc"); /* full-width forms */
}

static void note_name(table *t, sg_span name)
{
    if (sg_span_is_integer(name)) {
        t->integer_ends++;
        return;
    }
    t->fractions = t->fractions || (sg_is_number(name) && !sg_span_is_whole_real(name));
    if (t->stray_line == 0 && is_spoilt_number(name)) {
        t->stray_line = t->in->lines.number;
        t->stray = sg_span_excerpt(name);
    }
}

/* "0 1;" and "1 -> 2, 2 -> 3" would otherwise have vertices called "1;" and "1 -> 2". */
static sg_status check_name(const table *t, sg_span name)
{
    sg_span arrow = name, dashes = name, data = name;
    if (sg_span_is(name, "{}") || sg_span_skip(&data, "{'"))
        return sg_refuse(
            t->in, "'%s' stands where a vertex should be; name the format with --graph-format",
            sg_span_excerpt(name).text);
    if (t->row->separator == ' ' && (name.end[-1] == ';' || name.end[-1] == ','))
        return sg_refuse(t->in,
                         "'%s' ends in punctuation; remove that, or if it is part of the name add "
                         "--graph-format edge-list",
                         sg_span_excerpt(name).text);
    if (!t->columns.named && (sg_span_seek(&arrow, "->") || sg_span_seek(&dashes, " -- ")))
        return sg_refuse(t->in,
                         "arrows, as in '%s', are not read; write the two ends of one edge on each "
                         "line, or if this is a name add --graph-format edge-list",
                         sg_span_excerpt(name).text);
    return SG_OK;
}

static sg_status refuse_width(const table *t, int count, int expected)
{
    return sg_refuse(t->in,
                     "%d columns after a row of %d; if each row is one edge add "
                     "--graph-format edge-list, or else name the format with --graph-format",
                     count, expected);
}

static sg_status check_row(table *t, sg_span from, sg_span to)
{
    sg_reading *in = t->in;
    const sg_text_row *row = t->row;
    bool blanks = t->row->separator == ' ';
    if (from.at == from.end || to.at == to.end)
        return sg_refuse(in,
                         "an edge needs two vertices, and the row that begins '%s' lacks one; "
                         "if this is not a list of edges, name its format with --graph-format",
                         sg_span_excerpt(row->cells[0]).text);
    if (in->chosen)
        return SG_OK;
    bool numbered = sg_span_is_integer(from) && sg_span_is_integer(to);
    if (!numbered) {
        SG_TRY(check_name(t, from));
        SG_TRY(check_name(t, to));
    }
    if (t->columns.named && !blanks) {
        if (row->count > t->columns.named)
            return refuse_width(t, row->count, t->columns.named);
    } else if (row->count != t->width) {
        if (row->padded != t->padded)
            return refuse_width(t, row->count, t->width);
        t->short_line = t->short_line ? t->short_line : in->lines.number;
    }
    if (t->columns.indexed && !sg_span_is_integer(row->cells[0]))
        return sg_refuse(in,
                         "the rows have names, but not those of the columns, as in an adjacency "
                         "matrix; if they are edges, name two columns Source and Target");
    double weight;
    if (!t->columns.named && !numbered && row->count > 2 && !sg_span_opens(row->cells[2], "{") &&
        !sg_span_real(row->cells[2], &weight))
        return sg_refuse(in,
                         "'%s' is in the third column, as in SIF, which is not read; quote names "
                         "that have blanks, or if the "
                         "first two columns are the edge add --graph-format edge-list",
                         sg_span_excerpt(row->cells[2]).text);
    return SG_OK;
}

static sg_status read_edge(table *t)
{
    sg_span from = sg_cell(t->row, t->columns.from), to = sg_cell(t->row, t->columns.to);
    sg_span type = sg_cell(t->row, t->columns.type);
    /* Files that were joined repeat their header. */
    if (t->columns.named && (!t->columns.indexed || sg_span_size(t->row->cells[0]) == 0) &&
        sg_span_equal(from, t->columns.from_name) && sg_span_equal(to, t->columns.to_name))
        return SG_OK;
    note_shape(t, from, to);
    SG_TRY(check_row(t, from, to));
    note_name(t, from);
    note_name(t, to);
    t->loops += sg_span_equal(from, to);
    sg_link_kind kind = sg_span_is(type, "directed")     ? SG_ARC
                        : sg_span_is(type, "undirected") ? SG_EDGE
                        : sg_span_is(type, "mutual")     ? SG_SYMMETRIC
                                                         : t->kind;
    return sg_builder_join(t->in->builder, from, to,
                           sg_weight_in(sg_cell(t->row, t->columns.weight)), kind, t->in->error);
}

/* "n m" above m edges, or Matrix Market's "n n m" without its banner. */
static bool opens_with_counts(const table *t)
{
    uint64_t n = t->opening[0], m = t->opening[1], later = t->rows - 1;
    if (later == 0 || n == SG_TOO_LARGE || t->largest > n)
        return false;
    return t->width == 2 ? m == later : m == n && t->opening[2] == later;
}

/* SNAP's count may take each edge in both directions. Half a file would also lack vertices. */
static bool counted_both_ways(const table *t)
{
    return t->in->builder->ids.count == t->promised_vertices &&
           (2 * t->rows == t->promised_edges || 2 * t->rows - t->loops == t->promised_edges);
}

/* A matrix that is cut short, or of incidences, or a table of measurements. */
static bool has_entries(const table *t)
{
    bool diagonal = t->empty_diagonal[0] || t->empty_diagonal[1];
    bool distinct = t->in->builder->ids.count == 2 * t->rows;
    bool two_values = t->only_bits || (t->width > 2 && t->in->builder->ids.count <= 2);
    return (two_values && t->rows > 2) || (t->zero_pairs > 1 && 5 * t->zero_pairs >= t->rows) ||
           (diagonal && t->width > 4 && t->rows > 2) ||
           (t->only_numbers && t->rows <= 2 * (uint64_t)t->width) ||
           (t->fractions && t->rows > 1 && (t->width > 3 || distinct));
}

static sg_status check_whole(const table *t)
{
    sg_reading *in = t->in;
    in->lines.number = 0;
    if (t->rows < t->promised_edges && !counted_both_ways(t))
        return sg_check_count(in, "edges", t->promised_edges, t->rows);
    if (!in->chosen && t->stray_line > 0 && t->integer_ends >= t->rows) {
        in->lines.number = t->stray_line;
        return sg_refuse(in,
                         "'%s' is among vertices that are mostly integers; if it really names one, "
                         "add --graph-format edge-list",
                         t->stray.text);
    }
    if (in->chosen || t->columns.certain)
        return SG_OK;
    if (has_entries(t))
        return sg_refuse(
            in, "this looks like a table of numbers, but not like an adjacency matrix, which is "
                "square; "
                "add --graph-format matrix, or if each row is one edge --graph-format edge-list");
    if (t->columns.named)
        return SG_OK;
    if (t->short_line > 0 && !t->attributes) {
        in->lines.number = t->short_line;
        return sg_refuse_both(in, "edge-list", "adjacency-list");
    }
    if (t->only_relations && t->rows > 0 && t->words <= 8)
        return sg_refuse(in, "this looks like SIF, which is not read; remove the middle column, or "
                             "if that is a vertex add --graph-format edge-list");
    if (t->only_tagged && t->rows > 0)
        return sg_refuse(in, "this looks like DIMACS without its 'p' line; add that line, or if "
                             "the first column is a vertex add --graph-format edge-list");
    in->lines.number = t->first_line;
    if (opens_with_counts(t))
        return sg_refuse(in, "this could be an edge or the counts of vertices and edges; add "
                             "--graph-format edge-list, or put # before the counts");
    return SG_OK;
}

static sg_status read_table(sg_reading *in, bool edges_assumed)
{
    table *t;
    SG_NEW(&in->scratch, t, 1, in->error);
    t->in = in;
    t->only_tagged = t->only_relations = t->counts_up = true;
    t->empty_diagonal[0] = t->empty_diagonal[1] = true;
    sg_lines start = in->lines;
    SG_TRY(sg_new_row(in, sg_separator_of(start.rest), &t->row));
    SG_TRY(read_comments(t));
    SG_TRY(sg_find_columns(in, edges_assumed, t->row, &t->columns));
    for (;;) {
        SG_TRY(sg_next_row(&in->lines, t->row, in->error));
        if (t->row->doubtful_comment && !in->chosen && (t->rows > 0 || t->columns.named))
            return sg_refuse_comment(in, t->row->doubtful_comment);
        if (t->row->lone_mark && !in->chosen && !t->columns.named && t->rows > 1 && t->counts_up) {
            in->lines.number = t->row->lone_mark;
            return sg_refuse(in, "this looks like TGF, with vertices above the # and edges below; "
                                 "keep only the edges, or if every row is one add "
                                 "--graph-format edge-list");
        }
        if (t->row->count == 0)
            break;
        SG_TRY(read_edge(t));
    }
    SG_TRY(check_whole(t));
    return in->chosen ? SG_OK : sg_check_comments(in, start, t->row);
}

static sg_status read_edge_list(sg_reading *in)
{
    return read_table(in, in->chosen);
}

static sg_status read_csv(sg_reading *in)
{
    return read_table(in, false);
}

const sg_graph_format sg_csv_format = {"csv", NULL, read_csv, false};
const sg_graph_format sg_edge_list_format = {"edge-list", NULL, read_edge_list, false};
