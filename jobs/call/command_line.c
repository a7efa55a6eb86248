/* From the words of a command line to a call. */
#include "jobs/call/call.h"

#include "engine/base/spelling.h"

#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_FLAGS = 64, FIRST_LONG_FLAG = 256, MOST_THREADS = 1024 };

const sg_flag sg_common_flags[] = {
    {.name = "json", .help = "print the result as one JSON object"},
    {.name = "quiet", .help = "no progress or notes on standard error"},
    {.name = "threads",
     .value = "N",
     .help = "threads for each rank (default: OMP_NUM_THREADS, else its share of the cores)"},
    {.name = "kernel", .value = "NAME", .help = "auto (default), plain, portable, avx2 or avx512"},
    {.name = "validate",
     .help = "only look for mistakes in the command: do no work, and write nothing"},
    {.name = "help", .help = "show this page", .letter = 'h'},
    {0},
};

/* A command's flags in the forms that getopt_long wants. */
typedef struct {
    int count;
    const sg_flag *flag[MOST_FLAGS];
    struct option option[MOST_FLAGS + 1];
    char letters[2 * MOST_FLAGS + 3];
} flag_table;

static void add_flags(flag_table *table, const sg_flag *list)
{
    for (; list && list->name && table->count < MOST_FLAGS; list++, table->count++) {
        int code = list->letter ? list->letter : FIRST_LONG_FLAG + table->count;
        table->flag[table->count] = list;
        table->option[table->count] =
            (struct option){list->name, list->value ? required_argument : no_argument, NULL, code};
        if (list->letter)
            sprintf(strchr(table->letters, '\0'), "%c%s", list->letter, list->value ? ":" : "");
    }
}

static const sg_flag *flag_with_code(const flag_table *table, int code)
{
    for (int i = 0; i < table->count; i++)
        if (table->option[i].val == code)
            return table->flag[i];
    return NULL;
}

static sg_status find_command(const char *name, sg_call *call, sg_error *error)
{
    sg_spelling spelling = {.typed = name};
    for (int place = 0; (call->command = sg_command_at(place)); place++) {
        if (strcmp(call->command->name, name) == 0)
            return SG_OK;
        sg_spelling_offer(&spelling, call->command->name);
    }
    if (spelling.nearest)
        return sg_fail(error, SG_BAD_INPUT, "unknown command '%.60s'; did you mean '%s'?", name,
                       spelling.nearest);
    return sg_fail(error, SG_BAD_INPUT, "unknown command '%.60s'; 'sprague --help' lists them",
                   name);
}

static sg_status refuse_unknown(const sg_call *call, const flag_table *table, const char *word,
                                sg_error *error)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    sg_spelling spelling = {.typed = name + strspn(name, "-")};
    for (int i = 0; i < table->count; i++) {
        sg_spelling_offer(&spelling, table->flag[i]->name);
        if (!spelling.nearest && word[1] == '-' && strstr(table->flag[i]->name, spelling.typed))
            spelling = (sg_spelling){spelling.typed, table->flag[i]->name, 2};
    }
    if (spelling.nearest)
        return sg_fail(error, SG_BAD_INPUT, "%s has no option %s; did you mean --%s?",
                       call->command->name, name, spelling.nearest);
    return sg_fail(error, SG_BAD_INPUT, "%s has no option %s; see 'sprague %s --help'%s",
                   call->command->name, name, call->command->name,
                   isalpha((unsigned char)*spelling.typed)
                       ? ""
                       : ", and put -- before an operand that starts with -");
}

/* getopt_long accepts abbreviations, which a later option could make ambiguous in users' scripts.
 */
static bool is_abbreviated(const char *word, const sg_flag *flag)
{
    return word[1] == '-' && strcspn(word + 2, "=") != strlen(flag->name);
}

static sg_status read_words(sg_call *call, int count, char **words, sg_error *error)
{
    flag_table table = {.letters = "-:"};
    for (int i = 0; i < SG_MAX_FLAG_LISTS; i++)
        add_flags(&table, call->command->flags[i]);
    add_flags(&table, sg_common_flags);

    optind = 0;
    for (int code, at = 1;
         (code = getopt_long(count, words, table.letters, table.option, NULL)) >= 0; at = optind) {
        if (code == 1) {
            call->operands[call->operand_count++] = optarg;
            continue;
        }
        const sg_flag *flag = flag_with_code(&table, code == '?' || code == ':' ? optopt : code);
        if (!flag || is_abbreviated(words[at], flag))
            return refuse_unknown(call, &table, words[at], error);
        if (code == '?')
            return sg_fail(error, SG_BAD_INPUT, "--%s takes no value", flag->name);
        if (code == ':')
            return sg_fail(error, SG_BAD_INPUT, "--%s needs a value: %s", flag->name, flag->value);
        if (!flag->repeats && sg_call_flag(call, flag->name)) {
            if (!flag->value)
                continue;
            return sg_fail(error, SG_BAD_INPUT, "--%s is given twice; keep one", flag->name);
        }
        call->given[call->given_count++] = (sg_given_flag){flag, flag->value ? optarg : ""};
    }
    while (optind < count)
        call->operands[call->operand_count++] = words[optind++];
    return SG_OK;
}

static sg_status check_operands(const sg_call *call, sg_error *error)
{
    const sg_command *command = call->command;
    if (call->operand_count < command->least_operands)
        return sg_fail(error, SG_BAD_INPUT, "something is missing; write: sprague %s %s",
                       command->name, command->operands);
    if (call->operand_count > command->most_operands)
        return sg_fail(error, SG_BAD_INPUT, "'%.60s' is one word too many; write: sprague %s %s",
                       call->operands[command->most_operands], command->name, command->operands);
    return SG_OK;
}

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

static sg_status record_line(sg_call *call, int count, char **words, sg_error *error)
{
    sg_buffer *line;
    SG_NEW(&call->arena, line, 1, error);
    SG_TRY(sg_buffer_own(line, &call->arena, error));
    sg_buffer_print(line, "sprague");
    for (int i = 0; i < count; i++)
        quote(words[i], line);
    call->line = sg_buffer_text(line);
    return sg_buffer_status(line, error);
}

sg_status sg_call_parse(sg_call *call, const sg_team *team, int count, char **words,
                        sg_error *error)
{
    *call = (sg_call){.team = *team, .deadline = INFINITY, .result = json_pack("{sn}", "game")};
    SG_TRY(find_command(words[0], call, error));
    SG_NEW(&call->arena, call->operands, (uint64_t)count, error);
    SG_NEW(&call->arena, call->given, (uint64_t)count + MOST_FLAGS, error);
    SG_TRY(record_line(call, count, words, error));
    SG_TRY(read_words(call, count, words, error));
    if (sg_call_flag(call, "help"))
        return SG_OK;
    SG_TRY(check_operands(call, error));

    int64_t threads = team->threads;
    SG_TRY(sg_call_integer(call, "threads", 1, MOST_THREADS, &threads, error));
    call->team.threads = (int)threads;
    const char *kernel = sg_call_flag(call, "kernel");
    return sg_kernel_parse(kernel ? kernel : "auto", &call->kernel, error);
}
