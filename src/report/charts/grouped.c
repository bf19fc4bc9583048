/* The top items, with a bar for each run. */
#include "report/charts/parts.h"

constexpr int USUAL_BARS = 44;
constexpr int FEWEST_GROUPS = 4;
constexpr int MOST_GROUPS = 8;

static const double least_coverage = 1.5;

/* Returns whether any cell has a value. */
static bool fill_values(Chart *chart, const ChartRequest *request, const GArray *items, double factor)
{
    const ColumnSpec *column = request->column;
    Position at = {request->view, analysis_breakdown(request->view->analysis, request->level),
                   .baseline = request->baseline};
    bool has_value = false;
    for (guint row = 0; row < chart->row_count; row++) {
        at.item = shown_at(items, row)->index;
        at.run = request->baseline;
        if (request->is_normalised) {
            double reference = column->value(column, &at).number;
            factor = reference > 0 ? 1 / reference : ABSENT;
        }
        for (guint series = 0; series < chart->series_count; series++) {
            at.run = shown_at(request->runs, series)->index;
            Value value = column->value(column, &at);
            chart->values[row * chart->series_count + series] = value.number * factor;
            chart->margins[row * chart->series_count + series] = value.margin * factor;
            has_value |= !is_absent(value.number * factor);
        }
    }
    return has_value;
}

/* One run needs no colour of its own, so each bar takes its category's, and its figure stands beside it. */
static Chart *colour_by_category(const Chart *plain, const ChartRequest *request, const GArray *items,
                                 Column column)
{
    View *view = request->view;
    g_autoptr(GArray) categories = g_array_new(false, false, sizeof(guint32));
    g_autofree guint *series_of_row = g_new0(guint, items->len);
    for (guint row = 0; row < items->len; row++) {
        guint32 category = category_of_item(view, request->level, shown_at(items, row)->index);
        guint *series = &series_of_row[row];
        while (*series < categories->len && g_array_index(categories, guint32, *series) != category)
            ++*series;
        if (*series == categories->len)
            g_array_append_val(categories, category);
    }
    Chart *chart = chart_new(CHART_STACKED, items->len, categories->len);
    for (guint series = 0; series < categories->len; series++) {
        guint32 category = g_array_index(categories, guint32, series);
        if (category == NONE)
            chart->series[series] = (ChartSeries){.label = "any kind", .paint = {INK_OTHER, 0}};
        else
            chart->series[series] = item_series(
                view, LEVEL_CATEGORY, (Shown){category, view_label(view, LEVEL_CATEGORY, category)});
    }
    const char **figures = chart_add_side(
        chart, column.unit ? view_printf(view, "%s (%s)", column.heading, column.unit) : column.heading);
    column.style.shift = 0;
    for (guint row = 0; row < items->len; row++) {
        chart->rows[row] = plain->rows[row];
        chart->values[row * categories->len + series_of_row[row]] = plain->values[row];
        chart->margins[(row + 1) * categories->len - 1] = plain->margins[row];
        figures[row] = view_number(view, plain->values[row], column.style);
    }
    return chart;
}

Chart *make_grouped_chart(const ChartRequest *request)
{
    View *view = request->view;
    const GArray *runs = request->runs;
    if (!view_has_level(view, request->level))
        return nullptr;
    const ColumnSpec *column = request->column;
    Metric metric = column_describe(column, view, analysis_breakdown(view->analysis, request->level));
    g_autoptr(GArray) items =
        request_items(request, CLAMP(USUAL_BARS / runs->len, FEWEST_GROUPS, MOST_GROUPS), least_coverage);
    g_autoptr(Chart) chart = chart_new(CHART_GROUPED, items->len, runs->len);
    for (guint row = 0; row < items->len; row++)
        chart->rows[row] = item_row(view, request->level, *shown_at(items, row));
    for (guint series = 0; series < runs->len; series++) {
        const Shown *run = shown_at(runs, series);
        chart->series[series] =
            (ChartSeries){run->label, view->run_names[run->index], .paint = {INK_SERIES, run->index}};
    }
    if (metric.is_data_only || !fill_values(chart, request, items, pow(10, metric.column.style.shift)))
        return nullptr;

    if (view->analysis->run_count == 1 && !request->is_normalised) {
        g_autoptr(Chart) plain = g_steal_pointer(&chart);
        chart = colour_by_category(plain, request, items, metric.column);
    }

    const char *heading = metric.column.heading;
    if (request->is_normalised)
        heading =
            view_printf(view, "%s, relative to %s", heading, request_run_label(request, request->baseline));
    chart_set_quantity(chart, heading, request->is_normalised ? nullptr : metric.column.unit);
    bool has_whiskers = view->analysis->execution_count > view->analysis->run_count;
    chart->description =
        view_printf(view, "%s of the top %s.%s", metric.column.heading, level_words[request->level].plural,
                    has_whiskers ? " Whiskers are 95 % intervals from the repeats." : "");
    return g_steal_pointer(&chart);
}
