#include "analysis/plot/picture.h"

#include "analysis/plot/cairo/page.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SURFACES = 16 };

static cairo_status_t keep(void *buffer, const unsigned char *bytes, unsigned size)
{
    sg_buffer_append(buffer, bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *open_surface(const sg_page *page, sg_picture_format format, sg_buffer *file)
{
    if (format == SG_SVG)
        return cairo_svg_surface_create_for_stream(keep, file, page->width, page->height);
    if (format == SG_PNG)
        return cairo_image_surface_create(CAIRO_FORMAT_RGB24,
                                          (int)page->width * SG_PIXELS_PER_POINT,
                                          (int)page->height * SG_PIXELS_PER_POINT);
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(keep, file, page->width, page->height);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");
    return surface;
}

static cairo_status_t draw(sg_page page, cairo_surface_t *surface, double scale)
{
    cairo_t *pen = page.pen = cairo_create(surface);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(pen, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(pen, SG_FONT, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(pen, SG_FONT_SIZE);
    cairo_set_line_width(pen, 2.0 / SG_PIXELS_PER_POINT);
    cairo_scale(pen, scale, scale);
    cairo_set_source_rgb(pen, 1, 1, 1);
    cairo_paint(pen);
    sg_page_draw_content(&page);
    sg_page_draw_frame(&page);
    cairo_status_t status = cairo_status(pen);
    cairo_destroy(pen);
    return status;
}

/* The length of the text before a surface's number, or 0 if it names none. */
static size_t surface_prefix(const char *text)
{
    static const char *const prefixes[] = {"id=\"surface", "\"#surface",   "id=\"image",
                                           "\"#image",     "id=\"source-", "\"#source-"};
    for (size_t i = 0; i < SG_COUNT_OF(prefixes); i++) {
        size_t length = strlen(prefixes[i]);
        if (strncmp(text, prefixes[i], length) == 0 && isdigit((unsigned char)text[length]))
            return length;
    }
    return 0;
}

/* Cairo numbers surfaces through the life of a process, so a picture would depend on those that a
 * job drew before it. They are numbered afresh, in order of appearance. */
static void copy_renumbered(const char *text, const char *end_of_text, FILE *stream)
{
    unsigned long seen[MOST_SURFACES];
    int count = 0;
    while (text < end_of_text) {
        size_t length = count < MOST_SURFACES ? surface_prefix(text) : 0;
        if (length == 0) {
            fputc(*text++, stream);
            continue;
        }
        char *end;
        int place = 0;
        seen[count] = strtoul(text + length, &end, 10);
        while (seen[place] != seen[count])
            place++;
        count += place == count;
        fprintf(stream, "%.*s%d", (int)length, text, place);
        text = end;
    }
}

static void write_svg(const char *drawing, const char *text, FILE *stream)
{
    const char *closing_tag = strrchr(drawing, '<');
    copy_renumbered(drawing, closing_tag, stream);
    fprintf(stream,
            "<g font-family=\"" SG_FONT ", Verdana, sans-serif\" xml:space=\"preserve\">\n");
    fprintf(stream, "%s</g>\n%s", text, closing_tag);
}

sg_status sg_picture_write(const sg_figure *figure, sg_picture_format format, FILE *stream,
                           sg_error *error)
{
    SG_SCOPED_BUFFER file = {0}, text = {0};
    sg_page page = sg_page_lay_out(figure);
    page.svg_text = format == SG_SVG ? &text : NULL;
    cairo_surface_t *surface = open_surface(&page, format, &file);
    cairo_status_t drawn = draw(page, surface, format == SG_PNG ? SG_PIXELS_PER_POINT : 1);
    if (drawn == CAIRO_STATUS_SUCCESS && format == SG_PNG)
        drawn = cairo_surface_write_to_png_stream(surface, keep, &file);
    cairo_surface_finish(surface);
    if (drawn == CAIRO_STATUS_SUCCESS)
        drawn = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    sg_buffer_append(&file, "", 1);
    sg_status status = sg_buffer_status(text.failed ? &text : &file, error);
    if (drawn != CAIRO_STATUS_SUCCESS)
        status = sg_fail(error, SG_SYSTEM, "cannot draw: %s", cairo_status_to_string(drawn));
    if (status == SG_OK && format == SG_SVG)
        write_svg(file.data, sg_buffer_text(&text), stream);
    else if (status == SG_OK)
        fwrite(file.data, 1, file.size - 1, stream);
    return status;
}
