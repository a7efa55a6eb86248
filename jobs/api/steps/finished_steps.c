#include "jobs/api/steps/finished_steps.h"

#include "engine/base/json.h"
#include "engine/store/checkpoint/checkpoint.h"
#include "jobs/api/compute/identity.h"

#include <unistd.h>

/* Stage 0 is no computation's, so these never meet a run's own manifests. */
static sg_generation place_of(int line)
{
    return (sg_generation){0, (uint64_t)line};
}

static sg_status recall(const sg_call *job, int line, sg_call *step, json_t **identity,
                        bool *recalled, sg_error *error)
{
    json_t *manifest;
    const char *output = sg_call_text(step, "output");
    SG_TRY(sg_call_identity(step, NULL, identity, error));
    SG_TRY(sg_json_own(json_incref(*identity), &step->words, error));
    *recalled = sg_manifest_read(job->checkpoint->folder, place_of(line), &step->arena, &manifest,
                                 error) == SG_OK &&
                json_equal(json_object_get(manifest, "request"), *identity) &&
                (!output || access(output, F_OK) == 0);
    if (*recalled) {
        json_object_update(step->result, json_object_get(manifest, "result"));
        step->exit_code = (int)sg_json_integer_at(manifest, "exit_code");
    }
    return SG_OK;
}

sg_status sg_step_recall(const sg_call *job, int line, sg_call *step, json_t **identity,
                         bool *recalled, sg_error *error)
{
    *recalled = false;
    if (!job->checkpoint)
        return SG_OK;
    sg_status status =
        job->team.rank == 0 ? recall(job, line, step, identity, recalled, error) : SG_OK;
    SG_TRY(sg_team_agree(&job->team, status, error));
    *recalled = sg_team_any(&job->team, *recalled);
    return SG_OK;
}

sg_status sg_step_remember(const sg_call *job, int line, const sg_call *step, json_t *identity,
                           sg_error *error)
{
    sg_status status = SG_OK;
    if (job->checkpoint && job->team.rank == 0) {
        json_t *manifest = json_pack("{sO sO si}", "request", identity, "result", step->result,
                                     "exit_code", step->exit_code);
        status = sg_manifest_write(job->checkpoint->folder, place_of(line), manifest, error);
        json_decref(manifest);
    }
    return sg_team_agree(&job->team, status, error);
}
