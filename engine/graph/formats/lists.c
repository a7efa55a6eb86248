/* Adjacency lists: "v: a b c", as House of Graphs has them; NetworkX's "v a b c" and its multiline
 * form; and LGL. In the first three every vertex has one list of its own, which is what tells them
 * from other rows of names. */
#include "engine/base/integer.h"
#include "engine/graph/formats/rows.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    sg_reading *in;
    sg_text_row *row;
    sg_lines start;
    bool stamped; /* by NetworkX, whose second comment is the time */
    uint32_t vertex;
    uint64_t lists, links;
    bool backward, loops; /* a neighbour has had its list already; is the vertex itself */
} listing;

static sg_status open_listing(sg_reading *in, listing *list)
{
    sg_lines lines = in->lines;
    sg_span first, second;
    *list = (listing){.in = in, .start = in->lines};
    list->stamped = sg_next_content(&lines, "", &first) && sg_span_opens(first, "#") &&
                    sg_next_content(&lines, "", &second) && sg_span_skip(&second, "# GMT ");
    return sg_new_row(in, sg_separator_of(in->lines.rest), &list->row);
}

static sg_status begin_list(listing *list, sg_span name)
{
    list->lists++;
    SG_TRY(sg_names_add(&list->in->builder->ids, name, &list->vertex, list->in->error));
    return sg_declare(list->in, list->vertex, name);
}

static sg_status add_neighbour(listing *list, sg_span name, int32_t weight)
{
    sg_reading *in = list->in;
    sg_link link = {list->vertex, 0, weight, SG_EDGE};
    SG_TRY(sg_names_add(&in->builder->ids, name, &link.to, in->error));
    list->links++;
    list->loops |= link.to == link.from;
    list->backward |= link.to != link.from && sg_is_declared(in, link.to);
    return sg_builder_link(in->builder, link, in->error);
}

/* NetworkX lists an undirected edge once, from the end that comes first. */
static sg_status close_listing(listing *list)
{
    sg_reading *in = list->in;
    if (list->backward)
        sg_builder_pair_arcs(in->builder);
    if (in->chosen)
        return SG_OK;
    SG_TRY(sg_check_declared(in));
    in->decisive = list->stamped;
    return sg_check_comments(in, list->start, list->row);
}

/* A colon within a name, as in GO:0001, ends no head. */
bool sg_take_list_head(sg_span *line, sg_span *head)
{
    const char *colon = memchr(line->at, ':', sg_span_size(*line));
    if (!colon)
        return false;
    sg_span rest = {colon + 1, line->end};
    *head = sg_span_trim((sg_span){line->at, colon});
    bool apart = rest.at == rest.end || sg_is_blank(*rest.at);
    if (memchr(rest.at, ':', sg_span_size(rest)) || memchr(head->at, '{', sg_span_size(*head)) ||
        (!apart && !sg_span_is_integer(*head)))
        return false;
    *line = sg_span_trim(rest);
    return true;
}

/* Most of the opening lines have a head, which a title above a list of edges may have too. */
static bool has_colons(sg_lines lines)
{
    sg_span line, head;
    int balance = 0;
    for (int i = 0; i < SG_OPENING_ROWS && sg_next_content(&lines, "#%", &line); i++)
        balance += sg_take_list_head(&line, &head) ? 1 : -1;
    return balance > 0;
}

static sg_status read_colon_lists(listing *list)
{
    sg_reading *in = list->in;
    sg_text_row *row = list->row;
    in->decisive = true;
    for (sg_span line, head; sg_next_content(&in->lines, "#%", &line);) {
        if (!sg_take_list_head(&line, &head))
            return sg_refuse(in, "'%s' is not a list like 'v: a b c'", sg_span_excerpt(line).text);
        SG_TRY(begin_list(list, head));
        if (sg_span_size(line) > 1 && sg_span_opens(line, "[") && line.end[-1] == ']')
            line = (sg_span){line.at + 1, line.end - 1};
        SG_TRY(sg_split_row(&in->lines, line, sg_separator_of(line), row, in->error));
        for (int column = 0; column < row->count; column++)
            SG_TRY(add_neighbour(list, row->cells[column], SG_NO_WEIGHT));
    }
    sg_builder_pair_arcs(in->builder);
    return in->chosen ? SG_OK : sg_check_lists(in, "adjacency-list");
}

/* Pairs are the same graph as a list of edges, in which, besides, a vertex need not have one row.
 */
static bool could_be_lists(const listing *list)
{
    const sg_graph_builder *edges = list->in->edges;
    return !edges || list->stamped ||
           (list->row->count > 2 && edges->links.size / sizeof(sg_link) == edges->ids.count);
}

