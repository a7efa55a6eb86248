#include "engine/game/spaces.h"
#include "engine/solvers/generic/search/search.h"

sg_status sg_search_plainly(sg_plan *plan, sg_arena *arena, sg_error *error)
{
    sg_space *table = &plan->space, *region;
    uint64_t dimensions = (uint64_t)table->dimensions;
    sg_game *twin;
    int64_t *roots;
    SG_NEW(arena, twin, 1, error);
    SG_NEW(arena, region, 1, error);
    SG_NEW(arena, roots, table->count * dimensions, error);
    *twin = *plan->request.game;
    twin->options = ((const sg_search_twin *)twin->fast.methods[0].parameters)->options;
    for (uint64_t i = 0; i < table->count; i++)
        table->unrank(table, i, roots + i * dimensions);
    SG_TRY(sg_space_reachable(region, twin, roots, table->count, arena, error));
    plan->request.game = twin;
    table->region = region;
    table->bytes += region->bytes;
    return SG_OK;
}
