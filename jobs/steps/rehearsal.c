#include "jobs/steps/rehearsal.h"

#include "engine/store/disk.h"
#include "engine/store/record.h"
#include "jobs/compute/memory.h"
#include "jobs/compute/survival.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Folders may not exist yet, so paths cannot be resolved. An output stands for every path that ends
 * in its name: at worst a missing input is then noticed late. */
static const char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

sg_status sg_rehearsal_ends(const sg_call *call, sg_error *error)
{
    return call->rehearsal ? sg_fail(error, SG_INTERRUPTED, "a rehearsal") : SG_OK;
}

bool sg_rehearsal_awaits(const sg_call *call, const char *path)
{
    return json_object_get(call->rehearsal, name_of(path)) != NULL;
}

static sg_status look_for(const sg_call *call, const char *path, sg_error *error)
{
    struct stat about;
    if (strcmp(path, "-") == 0 || sg_rehearsal_awaits(call, path))
        return sg_rehearsal_ends(call, error);
    if (stat(path, &about) != 0)
        return sg_fail(error, SG_BAD_INPUT, "cannot open %.300s: %s%s", path, strerror(errno),
                       json_object_size(call->rehearsal) > 0 ? "; no earlier step writes it" : "");
    return S_ISREG(about.st_mode) ? SG_OK : sg_rehearsal_ends(call, error);
}

sg_status sg_rehearsal_needs(const sg_call *call, const char *path, sg_error *error)
{
    if (!call->rehearsal)
        return SG_OK;
    return sg_team_agree(&call->team, call->team.rank == 0 ? look_for(call, path, error) : SG_OK,
                         error);
}

sg_status sg_rehearsal_ends_at(const sg_call *call, const char *path, sg_error *error)
{
    SG_TRY(sg_rehearsal_needs(call, path, error));
    return sg_rehearsal_ends(call, error);
}

sg_status sg_rehearse(sg_call *call, json_t *outputs, sg_error *error)
{
    uint64_t memory;
    call->rehearsal = outputs;
    SG_TRY(sg_survival_begin_call(call, error));
    SG_TRY(sg_team_agree(&call->team, sg_memory_limit(call, &memory, error), error));
    sg_status status = sg_team_agree(&call->team, call->command->run(call, error), error);
    const char *output = sg_call_flag(call, "output");
    if (output)
        json_object_set_new_nocheck(outputs, name_of(output), json_true());
    /* A command may be validated on a smaller machine than will run it. */
    bool excused = status == SG_NO_MEMORY && sg_call_flag(call, "validate");
    return status == SG_INTERRUPTED || excused ? SG_OK : status;
}

static sg_status check_output_folder(sg_call *call, sg_error *error)
{
    const char *output = sg_call_flag(call, "output");
    if (!output || access(output, F_OK) == 0)
        return SG_OK;
    const char *folder = sg_folder_of(output, &call->arena, error);
    if (!folder)
        return SG_NO_MEMORY;
    return access(folder, W_OK) == 0 ? SG_OK : sg_disk_unwritable(output, error);
}

sg_status sg_rehearse_alone(sg_call *call, sg_error *error)
{
    json_t *outputs = json_object();
    SG_TRY(sg_team_agree(&call->team, sg_json_own(outputs, &call->arena, error), error));
    SG_TRY(sg_rehearse(call, outputs, error));
    return sg_team_agree(&call->team, check_output_folder(call, error), error);
}
