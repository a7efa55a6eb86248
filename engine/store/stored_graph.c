#include "engine/store/stored_graph.h"

#include "engine/store/result.h"

#include <stdlib.h>

static void give_arcs(const void *context, uint64_t first, uint64_t count, int64_t *rows)
{
    const sg_graph *graph = context;
    uint32_t from = 0;
    for (uint32_t step = UINT32_C(1) << 31; step > 0; step /= 2)
        if (from + step < graph->vertices && graph->first[from + step] <= first)
            from += step;
    for (uint64_t arc = first; arc < first + count; arc++) {
        while (graph->first[from + 1] <= arc)
            from++;
        *rows++ = from;
        *rows++ = graph->to[arc];
    }
}

static void give_weights(const void *context, uint64_t first, uint64_t count, int64_t *rows)
{
    for (uint64_t i = 0; i < count; i++)
        rows[i] = ((const int32_t *)context)[first + i];
}

static sg_status write_weights(const sg_dataset_writer *blank, const char *name,
                               const int32_t *weights, uint64_t count, sg_error *error)
{
    return weights ? sg_matrix_write(blank, name, (sg_shape){1, {count}},
                                     (sg_row_source){give_weights, weights}, error)
                   : SG_OK;
}

/* For json_pack and json_unpack. */
#define DESCRIPTION "{s{sI sI sI sb sb sb}}"

sg_status sg_stored_graph_write(const sg_graph *graph, const sg_dataset_writer *blank,
                                json_t *record, sg_error *error)
{
    uint64_t arcs = graph->first[graph->vertices];
    SG_TRY(
        sg_hdf_write_strings(blank->file, "graph/labels", graph->labels, graph->vertices, error));
    SG_TRY(sg_matrix_write(blank, "graph/arcs", (sg_shape){2, {arcs, 2}},
                           (sg_row_source){give_arcs, graph}, error));
    SG_TRY(write_weights(blank, "graph/weights", graph->weights, arcs, error));
    SG_TRY(write_weights(blank, "graph/vertex_weights", graph->vertex_weights, graph->vertices,
                         error));
    json_object_update_new(record,
                           json_pack(DESCRIPTION, "graph", "vertices", (json_int_t)graph->vertices,
                                     "edges", (json_int_t)graph->edges, "arcs", (json_int_t)arcs,
                                     "directed", graph->directed, "weights", graph->weights != NULL,
                                     "vertex_weights", graph->vertex_weights != NULL));
    json_t *directed = json_integer(graph->directed);
    sg_status status = sg_hdf_set(blank->file, "graph", "directed", directed, error);
    json_decref(directed);
    return status;
}

/* A whole matrix whose entries have 32 bits. */
static sg_status read_matrix(const sg_hdf *file, const char *name, sg_shape shape, sg_codec *codec,
                             sg_arena *arena, const int32_t **entries, sg_error *error)
{
    sg_dataset matrix = {.file = file, .name = name, .grid = sg_grid_of_ranges(&shape), .bits = 64};
    SG_TRY(sg_hdf_open_dataset(&matrix, error));
    int32_t *narrow;
    uint64_t count = sg_shape_cells(&shape), each = matrix.grid.cells;
    SG_NEW(arena, narrow, count, error);
    for (uint64_t i = 0; i < count; i++) {
        if (i % each == 0)
            SG_TRY(sg_hdf_read_values(&matrix, i / each, codec, &codec->values, error));
        narrow[i] = (int32_t)((const int64_t *)codec->values.data)[i % each];
    }
    *entries = narrow;
    return SG_OK;
}

static sg_status read_arcs(const sg_hdf *file, uint64_t count, sg_codec *codec, sg_arena *arena,
                           sg_graph *graph, sg_error *error)
{
    const int32_t *ends;
    uint64_t *first;
    uint32_t *to;
    SG_TRY(read_matrix(file, "graph/arcs", (sg_shape){2, {count, 2}}, codec, arena, &ends, error));
    SG_NEW(arena, first, graph->vertices + UINT64_C(1), error);
    SG_NEW(arena, to, count, error);
    for (uint64_t arc = 0; arc < count; arc++) {
        uint32_t from = (uint32_t)ends[2 * arc];
        to[arc] = (uint32_t)ends[2 * arc + 1];
        if (from >= graph->vertices || to[arc] >= graph->vertices)
            return sg_hdf_unreadable(file, "graph/arcs", "names a vertex that is not there", error);
        first[from + 1]++;
    }
    for (uint32_t v = 0; v < graph->vertices; v++)
        first[v + 1] += first[v];
    graph->first = first;
    graph->to = to;
    return SG_OK;
}

sg_status sg_result_graph(const sg_result *result, sg_arena *arena, const sg_graph **stored,
                          sg_error *error)
{
    const sg_hdf *file = result->file;
    json_t *record = result->record;
    *stored = NULL;
    if (!json_object_get(record, "graph"))
        return SG_OK;
    json_int_t vertices, edges, arcs;
    int directed, weights, vertex_weights;
    const char *digest;
    if (json_unpack(record, DESCRIPTION, "graph", "vertices", &vertices, "edges", &edges, "arcs",
                    &arcs, "directed", &directed, "weights", &weights, "vertex_weights",
                    &vertex_weights) != 0 ||
        json_unpack(record, "{s{ss}}", "request", "graph_digest", &digest) != 0)
        return sg_hdf_unreadable(file, "record", "does not describe a graph", error);
    sg_graph *graph;
    SG_NEW(arena, graph, 1, error);
    *stored = graph;
    *graph = (sg_graph){.vertices = (uint32_t)vertices,
                        .directed = directed,
                        .edges = (uint64_t)edges,
                        .format = "result file"};

    sg_codec *codec;
    const char **labels;
    SG_TRY(sg_codecs_open(&codec, 1, arena, error));
    SG_TRY(sg_hdf_read_strings(file, "graph/labels", graph->vertices, arena, &labels, error));
    graph->labels = labels;
    SG_TRY(read_arcs(file, (uint64_t)arcs, codec, arena, graph, error));
    if (weights)
        SG_TRY(read_matrix(file, "graph/weights", (sg_shape){1, {(uint64_t)arcs}}, codec, arena,
                           &graph->weights, error));
    if (vertex_weights)
        SG_TRY(read_matrix(file, "graph/vertex_weights", (sg_shape){1, {graph->vertices}}, codec,
                           arena, &graph->vertex_weights, error));
    if (strtoull(digest, NULL, 16) != sg_graph_digest(graph))
        return sg_hdf_unreadable(file, "graph", "does not match its digest", error);
    return SG_OK;
}
