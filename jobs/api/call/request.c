/* Making a request: its operation, operands and settings. */
#include "engine/base/spelling.h"
#include "jobs/api/call/call.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

sg_call *sg_call_new(sprague_context *context, const sg_operation *operation)
{
    sg_call *call = context ? calloc(1, sizeof *call) : NULL;
    if (!call)
        return NULL;
    *call = (sg_call){context, operation, .quota = {UINT64_MAX, .stop = INFINITY},
                      .deadline = INFINITY, .result = json_pack("{sn}", "game")};
    context->requests++;
    return call;
}

sprague_request *sprague_request_new(sprague_context *context, const char *name)
{
    name = name ? name : "";
    sg_spelling spelling = {.typed = name};
    const sprague_operation *operation;
    for (int place = 0; (operation = sprague_operation_at(place)); place++) {
        if (strcmp(operation->name, name) == 0)
            return sg_call_new(context, (const sg_operation *)operation);
        sg_spelling_offer(&spelling, operation->name);
    }
    sg_call *call = sg_call_new(context, NULL);
    if (call && spelling.nearest)
        call->status =
            sg_fail(&call->error, SG_BAD_INPUT, "unknown command '%.60s'; did you mean '%s'?", name,
                    spelling.nearest);
    else if (call)
        call->status = sg_fail(&call->error, SG_BAD_INPUT,
                               "unknown command '%.60s'; 'sprague --help' lists them", name);
    return call;
}

void sprague_request_free(sprague_request *request)
{
    if (!request)
        return;
    SG_USE_QUOTA((sg_quota_use){0}); /* another request may be at work on this thread */
    json_decref(request->result);
    sg_arena_release(&request->arena);
    sprague_table_free(request->kept);
    sg_arena_release(&request->words);
    sg_buffer_release(&request->operand_room);
    sg_buffer_release(&request->setting_room);
    if (--request->context->requests == 0)
        free(request->context);
    free(request);
}

bool sg_call_is_being_made(sg_call *call)
{
    if (call && call->status == SG_OK && call->phase != SG_BEING_MADE)
        call->status = sg_fail(&call->error, SG_BAD_INPUT,
                               "a request cannot change once it is prepared; make another");
    return call && call->status == SG_OK;
}

void sprague_add_operand(sprague_request *request, const char *operand)
{
    if (!sg_call_is_being_made(request))
        return;
    if (!operand) {
        request->status = sg_fail(&request->error, SG_BAD_INPUT, "an operand is NULL");
        return;
    }
    char *copy = sg_arena_print(&request->words, &request->error, "%s", operand);
    sg_buffer_append(&request->operand_room, (void *)&copy, sizeof copy);
    request->status =
        copy ? sg_buffer_status(&request->operand_room, &request->error) : SG_NO_MEMORY;
    request->operands = (char **)request->operand_room.data;
    request->operand_count += request->status == SG_OK;
    request->line = NULL;
}

void sg_call_add_setting(sg_call *call, const sprague_parameter *parameter, const char *text)
{
    if (!sg_call_is_being_made(call))
        return;
    sg_setting setting = {parameter,
                          .text = sg_arena_print(&call->words, &call->error, "%s", text)};
    sg_buffer_append(&call->setting_room, &setting, sizeof setting);
    call->status =
        setting.text ? sg_buffer_status(&call->setting_room, &call->error) : SG_NO_MEMORY;
    call->settings = call->setting_room.data;
    call->setting_count += call->status == SG_OK;
}

/* A name is never abbreviated, since a later parameter could make that ambiguous in a script. */
const sprague_parameter *sg_call_find_parameter(sg_call *call, const char *word)
{
    if (!sg_call_is_being_made(call))
        return NULL;
    const sprague_operation *operation = &call->operation->about;
    const sprague_parameter *parameter;
    char typed[64];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word, "="), word);
    sg_spelling spelling = {.typed = typed + strspn(typed, "-")};
    for (int place = 0; (parameter = sprague_parameter_at(operation, place)); place++) {
        if (word[1] == '-' ? strcmp(parameter->name, typed + 2) == 0 : parameter->letter == word[1])
            return parameter;
        sg_spelling_offer(&spelling, parameter->name);
        if (!spelling.nearest && word[1] == '-' && *spelling.typed &&
            strstr(parameter->name, spelling.typed))
            spelling = (sg_spelling){spelling.typed, parameter->name, 2};
    }
    call->status = SG_BAD_INPUT;
    if (spelling.nearest)
        sg_error_set(&call->error, "%s has no option %s; did you mean --%s?", operation->name,
                     typed, spelling.nearest);
    else
        sg_error_set(&call->error, "%s has no option %s; see 'sprague %s --help'%s",
                     operation->name, typed, operation->name,
                     isalpha((unsigned char)*spelling.typed)
                         ? ""
                         : ", and put -- before an operand that starts with -");
    return NULL;
}

void sprague_set(sprague_request *request, const char *name, const char *value)
{
    char word[64];
    snprintf(word, sizeof word, "--%s", name ? name : "");
    if (strchr(word, '=') && sg_call_is_being_made(request))
        request->status =
            sg_fail(&request->error, SG_BAD_INPUT, "%s: give the name and the value apart", word);
    const sprague_parameter *parameter = sg_call_find_parameter(request, word);
    if (!parameter)
        return;
    int kept = 0;
    for (int i = 0; i < request->setting_count; i++)
        if (request->settings[i].parameter != parameter || (value && parameter->repeats))
            request->settings[kept++] = request->settings[i];
    request->setting_count = kept;
    request->setting_room.size = (uint64_t)kept * sizeof *request->settings;
    request->line = NULL;
    if (value && *value && parameter->type == SPRAGUE_SWITCH)
        request->status = sg_fail(&request->error, SG_BAD_INPUT, "%s takes no value", word);
    if (value)
        sg_call_add_setting(request, parameter, value);
}

void sprague_set_integer(sprague_request *request, const char *name, int64_t value)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, value);
    sprague_set(request, name, text);
}

const sg_setting *sg_call_setting(const sg_call *call, const char *name, int which)
{
    for (int i = 0; i < call->setting_count; i++)
        if (strcmp(call->settings[i].parameter->name, name) == 0 && which-- == 0)
            return &call->settings[i];
    return NULL;
}

const char *sg_call_text(const sg_call *call, const char *name)
{
    const sg_setting *setting = sg_call_setting(call, name, 0);
    return setting ? setting->text : NULL;
}

int64_t sg_call_integer(const sg_call *call, const char *name, int64_t fallback)
{
    const sg_setting *setting = sg_call_setting(call, name, 0);
    return setting ? setting->integer : fallback;
}

const char *sprague_get(const sprague_request *request, const char *name)
{
    return request && name ? sg_call_text(request, name) : NULL;
}

const sprague_operation *sprague_request_operation(const sprague_request *request)
{
    return request && (request->status == SG_OK || request->json) ? &request->operation->about
                                                                  : NULL;
}

const char *sprague_request_line(const sprague_request *request)
{
    return request ? request->line : NULL;
}
