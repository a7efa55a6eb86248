/* DIMACS and PACE: "c" comments, "p KIND n m", then "a u v w", "e u v" or bare pairs.
 * The challenge's "d" and "v" lines place the vertices in space, and "x" lines record parameters.
 */
#include "engine/base/integer.h"
#include "engine/graph/formats/format.h"

static const char comments[] = "cC#%";

static bool fits(sg_span text)
{
    sg_span line = sg_first_content(text, comments);
    sg_span p = sg_next_word(&line), kind = sg_next_word(&line);
    return sg_span_is(p, "p") && !sg_span_is_integer(kind) && sg_count_words(line) >= 2 &&
           sg_span_is_integer(sg_next_word(&line));
}

static sg_status read_problem(sg_reading *in, uint64_t *edges)
{
    static const char *const kinds[] = {"sp", "edge", "edges", "col", "tw", "td", "ds", "cep"};
    sg_span line;
    if (!sg_next_content(&in->lines, comments, &line) || !sg_span_is(sg_next_word(&line), "p"))
        return sg_refuse(in, "a DIMACS file begins with a line like 'p edge VERTICES EDGES'");
    sg_span kind = sg_next_word(&line);
    bool known = false;
    for (size_t i = 0; i < SG_COUNT_OF(kinds); i++)
        known |= sg_span_is(kind, kinds[i]);
    if (!known)
        return sg_refuse(in,
                         "'p %s' is not read; p sp, p edge, p col and p tw are, and "
                         "--graph-format names another format",
                         sg_span_excerpt(kind).text);
    in->builder->directed = sg_span_is(kind, "sp");
    uint64_t vertices;
    SG_TRY(sg_take_count(in, &line, "the number of vertices", &vertices));
    SG_TRY(sg_take_count(in, &line, "the number of edges", edges));
    SG_TRY(sg_builder_number(in->builder, vertices, 1, in->error));
    return sg_check_edges(*edges, in->error);
}

static sg_status read_dimacs(sg_reading *in)
{
    uint64_t promised, found = 0, imbalance = 0;
    bool placed = false;
    SG_TRY(read_problem(in, &promised));
    for (sg_span line; sg_next_content(&in->lines, comments, &line);) {
        sg_span rest = line, tag = sg_next_word(&rest);
        sg_link link;
        placed |= sg_span_is(tag, "d");
        if (sg_span_is(tag, "d") || sg_span_is(tag, "x") || (placed && sg_span_is(tag, "v")))
            continue;
        if (sg_span_is(tag, "n")) {
            SG_TRY(sg_take_vertex(in, &rest, &link.from));
            sg_builder_weigh(in->builder, link.from, sg_weight_of(sg_next_word(&rest)));
            continue;
        }
        bool arc = sg_span_is(tag, "a"), bare = sg_span_is_integer(tag);
        if (!arc && !bare && !sg_span_is(tag, "e"))
            return sg_refuse(in,
                             "'%s' is not an edge (e), an arc (a), a weight (n) or a comment (c)",
                             sg_span_excerpt(line).text);
        SG_TRY(sg_take_link(in, bare ? &line : &rest, arc ? SG_ARC : SG_EDGE, &link));
        imbalance += sg_imbalance(link);
        found++;
    }
    bool listed_both_ways = found == 2 * promised && imbalance == 0;
    return listed_both_ways ? SG_OK : sg_check_count(in, "edges", promised, found);
}

const sg_graph_format sg_dimacs_format = {"dimacs", fits, read_dimacs, false};
