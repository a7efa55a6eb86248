/* The plain twin of stages.c. It uses two of the lists for scratch. */
#include "engine/solvers/graph/loopy_grundy/state.h"

#include <string.h>

/* The least value that no option has so far. `seen` is all 0, before and after. */
static uint32_t mex_of_options(const sg_labelling *l, uint32_t v, uint32_t *seen)
{
    const uint32_t *first = l->graph->to + l->graph->first[v],
                   *end = l->graph->to + l->graph->first[v + 1];
    uint32_t mex = 0;
    for (const uint32_t *option = first; option < end; option++)
        if (l->value[*option] != SG_UNLABELLED)
            seen[l->value[*option]] = 1;
    while (mex < l->graph->vertices && seen[mex])
        mex++;
    for (const uint32_t *option = first; option < end; option++)
        if (l->value[*option] != SG_UNLABELLED)
            seen[l->value[*option]] = 0;
    return mex;
}

/* Gives `m` to all that deserve it at this stage. A vertex's `reply` is the least stage of its
 * options of value m. False if there are none. */
static bool give_stage(sg_labelling *l, uint32_t m, uint32_t stage, uint32_t *reply)
{
    const sg_graph *graph = l->graph;
    bool given = false;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        bool deserves = l->value[v] == SG_UNLABELLED;
        for (uint64_t arc = graph->first[v]; deserves && arc < graph->first[v + 1]; arc++)
            deserves = l->value[graph->to[arc]] < m || reply[graph->to[arc]] < stage;
        if (deserves && mex_of_options(l, v, l->newly_valued.vertex) == m) {
            l->value[v] = m;
            l->stage[v] = stage;
            given = true;
        }
    }
    for (uint32_t v = 0; v < graph->vertices; v++)
        for (uint64_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++)
            if (l->value[graph->to[arc]] == m && reply[v] == SG_UNLABELLED)
                reply[v] = stage;
    return given;
}

void sg_label_value_plain(sg_labelling *l)
{
    uint32_t m = (uint32_t)l->at.value++, *reply = l->newly_covered.vertex;
    memset(reply, 0xff, l->graph->vertices * sizeof *reply);
    for (uint32_t v = 0; v < l->graph->vertices; v++)
        if (l->value[v] == m) /* a checkpoint may come from the middle of a value */
            l->value[v] = SG_UNLABELLED;
    for (uint32_t stage = 0; give_stage(l, m, stage, reply);)
        stage++;
    l->at.candidates = 0;
    for (uint32_t v = 0; v < l->graph->vertices; v++) {
        if (m == 0 && (l->value[v] == 0 || reply[v] != SG_UNLABELLED))
            l->depth[v] = l->value[v] == 0 ? 2 * l->stage[v] : 2 * reply[v] + 1;
        if (l->value[v] == SG_UNLABELLED && mex_of_options(l, v, l->newly_valued.vertex) > m)
            l->candidates.vertex[l->at.candidates++] = v;
    }
    l->candidates.count = l->at.candidates;
}
