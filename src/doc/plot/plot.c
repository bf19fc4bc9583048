#include "base/error.h"
#include "doc/plot/parts.h"

/* Up to so many threads are clearest as bars with their names and values. */
constexpr int NAMED_THREAD_LIMIT = 8;
constexpr int LEAST_WIDTH_IN_EMS = 18;
constexpr int STRETCH_SEARCH_STEPS = 14;
constexpr int STRETCH_LIMIT = 16;

typedef void (*Layout)(Plot *plot);

static Layout choose_layout(const Plot *plot)
{
    const Chart *chart = plot->chart;
    if (chart->kind == CHART_FLAME)
        return plot_flame;
    if (chart->kind == CHART_LINES)
        return plot_lines;
    if (chart->kind == CHART_THREADS && (chart->row_count > NAMED_THREAD_LIMIT || chart->is_vertical))
        return plot_threads;
    if (chart->kind == CHART_GROUPED && chart->series_count > DISTINCT_FILLS)
        return plot_panels;
    return chart->is_vertical && chart->row_count <= plot_column_limit(plot) ? plot_columns : plot_rows;
}

static bool check_fits(const Plot *plot, GError **error)
{
    const Chart *chart = plot->chart;
    Layout layout = choose_layout(plot);
    if (plot->options.width < LEAST_WIDTH_IN_EMS * plot->em)
        return fail(error, "the chart cannot be read at that width; give it at least %dpt",
                    (int)ceil(LEAST_WIDTH_IN_EMS * plot->em));
    if (chart->is_vertical && layout == plot_rows)
        return fail(
            error,
            "the width has room for the vertical bars of %u, not %u; make it wider, choose fewer, or use "
            "horizontal bars",
            plot_column_limit(plot), chart->row_count);
    g_autoptr(GArray) legend = legend_of_series(plot);
    if (plot->options.for_print && layout != plot_panels && layout != plot_lines &&
        legend->len > DISTINCT_FILLS)
        return fail(error, "%u fills cannot be told apart in grey; choose at most %d, or use colour",
                    legend->len, DISTINCT_FILLS);
    return true;
}

static int compare_kinds(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Mark *const *)a)->kind - (int)(*(const Mark *const *)b)->kind;
}

static Drawing *lay_out(Plot plot, double stretch)
{
    plot.stretch = stretch;
    plot.drawing = drawing_new(plot.options.width);
    plot.drawing->end_row = plot.chart->row_count;
    if (plot.chart->row_count > 0 && plot.chart->series_count > 0)
        choose_layout (&plot)(&plot);
    else
        plot_caption(&plot, "No data", 0);
    plot.drawing->height = plot.y;
    g_ptr_array_sort(plot.drawing->marks, compare_kinds);
    return plot.drawing;
}

/* The tallest layout within `height`, or else the shortest that there is. */
static Drawing *lay_out_within(Plot plot, double height, double most_stretch)
{
    double low = 0, high = most_stretch;
    for (int i = 0; i < STRETCH_SEARCH_STEPS; i++) {
        double middle = (low + high) / 2;
        g_autoptr(Drawing) trial = lay_out(plot, middle);
        *(trial->height <= height ? &low : &high) = middle;
    }
    return lay_out(plot, low);
}

Drawing *plot_chart(const Chart *chart, Theme *theme, PlotOptions options, GError **error)
{
    Plot plot = {chart, theme, options, .em = options.font_size, .line = TEXT_LEADING * options.font_size};
    g_autofree Fill *fills = plot_choose_fills(&plot);
    plot.fills = fills;
    for (size_t i = 0; i < (size_t)chart->row_count * chart->series_count; i++)
        plot.has_fractions |= fabs(chart->values[i] - round(chart->values[i])) > 0 || chart->margins[i] > 0;
    if (options.is_strict && !check_fits(&plot, error))
        return nullptr;
    if (options.height <= 0)
        return lay_out(plot, 1);
    g_autoptr(Drawing) drawing = lay_out_within(plot, options.height, STRETCH_LIMIT);
    if (options.is_strict && drawing->height > options.height) {
        fail(error,
             "the chart needs a height of %dpt to be read; give it that, or choose fewer runs or functions",
             (int)ceil(drawing->height));
        return nullptr;
    }
    drawing->height = MAX(drawing->height, options.height);
    return g_steal_pointer(&drawing);
}
