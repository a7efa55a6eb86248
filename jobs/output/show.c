#include "jobs/output/show.h"

#include "analysis/export/escape.h"
#include "engine/base/integer.h"
#include "engine/base/number.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 100, VALUE_COLUMN = 18, INDENT = 2, MOST_TABLE_COLUMNS = 16 };

/* Past these sizes only the beginning is shown. */
enum { LONGEST_LIST = 256, LONGEST_TEXT = 2000, LONGEST_TABLE = 1000 };
enum { SHOWN_ITEMS = 40, SHOWN_BYTES = 400 };
#define ABRIDGED "... (%zu %s; --json has them all)"

void sg_show_wrapped(const char *text, int column, int margin)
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

/* JSON's p_positions reads "P-positions", and value_sum "value sum". */
static void write_key(const char *key, sg_buffer *out)
{
    if (strncmp(key, "p_", 2) == 0) {
        sg_buffer_print(out, "P-");
        key += 2;
    }
    for (; *key; key++)
        sg_escape_controls(*key == '_' ? " " : (char[]){*key, '\0'}, out);
}

static void write_text(const char *text, sg_buffer *out)
{
    size_t length = strlen(text), cut = SHOWN_BYTES;
    if (length <= LONGEST_TEXT) {
        sg_escape_controls(text, out);
        return;
    }
    char start[SHOWN_BYTES + 1];
    while (cut > 0 && (text[cut] & 0xc0) == 0x80) /* inside a character */
        cut--;
    snprintf(start, sizeof start, "%.*s", (int)cut, text);
    sg_escape_controls(start, out);
    sg_buffer_print(out, ABRIDGED, length, "bytes");
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the result is nested */
void sg_write_value(json_t *value, sg_buffer *out)
{
    size_t i;
    const char *key;
    json_t *item;
    if (json_is_string(value)) {
        write_text(json_string_value(value), out);
    } else if (json_is_integer(value)) {
        sg_buffer_print(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        sg_buffer_print(out, "%g", json_real_value(value));
    } else if (json_is_array(value) && json_array_size(value) > 0) {
        json_array_foreach (value, i, item) {
            if (i == SHOWN_ITEMS && json_array_size(value) > LONGEST_LIST) {
                sg_buffer_print(out, ", " ABRIDGED, json_array_size(value), "items");
                break;
            }
            sg_buffer_print(out, "%s%s", i > 0 ? ", " : "", json_is_array(item) ? "(" : "");
            sg_write_value(item, out);
            sg_buffer_print(out, "%s", json_is_array(item) ? ")" : "");
        }
    } else if (json_is_object(value)) {
        const char *separator = "";
        json_object_foreach (value, key, item) {
            sg_buffer_print(out, "%s", separator);
            write_key(key, out);
            sg_buffer_print(out, " ");
            sg_write_value(item, out);
            separator = ", ";
        }
    } else {
        sg_buffer_print(out, "%s",
                        json_is_true(value)    ? "yes"
                        : json_is_false(value) ? "no"
                                               : "none");
    }
}

/* Prints, or only measures, one row; `row` is NULL for the heading. */
static void table_row(json_t *heading, json_t *row, int *widths, bool print, int indent)
{
    sg_buffer cell = {0};
    const char *key;
    json_t *sample;
    int column = 0, gap = indent;
    json_object_foreach (heading, key, sample) {
        if (column == MOST_TABLE_COLUMNS || json_is_object(json_array_get(sample, 0)))
            continue;
        cell.size = 0;
        if (row)
            sg_write_value(json_object_get(row, key), &cell);
        else
            write_key(key, &cell);
        widths[column] = (int)sg_max((uint64_t)widths[column], cell.size);
        int padding = widths[column++] - (int)cell.size;
        if (print)
            printf("%*s%s", gap + (json_is_number(sample) ? padding : 0), "",
                   sg_buffer_text(&cell));
        gap = INDENT + (json_is_number(sample) ? 0 : padding);
    }
    if (print)
        putchar('\n');
    sg_buffer_release(&cell);
}

static void show_table(json_t *rows, int indent)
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

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the result is nested */
static void show_fields(json_t *object, int indent)
{
    sg_buffer text = {0};
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        /* These two are then unknown, which "none" would misstate. */
        if (json_is_null(value) && (strcmp(key, "game") == 0 || strcmp(key, "checked") == 0))
            continue;
        bool timing = strcmp(key, "seconds") == 0;
        text.size = 0;
        write_key(timing ? "time" : key, &text);
        int column = printf("%*s%s", indent, "", sg_buffer_text(&text));
        if (json_is_object(value)) {
            putchar('\n');
            show_fields(value, indent + INDENT);
        } else if (json_is_object(json_array_get(value, 0))) {
            putchar('\n');
            show_table(value, indent + INDENT);
        } else {
            text.size = 0;
            if (timing)
                sg_escape_controls(sg_duration_text(json_number_value(value)).text, &text);
            else
                sg_write_value(value, &text);
            sg_show_wrapped(sg_buffer_text(&text), column + printf(" "), VALUE_COLUMN);
        }
    }
    sg_buffer_release(&text);
}

void sg_show_fields(json_t *object)
{
    show_fields(object, 0);
}

void sg_show_result(const sg_call *call)
{
    if (sg_call_flag(call, "json")) {
        json_dumpf(call->result, stdout, JSON_REAL_PRECISION(12));
        putchar('\n');
    } else if (call->command->show && call->exit_code != SG_EXIT_STOPPED &&
               !sg_call_flag(call, "dry-run") && !sg_call_flag(call, "validate")) {
        call->command->show(call);
    } else {
        sg_show_fields(call->result);
    }
}