static sg_status read_adjacency_list(sg_reading *in)
{
    listing list;
    SG_TRY(open_listing(in, &list));
    if (has_colons(in->lines))
        return read_colon_lists(&list);
    sg_text_row *row = list.row;
    SG_TRY(sg_next_row(&in->lines, row, in->error));
    bool title = row->count == 1;
    bool degrees = true, joined = false, odd = !could_be_lists(&list);
    int widest = 0;
    while (row->count > 0 && !odd) {
        SG_TRY(begin_list(&list, row->cells[0]));
        for (int column = 1; column < row->count; column++)
            SG_TRY(add_neighbour(&list, row->cells[column], SG_NO_WEIGHT));
        widest = row->count > widest ? row->count : widest;
        degrees &= sg_cell_count(row, 1) + 2 == (uint64_t)row->count;
        joined |= row->count == 1 && sg_separator_of(row->cells[0]) != ' ';
        odd = !in->chosen && !list.stamped &&
              (list.loops || (row->count > 2 && sg_span_equal(row->cells[1], row->cells[2])));
        SG_TRY(sg_next_row(&in->lines, row, in->error));
    }
    if (!in->chosen && (odd || joined || (!list.stamped && list.links == 0)))
        return sg_refuse(in, "these are no adjacency lists");
    SG_TRY(close_listing(&list));
    if (in->chosen || list.stamped)
        return SG_OK;
    bool counted = degrees || title;
    in->decisive = in->builder->directed || counted || widest > 3;
    if (counted)
        return sg_refuse(in,
                         "the first row could be a title or a count, or the second column degrees; "
                         "remove those, or if all are vertices add --graph-format adjacency-list");
    return in->builder->directed ? sg_refuse_both(in, "adjacency-list", "edge-list") : SG_OK;
}

/* Whether the degrees lead from list to list up to the end, and say more than pairs would by
 * chance. Only the first row of each list is split. */
static bool degrees_add_up(const listing *list)
{
    sg_lines lines = list->start;
    sg_span line;
    uint64_t lists = 0, links = 0;
    bool from_zero = false;
    for (; sg_next_row(&lines, list->row, list->in->error) == SG_OK && list->row->count; lists++) {
        from_zero |= lists == 0 && sg_cell_count(list->row, 0) == 0;
        for (uint64_t left = sg_cell_count(list->row, 1); left > 0; left--, links++)
            if (!sg_next_content(&lines, "#%", &line))
                return false;
    }
    return links == 0 ? from_zero : lists > 2 && links > 1;
}

static sg_status read_multiline(sg_reading *in)
{
    listing list;
    SG_TRY(open_listing(in, &list));
    sg_text_row *row = list.row;
    bool doubtful = !in->chosen && !list.stamped && !degrees_add_up(&list), pairs = true;
    if (doubtful && in->edges)
        return sg_refuse(in, "these are no degrees");
    for (uint64_t left = 0;;) {
        SG_TRY(sg_next_row(&in->lines, row, in->error));
        if (row->count == 0 && left > 0)
            return sg_refuse(in, "%" PRIu64 " neighbours are missing; is the file truncated?",
                             left);
        if (row->count == 0 && doubtful && pairs)
            return sg_refuse(in, "these are no degrees");
        if (row->count == 0)
            return close_listing(&list);
        pairs &= row->count == 2 && sg_is_number(row->cells[1]);
        if (row->count > 2 || (left == 0 && sg_cell_count(row, 1) == SG_TOO_LARGE))
            return sg_refuse(in, "this row should be %s",
                             left ? "a neighbour, and perhaps its data"
                                  : "a vertex and its degree");
        SG_TRY(left ? add_neighbour(&list, row->cells[0], sg_weight_in(sg_cell(row, 1)))
                    : begin_list(&list, row->cells[0]));
        left = left ? left - 1 : sg_cell_count(row, 1);
    }
}

/* Whether the comments could be LGL's vertices: single words, of the same kind as the names below
 * them, and more than a heading or a count at the top. */
static bool comments_name_vertices(sg_lines lines)
{
    uint64_t lists = 0, number = 0;
    sg_span head = sg_span_of("");
    bool opening = false;
    for (sg_span line; sg_next_content(&lines, "", &line);) {
        sg_span word = sg_next_word(&line);
        if (sg_span_opens(word, "#")) {
            head = sg_span_trim(line);
            opening = true;
            if (sg_span_size(word) > 1 || sg_count_words(head) != 1)
                return false;
        } else if (opening || lists == 0) {
            if (!opening || sg_span_equal(head, word) ||
                sg_span_is_integer(head) != sg_span_is_integer(word))
                return false;
            opening = false;
            lists++;
        }
    }
    return lists > 1 || (lists == 1 && (!sg_span_count(head, &number) || number <= 1));
}

static sg_status read_lgl(sg_reading *in)
{
    listing list = {.in = in};
    if (!in->chosen &&
        (!sg_is_blank(sg_separator_of(in->lines.rest)) || !comments_name_vertices(in->lines)))
        return sg_refuse(in, "these are comments");
    for (sg_span line; sg_next_content(&in->lines, "", &line);) {
        bool head = sg_span_skip(&line, "#");
        sg_span name = sg_next_word(&line), weight = sg_span_trim(line);
        list.lists += head;
        if (list.lists == 0 || (sg_span_size(weight) > 0 && (head || !sg_is_number(weight))))
            return sg_refuse(in, "LGL has '# vertex', then a neighbour a line, perhaps weighted");
        SG_TRY(head ? sg_names_add(&in->builder->ids, name, &list.vertex, in->error)
                    : add_neighbour(&list, name, sg_weight_of(weight)));
    }
    if (in->chosen || list.lists > 1 || in->edges)
        return SG_OK;
    return sg_refuse(in, "these could be any names");
}

const sg_graph_format sg_adjacency_list_format = {"adjacency-list", NULL, read_adjacency_list,
                                                  false};
const sg_graph_format sg_multiline_format = {"multiline-adjacency-list", NULL, read_multiline,
                                             false};
const sg_graph_format sg_lgl_format = {"lgl", NULL, read_lgl, false};
