#include "render/canvas.h"

#include "base/error.h"
#include "base/number.h"
#include "doc/colour.h"

#include <cairo-pdf.h>

constexpr double HATCH_PITCH = 2.8; /* in points */

cairo_status_t canvas_write(void *output, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(output, data, length);
    return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *canvas_pdf_surface(GByteArray *output, double width, double height, const char *title)
{
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(canvas_write, output, width, height);
    /* pdflatex warns about figures of a later version. */
    cairo_pdf_surface_restrict_to_version(surface, CAIRO_PDF_VERSION_1_5);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, PACKAGE);
    if (title && *title) {
        g_autofree char *valid = g_utf8_make_valid(title, -1);
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, valid);
    }
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    g_autoptr(GDateTime) time =
        epoch ? g_date_time_new_from_unix_utc(g_ascii_strtoll(epoch, nullptr, 10)) : nullptr;
    g_autofree char *date = time ? g_date_time_format(time, "%Y-%m-%dT%H:%M:%SZ") : nullptr;
    /* Cairo drops a date that it cannot read, and then adds none of its own. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, date ? date : "");
    return surface;
}

Canvas *canvas_new(cairo_surface_t *surface)
{
    Canvas *canvas = g_new0(Canvas, 1);
    canvas->cairo = cairo_create(surface);
    canvas->waiting = g_array_new(false, false, sizeof(cairo_glyph_t));
    canvas->shaped = g_array_new(false, false, sizeof(Glyph));
    cairo_surface_destroy(surface);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(canvas->cairo, options);
    cairo_font_options_destroy(options);
    return canvas;
}

bool canvas_finish(Canvas *canvas, GError **error)
{
    canvas_flush(canvas);
    cairo_status_t status = cairo_status(canvas->cairo);
    cairo_surface_t *surface = cairo_get_target(canvas->cairo);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_destroy(canvas->cairo);
    g_array_unref(canvas->waiting);
    g_array_unref(canvas->shaped);
    g_free(canvas);
    return status == CAIRO_STATUS_SUCCESS ||
           fail(error, "Cairo could not draw: %s; check the template's fonts and logo",
                cairo_status_to_string(status));
}

static void set_colour(cairo_t *cairo, guint32 colour)
{
    cairo_set_source_rgb(cairo, colour_channel(colour, 0), colour_channel(colour, 1),
                         colour_channel(colour, 2));
}

/* With a `letter`, one glyph waits, and that is what copying it must give. */
static void show_waiting(Canvas *canvas, gunichar letter)
{
    const cairo_glyph_t *glyphs = (const cairo_glyph_t *)(void *)canvas->waiting->data;
    set_colour(canvas->cairo, canvas->colour);
    cairo_set_font_face(canvas->cairo, canvas->font);
    cairo_set_font_size(canvas->cairo, canvas->size);
    if (letter) {
        char text[8];
        cairo_text_cluster_t cluster = {g_unichar_to_utf8(letter, text), 1};
        cairo_show_text_glyphs(canvas->cairo, text, cluster.num_bytes, glyphs, 1, &cluster, 1, 0);
    } else {
        cairo_show_glyphs(canvas->cairo, glyphs, (int)canvas->waiting->len);
    }
    g_array_set_size(canvas->waiting, 0);
}

void canvas_flush(Canvas *canvas)
{
    if (canvas->waiting->len > 0)
        show_waiting(canvas, 0);
}

double canvas_text(Canvas *canvas, TextStyle style, guint32 colour, const char *text, Point at)
{
    g_array_set_size(canvas->shaped, 0);
    double width = style.size * fonts_shape(style.fonts, style.face, text, canvas->shaped);
    for (guint i = 0; i < canvas->shaped->len; i++) {
        const Glyph *glyph = &g_array_index(canvas->shaped, Glyph, i);
        if (glyph->font != canvas->font || style.size != canvas->size || colour != canvas->colour ||
            glyph->letter)
            canvas_flush(canvas);
        canvas->font = glyph->font;
        canvas->size = style.size;
        canvas->colour = colour;
        cairo_glyph_t placed = {glyph->index, at.x + glyph->x * style.size, at.y + glyph->y * style.size};
        g_array_append_val(canvas->waiting, placed);
        if (glyph->letter)
            show_waiting(canvas, glyph->letter);
    }
    return width;
}

void canvas_boxes(Canvas *canvas, guint32 colour, const Box *boxes, guint count)
{
    canvas_flush(canvas);
    set_colour(canvas->cairo, colour);
    for (guint i = 0; i < count; i++)
        cairo_rectangle(canvas->cairo, boxes[i].x, boxes[i].y, boxes[i].width, boxes[i].height);
    cairo_fill(canvas->cairo);
}

void canvas_box(Canvas *canvas, guint32 colour, Box box)
{
    canvas_boxes(canvas, colour, &box, 1);
}

