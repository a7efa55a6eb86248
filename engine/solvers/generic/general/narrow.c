#include "engine/solvers/generic/general/narrow.h"

sg_status sg_narrow_open(sg_narrow *array, uint64_t count, sg_arena *arena, sg_error *error)
{
    *array = (sg_narrow){.count = count};
    SG_TRY(sg_arena_own(&array->room, arena, error));
    return sg_narrow_admit(array, 0, error);
}

sg_status sg_narrow_admit(sg_narrow *array, uint64_t largest, sg_error *error)
{
    unsigned width = largest < UINT8_MAX ? 1 : largest < UINT16_MAX ? 2 : 4;
    array->largest = sg_max(array->largest, largest);
    if (width <= array->width)
        return SG_OK;
    sg_arena room = {0};
    void *wider = sg_arena_take(&room, array->count, width, error);
    if (!wider) {
        sg_arena_release(&room);
        return SG_NO_MEMORY;
    }
    for (uint64_t i = 0; array->codes && i < array->count; i++)
        sg_value_set(wider, width, i, sg_integer_at(array->codes, array->width, i));
    sg_arena_release(&array->room);
    *array = (sg_narrow){wider, width, array->count, array->largest, room};
    return SG_OK;
}
