/* The legend has a band of its own above the data, so it can never cover any. */
#include "doc/plot/parts.h"

#define GAP 1.3 /* between entries, in ems */

GArray *legend_of_series(const Plot *plot)
{
    const Chart *chart = plot->chart;
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(LegendEntry));
    for (guint i = 0; i < chart->series_count; i++) {
        guint row = 0;
        while (row < chart->row_count && is_absent(plot_value(plot, row, i)))
            row++;
        const ChartSeries *series = &chart->series[i];
        LegendEntry entry = {series->label, series->hover, series->is_code, .fill = plot_series_fill(plot, i)};
        if (row < chart->row_count && series->label)
            g_array_append_val(entries, entry);
    }
    return entries;
}

void plot_symbol(Plot *plot, const LegendEntry *entry, Point at)
{
    double size = 0.55 * plot->em;
    Box box = {at.x - size / 2, at.y - size / 2, size, size};
    if (entry->symbol >= 0)
        drawing_add(plot->drawing, MARK_SYMBOL, entry->fill.colour, box)->symbol = (guint)entry->symbol;
}

/* Hatching and dashes need a longer sample than a colour does. */
static double key_width(const Plot *plot, const LegendEntry *entry)
{
    return plot->em * (entry->is_line ? 1.9 : plot->options.for_print ? 1.5 : 0.8);
}

static double entry_width(const Plot *plot, const LegendEntry *entry)
{
    return key_width(plot, entry) + 0.4 * plot->em + text_width(plot_style(plot, entry->is_code, FALSE), entry->label);
}

static void draw_entry(Plot *plot, const LegendEntry *entry, Point at)
{
    double key = key_width(plot, entry), em = plot->em;
    if (entry->is_line) {
        Mark *line = plot_stroke(plot, MARK_LINE, INK_TEXT);
        line->colour = entry->fill.colour;
        line->line_width = em / 8;
        line->dash = entry->dash;
        mark_add_segment(line, at, (Point){at.x + key, at.y});
        plot_symbol(plot, entry, (Point){at.x + key / 2, at.y});
    } else {
        double inset = plot->options.for_print ? em / 20 : 0;
        plot_shape(plot, MARK_BOX, entry->fill, (Box){at.x + inset, at.y - 0.4 * em, key - inset, 0.8 * em});
    }
    at.x += key + 0.4 * em;
    TextStyle style = plot_style(plot, entry->is_code, FALSE);
    g_autofree char *label = text_shorten(style, entry->label, plot->options.width - at.x);
    plot_text(plot, INK_TEXT, style, label, at, ALIGN_START)->hover =
        entry->hover || g_str_equal(label, entry->label) ? entry->hover : entry->label;
}

/* Fills `widths` for entries that run down columns of `depth`, and returns the whole width. */
static double measure_columns(const Plot *plot, const GArray *entries, guint depth, double *widths)
{
    double total = -GAP * plot->em;
    for (guint first = 0; first < entries->len; first += depth) {
        double widest = 0;
        for (guint i = first; i < MIN(first + depth, entries->len); i++)
            widest = fmax(widest, entry_width(plot, &g_array_index(entries, LegendEntry, i)));
        total += widths[first / depth] = widest + GAP * plot->em;
    }
    return total;
}

void plot_legend(Plot *plot, const GArray *entries, double x)
{
    if (entries->len < 2)
        return;
    g_autofree double *widths = g_new0(double, entries->len);
    guint depth = 1;
    double total;
    while ((total = measure_columns(plot, entries, depth, widths)) > plot->options.width && depth < entries->len)
        depth++;
    x = x + total <= plot->options.width ? x : 0;
    double pitch = 1.1 * plot->line;
    for (guint i = 0; i < entries->len; i++) {
        if (i > 0 && i % depth == 0)
            x += widths[i / depth - 1];
        draw_entry(plot, &g_array_index(entries, LegendEntry, i), (Point){x, plot->y + (i % depth + 0.5) * pitch});
    }
    plot->y += depth * pitch + 0.5 * plot->em;
}
