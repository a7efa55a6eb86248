/* Requests as command lines, which job files hold and result files record. */
#include "jobs/api/call/call.h"

#include <ctype.h>
#include <string.h>

static void quote(const char *word, sg_buffer *line)
{
    bool plain = *word != '\0';
    for (const char *at = word; *at; at++)
        plain = plain && (isalnum((unsigned char)*at) || strchr("-_+=:,./^", *at));
    sg_buffer_print(line, plain ? " " : " '");
    for (const char *at = word; *at; at++)
        sg_buffer_print(line, *at == '\'' ? "'\\%c'" : "%c", *at);
    sg_buffer_print(line, "%s", plain ? "" : "'");
}

static void keep_line(sg_call *call, sg_buffer *words)
{
    if (call->status == SG_OK) {
        call->line = sg_arena_print(&call->words, &call->error, "sprague%s", sg_buffer_text(words));
        call->status = call->line ? sg_buffer_status(words, &call->error) : SG_NO_MEMORY;
    }
    sg_buffer_release(words);
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0';
}

void sg_call_write_line(sg_call *call)
{
    if (call->line || call->status != SG_OK)
        return;
    sg_buffer words = {0};
    int operand = 0;
    quote(call->operation->about.name, &words);
    while (operand < call->operand_count && !is_option(call->operands[operand]))
        quote(call->operands[operand++], &words);
    for (const sg_setting *s = call->settings; s < call->settings + call->setting_count; s++) {
        sg_buffer_print(&words, " --%s", s->parameter->name);
        if (s->parameter->type != SPRAGUE_SWITCH)
            quote(s->text, &words);
    }
    if (operand < call->operand_count)
        quote("--", &words);
    while (operand < call->operand_count)
        quote(call->operands[operand++], &words);
    keep_line(call, &words);
}

/* Returns whether the option took the next word, which is NULL at the end of the line. */
static bool read_option(sg_call *call, const char *word, const char *next)
{
    const sprague_parameter *parameter = sg_call_find_parameter(call, word);
    if (!parameter)
        return false;
    const char *name = parameter->name, *equals = strchr(word, '=');
    const char *joined = word[1] != '-' ? (word[2] ? word + 2 : NULL) : equals ? equals + 1 : NULL;
    bool is_switch = parameter->type == SPRAGUE_SWITCH;
    if (is_switch && joined)
        call->status = sg_fail(&call->error, SG_BAD_INPUT, "--%s takes no value", name);
    else if (!is_switch && !joined && !next)
        call->status = sg_fail(&call->error, SG_BAD_INPUT, "--%s needs a value: %s", name,
                               parameter->placeholder);
    else if (parameter->repeats || !sg_call_text(call, name))
        sg_call_add_setting(call, parameter, is_switch ? "" : joined ? joined : next);
    else if (!is_switch)
        call->status = sg_fail(&call->error, SG_BAD_INPUT, "--%s is given twice; keep one", name);
    return !is_switch && !joined;
}

sprague_request *sprague_request_parse(sprague_context *context, int count,
                                       const char *const *words)
{
    sg_call *call = sprague_request_new(context, count > 0 && words ? words[0] : "");
    for (int i = 0; i < count; i++)
        if (!words || !words[i]) {
            sprague_add_operand(call, NULL);
            return call;
        }
    bool options_are_over = false;
    for (int i = 1; call && i < count; i++)
        if (options_are_over || !is_option(words[i]))
            sprague_add_operand(call, words[i]);
        else if (strcmp(words[i], "--") == 0)
            options_are_over = true;
        else
            i += read_option(call, words[i], i + 1 < count ? words[i + 1] : NULL);

    sg_buffer line = {0};
    for (int i = 0; call && i < count; i++)
        quote(words[i], &line);
    if (call)
        keep_line(call, &line);
    return call;
}
