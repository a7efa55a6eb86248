#include "jobs/api/output/output.h"

#include "engine/store/checkpoint/checkpoint.h"
#include "engine/store/compose.h"
#include "engine/store/draft.h"
#include "engine/store/file_table.h"
#include "engine/store/result.h"
#include "jobs/api/call/version.h"
#include "jobs/api/compute/checkpoint_policy.h"
#include "jobs/api/estimate/sample.h"
#include "jobs/api/input/awaited.h"
#include "jobs/api/input/defined_game.h"
#include "jobs/api/input/script_input.h"
#include "jobs/api/table/kept.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const sprague_parameter sg_output_parameters[] = {
    {"output", SPRAGUE_TEXT, "FILE.h5",
     .help = "write the result here, or report it if the file holds it already", .letter = 'o'},
    {"force", SPRAGUE_SWITCH, .help = "compute afresh and replace an existing output"},
    {0},
};

static sg_status describe_request(sg_call *call, sg_request request, json_t *asked, sg_error *error)
{
    const char *path = sg_call_text(call, "output");
    if (!*path || strcmp(path, "-") == 0)
        return sg_fail(error, SG_BAD_INPUT, "-o needs the name of a file, such as result.h5");
    SG_NEW(&call->arena, call->output, 1, error);
    json_t *described = json_pack("{ss sO? ss*}", "command", call->operation->about.name, "game",
                                  json_object_get(call->result, "game"), "script", call->script);
    SG_TRY(sg_json_own(described, &call->arena, error));
    *call->output = (sg_output){path, .game = request.game, .request = described};
    /* One bound stands for the same on every axis. */
    sg_bounds *bounds = &request.bounds;
    if (request.game && bounds->count == request.game->dimensions &&
        memcmp(bounds->to, bounds->to + 1, (size_t)(bounds->count - 1) * sizeof *bounds->to) == 0)
        bounds->count = 1;
    sg_record_set_request(described, &request);
    json_object_update(described, asked);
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

/* Any operand or setting may name an input. */
sg_status sg_output_spare_inputs(const sg_call *call, const sg_draft *draft, sg_error *error)
{
    const struct stat *file = &draft->replaced;
    struct stat piped;
    bool found = fstat(STDIN_FILENO, &piped) == 0 && is_same_file(&piped, file);
    for (int i = 0; i < call->operand_count; i++)
        found = found || sg_names_this_file(call->operands[i], file);
    for (int i = 0; i < call->setting_count; i++)
        found = found || (call->settings[i].parameter->letter != 'o' &&
                          sg_names_this_file(call->settings[i].text, file));
    return found ? sg_fail(error, SG_BAD_INPUT, "%.300s is also an input; choose another output",
                           draft->name)
                 : SG_OK;
}

static sg_status take_answer(const sg_call *call, sg_buffer *answer, sg_error *error)
{
    const sg_output *output = call->output;
    SG_SCOPED_ARENA arena = {0};
    sg_result *stored;
    SG_NEW(&arena, stored, 1, error);
    SG_TRY(sg_result_open(stored, output->path, &call->team, &arena, error));
    const char *script = call->script;
    if (sg_uses_callbacks(sg_json_text_at(output->request, "game"), script))
        return sg_fail(error, SG_BAD_INPUT,
                       "%.300s exists, and nothing shows that these callbacks made it",
                       output->path);
    if (script && stored->script && strcmp(script, stored->script) != 0)
        return sg_fail(error, SG_BAD_INPUT, "%.300s was made from another text of the script",
                       output->path);
    if (!json_equal(json_object_get(stored->record, "request"), output->request))
        return sg_fail(error, SG_BAD_INPUT, "%.300s holds the result of another request",
                       output->path);
    if (call->awaited)
        return SG_OK;
    SG_TRY(sg_file_table_check(&stored->reader, error));
    sg_json_print(answer, stored->record, 0);
    return sg_buffer_status(answer, error);
}

/* Rank 0. Leaves the file's record in `answer` if it is that of this request. */
static sg_status examine(sg_call *call, sg_buffer *answer, sg_error *error)
{
    sg_output *output = call->output;
    if (call->sample || sg_input_is_awaited(call, output->path))
        return SG_OK;
    SG_NEW(&call->arena, output->draft, 1, error);
    SG_TRY(sg_draft_open(output->draft, output->path, &call->arena, error));
    if (!output->draft->replaces)
        return SG_OK;
    if (sg_call_text(call, "force"))
        return sg_output_spare_inputs(call, output->draft, error);

    sg_status status = take_answer(call, answer, error);
    if (status == SG_OK || status == SG_NO_MEMORY)
        return status;
    sg_error cause = *error;
    SG_TRY(sg_output_spare_inputs(call, output->draft, error));
    return sg_fail(error, SG_BAD_INPUT, "%.400s; add --force to replace it", cause.text);
}

static sg_status reuse(sg_call *call, const sg_buffer *answer, sg_error *error)
{
    json_t *record = json_loadb(answer->data, answer->size, 0, NULL);
    SG_TRY(sg_json_own(record, &call->arena, error));
    json_object_update_missing(call->result, json_object_get(record, "result"));
    call->exit_code = (int)sg_json_integer_at(record, "exit_code");
    call->output->reused = true;
    return SG_OK;
}

sg_status sg_output_prepare(sg_call *call, const sg_request *request, json_t *asked,
                            sg_error *error)
{
    bool given = sg_call_text(call, "output") != NULL;
    sg_status status = given ? describe_request(call, *request, asked, error) : SG_OK;
    json_decref(asked);
    if (!given)
        return SG_OK;
    SG_SCOPED_BUFFER answer = {0};
    if (status == SG_OK && call->team.rank == 0)
        status = examine(call, &answer, error);
    SG_TRY(sg_call_share(call, status, &answer, error));
    return answer.size > 0 ? sg_team_agree(&call->team, reuse(call, &answer, error), error) : SG_OK;
}

sg_status sg_output_check_folder(sg_call *call, sg_error *error)
{
    const char *path = sg_call_text(call, "output");
    sg_status status = SG_OK;
    if (path && call->team.rank == 0 && access(path, F_OK) != 0) {
        const char *folder = sg_folder_of(path, &call->arena, error);
        status = !folder                     ? SG_NO_MEMORY
                 : access(folder, W_OK) == 0 ? SG_OK
                                             : sg_disk_unwritable(path, error);
    }
    return sg_team_agree(&call->team, status, error);
}

sg_status sg_output_begin(sg_call *call, sg_error *error)
{
    const sg_output *output = call->output;
    if (!output)
        return SG_OK;
    if (!output->reused)
        return sg_team_agree(
            &call->team, output->draft ? sg_draft_begin(output->draft, &call->arena, error) : SG_OK,
            error);
    sg_call_say(call, "%s already holds this result; --force computes it again", output->path);
    if (output->draft)
        sg_draft_remove_leftovers(*output->draft);
    sg_checkpoint_policy_discard(call, output->game);
    return SG_OK;
}

bool sg_output_wants_table(const sg_call *call)
{
    return sg_call_text(call, "output") || call->kept;
}

static sg_status open_writer(sg_call *call, const sg_layout *layout, sg_error *error)
{
    sg_output *output = call->output;
    SG_NEW(&call->arena, output->writer, 1, error);
    const char *checkpoint = call->checkpoint ? call->checkpoint->folder : NULL;
    return sg_writer_open(output->writer, layout, call->sample ? NULL : output->path, checkpoint,
                          &call->team, &call->arena, error);
}

sg_status sg_output_table(sg_call *call, const sg_plan *plan, const sg_space *space, sg_sink *chain,
                          sg_error *error)
{
    sg_output *output = call->output;
    while (chain && chain->next)
        chain = chain->next;
    if (!chain || !output)
        return chain && call->kept ? sg_kept_open(call, plan, space, &chain->next, error) : SG_OK;
    SG_TRY(sg_team_agree(&call->team, open_writer(call, &plan->layout, error), error));
    output->space = space;
    if (space && sg_uses_callbacks(plan->request.game->canonical, call->script))
        output->unstated = plan->request.game;
    chain->next = &output->writer->sink;
    return SG_OK;
}

/* A file's name need not be UTF-8, but JSON and the attributes must. */
static json_t *text_of(const char *bytes)
{
    json_t *text = json_string(bytes);
    if (text)
        return text;
    SG_SCOPED_BUFFER escaped = {0};
    for (const unsigned char *at = (const unsigned char *)bytes; *at; at++)
        sg_buffer_print(&escaped, *at > SCHAR_MAX ? "\\x%02x" : "%c", *at);
    return json_string(sg_buffer_text(&escaped));
}

static json_t *provenance(const sg_call *call)
{
    char created[32], *request = json_dumps(call->output->request, JSON_COMPACT | JSON_SORT_KEYS);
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

static sg_status describe_result(sg_call *call, sg_contents *contents, sg_error *error)
{
    contents->record =
        json_pack("{sO sO si so}", "request", call->output->request, "result", call->result,
                  "exit_code", call->exit_code, "made", provenance(call));
    SG_TRY(sg_json_own(contents->record, &call->arena, error));
    contents->attributes = json_copy(json_object_get(contents->record, "made"));
    copy_attributes(call->result, contents->attributes);
    return sg_json_own(contents->attributes, &call->arena, error);
}

/* The caller may ask for the table from another working directory. */
static sg_status note_place(sg_call *call, sg_error *error)
{
    if (!call->output)
        return SG_OK;
    char resolved[PATH_MAX];
    const char *path = call->output->path;
    call->stored_at =
        sg_arena_print(&call->words, error, "%s", realpath(path, resolved) ? resolved : path);
    return sg_team_agree(&call->team, call->stored_at ? SG_OK : SG_NO_MEMORY, error);
}

sg_status sg_output_commit(sg_call *call, sg_error *error)
{
    const sg_output *output = call->output;
    if (!output || output->reused)
        return note_place(call, error);
    const sg_team *team = &call->team;
    sg_draft *draft = output->draft;
    sg_contents contents = {.space = output->space,
                            .graph = call->graph,
                            .unstated = output->unstated,
                            .size = call->sample ? &call->sample->file_bytes : NULL};
    SG_TRY(sg_team_agree(team, describe_result(call, &contents, error), error));
    SG_TRY(sg_compose(output->writer, &contents, draft ? draft->temporary : NULL, error));
    SG_TRY(sg_call_check_callbacks(call, SG_OK, error));
    SG_TRY(sg_team_agree(team, draft ? sg_draft_publish(draft, error) : SG_OK, error));
    return note_place(call, error);
}
