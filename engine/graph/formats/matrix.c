/* An adjacency matrix: a square of numbers, perhaps with names above it, beside it or both, as
 * NumPy, pandas, R and spreadsheets write it. Entry (u, v) is the arc from u to v.
 *
 * Three weighted edges are a square of numbers too. What sets a matrix apart is an empty diagonal,
 * symmetry, entries that are all 0 or 1, or rows that have the names of the columns. */
#include "engine/base/integer.h"
#include "engine/graph/formats/header.h"

#include <ctype.h>
#include <math.h>

/* The most columns that a list of edges usually has, and that it has at all without a header. */
enum { USUAL_COLUMNS = 4, MOST_COLUMNS = 8 };

typedef struct {
    sg_reading *in;
    sg_text_row *top, *row;
    sg_lines body;
    int size;
    int left;          /* 1 if each row begins with its name */
    sg_span *headings; /* of the columns, or NULL */
    bool cornered;     /* it begins like a matrix with names all round */
    bool guessed;      /* what is taken for names could be data */

    bool same_names, default_headings, rows_count_up; /* as in a b c; V1 V2 V3; 1 2 3 */
    bool loops, weights, negative, zeros, gaps, blanks;
    bool like_edges;    /* two different integers open each row, and no 0 follows */
    bool numbered_rim;  /* the first row and column count up, as names would */
    uint64_t asymmetry; /* hashes: 0 if it is symmetric, and if each column has two entries */
    uint64_t incidence;
    double largest;
} matrix;

/* NAN stands for an entry that is missing or infinite. */
static bool read_entry(sg_span cell, double *value)
{
    static const char *const gaps[] = {"", "-", "inf", "infinity", "\xe2\x88\x9e", "na", "nan"};
    uint64_t count;
    if (sg_span_count(cell, &count)) {
        *value = (double)count;
        return true;
    }
    if (sg_span_real(cell, value)) {
        *value = isfinite(*value) ? *value : NAN;
        return true;
    }
    *value = NAN;
    for (size_t i = 0; i < SG_COUNT_OF(gaps); i++)
        if (sg_span_is(cell, gaps[i]))
            return true;
    *value = sg_span_is(cell, "true");
    return *value > 0 || sg_span_is(cell, "false");
}

static bool has_words(const sg_text_row *row)
{
    for (int column = 0; column < row->count; column++)
        if (!read_entry(row->cells[column], &(double){0}))
            return true;
    return false;
}

/* [[0, 1], [1, 0]] becomes a row for each inner list. */
static sg_status remove_brackets(sg_reading *in)
{
    sg_span text = in->lines.rest;
    char *out;
    SG_NEW(&in->scratch, out, sg_span_size(text), in->error);
    in->lines.rest = (sg_span){out, out + sg_span_size(text)};
    for (; text.at < text.end; text.at++)
        *out++ = (char)(sg_span_opens(text, "]}")        ? '\n'
                        : sg_span_opens(text, "[{,\r\n") ? ' '
                                                         : *text.at);
    return SG_OK;
}

/* Takes the first row, past a title and a line "n" or "n n", and leaves `body` before it. */
static sg_status take_top(matrix *m)
{
    sg_reading *in = m->in;
    SG_TRY(sg_first_row(&in->lines, m->top, in->error));
    sg_lines after = in->lines;
    SG_TRY(sg_next_row(&after, m->row, in->error));
    m->cornered =
        m->top->count > USUAL_COLUMNS &&
        (sg_span_size(m->top->cells[0]) == 0 ||
         (!sg_is_number(m->top->cells[1]) && sg_span_equal(m->top->cells[1], sg_cell(m->row, 0)) &&
          sg_is_number(sg_cell(m->row, 2))));
    uint64_t n = sg_cell_count(m->top, 0);
    if (m->top->count < m->row->count && n == (uint64_t)m->row->count && m->top->count <= 2 &&
        n == sg_cell_count(m->top, m->top->count - 1)) {
        m->body = in->lines;
        return sg_next_row(&in->lines, m->top, in->error);
    }
    return SG_OK;
}

/* The length of the first row and the number of rows tell where the names are. */
static sg_status find_layout(matrix *m)
{
    sg_reading *in = m->in;
    m->body = in->lines;
    SG_TRY(take_top(m));
    sg_lines below = in->lines;
    int across = m->top->count, rows = 0, widest = 0;
    do {
        SG_TRY(sg_next_row(&in->lines, m->row, in->error));
        widest = m->row->count > widest ? m->row->count : widest;
    } while (++rows <= across + 1 && m->row->count > 0);
    in->lines.number = 0;
    if (across == 0 || rows < across - 1 || rows > across + 1)
        return sg_refuse(in,
                         "a matrix is square, but the first row has %d entries and there are "
                         "%s rows",
                         across, rows < across ? "fewer" : "more");
    bool words = has_words(m->top), corner = words || sg_span_size(m->top->cells[0]) == 0;
    if (rows > across || (rows == across && corner)) {
        m->size = rows - 1;
        m->left = rows == across || widest > across;
        m->headings = m->top->cells + (rows == across);
        m->guessed = !corner && !m->left;
        m->body = below;
    } else {
        m->size = rows;
        m->left = m->guessed = rows < across;
    }
    return m->size > 0 ? SG_OK : sg_refuse(in, "the matrix has no rows");
}

