/* A format that marks its files is known by the mark. Rows of names and numbers have none, so each
 * format of that kind tries the text, and it is read only if those that fit agree on the graph. */
#include "engine/graph/read.h"

#include "engine/base/integer.h"
#include "engine/graph/formats/rows.h"

#include <inttypes.h>

typedef struct {
    const sg_graph_format *format;
    sg_graph_builder builder;
    sg_status status;
    sg_error error;
    uint64_t line;
    bool decisive;
} attempt;

sg_span sg_graph_text(const void *bytes, uint64_t size)
{
    sg_span text = size > 0 ? (sg_span){bytes, (const char *)bytes + size} : sg_span_of("");
    sg_span_skip(&text, "\xef\xbb\xbf");
    return text;
}

static void try_format(const sg_graph_format *format, sg_reading in, attempt *made)
{
    *made = (attempt){.format = format};
    in.builder = &made->builder;
    in.error = &made->error;
    made->status = format->read(&in);
    made->line = made->status != SG_OK || format->records ? in.lines.number : 0;
    made->decisive = in.decisive;
    sg_arena_release(&in.scratch);
    sg_buffer_release(&in.declared);
    if (made->status != SG_OK)
        sg_builder_release(&made->builder);
}

/* Weights are left out, since a matrix of ones is no other graph than its edges. */
static sg_status digest_of(const attempt *made, const sg_graph_options *options, uint64_t *digest,
                           sg_error *error)
{
    sg_graph graph;
    SG_SCOPED_ARENA arena = {0};
    sg_graph_options whole = *options;
    whole.most_vertices = 0;
    SG_TRY(sg_builder_finish(&made->builder, &whole, &arena, &graph, error));
    graph.weights = NULL;
    *digest = sg_graph_digest(&graph);
    return SG_OK;
}

static sg_status check_agreement(attempt *first, const attempt *second,
                                 const sg_graph_options *options)
{
    uint64_t one, other;
    SG_TRY(digest_of(first, options, &one, &first->error));
    SG_TRY(digest_of(second, options, &other, &first->error));
    return one == other ? SG_OK
                        : sg_refuse_both(&(sg_reading){.error = &first->error}, first->format->name,
                                         second->format->name);
}

/* The attempt whose graph or refusal stands. The first is the list of edges, whose refusal is the
 * one given when nothing fits. */
static attempt *decide(attempt *attempts, size_t count, const sg_graph_options *options)
{
    attempt *decisive = NULL, *fitting = NULL;
    for (attempt *a = attempts + count; a-- > attempts;) {
        if (a->status != SG_OK && a->status != SG_BAD_INPUT)
            return a;
        decisive = a->decisive ? a : decisive;
    }
    for (attempt *a = attempts + (decisive != NULL); a < attempts + count; a++) {
        if (a->status == SG_OK && !fitting)
            fitting = a;
        else if (a->status == SG_OK && fitting->status == SG_OK)
            fitting->status = check_agreement(fitting, a, options);
    }
    return fitting ? fitting : decisive ? decisive : attempts;
}

static sg_status finish(attempt *made, const char *name, const sg_graph_options *options,
                        sg_arena *arena, sg_graph *graph, sg_error *error)
{
    sg_status status = made->status;
    if (status == SG_OK)
        status = sg_builder_finish(&made->builder, options, arena, graph, error);
    else
        *error = made->error;
    sg_builder_release(&made->builder);
    graph->format = made->format->name;
    if (made->line > 0)
        return sg_prefixed(status, error, "%s, line %" PRIu64 ": ", name, made->line);
    return sg_prefixed(status, error, "%s: ", name);
}

sg_status sg_graph_read_as(const struct sg_graph_format *format, const char *name, sg_lines lines,
                           const sg_graph_options *options, sg_arena *arena, sg_graph *graph,
                           sg_error *error)
{
    attempt made;
    try_format(format, (sg_reading){lines, .chosen = options->format != NULL}, &made);
    return finish(&made, name, options, arena, graph, error);
}

sg_status sg_graph_read(const char *name, sg_span text, const sg_graph_options *options,
                        sg_arena *arena, sg_graph *graph, sg_error *error)
{
    const sg_graph_format *format;
    sg_reading in = {.lines = {text, 0}};
    SG_TRY(sg_choose_format(options->format, text, &format, error));
    if (format)
        return sg_graph_read_as(format, name, in.lines, options, arena, graph, error);

    const sg_graph_format *const unmarked[] = {
        sg_is_blank(sg_separator_of(text)) ? &sg_edge_list_format : &sg_csv_format,
        &sg_metis_format,
        &sg_matrix_format,
        &sg_adjacency_list_format,
        &sg_multiline_format,
        &sg_lgl_format,
    };
    attempt attempts[SG_COUNT_OF(unmarked)];
    size_t count = 0;
    for (bool marked = false; count < SG_COUNT_OF(unmarked) && !marked; count++) {
        try_format(unmarked[count], in, &attempts[count]);
        in.edges = attempts[0].status == SG_OK ? &attempts[0].builder : NULL;
        /* Counts that come out right are as good as a mark. */
        marked = unmarked[count] == &sg_metis_format && attempts[count].status == SG_OK;
    }
    attempt *chosen = decide(attempts, count, options);
    for (attempt *other = attempts; other < attempts + count; other++)
        if (other != chosen)
            sg_builder_release(&other->builder);
    return finish(chosen, name, options, arena, graph, error);
}
