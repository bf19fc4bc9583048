#include "render/figure.h"

#include "base/error.h"
#include "doc/colour.h"
#include "doc/plot/plot.h"
#include "render/canvas.h"

#include <cairo-svg.h>
#include <math.h>
#include <string.h>
#include <zlib.h>

/* In points. A paper's page has about nine inches for a figure. */
constexpr int SIZE_LIMIT = 48 * 72;
constexpr int PAGE_HEIGHT = 9 * 72;
constexpr double PNG_PIXELS_PER_POINT = 300.0 / 72;

static Drawing *lay_out(const Chart *chart, Theme *theme, FigureOptions options, GError **error)
{
    if (options.width > SIZE_LIMIT || options.height > SIZE_LIMIT) {
        fail(error, "a figure can be at most %din wide and high", SIZE_LIMIT / 72);
        return nullptr;
    }
    PlotOptions plot = {
        .width = options.width,
        .height = options.height,
        .font_size = options.font_size > 0    ? options.font_size
                     : options.width < 5 * 72 ? 7.5
                                              : 8,
        .for_print = options.for_print,
        .is_strict = true,
    };
    g_autoptr(Drawing) drawing = plot_chart(chart, theme, plot, error);
    if (!drawing || options.height > 0 || drawing->height <= PAGE_HEIGHT)
        return g_steal_pointer(&drawing);
    plot.height = PAGE_HEIGHT;
    Drawing *squeezed = plot_chart(chart, theme, plot, error);
    if (!squeezed)
        g_prefix_error(error, "a page has room for %dpt, but ", PAGE_HEIGHT);
    return squeezed;
}

static cairo_surface_t *surface_new(FigureFormat format, const Drawing *drawing, GByteArray *output)
{
    if (format == FIGURE_PDF)
        return canvas_pdf_surface(output, drawing->width, drawing->height, nullptr);
    if (format == FIGURE_SVG) {
        cairo_surface_t *surface =
            cairo_svg_surface_create_for_stream(canvas_write, output, drawing->width, drawing->height);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
        return surface;
    }
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)lround(drawing->width * PNG_PIXELS_PER_POINT),
                                   (int)lround(drawing->height * PNG_PIXELS_PER_POINT));
    cairo_surface_set_device_scale(surface, PNG_PIXELS_PER_POINT, PNG_PIXELS_PER_POINT);
    return surface;
}

/* Cairo records no resolution, without which a word processor or LaTeX would guess the picture's size. */
static void add_resolution(GByteArray *png)
{
    constexpr int HEADER_SIZE = 33;
    constexpr int CHUNK_SIZE = 21;
    guint8 chunk[CHUNK_SIZE] = {0, 0, 0, 9, 'p', 'H', 'Y', 's', [16] = 1};
    guint32 per_metre = GUINT32_TO_BE((guint32)lround(PNG_PIXELS_PER_POINT * 72 / 0.0254));
    memcpy(chunk + 8, &per_metre, 4);
    memcpy(chunk + 12, &per_metre, 4);
    guint32 checksum = GUINT32_TO_BE((guint32)crc32(0, chunk + 4, 13));
    memcpy(chunk + 17, &checksum, 4);
    g_byte_array_prepend(png, chunk, CHUNK_SIZE);
    memmove(png->data, png->data + CHUNK_SIZE, HEADER_SIZE);
    memcpy(png->data + HEADER_SIZE, chunk, CHUNK_SIZE);
}

GBytes *render_figure(const Chart *chart, Theme *theme, FigureOptions options, GError **error)
{
    g_autoptr(Drawing) drawing = lay_out(chart, theme, options, error);
    if (!drawing)
        return nullptr;
    g_autoptr(GByteArray) output = g_byte_array_new();
    Canvas *canvas = canvas_new(surface_new(options.format, drawing, output));
    guint32 paper = options.for_print ? COLOUR_WHITE : theme_colour(theme, (Paint){INK_PAPER, 0}, false);
    canvas_box(canvas, paper, (Box){0, 0, drawing->width + 1, drawing->height + 1});
    canvas_drawing(canvas, drawing, (Point){0, 0});
    if (options.format == FIGURE_PNG &&
        cairo_surface_write_to_png_stream(cairo_get_target(canvas->cairo), canvas_write, output) ==
            CAIRO_STATUS_SUCCESS)
        add_resolution(output);
    return canvas_finish(canvas, error) ? g_byte_array_free_to_bytes(g_steal_pointer(&output)) : nullptr;
}
