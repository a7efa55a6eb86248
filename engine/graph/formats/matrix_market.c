/* Matrix Market's coordinate form: a banner, "rows columns entries", then "row column [value]". */
#include "engine/graph/formats/format.h"

#include <inttypes.h>
#include <string.h>

/* Takes the comments up to the banner, and leaves the rest of its line. The Network Repository's
 * files begin with one % instead of two. */
static bool find_banner(sg_lines *lines, sg_span *line)
{
    while (sg_next_content(lines, "", line) && sg_span_opens(*line, "%"))
        if (sg_span_skip(line, "%%MatrixMarket") || sg_span_skip(line, "%MatrixMarket"))
            return true;
    return false;
}

/* Also where something, as a terminal's colour code, spoils the banner. The rest might pass for a
 * list of edges. */
static bool fits(sg_span text)
{
    sg_span first;
    return find_banner(&(sg_lines){text, 0}, &first) ||
           (sg_next_content(&(sg_lines){text, 0}, "", &first) && *first.at == '\033' &&
            memmem(first.at, sg_span_size(first), "%MatrixMarket", strlen("%MatrixMarket")));
}

static sg_status read_banner(sg_reading *in, sg_link_kind *kind, bool *valued)
{
    sg_span line;
    if (!find_banner(&in->lines, &line))
        return sg_refuse(in, "the file does not begin with %%%%MatrixMarket");
    sg_span object = sg_next_word(&line), layout = sg_next_word(&line);
    sg_span field = sg_next_word(&line), symmetry = sg_next_word(&line);
    if (!sg_span_is(object, "matrix") || !sg_span_is(layout, "coordinate"))
        return sg_refuse(in,
                         "only a 'matrix coordinate' file is a graph; save the matrix as sparse");
    *valued = !sg_span_is(field, "pattern");
    *kind = sg_span_is(symmetry, "general") ? SG_ARC : SG_SYMMETRIC;
    if (*kind == SG_SYMMETRIC && !sg_span_is(symmetry, "symmetric") &&
        !sg_span_is(symmetry, "skew-symmetric") && !sg_span_is(symmetry, "hermitian"))
        return sg_refuse(in,
                         "the banner must end in general, symmetric, skew-symmetric or hermitian");
    in->builder->directed = *kind == SG_ARC;
    return SG_OK;
}

static sg_status read_sizes(sg_reading *in, uint64_t *entries)
{
    uint64_t rows, columns;
    sg_span line;
    if (!sg_next_content(&in->lines, "%", &line))
        return sg_refuse(in, "the file ends before the size of its matrix; is it truncated?");
    SG_TRY(sg_take_count(in, &line, "the number of rows", &rows));
    SG_TRY(sg_take_count(in, &line, "the number of columns", &columns));
    SG_TRY(sg_take_count(in, &line, "the number of entries", entries));
    if (rows != columns)
        return sg_refuse(in, "the matrix is %" PRIu64 " by %" PRIu64 ", but a graph's is square",
                         rows, columns);
    SG_TRY(sg_builder_number(in->builder, rows, 1, in->error));
    return sg_check_edges(*entries, in->error);
}

static sg_status read_matrix_market(sg_reading *in)
{
    sg_link_kind kind;
    bool valued;
    uint64_t promised, found = 0;
    SG_TRY(read_banner(in, &kind, &valued));
    SG_TRY(read_sizes(in, &promised));
    for (sg_span line; sg_next_content(&in->lines, "%", &line); found++) {
        if (valued && sg_count_words(line) < 3)
            return sg_refuse(in, "an entry needs a row, a column and a value");
        SG_TRY(sg_take_link(in, &line, kind, &(sg_link){0}));
    }
    return sg_check_count(in, "entries", promised, found);
}

const sg_graph_format sg_matrix_market_format = {"matrix-market", fits, read_matrix_market, false};
