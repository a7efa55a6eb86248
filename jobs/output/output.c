#include "jobs/output/output.h"

#include "engine/store/checkpoint/checkpoint.h"
#include "engine/store/compose.h"
#include "engine/store/draft.h"
#include "engine/store/result.h"
#include "jobs/call/version.h"
#include "jobs/compute/survival.h"
#include "jobs/input/script_input.h"
#include "jobs/steps/rehearsal.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const sg_flag sg_output_flags[] = {
    {.name = "output",
     .value = "FILE.h5",
     .help = "write the result here, or report it if the file holds it already",
     .letter = 'o'},
    {.name = "force", .help = "compute afresh and replace an existing output"},
    {0},
};

static sg_status describe_request(sg_output *output, sg_request request, json_t *asked,
                                  sg_error *error)
{
    sg_call *call = output->call;
    if (!*output->path || strcmp(output->path, "-") == 0)
        return sg_fail(error, SG_BAD_INPUT, "-o needs the name of a file, such as result.h5");
    output->request = json_pack("{ss sO? ss*}", "command", call->command->name, "game",
                                json_object_get(call->result, "game"), "script", call->script);
    SG_TRY(sg_json_own(output->request, &call->arena, error));
    /* One bound stands for the same on every axis. */
    sg_bounds *bounds = &request.bounds;
    if (request.game && bounds->count == request.game->dimensions &&
        memcmp(bounds->to, bounds->to + 1, (size_t)(bounds->count - 1) * sizeof *bounds->to) == 0)
        bounds->count = 1;
    sg_record_set_request(output->request, &request);
    json_object_update(output->request, asked);
    return SG_OK;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool sg_names_this_file(const char *word, const struct stat *file)
{
    struct stat named;
    char path[PATH_MAX];
    return stat(sg_file_named(word, path), &named) == 0 && is_same_file(&named, file);
}

/* Any word of the command line may name an input. */
sg_status sg_output_spare_inputs(const sg_call *call, const sg_draft *draft, sg_error *error)
{
    const struct stat *file = &draft->replaced;
    struct stat piped;
    bool found = fstat(STDIN_FILENO, &piped) == 0 && is_same_file(&piped, file);
    for (int i = 0; i < call->operand_count; i++)
        found = found || sg_names_this_file(call->operands[i], file);
    for (int i = 0; i < call->given_count; i++)
        found = found || (call->given[i].flag->letter != 'o' &&
                          sg_names_this_file(call->given[i].value, file));
    return found ? sg_fail(error, SG_BAD_INPUT, "%.300s is also an input; choose another output",
                           draft->name)
                 : SG_OK;
}

static sg_status take_answer(const sg_output *output, sg_arena *arena, sg_buffer *answer,
                             sg_error *error)
{
    sg_result *stored;
    SG_NEW(arena, stored, 1, error);
    SG_TRY(sg_result_open(stored, output->path, &output->call->team, arena, error));
    const char *script = output->call->script;
    if (script && stored->script && strcmp(script, stored->script) != 0)
        return sg_fail(error, SG_BAD_INPUT, "%.300s was made from another text of the script",
                       output->path);
    if (!json_equal(json_object_get(stored->record, "request"), output->request))
        return sg_fail(error, SG_BAD_INPUT, "%.300s holds the result of another request",
                       output->path);
    if (output->call->rehearsal)
        return SG_OK;
    SG_TRY(sg_result_check(stored, error));
    char *text = json_dumps(stored->record, 0);
    if (!text)
        return sg_fail(error, SG_NO_MEMORY, "out of memory");
    sg_buffer_print(answer, "%s", text);
    free(text);
    return SG_OK;
}

/* Rank 0. Leaves the file's record in `answer` if it is that of this request. */
static sg_status examine(sg_output *output, sg_buffer *answer, sg_error *error)
{
    sg_call *call = output->call;
    bool forced = sg_call_flag(call, "force") != NULL;
    if (call->rehearsal &&
        (forced || sg_rehearsal_awaits(call, output->path) || access(output->path, F_OK) != 0))
        return SG_OK;
    SG_NEW(&call->arena, output->draft, 1, error);
    SG_TRY(sg_draft_open(output->draft, output->path, &call->arena, error));
    if (!output->draft->replaces)
        return sg_draft_begin(output->draft, &call->arena, error);

    if (!forced) {
        sg_arena arena = {0};
        sg_status status = take_answer(output, &arena, answer, error);
        sg_arena_release(&arena);
        if (status == SG_OK || status == SG_NO_MEMORY)
            return status;
    }
    SG_TRY(sg_output_spare_inputs(call, output->draft, error));
    if (forced)
        return sg_draft_begin(output->draft, &call->arena, error);
    sg_error cause = *error;
    return sg_fail(error, SG_BAD_INPUT, "%.400s; add --force to replace it", cause.text);
}

static sg_status reuse(sg_output *output, const sg_buffer *answer, sg_error *error)
{
    sg_call *call = output->call;
    json_t *record = json_loadb(answer->data, answer->size, 0, NULL);
    SG_TRY(sg_json_own(record, &call->arena, error));
    json_object_update_missing(call->result, json_object_get(record, "result"));
    call->exit_code = (int)json_integer_value(json_object_get(record, "exit_code"));
    output->reused = true;
    sg_call_say(call, "%s already holds this result; --force computes it again", output->path);
    return SG_OK;
}

sg_status sg_output_open(sg_output *output, sg_call *call, const sg_request *request, json_t *asked,
                         sg_error *error)
{
    const sg_team *team = &call->team;
    *output = (sg_output){.path = sg_call_flag(call, "output"),
                          .call = call,
                          .graph = request->game ? request->game->graph : NULL};
    sg_buffer answer = {0};
    sg_status status = output->path ? describe_request(output, *request, asked, error) : SG_OK;
    json_decref(asked);
    if (!output->path)
        return SG_OK;
    if (status == SG_OK && team->rank == 0)
        status = examine(output, &answer, error);
    status = sg_team_agree(team, status, error);
    if (status == SG_OK)
        status = sg_rehearsal_ends(call, error);
    if (status == SG_OK)
        status = sg_team_broadcast_buffer(team, 0, &answer, error);
    if (status == SG_OK && answer.size > 0)
        status = sg_team_agree(team, reuse(output, &answer, error), error);
    if (status == SG_OK && output->reused)
        sg_survival_discard(call, request->game);
    sg_buffer_release(&answer);
    return status;
}

static sg_status open_writer(sg_output *output, const sg_layout *layout, sg_error *error)
{
    sg_call *call = output->call;
    SG_NEW(&call->arena, output->writer, 1, error);
    const char *checkpoint = call->checkpoint ? call->checkpoint->folder : NULL;
    return sg_writer_open(output->writer, layout, output->path, checkpoint, &call->team,
                          &call->arena, error);
}

sg_status sg_output_table(sg_output *output, const sg_layout *layout, const sg_space *space,
                          sg_sink *chain, sg_error *error)
{
    if (!output->path)
        return SG_OK;
    SG_TRY(sg_team_agree(&output->call->team, open_writer(output, layout, error), error));
    output->space = space;
    while (chain->next)
        chain = chain->next;
    chain->next = &output->writer->sink;
    return SG_OK;
}

/* A file's name need not be UTF-8, but JSON and the attributes must. */
static json_t *text_of(const char *bytes)
{
    json_t *text = json_string(bytes);
    if (text)
        return text;
    sg_buffer escaped = {0};
    for (const unsigned char *at = (const unsigned char *)bytes; *at; at++)
        sg_buffer_print(&escaped, *at > SCHAR_MAX ? "\\x%02x" : "%c", *at);
    text = json_string(sg_buffer_text(&escaped));
    sg_buffer_release(&escaped);
    return text;
}

static json_t *provenance(const sg_output *output)
{
    const sg_call *call = output->call;
    char created[32], *request = json_dumps(output->request, JSON_COMPACT | JSON_SORT_KEYS);
    if (!request)
        return NULL;
    uint64_t digest = sg_hash_bytes(0, request, strlen(request));
    free(request);
    time_t now = time(NULL);
    strftime(created, sizeof created, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){0}));
    return json_pack("{so ss ss? ss so si si ss}", "command", text_of(call->line),
                     "sprague_version", SG_VERSION, "commit", *sg_commit ? sg_commit : NULL,
                     "created", created, "input_digest", json_sprintf("%016" PRIx64, digest),
                     "ranks", call->team.ranks, "threads", call->team.threads, "kernel",
                     sg_kernel_name(call->kernel));
}

