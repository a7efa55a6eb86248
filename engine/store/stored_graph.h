/* The group /graph of a result file, which sg_result_graph reads. */
#pragma once

#include "engine/graph/graph.h"
#include "engine/store/dataset_writer.h"

/* Rank 0 alone, by a writer that is not open. Describes the graph in the record. */
sg_status sg_stored_graph_write(const sg_graph *graph, const sg_dataset_writer *blank,
                                json_t *record, sg_error *error);
