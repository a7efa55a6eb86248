#include "analysis/export/sheet.h"

#include "analysis/export/escape.h"
#include "engine/table/layout.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum { ROWS_ON_A_PAGE = 40, FLUSH_BYTES = 1 << 16 };

static const struct {
    const char *name;
    const char *before, *between, *after; /* the cells of a row */
    const char *absent, *bold[2];
    void (*escape)(const char *, sg_buffer *);
} styles[] = {
    [SG_CSV] = {"csv", "", ",", "\n", "", {"", ""}, sg_escape_csv},
    [SG_BFILE] = {"bfile", "", " ", "\n", "", {"", ""}, sg_escape_controls},
    [SG_LATEX] = {"latex", "", " & ", " \\\\\n", "--", {"\\textbf{", "}"}, sg_escape_latex},
    [SG_MARKDOWN] = {"markdown", "| ", " | ", " |\n", "–", {"**", "**"}, sg_escape_markdown},
};

sg_status sg_sheet_parse_format(const char *name, sg_sheet_format *format, sg_error *error)
{
    for (*format = SG_CSV; *format < SG_COUNT_OF(styles); ++*format)
        if (strcmp(name, styles[*format].name) == 0)
            return SG_OK;
    return sg_fail(error, SG_BAD_INPUT, "--format takes csv, bfile, latex or markdown, not '%.60s'",
                   name);
}

static sg_buffer *line_of(sg_sheet *sheet)
{
    return sheet->lines == 0 ? &sheet->heading : &sheet->body;
}

static void put(sg_sheet *sheet, const char *text)
{
    if (*text)
        sg_buffer_append(line_of(sheet), text, strlen(text));
}

static void begin_cell(sg_sheet *sheet)
{
    put(sheet, sheet->cells++ == 0 ? styles[sheet->format].before : styles[sheet->format].between);
    if (sheet->bold)
        put(sheet, styles[sheet->format].bold[0]);
}

static void end_cell(sg_sheet *sheet)
{
    if (sheet->bold)
        put(sheet, styles[sheet->format].bold[1]);
}

static void plain_cell(sg_sheet *sheet, const char *text)
{
    begin_cell(sheet);
    put(sheet, text);
    end_cell(sheet);
}

static void number_cell(sg_sheet *sheet, uint64_t magnitude, bool negative)
{
    char digits[24], *first = digits + sizeof digits - 1;
    *first = '\0';
    do
        *--first = (char)('0' + magnitude % 10);
    while ((magnitude /= 10) > 0);
    begin_cell(sheet);
    if (negative)
        put(sheet, sheet->format == SG_LATEX ? "$-$" : "-");
    put(sheet, first);
    end_cell(sheet);
}

void sg_sheet_integer(sg_sheet *sheet, int64_t integer)
{
    number_cell(sheet, sg_magnitude(integer), integer < 0);
}

void sg_sheet_value(sg_sheet *sheet, uint64_t value, const char *const *codes)
{
    if (value == SG_ABSENT)
        plain_cell(sheet, styles[sheet->format].absent);
    else if (sheet->format != SG_BFILE && codes && value < 4 && codes[value])
        sg_sheet_text(sheet, codes[value]);
    else
        number_cell(sheet, value, false);
}

void sg_sheet_truth(sg_sheet *sheet, bool truth)
{
    if (sheet->format == SG_BFILE)
        sg_sheet_integer(sheet, truth);
    else
        plain_cell(sheet, truth ? "true" : "false");
}

void sg_sheet_text(sg_sheet *sheet, const char *text)
{
    begin_cell(sheet);
    styles[sheet->format].escape(text, line_of(sheet));
    end_cell(sheet);
}

void sg_sheet_skip(sg_sheet *sheet)
{
    plain_cell(sheet, "");
}

