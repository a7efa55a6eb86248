#include "engine/solvers/graph/cops_robber/cops_robber.h"

sg_status sg_squads_open(sg_squads *squads, const sg_graph *graph, int size, sg_arena *arena,
                         sg_error *error)
{
    uint64_t ends = graph->vertices + UINT64_C(1);
    *squads = (sg_squads){graph, size, NULL};
    SG_NEW(arena, squads->counts, ((uint64_t)size + 1) * ends, error);
    for (uint64_t end = 0; end < ends; end++)
        squads->counts[end] = 1;
    for (uint64_t at = ends; at < ((uint64_t)size + 1) * ends; at++)
        if (at % ends > 0)
            squads->counts[at] = sg_size_add(squads->counts[at - 1], squads->counts[at - ends]);
    return SG_OK;
}

uint64_t sg_squad_number(const sg_squads *squads, int size, const uint32_t *members)
{
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number += sg_squads_below(squads, i + 1, members[i]);
    return number;
}

void sg_squad_members(const sg_squads *squads, int size, uint64_t number, uint32_t *members)
{
    for (; size > 0; size--) {
        uint32_t largest = 0;
        for (uint32_t span = squads->graph->vertices; span > 1; span -= span / 2)
            largest += sg_squads_below(squads, size, largest + span / 2) <= number ? span / 2 : 0;
        members[size - 1] = largest;
        number -= sg_squads_below(squads, size, largest);
    }
}

void sg_squad_join(uint32_t *members, int size, uint32_t vertex)
{
    for (; size > 0 && members[size - 1] > vertex; size--)
        members[size] = members[size - 1];
    members[size] = vertex;
}
