/* Lines over the rows' x, named at their ends where there is room and in a legend otherwise. */
#include "doc/plot/parts.h"

constexpr int EVENT_LANES = 3;

constexpr double LEAST_SPAN = 0.15; /* of the greatest value, on an axis without zero */

typedef struct {
    Scale x, y;
    Box area;
} Axes;

typedef struct {
    const LegendEntry *entry;
    double y;
} EndLabel;

static double row_x(const Plot *plot, const Axes *axes, guint row)
{
    return scale_place(&axes->x, plot->chart->rows[row].x);
}

static LegendEntry series_entry(const Plot *plot, guint index)
{
    const ChartSeries *series = &plot->chart->series[index];
    LegendEntry entry = {series->label ? series->label : "", series->hover, series->is_code, .is_line = true,
                         .symbol = series->is_guide ? -1 : (int)(index % SYMBOL_COUNT)};
    entry.fill = series->is_guide || plot->options.for_print ? (Fill){.colour = plot_ink(plot, INK_MUTED)}
                                                             : plot->fills[index];
    if (series->is_guide)
        entry.dash = 0.35 * plot->em;
    else if (plot->options.for_print)
        entry.dash = 0.15 * plot->em * (int)(index / SYMBOL_COUNT);
    return entry;
}

static Scale value_scale(const Plot *plot, double height)
{
    double low = INFINITY, high = 0, intervals = height / (2.2 * plot->em);
    for (guint row = 0; row < plot->chart->row_count; row++) {
        for (guint series = 0; series < plot->chart->series_count; series++) {
            low = fmin(low, plot_value(plot, row, series) - plot_margin(plot, row, series));
            high = fmax(high, plot_value(plot, row, series) + plot_margin(plot, row, series));
        }
    }
    /* On two logarithmic axes ideal scaling is a straight line. */
    if (plot->chart->is_logarithmic && low >= 0.2 && high >= 8 * low && high / low < 1e6)
        return scale_new_logarithmic(low, high, intervals);
    if (!plot->chart->omits_zero || !(low > 0 && low <= high))
        return scale_new(MIN(low, 0), high, intervals);
    /* With some of the level in view, noise still looks like noise. */
    double border = MAX(0.08 * (high - low), (LEAST_SPAN * high - (high - low)) / 2);
    return scale_new(MAX(low - border, 0), high + border, intervals);
}

static Scale row_scale(const Plot *plot, Box area)
{
    Scale scale = {INFINITY, -INFINITY, .from = area.x + plot->em,
                   .to = area.x + area.width - 0.6 * plot->em};
    for (guint row = 0; row < plot->chart->row_count; row++) {
        scale.low = fmin(scale.low, plot->chart->rows[row].x);
        scale.high = fmax(scale.high, plot->chart->rows[row].x);
    }
    scale.is_logarithmic = plot->chart->is_logarithmic && scale.low > 0;
    if (!(scale.high > scale.low))
        return (Scale){0, 1, .from = area.x + area.width / 2, .to = area.x + area.width / 2};
    return scale;
}

/* Returns the height of the line's end, or ABSENT. */
static double draw_series(Plot *plot, const Axes *axes, guint series, const LegendEntry *entry)
{
    guint count = plot->chart->row_count;
    /* Dense lines get a symbol only now and then. */
    guint stride = axes->area.width / count >= plot->em ? 1 : (count + 7) / 8;
    Mark *line = plot_stroke(plot, MARK_LINE, INK_TEXT);
    line->colour = entry->fill.colour;
    line->dash = entry->dash;
    if (entry->symbol >= 0)
        line->line_width = plot->em / (stride == 1 && !plot->options.for_print ? 7 : 10);
    double end = ABSENT;
    for (guint row = 0; row < count; row++) {
        double value = plot_value(plot, row, series), margin = plot_margin(plot, row, series);
        if (is_absent(value)) {
            mark_line_to(line, ABSENT, ABSENT);
            continue;
        }
        Point at = {row_x(plot, axes, row), end = scale_place(&axes->y, value)};
        mark_line_to(line, at.x, at.y);
        bool is_last = row + 1 == count || is_absent(plot_value(plot, row + 1, series));
        bool is_alone = is_last && (row == 0 || is_absent(plot_value(plot, row - 1, series)));
        if (is_alone || row + 1 == count || stride == 1 || (plot->options.for_print && row % stride == 0))
            plot_symbol(plot, entry, at);
        if (margin > 0 && stride == 1)
            plot_whisker(plot, line->colour, (Point){at.x, scale_place(&axes->y, value - margin)},
                         (Point){at.x, scale_place(&axes->y, value + margin)}, 0.5 * plot->em);
    }
    return end;
}

/* The width that names at the lines' ends take, or 0 if they need a legend. */
static double end_labels_width(const Plot *plot, const GArray *entries, double height)
{
    double widest = 0;
    for (guint i = 0; i < entries->len; i++) {
        const LegendEntry *entry = &g_array_index(entries, LegendEntry, i);
        widest = fmax(widest, text_width(plot_style(plot, entry->is_code, false), entry->label));
    }
    widest += 1.8 * plot->em;
    return entries->len > 1 && widest <= 0.32 * plot->options.width && entries->len * plot->line <= height
               ? widest
               : 0;
}

