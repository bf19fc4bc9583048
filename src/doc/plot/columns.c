/* Vertical bars: on one axis, or for more runs than there are fills, in a small panel per row. */
#include "doc/plot/parts.h"

/* In ems. */
constexpr double LEAST_BAR = 0.4;
constexpr double WIDEST_BAR = 4.0;
constexpr double WIDEST_AXIS = 3.5;
constexpr double BAR_SHARE = 0.78;

static guint bars_per_row(const Chart *chart)
{
    return chart->kind == CHART_GROUPED ? chart->series_count : 1;
}

guint plot_column_limit(const Plot *plot)
{
    double least = MAX(plot->line, bars_per_row(plot->chart) * LEAST_BAR * plot->em / BAR_SHARE);
    return (guint)MAX((plot->options.width - WIDEST_AXIS * plot->em) / least, 0);
}

static double widest_cell(const Plot *plot, const ChartSide *side)
{
    double widest = 0;
    for (guint row = 0; row < plot->chart->row_count; row++)
        widest = fmax(widest, text_width(plot_style(plot, false, true), side->cells[row]));
    return widest;
}

/* Each side column becomes a line under the names: level if its cells have room, else turned. */
static void draw_sides(Plot *plot, Box area, double pitch)
{
    for (guint i = 0; i < plot->chart->sides->len; i++) {
        const ChartSide *side = &g_array_index(plot->chart->sides, ChartSide, i);
        double widest = widest_cell(plot, side);
        bool is_level = widest + 0.3 * plot->em <= pitch;
        plot->y += 0.3 * plot->em;
        Mark *rule = plot_stroke(plot, MARK_GRID, INK_RULE);
        mark_add_segment(rule, (Point){0, plot->y}, (Point){plot->options.width, plot->y});
        plot->y += 0.2 * plot->em;
        plot_caption(plot, side->heading, 0);
        for (guint row = 0; row < plot->chart->row_count; row++) {
            if (!side->cells[row])
                continue;
            Point at = {area.x + (row + 0.5) * pitch, plot->y + (is_level ? plot->line / 2 : 0.1 * plot->em)};
            Mark *mark = plot_text(plot, INK_TEXT, plot_style(plot, false, plot->chart->rows[row].is_strong),
                                   side->cells[row], at, is_level ? ALIGN_MIDDLE : ALIGN_END);
            if (!is_level)
                mark_turn(mark);
        }
        plot->y += is_level ? plot->line : widest + 0.1 * plot->em;
    }
}

void plot_columns(Plot *plot)
{
    const Chart *chart = plot->chart;
    double low, high, height = plot_area_height(plot);
    bars_range(plot, &low, &high);
    /* The labels at the bars' ends lie inside the area. */
    double label_room =
        chart->kind == CHART_STACKED ? 0 : (high - low) * 1.4 * plot->em / (height - 2.8 * plot->em);
    Scale scale = scale_new(low < 0 ? low - label_room : 0, high + label_room, height / (2.2 * plot->em));

    g_autoptr(GArray) legend = legend_of_series(plot);
    plot_legend(plot, legend, 0);
    plot_caption(plot, chart->value_axis, 0);
    Box area = plot_upright_axis(plot, &scale, height, 0);
    double pitch = area.width / chart->row_count, zero = scale_place(&scale, 0);
    double size = MIN(BAR_SHARE * pitch, bars_per_row(chart) * WIDEST_BAR * plot->em);
    g_autoptr(GArray) labels = g_array_new(false, false, sizeof(AxisLabel));
    for (guint row = 0; row < chart->row_count; row++) {
        AxisLabel label = axis_label_of_row(plot, row, area.x + (row + 0.5) * pitch);
        if (chart->rows[row].note) {
            g_autofree char *noted = g_strjoin(" ", label.text, chart->rows[row].note, nullptr);
            label.text = g_string_chunk_insert(plot->drawing->strings, noted);
        }
        g_array_append_val(labels, label);
        plot_bars(plot, row, (Band){&scale, true, label.x - size / 2, size});
    }
    mark_add_segment(plot_stroke(plot, MARK_LINE, INK_MUTED), (Point){area.x, zero},
                     (Point){area.x + area.width, zero});
    plot_all_labels(plot, labels, pitch);
    draw_sides(plot, area, pitch);
}

static void draw_panel(Plot *plot, guint row, double height)
{
    const Chart *chart = plot->chart;
    double width = plot->options.width, pitch = width / chart->series_count, high = 0;
    for (guint series = 0; series < chart->series_count; series++)
        high = fmax(high, plot_value(plot, row, series) + plot_margin(plot, row, series));

    double top = plot->y + plot->line + 0.2 * plot->em;
    Scale scale = {0, high > 0 ? high : 1, .from = top + height, .to = top};
    g_autofree char *range = g_strconcat(bars_range_label(plot, row, &scale), plot_unit(plot), nullptr);
    double middle = plot->y + plot->line / 2;
    double room = plot_note(plot, range, (Point){width, middle}, ALIGN_END)->box.x - plot->em;
    AxisLabel label = axis_label_of_row(plot, row, 0);
    g_autofree char *name = text_shorten(label.style, label.text, room);
    plot_text(plot, INK_TEXT, label.style, name, (Point){0, middle}, ALIGN_START)->hover = label.hover;

    for (guint series = 0; series < chart->series_count; series++) {
        double value = plot_value(plot, row, series), margin = plot_margin(plot, row, series);
        if (is_absent(value))
            continue;
        double x = (series + 0.5) * pitch, y = scale_place(&scale, value);
        Box box = {x - BAR_SHARE * pitch / 2, y, BAR_SHARE * pitch, scale.from - y};
        plot_shape(plot, MARK_BOX, plot_fill(plot, (Paint){INK_SERIES, 0}, 2), box)->hover =
            plot_value_hover(plot, row, series);
        if (margin > 0)
            plot_whisker(plot, plot_ink(plot, INK_TEXT), (Point){x, scale_place(&scale, value - margin)},
                         (Point){x, scale_place(&scale, value + margin)}, MIN(pitch / 2, 0.5 * plot->em));
    }
    plot->y = scale.from;
    mark_add_segment(plot_stroke(plot, MARK_GRID, INK_MUTED), (Point){0, plot->y}, (Point){width, plot->y});
}

void plot_panels(Plot *plot)
{
    const Chart *chart = plot->chart;
    double pitch = plot->options.width / chart->series_count, gap = 0.7 * plot->em;
    double height = plot->em * MAX(2.6 * plot->stretch, 1.2), foot = 15 * plot->em;
    double limit = plot->options.room > 0 ? plot->options.room - foot - height - plot->line - gap : INFINITY;
    g_autofree char *title = g_strconcat(chart->value_axis ? chart->value_axis : "Values",
                                         ", each row on its own scale from zero", nullptr);
    plot_caption(plot, title, 0);
    guint row = plot->options.first_row;
    do {
        plot->y += gap;
        draw_panel(plot, row++, height);
    } while (row < chart->row_count && plot->y <= limit);
    plot->drawing->end_row = row;

    g_autoptr(GArray) labels = g_array_new(false, false, sizeof(AxisLabel));
    for (guint i = 0; i < chart->series_count; i++) {
        const ChartSeries *series = &chart->series[i];
        AxisLabel label = {series->label ? series->label : "", series->hover, nullptr,
                           plot_style(plot, series->is_code, false), (i + 0.5) * pitch};
        g_array_append_val(labels, label);
    }
    if (pitch >= TEXT_HEIGHT * plot->em)
        plot_all_labels(plot, labels, pitch);
    else
        plot_some_labels(plot, labels);
}
