/* The fields of a result, for reading. */

#include "jobs/cli/cli.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_COLUMN = 18, INDENT = 2, MOST_TABLE_COLUMNS = 16 };

/* Past these sizes only the beginning is shown. */
enum { LONGEST_LIST = 256, LONGEST_TEXT = 2000, LONGEST_TABLE = 1000 };
enum { SHOWN_ITEMS = 40, SHOWN_BYTES = 400 };
#define ABRIDGED "... (%zu %s; --json has them all)"

/* A user's text must not steer the terminal. */
static void write_byte(char byte, FILE *out)
{
    fprintf(out, iscntrl((unsigned char)byte) ? "\\x%02x" : "%c", (unsigned char)byte);
}

/* JSON's p_positions reads "P-positions", and value_sum "value sum". */
static void write_key(const char *key, FILE *out)
{
    if (strncmp(key, "p_", 2) == 0) {
        fputs("P-", out);
        key += 2;
    }
    for (; *key; key++)
        write_byte((char)(*key == '_' ? ' ' : *key), out);
}

static void write_text(const char *text, FILE *out)
{
    size_t length = strlen(text), cut = length > LONGEST_TEXT ? SHOWN_BYTES : length;
    while (cut > 0 && (text[cut] & 0xc0) == 0x80) /* inside a character */
        cut--;
    for (size_t i = 0; i < cut; i++)
        write_byte(text[i], out);
    if (cut < length)
        fprintf(out, ABRIDGED, length, "bytes");
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the result is nested */
static void write_value(json_t *value, FILE *out)
{
    size_t i;
    const char *key;
    json_t *item;
    if (json_is_string(value)) {
        write_text(json_string_value(value), out);
    } else if (json_is_integer(value)) {
        fprintf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        fprintf(out, "%g", json_real_value(value));
    } else if (json_is_array(value) && json_array_size(value) > 0) {
        json_array_foreach (value, i, item) {
            if (i == SHOWN_ITEMS && json_array_size(value) > LONGEST_LIST) {
                fprintf(out, ", " ABRIDGED, json_array_size(value), "items");
                break;
            }
            fprintf(out, "%s%s", i > 0 ? ", " : "", json_is_array(item) ? "(" : "");
            write_value(item, out);
            fputs(json_is_array(item) ? ")" : "", out);
        }
    } else if (json_is_object(value)) {
        const char *separator = "";
        json_object_foreach (value, key, item) {
            fputs(separator, out);
            write_key(key, out);
            fputc(' ', out);
            write_value(item, out);
            separator = ", ";
        }
    } else {
        fputs(json_is_true(value) ? "yes" : json_is_false(value) ? "no" : "none", out);
    }
}

/* Of the key if there is one, and else of the value. */
static char *text_of(const char *key, json_t *value)
{
    char *text = NULL;
    size_t size;
    FILE *out = required(open_memstream(&text, &size));
    if (key)
        write_key(key, out);
    else
        write_value(value, out);
    return required(fclose(out) == 0 ? text : NULL);
}

char *value_text(json_t *value)
{
    return text_of(NULL, value);
}

/* Prints, or only measures, one row; `row` is NULL for the heading. */
static void table_row(json_t *heading, json_t *row, int *widths, bool print, int indent)
{
    const char *key;
    json_t *sample;
    int column = 0, gap = indent;
    json_object_foreach (heading, key, sample) {
        if (column == MOST_TABLE_COLUMNS || json_is_object(json_array_get(sample, 0)))
            continue;
        char *cell = text_of(row ? NULL : key, json_object_get(row, key));
        int width = (int)strlen(cell);
        widths[column] = width > widths[column] ? width : widths[column];
        int padding = widths[column++] - width;
        if (print)
            printf("%*s%s", gap + (json_is_number(sample) ? padding : 0), "", cell);
        gap = INDENT + (json_is_number(sample) ? 0 : padding);
        free(cell);
    }
    if (print)
        putchar('\n');
}

static void print_table(json_t *rows, int indent)
{
    int widths[MOST_TABLE_COLUMNS] = {0};
    json_t *heading = json_array_get(rows, 0);
    size_t count = json_array_size(rows), shown = count > LONGEST_TABLE ? SHOWN_ITEMS : count;
    for (int print = 0; print <= 1; print++) {
        table_row(heading, NULL, widths, print, indent);
        for (size_t i = 0; i < shown; i++)
            table_row(heading, json_array_get(rows, i), widths, print, indent);
    }
    if (shown < count)
        printf("%*s" ABRIDGED "\n", indent, "", count, "rows");
}

static short_text size_text(double bytes)
{
    short_text result;
    const char *prefix = "KMGTPE";
    for (bytes /= 1024; bytes >= 1024 && prefix[1]; bytes /= 1024)
        prefix++;
    snprintf(result.text, sizeof result.text, "%.1f %ciB", bytes, *prefix);
    return result;
}

/* In these fields null means unknown, and in others that there is none. */
typedef struct {
    const char *key, *label;
    short_text (*write)(double); /* optional */
} measure;

static const measure *measure_named(const char *key)
{
    static const measure measures[] = {
        {"seconds", "time", duration_text},
        {"seconds_left", "time left", duration_text},
        {"estimated_seconds", "estimated time", duration_text},
        {"estimated_file_bytes", "estimated file", size_text},
        {"estimated_bytes_per_rank", "estimated memory", size_text},
        {"done", "done", NULL},
        {"total", "total", NULL},
        {"unit", "unit", NULL},
        {"fits", "fits", NULL},
    };
    for (size_t i = 0; i < sizeof measures / sizeof *measures; i++)
        if (strcmp(key, measures[i].key) == 0)
            return &measures[i];
    return NULL;
}

static void print_value(json_t *value, const measure *kind, int column)
{
    char *text = value_text(value);
    if (kind && json_is_null(value))
        print_wrapped("unknown", column, VALUE_COLUMN);
    else if (kind && kind->write)
        print_wrapped(kind->write(json_number_value(value)).text, column, VALUE_COLUMN);
    else
        print_wrapped(text, column, VALUE_COLUMN);
    free(text);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the result is nested */
static void print_indented(json_t *object, int indent)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        /* These two are then unknown, which "none" would misstate. */
        if (json_is_null(value) && (strcmp(key, "game") == 0 || strcmp(key, "checked") == 0))
            continue;
        const measure *kind = measure_named(key);
        char *text = text_of(kind ? kind->label : key, NULL);
        int column = printf("%*s%s", indent, "", text);
        free(text);
        if (json_is_object(value)) {
            putchar('\n');
            print_indented(value, indent + INDENT);
        } else if (json_is_object(json_array_get(value, 0))) {
            putchar('\n');
            print_table(value, indent + INDENT);
        } else {
            print_value(value, kind, column + printf(" "));
        }
    }
}

void print_fields(json_t *object)
{
    print_indented(object, 0);
}
