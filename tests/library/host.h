/* For tests that know the library only by its public header. */
#pragma once

#include <setjmp.h>
#include <sprague.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    sprague_status status;
    char checksum[24];
} answer;

static inline answer ask_words(sprague_context *context, const char *const *words)
{
    int count = 0;
    while (words[count])
        count++;
    sprague_request *request = sprague_request_parse(context, count, words);
    answer given = {sprague_execute(request), ""};
    const char *checksum = sprague_result_text(request, "checksum");
    snprintf(given.checksum, sizeof given.checksum, "%s", checksum ? checksum : "");
    sprague_request_free(request);
    return given;
}

#define ask(context, ...) ask_words(context, (const char *const[]){__VA_ARGS__, NULL})

static inline bool is_same_table(answer one, answer other)
{
    return one.status == SPRAGUE_OK && other.status == SPRAGUE_OK && *one.checksum &&
           strcmp(one.checksum, other.checksum) == 0;
}
