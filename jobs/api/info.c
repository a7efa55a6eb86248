#include "engine/graph/records.h"
#include "engine/store/result.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/graph_input.h"

/* One of the three. */
typedef struct {
    sg_result file;
    const sg_graph *graph;
    sg_graph_stream *graphs;
} object;

static json_t *describe_column(const sg_result *stored, size_t place)
{
    json_t *column = json_array_get(json_object_get(stored->record, "columns"), place);
    json_t *shape = json_object_get(column, "shape"), *listed = json_object_get(column, "listed");
    return json_pack("{so sO si sO}", "name",
                     json_sprintf("/%s", stored->layout.column[place].name), "shape", shape, "bits",
                     (int)stored->bits[place], "listed", listed ? listed : json_null());
}

static void describe_file(sg_call *call, const sg_result *stored)
{
    json_t *result = call->result, *columns = json_array();
    json_object_set_new(result, "game", stored->game ? json_string(stored->game) : json_null());
    json_object_update(result, json_object_get(stored->record, "result"));
    for (int place = 0; place < stored->layout.columns; place++)
        json_array_append_new(columns, describe_column(stored, (size_t)place));
    json_object_set_new(result, "columns", columns);
    json_object_set_new(result, "format_version", json_integer(SG_FORMAT_VERSION));
    json_object_update(result, json_object_get(stored->record, "made"));
    if (stored->script && sg_call_text(call, "json"))
        json_object_set_new(result, "script", json_string(stored->script));
}

static sg_status describe(sg_call *call, const sg_graph *graph, sg_error *error)
{
    uint32_t components;
    SG_TRY(sg_graph_components(graph, &components, error));
    sg_call_report_graph(call, graph);
    json_object_update_new(call->result,
                           json_pack("{sssIsIsI}", "format", graph->format, "loops_dropped",
                                     (json_int_t)graph->loops_dropped, "repeats_dropped",
                                     (json_int_t)graph->repeats_dropped, "components",
                                     (json_int_t)components));
    return SG_OK;
}

/* Checks and counts every graph, and describes the first of the file. */
static sg_status describe_batch(sg_call *call, sg_record_decoder *decoder, sg_lines batch,
                                json_int_t *count, sg_error *error)
{
    for (sg_record record; sg_next_record(&batch, &record); ++*count) {
        SG_TRY(sg_record_decode(decoder, record, error));
        if (*count == 0)
            SG_TRY(describe(call, &decoder->graph, error));
    }
    return SG_OK;
}

static sg_status describe_stream(sg_call *call, sg_graph_stream *stream, sg_error *error)
{
    sg_record_decoder *decoder = NULL;
    sg_status status =
        sg_record_decoder_open(stream->name, &stream->options, &call->arena, &decoder, error);
    json_int_t count = 0;
    for (sg_lines batch;;) {
        SG_TRY(sg_team_agree(&call->team, status, error));
        SG_TRY(sg_graph_stream_next(call, stream, &batch, error));
        if (sg_span_size(batch.rest) == 0)
            break;
        if (status == SG_OK && call->team.rank == 0)
            status = describe_batch(call, decoder, batch, &count, error);
    }
    json_object_set_new(call->result, "graphs", json_integer(count));
    sg_call_say(call,
                "%s has %" JSON_INTEGER_FORMAT " graphs; the other figures are the first one's",
                stream->name, count);
    return SG_OK;
}

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    object *o = state;
    bool of_graph = sg_call_text(call, "graph") != NULL;
    if (of_graph == (call->operand_count == 1))
        return sg_fail(error, SG_BAD_INPUT, "give either a result file or --graph G");
    if (of_graph)
        return sg_call_load_graphs(call, (sg_graph_options){0}, &o->graph, &o->graphs, error);
    SG_TRY(sg_input_require(call, call->operands[0], error));
    return sg_result_open(&o->file, call->operands[0], &call->team, &call->arena, error);
}

static sg_status execute(sg_call *call, void *state, sg_error *error)
{
    object *o = state;
    if (o->graphs)
        return describe_stream(call, o->graphs, error);
    if (o->graph)
        return describe(call, o->graph, error);
    describe_file(call, &o->file);
    return SG_OK;
}

const sg_operation sg_info_operation = {
    .about = {.name = "info",
              .operands = "FILE.h5 | --graph G",
              .summary = "show what a result file holds and how it was made, or describe a graph",
              .details = "example: sprague info --graph petersen",
              .most_operands = 1},
    .parameters = {sg_graph_parameters},
    .state_size = sizeof(object),
    .prepare = prepare,
    .execute = execute,
};
