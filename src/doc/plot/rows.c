/* Horizontal bars: names on the left, or above the bars where the width is short, and side columns on the
 * right. */
#include "doc/plot/parts.h"

constexpr int SIDE_LIMIT = 6;
constexpr int LABEL_LINE_LIMIT = 3;
constexpr int LABELLED_BAR_LIMIT = 6;
constexpr int AIRY_ROW_LIMIT = 24;
/* Making room at one end of the scale takes a little from the other. */
constexpr int FITTING_PASSES = 3;

static const char faster[] = "← faster", slower[] = "slower →";

typedef struct {
    bool labels_above, labels_flush_left;
    double label_width;
    guint side_count;
    double side_widths[SIDE_LIMIT], sides_width; /* with the gap before each */
    double left, right;                          /* of the bars and the labels at their ends */
    double thickness, gap;                       /* of a row's bars together, and between rows */
    Scale scale;
} Frame;

static const char *row_label(const ChartRow *row)
{
    return row->label ? row->label : "";
}

static TextStyle row_style(const Plot *plot, const ChartRow *row)
{
    return plot_style(plot, row->is_code, row->is_strong);
}

static double note_width(const Plot *plot, const ChartRow *row)
{
    return row->note ? fmin(plot_note_width(plot, row->note) + 0.5 * plot->em, 0.2 * plot->options.width) : 0;
}

static GPtrArray *wrap_heading(const Plot *plot, const ChartSide *side, double width)
{
    return text_wrap(plot_style(plot, false, false), side->heading ? side->heading : "", width, 3);
}

/* Keeps the first columns that leave the bars and names half of the width. */
static void measure_sides(const Plot *plot, Frame *frame)
{
    double em = plot->em, width = plot->options.width, gap = width < 40 * em ? 0.8 * em : 1.5 * em;
    /* Narrow diverging bars already have their numbers, and more among them would be hard to tell apart. */
    if (plot->chart->kind == CHART_DIVERGING && width < 48 * em)
        return;
    for (guint i = 0; i < MIN(plot->chart->sides->len, SIDE_LIMIT); i++) {
        const ChartSide *side = &g_array_index(plot->chart->sides, ChartSide, i);
        double widest = fmin(plot_note_width(plot, side->heading), fmax(0.13 * width, 4 * em));
        for (guint row = 0; row < plot->chart->row_count; row++)
            widest = fmax(widest, text_width(plot_style(plot, false, plot->chart->rows[row].is_strong),
                                             side->cells[row]));
        if (frame->sides_width + widest + gap > width / 2)
            break;
        frame->side_widths[frame->side_count++] = widest + gap;
        frame->sides_width += widest + gap;
    }
}

static void measure_labels(const Plot *plot, Frame *frame)
{
    double widest = 0, gap = 0.8 * plot->em, room = plot->options.width - frame->sides_width;
    for (guint i = 0; i < plot->chart->row_count; i++) {
        const ChartRow *row = &plot->chart->rows[i];
        widest = fmax(widest, text_width(row_style(plot, row), row_label(row)) + note_width(plot, row));
        frame->labels_flush_left |= row->is_code || row->note;
    }
    double least_bars = (plot->chart->kind == CHART_STACKED ? 11 : 15) * plot->em;
    /* A line for the name adds little to a group's height. Other names may take more width if none then
     * wraps. */
    bool is_group = plot->chart->kind == CHART_GROUPED && plot->chart->series_count > 1;
    double share = is_group ? 0.38 : widest <= 0.56 * room ? 0.56 : 0.47;
    double most = MIN(share * room, room - least_bars - gap);
    frame->labels_above = widest > most && most < (is_group ? 20 : 14) * plot->em;
    frame->label_width = frame->labels_above ? room : MIN(widest, most);
    frame->labels_flush_left |= frame->labels_above;
    frame->left = frame->labels_above ? 0.1 * plot->em : frame->label_width + gap;
    frame->right = frame->labels_above ? plot->options.width - 0.1 * plot->em : room - 0.1 * plot->em;
}

