#include "jobs/call/call.h"

#include "engine/base/integer.h"
#include "engine/base/number.h"
#include "jobs/compute/survival.h"
#include "jobs/steps/rehearsal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *sg_call_flag_at(const sg_call *call, const char *name, int which)
{
    for (int i = 0; i < call->given_count; i++)
        if (strcmp(call->given[i].flag->name, name) == 0 && which-- == 0)
            return call->given[i].value;
    return NULL;
}

const char *sg_call_flag(const sg_call *call, const char *name)
{
    return sg_call_flag_at(call, name, 0);
}

sg_status sg_call_integer(const sg_call *call, const char *name, int64_t least, int64_t most,
                          int64_t *value, sg_error *error)
{
    const char *text = sg_call_flag(call, name);
    char what[40];
    snprintf(what, sizeof what, "--%s", name);
    return text ? sg_parse_within(what, text, least, most, value, error) : SG_OK;
}

void sg_call_say(const sg_call *call, const char *format, ...)
{
    if (call->team.rank != 0 || call->rehearsal || sg_call_flag(call, "quiet"))
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

sg_status sg_call_share(const sg_call *call, sg_status status, sg_buffer *text, sg_error *error)
{
    SG_TRY(sg_team_agree(&call->team, status, error));
    return sg_team_broadcast_buffer(&call->team, 0, text, error);
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return sg_hash_bytes(hash, text, strlen(text) + 1);
}

/* Ranks may differ in their threads, and in which of the fast kernels they use. */
sg_status sg_call_check_ranks(const sg_call *call, sg_error *error)
{
    uint64_t hash = hash_text(call->kernel == SG_KERNEL_PLAIN, call->command->name);
    for (int i = 0; i < call->operand_count; i++)
        hash = hash_text(hash, call->operands[i]);
    for (int i = 0; i < call->given_count; i++) {
        const char *name = call->given[i].flag->name;
        if (strcmp(name, "threads") != 0 && strcmp(name, "kernel") != 0)
            hash += hash_text(hash_text(0, name), call->given[i].value);
    }
    if (sg_team_is_unanimous(&call->team, hash))
        return SG_OK;
    return sg_fail(error, SG_BAD_INPUT,
                   "the ranks were given different commands; to run each task on its own, set "
                   "SPRAGUE_INDEPENDENT=1");
}

/* Nothing that the command had found so far may read as its result. */
static void report_only(sg_call *call, const char *field, int exit_code)
{
    json_t *result =
        json_pack("{sO? sb}", "game", json_object_get(call->result, "game"), field, true);
    json_decref(call->result);
    call->result = result;
    call->exit_code = exit_code;
}

static sg_status validate(sg_call *call, sg_error *error)
{
    SG_TRY(sg_rehearse_alone(call, error));
    report_only(call, "valid", SG_EXIT_DONE);
    return SG_OK;
}

static sg_status carry_out(sg_call *call, sg_error *error)
{
    SG_TRY(sg_survival_begin_call(call, error));
    sg_status status = sg_team_agree(&call->team, call->command->run(call, error), error);
    if (status == SG_OK)
        sg_survival_end_call(call);
    else if (status != SG_INTERRUPTED)
        return status;
    else if (!sg_call_flag(call, "dry-run"))
        report_only(call, "stopped", SG_EXIT_STOPPED);
    return SG_OK;
}

sg_status sg_call_run(sg_call *call, sg_error *error)
{
    call->began = sg_seconds();
    SG_TRY(sg_call_flag(call, "validate") ? validate(call, error) : carry_out(call, error));
    double microseconds = (double)(int64_t)(1e6 * (sg_seconds() - call->began));
    json_object_set_new(call->result, "seconds", json_real(microseconds / 1e6));
    return SG_OK;
}

void sg_call_end(sg_call *call)
{
    json_decref(call->result);
    sg_arena_release(&call->arena);
}

int sg_exit_code_for(sg_status status)
{
    switch (status) {
    case SG_OK:
        return SG_EXIT_DONE;
    case SG_BAD_INPUT:
    case SG_DAMAGED:
        return SG_EXIT_BAD_INPUT;
    case SG_INTERRUPTED:
        return SG_EXIT_STOPPED;
    default:
        return SG_EXIT_SYSTEM;
    }
}
