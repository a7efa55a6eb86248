/* METIS: "n m [fmt [ncon]]", then a line of neighbours for each vertex, empty if it has none.
 *
 * Nothing marks such a file, so it is known by a trial reading: n lines, 2m neighbours in 1..n,
 * and every edge listed from both ends. */
#include "engine/graph/formats/format.h"

typedef struct {
    sg_reading *in;
    bool trial; /* count, but add nothing to the graph */
    uint64_t edges;
    uint64_t sizes, vertex_weights; /* the numbers that come before a vertex's neighbours */
    bool edge_weights;

    uint64_t width; /* of the header, in words */
    bool ragged;    /* a line that is not empty has another width, as in no edge list */
    uint32_t lines;
    uint64_t neighbours, loops, imbalance;
} listing;

static sg_status read_header(listing *list)
{
    sg_reading *in = list->in;
    sg_span line = sg_span_of("");
    uint64_t vertices, flags = 0;
    sg_next_content(&in->lines, "%", &line);
    list->width = sg_count_words(line);
    SG_TRY(sg_take_count(in, &line, "the number of vertices", &vertices));
    SG_TRY(sg_take_count(in, &line, "the number of edges", &list->edges));
    if (list->width > 2)
        SG_TRY(sg_take_count(in, &line, "fmt", &flags));
    if (list->width > 4 || flags > 111 || flags % 10 > 1 || flags / 10 % 10 > 1)
        return sg_refuse(in, "a METIS header is 'n m [fmt [ncon]]', with up to three bits in fmt");
    list->sizes = flags / 100;
    list->vertex_weights = flags / 10 % 10;
    list->edge_weights = flags % 10;
    if (list->width > 3 && list->vertex_weights)
        SG_TRY(sg_take_count(in, &line, "ncon", &list->vertex_weights));
    SG_TRY(sg_builder_number(in->builder, vertices, 1, in->error));
    return sg_check_edges(list->edges, in->error);
}

static sg_status take_weight(sg_reading *in, sg_span *line, int32_t *weight)
{
    sg_span word = sg_next_word(line);
    *weight = sg_weight_of(word);
    return sg_span_real(word, &(double){0})
               ? SG_OK
               : sg_refuse(in, "a weight that the header's fmt promises is missing");
}

static sg_status read_vertex(listing *list, sg_span line)
{
    sg_reading *in = list->in;
    sg_link link = {list->lines++, 0, SG_NO_WEIGHT, SG_SYMMETRIC};
    int32_t weight;
    list->ragged |= line.at < line.end && sg_count_words(line) != list->width;
    if (list->sizes)
        SG_TRY(take_weight(in, &line, &weight));
    for (uint64_t i = 0; i < list->vertex_weights; i++) {
        SG_TRY(take_weight(in, &line, &weight));
        if (!list->trial)
            sg_builder_weigh(in->builder, link.from, weight);
    }
    while (line.at < line.end) {
        SG_TRY(sg_take_vertex(in, &line, &link.to));
        if (list->edge_weights)
            SG_TRY(take_weight(in, &line, &link.weight));
        list->neighbours++;
        list->loops += link.from == link.to;
        list->imbalance += sg_imbalance(link);
        if (!list->trial && link.from <= link.to)
            SG_TRY(sg_builder_link(in->builder, link, in->error));
    }
    return SG_OK;
}

static sg_status read_lines(listing *list)
{
    sg_reading *in = list->in;
    SG_TRY(read_header(list));
    for (sg_span line; sg_next_line(&in->lines, &line);) {
        line = sg_span_trim(line);
        if (sg_span_opens(line, "%"))
            continue;
        if (list->lines < in->builder->numbered)
            SG_TRY(read_vertex(list, line));
        else if (line.at < line.end)
            return sg_refuse(in, "more lines than vertices; in METIS an empty line is a vertex");
    }
    return SG_OK;
}

static sg_status check_whole(const listing *list)
{
    sg_reading *in = list->in;
    bool all_listed =
        list->neighbours == 2 * list->edges || list->neighbours + list->loops == 2 * list->edges;
    /* The empty line of an isolated last vertex need not be ended. */
    bool unended = all_listed && list->edges > 0 && list->lines + 1 == in->builder->numbered;
    SG_TRY(sg_check_count(in, "vertices", in->builder->numbered, list->lines + unended));
    in->lines.number = 0;
    if (list->imbalance != 0)
        return sg_refuse(in, "an edge is listed from only one of its ends");
    return all_listed ? SG_OK : sg_check_count(in, "edges", list->edges, list->neighbours / 2);
}

/* A damaged file fits too, so that it is refused for what it is. */
static bool looks_like_metis(sg_span text)
{
    sg_graph_builder builder = {0};
    sg_reading in = {{text, 0}, .builder = &builder, .error = &(sg_error){0}};
    listing list = {.in = &in, .trial = true};
    if (read_lines(&list) != SG_OK)
        return false;
    bool regular = list.neighbours > 0 && list.loops == 0 && list.lines < builder.numbered &&
                   list.neighbours * builder.numbered == 2 * list.edges * list.lines;
    return list.ragged || regular || check_whole(&list) == SG_OK;
}

static sg_status read_metis(sg_reading *in)
{
    listing list = {.in = in};
    if (!in->chosen && !looks_like_metis(in->lines.rest))
        return sg_refuse(in, "this is not METIS");
    in->decisive = true;
    SG_TRY(read_lines(&list));
    sg_status status = check_whole(&list);
    if (status != SG_OK && !in->chosen)
        sg_error_prefix(in->error, "taken for METIS (--graph-format names another format): ");
    if (status == SG_OK && !in->chosen && !list.ragged)
        return sg_refuse_both(in, "metis", "edge-list");
    return status;
}

const sg_graph_format sg_metis_format = {"metis", NULL, read_metis, false};
