/* A chart's values and texts as marks. */
#include "doc/colour.h"
#include "doc/plot/parts.h"

constexpr int CAPTION_LINE_LIMIT = 3;
constexpr int HOVER_DIGITS = 4;
constexpr int HOVER_LINE_LIMIT = 16;

double plot_value(const Plot *plot, guint row, guint series)
{
    double value = plot->chart->values[(size_t)row * plot->chart->series_count + series];
    return isfinite(value) ? value : ABSENT;
}

double plot_margin(const Plot *plot, guint row, guint series)
{
    double margin = plot->chart->margins[(size_t)row * plot->chart->series_count + series];
    return isfinite(margin) ? fabs(margin) : 0;
}

TextStyle plot_style(const Plot *plot, bool is_code, bool is_strong)
{
    return text_style(plot->theme, is_code, is_strong, plot->em);
}

Mark *plot_text(Plot *plot, Ink ink, TextStyle style, const char *text, Point at, Align align)
{
    return drawing_add_text(plot->drawing, plot_ink(plot, ink), style, text, at, align);
}

Mark *plot_note(Plot *plot, const char *text, Point at, Align align)
{
    return plot_text(plot, INK_MUTED, plot_style(plot, false, false), text, at, align);
}

double plot_note_width(const Plot *plot, const char *text)
{
    return text_width(plot_style(plot, false, false), text);
}

Mark *plot_wrapped(Plot *plot, Ink ink, TextStyle style, const GPtrArray *lines, Point at, Align align,
                   const char *hover, const char *link)
{
    Mark *mark = nullptr;
    for (guint i = 0; i < lines->len; i++) {
        double y = at.y + (i - (lines->len - 1) / 2.0) * plot->line;
        mark = plot_text(plot, ink, style, lines->pdata[i], (Point){at.x, y}, align);
        mark->hover = hover;
        mark->link = link;
    }
    return mark;
}

void plot_caption(Plot *plot, const char *text, double x)
{
    if (!text || !*text)
        return;
    double width = plot->options.width;
    g_autoptr(GPtrArray) lines = text_wrap(plot_style(plot, false, false), text, width, CAPTION_LINE_LIMIT);
    for (guint i = 0; i < lines->len; i++) {
        double half = plot_note_width(plot, lines->pdata[i]) / 2, y = plot->y + plot->line / 2;
        if (x <= half)
            plot_note(plot, lines->pdata[i], (Point){0, y}, ALIGN_START);
        else
            plot_note(plot, lines->pdata[i], (Point){MIN(x, width - half), y}, ALIGN_MIDDLE);
        plot->y += plot->line;
    }
}

Mark *plot_stroke(Plot *plot, MarkKind kind, Ink ink)
{
    Mark *mark = drawing_add(plot->drawing, kind, plot_ink(plot, ink), (Box){});
    mark->line_width = plot->em / 13;
    return mark;
}

Mark *plot_shape(Plot *plot, MarkKind kind, Fill fill, Box box)
{
    Mark *mark = drawing_add(plot->drawing, kind, fill.colour, box);
    mark->hatch = fill.hatch;
    mark->line_width = plot->options.for_print ? plot->em / 20 : 0;
    return mark;
}

void plot_text_inside(Plot *plot, const Mark *shape, TextStyle style, const char *text, Align align)
{
    Box box = shape->box;
    double padding = 0.25 * plot->em;
    if (text_width(style, text) + 2 * padding > box.width || TEXT_HEIGHT * style.size > box.height)
        return;
    Colour ink = plot_ink(plot, INK_TEXT), paper = plot_ink(plot, INK_PAPER);
    Colour colour = {colour_legible_on(shape->colour.light, ink.light, paper.light),
                     colour_legible_on(shape->colour.dark, ink.dark, paper.dark)};
    Point at = {box.x + padding + (box.width - 2 * padding) * align / 2, box.y + box.height / 2};
    Mark *mark = drawing_add_text(plot->drawing, colour, style, text, at, align);
    mark->is_on_fill = true;
    if (shape->hatch) {
        Box plate = {mark->box.x - padding / 2, at.y - style.size / 2, mark->box.width + padding, style.size};
        drawing_add(plot->drawing, MARK_PLATE, shape->colour, plate);
    }
}

void plot_whisker(Plot *plot, Colour colour, Point from, Point to, double cap)
{
    Mark *mark = plot_stroke(plot, MARK_LINE, INK_TEXT);
    mark->colour = colour;
    Point half = from.y == to.y ? (Point){0, cap / 2} : (Point){cap / 2, 0};
    mark_add_segment(mark, from, to);
    mark_add_segment(mark, (Point){from.x - half.x, from.y - half.y},
                     (Point){from.x + half.x, from.y + half.y});
    mark_add_segment(mark, (Point){to.x - half.x, to.y - half.y}, (Point){to.x + half.x, to.y + half.y});
}

const char *plot_hover(Plot *plot, const char *format, ...)
{
    if (!plot->options.for_screen)
        return nullptr;
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return g_string_chunk_insert(plot->drawing->strings, text);
}

const char *plot_value_hover(Plot *plot, guint row, guint series)
{
    if (!plot->options.for_screen)
        return nullptr;
    const Chart *chart = plot->chart;
    const char *name = chart->series_count > 1 ? chart->series[series].label : chart->rows[row].label;
    double value = plot_value(plot, row, series), margin = plot_margin(plot, row, series);
    bool has_margin = margin > 0 && chart->kind != CHART_STACKED;
    return plot_hover(plot, "%s: %s%s%s%s", name ? name : "",
                      plot_number(plot, value, value, HOVER_DIGITS, chart->kind == CHART_DIVERGING),
                      has_margin ? " ± " : "",
                      has_margin ? plot_number(plot, margin, value, HOVER_DIGITS, false) : "",
                      plot_unit(plot));
}

void plot_row_target(Plot *plot, guint row, Box box)
{
    if (!plot->options.for_screen)
        return;
    const ChartRow *data = &plot->chart->rows[row];
    g_autoptr(GString) text = g_string_new(data->hover ? data->hover : data->label);
    if (data->note)
        g_string_append_printf(text, "\n%s", data->note);
    for (guint series = 0; series < MIN(plot->chart->series_count, HOVER_LINE_LIMIT); series++) {
        if (!is_absent(plot_value(plot, row, series)))
            g_string_append_printf(text, "\n%s", plot_value_hover(plot, row, series));
    }
    Mark *target = drawing_add(plot->drawing, MARK_TARGET, (Colour){}, box);
    target->hover = plot_hover(plot, "%s", text->str);
    target->link = data->link;
}
