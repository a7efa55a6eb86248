/* Text for a terminal. */
#include "jobs/cli/cli.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

void *required(void *allocated)
{
    if (allocated)
        return allocated;
    fputs("sprague: out of memory\n", stderr);
    exit(EXIT_SYSTEM);
}

short_text duration_text(double seconds)
{
    short_text result;
    long long whole = (long long)fmin(seconds, 1e15);
    if (whole < 60)
        snprintf(result.text, sizeof result.text, "%.*f s", whole < 10 ? 2 : 0, seconds);
    else if (whole < 3600)
        snprintf(result.text, sizeof result.text, "%lld min %lld s", whole / 60, whole % 60);
    else
        snprintf(result.text, sizeof result.text, "%lld h %lld min", whole / 3600,
                 whole % 3600 / 60);
    return result;
}

void print_wrapped(const char *text, int column, int margin)
{
    for (bool first = true; *text; first = false) {
        int length = (int)strcspn(text, " ");
        if (!first && column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            column = 0;
        }
        int gap = column < margin ? margin - column : !first;
        column += printf("%*s%.*s", gap, "", length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}