/* Shortens the scale until the label after `value` is inside the frame. */
static void fit_end_label(const Plot *plot, Frame *frame, double value, const char *label)
{
    Scale *scale = &frame->scale;
    double width = text_width(plot_style(plot, false, true), label) + 0.5 * plot->em;
    double share = (value - scale->low) / (scale->high - scale->low);
    if (value < 0 && scale_place(scale, value) - width < frame->left)
        scale->from = scale->to - (scale->to - frame->left - width) / (1 - share);
    else if (value >= 0 && scale_place(scale, value) + width > frame->right)
        scale->to = scale->from + (frame->right - width - scale->from) / share;
    scale->to = fmax(scale->to, scale->from + plot->em);
}

static void fit_end_labels(Plot *plot, Frame *frame, guint bars)
{

    if (plot->chart->kind == CHART_DIVERGING && frame->scale.high > 0)
        fit_end_label(plot, frame, 0, slower);
    bool has_ranges = bars > 1 && frame->thickness / bars < TEXT_HEIGHT * plot->em;
    for (guint row = 0; row < plot->chart->row_count; row++) {
        const char *range = has_ranges ? bars_range_label(plot, row, &frame->scale) : nullptr;
        for (guint series = 0; series < bars; series++) {
            double value = plot_value(plot, row, series);
            double end = is_absent(value) ? 0 : value + copysign(plot_margin(plot, row, series), value);
            fit_end_label(plot, frame, range ? MAX(end, 0) : end,
                          range ? range : bars_end_label(plot, row, series, &frame->scale));
        }
    }
}

/* In ems: a bar's thickness, and the gap between rows. */
typedef struct {
    double bar, gap;
} Spacing;

static Spacing usual_spacing(const Plot *plot, guint bars)
{
    if (bars > LABELLED_BAR_LIMIT)
        return (Spacing){plot->options.for_print ? 0.7 : 0.5, 0.9};
    if (bars > 1)
        return (Spacing){1.12, 0.9};
    if (plot->chart->row_count > AIRY_ROW_LIMIT)
        return (Spacing){1.12, 0.18};
    return plot->chart->kind == CHART_DIVERGING ? (Spacing){1.25, 0.65} : (Spacing){1.45, 0.5};
}

static void measure_bars(Plot *plot, Frame *frame)
{
    const Chart *chart = plot->chart;
    guint bars = chart->kind == CHART_GROUPED ? chart->series_count : 1;
    double em = plot->em;
    Spacing spacing = usual_spacing(plot, bars);
    frame->thickness = bars * em * MAX(spacing.bar * plot->stretch, 0.35);
    frame->gap = em * MAX(spacing.gap * plot->stretch, 0.15);

    double low, high;
    bars_range(plot, &low, &high);
    frame->scale = scale_new(low, high, MIN((frame->right - frame->left) / (4.5 * em), 8));
    if (chart->kind == CHART_DIVERGING && high > low) {
        frame->scale.low = low;
        frame->scale.high = high;
    }
    frame->scale.from = frame->left;
    frame->scale.to = frame->right;
    for (int pass = 0; pass < FITTING_PASSES && chart->kind != CHART_STACKED && chart->kind != CHART_THREADS;
         pass++)
        fit_end_labels(plot, frame, bars);
}

/* Returns the left end of the sides' headings. */
static double draw_headings(Plot *plot, const Frame *frame)
{
    double start = plot->options.width - frame->sides_width, x = start, height = 0;
    g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < frame->side_count; i++) {
        GPtrArray *lines = wrap_heading(plot, &g_array_index(plot->chart->sides, ChartSide, i),
                                        frame->side_widths[i] - 0.75 * plot->em);
        g_ptr_array_add(headings, lines);
        height = MAX(height, lines->len * plot->line);
    }
    for (guint i = 0; i < headings->len; i++) {
        const GPtrArray *lines = headings->pdata[i];
        x += frame->side_widths[i];
        plot_wrapped(plot, INK_MUTED, plot_style(plot, false, false), lines,
                     (Point){x, plot->y + height - lines->len * plot->line / 2}, ALIGN_END, nullptr, nullptr);
    }
    plot->y += height;
    return start;
}

/* "← faster" and "slower →" beside the zero line, on the headings' line if that has room. */
static void draw_directions(Plot *plot, const Frame *frame, double free_until)
{
    double zero = scale_place(&frame->scale, 0), gap = 0.5 * plot->em;
    bool has_faster = frame->scale.low < 0 && zero - gap >= plot_note_width(plot, faster);
    double end = zero + gap + plot_note_width(plot, slower);
    bool has_slower = frame->scale.high > 0 && end <= plot->options.width;
    if (frame->side_count == 0 || (has_slower ? end : zero) > free_until)
        plot->y += plot->line;
    if (has_faster)
        plot_note(plot, faster, (Point){zero - gap, plot->y - plot->line / 2}, ALIGN_END);
    if (has_slower)
        plot_note(plot, slower, (Point){zero + gap, plot->y - plot->line / 2}, ALIGN_START);
}

