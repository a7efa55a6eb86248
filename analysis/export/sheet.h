/* A sheet writes rows of cells in one format, as they come. The first row is the heading. */
#pragma once

#include "engine/base/buffer.h"

#include <stdio.h>

typedef enum { SG_CSV, SG_BFILE, SG_LATEX, SG_MARKDOWN } sg_sheet_format;

/* More would run off a page. */
enum { SG_MOST_ACROSS = 40 };

typedef struct {
    /* Set these, and zero the rest. */
    sg_sheet_format format;
    FILE *stream;
    const char *title; /* for the formats that have comments */

    bool bold;      /* set it for the cells to stand out */
    sg_buffer note; /* sentences for under the table, or for the head of a b-file */
    sg_buffer cell; /* room in which to put a cell's text together */

    uint64_t lines, cells; /* finished, the heading included; and in the current line */
    sg_buffer alignment, heading, body;
    bool begun, breaks_pages;
} sg_sheet;

sg_status sg_sheet_parse_format(const char *name, sg_sheet_format *format, sg_error *error);

/* Whether the format is for people to read, so that values are laid out across a page. */
static inline bool sg_sheet_is_page(const sg_sheet *sheet)
{
    return sheet->format == SG_LATEX || sheet->format == SG_MARKDOWN;
}

/* Begins a column, of numbers or else of words. */
void sg_sheet_heading(sg_sheet *sheet, bool of_numbers, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The same, with a name of the user's, which is kept as it is. */
void sg_sheet_column(sg_sheet *sheet, bool of_numbers, const char *name);

void sg_sheet_integer(sg_sheet *sheet, int64_t integer);

/* A number, or its name among four `codes` where it has one; or the mark for SG_ABSENT. */
void sg_sheet_value(sg_sheet *sheet, uint64_t value, const char *const *codes);

/* As a word, or in a b-file as 0 or 1. */
void sg_sheet_truth(sg_sheet *sheet, bool truth);

void sg_sheet_text(sg_sheet *sheet, const char *text);

/* A cell that is no part of the table. */
void sg_sheet_skip(sg_sheet *sheet);

sg_status sg_sheet_end_row(sg_sheet *sheet, sg_error *error);

sg_status sg_sheet_finish(sg_sheet *sheet, sg_error *error);

void sg_sheet_release(sg_sheet *sheet);
