/* One row's bars, lying or upright. */
#include "doc/plot/parts.h"

static bool is_stacked(const Plot *plot)
{
    return plot->chart->kind == CHART_STACKED || plot->chart->kind == CHART_THREADS;
}

void bars_range(const Plot *plot, double *low, double *high)
{
    *low = fmin(plot->chart->axis_low, 0);
    *high = fmax(plot->chart->axis_high, 0);
    for (guint row = 0; row < plot->chart->row_count; row++) {
        double end = 0;
        for (guint series = 0; series < plot->chart->series_count; series++) {
            double value = plot_value(plot, row, series), margin = plot_margin(plot, row, series);
            end = is_stacked(plot) ? end + fmax(value, 0) : value;
            *high = fmax(*high, end + margin);
            if (end < 0 || plot->chart->kind == CHART_DIVERGING)
                *low = fmin(*low, end - margin);
        }
    }
}

/* All of a chart's labels have the same decimals: three digits for a bar of middling length, or two for a
 * fraction. */
static const char *bar_number(Plot *plot, double value, const Scale *scale)
{
    double middling = MAX(scale->high, -scale->low) / 2;
    return plot_number(plot, value, middling, middling < 1 ? 2 : 3, plot->chart->kind == CHART_DIVERGING);
}

const char *bars_end_label(Plot *plot, guint row, guint series, const Scale *scale)
{
    double value = plot_value(plot, row, series);
    if (is_stacked(plot))
        return nullptr;
    if (plot->chart->kind != CHART_DIVERGING || is_absent(value))
        return bar_number(plot, value, scale);
    g_autofree char *label = g_strconcat(bar_number(plot, value, scale), plot_unit(plot), nullptr);
    return g_string_chunk_insert(plot->drawing->strings, label);
}

const char *bars_range_label(Plot *plot, guint row, const Scale *scale)
{
    double least = ABSENT, most = ABSENT;
    for (guint series = 0; series < plot->chart->series_count; series++) {
        least = fmin(least, plot_value(plot, row, series));
        most = fmax(most, plot_value(plot, row, series));
    }
    const char *from = bar_number(plot, least, scale), *to = bar_number(plot, most, scale);
    g_autofree char *label = g_strconcat(from, least < 0 ? " to " : "–", to, nullptr);
    return g_str_equal(from, to) ? to : g_string_chunk_insert(plot->drawing->strings, label);
}

static Point band_point(Band band, double place)
{
    double middle = band.start + band.size / 2;
    return band.is_upright ? (Point){middle, place} : (Point){place, middle};
}

/* Between two places on the value axis. */
static Box band_box(Band band, double from, double to)
{
    double least = MIN(from, to), length = fabs(to - from);
    return band.is_upright ? (Box){band.start, least, band.size, length}
                           : (Box){least, band.start, length, band.size};
}

static void draw_whisker(Plot *plot, Band band, double value, double margin)
{
    if (margin > 0)
        plot_whisker(
            plot, plot_ink(plot, INK_TEXT), band_point(band, scale_place(band.scale, value - margin)),
            band_point(band, scale_place(band.scale, value + margin)), MIN(0.6 * band.size, 0.55 * plot->em));
}

static void draw_stack(Plot *plot, guint row, Band band)
{
    guint last = plot->chart->series_count - 1;
    double total = 0, sum = 0, margin = plot_margin(plot, row, last);
    for (guint series = 0; series <= last; series++)
        total += fmax(plot_value(plot, row, series), 0);
    /* A seam of paper parts the segments; in print their outlines do. */
    double seam = plot->options.for_print ? 0 : plot->em / 13;
    for (guint series = 0; series <= last; series++) {
        double value = plot_value(plot, row, series);
        if (!(value > 0))
            continue;
        double from = scale_place(band.scale, sum), to = scale_place(band.scale, sum + value);
        sum += value;
        if (fabs(to - from) < plot->em / 100)
            continue;
        if (fabs(to - from) > 3 * seam && sum < total)
            to -= copysign(seam, to - from);
        Mark *segment = plot_shape(plot, MARK_BOX, plot->fills[series], band_box(band, from, to));
        segment->hover = plot_value_hover(plot, row, series);
        const char *label = bar_number(plot, value, band.scale);
        double clearance = (segment->hatch ? 2 : 0.7) * plot->em;
        bool is_roomy = band.is_upright ? band.size >= 2.4 * plot->em
                                        : segment->box.width > plot_note_width(plot, label) + clearance;
        if (is_roomy && (margin == 0 || sum - value / 4 < total - margin))
            plot_text_inside(plot, segment, plot_style(plot, false, false), label, ALIGN_MIDDLE);
    }
    draw_whisker(plot, band, total, margin);
}

