/* A whole table in every rank's memory: first a sink, then a reader. */
#pragma once

#include "engine/table/reader.h"

typedef struct {
    sg_sink sink;
    sg_reader reader; /* once the sink has finished, unless the table is compact */
    const sg_team *team;
    union { /* in table order; the largest integer of the width where absent */
        uint32_t *values[SG_MAX_COLUMNS];
        void *cells[SG_MAX_COLUMNS]; /* of a compact table */
    };
    unsigned width[SG_MAX_COLUMNS];
    struct sg_compact *compact;
} sg_local_table;

/* Four bytes a cell. The layout and the team must outlast the table. */
sg_status sg_local_table_open(sg_local_table *table, const sg_layout *layout, const sg_team *team,
                              sg_arena *arena, sg_error *error);

/* A compact table holds P-positions as a list, and widens any other column as its values demand. */
typedef struct {
    unsigned least_width[SG_MAX_COLUMNS];
    uint64_t most_bytes;
    bool is_optional; /* past those bytes it is abandoned; otherwise the sink fails */
} sg_compact_terms;

/* What such a table takes at first. */
uint64_t sg_local_table_bytes(const sg_layout *layout, const sg_compact_terms *terms);

sg_status sg_local_table_open_compact(sg_local_table *table, const sg_layout *layout,
                                      const sg_compact_terms *terms, const sg_team *team,
                                      sg_arena *arena, sg_error *error);

/* SG_NO_MEMORY if a compact table has been abandoned. The ranks agree once it has finished. */
sg_status sg_local_table_status(const sg_local_table *table, sg_error *error);

/* A whole column of a finished table. */
sg_block sg_local_table_block(const sg_local_table *table, int column);