void sg_sheet_heading(sg_sheet *sheet, bool of_numbers, const char *format, ...)
{
    char name[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    for (char *at = name; sg_sheet_is_page(sheet) && (at = strchr(at, '_'));)
        *at = ' ';
    sg_sheet_column(sheet, of_numbers, name);
}

void sg_sheet_column(sg_sheet *sheet, bool of_numbers, const char *name)
{
    if (sheet->format == SG_LATEX)
        sg_buffer_print(&sheet->alignment, of_numbers ? "r" : "l");
    else
        sg_buffer_print(&sheet->alignment, of_numbers ? "| --: " : "| :-- ");
    sg_sheet_text(sheet, name);
}

static const char *environment(const sg_sheet *sheet)
{
    return sheet->breaks_pages ? "longtable" : "tabular";
}

static void begin_latex(const sg_sheet *sheet, sg_buffer *out)
{
    uint64_t across = sheet->alignment.size;
    sg_buffer_print(out, "%% ");
    sg_escape_controls(sheet->title, out);
    sg_buffer_print(out,
                    "\n%% Needs \\usepackage{booktabs%s}\n\\begin{center}\n"
                    "\\providecommand{\\spraguechar}[2]{\\ifdefined\\Umathchar#2\\else[U+#1]\\fi}\n"
                    "%s\\begin{%s}{%s}\n\\toprule\n",
                    sheet->breaks_pages ? ",longtable" : "",
                    across > 24   ? "\\scriptsize\\setlength{\\tabcolsep}{0.8pt}\n"
                    : across > 14 ? "\\small\\setlength{\\tabcolsep}{2.5pt}\n"
                                  : "",
                    environment(sheet), sg_buffer_text(&sheet->alignment));
    sg_buffer_append(out, sheet->heading.data, sheet->heading.size);
    sg_buffer_print(out, "\\midrule\n%s", sheet->breaks_pages ? "\\endhead\n" : "");
}

static void begin_table(const sg_sheet *sheet, sg_buffer *out)
{
    if (sheet->format == SG_LATEX) {
        begin_latex(sheet, out);
    } else if (sheet->format == SG_BFILE) {
        sg_buffer_print(out, "# ");
        sg_escape_controls(sheet->title, out);
        sg_buffer_print(out, "\n%s", sheet->note.size > 0 ? "# " : "");
        sg_escape_controls(sg_buffer_text(&sheet->note), out);
        sg_buffer_print(out, "%s", sheet->note.size > 0 ? "\n" : "");
    } else {
        sg_buffer_append(out, sheet->heading.data, sheet->heading.size);
        if (sheet->format == SG_MARKDOWN)
            sg_buffer_print(out, "%s|\n", sg_buffer_text(&sheet->alignment));
    }
}

static sg_status drain(const sg_sheet *sheet, sg_buffer *text, sg_error *error)
{
    SG_TRY(sg_buffer_status(text, error));
    if (text->size > 0 && fwrite(text->data, text->size, 1, sheet->stream) != 1)
        return sg_fail(error, SG_SYSTEM, "cannot write the export: %s", strerror(errno));
    text->size = 0;
    return SG_OK;
}

static sg_status flush(sg_sheet *sheet, sg_error *error)
{
    if (!sheet->begun) {
        SG_TRY(sg_buffer_status(&sheet->heading, error));
        SG_TRY(sg_buffer_status(&sheet->alignment, error));
        SG_TRY(sg_buffer_status(&sheet->note, error));
        SG_SCOPED_BUFFER start = {0};
        begin_table(sheet, &start);
        SG_TRY(drain(sheet, &start, error));
        sheet->begun = true;
    }
    return drain(sheet, &sheet->body, error);
}

/* Nothing is written until it is known whether the table fits one page. */
sg_status sg_sheet_end_row(sg_sheet *sheet, sg_error *error)
{
    put(sheet, styles[sheet->format].after);
    sheet->cells = 0;
    sheet->breaks_pages = sheet->lines++ > ROWS_ON_A_PAGE;
    return sheet->breaks_pages && sheet->body.size >= FLUSH_BYTES ? flush(sheet, error) : SG_OK;
}

sg_status sg_sheet_finish(sg_sheet *sheet, sg_error *error)
{
    sg_buffer *out = &sheet->body;
    if (sheet->format == SG_LATEX)
        sg_buffer_print(out, "\\bottomrule\n\\end{%s}\n", environment(sheet));
    if (sg_sheet_is_page(sheet) && sheet->note.size > 0) {
        put(sheet, sheet->format == SG_LATEX ? "\\par\\medskip\\small\n" : "\n");
        styles[sheet->format].escape(sg_buffer_text(&sheet->note), out);
        put(sheet, "\n");
    }
    if (sheet->format == SG_LATEX)
        put(sheet, "\\end{center}\n");
    return flush(sheet, error);
}

void sg_sheet_release(sg_sheet *sheet)
{
    sg_buffer_release(&sheet->note);
    sg_buffer_release(&sheet->cell);
    sg_buffer_release(&sheet->alignment);
    sg_buffer_release(&sheet->heading);
    sg_buffer_release(&sheet->body);
}
