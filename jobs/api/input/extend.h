/* --extend for `solve` and `period`: a stored heap sequence as the beginning of a longer one. */
#pragma once

#include "jobs/api/input/subject.h"

#define SG_EXTEND_PARAMETER                                           \
    {                                                                 \
        "extend", SPRAGUE_TEXT, "FILE.h5",                            \
            .help = "continue the stored sequence of a one-heap game" \
    }

/* Collective. Opens the stored table, which stays without a file if the plan has no use for it. */
sg_status sg_extend_prepare(sg_subject *stored, sg_call *call, const sg_plan *plan,
                            sg_error *error);

/* Collective. Hands the stored values to the plan. */
sg_status sg_extend_load(const sg_subject *stored, sg_call *call, sg_plan *plan, sg_error *error);
