#include "engine/solvers/graph/cops_robber/cops_robber.h"

sg_status sg_multisets_open(sg_multisets *multisets, const sg_graph *graph, int size,
                            sg_arena *arena, sg_error *error)
{
    uint64_t ends = graph->vertices + UINT64_C(1);
    *multisets = (sg_multisets){graph, size, NULL};
    SG_NEW(arena, multisets->counts, ((uint64_t)size + 1) * ends, error);
    for (uint64_t end = 0; end < ends; end++)
        multisets->counts[end] = 1;
    for (uint64_t at = ends; at < ((uint64_t)size + 1) * ends; at++)
        if (at % ends > 0)
            multisets->counts[at] =
                sg_size_add(multisets->counts[at - 1], multisets->counts[at - ends]);
    return SG_OK;
}

uint64_t sg_multiset_number(const sg_multisets *multisets, int size, const uint32_t *members)
{
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number += sg_multisets_below(multisets, i + 1, members[i]);
    return number;
}

void sg_multiset_members(const sg_multisets *multisets, int size, uint64_t number,
                         uint32_t *members)
{
    for (; size > 0; size--) {
        uint32_t largest = 0;
        for (uint32_t span = multisets->graph->vertices; span > 1; span -= span / 2)
            largest +=
                sg_multisets_below(multisets, size, largest + span / 2) <= number ? span / 2 : 0;
        members[size - 1] = largest;
        number -= sg_multisets_below(multisets, size, largest);
    }
}

void sg_multiset_join(uint32_t *members, int size, uint32_t vertex)
{
    for (; size > 0 && members[size - 1] > vertex; size--)
        members[size] = members[size - 1];
    members[size] = vertex;
}
