/* The legend has a band of its own above the data, so it can never cover any. */
#include "doc/plot/parts.h"

constexpr double GAP = 1.3; /* between entries, in ems */

GArray *legend_of_series(const Plot *plot)
{
    const Chart *chart = plot->chart;
    GArray *entries = g_array_new(false, false, sizeof(LegendEntry));
    for (guint i = 0; i < chart->series_count; i++) {
        guint row = 0;
        while (row < chart->row_count && is_absent(plot_value(plot, row, i)))
            row++;
        const ChartSeries *series = &chart->series[i];
        LegendEntry entry = {series->label, series->hover, series->is_code, .fill = plot->fills[i]};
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
    return key_width(plot, entry) + 0.4 * plot->em +
           text_width(plot_style(plot, entry->is_code, false), entry->label);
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
    TextStyle style = plot_style(plot, entry->is_code, false);
    g_autofree char *label = text_shorten(style, entry->label, plot->options.width - at.x);
    plot_text(plot, INK_TEXT, style, label, at, ALIGN_START)->hover =
        entry->hover || g_str_equal(label, entry->label) ? entry->hover : entry->label;
}

/* Where the entries go: an x and a line for each. */
typedef struct {
    Point *places;
    double width;
    guint depth;
} Arrangement;

/* Down columns of at most `depth`. A family of shades starts a column. */
static void arrange_in_columns(const Plot *plot, const GArray *entries, guint depth, Arrangement *result)
{
    Point next = {0, 0};
    result->width = result->depth = 0;
    for (guint i = 0; i < entries->len; i++, next.y++) {
        const LegendEntry *entry = &g_array_index(entries, LegendEntry, i);
        if (i > 0 && (next.y == depth || entry->fill.starts_family))
            next = (Point){result->width + GAP * plot->em, 0};
        result->places[i] = next;
        result->width = fmax(result->width, next.x + entry_width(plot, entry));
        result->depth = MAX(result->depth, (guint)next.y + 1);
    }
}

/* One after another, like words. */
static void arrange_in_lines(const Plot *plot, const GArray *entries, Arrangement *result)
{
    Point next = {0, 0};
    for (guint i = 0; i < entries->len; i++) {
        double width = entry_width(plot, &g_array_index(entries, LegendEntry, i));
        if (i > 0 && next.x + width > plot->options.width)
            next = (Point){0, next.y + 1};
        result->places[i] = next;
        next.x += width + GAP * plot->em;
    }
    result->width = plot->options.width;
    result->depth = (guint)next.y + 1;
}

/* Columns are tidier than lines, unless they take much more height. */
static void arrange(const Plot *plot, const GArray *entries, Arrangement *result)
{
    arrange_in_lines(plot, entries, result);
    guint least = result->depth, most = least + (least > 1) + least / 4;
    if (g_array_index(entries, LegendEntry, 0).fill.starts_family)
        least = most = entries->len;
    for (guint depth = least; depth <= most; depth++) {
        arrange_in_columns(plot, entries, depth, result);
        if (result->width <= plot->options.width)
            return;
    }
    arrange_in_lines(plot, entries, result);
}

void plot_legend(Plot *plot, const GArray *entries, double x)
{
    if (entries->len < 2)
        return;
    g_autofree Point *places = g_new0(Point, entries->len);
    Arrangement arrangement = {.places = places};
    arrange(plot, entries, &arrangement);
    double left = x + arrangement.width <= plot->options.width ? x : 0, pitch = 1.1 * plot->line;
    for (guint i = 0; i < entries->len; i++)
        draw_entry(plot, &g_array_index(entries, LegendEntry, i),
                   (Point){left + places[i].x, plot->y + (places[i].y + 0.5) * pitch});
    plot->y += arrangement.depth * pitch + 0.5 * plot->em;
}
