#include "analysis/sweep/merge.h"
#include "jobs/api/call/expect.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/output/output.h"
#include "jobs/api/sweep.h"

#include <limits.h>

static sg_status prepare(sg_call *call, void *state, sg_error *error)
{
    sg_sweep_call *merged = state;
    for (int i = 0; i < call->operand_count; i++)
        SG_TRY(sg_input_require(call, call->operands[i], error));
    SG_TRY(sg_merge_open(&merged->sweep, call->operands, call->operand_count, &call->team,
                         &call->arena, error));
    return sg_sweep_call_prepare(call, merged, error);
}

const sg_operation sg_merge_operation = {
    .about =
        {.name = "merge",
         .operands = "SHARD.h5...",
         .summary = "join the shards of a sweep, or sweeps over adjacent ranges",
         .details =
             "The table, the checksum and the summary are those of the whole sweep in one run.\n"
             "Every shard must be given once, in any order. The files may differ in the range of\n"
             "one variable, as c=3..64 and c=65..128 do.\n\n"
             "example: sprague merge shard-*.h5 -o whole.h5",
         .least_operands = 1,
         .most_operands = INT_MAX},
    .parameters = {sg_expect_parameters, sg_output_parameters},
    .state_size = sizeof(sg_sweep_call),
    .prepare = prepare,
    .execute = sg_sweep_call_execute,
};