static int compare_heights(gconstpointer a, gconstpointer b)
{
    double first = ((const EndLabel *)a)->y, second = ((const EndLabel *)b)->y;
    return (first > second) - (first < second);
}

static void draw_end_labels(Plot *plot, Box area, GArray *ends)
{
    g_array_sort(ends, compare_heights);
    EndLabel *labels = (EndLabel *)(void *)ends->data;
    /* Pushed apart downwards, then back up from the foot of the area. */
    for (guint i = 1; i < ends->len; i++)
        labels[i].y = MAX(labels[i].y, labels[i - 1].y + plot->line);
    double lowest = area.y + area.height - plot->line / 2, x = area.x + area.width;
    for (guint i = ends->len; i-- > 0;) {
        const LegendEntry *entry = labels[i].entry;
        double y = MIN(labels[i].y, lowest);
        lowest = y - plot->line;
        plot_symbol(plot, entry, (Point){x + 0.9 * plot->em, y});
        plot_text(plot, entry->symbol < 0 ? INK_MUTED : INK_TEXT, plot_style(plot, entry->is_code, false),
                  entry->label, (Point){x + (entry->symbol < 0 ? 0.3 : 1.6) * plot->em, y}, ALIGN_START)
            ->hover = entry->hover;
    }
}

/* Writes the events' notes in lanes above the area. One with no room keeps its line and its hover text. */
static void draw_event_notes(Plot *plot, const Axes *axes)
{
    double free_from[EVENT_LANES] = {}, width = plot->options.width;
    guint lanes = 0;
    for (guint row = 0; row < plot->chart->row_count; row++) {
        const char *note = plot->chart->rows[row].note;
        g_autofree char *text =
            note ? text_shorten(plot_style(plot, false, false), note, width / 2) : nullptr;
        double half = plot_note_width(plot, text) / 2, x = CLAMP(row_x(plot, axes, row), half, width - half);
        guint lane = 0;
        while (lane < EVENT_LANES && x - half < free_from[lane])
            lane++;
        if (!text || lane == EVENT_LANES)
            continue;
        plot_note(plot, text, (Point){x, plot->y + (lane + 0.5) * plot->line}, ALIGN_MIDDLE)->hover = note;
        free_from[lane] = x + half + plot->em;
        lanes = MAX(lanes, lane + 1);
    }
    plot->y += lanes * plot->line;
}

/* The rows' labels, hover targets and event lines. */
static void draw_rows(Plot *plot, const Axes *axes)
{
    const Chart *chart = plot->chart;
    Box area = axes->area;
    g_autoptr(GArray) labels = g_array_new(false, false, sizeof(AxisLabel));
    Mark *events = plot_stroke(plot, MARK_GRID, INK_MUTED);
    events->dash = 0.2 * plot->em;
    double covered = area.x;
    for (guint row = 0; row < chart->row_count; row++) {
        double x = row_x(plot, axes, row);
        double end = row + 1 < chart->row_count ? (x + row_x(plot, axes, row + 1)) / 2 : area.x + area.width;
        AxisLabel label = axis_label_of_row(plot, row, x);
        g_array_append_val(labels, label);
        if (chart->rows[row].note)
            mark_add_segment(events, (Point){x, area.y - 0.6 * plot->em}, (Point){x, area.y + area.height});
        if (end - covered >= 0.3 * plot->em || (chart->rows[row].note && end > covered)) {
            plot_row_target(plot, row, (Box){covered, area.y, end - covered, area.height});
            covered = end;
        }
    }
    plot_some_labels(plot, labels);
    plot_caption(plot, chart->row_axis, area.x + area.width / 2);
}

void plot_lines(Plot *plot)
{
    const Chart *chart = plot->chart;
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(LegendEntry));
    for (guint series = 0; series < chart->series_count; series++) {
        LegendEntry entry = series_entry(plot, series);
        g_array_append_val(entries, entry);
    }
    double height = plot_area_height(plot), inset = end_labels_width(plot, entries, height);
    if (inset == 0)
        plot_legend(plot, entries, 0);
    plot_caption(plot, chart->value_axis, 0);

    Axes axes = {.y = value_scale(plot, height)};
    double left = plot_upright_axis_width(plot, &axes.y);
    axes.x = row_scale(plot, (Box){left, 0, plot->options.width - inset - left, 0});
    draw_event_notes(plot, &axes);
    axes.area = plot_upright_axis(plot, &axes.y, height, inset);

    g_autoptr(GArray) ends = g_array_new(false, false, sizeof(EndLabel));
    /* Backwards, so that the first series lies on top. */
    for (guint series = chart->series_count; series-- > 0;) {
        const LegendEntry *entry = &g_array_index(entries, LegendEntry, series);
        EndLabel end = {entry, draw_series(plot, &axes, series, entry)};
        if (inset > 0 && !is_absent(end.y))
            g_array_append_val(ends, end);
    }
    draw_end_labels(plot, axes.area, ends);
    draw_rows(plot, &axes);
}
