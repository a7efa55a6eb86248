#include "jobs/api/output/document.h"

#include "engine/store/draft.h"
#include "jobs/api/output/output.h"

#include <string.h>

const sprague_parameter sg_document_parameters[] = {
    {"output", SPRAGUE_TEXT, "FILE", .help = "the file to write", .letter = 'o'},
    {"force", SPRAGUE_SWITCH, .help = "replace an existing output that differs"},
    {0},
};

static void close_stream(void *stream)
{
    fclose(stream);
}

static sg_status look(sg_document *document, sg_call *call, sg_error *error)
{
    if (!*document->path || strcmp(document->path, "-") == 0)
        return sg_fail(error, SG_BAD_INPUT, "-o needs the name of a file");
    SG_NEW(&call->arena, document->draft, 1, error);
    SG_TRY(sg_draft_open(document->draft, document->path, &call->arena, error));
    return document->draft->replaces ? sg_output_spare_inputs(call, document->draft, error) : SG_OK;
}

sg_status sg_document_prepare(sg_document *document, sg_call *call, sg_error *error)
{
    *document = (sg_document){.path = sg_call_text(call, "output"), .call = call};
    bool looks = document->path && call->team.rank == 0;
    return sg_team_agree(&call->team, looks ? look(document, call, error) : SG_OK, error);
}

static ssize_t tell_listener(void *cookie, const char *bytes, size_t size)
{
    const sg_call *call = cookie;
    if (!call->context->cancelled)
        sg_call_tell(call, (sprague_event){SPRAGUE_EXPORTED, .text = bytes, .size = size});
    return call->context->cancelled ? 0 : (ssize_t)size;
}

static sg_status open_stream(sg_document *document, sg_error *error)
{
    sg_arena *arena = &document->call->arena;
    if (document->draft)
        SG_TRY(sg_draft_begin(document->draft, arena, error));
    document->stream =
        document->draft
            ? fopen(document->draft->temporary, "w+be")
            : fopencookie(document->call, "w", (cookie_io_functions_t){.write = tell_listener});
    if (!document->stream)
        return sg_disk_unwritable(document->draft ? document->path : "the export", error);
    return sg_arena_defer(arena, close_stream, document->stream, error);
}

sg_status sg_document_begin(sg_document *document, sg_error *error)
{
    const sg_team *team = &document->call->team;
    return sg_team_agree(team, team->rank == 0 ? open_stream(document, error) : SG_OK, error);
}

static bool has_same_bytes(FILE *written, const char *path)
{
    FILE *old = fopen(path, "rb");
    if (!old)
        return false;
    char ours[BUFSIZ], theirs[BUFSIZ];
    bool same = fseek(written, 0, SEEK_SET) == 0;
    for (size_t count = BUFSIZ; same && count == BUFSIZ;) {
        count = fread(ours, 1, BUFSIZ, written);
        same = fread(theirs, 1, BUFSIZ, old) == count && memcmp(ours, theirs, count) == 0;
    }
    same = same && !ferror(written) && !ferror(old);
    fclose(old);
    return same;
}

static sg_status publish(const sg_document *document, sg_error *error)
{
    SG_TRY(sg_quota_check(error));
    sg_draft *draft = document->draft;
    bool written = fflush(document->stream) == 0 && !ferror(document->stream);
    if (!draft)
        return written ? SG_OK : sg_fail(error, SG_CANCELLED, "cancelled");
    if (!written)
        return sg_disk_failure("write", draft->name, error);
    if (!draft->replaces || sg_call_text(document->call, "force"))
        return sg_draft_publish(draft, error);
    if (!has_same_bytes(document->stream, draft->path))
        return sg_fail(error, SG_BAD_INPUT,
                       "%.300s exists and holds something else; add --force to replace it",
                       draft->name);
    sg_call_say(document->call, "%s is up to date", draft->name);
    return SG_OK;
}

sg_status sg_document_commit(const sg_document *document, sg_error *error)
{
    return sg_team_agree(&document->call->team, document->stream ? publish(document, error) : SG_OK,
                         error);
}