/* R calls unnamed columns V1 or X1, puts X before a number, and makes a dot of punctuation. */
static bool is_default_heading(sg_span heading, int column)
{
    uint64_t number;
    return sg_span_opens(heading, "VX") &&
           sg_span_count((sg_span){heading.at + 1, heading.end}, &number) &&
           number == (uint64_t)column + 1;
}

static bool is_heading_of(sg_span heading, sg_span name)
{
    heading.at += sg_span_size(heading) == sg_span_size(name) + 1 && *heading.at == 'X';
    if (sg_span_size(heading) != sg_span_size(name))
        return false;
    for (; name.at < name.end; name.at++, heading.at++)
        if (*name.at != *heading.at && (*heading.at != '.' || isalnum((unsigned char)*name.at)))
            return false;
    return true;
}

static void note_entry(matrix *m, int u, int v, double value)
{
    bool absent = isnan(value) || value == 0;
    m->like_edges &= v < 2 || !absent;
    m->gaps |= u != v && isnan(value);
    m->zeros |= u != v && value == 0;
    if (absent)
        return;
    uint64_t pair = sg_hash_bytes(
        sg_mix(sg_min((uint64_t)u, (uint64_t)v) << 32 | (uint64_t)(u ^ v)), &value, sizeof value);
    m->asymmetry += u < v ? pair : u > v ? -pair : 0;
    m->incidence += sg_mix((uint64_t)v + 1);
    m->loops |= u == v;
    m->weights |= value != 1;
    m->negative |= value < 0;
    m->largest = value > m->largest ? value : m->largest;
}

static sg_status read_row(matrix *m, int u)
{
    sg_reading *in = m->in;
    const sg_text_row *row = m->row;
    SG_TRY((u == 0 && !m->headings ? sg_first_row : sg_next_row)(&in->lines, m->row, in->error));
    /* Without names all round, a row or a column of empty cells would go unseen. */
    bool framed = m->left && m->headings;
    if (row->count > m->left + m->size || row->padded < m->left + m->size)
        return sg_refuse(in, "a row of %d entries in a matrix of %d rows", row->count - m->left,
                         m->size);
    for (int v = 0; v < m->size; v++) {
        sg_span cell = sg_cell(row, m->left + v);
        double value;
        m->blanks |= cell.at == cell.end;
        if (!read_entry(cell, &value) || (m->blanks && !framed))
            return sg_refuse(in, "'%s' is not a number", sg_span_excerpt(cell).text);
        note_entry(m, u, v, value);
        sg_link link = {(uint32_t)u, (uint32_t)v, sg_whole_weight(value), SG_EDGE};
        if (!isnan(value) && value != 0)
            SG_TRY(sg_builder_link(in->builder, link, in->error));
    }
    sg_span first = sg_cell(row, m->left), second = sg_cell(row, m->left + 1);
    m->like_edges &= sg_span_is_integer(first) && sg_span_is_integer(second) &&
                     (m->size == 2 || !sg_span_equal(first, second));
    m->incidence -= 2 * sg_mix((uint64_t)u + 1);
    return SG_OK;
}

static sg_status add_name(const matrix *m, sg_span name, int u)
{
    uint32_t vertex;
    SG_TRY(sg_names_add(&m->in->builder->ids, name, &vertex, m->in->error));
    if (vertex != (uint32_t)u)
        return sg_refuse(m->in, "two vertices are called '%s'", sg_span_excerpt(name).text);
    return SG_OK;
}

static sg_status read_rows(matrix *m)
{
    m->in->lines = m->body;
    m->same_names = m->left && m->headings;
    m->default_headings = m->headings;
    m->rows_count_up = m->like_edges = true;
    m->numbered_rim = !m->left && !m->headings && m->size > 3;
    uint64_t first = 0;
    for (int u = 0; u < m->size; u++) {
        SG_TRY(read_row(m, u));
        uint64_t number = sg_cell_count(m->row, 0);
        first = u == 0 ? number : first;
        m->rows_count_up &= first <= 1 && number == first + (uint64_t)u;
        m->numbered_rim &= u == 0 || (number == sg_cell_count(m->top, u) &&
                                      number + 1 == sg_cell_count(m->top, 1) + (uint64_t)u);
        m->same_names = m->same_names && is_heading_of(m->headings[u], m->row->cells[0]);
        m->default_headings = m->default_headings && is_default_heading(m->headings[u], u);
        if (m->left)
            SG_TRY(add_name(m, m->row->cells[0], u));
    }
    m->in->lines.number = 0;
    return SG_OK;
}