static void draw_texts(Plot *plot, const Frame *frame, guint index, const GPtrArray *lines, double middle)
{
    const ChartRow *row = &plot->chart->rows[index];
    bool is_whole = lines->len == 1 && g_str_equal(lines->pdata[0], row_label(row));
    const Mark *last = plot_wrapped(plot, INK_TEXT, row_style(plot, row), lines,
                                    (Point){frame->labels_flush_left ? 0 : frame->label_width, middle},
                                    frame->labels_flush_left ? ALIGN_START : ALIGN_END,
                                    row->hover || is_whole ? row->hover : row->label, row->link);
    if (row->note) {
        double x = last->box.x + last->box.width + 0.5 * plot->em;
        g_autofree char *note =
            text_shorten(plot_style(plot, false, false), row->note, frame->label_width - x);
        plot_note(plot, note, (Point){x, last->box.y + last->box.height / 2}, ALIGN_START);
    }
    double x = plot->options.width - frame->sides_width;
    for (guint i = 0; i < frame->side_count; i++) {
        const char *cell = g_array_index(plot->chart->sides, ChartSide, i).cells[index];
        x += frame->side_widths[i];
        if (cell)
            plot_text(plot, g_ascii_isalpha(*cell) && !row->is_strong ? INK_MUTED : INK_TEXT,
                      plot_style(plot, false, row->is_strong), cell, (Point){x, middle}, ALIGN_END);
    }
}

/* Returns false, and draws nothing, if the row would end below `limit`. */
static bool draw_row(Plot *plot, const Frame *frame, guint index, double limit, Mark *zero_line)
{
    const ChartRow *row = &plot->chart->rows[index];
    g_autoptr(GPtrArray) lines = text_wrap(row_style(plot, row), row_label(row),
                                           frame->label_width - note_width(plot, row), LABEL_LINE_LIMIT);
    double label_height = lines->len * plot->line,
           above = frame->labels_above ? label_height + 0.1 * plot->em : 0;
    double height =
        above + frame->gap + MAX(frame->thickness, frame->labels_above ? plot->line : label_height);
    if (plot->y + height > limit)
        return false;
    double top = plot->y + frame->gap / 2, middle = plot->y + above + (height - above) / 2;
    draw_texts(plot, frame, index, lines, frame->labels_above ? top + label_height / 2 : middle);
    plot_bars(plot, index, (Band){&frame->scale, false, middle - frame->thickness / 2, frame->thickness});
    double zero = scale_place(&frame->scale, 0);
    if (zero_line)
        mark_add_segment(zero_line, (Point){zero, frame->labels_above ? top + above : plot->y},
                         (Point){zero, plot->y + height});
    plot->y += height;
    return true;
}

void plot_rows(Plot *plot)
{
    const Chart *chart = plot->chart;
    bool is_diverging = chart->kind == CHART_DIVERGING;
    Frame frame = {};
    measure_sides(plot, &frame);
    measure_labels(plot, &frame);
    measure_bars(plot, &frame);

    g_autoptr(GArray) legend = legend_of_series(plot);
    plot_legend(plot, legend, frame.left);
    double headings_start = draw_headings(plot, &frame);
    if (is_diverging)
        draw_directions(plot, &frame, headings_start);

    double top = plot->y, axis_height = is_diverging ? 0 : 3 * plot->line;
    double limit = plot->options.room > 0 ? plot->options.room - axis_height : INFINITY;
    Mark *zero_line = is_diverging ? plot_stroke(plot, MARK_LINE, INK_MUTED) : nullptr;
    guint first = plot->options.first_row, row = first;
    while (row < chart->row_count && draw_row(plot, &frame, row, row == first ? INFINITY : limit, zero_line))
        row++;
    plot->drawing->end_row = row;
    /* A grid would run through names that stand above their bars. */
    if (!is_diverging)
        plot_level_axis(plot, &frame.scale, (Box){0, top, 0, plot->y - top}, !frame.labels_above);
}