static void trace_symbol(const Mark *mark, cairo_t *cairo)
{
    /* Regular polygons and a star, of about equal area. The first is a circle. */
    static const struct {
        int corners;
        double turn, outer, inner;
    } symbols[SYMBOL_COUNT] = {{0, 0, 1, 1},     {4, 0.125, 1.25, 1.25}, {3, 0.75, 1.4, 1.4},
                               {4, 0, 1.3, 1.3}, {3, 0.25, 1.4, 1.4},    {10, 0.75, 1.5, 0.7}};
    double radius = mark->box.width / 2, x = mark->box.x + radius, y = mark->box.y + radius;
    int corners = symbols[mark->symbol].corners;
    cairo_new_sub_path(cairo);
    if (corners == 0)
        cairo_arc(cairo, x, y, radius, 0, 2 * G_PI);
    for (int i = 0; i < corners; i++) {
        double angle = 2 * G_PI * (symbols[mark->symbol].turn + (double)i / corners);
        double reach = radius * (i % 2 ? symbols[mark->symbol].inner : symbols[mark->symbol].outer);
        cairo_line_to(cairo, x + reach * cos(angle), y + reach * sin(angle));
    }
    cairo_close_path(cairo);
}

void mark_trace(const Mark *mark, cairo_t *cairo)
{
    if (mark->kind == MARK_SYMBOL)
        trace_symbol(mark, cairo);
    else if (!mark->points)
        cairo_rectangle(cairo, mark->box.x, mark->box.y, mark->box.width, mark->box.height);
    for (guint i = 0; mark->points && i < mark->points->len; i++) {
        Point point = g_array_index(mark->points, Point, i);
        if (is_absent(point.x))
            cairo_new_sub_path(cairo);
        else
            cairo_line_to(cairo, point.x, point.y);
    }
    if (mark->kind == MARK_AREA)
        cairo_close_path(cairo);
}

/* Lines through a clip, where a pattern would turn to pixels in some viewers and printers. */
static void paint_hatch(cairo_t *cairo, const Mark *mark)
{
    Box box = mark->box;
    double bottom = box.y + box.height, pitch = HATCH_PITCH;
    cairo_save(cairo);
    mark_trace(mark, cairo);
    cairo_clip(cairo);
    for (int i = 0; i * pitch < box.width + box.height + pitch; i++) {
        double x = box.x - box.height + i * pitch, y = box.y + (i + 0.5) * pitch;
        const Point ends[][2] = {
            {{x, bottom}, {x + box.height, box.y}},
            {{x, box.y}, {x + box.height, bottom}},
            {{x, box.y}, {x, bottom}},
            {{box.x + pitch * (i % 2 + 0.5) / 2, y - pitch / 4}, {box.x + box.width, y - pitch / 4}}};
        for (guint bit = 0; bit < G_N_ELEMENTS(ends); bit++) {
            if (mark->hatch & (1U << bit) && ends[bit][0].y <= bottom) {
                cairo_move_to(cairo, ends[bit][0].x, ends[bit][0].y);
                cairo_line_to(cairo, ends[bit][1].x, ends[bit][1].y);
            }
        }
    }
    set_colour(cairo, colour_legible_on(mark->colour.light, COLOUR_BLACK, COLOUR_WHITE));
    cairo_set_line_width(cairo, mark->hatch == HATCH_DOTS ? 0.9 : 0.4);
    if (mark->hatch == HATCH_DOTS) {
        cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
        cairo_set_dash(cairo, (const double[]){0.01, pitch}, 2, 0);
    }
    cairo_stroke(cairo);
    cairo_restore(cairo);
}

static void paint_shape(cairo_t *cairo, const Mark *mark)
{
    bool is_line = mark->kind == MARK_GRID || mark->kind == MARK_LINE;
    if (!is_line) {
        set_colour(cairo, mark->colour.light);
        mark_trace(mark, cairo);
        cairo_fill(cairo);
    }
    if (mark->hatch)
        paint_hatch(cairo, mark);
    if (mark->line_width > 0) {
        set_colour(cairo, is_line ? mark->colour.light : COLOUR_BLACK);
        cairo_set_line_width(cairo, mark->line_width);
        cairo_set_dash(cairo, &mark->dash, mark->dash > 0, 0);
        mark_trace(mark, cairo);
        cairo_stroke(cairo);
        cairo_set_dash(cairo, nullptr, 0, 0);
    }
}

static void paint_text(Canvas *canvas, const Mark *mark)
{
    Point at = mark_anchor(mark, ALIGN_START);
    if (!mark->is_turned) {
        canvas_text(canvas, mark->style, mark->colour.light, mark->text, at);
        return;
    }
    canvas_flush(canvas);
    cairo_save(canvas->cairo);
    cairo_transform(canvas->cairo, &(cairo_matrix_t){0, -1, 1, 0, at.x, at.y});
    canvas_text(canvas, mark->style, mark->colour.light, mark->text, (Point){0, 0});
    canvas_flush(canvas);
    cairo_restore(canvas->cairo);
}

void canvas_drawing(Canvas *canvas, const Drawing *drawing, Point at)
{
    canvas_flush(canvas);
    cairo_save(canvas->cairo);
    cairo_translate(canvas->cairo, at.x, at.y);
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *mark = drawing->marks->pdata[i];
        if (mark->kind == MARK_TEXT)
            paint_text(canvas, mark);
        else if (mark->kind != MARK_TARGET)
            paint_shape(canvas->cairo, mark);
    }
    canvas_flush(canvas);
    cairo_restore(canvas->cairo);
}
