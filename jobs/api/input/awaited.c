#include "jobs/api/input/awaited.h"

#include "jobs/api/input/supplied.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* Folders may not exist yet, so paths cannot be resolved. An output stands for every path that ends
 * in its name: at worst a missing input is then noticed late. */
static const char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void sg_input_await(json_t *awaited, const sg_call *step)
{
    const char *path = sg_call_text(step, "output"), *command = step->operation->about.name;
    bool of_games = strcmp(command, "sweep") == 0 || strcmp(command, "merge") == 0 ||
                    (sg_call_text(step, "graph") && !step->graph);
    if (path)
        json_object_set_new_nocheck(awaited, name_of(path), json_boolean(of_games));
    if ((path = sg_call_text(step, "certificate")))
        json_object_set_new_nocheck(awaited, name_of(path), json_false());
}

bool sg_input_may_hold_games(const sg_call *call, const char *path)
{
    return json_is_true(json_object_get(call->awaited, name_of(path)));
}

bool sg_input_is_awaited(const sg_call *call, const char *path)
{
    return json_object_get(call->awaited, name_of(path)) != NULL;
}

static sg_status look_for(const sg_call *call, const char *path, sg_error *error)
{
    struct stat about;
    if (sg_call_supplied(call, path))
        return SG_OK;
    bool comes_later = strcmp(path, "-") == 0 || sg_input_is_awaited(call, path);
    if (!comes_later && stat(path, &about) != 0)
        return sg_fail(error, SG_BAD_INPUT, "cannot open %.300s: %s%s", path, strerror(errno),
                       json_object_size(call->awaited) > 0 ? "; no earlier step writes it" : "");
    if (comes_later || !S_ISREG(about.st_mode))
        return sg_fail(error, SG_DEFERRED, "%.300s cannot be read yet", path);
    return SG_OK;
}

sg_status sg_input_require(const sg_call *call, const char *path, sg_error *error)
{
    if (!call->awaited)
        return SG_OK;
    return sg_team_agree(&call->team, call->team.rank == 0 ? look_for(call, path, error) : SG_OK,
                         error);
}
