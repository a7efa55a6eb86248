/* An audit is a batch of its pieces, and so has progress and checkpoints like any other run. */
#include "analysis/verify/verify.h"

#include "engine/base/number.h"

static sg_status check_pieces(void *worker, const sg_batch_chunk *chunk, sg_error *error)
{
    const sg_audit *audit = worker;
    sg_coverage *coverage = &audit->by_thread[chunk->thread];
    *coverage = (sg_coverage){0};
    uint64_t done = 0;
    while (done < chunk->count && (done < chunk->least || sg_seconds() < chunk->deadline))
        SG_TRY(audit->check(audit->context, chunk->first + done++, chunk->thread, error));
    *chunk->done = done;
    sg_buffer_append(chunk->note, coverage, sizeof *coverage);
    return SG_OK;
}

static void add_coverage(void *context, const void *note, uint64_t size)
{
    (void)size;
    sg_coverage *total = &((sg_audit *)context)->coverage;
    total->checked += ((const sg_coverage *)note)->checked;
    total->skipped += ((const sg_coverage *)note)->skipped;
}

static void serialize_coverage(void *context, sg_archive *archive)
{
    sg_audit *audit = context;
    sg_archive_common(archive, "audit/coverage", &audit->coverage, sizeof audit->coverage);
}

void sg_audit_plan(sg_audit *audit, const sg_team *team, sg_plan *plan)
{
    audit->batch = (sg_batch){.items = audit->pieces,
                              .unit = "pieces",
                              .context = audit,
                              .work = check_pieces,
                              .commit = add_coverage,
                              .serialize = serialize_coverage,
                              .step_seconds = 1};
    *plan = (sg_plan){0};
    sg_batch_plan(&audit->batch, team, plan);
}
