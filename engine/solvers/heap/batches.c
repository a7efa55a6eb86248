#include "engine/solvers/heap/batches.h"

bool sg_heap_batches_fit(const sg_plan *plan)
{
    return !plan->request.depth && plan->space.count < UINT32_MAX;
}

sg_status sg_heap_batches_step(sg_run *run, sg_error *error)
{
    sg_heap_batches *heaps = run->state;
    sg_interpretation meaning =
        run->plan->layout.column[0].role == SG_GRUNDY ? SG_AS_STORED : SG_AS_OUTCOMES;
    uint64_t total = heaps->plan->space.count, end = sg_min(heaps->done + run->budget, total);
    /* Later heaps may cost far more, so a step has several batches, and ends when it is late. */
    uint64_t first = heaps->done;
    uint64_t most = sg_min(SG_HEAP_BATCH, sg_max(run->budget / 8, SG_FIRST_HEAPS));
    while (heaps->done < end) {
        uint32_t count = (uint32_t)sg_min(most, end - heaps->done);
        const uint32_t *values;
        sg_status status = heaps->solve(heaps, count, &values, error);
        if (status == SG_OK)
            status = sg_share_push_array(sg_run_cells(run, heaps->done, count), 0, values,
                                         sizeof *values, meaning, error);
        SG_TRY(sg_team_agree(heaps->team, status, error));
        heaps->done += count;
        if (heaps->done < end && sg_step_is_late_anywhere(run)) {
            end = heaps->done;
            run->budget = end - first;
        }
    }
    run->progress = (sg_progress){end, total, "heaps", end == total};
    return SG_OK;
}

bool sg_heap_batches_serialize(sg_heap_batches *heaps, sg_archive *archive)
{
    return sg_archive_common(archive, "serial/done", &heaps->done, sizeof heaps->done);
}
