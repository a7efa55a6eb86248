#include "engine/solvers/heap/serial.h"

#include "engine/solvers/pace.h"

enum { FIRST_STEP = 64 };

bool sg_serial_fit(const sg_plan *plan)
{
    return !plan->request.depth && plan->space.count < UINT32_MAX;
}

sg_serial sg_serial_begin(const sg_plan *plan, const sg_team *team)
{
    return (sg_serial){plan, team, 0, FIRST_STEP};
}

static sg_status push_share(const sg_serial *heaps, const uint32_t *values, uint64_t count,
                            const sg_sink *sink, sg_error *error)
{
    const sg_team *team = heaps->team;
    const sg_layout *layout = &heaps->plan->layout;
    uint64_t begin = sg_share_start(count, team->rank, team->ranks), first = heaps->done + begin;
    uint64_t mine = sg_share_start(count, team->rank + 1, team->ranks) - begin;
    if (layout->column[0].role == SG_GRUNDY)
        return sg_sink_push_range(sink, layout, 0, first, mine, values + begin, 4, 0, error);
    uint8_t is_p[SG_HEAP_BATCH];
    for (uint64_t i = 0; i < mine; i++)
        is_p[i] = values[begin + i] == 0;
    return sg_sink_push_range(sink, layout, 0, first, mine, is_p, 1, 0, error);
}

sg_status sg_serial_step(sg_serial *heaps, sg_heap_batch *batch, void *solver, const sg_sink *sink,
                         sg_progress *progress, sg_error *error)
{
    double began = sg_seconds();
    uint64_t total = heaps->plan->space.count, end = sg_min(heaps->done + heaps->step, total);
    while (heaps->done < end) {
        uint32_t count = (uint32_t)sg_min(SG_HEAP_BATCH, end - heaps->done);
        const uint32_t *values;
        sg_status status = batch(solver, count, &values, error);
        if (status == SG_OK)
            status = push_share(heaps, values, count, sink, error);
        SG_TRY(sg_team_agree(heaps->team, status, error));
        heaps->done += count;
    }
    heaps->step = sg_pace(heaps->team, heaps->step, began);
    *progress = (sg_progress){end, total, "heaps", end == total};
    return SG_OK;
}

bool sg_serial_serialize(sg_serial *heaps, sg_archive *archive)
{
    sg_archive_common(archive, "serial/done", &heaps->done, sizeof heaps->done);
    return sg_archive_common(archive, "serial/step", &heaps->step, sizeof heaps->step);
}