static void copy_attributes(json_t *result, json_t *attributes)
{
    static const char *const fields[] = {"game",      "checksum", "period",
                                         "preperiod", "saltus",   "theorem"};
    for (size_t i = 0; i < SG_COUNT_OF(fields); i++)
        json_object_set(attributes, fields[i], json_object_get(result, fields[i]));
    if (json_object_get(result, "computed"))
        json_object_set(attributes, "period_status", json_object_get(result, "status"));
}

static sg_status describe_result(const sg_output *output, sg_contents *contents, sg_error *error)
{
    sg_call *call = output->call;
    contents->record =
        json_pack("{sO sO si so}", "request", output->request, "result", call->result, "exit_code",
                  call->exit_code, "made", provenance(output));
    SG_TRY(sg_json_own(contents->record, &call->arena, error));
    contents->attributes = json_copy(json_object_get(contents->record, "made"));
    copy_attributes(call->result, contents->attributes);
    return sg_json_own(contents->attributes, &call->arena, error);
}

sg_status sg_output_commit(sg_output *output, sg_error *error)
{
    if (!output->path)
        return SG_OK;
    const sg_team *team = &output->call->team;
    sg_draft *draft = output->draft;
    sg_contents contents = {.space = output->space, .graph = output->graph};
    SG_TRY(sg_team_agree(team, describe_result(output, &contents, error), error));
    SG_TRY(sg_compose(output->writer, &contents, draft ? draft->temporary : NULL, error));
    return sg_team_agree(team, draft ? sg_draft_publish(draft, error) : SG_OK, error);
}
