/* A chart as SVG inside a page. Cairo's own SVG has outlines for text, ids that clash between charts and one
 * set of colours, so Cairo makes the paths and they are written out here. */
#include "base/number.h"
#include "doc/plot/plot.h"
#include "render/canvas.h"
#include "render/escape.h"
#include "render/figure.h"

constexpr int FONT_SIZE = 13;
constexpr int PHONE_FONT_SIZE = 12;
constexpr int PHONE_WIDTH = 480;

static double rounded(double length)
{
    return round(length * 10) / 10;
}

static void append_length(GString *html, const char *before, double length)
{
    g_string_append(html, before);
    number_append_fixed(html, length, rounded(length) == round(length) ? 0 : 1);
}

static void append_attribute(GString *html, const char *name, double length)
{
    g_string_append_printf(html, " %s", name);
    append_length(html, "=\"", length);
    g_string_append_c(html, '"');
}

static void append_point(GString *html, const char *before, const cairo_path_data_t *data)
{
    append_length(html, before, data->point.x);
    append_length(html, " ", data->point.y);
}

static void append_outline(GString *html, const Mark *mark, cairo_t *cairo)
{
    cairo_new_path(cairo);
    mark_trace(mark, cairo);
    cairo_path_t *path = cairo_copy_path(cairo);
    const cairo_path_data_t *pen = nullptr;
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *step = &path->data[i], *to = step + step->header.length - 1;
        cairo_path_data_type_t type = step->header.type;
        if (type == CAIRO_PATH_CLOSE_PATH) {
            g_string_append_c(html, 'z');
            break;
        }
        if (type == CAIRO_PATH_CURVE_TO) {
            append_point(html, "C", step + 1);
            append_point(html, " ", step + 2);
            append_point(html, " ", to);
        } else if (type == CAIRO_PATH_MOVE_TO || !pen) {
            append_point(html, "M", to);
        } else if (to->point.y == pen->point.y) {
            append_length(html, "H", to->point.x);
        } else if (to->point.x == pen->point.x) {
            append_length(html, "V", to->point.y);
        } else {
            append_point(html, "L", to);
        }
        pen = to;
    }
    cairo_path_destroy(path);
}

/* What a group of marks has in common. theme_append_css puts --dark in place of the light colour. */
static void append_look(GString *html, const Mark *mark, double font_size)
{
    if (mark->kind == MARK_TARGET) {
        g_string_append(html, " fill=\"none\" pointer-events=\"all\"");
        return;
    }
    bool is_line = mark->kind == MARK_GRID || mark->kind == MARK_LINE;
    g_string_append_printf(html, " %s=\"#%06x\" style=\"--dark:#%06x\"",
                           is_line ? "fill-opacity=\"0\" stroke" : "fill", mark->colour.light,
                           mark->colour.dark);
    if (is_line)
        append_attribute(html, "stroke-width", mark->line_width);
    if (mark->dash > 0)
        append_attribute(html, "stroke-dasharray", mark->dash);
    if (is_line || mark->is_on_fill)
        g_string_append(html, " pointer-events=\"none\"");
    if (mark->kind != MARK_TEXT)
        return;
    static const char *const faces[FACE_COUNT] = {"", " font-weight=\"600\"", " font-family=\"monospace\""};
    static const char *const aligns[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    g_string_append(g_string_append(html, faces[mark->style.face]), aligns[mark->align]);
    if (mark->style.size != font_size)
        append_attribute(html, "font-size", floor(mark->style.size * 10) / 10);
}

static void append_mark(GString *html, const Mark *mark, cairo_t *cairo)
{
    if (mark->link) {
        escape_markup(g_string_append(html, "<a href=\""), mark->link);
        /* Hundreds of unseen targets would be a trap for the keyboard. */
        g_string_append(html, mark->kind == MARK_TARGET ? "\" tabindex=\"-1\" aria-hidden=\"true\">" : "\">");
    }
    if (mark->kind == MARK_TEXT) {
        Point at = mark_anchor(mark, mark->align);
        g_string_append(html, mark->is_turned ? "<text transform=\"rotate(-90)\"" : "<text");
        append_attribute(html, "x", mark->is_turned ? -at.y : at.x);
        append_attribute(html, "y", mark->is_turned ? at.x : at.y);
        escape_markup(g_string_append_c(html, '>'), mark->text);
    } else {
        append_outline(g_string_append(html, "<path d=\""), mark, cairo);
        g_string_append(html, mark->hover ? "\">" : "\"/>");
    }
    if (mark->hover && g_strcmp0(mark->hover, mark->text) != 0) {
        escape_markup(g_string_append(html, "<title>"), mark->hover);
        g_string_append(html, "</title>");
    }
    g_string_append(html, mark->kind == MARK_TEXT ? "</text>" : mark->hover ? "</path>" : "");
    g_string_append(html, mark->link ? "</a>" : "");
}

/* Marks of one kind that look alike share a group. Returns the first mark of the next kind. */
static guint append_kind(GString *html, const Drawing *drawing, guint first, double font_size, cairo_t *cairo)
{
    g_autoptr(GHashTable) by_look = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GString) look = g_string_new(nullptr);
    const Mark *const *marks = (const Mark *const *)drawing->marks->pdata;
    guint i = first;
    for (; i < drawing->marks->len && marks[i]->kind == marks[first]->kind; i++) {
        if (marks[i]->points && marks[i]->points->len == 0)
            continue;
        append_look(g_string_truncate(look, 0), marks[i], font_size);
        GString *group = g_hash_table_lookup(by_look, look->str);
        if (!group) {
            g_ptr_array_add(groups, group = g_string_new(nullptr));
            g_hash_table_insert(by_look, g_strdup(look->str), group);
            g_string_printf(group, "<g%s>", look->str);
        }
        append_mark(group, marks[i], cairo);
    }
    for (guint j = 0; j < groups->len; j++) {
        g_autofree char *group = g_string_free(groups->pdata[j], false);
        g_string_append(g_string_append(html, group), "</g>\n");
    }
    return i;
}

static bool has_links(const Drawing *drawing)
{
    for (guint i = 0; i < drawing->marks->len; i++) {
        if (((const Mark *)drawing->marks->pdata[i])->link)
            return true;
    }
    return false;
}

void render_inline_chart(GString *html, const Chart *chart, Theme *theme, double width)
{
    PlotOptions options = {width, width < PHONE_WIDTH ? PHONE_FONT_SIZE : FONT_SIZE, .for_screen = true};
    g_autoptr(Drawing) drawing = plot_chart(chart, theme, options, nullptr);
    append_length(html, "<svg class=\"plot\" viewBox=\"0 0 ", width);
    append_length(html, " ", ceil(drawing->height));
    g_string_append_c(html, '"');
    append_attribute(html, "width", width);
    append_attribute(html, "height", ceil(drawing->height));
    append_attribute(html, "font-size", options.font_size);
    /* An image may hold no links. */
    g_string_append_printf(html, " stroke-linejoin=\"round\" role=\"%s\" aria-label=\"",
                           has_links(drawing) ? "group" : "img");
    escape_markup(html, chart->description ? chart->description : "Chart");
    g_string_append(html, "\">\n");

    cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_COLOR, nullptr);
    cairo_t *cairo = cairo_create(surface);
    for (guint i = 0; i < drawing->marks->len;)
        i = append_kind(html, drawing, i, options.font_size, cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    g_string_append(html, "</svg>");
}
