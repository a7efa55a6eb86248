#include "jobs/api/input/supplied.h"

#include <string.h>

sg_supplied *sg_call_supplied(const sg_call *call, const char *path)
{
    sg_supplied *file = call->supplied;
    while (file && strcmp(file->name, path) != 0)
        file = file->earlier;
    return file;
}

static sg_status supply(sg_call *call, const char *name, const void *bytes, size_t size,
                        sg_error *error)
{
    if (!name || !*name || (!bytes && size > 0))
        return sg_fail(error, SG_BAD_INPUT, "a file in memory needs a name and its bytes");
    if (sg_call_supplied(call, name))
        return sg_fail(error, SG_BAD_INPUT, "the file %.300s is given twice; keep one", name);
    sg_supplied *file;
    SG_NEW(&call->words, file, 1, error);
    *file = (sg_supplied){call->supplied, .size = size};
    SG_NEW_TEXT(&call->words, file->name, error, "%s", name);
    SG_NEW(&call->words, file->bytes, size, error);

    if (size > 0)
        memcpy(file->bytes, bytes, size);
    call->supplied = file;
    return SG_OK;
}

void sprague_add_file(sprague_request *request, const char *name, const void *bytes, size_t size)
{
    if (sg_call_is_being_made(request))
        request->status = supply(request, name, bytes, size, &request->error);
}

sg_status sg_call_open_source(sg_call *call, const char *path, sg_source **source, sg_error *error)
{
    sg_supplied *file = sg_call_supplied(call, path);
    if (!file)
        return sg_source_open(path, &call->arena, source, error);
    file->is_read = true;
    return sg_source_open_text(file->name, file->bytes, file->size, &call->arena, source, error);
}

FILE *sg_call_open_stream(const sg_call *call, const char *path)
{
    sg_supplied *file = sg_call_supplied(call, path);
    if (!file)
        return fopen(path, "rbe");
    file->is_read = true;
    return fmemopen(file->bytes, file->size, "rb");
}

sg_status sg_call_check_supplied(const sg_call *call, sg_error *error)
{
    sg_status status = SG_OK;
    for (const sg_supplied *file = call->supplied; file; file = file->earlier)
        if (!file->is_read && call->team.rank == 0)
            status = sg_fail(error, SG_BAD_INPUT,
                             "%.300s is given in memory, but the request does not name it as a "
                             "file with a graph, terms or a script",
                             file->name);
    return sg_team_agree(&call->team, status, error);
}