/* The rows' own names stay, unless they only count the rows of named columns. */
static sg_status name_vertices(const matrix *m)
{
    sg_graph_builder *builder = m->in->builder;
    if (m->left && (!m->headings || m->same_names || m->default_headings))
        return SG_OK;
    bool indexed = m->rows_count_up && (m->in->chosen || m->size > USUAL_COLUMNS ||
                                        m->top->quoted || sg_span_size(m->top->cells[0]) == 0);
    if (m->left && (!indexed || sg_is_number(m->headings[0])))
        return sg_refuse(m->in, "the rows and the columns of a matrix must have the same names, "
                                "in the same order");
    if (!m->headings || m->default_headings)
        return sg_builder_number(builder, (uint64_t)m->size, m->default_headings, m->in->error);
    sg_names_release(&builder->ids);
    for (int v = 0; v < m->size; v++)
        SG_TRY(add_name(m, m->headings[v], v));
    return SG_OK;
}

/* What else the entries could mean. */
static const char *doubt_about(const matrix *m)
{
    double nines = 99;
    while (nines < m->largest && nines < 1e15)
        nines = 10 * nines + 9;
    if (m->negative)
        return "a negative entry could be an edge or the lack of one";
    if (m->gaps && m->zeros)
        return "beside missing or infinite entries, a 0 could be an edge";
    if (!m->gaps && !m->zeros && (m->largest == nines || m->largest >= INT32_MAX))
        return "the largest entry could stand for the lack of an edge";
    if (m->numbered_rim)
        return "the first row and column could be entries or names, which need an empty corner";
    if (m->headings && m->blanks && !m->rows_count_up && sg_is_number(m->headings[0]) &&
        (m->size <= USUAL_COLUMNS || (!m->gaps && !m->zeros)))
        return "the first row and column could be names or entries";
    if (!m->weights && m->asymmetry != 0 && m->incidence == 0 && !m->same_names)
        return "with two ones in each column, this could be an incidence matrix";
    return NULL;
}

static sg_status check_fit(const matrix *m)
{
    sg_reading *in = m->in;
    int n = m->size;
    bool symmetric = m->asymmetry == 0;
    bool named = m->same_names && (n > USUAL_COLUMNS || !m->rows_count_up);
    bool typical = !m->loops || (n > 2 ? symmetric || !m->weights : !m->weights && !m->guessed);
    bool pairs = m->guessed && (n == 1 || (n == 2 && m->headings && m->top->separator == ' '));
    bool count = n == 1 && m->loops && !m->left;
    if (pairs || count ||
        (!named && !typical && (m->guessed || (m->like_edges && n <= USUAL_COLUMNS))))
        return sg_refuse(in, "this is no matrix");
    in->decisive = named || !typical || n > USUAL_COLUMNS || (n == USUAL_COLUMNS && symmetric) ||
                   (n > 2 && !m->weights && !m->guessed);
    const char *doubt = doubt_about(m);
    if (!named && !typical && (n <= MOST_COLUMNS || m->like_edges))
        return sg_refuse_both(in, "matrix", "edge-list");
    if (doubt)
        return sg_refuse(in,
                         "%s; if every number but 0 is an edge of an adjacency matrix, add "
                         "--graph-format matrix",
                         doubt);
    return SG_OK;
}

static sg_status read_matrix(sg_reading *in)
{
    matrix m = {.in = in};
    if (in->chosen && sg_span_opens(sg_first_content(in->lines.rest, ""), "[{"))
        SG_TRY(remove_brackets(in));
    SG_TRY(sg_new_row(in, sg_separator_of(in->lines.rest), &m.top));
    SG_TRY(sg_new_row(in, m.top->separator, &m.row));
    sg_status status = find_layout(&m);
    bool ends = sg_find_ends(m.top, &(sg_columns){0});
    in->decisive = m.cornered && !in->edges && !ends; /* for the sake of its message */
    SG_TRY(status);
    if (!in->chosen && ends && (in->edges || m.size <= MOST_COLUMNS))
        return sg_refuse(in, "these are the columns of a list of edges");
    SG_TRY(read_rows(&m));
    in->decisive |= m.left && m.headings && m.size > USUAL_COLUMNS;
    SG_TRY(name_vertices(&m));
    sg_builder_pair_arcs(in->builder);
    return in->chosen ? SG_OK : check_fit(&m);
}

const sg_graph_format sg_matrix_format = {"matrix", NULL, read_matrix, false};