/* Past the end of a bar that reaches `value`. */
static void draw_end_label(Plot *plot, Band band, double value, const char *label, Ink ink, bool is_strong)
{
    TextStyle style = plot_style(plot, false, is_strong);
    double place = scale_place(band.scale, value), outwards = value < 0 ? -1 : 1;
    if (band.is_upright)
        plot_text(plot, ink, style, label, band_point(band, place - outwards * 0.7 * plot->em), ALIGN_MIDDLE);
    else
        plot_text(plot, ink, style, label, band_point(band, place + outwards * 0.4 * plot->em),
                  value < 0 ? ALIGN_END : ALIGN_START);
}

static Fill bar_fill(const Plot *plot, guint row, guint series)
{
    if (plot->chart->kind != CHART_DIVERGING)
        return plot->fills[series];
    if (plot->chart->rows[row].is_neutral)
        return plot_fill(plot, (Paint){INK_OTHER, 0}, 2);
    bool is_slower = plot_value(plot, row, series) > 0;
    return plot_fill(plot, (Paint){is_slower ? INK_SLOWER : INK_FASTER, 0}, is_slower);
}

/* Returns the value at which the bar or its whisker ends. */
static double draw_bar(Plot *plot, guint row, guint series, Band band)
{
    double value = plot_value(plot, row, series), margin = plot_margin(plot, row, series);
    if (is_absent(value))
        return 0;
    double from = scale_place(band.scale, 0), to = scale_place(band.scale, value);
    if (value != 0 && fabs(to - from) < plot->em / 13)
        to = from + copysign(plot->em / 13, to - from);
    plot_shape(plot, MARK_BOX, bar_fill(plot, row, series), band_box(band, from, to))->hover =
        plot_value_hover(plot, row, series);
    draw_whisker(plot, band, value, margin);
    return value < 0 ? value - margin : value + margin;
}

static bool have_label_room(Plot *plot, guint row, Band band, double pitch)
{
    if (!band.is_upright)
        return pitch >= TEXT_HEIGHT * plot->em;
    for (guint series = 0; series < plot->chart->series_count; series++) {
        const char *label = bars_end_label(plot, row, series, band.scale);
        if (text_width(plot_style(plot, false, true), label) + 0.2 * plot->em > pitch)
            return false;
    }
    return true;
}

void plot_bars(Plot *plot, guint row, Band band)
{
    if (is_stacked(plot)) {
        draw_stack(plot, row, band);
        return;
    }
    guint count = plot->chart->series_count;
    double pitch = band.size / count, seam = count == 1 || plot->options.for_print ? 0 : 0.12 * pitch,
           farthest = 0;
    bool has_labels = (count == 1 && !band.is_upright) || have_label_room(plot, row, band, pitch);
    for (guint series = 0; series < count; series++) {
        Band bar = {band.scale, band.is_upright, band.start + series * pitch + seam / 2, pitch - seam};
        double end = draw_bar(plot, row, series, bar);
        farthest = MAX(farthest, end);
        if (has_labels)
            draw_end_label(plot, bar, end, bars_end_label(plot, row, series, band.scale),
                           count == 1 ? INK_TEXT : INK_MUTED, plot->chart->rows[row].is_strong);
    }
    if (!has_labels && !band.is_upright)
        draw_end_label(plot, band, farthest, bars_range_label(plot, row, band.scale), INK_MUTED, false);
}
