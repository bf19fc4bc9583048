/* A stacked column per thread. Where there are too many, a column is the mean of its neighbours, and two
 * lines follow the least and the most of the first series, so that one slow thread in 40,000 still shows. */
#include "doc/plot/parts.h"

/* In ems. */
constexpr double LEAST_COLUMN = 0.25;
constexpr double LEAST_BAR = 0.9;
constexpr double WIDEST_BAR = 4.0;

typedef struct {
    Box area;
    Scale scale;
    guint size, count; /* rows in a column, and columns */
} Columns;

static guint column_end(const Plot *plot, const Columns *columns, guint column)
{
    return MIN((column + 1) * columns->size, plot->chart->row_count);
}

static double row_edge(const Plot *plot, const Columns *columns, double row)
{
    return columns->area.x + columns->area.width * row / plot->chart->row_count;
}

/* Extends a staircase by one column, with no points for a step that is too small to see. */
static void add_step(const Plot *plot, Mark *mark, const Columns *columns, guint column, double value,
                     bool backwards)
{
    double y = scale_place(&columns->scale, value), left = row_edge(plot, columns, column * columns->size),
           right = row_edge(plot, columns, column_end(plot, columns, column));
    Point *last = mark->points->len ? &g_array_index(mark->points, Point, mark->points->len - 1) : nullptr;
    if (last && fabs(last->y - y) < plot->em / 100 && last->x == (backwards ? right : left)) {
        last->x = backwards ? left : right;
        return;
    }
    mark_line_to(mark, backwards ? right : left, y);
    mark_line_to(mark, backwards ? left : right, y);
}

static void draw_areas(Plot *plot, const Columns *columns)
{
    g_autofree double *sums = g_new0(double, columns->count);
    for (guint series = 0; series < plot->chart->series_count; series++) {
        Mark *area = plot_shape(plot, MARK_AREA, plot->fills[series], columns->area);
        for (guint column = columns->count; column-- > 0;)
            add_step(plot, area, columns, column, sums[column], true);
        for (guint column = 0; column < columns->count; column++) {
            guint first = column * columns->size, end = column_end(plot, columns, column);
            for (guint row = first; row < end; row++)
                sums[column] += fmax(plot_value(plot, row, series), 0) / (end - first);
            add_step(plot, area, columns, column, sums[column], false);
        }
    }
}

/* Hover texts tell of the row with the most. */
static void draw_extremes(Plot *plot, const Columns *columns)
{
    Mark *lower = plot_stroke(plot, MARK_LINE, INK_TEXT), *upper = plot_stroke(plot, MARK_LINE, INK_TEXT);
    for (guint column = 0; column < columns->count; column++) {
        guint first = column * columns->size, end = column_end(plot, columns, column), busiest = first;
        double least = INFINITY, most = 0;
        for (guint row = first; row < end; row++) {
            double value = fmax(plot_value(plot, row, 0), 0);
            least = MIN(least, value);
            busiest = value > most ? row : busiest;
            most = MAX(most, value);
        }
        if (columns->size > 1) {
            add_step(plot, lower, columns, column, least, false);
            add_step(plot, upper, columns, column, most, false);
        }
        double left = row_edge(plot, columns, first);
        plot_row_target(
            plot, busiest,
            (Box){left, columns->area.y, row_edge(plot, columns, end) - left, columns->area.height});
    }
}

static void draw_bars(Plot *plot, const Columns *columns, double pitch)
{
    double size = MIN(0.82 * pitch, WIDEST_BAR * plot->em);
    for (guint row = 0; row < plot->chart->row_count; row++) {
        double left = row_edge(plot, columns, row);
        plot_bars(plot, row, (Band){&columns->scale, true, left + (pitch - size) / 2, size});
        plot_row_target(plot, row, (Box){left, columns->area.y, pitch, columns->area.height});
    }
}

void plot_threads(Plot *plot)
{
    const Chart *chart = plot->chart;
    double low, high, height = plot_area_height(plot);
    bars_range(plot, &low, &high);
    Columns columns = {.scale = scale_new(0, high, height / (2.2 * plot->em))};
    double pitch = (plot->options.width - plot_upright_axis_width(plot, &columns.scale)) / chart->row_count;
    columns.size = (guint)ceil(LEAST_COLUMN * plot->em / pitch);
    columns.count = (chart->row_count + columns.size - 1) / columns.size;

    g_autoptr(GArray) legend = legend_of_series(plot);
    const char *first = chart->series[0].label;
    g_autofree char *extremes =
        g_strdup_printf("least and most %s in each %u", first ? first : "", columns.size);
    LegendEntry entry = {g_string_chunk_insert(plot->drawing->strings, extremes),
                         .fill = {.colour = plot_ink(plot, INK_TEXT)}, .is_line = true, .symbol = -1};
    if (columns.size > 1)
        g_array_append_val(legend, entry);
    plot_legend(plot, legend, 0);
    plot_caption(plot, chart->value_axis, 0);
    columns.area = plot_upright_axis(plot, &columns.scale, height, 0);
    if (pitch >= LEAST_BAR * plot->em) {
        draw_bars(plot, &columns, pitch);
    } else {
        draw_areas(plot, &columns);
        draw_extremes(plot, &columns);
    }

    g_autoptr(GArray) labels = g_array_new(false, false, sizeof(AxisLabel));
    for (guint row = 0; row < chart->row_count; row++) {
        AxisLabel label = axis_label_of_row(plot, row, row_edge(plot, &columns, row + 0.5));
        g_array_append_val(labels, label);
    }
    plot_some_labels(plot, labels);
    plot_caption(plot, chart->row_axis, columns.area.x + columns.area.width / 2);
}
